"""Each outcome and measure, counted in the periods that a funder asks about."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from auditkit.core.arrays import Mask
from auditkit.core.disclosure import MANY_AREAS
from auditkit.core.errors import AuditError
from auditkit.core.results import Span, Statement
from auditkit.core.small_counts import is_small
from auditkit.inputs.catalogue import Inputs
from auditkit.results import Results
from auditkit.sections.outcomes.analysis import gap_spans
from auditkit.sections.outcomes.periods import MONTHS_A_STEP, Clock
from auditkit.sections.outcomes.results import Outcome
from auditkit.sections.outcomes.setting import Setting, clock_of
from auditkit.sections.outcomes.study import Study
from auditkit.sections.outcomes.tally import Tally
from auditkit.sections.progress.results import COUNTS, Measure, PeriodCounts, Progress
from auditkit.sections.progress.schedule import report_due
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

    def steps_in(self, span: Span) -> tuple[int, int]:
        """The first tick, and the tick after the last, of the file's steps that end in the span."""
        start, stop = self.clock.tick(span.start), self.clock.tick(span.end) + 1
        edges = self.clock.step_edges(start, stop)
        return int(edges[edges <= start][-1]), int(edges[edges <= stop][-1])

    def count(self, span: Span) -> float | None:
        """None where records are missing, which is not the same as none having happened."""
        clock, tally, (start, stop) = self.clock, self.tally, self.steps_in(span)
        is_covered = clock.first <= start < stop <= clock.stop
        if self.is_log:
            is_covered = clock.first < stop and start < min(stop, clock.stop)
        inside = self.areas[tally.areas] & (start <= tally.ticks) & (tally.ticks < stop)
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
    series = _Series(clock_of(records), tally, np.ones(1, bool), [], is_log=True)
    return Measure(
        label=measure.title(name),
        is_widespread=not measure.where,  # a filter may pick out a place or a kind of person
        target=measure.target,
        note=measure.note,
        **_counts(inputs, due, measure.data, series, ("this_period", "to_date")),
    )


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
    periods = due.period, due.previous_period, due.same_period_last_year, due.to_date
    spans = dict(zip(COUNTS, periods, strict=True))
    counts = {name: series.count(span) for name, span in spans.items()}
    notes = []
    if missing := [spans[name] for name in needed if counts[name] is None]:
        notes.append(Statement.of("progress_missing", periods=missing, covered=clock.covered))
    start, stop = series.steps_in(due.period)
    if counts["this_period"] is not None and stop > clock.stop:
        notes.append(Statement.of("progress_log_ends", end=clock.covered.end))
    elif counts["this_period"] is not None and (counted := clock.span(start, stop)) != due.period:
        notes.append(Statement.of("progress_other_days", counted=counted))
    this, previous, last_year, to_date = np.array(list(counts.values()), float)
    by_subtraction = [to_date - this, to_date - this - previous if due.look > 1 else 0]
    has_small_part = bool(is_small([this, previous, last_year, to_date, *by_subtraction]).any())
    return counts | {"notes": notes, "has_small_part": has_small_part}
