"""Each outcome and measure, counted in the periods that a funder asks about."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from auditkit.core.arrays import Mask
from auditkit.core.disclosure import MANY_AREAS
from auditkit.core.errors import AuditError
from auditkit.core.results import Span, Statement
from auditkit.core.small_counts import revealing_figures
from auditkit.core.spec.dates import AssumedPeriod
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.datasets.periods import lacks_records
from auditkit.inputs.datasets.records import Records
from auditkit.results import Results
from auditkit.sections.outcomes.analysis import gap_spans
from auditkit.sections.outcomes.periods import MONTHS_A_STEP, Clock
from auditkit.sections.outcomes.results import Outcome
from auditkit.sections.outcomes.setting import Setting, clock_of
from auditkit.sections.outcomes.study import Study
from auditkit.sections.outcomes.tally import Tally
from auditkit.sections.progress.results import COUNTS, Measure, PeriodCounts, Progress
from auditkit.sections.progress.schedule import report_due, reports_so_far
from auditkit.sections.progress.spec import MeasureSpec
from auditkit.spec import Spec


def count_progress(spec: Spec, inputs: Inputs, results: Results) -> Results:
    if not (due := report_due(spec)):
        return results
    assert spec.progress
    outcomes = {
        name: _outcome(inputs, due, name, each)
        for name, each in results.outcomes.items()
        if not spec.outcomes[name].is_rate
    }
    measures = {
        name: _measure(inputs, due, name, each) for name, each in spec.progress.measures.items()
    }
    counted = due.model_copy(update={"outcomes": outcomes, "measures": measures})
    return results.adding(progress=counted)


@dataclass(frozen=True)
class _Series:
    clock: Clock
    tally: Tally
    areas: Mask
    gaps: list[Span]
    is_log: bool = False
    """A log of things done begins with its first entry, and may have none for weeks."""

    def count(self, span: Span) -> float | None:
        """None where records are missing, which is not the same as none having happened."""
        clock, tally, (start, stop) = self.clock, self.tally, self.clock.steps_in(span)
        is_covered = clock.first <= start < stop <= clock.stop
        if self.is_log:
            is_covered = clock.first < stop and start < min(stop, clock.stop)
        inside = self.areas[tally.areas] & tally.during(start, stop)
        if not is_covered or tally.blanks[inside].any() or any(map(span.overlap, self.gaps)):
            return None
        return float(tally.counts[inside].sum())


def _outcome(inputs: Inputs, due: Progress, name: str, found: Outcome) -> PeriodCounts:
    spec = inputs.spec
    assert spec.deployment
    setting = Setting.of(inputs, spec.deployment, name, spec.outcomes[name])
    study = Study.of(setting, setting.window())
    treated = setting.places.treated & ~study.gaps.areas
    series = _Series(setting.clock, setting.tally, treated, gap_spans(study))
    counts = _counts(inputs, due, found.dataset, series, COUNTS)
    counts["has_small_part"] = "to_date" in counts and "counts" in found.revealing
    if lost := int((setting.places.treated & study.gaps.areas).sum()):
        counts["notes"].append(Statement.of("progress_areas_left_out", areas=lost))
        counts = counts if treated.any() else {"notes": counts["notes"]}
    return PeriodCounts(
        label=found.label,
        is_widespread=setting.places.has_unplaced or bool(treated.sum() >= MANY_AREAS),
        **counts,
    )


def _measure(inputs: Inputs, due: Progress, name: str, measure: MeasureSpec) -> Measure:
    key, records = ("progress", "measures", name), inputs.records(measure.data)
    if not records.is_dated:
        message = f'"{measure.data}" has no dates, so it cannot be counted by period.'
        raise AuditError(message, "Name its time column under columns.", (*key, "data"))
    rows = records.select(measure.nature, measure.where, measure.count, key, anywhere=True)
    tally = Tally.of(rows.drop("area", strict=False), 1)
    clock = clock_of(records)
    is_assumed = isinstance(getattr(inputs.spec.data[measure.data], "period", None), AssumedPeriod)
    kept_up = _while_kept_up(clock, records, due) if is_assumed else clock
    series = _Series(kept_up, tally, np.ones(1, bool), [], is_log=True)
    counts = _counts(inputs, due, measure.data, series, ("this_period", "to_date"))
    if counts.get("to_date") is not None and kept_up.steps_in(due.period)[1] > kept_up.stop:
        counts["records_end"] = kept_up.covered.end
        if is_assumed:
            counts["notes"].append(Statement.of("progress_log_stale"))
    if measure.where and "to_date" in counts:
        totals = (
            {name: [tally.during(*clock.steps_in(span)) for span in each.spans.values()]}
            for each in reports_so_far(inputs.spec)
        )
        counts["has_small_part"] = bool(revealing_figures(tally.counts, totals))
    return Measure(
        label=measure.title(name),
        is_widespread=not measure.where,  # a filter may pick out a place or a kind of person
        target=measure.target,
        note=measure.note,
        **counts,
    )


def _while_kept_up(clock: Clock, log: Records, due: Progress) -> Clock:
    """A log covers the whole period, unless it has no entry in it or since, or has been silent
    for too long to be chance. Then it ends with its last entry."""
    days = log.typed["time"].dt.date()
    latest = clock.moment(clock.stop + 365)  # a later date is mistyped
    last = clock.tick(days.filter(days <= latest).sort()[-1])
    edges = clock.step_edges(last, last + 1)
    logged = clock.span(clock.first, edges[edges > last][0])
    is_silent = lacks_records(clock.covered, logged, len(log.rows))
    is_absent = last < clock.tick(due.period.start)
    return replace(clock, covered=logged) if is_silent or is_absent else clock


def _counts(
    inputs: Inputs, due: Progress, dataset: str, series: _Series, needed: tuple[str, ...]
) -> dict[str, Any]:
    """`needed` are the counts whose absence calls for a note."""
    clock, progress = series.clock, inputs.spec.progress
    assert progress
    if inputs.is_cut_off(dataset):
        return {"notes": [Statement.of("progress_cut_off", data=dataset)]}
    if not clock.is_dated or MONTHS_A_STEP[clock.step] > progress.months:
        return {"notes": [Statement.of("progress_too_coarse", data=dataset)]}
    counts = {name: series.count(span) for name, span in due.spans.items()}
    notes = []
    if missing := [due.spans[name] for name in needed if counts[name] is None]:
        notes.append(Statement.of("progress_missing", periods=missing, covered=clock.covered))
    start, stop = clock.steps_in(due.period)
    if counts["this_period"] is not None and stop > clock.stop:
        notes.append(Statement.of("progress_log_ends", end=clock.covered.end))
    elif counts["this_period"] is not None and (counted := clock.span(start, stop)) != due.period:
        notes.append(Statement.of("progress_other_days", counted=counted))
    return counts | {"notes": notes}
