"""Each outcome in words. Every sentence is chosen from the final verdict and its numbers."""

from collections.abc import Iterator

from auditkit.core.results import Statement
from auditkit.results import Results
from auditkit.sections.outcomes.causes import because, remedies_for
from auditkit.sections.outcomes.results import FALLS, RISES, Outcome
from auditkit.spec import Spec

# Within this factor, the plain comparison tells the same story as the estimate.
_MUCH_THE_SAME = 1.05


def explain_outcomes(spec: Spec, results: Results) -> Results:
    return results.adding(
        outcomes={name: _explained(each) for name, each in results.outcomes.items()}
    )


def _explained(outcome: Outcome) -> Outcome:
    explanation = {
        "arms": list(_arms(outcome)),
        "before_after": list(_before_after(outcome)),
        "space": list(_space(outcome)),
        "for_analysts": list(_for_analysts(outcome)),
        "in_box": list(_in_box(outcome)),
        "time": list(_time(outcome)),
        "reliability": list(_reliability(outcome)),
        "cross_checks": list(_cross_checks(outcome)),
    }
    words = {"answer": list(answer_of(outcome)), "remedies": _remedies(outcome)}
    return outcome.model_copy(update={"explanation": explanation, **words})


def answer_of(outcome: Outcome, with_bare_counts: bool = True) -> Iterator[Statement]:
    has_comparison = outcome.maryland_level > 1
    if len(outcome.arms) > 1:
        rows = [
            {"name": name, "verdict": arm.verdict, "ratio": arm.ratio}
            for name, arm in outcome.arms.items()
        ]
        yield Statement.of("answer_arms", arms=rows, label=outcome.label)
    if outcome.depends_on_arm:
        yield Statement.of("answer_all_arms", ratio=outcome.ratio)
        return
    yield Statement.of(
        "answer", case=outcome.verdict, label=outcome.label, has_comparison=has_comparison
    )
    if outcome.rate:
        yield Statement.of("answer_rate", rate=outcome.rate, ratio=outcome.ratio)
    elif outcome.ratio.value is not None:
        counts = {"observed": outcome.observed, "expected": outcome.expected}
        yield Statement.of("answer_counts", ratio=outcome.ratio, **counts)
    elif (
        with_bare_counts
        and outcome.before is not None
        and outcome.before_after
        and outcome.before_after.is_same_length
    ):
        yield Statement.of("answer_bare_counts", before=outcome.before, observed=outcome.observed)
    yield from outcome.reasons[:1]
    has_figures = outcome.ratio.value is not None or outcome.detectable_reduction is not None
    if failed := [each for each in outcome.second_estimates if not each.holds]:
        yield Statement.of("answer_repaired", repairs=failed[0].repairs, ratio=failed[0].ratio)
    elif outcome.verdict == "cannot_tell" and has_figures:
        yield Statement.of("answer_detectable", reduction=outcome.detectable_reduction)
    if outcome.verdict in FALLS and outcome.spillover == "displacement":
        yield Statement.of("answer_displaced", is_net_fall=outcome.net_verdict in FALLS)
    elif outcome.verdict == "fell" and outcome.net_verdict not in (None, *FALLS):
        yield Statement.of("answer_not_net")


def _remedies(outcome: Outcome) -> list[Statement]:
    if outcome.verdict in ("fell", "rose", "no_large_reduction") or outcome.depends_on_arm:
        return []
    return remedies_for([*outcome.reasons, *outcome.doubts], outcome.maryland_level > 1)


def _arms(outcome: Outcome) -> Iterator[Statement]:
    for name, arm in outcome.arms.items():
        yield from (Statement.of("arm_doubt", name=name, doubt=each) for each in arm.doubts[:1])
    contrasts = [each for each in outcome.arm_contrasts if each.ratio.value is not None]
    clear = [each for each in contrasts if not (each.ratio.low or 0) <= 1 <= (each.ratio.high or 0)]
    for each in clear:
        yield Statement.of("arms_differ", first=each.arms[0], second=each.arms[1], ratio=each.ratio)
    if len(clear) < len(contrasts):
        yield Statement.of("arms_alike", others_differ=bool(clear))
    if outcome.arm_contrasts:
        tests = len(outcome.arms) + len(outcome.arm_contrasts)
        yield Statement.of("arms_multiplicity", tests=tests)


