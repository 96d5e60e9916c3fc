"""The rule for a claimed change in an outcome. A rise is judged exactly as a fall is."""

from dataclasses import dataclass
from math import sqrt

from auditkit.core.results import Statement
from auditkit.sections.claims.results import Verdict
from auditkit.sections.outcomes.results import FALLS, RISES, Outcome
from auditkit.stats.effects.effect import LARGE_REDUCTION

_NEGLIGIBLE = 0.1
"""A claim of no effect holds only if the range rules out a change this large either way."""
_ROUNDING = 0.005
"""Claims and ranges are told in whole percents, so a limit of 29.6% does not rule out 30%."""

Ruling = tuple[Verdict, str]
"""A verdict, and the code of its reason."""


@dataclass(frozen=True)
class Change:
    direction: int
    """-1 for a fall, 1 for a rise, 0 for no effect."""
    size: float | None = None

    @classmethod
    def by(cls, change: float) -> "Change":
        return cls((change > 0) - (change < 0), abs(change))

    def reached_by(self, ratio: float) -> float:
        """How far a ratio goes in the claimed direction."""
        return self.direction * (ratio - 1)

    def is_more_than(self, ratio: float) -> bool:
        """Beyond what rounding could explain: 28% may be told as 30%, but 26% may not."""
        size = self.size or 0
        return self.reached_by(ratio) < size - max(_ROUNDING, 0.1 * size)

    def reading(self, label: str | None) -> Statement:
        return Statement.of("claim_reading", direction=self.direction, size=self.size, label=label)


def judge(claimed: Change, outcome: Outcome) -> Ruling:
    low, high = outcome.ratio.low, outcome.ratio.high
    if outcome.is_estimate_withheld:
        return _by_verdict(claimed, outcome)
    if low is None or high is None or any(e.cause == "too_few_events" for e in outcome.reasons):
        return "cannot_tell", "claim_no_estimate"
    if not claimed.direction:
        return _no_effect(outcome, low, high)
    same, opposite = (FALLS, RISES) if claimed.direction < 0 else (RISES, FALLS)
    if outcome.verdict == opposite[0]:
        return "contradicted", "claim_opposite"
    furthest = max(claimed.reached_by(low), claimed.reached_by(high))
    if claimed.size and claimed.size > furthest + _ROUNDING and _can_refute(claimed, outcome):
        if outcome.verdict in same:
            return "overstated", "claim_too_large"
        return "contradicted", "claim_ruled_out"
    if outcome.verdict != same[0]:
        return "cannot_tell", "claim_not_firm" if outcome.verdict in same else "claim_not_shown"
    if claimed.direction < 0 and _may_have_moved(outcome):
        return "cannot_tell", "claim_may_have_moved"
    estimate = outcome.ratio.value or 0
    # Halfway to the limit is about one standard error: five times in six, the truth falls short.
    halfway = sqrt(estimate * (low if claimed.direction < 0 else high))
    if (claimed.size or 0) > claimed.reached_by(halfway) and claimed.is_more_than(estimate):
        return "cannot_tell", "claim_at_the_edge"
    is_hopeful = claimed.is_more_than(estimate)
    return "supported", "claim_holds_narrowly" if is_hopeful else "claim_holds"


def _by_verdict(claimed: Change, outcome: Outcome) -> Ruling:
    """Rulings on sizes would narrow a withheld count down, so only the direction is judged."""
    found = {"fell": -1, "rose": 1}.get(outcome.verdict)
    if found is None:
        return "cannot_tell", "claim_withheld"
    if claimed.direction == -found:
        return "contradicted", "claim_opposite"
    if found < 0 and _may_have_moved(outcome):
        return "cannot_tell", "claim_may_have_moved"
    if not claimed.direction:
        return "contradicted", "claim_had_effect"
    return ("cannot_tell", "claim_withheld") if claimed.size else ("supported", "claim_holds")


def _no_effect(outcome: Outcome, low: float, high: float) -> Ruling:
    if outcome.verdict in ("fell", "rose"):
        if outcome.verdict == "fell" and _may_have_moved(outcome):
            return "cannot_tell", "claim_may_have_moved"
        return "contradicted", "claim_had_effect"
    if outcome.in_box and outcome.in_box.verdict in FALLS + RISES:
        return "cannot_tell", "claim_changed_in_boxes"
    is_narrow = low >= 1 - _NEGLIGIBLE and high <= 1 + _NEGLIGIBLE
    if outcome.verdict == "no_large_reduction" and is_narrow and not outcome.doubts:
        return "supported", "claim_no_effect_holds"
    return "cannot_tell", "claim_weak_null"


def _can_refute(claimed: Change, outcome: Outcome) -> bool:
    """A design too weak to confirm a claim refutes it only if the plain count falls short too."""
    if not all(each.holds for each in outcome.second_estimates):
        return False  # a fault in the records is in the plain count too
    is_large_fall = claimed.direction < 0 and (claimed.size or 0) >= LARGE_REDUCTION
    if not outcome.doubts or (is_large_fall and outcome.verdict == "no_large_reduction"):
        return True
    plain = outcome.before_after.ratio.value if outcome.before_after else None
    return plain is not None and claimed.is_more_than(plain)


def _may_have_moved(outcome: Outcome) -> bool:
    return outcome.spillover == "displacement" and outcome.net_verdict != "fell"
