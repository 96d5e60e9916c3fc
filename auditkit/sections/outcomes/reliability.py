"""How far the estimate can be trusted: fake launches, and other reasonable choices."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from auditkit.core.arrays import Mask
from auditkit.core.results import Statement
from auditkit.sections.outcomes.designs import (
    FORECASTING,
    Attempt,
    attempt,
    design_of,
    effect_of,
    slice_of,
)
from auditkit.sections.outcomes.periods import Window
from auditkit.sections.outcomes.results import FakeLaunch, Robustness, SelfCheck
from auditkit.sections.outcomes.study import Study
from auditkit.stats.effects.area_sets import neighbours
from auditkit.stats.effects.effect import Effect
from auditkit.stats.effects.panel import totals

_BASELINE_MONTHS = (12, 24, 36, 60)
_AFTER_MONTHS = (6, 12, 24)
_SELECTION_MONTHS = 6


def self_check(study: Study) -> SelfCheck | None:
    if design_of(study) not in FORECASTING or not (check := study.fit.self_check).launches:
        return None
    return SelfCheck(
        launches=len(check.launches),
        method_alarms=check.alarms,
        before_after_alarms=check.before_after_alarms,
        widening=check.widening,
        fake_launches=[
            FakeLaunch(
                method_ratio=launch.ratio,
                method_alarm=launch.alarm,
                before_after_ratio=launch.before_after_ratio,
                before_after_alarm=launch.before_after_alarm,
            )
            for launch in check.launches
        ],
    )


def robustness(study: Study, chosen: Effect) -> Robustness | None:
    tried = [*_other_windows(study), *((*each, False) for each in _other_comparisons(study))]
    effects = [effect for _, effect, _ in tried if isinstance(effect, Effect)]
    if not effects:
        return None
    return Robustness(
        alternatives=[
            slice_of(label, effect).model_copy(update={"is_window": is_window})
            for label, effect, is_window in tried
            if isinstance(effect, Effect)
        ],
        lower=sum(effect.ratio < chosen.ratio for effect in effects),
        agreeing=sum(_side(effect) == _side(chosen) for effect in effects),
    )


def _side(effect: Effect) -> int:
    return int(effect.low > 1) - int(effect.high < 1)


def _other_windows(study: Study) -> Iterator[tuple[Statement, Attempt, bool]]:
    """The flag marks another time after the launch, and not another baseline."""
    seen = {tuple(study.periods.starts)}
    for code, window in _windows(study):
        other = Study.of(study.setting, window)
        span = other.span(after=(is_after := code == "other_window"))
        if span and tuple(other.periods.starts) not in seen:
            seen.add(tuple(other.periods.starts))
            yield Statement.of(code, period=span), attempt(effect_of, other), is_after


def _windows(study: Study) -> Iterator[tuple[str, Window]]:
    setting, window = study.setting, study.window
    for months in _BASELINE_MONTHS:
        since = setting.periods_before(window.baseline_stop, window.start, months)
        yield "other_baseline", replace(window, since=since)
    if not setting.is_selected:  # the forecast needs to see the spell that got an area picked
        stop = setting.clock.shift(window.baseline_stop, -_SELECTION_MONTHS)
        yield "other_baseline", replace(window, baseline_stop=stop)
    if design_of(study) != "waves":
        for months in _AFTER_MONTHS:
            stop = setting.within_report(setting.clock.shift(setting.launch, months))
            yield "other_window", replace(window, start=setting.launch, stop=stop)


def _other_comparisons(study: Study) -> Iterator[tuple[Statement, Attempt]]:
    untreated, events = ~study.treated, totals(study.panel.before)
    if not untreated.any() or study.setting.places.blocks is not None:
        return
    near = neighbours(study.treated, study.adjacency)
    farther = neighbours(study.treated | near, study.adjacency)
    usual = untreated & ~study.buffer
    choices: dict[str, Mask] = {
        "other_no_buffer": untreated,
        "other_one_ring": untreated & ~near,
        "other_two_rings": untreated & ~near & ~farther,
    }
    # Only the forecast allows for the drift back to normal that picking areas by count causes.
    if study.setting.is_selected and usual.any():
        choices["other_busier_half"] = usual & (events >= np.median(events[usual]))
        choices["other_quieter_half"] = usual & (events <= np.median(events[usual]))
    seen = {study.comparison.tobytes()}
    for code, comparison in choices.items():
        # A choice so thin that it needs another method is no reasonable alternative.
        if comparison.tobytes() not in seen and design_of(study, comparison) == design_of(study):
            seen.add(comparison.tobytes())
            yield Statement.of(code), attempt(effect_of, study, None, comparison)
