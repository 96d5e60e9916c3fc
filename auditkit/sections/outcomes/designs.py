"""The design that the spec and the data allow, and its estimate."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from auditkit.core.arrays import Floats, Mask
from auditkit.core.results import Estimate, Statement
from auditkit.sections.outcomes.causes import because
from auditkit.sections.outcomes.parts import (
    Judgement,
)
from auditkit.sections.outcomes.results import WITHOUT_COMPARISON, Design, Slice, SliceKind
from auditkit.sections.outcomes.study import Study
from auditkit.stats.effects import counterfactual, exogenous_assignment
from auditkit.stats.effects.area_sets import MIN_COMPARISON_AREAS
from auditkit.stats.effects.counterfactual import Trajectory, trajectory
from auditkit.stats.effects.effect import Effect, Inestimable, verdict
from auditkit.stats.effects.few_controls import few_controls_effect
from auditkit.stats.effects.no_comparison import citywide_effect, two_totals_effect
from auditkit.stats.effects.poisson_did import comparison_weights
from auditkit.stats.effects.staggered_adoption import (
    Wave,
    exogenous_waves_effect,
    selected_waves_effect,
    split_waves,
)

FORECASTING: tuple[Design, ...] = ("forecast", "few_areas")
UNSELECTED: tuple[Design, ...] = ("random", "natural_experiment")

# A forecast from an area's own history fades; a comparison of unselected areas does not.
FORECAST_MONTHS = 12

Attempt = Effect | Statement


def design_of(study: Study, comparison: Mask | None = None) -> Design:
    deployment, panel = study.setting.deployment, study.panel
    if len({wave.start for wave in deployment.waves or []}) > 1:
        return "waves"
    if study.setting.places.treated.all():
        return "two_totals" if panel.before.shape[1] == panel.after.shape[1] == 1 else "citywide"
    if not study.setting.is_selected:
        return "random" if deployment.selection == "random" else "natural_experiment"
    comparison = study.comparison if comparison is None else comparison
    return "few_areas" if comparison.sum() < MIN_COMPARISON_AREAS else "forecast"


def maryland_level(design: Design, selection: str) -> int:
    """The What Works Centre's version: 1 has no comparison, 3 has a justified one before and
    after, 4 has an assignment as good as random, and 5 a random one."""
    if design in WITHOUT_COMPARISON:
        return 1
    return {"random": 5, "unrelated_to_crime": 4, "crime_history": 3, "discretion": 2}[selection]


def effect_of(
    study: Study,
    target: Mask | None = None,
    comparison: Mask | None = None,
    level: float | None = None,
) -> Effect:
    """By default, the treated areas against the study's own comparison. Raises Inestimable.

    `level` is for the arms of a trial, whose intervals are wider than the setting's.
    """
    target = study.treated if target is None else target
    comparison = study.comparison if comparison is None else comparison
    level = level or study.setting.level
    if not study.periods.is_after.any():
        raise Inestimable("no_periods_after")
    if study.periods.is_after.all():
        raise Inestimable("short_history")
    match design_of(study, comparison):
        case "waves":
            return waves_effect(study, target, comparison)
        case "two_totals":
            before, after = (float(side.sum()) for side in (study.panel.before, study.panel.after))
            before_length, after_length = study.periods.lengths
            return two_totals_effect(before, after, before_length, after_length, level)
        case "citywide":
            return _citywide(study)
        case "random" | "natural_experiment":
            return exogenous_assignment.exogenous_effect(
                study.panel, target, comparison, study.adjacency, level, study.blocks_for(target)
            )
        case "few_areas":
            return few_controls_effect(study.fit, target, comparison, level)
    return counterfactual.estimate(study.fit, target, comparison, level)


def expected_by_area(study: Study) -> Floats | None:
    if design_of(study) in FORECASTING:
        return counterfactual.expected_by_area(
            study.fit, [study.treated, study.buffer], study.comparison
        )
    if design_of(study) in UNSELECTED:
        return exogenous_assignment.exogenous_by_area(study.panel, _weights(study))
    return None


def expected_by_period(study: Study) -> Trajectory | None:
    if design_of(study) in FORECASTING:
        return trajectory(study.fit, study.treated, study.comparison)
    if design_of(study) in UNSELECTED:
        return exogenous_assignment.exogenous_trajectory(
            study.panel, study.treated, _weights(study)
        )
    return None


def _weights(study: Study) -> Floats:
    blocks = study.blocks_for(study.treated)
    return comparison_weights(study.panel, study.treated, study.comparison, blocks)


def _citywide(study: Study) -> Effect:
    panel, periods, level = study.panel, study.periods, study.setting.level
    if study.setting.clock.step != "week":
        return citywide_effect(panel, float(periods.lengths[-1]), level)
    # A month holds four weeks or five, and there is no comparison to cancel that out.
    before, after = periods.lengths[~periods.is_after], periods.lengths[periods.is_after]
    effect = citywide_effect(
        replace(panel, before=panel.before / before, after=panel.after / after), level=level
    )
    scale = panel.after.sum() / (panel.after / after).sum() if panel.after.any() else 1.0
    return replace(effect, observed=effect.observed * scale, expected=effect.expected * scale)


def waves_effect(study: Study, target: Mask, comparison: Mask) -> Effect:
    waves = waves_of(study, target, comparison)
    estimate = selected_waves_effect if study.setting.is_selected else exogenous_waves_effect
    return estimate(waves, study.setting.level)


def waves_of(study: Study, target: Mask, comparison: Mask) -> list[Wave]:
    setting, periods = study.setting, study.periods
    starts = np.full(len(study.treated), np.inf)
    untouched_until: dict[float, float] = {}
    stages = zip(
        setting.deployment.waves or [], setting.places.waves, setting.places.buffers, strict=True
    )
    for stage, treated, buffer in stages:
        launch = setting.clock.tick(stage.start, ("deployment", "waves"))
        # A wave that starts after the last period is still a fair comparison for the others.
        start = periods.months[periods.starts >= setting.after_lag(launch)].min(
            initial=periods.months[-1] + study.panel.step_months
        )
        reached = study.kept(treated) | (study.kept(buffer) & study.buffer)
        starts[reached] = np.minimum(starts[reached], start)
        last_clean = periods.months[periods.stops <= launch].max(initial=periods.months[0] - 1)
        untouched_until[start] = min(untouched_until.get(start, np.inf), last_clean)
    horizon = FORECAST_MONTHS if setting.is_selected else np.inf
    waves = split_waves(study.panel, starts, target, comparison, study.adjacency, horizon)
    return [_clean_baseline(wave, untouched_until[wave.start] - wave.start) for wave in waves]


def _clean_baseline(wave: Wave, last_month: float) -> Wave:
    """Drop the period in which the wave's launch fell, and its lag."""
    panel, clean = wave.panel, wave.panel.before_months <= last_month
    before, months = panel.before[:, clean], panel.before_months[clean]
    return replace(wave, panel=replace(panel, before=before, before_months=months))


