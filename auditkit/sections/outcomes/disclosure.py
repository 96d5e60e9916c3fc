"""The treated areas' counts, once the verdict has been reached on the exact ones.

Their totals stay exact unless they are small and lie in a few areas. Then every estimate goes too,
since a ratio and its interval give the count back. Their counts by period are rounded.

In a series of progress reports, a total also goes if it is `revealing` beside the earlier ones.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from math import ceil
from typing import Any

import numpy as np

from auditkit.core.disclosure import MANY_AREAS, Withheld
from auditkit.core.results import Estimate, Finding, Point, Statement
from auditkit.core.small_counts import is_small, shown, withheld
from auditkit.core.wording import say
from auditkit.results import Results
from auditkit.sections.outcomes.results import AreaRole, Figure, Outcome, Slice
from auditkit.sections.outcomes.timing import RUN_UP_MONTHS
from auditkit.spec import Spec

_JUDGEMENT = (
    *("baseline", "period", "verdict", "net_verdict", "spillover"),
    *("doubts", "self_check", "choices"),
)
_ABOUT_THE_FIGURES = ("too_few_events", "interval_too_wide", "narrow_margin")
_MOST_PARTS = 4

_Totals = Callable[[Outcome], list[float | None]]


def withhold_outcomes(spec: Spec, results: Results) -> Results:
    if not (spec.deployment and spec.deployment.treated_by_key()):
        whole = {n: e.model_copy(update={"is_citywide": True}) for n, e in results.outcomes.items()}
        return results.adding(outcomes=whole)
    outcomes = _with_related_revealing(results.outcomes)
    without_totals = set(_to_hide(outcomes, _own, "observed"))
    without_buffer = set(_to_hide(outcomes, _next_door, "buffer"))
    for name, outcome in outcomes.items():
        if name in without_totals:
            outcomes[name] = _without_figures(outcome)
            continue
        safe = _safe(_without_buffer(outcome) if name in without_buffer else outcome)
        safe = _without_before(safe) if "before" in outcome.revealing else safe
        outcomes[name] = _without_parts_of_time(safe) if spec.looks > 1 else safe
    labels = {outcomes[name].label for name in without_totals}
    findings = [
        _without_shortfall(each) if each.values.get("label") in labels else each
        for each in results.findings
    ]
    return results.model_copy(update={"outcomes": outcomes, "findings": findings})


def _are_many(outcome: Outcome, role: AreaRole) -> bool:
    return outcome.area_counts.get(role, 0) >= MANY_AREAS


def _own(outcome: Outcome) -> list[float | None]:
    if _are_many(outcome, "treated"):
        return [None]
    # For single dates, the expected count is made of the earlier ones and nothing else.
    earlier = outcome.series if outcome.design == "single_dates" else []
    return [outcome.before, outcome.observed, *(each.observed for each in earlier)]


def _next_door(outcome: Outcome) -> list[float | None]:
    if outcome.net_observed is None or outcome.observed is None or _are_many(outcome, "buffer"):
        return [None]
    return [round(outcome.net_observed - outcome.observed, 6)]


def _with_related_revealing(outcomes: dict[str, Outcome]) -> dict[str, Outcome]:
    """One total can be withheld while the other stands, so each needs protection of its own."""
    outcomes = dict(outcomes)
    totals: dict[Figure, _Totals] = {
        "before": lambda outcome: _own(outcome)[:1],
        "observed": lambda outcome: _own(outcome)[1:2] or [None],
    }
    for figure, totals_of in totals.items():
        if any(figure in each.revealing for each in outcomes.values()):
            for name in list(_to_hide(outcomes, totals_of, figure)):
                revealing = outcomes[name].revealing | {figure}
                outcomes[name] = outcomes[name].model_copy(update={"revealing": revealing})
    return outcomes


def _to_hide(outcomes: dict[str, Outcome], totals_of: _Totals, figure: Figure) -> Iterator[str]:
    """The outcomes with a small or revealing total. The totals are exact, so where one outcome is
    the sum of others and only one of them is hidden, the least of the rest goes with it."""
    totals = {name: np.array(totals_of(each), float) for name, each in outcomes.items()}
    hidden = {name for name in totals if is_small(totals[name]).any()}
    known = (name for name in totals if np.isfinite(totals[name]).any())
    hidden |= {name for name in known if figure in outcomes[name].revealing}
    yield from hidden
    sums = list(_sums(outcomes, totals)) if hidden else []
    while telling := next((each for each in sums if len(each & hidden) == 1), None):
        spare = min(
            telling - hidden,
            key=lambda name: (outcomes[name].role == "primary", np.nansum(totals[name]), name),
        )
        hidden.add(spare)
        yield spare


def _sums(outcomes: dict[str, Outcome], totals: dict[str, Any]) -> Iterator[set[str]]:
    """Each outcome together with some narrower ones whose totals add up to its own."""
    for name, whole in outcomes.items():
        narrower = [
            key
            for key, each in outcomes.items()
            if key != name
            and set(each.categories) <= set(whole.categories)
            and (each.dataset, len(totals[key])) == (whole.dataset, len(totals[name]))
            and np.nansum(totals[key])
        ]
        for size in range(2, _MOST_PARTS + 1):
            for parts in combinations(narrower, size):
                left = totals[name] - sum(totals[each] for each in parts)
                if np.isfinite(left).any() and not np.nan_to_num(left).round(6).any():
                    yield {name, *parts}


def _without_figures(outcome: Outcome) -> Outcome:
    """The verdict stands, and so does a total that is not small."""
    totals = {"before": outcome.before, "observed": outcome.observed}
    small = [name for name, count in totals.items() if is_small(count)]
    has_small = is_small(np.array(_own(outcome), float)).any()
    hidden: dict[str, Withheld] = dict.fromkeys(small or ["series"], "under_eight")
    hidden = hidden if has_small else {}
    kept: dict[str, Any] = {name: getattr(outcome, name) for name in _JUDGEMENT}
    # With no other area in the records, the ledger's rows less one total could be the other.
    is_alone = outcome.area_counts.keys() == {"treated"}
    adds_few = "observed" in outcome.revealing and not has_small
    for name in totals:
        if name in outcome.revealing or is_alone or not (has_small or adds_few):
            hidden.setdefault(name, "protects_another")
    kept |= {name: count for name, count in totals.items() if name not in hidden}
    if is_alone or outcome.design == "single_dates":
        kept["rows"] = {}  # those counted are the treated areas' own
    elif small == ["observed"] or (adds_few and not outcome.rate):
        kept |= {"expected": outcome.expected, "detectable_reduction": outcome.detectable_reduction}
    reason = Statement.of("totals_withheld", small=small, expected=kept.get("expected"))
    if adds_few:
        about = None if outcome.rate else shown(outcome.observed)
        reason = Statement.of("totals_protect_period", about=about, expected=kept.get("expected"))
    elif not has_small:
        reason = Statement.of("totals_protect_another")
    others = [each for each in outcome.reasons if each.cause not in _ABOUT_THE_FIGURES]
    why = Statement.of("reveals_small_count")
    return outcome.without_estimates(why, reasons=[reason, *others], withheld=hidden, **kept)


def _without_before(outcome: Outcome) -> Outcome:
    """The estimate rests on the whole baseline, and stands."""
    changes: dict[str, Any] = dict.fromkeys(("before", "before_after", "wdd", "wdq"))
    return outcome.model_copy(update=changes | {"withheld": {"before": "protects_another"}})


def _without_parts_of_time(outcome: Outcome) -> Outcome:
    """A part's ratio gives its count. Each report cuts the months in other places, so a series of
    them would give single months."""
    small = {each.phase for each in outcome.series if each.withheld}
    if not small or _are_many(outcome, "treated"):
        return outcome
    changes: dict[str, Any] = {"event_study": []}
    if "after" in small:
        changes["by_time"] = _without_windows(outcome.by_time)
        if robustness := outcome.robustness:
            alternatives = _without_windows(robustness.alternatives)
            changes["robustness"] = robustness.model_copy(update={"alternatives": alternatives})
    return outcome.model_copy(update=changes)


def _without_windows(parts: list[Slice]) -> list[Slice]:
    blank = {"ratio": Estimate.undefined("reveals_small_count")}
    return [each.model_copy(update=blank) if each.is_window else each for each in parts]


def _without_buffer(outcome: Outcome) -> Outcome:
    changes: dict[str, Any] = dict.fromkeys(("net_observed", "net_expected", "wdd", "wdq"))
    changes |= dict.fromkeys(("buffer_ratio", "net_ratio"), Estimate.undefined("buffer_withheld"))
    return outcome.model_copy(update=changes)


def _with_safe_arms(outcome: Outcome) -> Outcome:
    """One arm's count is the total less the others', so their figures go together."""
    few = [arm.observed for arm in outcome.arms.values() if arm.areas < MANY_AREAS]
    if not (any(map(is_small, few)) or "arms" in outcome.revealing):
        return outcome
    blank = {"observed": None, "p_value": None, "ratio": Estimate.undefined("reveals_small_count")}
    arms = {name: arm.model_copy(update=blank) for name, arm in outcome.arms.items()}
    return outcome.model_copy(update={"arms": arms, "arm_contrasts": []})


def _safe(outcome: Outcome) -> Outcome:
    outcome = _with_safe_arms(outcome)
    series = [_rounded(each) for each in outcome.series]
    if _are_many(outcome, "treated"):
        return outcome.model_copy(update={"series": series})
    changes: dict[str, Any] = {
        "series": series,
        "by_time": _slices(outcome.by_time, together=True),
        "by_nature": _slices(outcome.by_nature),
    }
    if robustness := outcome.robustness:
        alternatives = _slices(robustness.alternatives)
        changes["robustness"] = robustness.model_copy(update={"alternatives": alternatives})
    before = [each.observed or 0 for each in outcome.series if each.phase == "before"]
    if outcome.run_up and is_small(sum(before[-ceil(RUN_UP_MONTHS / outcome.step_months) :])):
        changes["run_up"] = Estimate.undefined("reveals_small_count")
    return outcome.model_copy(update=changes)


def _rounded(point: Point) -> Point:
    if why := withheld(point.observed):
        return point.model_copy(update={"observed": None, "withheld": why, "reason": say(why)})
    return point.model_copy(update={"observed": shown(point.observed)})


def _slices(parts: list[Slice], together: bool = False) -> list[Slice]:
    """The width of a ratio's interval tells one event from two."""
    are_small = [is_small(each.observed) for each in parts]
    return [
        each.model_copy(
            update={"ratio": Estimate.undefined("reveals_small_count"), "observed": None}
        )
        if is_few or (together and any(are_small))
        else each.model_copy(update={"observed": None})
        for each, is_few in zip(parts, are_small, strict=True)
    ]


def _without_shortfall(finding: Finding) -> Finding:
    if finding.concern != "downgrading":
        return finding
    said = Statement.of("cap_downgrading", label=finding.values["label"])
    return finding.model_copy(update=said.model_dump())
