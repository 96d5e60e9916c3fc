"""When crime changed: period by period, in the run-up, and early or late in the deployment."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from auditkit.core.results import Estimate, Point, Statement
from auditkit.sections.outcomes.designs import (
    Attempt,
    attempt,
    design_of,
    effect_of,
    expected_by_period,
    ratio_of,
    slice_of,
)
from auditkit.sections.outcomes.periods import Window
from auditkit.sections.outcomes.results import Slice, SliceKind
from auditkit.sections.outcomes.study import Study
from auditkit.sections.outcomes.tally import Tally
from auditkit.stats.effects.effect import Effect, count_effect
from auditkit.stats.effects.panel import split_at
from auditkit.stats.effects.poisson_did import expect_parallel_trends

RUN_UP_MONTHS = 6
AFTERMATH_MONTHS = 6


def series(study: Study, effect: Attempt) -> list[Point]:
    """The treated areas' count in every period from the baseline's start, left-out ones too."""
    clock, periods = study.setting.clock, study.periods
    observed = np.hstack([study.panel.before, study.panel.after])[study.treated].sum(axis=0)
    path = expected_by_period(study) if isinstance(effect, Effect) else None
    spread_evenly = np.zeros(len(periods))
    if isinstance(effect, Effect) and design_of(study) == "citywide":
        lengths = periods.lengths * periods.is_after
        spread_evenly = effect.expected * lengths / lengths.sum()
    points = []
    edge = study.all_periods.starts[0] if len(study.all_periods) else 0
    for index, (start, stop) in enumerate(zip(periods.starts, periods.stops, strict=True)):
        points += _left_out(study, edge, start)
        points.append(
            Point(
                period=clock.span(start, stop),
                phase="after" if periods.is_after[index] else "before",
                observed=observed[index],
                expected=path.expected[index] if path else spread_evenly[index] or None,
                low=path and path.low[index],
                high=path and path.high[index],
            )
        )
        edge = stop
    return points + _left_out(study, edge, study.all_periods.stops.max(initial=edge))


def _left_out(study: Study, start: int, stop: int) -> list[Point]:
    if start >= stop:
        return []
    gaps = study.all_periods[study.gaps.periods]
    is_gap = ((gaps.starts < stop) & (gaps.stops > start)).any()
    reason = str(Statement.of("period_is_gap" if is_gap else "period_is_between"))
    period = study.setting.clock.span(start, stop)
    return [
        Point(period=period, phase="left_out", is_gap=bool(is_gap), observed=None, reason=reason)
    ]


def run_up(study: Study) -> Estimate | None:
    """The treated areas' last months against their earlier ones, allowing for the comparison.

    It is context and never a gate: choosing places for a bad spell creates this very pattern.
    """
    panel = study.panel
    if study.treated.all() or panel.history_months < 2 * max(RUN_UP_MONTHS, panel.step_months):
        return None
    turn = panel.before_months[-panel.periods_in(RUN_UP_MONTHS)]
    earlier = split_at(panel.before, panel.before_months, turn, np.inf, panel.step_months)

    def change() -> Effect:
        parts = expect_parallel_trends(earlier, study.treated, study.comparison, study.adjacency)
        return count_effect(float(earlier.after[study.treated].sum()), parts.expectation, 0.95)

    return ratio_of(attempt(change))


def by_time(study: Study) -> list[Slice]:
    setting = study.setting
    parts = list(_each_wave(study) if design_of(study) == "waves" else _each_stage(study))
    if setting.rows_at_other_times is not None:
        elsewhen = study.counting(Tally.of(setting.rows_at_other_times, setting.tally.area_count))
        label = Statement.of("part_other_times")
        parts.append(slice_of(label, attempt(effect_of, elsewhen), "other_times"))
    return parts


def _each_wave(study: Study) -> Iterator[Slice]:
    stages = zip(study.setting.deployment.waves or [], study.setting.places.waves, strict=True)
    for stage, treated in stages:
        label = Statement.of("part_wave", start=stage.start)
        found = slice_of(label, attempt(effect_of, study, study.kept(treated)), "wave")
        yield found.model_copy(update={"start": stage.start})


def _each_stage(study: Study) -> Iterator[Slice]:
    setting, window, after = study.setting, study.window, study.periods[study.periods.is_after]
    stages: dict[tuple[SliceKind, str], Window] = {}
    if window.baseline_stop < setting.launch:
        stages["announced", "part_announced"] = replace(
            window, start=window.baseline_stop, stop=setting.launch
        )
    if len(after) >= 2:
        middle = int(after.starts[len(after) // 2])
        stages["first_half", "part_first_half"] = replace(window, stop=middle)
        stages["second_half", "part_second_half"] = replace(window, start=middle)
    if window.stop < setting.within_report(setting.clock.stop):
        stop = setting.clock.shift(window.stop, max(AFTERMATH_MONTHS, setting.clock.step_months))
        stop = setting.within_report(stop)
        stages["aftermath", "part_aftermath"] = replace(window, start=window.stop, stop=stop)
    for (kind, code), stage in stages.items():
        staged = Study.of(setting, stage)
        if span := staged.span(after=True):
            found = slice_of(Statement.of(code, period=span), attempt(effect_of, staged), kind)
            yield found.model_copy(update={"is_window": kind in ("first_half", "second_half")})
