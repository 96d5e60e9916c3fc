"""The comparisons that readers expect to see. None of them decides the verdict."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from auditkit.core.arrays import Floats, Mask
from auditkit.core.results import Estimate, Span
from auditkit.sections.outcomes.designs import attempt, design_of, ratio_of, waves_of
from auditkit.sections.outcomes.parts import (
    Uncorrected,
)
from auditkit.sections.outcomes.periods import Periods
from auditkit.sections.outcomes.results import BeforeAfter
from auditkit.sections.outcomes.study import Study
from auditkit.stats.effects.displacement import displacement
from auditkit.stats.effects.effect import Effect, Inestimable
from auditkit.stats.effects.no_comparison import before_after


@dataclass(frozen=True, eq=False)
class LastPeriods:
    """As many periods before the launch as were evaluated after it, if there are so many."""

    by_area: Floats
    periods: Periods
    span: Span
    length: float
    after_length: float
    is_like_seasons: bool


def last_periods(study: Study) -> LastPeriods | None:
    periods = study.periods
    before, after = periods[~periods.is_after], periods[periods.is_after]
    if not len(before) or not len(after):
        return None
    chosen, like = np.arange(len(before)) >= len(before) - len(after), _like_seasons(before, after)
    # Elsewhere the plain comparison is the one that others will have made, seasons and all.
    if like.any() and (study.setting.outcome.target is not None or study.setting.looks > 1):
        chosen = like
    last = before[chosen]
    return LastPeriods(
        study.panel.before[:, chosen].sum(axis=1),
        last,
        study.setting.clock.span(last.starts[0], last.stops[-1]),
        float(last.lengths.sum()),
        float(after.lengths.sum()),
        Counter(last.months % 12) == Counter(after.months % 12),
    )


def _like_seasons(before: Periods, after: Periods) -> Mask:
    """The evaluated months, moved back by the fewest whole years that fit the baseline. None are
    marked if no such move does."""
    for months_back in range(12, after.months[0] - before.months[0] + 1, 12):
        if (like := np.isin(before.months, after.months - months_back)).sum() == len(after):
            return like
    return np.zeros(len(before), bool)


def uncorrected(study: Study) -> Uncorrected:
    after = study.panel.after[study.treated].sum()
    if not (last := last_periods(study)):
        return Uncorrected(observed=after if study.periods.is_after.any() else None)
    if design_of(study) == "waves":
        before, paired_after = _around_each_wave(study)
        return Uncorrected(before, after, plain_comparison(before, paired_after, None))
    before = last.by_area[study.treated].sum()
    plain = plain_comparison(before, after, last.span, (last.length, last.after_length))
    plain = plain.model_copy(update={"is_like_seasons": last.is_like_seasons})
    return Uncorrected(before, after, plain, *_wdd_and_wdq(study))


def plain_comparison(
    before: float, after: float, period: Span | None, lengths: tuple[float, float] = (1, 1)
) -> BeforeAfter:
    effect = attempt(before_after, float(before), float(after), *lengths)
    return BeforeAfter(
        period=period,
        ratio=ratio_of(effect),
        p_value=effect.p if isinstance(effect, Effect) else None,
        is_same_length=bool(np.isclose(*lengths)),
    )


def _around_each_wave(study: Study) -> tuple[float, float]:
    before = after = 0.0
    for wave in waves_of(study, study.treated, study.comparison):
        if length := min(wave.panel.before.shape[1], wave.panel.after.shape[1]):
            before += wave.panel.before[wave.target, -length:].sum()
            after += wave.panel.after[wave.target, :length].sum()
    return before, after


def _wdd_and_wdq(study: Study) -> tuple[Estimate | None, Estimate | None]:
    try:
        found = displacement(study.panel, study.treated, study.buffer, study.comparison)
    except Inestimable:
        return None, None
    wdd = Estimate(value=found.wdd.estimate, low=found.wdd.low, high=found.wdd.high)
    if found.wdq is None:
        return wdd, Estimate.undefined("wdq_undefined")
    return wdd, Estimate(value=found.wdq)
