"""A firm verdict is lowered to "may have" when something other than the system could explain it."""

from collections.abc import Iterator

import numpy as np

from auditkit.core.arrays import Mask
from auditkit.core.results import Statement
from auditkit.results import Results
from auditkit.sections.design.analysis import counts_police_activity
from auditkit.sections.dosage.verdict import is_hardly_used
from auditkit.sections.outcomes.causes import because
from auditkit.sections.outcomes.missing_periods import is_nearly_silent
from auditkit.sections.outcomes.results import (
    FALLS,
    RISES,
    WITHOUT_COMPARISON,
    Arm,
    Outcome,
    Verdict,
)
from auditkit.sections.outcomes.study import Study
from auditkit.sections.screens.results import Fault
from auditkit.spec import Spec
from auditkit.stats.effects.counterfactual import verdict_cap
from auditkit.stats.effects.effect import Effect, level_among_arms
from auditkit.stats.effects.group_sequential import pocock_level

_LOWERED: dict[Verdict | None, Verdict] = {"fell": "may_have_fallen", "rose": "may_have_risen"}

# These strike every area alike, so a comparison with other areas cancels them.
_CITYWIDE = ("late_reports", "recording_breaks")


def cap_verdicts(spec: Spec, results: Results) -> Results:
    """Earlier steps may have given an outcome doubts of their own; all take effect here."""
    outcomes = results.outcomes
    unused = [because("hardly_used")] if is_hardly_used(results) else []
    capped, level = {}, pocock_level(spec.looks)
    for name, outcome in outcomes.items():
        doubts = [*_doubts(spec, name, outcomes), *outcome.doubts, *unused]
        arms = {arm: _lowered_arm(arm, outcome, doubts, outcomes, level) for arm in outcome.arms}
        capped[name] = _lowered(outcome, doubts).model_copy(update={"arms": arms})
    return results.adding(outcomes=capped)


def _lowered(outcome: Outcome, doubts: list[Statement]) -> Outcome:
    """A fall net of displacement can be no firmer than the fall that it comes from."""
    changes: dict[str, object] = {"doubts": doubts}
    if doubts and outcome.verdict in _LOWERED:
        changes |= {"verdict": _LOWERED[outcome.verdict], "reasons": doubts}
    elif outcome.verdict in _LOWERED.values() and any(each in doubts for each in outcome.reasons):
        changes["reasons"] = doubts  # a second estimate has lowered it already
    if doubts and outcome.net_verdict in _LOWERED:
        changes["net_verdict"] = _LOWERED[outcome.net_verdict]
    return outcome.model_copy(update=changes)


def _lowered_arm(
    name: str, outcome: Outcome, doubts: list[Statement], outcomes: dict[str, Outcome], level: float
) -> Arm:
    """An arm shares the doubts about all arms together, and has its own test against luck and the
    controls, since it may have moved where the whole did not."""
    arm = outcome.arms[name]
    if arm.verdict not in _LOWERED:
        return arm
    own = [
        because("control_moved", control=each.label)
        for each in outcomes.values()
        if each.role == "control" and outcome.role in ("primary", "secondary")
        if name in each.arms and each.arms[name].verdict == arm.verdict
    ]
    primaries = sum(each.role == "primary" for each in outcomes.values())
    threshold = (1 - level_among_arms(len(outcome.arms), level)) / max(primaries, 1)
    if outcome.role == "primary" and (arm.p_value or 0) > threshold:
        own.append(because("several_outcomes"))
    doubts = list({str(each): each for each in (*arm.doubts, *own, *doubts)}.values())
    verdict = _LOWERED[arm.verdict] if doubts else arm.verdict
    return arm.model_copy(update={"verdict": verdict, "doubts": doubts})


def _doubts(spec: Spec, name: str, outcomes: dict[str, Outcome]) -> Iterator[Statement]:
    outcome = outcomes[name]
    if outcome.design in WITHOUT_COMPARISON:
        yield because("no_comparison")
    elif spec.deployment and spec.deployment.selection == "discretion":
        yield because("discretion")
    elif outcome.rate and spec.deployment and spec.deployment.selection == "crime_history":
        yield because("rate_in_picked_areas")  # its estimate allows for no regression to the mean
    if outcome.role not in ("primary", "secondary"):
        return
    if counts_police_activity(spec, name, outcome):
        yield because("police_activity")
    if (
        outcome.role == "primary"
        and outcome.verdict in FALLS + RISES
        and not _survives_holm(name, outcomes, 1 - pocock_level(spec.looks))
    ):
        yield because("several_outcomes")
    for control in outcomes.values():
        if control.role == "control" and _has_moved_alike(control, outcome):
            yield because("control_moved", control=control.label)


def _has_moved_alike(control: Outcome, outcome: Outcome) -> bool:
    """A fault in the records may have lowered both verdicts already."""
    both_firm = control.verdict in _LOWERED
    both_lowered = control.verdict in _LOWERED.values() and bool(control.doubts)
    return control.verdict == outcome.verdict and (both_firm or both_lowered)


def _survives_holm(name: str, outcomes: dict[str, Outcome], alpha: float) -> bool:
    """Holm (1979), "A simple sequentially rejective multiple test procedure"."""
    p_values = {
        each: 1.0 if outcome.p_value is None else outcome.p_value
        for each, outcome in outcomes.items()
        if outcome.role == "primary"
    }
    up_to_this = sorted(p for p in p_values.values() if p <= p_values[name])
    passes = all(p * (len(p_values) - rank) <= alpha for rank, p in enumerate(up_to_this))
    return passes or len(p_values) == 1


def doubt_tainted_verdicts(spec: Spec, results: Results) -> Results:
    for name, outcome in results.outcomes.items():
        screens = results.screens.get(outcome.dataset)
        faults = (
            [each for each in screens.faults if _bears_on(each, name, outcome)] if screens else []
        )
        doubts = [because(screen) for screen in dict.fromkeys(each.screen for each in faults)]
        judged = outcome.model_copy(update={"doubts": [*outcome.doubts, *doubts]})
        if any(each.screen == "time_of_day" for each in faults):
            # Other hours were counted than those asked for, so not even the counts are given.
            reason = because("time_of_day")
            judged = outcome.without_estimates(reason, verdict="cannot_tell", reasons=[reason])
        results = results.adding(outcomes={name: judged})
    return results


def _bears_on(fault: Fault, name: str, outcome: Outcome) -> bool:
    if fault.outcome not in (None, name) or (
        fault.screen in _CITYWIDE and outcome.maryland_level > 1
    ):
        return False
    spans = filter(None, (outcome.baseline, outcome.period))
    return fault.period is None or any(fault.period.overlap(each) for each in spans)


def caps_in_counts(study: Study, effect: Effect, target: Mask) -> list[Statement]:
    causes: list[str] = []
    if study.setting.is_selected and not study.treated.all():
        causes += filter(None, [verdict_cap(study.panel, effect)])
    if effect.ratio < 1:
        everything = study.counting(study.setting.everything).panel
        counts = np.hstack([everything.before, everything.after])
        causes += ["near_silence"] * is_nearly_silent(counts, study.periods, target)
    return [because(each) for each in causes]