def attempt(estimate: Callable[..., Effect], *arguments: Any) -> Attempt:
    try:
        return estimate(*arguments)
    except Inestimable as error:
        return because(error.obstacle)


def ratio_of(effect: Attempt) -> Estimate:
    if isinstance(effect, Statement):
        return Estimate.undefined(effect)
    return Estimate(value=effect.ratio, low=effect.low, high=effect.high)


def slice_of(label: Statement, effect: Attempt, kind: SliceKind | None = None) -> Slice:
    observed = effect.observed if isinstance(effect, Effect) else None
    return Slice(label=label, kind=kind, ratio=ratio_of(effect), observed=observed)


def judgement_of(effect: Attempt) -> Judgement:
    if isinstance(effect, Statement):
        return Judgement("cannot_tell", ratio_of(effect), [effect])
    reasons = []
    if effect.too_few_events:
        reasons = [because("too_few_events", expected=effect.expected)]
    elif verdict(effect) == "cannot_tell":
        reasons = [because("interval_too_wide")]
    elif verdict(effect).startswith("may_have"):
        reasons = [because("narrow_margin")]
    return Judgement(
        verdict(effect),
        ratio_of(effect),
        reasons,
        observed=effect.observed,
        expected=effect.expected,
        p_value=effect.p,
        detectable_reduction=effect.detectable_reduction,
    )
