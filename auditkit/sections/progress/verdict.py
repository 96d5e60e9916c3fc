"""Targets met or missed, the counts as they may be published, and the text for the portal."""

from collections.abc import Iterator
from typing import Any, TypeVar

from auditkit.core.results import Finding, Statement
from auditkit.core.small_counts import is_small, shown, withheld
from auditkit.results import Results
from auditkit.sections.outcomes.results import Outcome
from auditkit.sections.outcomes.verdict import answer_of
from auditkit.sections.progress.results import COUNTS, Measure, PeriodCounts, Progress
from auditkit.sections.roi.results import Roi
from auditkit.spec import Spec

_Counts = TypeVar("_Counts", bound=PeriodCounts)


def judge_progress(spec: Spec, results: Results) -> Results:
    if not (progress := results.progress):
        return results
    outcomes = {
        name: _borne_out(e, results.outcomes[name]) for name, e in progress.outcomes.items()
    }
    measures = {name: _judged(each, progress) for name, each in progress.measures.items()}
    # One count may be the sum of others, so they are rounded together or not at all.
    if any(each.withheld for each in results.outcomes.values()) or any(
        each.has_small_part and not each.is_widespread
        for each in (*outcomes.values(), *measures.values())
    ):
        outcomes = {name: _rounded(each) for name, each in outcomes.items()}
        measures = {name: _rounded(each) for name, each in measures.items()}
    progress = progress.model_copy(update={"outcomes": outcomes, "measures": measures})
    narrative = list(_narrative(progress, results))
    findings = [
        Finding.of("progress_no_reason", "warning", "progress", label=each.label)
        for each in measures.values()
        if each.is_on_pace is False and not each.note
    ] + [
        Finding.of("progress_records_end", "warning", "progress", label=each.label, end=end)
        for each in measures.values()
        if (end := each.records_end) and not each.is_met
    ]
    progress = progress.model_copy(update={"narrative": narrative})
    return results.adding(progress=progress, findings=findings)


def _borne_out(counts: PeriodCounts, outcome: Outcome) -> PeriodCounts:
    """A fault that has emptied the outcome, such as a wrong clock, takes these counts too."""
    if outcome.period or outcome.baseline:
        return counts
    notes = outcome.reasons[:1]
    return PeriodCounts(label=counts.label, is_widespread=counts.is_widespread, notes=notes)


def _judged(measure: Measure, progress: Progress) -> Measure:
    done, target = measure.to_date, measure.target
    if done is None or target is None:
        return measure
    due = round(target * progress.share_of_time, 4)
    if not measure.is_widespread and is_small(done) and is_small(due):
        return measure  # the answer would narrow a count that is withheld
    if measure.records_end and done < due:
        return measure  # the rest may have been done, and not yet recorded
    return measure.model_copy(update={"is_met": done >= target, "is_on_pace": done >= due})


def _rounded(counts: _Counts) -> _Counts:
    if counts.is_widespread:
        return counts
    exact = {name: getattr(counts, name) for name in COUNTS}
    hidden = {name: why for name, count in exact.items() if (why := withheld(count))}
    safe: dict[str, Any] = {name: shown(count) for name, count in exact.items()}
    return counts.model_copy(update=safe | {"withheld": hidden, "is_rounded": True})


def _narrative(progress: Progress, results: Results) -> Iterator[list[Statement]]:
    roi = results.roi
    schedule = progress.model_dump(exclude={"outcomes", "measures", "narrative"})
    yield [Statement.of("progress_opening", **schedule)]
    for measure in progress.measures.values():
        said = Statement.of(
            "progress_measure",
            **measure.model_dump(include={"label", "target", "is_met", "is_on_pace", "note"}),
            **_in_words(measure),
            share_of_time=progress.share_of_time,
        )
        yield [said, *measure.notes]
    targets = {each.outcome: each.sentence for each in roi.targets} if roi else {}
    for name, counts in progress.outcomes.items():
        this, last_year = counts.this_period, counts.same_period_last_year
        # 17 against 8 is 112% more, and "about 15" against "about 10" would make it 50%.
        ratio = None if this is None or not last_year or counts.is_rounded else this / last_year
        said = Statement.of("progress_counts", label=counts.label, ratio=ratio, **_in_words(counts))
        finding = targets.get(name) or answer_of(results.outcomes[name], with_bare_counts=False)
        notes = [each for each in counts.notes if each not in results.outcomes[name].reasons]
        yield [said, *notes, *finding]
    if progress.looks > 1 and any(each.ratio.low is not None for each in results.outcomes.values()):
        yield [Statement.of("progress_looks", looks=progress.looks)]
    if roi and (spending := list(_spending(progress, roi))):
        yield spending


def _in_words(counts: PeriodCounts) -> dict[str, Statement | None]:
    def said(name: str) -> Statement | None:
        if name in counts.withheld:
            return Statement.of("under_eight")
        if (count := getattr(counts, name)) is None:
            return None
        return Statement.of("progress_count", count=count, is_rounded=counts.is_rounded)

    return {name: said(name) for name in COUNTS}


def _spending(progress: Progress, roi: Roi) -> Iterator[Statement]:
    if roi.spent is not None:
        award = roi.award and roi.award.amount
        yield Statement.of(
            "progress_spent", spent=roi.spent, award=award, period=roi.period, currency=roi.currency
        )
    # The costs stop where the records do, and so cannot always be carried forward.
    is_to_date = roi.period == progress.to_date
    for line in roi.costs:
        if line.budget is not None and line.spent is not None:
            yield Statement.of(
                "progress_budget",
                name=line.name,
                spent=line.spent,
                budget=line.budget,
                projected=line.spent / progress.share_of_time if line.per and is_to_date else None,
                currency=roi.currency,
            )
