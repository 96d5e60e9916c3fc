"""Trials with several arms, or with lots drawn within blocks.

Run as `python -m benchmarks.trials [WORD]`; a word keeps the rows that hold it. Exits 1 if a rate
is out of bounds.
"""

import sys
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from auditkit.stats.effects.area_sets import worst_areas
from auditkit.stats.effects.counterfactual import estimate, fit_counterfactual
from auditkit.stats.effects.effect import level_among_arms
from auditkit.stats.effects.exogenous_assignment import exogenous_effect
from auditkit.stats.effects.panel import totals
from benchmarks.simulator import City, cut
from benchmarks.tally import attempt, print_header, print_row, share

RUNS = 1000
CUT = 0.7
MOST_FALSE_ALARMS, LEAST_COVERAGE = 0.06, 0.93


@dataclass(frozen=True)
class Trial:
    """Each block is dealt in turn to the arms and the comparison. Only the first arm works.

    Blocks are `matched` on their events before the launch, or else made of consecutive areas.
    `block_change` is the standard deviation of a log change that a whole block shares.
    """

    city: City
    block_sizes: tuple[int, ...]
    arms: int = 1
    matched: bool = False
    block_change: float = 0.0
    ignores_blocks: bool = False

    def __call__(self, rng, ratio):
        """Each comparison's effect beside its true ratio, the first arm's first."""
        rates = self.city.rates(rng)
        before = rng.poisson(rates[:, : self.city.months_before])
        order = np.argsort(-before.sum(axis=1)) if self.matched else np.arange(len(rates))
        blocks, group = np.full(len(rates), len(self.block_sizes)), np.full(len(rates), -1)
        for block, areas in enumerate(np.split(order, np.cumsum(self.block_sizes))[:-1]):
            blocks[areas], group[areas] = block, rng.permutation(len(areas)) % (self.arms + 1)
        change = rng.lognormal(0, self.block_change, blocks.max() + 1)[blocks, None]
        after = rng.poisson(rates[:, self.city.months_before :] * change)
        panel = cut(rng, self.city.panel(np.hstack([before, after]) * 1.0), group == 1, ratio)
        known = None if self.ignores_blocks else blocks
        level = level_among_arms(self.arms)
        return [
            (attempt(exogenous_effect, panel, group == a, group == b, None, level, known), truth)
            for a, b, truth in _comparisons(self.arms, ratio)
        ]


def arms_in_the_worst_areas(rng, ratio):
    """Nothing is drawn: the worst ten areas get two arms, and the forecast judges them."""
    city = City()
    panel = city.panel(city.counts(rng))
    worst = np.flatnonzero(worst_areas(panel.before, 6, 10))
    group = np.zeros(city.areas, dtype=int)
    group[worst[np.argsort(totals(panel.before)[worst])]] = 1 + np.arange(10) % 2
    fit = fit_counterfactual(cut(rng, panel, group == 1, ratio), city.adjacency)
    return [
        (attempt(estimate, fit, group == a, group == b, level_among_arms(2)), truth)
        for a, b, truth in _comparisons(2, ratio)
    ]


def _comparisons(arms, ratio):
    """Group 0 is the comparison."""
    numbers = range(1, arms + 1)
    for first, second in [*((arm, 0) for arm in numbers), *combinations(numbers, 2)]:
        yield first, second, ratio if first == 1 else 1.0


def city_of(areas, monthly_rate=15):
    return City(areas, months_before=12, monthly_rate=monthly_rate)


PAIRS = Trial(city_of(20), (2,) * 10, block_change=0.3)
TRIALS = {
    "Arms: 3 of 5 districts each, and 5 to compare": Trial(
        city_of(20, 30), (20,), arms=3, ignores_blocks=True
    ),
    "Arms: 2 of 20 beats each, and 20": Trial(city_of(60, 5), (60,), arms=2, ignores_blocks=True),
    "Arms: 3, in 5 matched blocks": Trial(city_of(20, 30), (4,) * 5, arms=3, matched=True),
    "Arms: 2, in 8 blocks that change": Trial(city_of(24), (3,) * 8, arms=2, block_change=0.3),
    "Arms: 2, in the worst 10 of 150": arms_in_the_worst_areas,
    "Blocks: 3 matched pairs": Trial(city_of(6, 30), (2,) * 3, matched=True),
    "Blocks: the busiest 10 pairs of 150": Trial(city_of(150, 5), (2,) * 10, matched=True),
    "Blocks: 10 pairs that change": PAIRS,
    "Blocks: the same, analysed without them": replace(PAIRS, ignores_blocks=True),
    "Blocks: 30 pairs, rare events": Trial(city_of(60, 0.3), (2,) * 30, block_change=0.3),
    "Blocks: unequal, of 3 to 15": Trial(city_of(31), (3, 3, 3, 7, 15), block_change=0.3),
}


@dataclass(frozen=True)
class Rates:
    """False alarms are in any of a trial's comparisons, and coverage is of all of them at once."""

    false_alarms: float
    coverage: float
    power: float
    median_ratio: float


def measure(trial, runs):
    null, real = (
        [trial(np.random.default_rng([seed, round(100 * ratio)]), ratio) for seed in range(runs)]
        for ratio in (1.0, CUT)
    )

    def misses(found):
        return any(effect and not effect.low <= truth <= effect.high for effect, truth in found)

    working = [found[0][0] for found in real]
    return Rates(
        false_alarms=share(null, misses),
        coverage=1 - share(real, misses),
        power=share(working, lambda effect: effect.high < 1),
        median_ratio=float(np.median([effect.ratio for effect in working if effect])),
    )


def main(word=""):
    passed = True
    print_header("Trial", "False alarms", "Coverage", "Power", "Median ratio if 0.70")
    for name in filter(lambda name: word in name, TRIALS):
        rates = measure(TRIALS[name], RUNS)
        print_row(
            name, rates.false_alarms, rates.coverage, rates.power, f"{rates.median_ratio:.2f}"
        )
        passed &= rates.false_alarms <= MOST_FALSE_ALARMS and rates.coverage >= LEAST_COVERAGE
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
