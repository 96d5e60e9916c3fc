"""Each exhibit of a spec: its rows, its total, and whether its standards were met."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from math import prod

import numpy as np
import polars as pl

from auditkit.core.errors import AuditError, Key
from auditkit.core.results import Span, Statement
from auditkit.core.small_counts import is_small
from auditkit.core.spec.filters import Between, Condition, Excluding
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.picked import Picked, pick
from auditkit.inputs.values import text
from auditkit.results import Results
from auditkit.sections.exhibits import results as found
from auditkit.sections.exhibits.breakdowns import labels_of
from auditkit.sections.exhibits.cells import Measured
from auditkit.sections.exhibits.spec import ByColumn, Elapsed, ExhibitSpec, Measure
from auditkit.spec import Spec

MOST_ROWS = 20_000
_ABOUT_PEOPLE = ("events", "counts", "people")


def analyse_exhibits(spec: Spec, inputs: Inputs, results: Results) -> Results:
    exhibits = {name: _exhibit(name, each, inputs) for name, each in spec.exhibits.items()}
    return results.adding(exhibits=exhibits)


def _exhibit(name: str, spec: ExhibitSpec, inputs: Inputs) -> found.Exhibit:
    key = ("exhibits", name)
    rows = _in_period(pick(inputs, spec.data, key, spec.nature, spec.where), spec, key)
    labels = [labels_of(each, rows, spec, inputs, (*key, "by")) for each in spec.by]
    if (size := prod(len(each.names) for each in labels)) > MOST_ROWS:
        message = f"This exhibit would have {size:,} rows, and the limit is {MOST_ROWS:,}."
        raise AuditError(message, "Use a coarser breakdown, or a filter.", (*key, "by"))
    groups = together = pl.zeros(len(rows.rows), pl.Int64, eager=True)
    for breakdown in labels:
        groups = groups * len(breakdown.names) + breakdown.places.cast(pl.Int64)
    measured = {
        heading: Measured.of(each, rows, inputs, (*key, "measures", heading))
        for heading, each in spec.all_measures.items()
    }
    rounding = cache(lambda *among: _rounding(spec, inputs, rows, groups, among))
    total, columns = {}, {}
    for heading, each in measured.items():
        # The plain number of rows could be had from an exhibit of its own.
        is_plain = each.measure.count == {}
        rounds_total, rounds_rows = rounding(each) if is_plain else rounding(*measured.values())
        total[heading] = _column(each, together, 1, rounds_total)[0]
        columns[heading] = _column(each, groups, size, rounds_rows)
    table = [
        found.Row(by=list(by), values={heading: cells[at] for heading, cells in columns.items()})
        for at, by in enumerate(product(*(each.names for each in labels)) if labels else ())
    ]
    return found.Exhibit(
        title=spec.title or name.replace("_", " "),
        data=spec.data,
        period=rows.covered,
        by=["column" if isinstance(each, ByColumn) else each for each in spec.by],
        headings=[str(each) for each in spec.by],
        measures={heading: _described(each.measure) for heading, each in measured.items()},
        rows=table,
        total=total,
        answer=list(_standards(spec, table, total)),
        notes=[
            *_filters(spec),
            *_unmatched(measured),
            *(note for each in labels for note in each.notes),
        ],
        partial=[label for each in labels for label in each.partial],
        note=spec.note,
    )


def _in_period(rows: Picked, spec: ExhibitSpec, key: Key) -> Picked:
    if not spec.period:
        return rows
    period, at = Span(**dict(spec.period)), (*key, "period")
    if not rows.step:
        raise AuditError(f'The rows of "{rows.name}" have no dates.', "Remove period.", at)
    if not (covered := period.overlap(rows.covered or period)):
        message = f'"{rows.name}" covers none of the time from {period.start} to {period.end}.'
        raise AuditError(message, "Correct the period, or remove it.", at)
    inside = rows.rows["time"].dt.date().is_between(period.start, period.end)
    return replace(rows.keeping(inside), covered=covered)


def _column(each: Measured, groups: pl.Series, size: int, is_rounded: bool) -> list[found.Cell]:
    sums = each.sums(groups, size)
    if each.rows.kind in _ABOUT_PEOPLE and each.may_count_events and not each.measure.median:
        is_rounded = is_rounded or bool(is_small(sums["total"].to_numpy()).any())
    return each.cells(sums, is_rounded)


def _rounding(
    spec: ExhibitSpec, inputs: Inputs, rows: Picked, groups: pl.Series, measured: Sequence[Measured]
) -> tuple[bool, bool]:
    """Whether the total must be rounded, and whether the rows must.

    Counts for the whole city stay exact only if no subtraction could leave a small one. For rows,
    that is tested on every value of the filters' columns, since another table may ask for those.
    """
    if rows.kind not in _ABOUT_PEOPLE:
        return False, False
    answers = [
        each.answers.is_null() if each.measure.quantity else each.answers for each in measured
    ]
    is_filtered = bool(spec.where or spec.nature or spec.period)
    whole = pick(inputs, spec.data, ()) if is_filtered else rows
    rounds_total = bool(is_small(whole.total() - rows.total())) or _has_small(rows, answers)
    if rows.kind == "people":
        return rounds_total or is_filtered or any(each.measure.where for each in measured), True
    roles = dict(inputs.spec.data[spec.data].columns)
    headers = [*spec.where, *(header for each in measured for header in each.measure.where)]
    headers += [roles["category"]] if spec.nature else []
    personal = [roles[role] for role in ("area", "group") if roles.get(role)]
    if text.find_headers(headers, personal).count():
        return True, True
    is_by_time = spec.by and not any(isinstance(e, ByColumn) or e == "area" for e in spec.by)
    if not is_by_time or _has_small(rows, [groups, *answers]):
        return rounds_total, True
    whole = _in_period(whole, spec, ())
    times = [labels_of(each, whole, spec, inputs, ()).places for each in spec.by]
    return rounds_total, _has_small(whole, [*times, *map(whole.cells, headers)])


def _has_small(rows: Picked, columns: list[pl.Series]) -> bool:
    keys = {str(place): each for place, each in enumerate(columns)}
    cells = pl.DataFrame(keys | {"count": rows.rows["count"]}).group_by(list(keys)).sum()
    return bool(np.any(is_small(cells["count"].to_numpy())))


def _described(measure: Measure) -> found.Measure:
    quantity = measure.quantity
    subject: object = quantity or measure.linked or _conditions(measure.where)
    if isinstance(quantity, Elapsed):
        ends = {"first": quantity.start[-1], "last": quantity.to[-1]}
        subject = Statement.of("exhibit_elapsed", case=quantity.unit, **ends)
    elif quantity:
        subject = Statement.of("exhibit_column", header=quantity)
    least, most = measure.limits
    meaning = Statement.of("exhibit_meaning", case=measure.statistic, subject=subject)
    return found.Measure(statistic=measure.statistic, meaning=meaning, min=least, max=most)


def _unmatched(measured: dict[str, Measured]) -> Iterator[Statement]:
    for heading, each in measured.items():
        if each.measure.where and not each.answers.any():
            yield Statement.of("exhibit_unmatched", measure=heading)


def _filters(spec: ExhibitSpec) -> Iterator[Statement]:
    conditions = _conditions(spec.where)
    if spec.nature:
        conditions.insert(0, _condition(Statement.of("exhibit_category"), spec.nature))
    if conditions:
        yield Statement.of("exhibit_filtered", conditions=conditions)


def _conditions(where: dict[str, Condition]) -> list[Statement]:
    return [
        _condition(Statement.of("exhibit_column", header=header), each)
        for header, each in where.items()
    ]


def _condition(column: Statement, condition: Condition, is_not: bool = False) -> Statement:
    if isinstance(condition, Excluding):
        return _condition(column, condition.excluded, not is_not)
    if isinstance(condition, Between):
        return Statement.of("exhibit_between", column=column, is_not=is_not, **dict(condition))
    return Statement.of("exhibit_among", column=column, is_not=is_not, listed=condition)


def _standards(
    spec: ExhibitSpec, table: list[found.Row], total: dict[str, found.Cell]
) -> Iterator[Statement]:
    for heading, measure in spec.all_measures.items():
        if measure.standard:
            judged = [row.values[heading].is_met for row in table]
            # A limit on a count or a sum is a limit for each row, and not for all of them added up.
            is_additive = bool(table) and measure.statistic in ("count", "sum")
            if is_additive:
                total[heading] = total[heading].model_copy(update={"is_met": None})
            yield Statement.of(
                "exhibit_standard",
                measure=heading,
                **dict(measure.standard),
                is_met=total[heading].is_met,
                met=judged.count(True),
                missed=judged.count(False),
                unjudged=judged.count(None),
            )
