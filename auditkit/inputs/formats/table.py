"""What every format becomes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from math import isnan

import polars as pl

from auditkit.core.errors import AuditError, Key
from auditkit.inputs.values.text import strings, tidy

ROW = "<row>"
"""A block's column of row numbers, as a spreadsheet would show them."""
MALFORMED = "<malformed>"
"""A block's column that marks rows whose cells do not line up with the headers."""
GEOMETRY = "<geometry>"
"""The header of a map layer's own shapes, which are held as WKB."""


@dataclass(frozen=True)
class Page:
    """What a portal's answer says about the rest of the rows."""

    ids: tuple[object, ...]
    """What tells its rows from those of the other pages, in the order sent."""
    has_more: bool = False
    total: int | None = None
    """How many rows all the pages of `query` hold, if the portal counted them."""
    query: str = ""


@dataclass(frozen=True)
class Measures:
    """The labels under each period of a wide table, such as Total and Rate."""

    names: list[str]
    chosen: str | None


@dataclass(frozen=True)
class Table:
    name: str
    """The file, and the sheet if there are several, for messages."""
    headers: list[str]
    blocks: Callable[[Sequence[str]], Iterator[pl.DataFrame]]
    """The data rows under some headers, with ROW and MALFORMED. Cells are text, unless typed."""
    sheet: str = ""
    crs: str | None = None
    separator: str = ""
    spanning: Sequence[str] = ()
    """The headers that seem to stand over the next column too, which has cells but no header."""
    measures: Measures | None = None
    page: Page | None = None
    has_headers: bool = True
    """False if the row in their place is a record like those below it."""

    @property
    def favours_points(self) -> bool:
        """Programs that write decimal commas separate the cells with something else."""
        return self.separator in ("", ",")


def of_frame(name: str, frame: pl.DataFrame, sheet: str = "", crs: str | None = None) -> Table:
    """A table that is already in memory and holds nothing but data."""
    frame.columns = header_names(frame.columns)
    return Table(name, frame.columns, lambda headers: iter([numbered(frame, headers)]), sheet, crs)


def no_rows(table: Table, key: Key) -> AuditError:
    return AuditError(f"{table.name} has headers but no rows.", "Export it again.", (*key, "file"))


def numbered(frame: pl.DataFrame, headers: Sequence[str], first: int = 1) -> pl.DataFrame:
    frame = frame.with_row_index(ROW, first)
    return frame.select(ROW, *map(frame.get_column, headers)).with_columns(
        pl.lit(False).alias(MALFORMED)
    )


def header_names(cells: Sequence[str]) -> list[str]:
    """A name for every column: a blank one is "column 3", and a repeated one "Date (2)"."""
    seen: Counter[str] = Counter()
    names = []
    for number, cell in enumerate(tidy(strings(cells)), 1):
        name = cell or f"column {number}"
        while seen[name]:
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        seen[name] = 1
        names.append(name)
    return names


def cell_text(value: object) -> str:
    """A typed cell as a CSV export would spell it."""
    match value:
        case str():
            return value
        case None:
            return ""
        case float() if isnan(value):
            return ""
        case float():
            return str(int(value)) if value.is_integer() else repr(value)
        case timedelta():
            return str(value - timedelta(value.days))
    return str(value)
