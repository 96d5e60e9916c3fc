"""Which of an outcome's figures would give back a small count, beside the award's earlier reports.

A run sees every period so far, so it can work out what each earlier report published.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from auditkit.core.arrays import Mask
from auditkit.core.disclosure import MANY_AREAS
from auditkit.core.small_counts import revealing_figures
from auditkit.sections.outcomes.before_after import last_periods
from auditkit.sections.outcomes.designs import attempt, design_of, effect_of, waves_of
from auditkit.sections.outcomes.periods import Periods
from auditkit.sections.outcomes.results import Figure
from auditkit.sections.outcomes.study import Study
from auditkit.sections.outcomes.tally import Tally
from auditkit.sections.progress.results import Progress
from auditkit.stats.effects.effect import Effect

_ENOUGH_TO_COME = 12  # where so many are due, under 8 happen one time in eleven

_Totals = dict[Figure, list[Mask]]
"""The exact totals that each figure gives, as the entries of the tally that they add up."""


def revealing(study: Study, reports: list[Progress], parts: list[Tally]) -> set[Figure]:
    """Those that the last of the reports must withhold. `parts` are a rate's hits and misses."""
    places, setting = study.setting.places, study.setting
    arms = [each for each in study.arms.values() if _are_few(each)]
    if not reports or places.has_unplaced:
        return set()
    if not (arms or _are_few(study.treated) or _are_few(study.buffer)):
        return set()
    studies = [_as_reported(study, each) for each in reports]
    found: set[Figure] = set()
    if _are_few(study.treated):
        for tally in (setting.tally, *parts):
            found |= _of_treated(studies, reports, tally.within(places.treated))
        if parts:
            return found & {"observed"}  # a rate has none of the other figures
    elif parts:
        return set()
    if _are_few(study.buffer):
        tally = setting.tally.within(places.buffer)
        buffers: Iterator[_Totals] = (
            {"buffer": [_evaluated(each, each.buffer, tally)]} for each in studies
        )
        found |= revealing_figures(tally.counts, buffers)
    if arms:
        tally = setting.tally.within(places.treated)
        by_arm: Iterator[_Totals] = (
            {"arms": [_evaluated(each, arm, tally) for arm in each.arms.values() if _are_few(arm)]}
            for each in studies
        )
        found |= revealing_figures(tally.counts, by_arm)
    return found


def _are_few(areas: Mask) -> bool:
    return 0 < int(areas.sum()) < MANY_AREAS


def _as_reported(study: Study, report: Progress) -> Study:
    stop = study.setting.clock.tick(report.period.end) + 1
    if stop >= study.window.stop:
        return study
    return Study.of(study.setting, replace(study.window, stop=stop))


def _of_treated(studies: list[Study], reports: list[Progress], tally: Tally) -> set[Figure]:
    """The award's last report matters most. So one before it gives way if, at the pace so far,
    too few events are still to come for both to have figures."""
    published, gives_way = [], False
    for study, report in zip(studies, reports, strict=True):
        totals = _own(study, report, tally)
        to_come = tally.counts[totals["observed"][0]].sum() * (1 / report.share_of_time - 1)
        has_ended = study.window.stop <= study.setting.clock.tick(report.period.end)
        if not (gives_way := 0 < to_come < _ENOUGH_TO_COME and not has_ended):
            published.append(totals)
    return set(totals) if gives_way else revealing_figures(tally.counts, published)


def _own(study: Study, report: Progress, tally: Tally) -> _Totals:
    """In order of worth: the estimate, the plain comparison, and the table of counts."""
    treated = ~study.gaps.areas[tally.areas]
    return {
        "observed": [_evaluated(study, study.treated, tally)],
        "before": list(_plainly_compared(study, tally)),
        "counts": [
            treated & tally.during(*study.setting.clock.steps_in(span))
            for span in report.spans.values()
        ],
    }


def _evaluated(study: Study, areas: Mask, tally: Tally) -> Mask:
    periods = study.periods
    if design_of(study) != "waves" or not isinstance(attempt(effect_of, study, areas), Effect):
        return _entries(study, areas, periods[periods.is_after], tally)
    waves = [_entries(study, own, after, tally) for own, _, after in _waves(study, areas)]
    return np.asarray(np.any(waves, axis=0))


def _plainly_compared(study: Study, tally: Tally) -> Iterator[Mask]:
    if not (last := last_periods(study)):
        return
    if design_of(study) != "waves":
        yield _entries(study, study.treated, last.periods, tally)
        return
    sides = np.zeros((2, len(tally.counts)), bool)
    for own, before, after in _waves(study, study.treated):
        if length := min(len(before), len(after)):
            sides[0] |= _entries(study, own, before[-length:], tally)
            sides[1] |= _entries(study, own, after[:length], tally)
    yield from sides


def _waves(study: Study, areas: Mask) -> Iterator[tuple[Mask, Periods, Periods]]:
    """Each wave's part of the areas, with its periods before and after."""
    for wave in waves_of(study, areas, study.comparison):
        own = np.zeros_like(areas)
        own[wave.areas] = wave.target
        before, after = (
            study.periods[np.isin(study.periods.months, months + wave.start)]
            for months in (wave.panel.before_months, wave.panel.after_months)
        )
        yield own, before, after


def _entries(study: Study, areas: Mask, periods: Periods, tally: Tally) -> Mask:
    """`areas` is a mask over the study's panel."""
    chosen = np.flatnonzero(~study.gaps.areas)[areas]
    return np.isin(tally.areas, chosen) & (periods.index_of(tally.ticks) >= 0)
