"""The two tests for a feedback loop, and the simulated urn that is shown beside them."""

from functools import cache
from typing import get_args

import numpy as np
import polars as pl
import shapely

from auditkit.core.arrays import Integers
from auditkit.core.errors import AuditError
from auditkit.core.results import Estimate, Finding, Span, Statement
from auditkit.core.spec.filters import Selection
from auditkit.geo.boxes import are_disjoint
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.datasets.areas import Areas
from auditkit.inputs.datasets.predictions import MOST_ROWS_HELD
from auditkit.inputs.spec.crime_and_places import Origin
from auditkit.results import Results
from auditkit.sections.feedback.discovery import cannot_tell, discovery
from auditkit.sections.feedback.results import Feedback, Narrowing, Stretch, Urn
from auditkit.sections.feedback.spec import FeedbackSpec
from auditkit.sections.forecasts.flagging import flagged_rows
from auditkit.spec import Spec
from auditkit.stats import feedback
from auditkit.stats.feedback import STRETCHES, effective_places, trend

_URN_DAYS, _URN_RUNS = 1825, 200

_FEWEST_DAYS = 2 * STRETCHES
_WORTH_SAYING = 1.1


def analyse_feedback(spec: Spec, inputs: Inputs, results: Results) -> Results:
    for name, entry in feedback_tests(spec).items():
        if isinstance(found := _feedback(inputs, name, entry), list):
            note = Finding.of("feedback_not_run", "note", f"data.{name}", data=name, why=found)
            results = results.adding(findings=[note])
            continue
        findings, subject = [], f"feedback.{name}"
        if found.discovery.verdict == "follows":
            findings.append(
                Finding.of("feedback_found_follows", "serious", subject, "feedback_loop")
            )
        if found.narrowing.verdict == "narrowed":
            findings.append(Finding.of("feedback_found_narrowed", "warning", subject))
        results = results.adding(feedback={name: found}, findings=findings)
    return results


def _feedback(inputs: Inputs, name: str, entry: FeedbackSpec) -> Feedback | list[Statement]:
    """A test that nobody asked for never stops the audit, and with no answer gives only why."""
    key, was_asked = ("feedback", name), name in inputs.spec.feedback
    predictions = inputs.predictions(entry.predictions)
    if not was_asked and not predictions.is_dated:
        return [Statement.of("feedback_needs_dates")]
    if not was_asked and predictions.ledger.rows_used > MOST_ROWS_HELD:
        return [Statement.of("feedback_too_long", most=MOST_ROWS_HELD)]
    boxes, rule = flagged_rows(inputs, entry.predictions, key, coverage=entry.coverage)
    try:
        found = (
            discovery(inputs, entry, boxes, key)
            if len(boxes)
            else cannot_tell("feedback_few_records")
        )
    except AuditError:
        if was_asked:
            raise
        found = cannot_tell("feedback_needs_places")
    spread, choices = narrowing(boxes, predictions.places), [rule]
    if not was_asked and found.verdict == spread.verdict == "cannot_tell":
        return [why for each in (found, spread) if (why := each.ratio.why)]
    if entry.discovered and entry.reported:
        sources = {"discovered": entry.discovered.data, "reported": entry.reported.data}
        choices.append(Statement.of("feedback_sources", **sources))
    return Feedback(
        label=name.replace("_", " "),
        discovery=found,
        narrowing=spread,
        illustration=_illustration(),
        choices=choices,
    )


@cache
def _illustration() -> Urn:
    shares = {}
    for rule in get_args(feedback.Rule):
        runs = feedback.patrol_shares(rule, _URN_DAYS, _URN_RUNS)
        low, value, high = np.quantile(runs, [0.025, 0.5, 0.975])
        shares[rule] = Estimate(value=value, low=low, high=high)
    true_share = feedback.RATES[0] / sum(feedback.RATES)
    return Urn(days=_URN_DAYS, runs=_URN_RUNS, true_share=true_share, shares=shares)


