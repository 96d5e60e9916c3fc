"""A grid of cells laid out for people: finding its headers, and its rows of data."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, pairwise, zip_longest
from statistics import median_high

import polars as pl

from auditkit.core.spec.dates import read_date
from auditkit.inputs.formats.non_data_rows import Block, data_rows, labels_columns
from auditkit.inputs.formats.table import MALFORMED, ROW, Measures, Table, header_names
from auditkit.inputs.values.text import folded_headers, strings
from auditkit.inputs.values.timestamps import counted_from_1904

TOP_ROWS = 100
"""How far down the headers are looked for."""

PART_OF_YEAR = r"^([^\W\d_]{3,10}\.?|[qQ]\d)$"
_YEAR = re.compile(r"(?:19|20)\d\d")
_A_COUNT = re.compile(r"(?i)total|count|number|no\.?|n|incidents|offen[cs]es|crimes")
_MONTH_NUMBERS = set(range(1, 13))


@dataclass(frozen=True)
class Wanted:
    """What the spec expects of a table."""

    headers: Sequence[str] = ()
    labels: Sequence[str] = ()
    """The headers under which the word Total marks a sum of other rows."""
    keeps_totals: bool = False
    amounts: Sequence[str] = ()
    """The headers of counts, which a merged cell must not repeat."""
    is_wide: bool = False
    """Whether further columns, one for each period, will be read."""
    dates: Sequence[str] = ()
    """The headers under which a plain number is a day's."""
    measure: str | None = None
    """Which column to read, where each period of a wide table has several."""


@dataclass(frozen=True)
class Layout:
    header: int
    """The index of the last row of headers."""
    shared: Sequence[int]
    """The columns in which a merged cell belongs to all of its rows."""
    telling: Sequence[int]
    """The columns that can tell such rows apart."""


@dataclass(frozen=True)
class Sheet:
    name: str
    top: list[list[str]]
    blocks: Callable[[Layout, Sequence[int]], Iterator[Block]]
    """Given the indices of some columns, the rows below the headers."""
    sheet: str = ""
    separator: str = ""
    counts_from_1904: bool = False


def header_row(top: list[list[str]], wanted: Wanted) -> tuple[int, int]:
    """The index of the row of headers, and how many of the wanted ones it holds."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in top]
    cells = iter(folded_headers(*chain(*top)))
    names = set(folded_headers(*wanted.headers))
    found = [len(names.intersection([next(cells) for _ in row])) for row in top]
    if any(found):
        best = max(range(len(top)), key=lambda i: (found[i], filled[i]))
        return best, found[best]
    # Titles fill few cells, and headers at least as many as a row of data, bar a blank corner.
    usual = median_high([count for count in filled if count > 1] or [1])
    return next((i for i, count in enumerate(filled) if count >= usual - (usual > 3)), 0), 0


def as_table(sheet: Sheet, wanted: Wanted) -> Table:
    at, cells, measures = _headers(sheet.top, wanted)
    names = header_names(cells)
    if sheet.counts_from_1904 and (wanted.is_wide or not wanted.headers):
        names = header_names(counted_from_1904(strings(cells)).to_list())
    redated = _among(names, wanted.dates) if sheet.counts_from_1904 else []
    first = next((i for i, cell in enumerate(cells) if cell.strip()), 0)
    labels, amounts = _among(names, wanted.labels), _among(names, wanted.amounts)
    named = _among(names, wanted.headers) or range(len(names))
    shared = [i for i in named if i not in amounts]
    layout = Layout(at, shared, range(len(names)) if wanted.is_wide else named)
    below = {i + 1: row for i, row in enumerate(sheet.top) if i > at and "".join(row).strip()}
    second_header = min(below) if labels_columns(list(below.values())) else 0

    def blocks(headers: Sequence[str]) -> Iterator[pl.DataFrame]:
        columns = [names.index(header) for header in headers]
        read = sorted({0, first, *columns})
        totals = [] if wanted.keeps_totals else sorted({0, first, *labels} & {*read})
        renamed = [pl.col(str(i)).alias(names[i]) for i in columns]
        for block in data_rows(sheet.blocks(layout, read), cells, first, totals):
            dates = [counted_from_1904(block[str(i)]) for i in columns if i in redated]
            kept = block.with_columns(dates).filter(pl.col(ROW) != second_header)
            yield kept.select(ROW, *renamed, MALFORMED)

    beside = zip(names, cells[1:], next(iter(below.values()), [])[1:], strict=False)
    spanning = [name for name, header, cell in beside if cell.strip() and not header.strip()]
    return Table(
        sheet.name,
        names,
        blocks,
        sheet.sheet,
        separator=sheet.separator,
        spanning=spanning,
        measures=measures,
        has_headers=not _is_record(
            cells, list(below.values()), bool(_among(names, wanted.headers))
        ),
    )


def _is_record(row: list[str], below: list[list[str]], is_expected: bool) -> bool:
    """Whether the row in the headers' place is data: it has no word above figures, and has a date
    or decimal written like those below, or a label that they repeat."""
    is_alike = False
    others = (each for each in below if each != row)
    for cell, column in zip(row, zip_longest(*others, fillvalue=""), strict=False):
        forms = [_form(each) for each in column if each.strip()]
        if not (form := _form(cell)) or not forms:
            continue
        if "9" not in form and 2 * sum("a" not in each for each in forms) > len(forms):
            return False
        if form.count("9") > 1:
            is_alike |= 2 * forms.count(form) > len(forms)
        elif form == "a" and not is_expected:
            is_alike |= cell in column and len(set(column) - {cell, ""}) > 0
    return is_alike


def _form(cell: str) -> str:
    """1/13/23 8:15 PM is 9/9/9 9:9 a."""
    words = re.sub(r"[^\W\d]+(?:\W+[^\W\d]+)*", "a", cell.strip().removeprefix("-"))
    return re.sub(r"\d+", "9", words)


def _headers(top: list[list[str]], wanted: Wanted) -> tuple[int, list[str], Measures | None]:
    """The index of the last row of headers, each column's header, and what stands under periods."""
    at, _ = header_row(top, wanted)
    may_be_wide = wanted.is_wide or not wanted.headers
    for lower in (at, at + 1, at - 1) if may_be_wide else ():
        if not 0 < lower < len(top):
            continue
        periods, measures = joined_periods(top[lower - 1], top[lower]), None
        if not periods:
            periods, measures = _measured_periods(top[lower - 1], top[lower], wanted.measure)
        if periods:
            last = max(at, lower)
            stacked = zip_longest(top[at], top[lower], top[lower - 1], fillvalue="")
            cells = [periods.get(i) or next(filter(None, x), "") for i, x in enumerate(stacked)]
            return last, cells[: len(top[last])], measures
    cells = top[at] if top else []
    if wanted.measure:  # as in "2022 Total" and "Rate_2022"
        years = ["".join(_YEAR.findall(cell)) for cell in cells]
        labels = [_YEAR.sub("", cell).strip(" _-") for cell in cells]
        periods, measures = _measured_periods(years, labels, wanted.measure)
        return at, [periods.get(i, cell) for i, cell in enumerate(cells)], measures
    return at, cells, None


