"""The engine's step for `dosage`."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any, Literal

import polars as pl
import shapely

from auditkit.core.disclosure import FEWEST_EVENTS
from auditkit.core.errors import Key
from auditkit.core.results import Estimate, Finding, Span, Statement
from auditkit.core.wording import say
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.datasets.areas import Areas
from auditkit.inputs.datasets.periods import LENGTHS
from auditkit.inputs.datasets.placing import in_areas
from auditkit.results import Results
from auditkit.sections.dosage.by_minutes import dose_responses
from auditkit.sections.dosage.results import Area, Dosage, Obstacle, Step
from auditkit.sections.dosage.spec import DosageSpec
from auditkit.sections.dosage.verdict import MOST_OF_THE_DATES, judge
from auditkit.sections.dosage.visits import Days, Log, Visits, find_visits, length, starting_in
from auditkit.spec import Spec
from auditkit.stats.proportions import wilson

_LONG_MINUTES = 240
_MANY = 0.1

_MOST_WEEKS, _MOST_MONTHS = 20, 72


def analyse_dosage(spec: Spec, inputs: Inputs, results: Results) -> Results:
    for name, entry in spec.dosage.items():
        log = Log.of(inputs, entry, ("dosage", name))
        findings = list(_findings(log, f"dosage.{name}"))
        results = results.adding(dosage={name: _dosage(inputs, name, log)}, findings=findings)
    return results


def _dosage(inputs: Inputs, name: str, log: Log) -> Dosage:
    entry, key, patrols = inputs.spec.dosage[name], ("dosage", name), log.in_window
    matched = find_visits(inputs, entry, log, key)
    visits, obstacle = (matched, None) if isinstance(matched, Visits) else (None, matched)
    verdict, answer = judge(log, visits, entry.predictions_issued)
    passes = visits.passes if visits else int(patrols["is_pass"].sum())
    if passes:
        answer.append(
            Statement.of("dosage_passes", passes=passes, seconds=entry.least_visit.seconds)
        )
    if entry.parked_at:
        places = [each.name for each in entry.parked_at]
        answer.append(Statement.of("dosage_parked", entries=log.parked, places=places))
    least = Statement.of("dosage_least_visit", seconds=entry.least_visit.seconds)
    issued, visited, minutes = entry.predictions_issued, None, None
    if visits:
        issued, visited = visits.predictions.select(pl.sum("count", "visited")).row(0)
        minutes = _minutes_in_boxes(visits, visited) if log.rows["minutes"].count() else None
    placed, areas = patrols, _areas(inputs, entry, log, key)
    if areas:
        placed = starting_in(
            in_areas(log.rows, log.source.crs, areas, log.source.read, key), log.window
        )
    return Dosage(
        label=name.replace("_", " "),
        verdict=verdict,
        answer=answer,
        window=Span(start=log.window[0], end=log.window[1]),
        patrols=len(log.rows),
        in_window=len(patrols),
        mean_minutes=log.rows["minutes"].mean(),
        mean_minutes_in_window=patrols["minutes"].mean(),
        median_minutes_in_window=patrols["minutes"].median(),
        days_with_patrols=patrols["start"].dt.date().n_unique(),
        predictions=issued,
        visited=visited,
        share_visited=_share(matched),
        obstacle=obstacle,
        patrols_in_boxes=visits.patrols_in_boxes if visits else None,
        passes=passes,
        parked=log.parked,
        minutes_per_prediction=minutes / issued if minutes is not None and issued else None,
        minutes_per_visited=minutes / visited if minutes is not None and visited else None,
        step=step_for(log.window),
        by_time=by_time(log, visits),
        by_area=by_area(placed, areas, visits),
        by_minutes=dict(dose_responses(inputs, log, placed, areas)),
        choices=[least, visits.rule] if visits else [least],
    )


def _minutes_in_boxes(visits: Visits, visited: float) -> float | None:
    """Visits of unknown length are taken to be as long as the others, and not to last no time."""
    timed = visits.predictions.drop_nulls("minutes")
    minutes, known = timed.select(pl.col("minutes").dot("visited"), pl.sum("visited")).row(0)
    if known:
        return float(minutes * visited / known)
    return None if visited else 0


def _share(visits: Visits | Obstacle) -> Estimate:
    if not isinstance(visits, Visits):
        return Estimate.undefined("dosage_obstacle", case=visits)
    return Estimate.of(wilson(*visits.predictions.select(pl.sum("visited", "count")).row(0)))


def _findings(log: Log, subject: str) -> Iterator[Finding]:
    if log.covered and not log.is_complete and log.reach < MOST_OF_THE_DATES:
        period = Span(start=log.covered[0], end=log.covered[1])
        yield Finding.of("dosage_log_is_short", "warning", subject, period=period)
    minutes = log.in_window["minutes"]
    long = minutes.filter(minutes > _LONG_MINUTES)
    shares = {
        "dosage_untimed": minutes.null_count() / max(len(minutes), 1),
        "dosage_long": float(long.sum()) / max(float(minutes.sum()), 1),
    }
    for code, share in shares.items():
        if share > _MANY:
            yield Finding.of(code, "note", subject, share=share)


def step_for(window: Days) -> Literal["week", "month", "year"]:
    days = length(window)
    return "week" if days <= 7 * _MOST_WEEKS else "month" if days <= 31 * _MOST_MONTHS else "year"


def by_time(log: Log, visits: Visits | None) -> list[Step]:
    (first, last), every = log.window, LENGTHS[step_for(log.window)]
    starts = pl.date_range(first, last, eager=True).dt.truncate(every).unique().sort().to_list()
    part = pl.col("start").dt.date().dt.truncate(every)
    predictions = visits.predictions.with_columns(part=part) if visits else None
    totals = _totals(starts, log.in_window.with_columns(part=part), predictions)
    ends = [each - timedelta(1) for each in starts[1:]] + [last]
    return [
        Step(period=Span(start=max(start, first), end=end), **totals[start])
        for start, end in zip(starts, ends, strict=True)
    ]


def by_area(patrols: pl.DataFrame, areas: Areas | None, visits: Visits | None) -> list[Area]:
    """Only the areas that had a patrol or a prediction."""
    predictions = None
    if areas:
        patrols, names = patrols.with_columns(part="area"), dict(enumerate(areas.names))
        if visits and (area := _area_of_places(visits.places, areas)) is not None:
            predictions = visits.predictions.with_columns(
                part=area.gather(visits.predictions["place"])
            )
    elif "area_id" in patrols:
        # A label that few rows carry may be an address.
        label = pl.col("area_id").cast(pl.String)
        is_rare = (pl.len().over("area_id") < FEWEST_EVENTS) & (label != "")
        pooled = pl.when(is_rare).then(pl.lit(say("rare_areas"))).otherwise(label)
        patrols = patrols.with_columns(part=pooled)
        names = {each: each for each in sorted(set(patrols["part"].drop_nulls()) - {""})}
    else:
        return []
    totals = _totals(list(names), patrols, predictions)
    return [
        Area(name=name, **totals[part])
        for part, name in names.items()
        if totals[part]["patrols"] or totals[part]["predictions"]
    ]


def _areas(inputs: Inputs, entry: DosageSpec, log: Log, key: Key) -> Areas | None:
    if entry.areas:
        return inputs.layer(entry.areas, (*key, "areas"))
    deployment = inputs.spec.deployment
    if not (deployment and deployment.areas and log.source.crs):
        return None
    areas = inputs.layer(deployment.areas, ("deployment", "areas"))
    return areas if areas.crs else None


def _area_of_places(places: Areas, areas: Areas) -> pl.Series | None:
    if places is areas:
        return pl.int_range(len(areas), eager=True)
    if not (places.crs and areas.crs):
        return None
    centres = shapely.centroid(places.shapes_in(areas.crs))
    return pl.Series(areas.holding(shapely.get_x(centres), shapely.get_y(centres)))


def _totals(
    parts: list[Any], patrols: pl.DataFrame, predictions: pl.DataFrame | None
) -> dict[Any, dict[str, Any]]:
    nothing = None if predictions is None else 0
    empty = {"patrols": 0, "minutes": 0, "predictions": nothing, "visited": nothing}
    minutes = pl.when(pl.count("minutes") > 0).then(pl.sum("minutes"))
    sums = [patrols.group_by("part").agg(patrols=pl.len(), minutes=minutes)]
    if predictions is not None:
        sums.append(
            predictions.group_by("part").agg(pl.sum("visited"), predictions=pl.sum("count"))
        )
    totals = {part: dict(empty) for part in parts}
    for row in (row for each in sums for row in each.iter_rows(named=True)):
        totals.get(row.pop("part"), {}).update(row)
    return totals