def feedback_tests(spec: Spec) -> dict[str, FeedbackSpec]:
    discovered, reported = _of_origin(spec, "police_activity"), _of_origin(spec, "public_reports")
    declared = spec.feedback or {
        name: FeedbackSpec.model_construct(predictions=name)
        for name in _in_use(spec, bool(discovered and reported))
    }
    completed = {}
    for name, entry in declared.items():
        found, told = entry.discovered or discovered, entry.reported or reported
        # Two selections may overlap, but cannot be the very same records.
        parts = {"discovered": found, "reported": None if told == found else told}
        completed[name] = entry.model_copy(update=parts)
    return completed


def _in_use(spec: Spec, has_both_origins: bool) -> list[str]:
    """Predictions that officers never saw can have fed nothing back."""
    live = {each.predictions for each in spec.dosage.values()}
    live |= {each.predictions for each in spec.forecasts.values() if each.design == "live"}
    live.add(spec.deployment.predictions if spec.deployment else None)
    unseen = {each.predictions for each in spec.forecasts.values()}
    rivals = {each.predictions for each in spec.baselines}
    return [
        name
        for name, dataset in spec.data.items()
        if dataset.kind == "predictions"
        and (name in live or (has_both_origins and name not in unseen and name not in rivals))
    ]


def _of_origin(spec: Spec, origin: Origin) -> Selection | None:
    """An outcome may give part of a dataset an origin of its own."""
    events = {name: each for name, each in spec.data.items() if each.kind == "events"}
    for outcome in spec.outcomes.values():
        if outcome.origin == origin and outcome.data in events:
            return Selection.model_construct(
                data=outcome.data, nature=outcome.nature, where=outcome.where
            )
    names = (name for name, dataset in events.items() if dataset.origin == origin)
    return next((Selection.model_construct(data=name) for name in names), None)


def narrowing(boxes: pl.DataFrame, places: Areas) -> Narrowing:
    """Each stretch has the same number of days with predictions; the odd first days are dropped."""
    boxes = boxes.sort(boxes.columns).with_columns(date=pl.col("start").dt.date())
    if (days := boxes["date"].n_unique()) < _FEWEST_DAYS:
        return _cannot_tell("feedback_few_days")
    day = pl.col("date").rank("dense").cast(pl.Int64) - 1 - days % STRETCHES
    boxes = boxes.with_columns(day=day).filter(pl.col("day") >= 0)
    ground, each_has, stretches = _ground(places), days // STRETCHES, []
    for number in range(STRETCHES):
        part = boxes.filter(pl.col("day") // each_has == number)
        place, weights = ground[part["place"].to_numpy()], part["count"].to_numpy()
        if not np.isfinite(spread := effective_places(place, part["day"].to_numpy(), weights)):
            return _cannot_tell("feedback_no_repeats")
        period = Span(start=part["date"].min(), end=part["date"].max())
        stretches.append(
            Stretch(period=period, per_day=weights.sum() / each_has, effective_places=spread)
        )
    ratio = trend(np.array([each.effective_places for each in stretches]))
    found = Narrowing(verdict="no_clear_change", ratio=Estimate.of(ratio), stretches=stretches)
    if ratio.high < 1 and ratio.value < 1 / _WORTH_SAYING:
        return found.model_copy(update={"verdict": "narrowed"})
    if ratio.low > 1 and ratio.value > _WORTH_SAYING:
        return found.model_copy(update={"verdict": "widened"})
    return found


def _cannot_tell(code: str) -> Narrowing:
    return Narrowing(verdict="cannot_tell", ratio=Estimate.undefined(code))


def _ground(places: Areas) -> Integers:
    """Boxes that overlap are one place if their centres share a square of their size."""
    if places.shapes is None or are_disjoint(places.shapes):
        return np.arange(len(places))
    side = np.sqrt(np.median(shapely.area(places.shapes)))
    squares = shapely.get_coordinates(shapely.centroid(places.shapes)) // side
    return np.unique(squares, axis=0, return_inverse=True)[1]