def _before_after(outcome: Outcome) -> Iterator[Statement]:
    if outcome.withheld and not outcome.is_estimate_withheld:
        yield Statement.of("plain_withheld")
    plain = outcome.before_after
    if not plain or plain.ratio.value is None:
        return
    yield Statement.of(
        "plain_counts", plain=plain, before=outcome.before, after=outcome.plain_after
    )
    if outcome.design == "two_totals":
        yield Statement.of("plain_two_totals", p_value=plain.p_value)
    elif (ratio := outcome.ratio.value) is None:
        yield Statement.of("plain_unadjusted")
    elif ratio / _MUCH_THE_SAME <= plain.ratio.value <= ratio * _MUCH_THE_SAME:
        yield Statement.of("plain_agrees")
    else:
        anyway = plain.ratio.value / ratio
        yield Statement.of("plain_differs", anyway=anyway, level=outcome.maryland_level)


def _space(outcome: Outcome) -> Iterator[Statement]:
    if outcome.ratio.value is None:
        return
    if outcome.buffer_ratio.value is None:
        yield outcome.buffer_ratio.why or Statement.of("no_buffer")
    else:
        has_fallen = outcome.verdict in FALLS
        yield Statement.of(
            "spillover", case=outcome.spillover, ratio=outcome.buffer_ratio, has_fallen=has_fallen
        )
    if outcome.net_ratio.value is not None:
        yield Statement.of("net_effect", ratio=outcome.net_ratio, verdict=outcome.net_verdict)
        is_diluted = outcome.verdict in FALLS and outcome.net_verdict not in FALLS
        if is_diluted and outcome.spillover != "displacement":
            yield Statement.of("net_is_diluted")
        failed = [each for each in outcome.second_estimates if not each.net_holds]
        yield from (because(each.faults[0]) for each in failed[:1])
    if outcome.share_of_city is not None:
        yield Statement.of("dilution", share=outcome.share_of_city, ratio=outcome.citywide_ratio)


def _for_analysts(outcome: Outcome) -> Iterator[Statement]:
    if outcome.ratio.value is not None and outcome.wdd and outcome.wdq:
        yield Statement.of("wdd_and_wdq", wdd=outcome.wdd, wdq=outcome.wdq.value)


def _in_box(outcome: Outcome) -> Iterator[Statement]:
    if found := outcome.in_box:
        yield Statement.of("in_box_dilution", share=found.share_of_events)
        described = found.model_dump(exclude={"second_estimates"})
        yield Statement.of("in_box_effect", ratio=outcome.in_box_ratio, **described)
        for second in found.second_estimates[:1]:
            yield because(second.faults[0])
            yield Statement.of("answer_repaired", repairs=second.repairs, ratio=second.ratio)
    elif outcome.has_boxes and outcome.role == "primary":
        yield Statement.of("in_box_unknown", reason=outcome.in_box_ratio.why)


def _time(outcome: Outcome) -> Iterator[Statement]:
    if (run_up := outcome.run_up) and run_up.low is not None and run_up.high is not None:
        code = (
            "run_up_high" if run_up.low > 1 else "run_up_low" if run_up.high < 1 else "run_up_level"
        )
        yield Statement.of(code, ratio=run_up)
    parts = {part.kind: part.ratio for part in outcome.by_time}
    first, second = parts.get("first_half"), parts.get("second_half")
    if not (first and second and first.high and second.high):
        return
    first_low, second_low = first.low or 0, second.low or 0
    if outcome.expect == "rise_then_fall":
        yield Statement.of("rise_then_fall", rose=first_low > 1, fell=second.high < first_low)
    elif outcome.verdict in FALLS + RISES:
        differ = second_low > first.high or second.high < first_low
        faded = differ and (second_low > first.high) == (outcome.verdict in FALLS)
        yield Statement.of("effect_over_time", differ=differ, faded=faded)


def _cross_checks(outcome: Outcome) -> Iterator[Statement]:
    found = outcome.cross_checks.get("synthetic_did")
    if found and found.ratio.value is not None:
        yield Statement.of("synthetic_did", ratio=found.ratio, own=outcome.ratio)


def _reliability(outcome: Outcome) -> Iterator[Statement]:
    if check := outcome.self_check:
        yield Statement.of("self_check", launches=check.launches, widening=check.widening)
    if found := outcome.robustness:
        tried = len(found.alternatives)
        yield Statement.of("robustness", tried=tried, lower=found.lower, agreeing=found.agreeing)
    yield from outcome.reasons[1:]
    yield from (doubt for doubt in outcome.doubts if doubt not in outcome.reasons)
