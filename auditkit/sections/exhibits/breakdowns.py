"""The label under which each record is counted, and the order of those labels."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

import polars as pl

from auditkit.core.disclosure import FEWEST_EVENTS
from auditkit.core.errors import AuditError, Key
from auditkit.core.results import Span, Statement
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.datasets.periods import LENGTHS
from auditkit.inputs.datasets.placing import in_areas
from auditkit.inputs.picked import Picked, is_unknown
from auditkit.inputs.spec.crime_and_places import Step
from auditkit.inputs.values import text
from auditkit.sections.exhibits.spec import Breakdown, ByColumn, ExhibitSpec
from auditkit.sections.outcomes.spec import WEEKDAYS

_PERIODS: dict[str, tuple[Step, str]] = {
    "year": ("year", "%Y"),
    "quarter": ("quarter", "%Y-Q%q"),
    "month": ("month", "%Y-%m"),
}


@dataclass(frozen=True)
class Labels:
    names: list[str]
    places: pl.Series
    """Each record's place among the names."""
    notes: tuple[Statement, ...] = ()
    partial: tuple[str, ...] = ()
    """The periods that the records cover only in part."""


def labels_of(by: Breakdown, rows: Picked, spec: ExhibitSpec, inputs: Inputs, key: Key) -> Labels:
    if isinstance(by, ByColumn):
        return _of_column(rows, by.column)
    if by == "area":
        return _of_areas(rows, spec, inputs, key)
    needed = _PERIODS[by][0] if by in _PERIODS else "day"
    steps = list(LENGTHS)
    if not rows.step or steps.index(rows.step) > steps.index(needed):
        lacks = f"is dated only to the {rows.step}" if rows.step else "has no dates"
        fix = "Name its time under columns, or break it down another way."
        raise AuditError(f'"{rows.name}" {lacks}, so it cannot be counted by {by}.', fix, key)
    time = rows.rows["time"]
    if by == "weekday":
        return Labels([each.capitalize() for each in WEEKDAYS], time.dt.weekday() - 1)
    if by == "hour":
        if not rows.has_clock:
            fix = f"Add the clock column to data.{rows.name}.columns.time."
            raise AuditError(f'"{rows.name}" has no times of day.', fix, key)
        return Labels([f"{hour:02}:00" for hour in range(24)], time.dt.hour())
    return _of_periods(time, rows.covered, *_PERIODS[by])


def _of_periods(time: pl.Series, covered: Span | None, step: Step, pattern: str) -> Labels:
    """Every period that the records cover, so that one with no record shows as 0."""
    length, days = LENGTHS[step], time.dt.date()
    ends = pl.Series([covered.start, covered.end] if covered else [days.min(), days.max()])
    bounds = pl.concat([ends, days]).dt.truncate(length)
    starts = pl.select(
        pl.date_range(pl.lit(bounds.min()), pl.lit(bounds.max()), length)
    ).to_series()
    names = starts.dt.strftime(pattern).to_list()
    stop = starts.dt.offset_by(length)[-1] - timedelta(1)
    partial = {names[0]: None} if ends[0] > starts[0] else {}
    partial |= {names[-1]: None} if ends[1] < stop else {}
    notes = (Statement.of("exhibit_partial", labels=list(partial)),) if partial else ()
    return Labels(names, starts.search_sorted(days, "right") - 1, notes, tuple(partial))


def _of_column(rows: Picked, header: str) -> Labels:
    """Spellings that differ by case or leading zeros are one, under the commonest of them."""
    values, places = text.distinct(rows.cells(header))
    weights = pl.DataFrame({"place": places, "count": rows.rows["count"]})
    sizes = weights.group_by("place").agg(pl.sum("count")).sort("place")["count"]
    labels = pl.DataFrame(
        {"label": text.as_id(values), "folded": text.fold(values), "size": sizes}
    ).with_columns(
        label=pl.col("label").sort_by(-pl.col("size"), "label").first().over("folded"),
        size=pl.sum("size").over("folded"),
        is_blank=is_unknown(values),
    )
    # The labels of a boundary file, or of a table with no count of events, describe nobody.
    is_public = rows.kind == "areas" or not rows.rows["count"].count()
    is_rare = ~labels["is_blank"] & (labels["size"] < FEWEST_EVENTS) & (not is_public)
    names = sorted({*labels["label"].filter(~is_rare & ~labels["is_blank"])}, key=text.natural)
    place = labels["label"].replace_strict(
        names, range(len(names)), default=None, return_dtype=pl.Int64
    )
    for code, mask in (("exhibit_rare", is_rare), ("exhibit_unknown", labels["is_blank"])):
        if mask.any():
            place, names = place.set(mask, len(names)), [*names, Statement.of(code).message]
    return Labels(names, place.gather(places))


def _of_areas(rows: Picked, spec: ExhibitSpec, inputs: Inputs, key: Key) -> Labels:
    header = getattr(inputs.spec.data[rows.name].columns, "area", None)
    deployment = inputs.spec.deployment
    layer = spec.areas or (deployment.areas if deployment and not header else None)
    if rows.kind != "predictions" or len(rows.read) == rows.read.stands_for.sum():
        if layer and rows.kind != "predictions":
            areas, frame = inputs.layer(layer, key), rows.rows.drop("area", strict=False)
            if header:
                frame = frame.with_columns(area_id=rows.cells(header))
            area = in_areas(frame, rows.crs, areas, rows.read, key)["area"]
            nowhere = [Statement.of("exhibit_no_area").message] * area.has_nulls()
            shared = Counter(areas.names)
            pairs = zip(areas.names, areas.ids, strict=True)
            names = [f"{name} ({id_})" if shared[name] > 1 else name for name, id_ in pairs]
            return Labels([*names, *nowhere], area.fill_null(len(areas)))
        if header:
            return _of_column(rows, header)
    raise AuditError(
        f'Nothing puts each row of "{rows.name}" in an area.',
        "Name a boundary file as areas, or a column of areas as by: [{column: HEADER}].",
        key,
    )
