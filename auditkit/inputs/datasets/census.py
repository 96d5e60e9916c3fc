"""Tables of residents as census offices lay them out: an id in parts, or a row for each figure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from auditkit.core.errors import AuditError, Key
from auditkit.inputs.formats.table import MALFORMED, ROW, Table, no_rows
from auditkit.inputs.spec.crime_and_places import Residents
from auditkit.inputs.values import text

WHOLE_ID = "the whole id"
"""The header of the column that joins an id's parts."""
# The parts of the US Census Bureau's ids, by their headers, with the digits that each has.
_DIGITS = {"state": 2, "county": 3, "tract": 6, "blockgroup": 1, "block": 4}
_VALUES = ("estimate", "value", "obs_value", "observation", "count", "population")
_EVERYONE = r"^(?:total|all)(?::|(?:pop|population|people|persons|residents))?$|^b\d{5}001e?$"


def id_parts(spec: Residents) -> list[str]:
    """The headers that could make up a longer id than the spec's own, from the widest area down."""
    if len(named := spec.columns.id or []) != 1:
        return named
    match text.fold_header(text.strings([header := named[0]]))[0]:
        case "county":
            return ["state", header]
        case "tract":
            return ["state", "county", header]
        case "blockgroup" | "block":
            return ["state", "county", "tract", header]
    return []


def extended(table: Table, spec: Residents, figures: list[str], key: Key) -> Table:
    """With the whole id, and a column for each of the `figures` that labels rows."""
    made = _from_rows(table, spec, figures, key)
    if parts := id_parts(spec):  # any part that the spec names and the table lacks is reported
        own = filter(None, _own(table, parts))
        made[WHOLE_ID] = pl.concat_str(pl.lit(""), *map(_in_full, own))
    if not made:
        return table

    def blocks(headers: Sequence[str]) -> Iterator[pl.DataFrame]:
        columns = {each: made.get(each, pl.selectors.by_name(each)) for each in headers}
        needed = [made[each].meta.root_names() if each in made else [each] for each in headers]
        for block in table.blocks(list(dict.fromkeys(name for each in needed for name in each))):
            yield block.select(ROW, MALFORMED, **columns)

    return replace(table, headers=list(dict.fromkeys([*table.headers, *made])), blocks=blocks)


def _own(table: Table, headers: Sequence[str]) -> list[str | None]:
    places = text.find_headers(headers, table.headers)
    return [None if place is None else table.headers[place] for place in places]


def _in_full(header: str) -> pl.Expr:
    """A spreadsheet drops the zeros of county 031."""
    digits = _DIGITS.get(text.fold_header(text.strings([header]))[0].rstrip("0123456789"), 0)
    part = pl.col(header).cast(pl.String).str.strip_chars().str.replace(r"\.0+$", "")
    return part.replace("", None).str.zfill(digits)


def _from_rows(table: Table, spec: Residents, figures: list[str], key: Key) -> dict[str, pl.Expr]:
    """Each figure is the column of values, in the rows that carry its label."""
    absent = [name for name, own in zip(figures, _own(table, figures), strict=True) if not own]
    values = _own(table, [spec.columns.value] if spec.columns.value else _VALUES)
    if not absent or not (value := next(filter(None, values), None)):
        return {}
    if not any(each.height for each in table.blocks([value])):
        raise no_rows(table, key)
    blocks = (each.drop(ROW, MALFORMED) for each in table.blocks(table.headers))
    found: dict[str, set[str]] = {}
    for column in (each for block in blocks for each in block if each.dtype == pl.String):
        found.setdefault(column.name, set()).update(column.drop_nulls().unique())
    labels = {name: text.strings(sorted(found[name])) for name in found if name != value}
    folded = {name: text.fold_header(each) for name, each in labels.items()}
    sought = dict(zip(absent, text.fold_header(text.strings(absent)), strict=True))
    held = {name: len({*each} & {*sought.values()}) for name, each in folded.items()}
    if not any(held.values()):
        return {}
    variable = max(held, key=held.__getitem__)
    if value in _own(table, figures):
        everyone = folded[variable].filter(folded[variable].str.contains(_EVERYONE)).unique()
        if len(everyone) != 1 or _own(table, [spec.columns.population or ""]) != [value]:
            listed = ", ".join(labels[variable][:15])
            raise AuditError(
                f'{table.name} has a row for each figure, and "{value}" holds them all.',
                f'Name each figure by its label in "{variable}": {listed}.',
                (*key, "columns"),
            )
        sought[value] = everyone[0]
    spellings = {name: labels[variable].filter(folded[variable] == sought[name]) for name in sought}
    return {
        name: pl.when(pl.col(variable).is_in(each.implode())).then(pl.col(value))
        for name, each in spellings.items()
        if len(each)
    }