def _measured_periods(
    upper: list[str], lower: list[str], asked: str | None
) -> tuple[dict[int, str], Measures | None]:
    """Headers for periods that stand over the same labels, such as Total, Rate and Rank. Only the
    column that is to be read goes by its period alone."""
    carried = _carried(upper, len(lower))
    labels = {
        i: cell.strip()
        for i, cell in enumerate(lower)
        if re.search(r"[^\W\d]", cell) and _is_period(carried[i])
    }
    names = [name for name, count in Counter(labels.values()).items() if count > 1]
    if len(names) < (1 if asked else 2) or any(map(_is_part, names)):
        return {}, None
    fitting = [names[i] for i in _among(names, [asked])] if asked else []
    fitting = fitting if asked else list(filter(_A_COUNT.fullmatch, names))
    chosen = fitting[0] if len(fitting) == 1 else None
    headers = {
        i: carried[i] if label == (chosen or names[0]) else f"{label} of {carried[i]}"
        for i, label in labels.items()
        if label in names
    }
    return headers, Measures(names, chosen)


def _carried(upper: list[str], width: int) -> list[str]:
    """An upper label holds until the next, whether its cells are merged or blank."""
    cells = strings(cell.strip() for cell in [*upper, *[""] * width][:width])
    return cells.replace("", None).forward_fill().fill_null("").to_list()


def _is_period(cell: str) -> bool:
    return bool(read_date(cell) or _YEAR.match(cell.removeprefix("FY").strip()) or _is_part(cell))


def _among(names: list[str], wanted: Sequence[str]) -> list[int]:
    sought = set(folded_headers(*wanted))
    return [i for i, name in enumerate(folded_headers(*names)) if name in sought]


def joined_periods(upper: list[str], lower: list[str]) -> dict[int, str]:
    """The period that both rows name together, by column. Empty unless every one is certain."""
    carried = _carried(upper, len(lower))
    own = [re.sub(r"(?i)^(?:qtr|quarter) ?", "Q", cell.strip()) for cell in lower]
    if {int(cell) for cell in own if cell.isdecimal()} == _MONTH_NUMBERS:
        joined = {i: f"{carried[i]}-{cell}" for i, cell in enumerate(own) if cell.isdecimal()}
    else:
        columns = (i for i, cell in enumerate(own) if _YEAR.fullmatch(cell) or _is_part(cell))
        joined = {i: f"{own[i]} {carried[i]}" for i in columns}
    if len(joined) < 2 or not all(_YEAR.search(each) for each in joined.values()):
        return {}
    # Numbers may be counts or numbered periods, unless several labels each stand over several.
    labels = len({carried[i] for i in joined})
    if any(own[i].isdecimal() for i in joined) and not 2 <= labels <= len(joined) / 2:
        return {}
    read = [read_date(each) for each in joined.values()]
    days = [each.month_first for each in read if each and each.precision in ("month", "quarter")]
    is_certain = len(days) == len(joined) and fit_their_years([day for day in days if day])
    return joined if is_certain else {}


def fit_their_years(days: Sequence[date]) -> bool:
    """False if a period comes twice, or January follows December without a change of year."""
    turns = (a.year == b.year and a.month >= 10 and b.month == 1 for a, b in pairwise(days))
    return len(set(days)) == len(days) and not any(turns)


def _is_part(cell: str) -> bool:
    read = read_date(f"{cell} 2000") if re.match(PART_OF_YEAR, cell) else None
    return read is not None and read.precision != "year"
