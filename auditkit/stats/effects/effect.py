"""What every design returns, the test of a count behind it, and the verdict that follows."""

from dataclasses import dataclass, replace
from math import comb, exp, floor
from typing import Literal, TypeAlias

import scipy  # its parts load on first use, and `validate` uses none

Verdict: TypeAlias = Literal[
    "fell", "may_have_fallen", "rose", "may_have_risen", "no_large_reduction", "cannot_tell"
]

Obstacle: TypeAlias = Literal[
    "no_target_areas",  # the set of areas to be judged is empty
    "short_history",  # too few periods before the launch for this design
    "no_periods_after",  # no usable period after the launch
    "no_events_before",  # too little was recorded before the launch to forecast from
    "few_comparison_areas",  # too few areas to compare with for this design
    "no_comparison_events",  # the comparison has no events before the launch, or none after
    "unbounded_interval",  # the data rule out no rise, however large
]

# Forecasts of real places miss a little more often than any model of them allows, and those
# misses are narrow ones. A firm verdict therefore needs the interval to clear 1 by this factor.
FIRM_MARGIN = 1.05
LARGE_REDUCTION = 0.2
POWER = 0.8
# A limit beyond this is no limit at all.
LOG_RATIO_LIMIT = 30.0


SMALLEST_TAIL = 1e-300
# An expectation that may be out by twice its own size says nothing about the count.
MOST_RELATIVE_VARIANCE = 4.0


class Inestimable(Exception):  # noqa: N818 - an answer about the data, not a fault
    """The data allow no estimate; `obstacle` says why."""

    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self.obstacle: Obstacle = obstacle


@dataclass(frozen=True)
class Effect:
    """Events observed against those expected without the deployment. Every number is finite.

    `low` and `high` bound `ratio` at confidence `level`, and `p` is two-sided, for a ratio of 1.
    `detectable_reduction` is the smallest true cut that would be found four times in five, or
    None when not even the end of all events would be. `too_few_events` is set by designs whose
    interval is too weak to act on at this expected count.
    """

    observed: float
    expected: float
    ratio: float
    low: float
    high: float
    p: float
    detectable_reduction: float | None
    level: float = 0.95
    too_few_events: bool = False

    @property
    def excludes_no_change(self) -> bool:
        return self.high < 1 or self.low > 1


def level_among_arms(arm_count: int, level: float = 0.95) -> float:
    """The level for each arm against the comparison and against each other arm, such that all of
    those intervals hold together with probability `level` or more (Bonferroni's bound)."""
    return 1 - (1 - level) / comb(arm_count + 1, 2)


def verdict(effect: Effect, margin: float = FIRM_MARGIN) -> Verdict:
    if effect.too_few_events:
        return "cannot_tell"
    if effect.high < 1:
        return "fell" if effect.high < 1 / margin else "may_have_fallen"
    if effect.low > 1:
        return "rose" if effect.low > margin else "may_have_risen"
    return "no_large_reduction" if effect.low > 1 - LARGE_REDUCTION else "cannot_tell"


@dataclass(frozen=True)
class Expectation:
    """A count with variance `mean + relative_variance * mean**2`.

    `df` counts the degrees of freedom behind `relative_variance`; infinite when it is known.
    `count_effect` inverts the mid-p negative binomial test of a count against it: Lancaster (1961),
    "Significance tests in discrete distributions", JASA 56.
    """

    mean: float
    relative_variance: float
    df: float

    def times(self, ratio: float) -> "Expectation":
        return Expectation(self.mean * ratio, self.relative_variance, self.df)

    def widened(self, factor: float) -> "Expectation":
        """With the whole variance multiplied, Poisson noise included."""
        excess = factor * self.relative_variance + (factor - 1) / self.mean
        return replace(self, relative_variance=excess)

    def tails(self, count: float) -> tuple[float, float]:
        """P(X <= count) and P(X > count), each to full precision; smooth in fractional counts."""
        if count <= -1:
            return 0.0, 1.0
        variance = max(self.relative_variance, 1e-12)
        excess = variance * self.mean
        arguments = count + 1, 1 / variance, excess / (1 + excess)
        return float(scipy.special.betaincc(*arguments)), float(scipy.special.betainc(*arguments))

    def score(self, count: float) -> float:
        """The count's mid-p as a standard normal score."""
        (at_most, above), (below, at_least) = self.tails(count), self.tails(count - 1)
        lower, upper = (at_most + below) / 2, (above + at_least) / 2
        distance = -float(scipy.special.ndtri(max(min(lower, upper), SMALLEST_TAIL)))
        return distance if upper < lower else -distance

    def critical_score(self, level: float) -> float:
        """Student's t in place of the normal, since the variance is itself an estimate."""
        return float(scipy.special.stdtrit(self.df, (1 + level) / 2))

    def count_at(self, score: float) -> float:
        """The count with this score, or 0 when even a count of 0 lies above it."""
        if self.score(0) >= score:
            return 0.0
        most = self.mean + 1
        while self.score(most) < score:
            most *= 2
        return float(scipy.optimize.brentq(lambda count: self.score(count) - score, 0, most))

    def detectable_reduction(self, level: float) -> float | None:
        if self.score(0) >= -self.critical_score(level):
            return None
        most = floor(self.count_at(-self.critical_score(level)))
        return 1 - float(
            scipy.optimize.brentq(lambda ratio: self.times(ratio).tails(most)[0] - POWER, 0, 1)
        )


def count_effect(observed: float, expectation: Expectation, level: float = 0.95) -> Effect:
    """The ratio of observed to expected, with every ratio that the test does not reject."""
    if expectation.relative_variance > MOST_RELATIVE_VARIANCE:
        raise Inestimable("unbounded_interval")
    count, critical = max(observed, 0.0), expectation.critical_score(level)
    return Effect(
        observed=observed,
        expected=expectation.mean,
        ratio=count / expectation.mean,
        low=_ratio_at(count, expectation, critical),
        high=_ratio_at(count, expectation, -critical),
        p=float(2 * scipy.special.stdtr(expectation.df, -abs(expectation.score(count)))),
        detectable_reduction=expectation.detectable_reduction(level),
        level=level,
    )


def _ratio_at(count: float, expectation: Expectation, score: float) -> float:
    def gap(log_ratio: float) -> float:
        return expectation.times(exp(log_ratio)).score(count) - score

    if gap(-LOG_RATIO_LIMIT) <= 0:
        return 0.0
    if gap(LOG_RATIO_LIMIT) >= 0:
        raise Inestimable("unbounded_interval")
    return exp(scipy.optimize.brentq(gap, -LOG_RATIO_LIMIT, LOG_RATIO_LIMIT, xtol=1e-9))
