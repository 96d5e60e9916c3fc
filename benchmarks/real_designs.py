"""The other designs on real records, where nothing was deployed.

Run as `python -m benchmarks.real_designs [WORD]`; a word keeps the rows that hold it.
Exits 1 if a rate is out of bounds.
"""

import sys

import numpy as np
from scipy.sparse import csr_array

from auditkit.stats.effects.area_sets import neighbours, worst_areas
from auditkit.stats.effects.counterfactual import fit_counterfactual
from auditkit.stats.effects.effect import verdict
from auditkit.stats.effects.exogenous_assignment import exogenous_effect
from auditkit.stats.effects.few_controls import few_controls_effect
from auditkit.stats.effects.moving_boxes import (
    HISTORY_DAYS,
    control_box_effect,
    control_box_verdict,
    in_box_effect,
)
from auditkit.stats.effects.no_comparison import citywide_effect, two_totals_effect
from auditkit.stats.effects.panel import split_at
from benchmarks.cities import UCR_CLASSES, RealPanel
from benchmarks.fake_launches import CUT, MAIN, MOST_FALSE_FIRM, st_louis
from benchmarks.simulator import at_random, cut
from benchmarks.tally import attempt, print_header, print_row, share
from benchmarks.vendor import rolling_count_boxes

# Panels whose areas hold about as much crime as a small town's beats.
BEATS = [*MAIN[:7], MAIN[9]]
CITIES = [
    *st_louis("neighbourhood", *UCR_CLASSES),
    RealPanel("Chicago assault", "district"),
    RealPanel("Los Angeles burglary", "division"),
    RealPanel("Portland burglary", "district"),
    RealPanel("Portland vehicle theft", "district"),
]
BOX_PANELS = st_louis("150 m", "burglary", "robbery", "larceny", "vehicle theft")
VENDORS = [(20, 365), (60, 90), (60, 365)]  # boxes a day, and days looked back
DAYS_LIVE = 365


def windows(real, months_before, months_apart):
    for start in range(months_before, len(real.months) - 11, months_apart):
        counts = real.counts[:, start - months_before : start + 12]
        yield split_at(counts, np.arange(-months_before, 12), 0, 12, 1)


def small_towns(rng, ratio):
    """Six adjoining areas stand for a town, and its worst two are treated."""
    for real in BEATS:
        for panel in windows(real, 36, 1):
            town = at_random(rng, len(panel.before), 1)
            while town.sum() < 6 and (near := neighbours(town, real.adjacency)).any():
                town[rng.choice(np.flatnonzero(near))] = True
            if town.sum() == 6:
                treated = worst_areas(panel.before[town], 6, 2)
                fit = fit_counterfactual(cut(rng, panel.of_areas(town), treated, ratio))
                yield attempt(few_controls_effect, fit, treated, ~treated)


def lotteries(pool_size, how_many):
    def effects(rng, ratio):
        for real in BEATS:
            for panel in windows(real, 6, 1):
                pool = panel.of_areas(at_random(rng, len(panel.before), pool_size))
                treated = at_random(rng, pool_size, how_many)
                yield attempt(exogenous_effect, cut(rng, pool, treated, ratio), treated, ~treated)

    return effects


def whole_cities(years, design=citywide_effect):
    def effects(rng, ratio):
        for real in CITIES:
            for panel in windows(real, 12 * years, 3):
                yield attempt(design, cut(rng, panel, np.ones(len(panel.after), bool), ratio))

    return effects


def from_totals(panel):
    return two_totals_effect(panel.before.sum(), panel.after.sum())


def boxes(withhold):
    def effects(rng, ratio):
        for real in BOX_PANELS:
            tally = real.setting.tally
            daily = csr_array((tally.counts, (tally.areas, tally.ticks - tally.ticks.min())))
            for launch in range(HISTORY_DAYS, daily.shape[1] - DAYS_LIVE, 122):
                history = daily[:, launch - HISTORY_DAYS : launch + DAYS_LIVE].toarray()
                history = history[history.any(axis=1)]
                for vendor in VENDORS:
                    yield _box_effect(rng, history, vendor, ratio, withhold)

    return effects


def _box_effect(rng, history, vendor, ratio, withhold):
    held = rng.random((len(history), DAYS_LIVE)) < (0.5 if withhold else 0)
    events, flags = rolling_count_boxes(rng, history, DAYS_LIVE, *vendor, ratio, held)
    if not withhold:
        return attempt(in_box_effect, csr_array(events), csr_array(flags))
    arrays = events[:, -DAYS_LIVE:], flags & ~held, flags & held
    return attempt(control_box_effect, *map(csr_array, arrays))


DESIGNS = {
    "Small town: worst 2 of 6": small_towns,
    "By lot: 10 of 20": lotteries(20, 10),
    "By lot: 2 of 6": lotteries(6, 2),
    "Citywide: 5 years before": whole_cities(5),
    "Citywide: 3 years before": whole_cities(3),
    "Citywide: 1 year before": whole_cities(1),
    "Two totals": whole_cities(1, from_totals),
    "Boxes: adjusted for history": boxes(withhold=False),
    "Boxes: half withheld": boxes(withhold=True),
}


def main(word=""):
    passed = True
    print_header(
        "Design", "Launches", "False alarms", "Firm", "Coverage", "Power", "Median ratio if 0.70"
    )
    for name in filter(lambda name: word in name, DESIGNS):
        null, real = (list(DESIGNS[name](np.random.default_rng(0), ratio)) for ratio in (1, CUT))
        judge = control_box_verdict if "withheld" in name else verdict
        firm = share(
            [effect and judge(effect) for effect in null], lambda it: it in ("fell", "rose")
        )
        estimates = [effect for effect in real if effect]
        print_row(
            name,
            len(null),
            share(null, lambda effect: effect.excludes_no_change),
            firm,
            share(estimates, lambda effect: effect.low <= CUT <= effect.high),
            share(real, lambda effect: effect.high < 1),
            f"{np.median([effect.ratio for effect in estimates]):.2f}",
        )
        passed &= firm <= MOST_FALSE_FIRM or not name.startswith("Boxes")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
