"""Results as rows of plain cells, and those as CSV files and a workbook that are safe to open."""

import csv
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO, StringIO
from typing import Any, TypeVar

from xlsxwriter import Workbook

from auditkit.core.results import Estimate, Result
from auditkit.core.wording import from_to

Table = Sequence[Mapping[str, Any]]
Entry = TypeVar("Entry")

_STARTS_A_FORMULA = ("=", "+", "-", "@", *"\uff1d\uff0b\uff0d\uff20")  # and their full-width forms
_LONGEST_SHEET_NAME = 31
_WIDTH = 16


@dataclass(frozen=True)
class Shown:
    """A table in words, as a reader sees it. The first cell of a row names it."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]

    @classmethod
    def of(cls, *columns: tuple[str, Iterable[str]]) -> "Shown":
        """From each column's heading and cells."""
        headings, cells = zip(*columns, strict=True)
        return cls(headings, list(zip(*cells, strict=True))).without_blank_columns()

    def without_blank_columns(self) -> "Shown":
        kept = [at for at in range(len(self.headings)) if any(row[at] for row in self.rows)]
        return Shown(
            [self.headings[at] for at in kept], [[row[at] for at in kept] for row in self.rows]
        )


def worded(values: Iterable[float | None], in_words: Callable[[float], str]) -> list[str]:
    """A column's cells, blank where there is no value."""
    return ["" if each is None else in_words(each) for each in values]


def ranges(estimates: Iterable[Any], in_words: Callable[[float], str]) -> list[str]:
    """The same for things with a `low` and a `high`."""
    ends = (worded((each.low, each.high), in_words) for each in estimates)
    return [low and high and from_to(low, high) for low, high in ends]


def as_csv(table: Table) -> bytes:
    text = StringIO()
    # Quoted text stays in one cell even where a spreadsheet splits at semicolons.
    writer = csv.DictWriter(text, columns_of(table), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows({column: _inert(cell) for column, cell in row.items()} for row in table)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def columns_of(table: Table) -> list[str]:
    return list(dict.fromkeys(column for row in table for column in row))


def stacked(
    column: str, entries: Mapping[str, Entry], **makers: Callable[[Entry], Table]
) -> dict[str, Table]:
    """A table from each maker, with every entry's rows under its name in `column`.

    So no name that a user typed becomes a file name.
    """
    return {
        table: [{column: name, **row} for name, entry in entries.items() for row in make(entry)]
        for table, make in makers.items()
    }


def cells(result: Result, *names: str) -> dict[str, Any]:
    """The named parts of a result, a column each, or three for an estimate."""
    row: dict[str, Any] = {}
    for name in names:
        part = getattr(result, name)
        row |= estimate_cells(name, part) if isinstance(part, Estimate) else {name: part}
    return row


def dated_rows(parts: Sequence[Result]) -> Table:
    """A row for each part, with its `period` as a start and an end."""
    return [
        dict(each)["period"].model_dump() | each.model_dump(exclude={"period"}) for each in parts
    ]


def estimate_cells(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    """An estimate as three columns."""
    value, low, high = (estimate.value, estimate.low, estimate.high) if estimate else [None] * 3
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def _inert(cell: Any) -> Any:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_STARTS_A_FORMULA)
    return f"'{cell}" if is_formula else cell


def as_workbook(tables: Mapping[str, Table], issued: datetime) -> bytes:
    file = BytesIO()
    as_text = {"strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(file, {"in_memory": True, **as_text}) as workbook:
        workbook.set_properties({"created": issued})
        bold = workbook.add_format({"bold": True})
        for name, table in tables.items():
            sheet, columns = workbook.add_worksheet(name[:_LONGEST_SHEET_NAME]), columns_of(table)
            # Even with formulas off, write() would take {=1+1} for one.
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
            sheet.write_row(0, 0, columns, bold)
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(columns) - 1, _WIDTH)
            for number, row in enumerate(table, 1):
                sheet.write_row(number, 0, [_plain(row.get(column)) for column in columns])
    return file.getvalue()


def _plain(cell: object) -> object:
    return cell if cell is None or isinstance(cell, int | float) else str(cell)
