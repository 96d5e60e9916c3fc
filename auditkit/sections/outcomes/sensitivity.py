"""Could a fault in the records account for the result? Undo it, and estimate again.

A verdict is kept only as far as every repaired version of the records bears it out.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from auditkit.core.arrays import Floats
from auditkit.core.results import Estimate, Statement
from auditkit.core.small_counts import is_small
from auditkit.sections.outcomes.arms import arm_effects
from auditkit.sections.outcomes.causes import because
from auditkit.sections.outcomes.designs import Attempt, attempt, effect_of, ratio_of
from auditkit.sections.outcomes.repairs import Version, repaired_versions
from auditkit.sections.outcomes.results import (
    FALLS,
    RISES,
    Arm,
    Outcome,
    Repairable,
    SecondEstimate,
    Verdict,
)
from auditkit.sections.outcomes.setting import Setting
from auditkit.sections.outcomes.single_dates import occasion_periods, single_dates_effect
from auditkit.sections.outcomes.study import Study
from auditkit.sections.outcomes.tally import Tally
from auditkit.stats.effects.effect import LARGE_REDUCTION, Effect, verdict

# A repair that moves no total by this much could tip only a verdict that was on the line anyway.
_SLIGHT = 0.02
_FIRM = ("fell", "rose")


def versions_for(design: Study | Setting) -> list[Version]:
    """Single dates have a setting, and no study."""
    if isinstance(design, Study):
        return repaired_versions(design.setting, design.periods, design.gaps.areas)
    return repaired_versions(design, occasion_periods(design), np.zeros_like(design.places.treated))


def allowing_for_faults(design: Study | Setting, found: Outcome) -> Outcome:
    if found.ratio.value is None:
        return found
    first, first_net = found.verdict, found.net_verdict
    tried, arms = [], found.arms
    for version in versions_for(design):
        tally = Tally.of(version.counted, version.setting.tally.area_count)
        if _is_slight(version, tally):
            continue
        effect, net, by_arm = _estimated(design, version, tally, first_net is not None)
        arms = {name: _arm_borne_out(arm, by_arm[name], version) for name, arm in arms.items()}
        net_verdict = _borne_out(first_net, net, version) if first_net and net else None
        second = second_estimate(version, first, effect)
        tried.append(
            second.model_copy(
                update={"net_verdict": net_verdict, "net_holds": net_verdict == first_net}
            )
        )
    shown = _most_telling(tried, found.ratio)
    net_verdict = first_net and weakest(first_net, [each.net_verdict for each in tried])
    found = found.model_copy(
        update={"second_estimates": shown, "net_verdict": net_verdict, "arms": arms}
    )
    if not (failed := [each for each in shown if not each.holds]):
        return found
    faults = dict.fromkeys(fault for each in failed for fault in each.faults)
    doubts = [because(fault) for fault in faults]
    lowered = weakest(first, [each.verdict for each in failed])
    return found.model_copy(
        update={"verdict": lowered, "reasons": doubts, "doubts": [*doubts, *found.doubts]}
    )


def second_estimate(
    version: Version, first: Verdict, effect: Attempt, judge: Callable[[Effect], Verdict] = verdict
) -> SecondEstimate:
    kept = _borne_out(first, effect, version, judge)
    is_hidden = first == "cannot_tell" and isinstance(effect, Effect) and judge(effect) in _FIRM
    is_few = isinstance(effect, Effect) and is_small(effect.observed)
    return SecondEstimate(
        faults=list(version.repairs),
        repairs=list(version.repairs.values()),
        ratio=ratio_of(Statement.of("reveals_small_count") if is_few else effect),
        verdict=kept,
        holds=kept == first and not is_hidden,
    )


def _borne_out(
    first: Verdict, second: Attempt, version: Version, judge: Callable[[Effect], Verdict] = verdict
) -> Verdict:
    """As much of a verdict as a second estimate agrees with."""
    if isinstance(second, Statement):
        return "cannot_tell"
    again = judge(second)
    if first == "no_large_reduction":
        rules_out = not second.too_few_events and second.low > 1 - LARGE_REDUCTION
        return first if rules_out else "cannot_tell"
    for firm, tentative in (FALLS, RISES):
        if {first, again} <= {firm, tentative}:
            return firm if first == again == firm else tentative
        if first in (firm, tentative) and version.is_conjecture:
            return tentative
    return "cannot_tell"


def _arm_borne_out(arm: Arm, second: Attempt, version: Version) -> Arm:
    if (kept := _borne_out(arm.verdict, second, version)) == arm.verdict:
        return arm
    doubts = [because(fault) for fault in version.repairs]
    return arm.model_copy(update={"verdict": kept, "doubts": [*doubts, *arm.doubts]})


def weakest(first: Verdict, others: list[Verdict | None]) -> Verdict:
    lowered = {each for each in others if each and each != first}
    return "cannot_tell" if "cannot_tell" in lowered else next(iter(lowered), first)


def _estimated(
    design: Study | Setting, version: Version, tally: Tally, has_net: bool
) -> tuple[Attempt, Attempt | None, dict[str, Attempt]]:
    if isinstance(design, Setting):
        return single_dates_effect(replace(design, tally=tally)), None, {}
    study = replace(design.counting(tally), gaps=replace(design.gaps, areas=version.left_out))
    net = attempt(effect_of, study, study.treated | study.buffer) if has_net else None
    return attempt(effect_of, study), net, arm_effects(study)


def _is_slight(version: Version, tally: Tally) -> bool:
    setting, periods = version.setting, version.periods
    recorded = setting.tally.by_period(periods)
    change, places = tally.by_period(periods) - recorded, setting.places

    def is_slight(change: Floats, total: Floats) -> bool:
        return bool(np.abs(change.sum(axis=0)).sum() <= _SLIGHT * total.sum())

    return all(
        is_slight(change[areas][:, side], recorded[areas][:, side])
        for areas in (
            places.treated,
            places.treated | places.buffer,
            ~places.treated,
            *places.arms.values(),
        )
        for side in (periods.is_after, ~periods.is_after)
    )


def _most_telling(tried: list[SecondEstimate], first: Estimate) -> list[SecondEstimate]:
    """For each fault the version that is hardest on the verdict, those that lower it first. Faults
    are shown together only where that lowers it further than any does alone."""

    def harm(each: SecondEstimate) -> tuple[bool, bool, bool]:
        is_lost = not each.holds and each.verdict == "cannot_tell"
        return is_lost, not each.holds, not each.net_holds

    def telling(each: SecondEstimate) -> float:
        """The mildest repair that undoes the verdict, or else the one that comes nearest to it."""
        value, recorded = each.ratio.value or 1, first.value or 0
        if not each.holds:
            return -abs(value - recorded)
        return value - recorded if recorded < 1 else recorded - value

    worst: dict[tuple[Repairable, ...], SecondEstimate] = {}
    for each in sorted(tried, key=lambda each: (harm(each), telling(each)), reverse=True):
        worst.setdefault(tuple(each.faults), each)
    alone = max((harm(each) for each in tried if len(each.faults) == 1), default=(False,) * 3)
    return [each for each in worst.values() if len(each.faults) == 1 or harm(each) > alone]
