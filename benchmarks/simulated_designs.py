"""Every design's false alarms, coverage and power on invented cities.

Run as `python -m benchmarks.simulated_designs [WORD]`; a word keeps the rows that hold it.
Exits 1 if a rate is out of bounds.
"""

import sys
from dataclasses import astuple, dataclass
from statistics import median

import numpy as np

from auditkit.stats.effects.effect import verdict
from benchmarks import scenarios as run
from benchmarks.scenarios import by_lot, largest, sharpest_rise, worst_lately, zone_around
from benchmarks.simulator import City
from benchmarks.tally import attempt, print_header, print_row, share

RUNS = 500
CUT = 0.7
MOST_FALSE_ALARMS, LEAST_COVERAGE, MOST_NET_COVERAGE = 0.07, 0.92, 0.98
MOST_FALSE_FALLS_WHEN_RARE = 0.025

BASE, RARE, BLOCKS = City(), City(monthly_rate=0.2), City(shared_by_block=0.6)
SHORT = City(months_before=4, months_after=5)
TOWN = City(areas=6, monthly_rate=15, rate_spread=0.4)
ROLLOUT = City(months_after=24)
CELLS = City(areas=400, months_before=25, monthly_rate=0.6, rate_spread=1.2)


def whole_city(years, monthly_rate=15):
    return City(areas=20, months_before=12 * years, monthly_rate=monthly_rate, city_walk=0.025)


DESIGNS = {
    "Crime history: worst 1 of 150": run.selected(BASE, worst_lately, 1),
    "Crime history: worst 3": run.selected(BASE, worst_lately, 3),
    "Crime history: worst 10": run.selected(BASE, worst_lately, 10),
    "Crime history: sharpest 3 rises": run.selected(BASE, sharpest_rise, 3),
    "Crime history: areas with trends": run.selected(City(area_trend=0.1), worst_lately, 10),
    "Crime history: one zone of 10": run.selected(BLOCKS, zone_around(worst_lately), 10),
    "Crime history: neighbours alike": run.selected(BLOCKS, worst_lately, 3),
    "Crime history: the city falls by a third": run.selected(City(jump=2 / 3), worst_lately, 3),
    "Crime history: the city rises by half": run.selected(City(jump=1.5), worst_lately, 3),
    "Crime history: sparse events": run.selected(City(monthly_rate=0.6), worst_lately, 10),
    "Crime history: rare events": run.selected(RARE, worst_lately, 10),
    "Crime history: 3 of 15 districts": run.selected(City(15, monthly_rate=50), worst_lately, 3),
    "Crime history: 12 months before": run.selected(City(months_before=12), worst_lately, 3),
    "Crime history: quarters": run.selected(BASE, worst_lately, 3, step_months=3),
    "Crime history: years": run.selected(BASE, worst_lately, 3, step_months=12),
    "Crime history: worst 1 of 6": run.selected(TOWN, worst_lately, 1),
    "Small town: worst 2 of 6": run.selected(TOWN, worst_lately, 2),
    "Small town: sharpest 2 rises of 6": run.selected(TOWN, sharpest_rise, 2),
    "Small town: 12 months before": run.selected(City(6, 12, 12, 15, 0.4), worst_lately, 2),
    "Small town: 24 months before": run.selected(City(6, 24, 12, 15, 0.4), worst_lately, 2),
    "Small town: beats that wander": run.selected(
        City(6, 36, 12, 40, 0.4, area_walk=0.04), worst_lately, 2
    ),
    "Small town: worst 1 of 3": run.selected(City(3, 36, 12, 15, 0.4), worst_lately, 1),
    "Small town: worst 1 of 2": run.selected(City(2, 36, 12, 15, 0.4), worst_lately, 1),
    "Unselected: 1 of 150 by lot": run.unselected(BASE, by_lot, 1),
    "Unselected: 10 of 150, 4 months before": run.unselected(SHORT, by_lot, 10),
    "Unselected: rare events": run.unselected(RARE, by_lot, 20),
    "Unselected: 10 of 20": run.unselected(City(20, 12), by_lot, 10),
    "Unselected: 2 of 6": run.unselected(TOWN, by_lot, 2),
    "Unselected: 1 of 3": run.unselected(City(3, 12, 12, 50), by_lot, 1),
    "Unselected: the 5 largest": run.unselected(BASE, largest, 5),
    "Unselected: one zone of 10": run.unselected(BLOCKS, zone_around(by_lot), 10),
    "Waves: worst 4, three times": run.waves(ROLLOUT, worst_lately, 4),
    "Waves: worst first, until all 30": run.waves(City(30, 36, 24), worst_lately, 10),
    "Waves: 4 by lot, three times": run.waves(ROLLOUT, by_lot, 4),
    "Waves: by lot, until all 12": run.waves(City(12, 12, 24, 30), by_lot, 4),
    "Citywide: 8 years before": run.citywide(whole_city(8)),
    "Citywide: 5 years, yearly totals": run.citywide(whole_city(5), step_months=12),
    "Citywide: 2 years before": run.citywide(whole_city(2)),
    "Citywide: rare events": run.citywide(whole_city(5, monthly_rate=0.1)),
    "One night: 3 earlier years": run.one_night(3, 40),
    "One night: 10 earlier years": run.one_night(10, 40),
    "One night: after a record year": run.one_night(5, 40, after_record_year=True),
    "Two totals: thousands": run.two_totals(whole_city(1)),
    "Two totals: a handful": run.two_totals(whole_city(1, monthly_rate=0.03)),
    "Boxes: adjusted for history": run.boxes(CELLS, 10),
    "Boxes: withheld by box-day": run.boxes(CELLS, 10, withhold=(400, 360)),
    "Boxes: withheld by day": run.boxes(CELLS, 10, withhold=(1, 360)),
    "Boxes: withheld by cell": run.boxes(CELLS, 10, withhold=(400, 1)),
}
# Expected to fail, which is why selection at someone's discretion never gets a firm verdict.
KNOWN_FAILURES = {"Insider's choice of 10": run.selected(BASE, run.insider, 10)}
NET = {
    "Net: worst 3": (BASE, worst_lately, 3),
    "Net: worst 10": (BASE, worst_lately, 10),
    "Net: worst 6 of 64": (City(64, monthly_rate=6, rate_spread=0.5), worst_lately, 6),
    "Net: worst 10, neighbours alike": (BLOCKS, worst_lately, 10),
    "Net: 10 by lot": (BASE, by_lot, 10),
    "Net: 6 of 64 by lot, neighbours alike": (City(64, shared_by_block=0.6), by_lot, 6),
}


@dataclass(frozen=True)
class Rates:
    """A run with no estimate is no alarm and no detection, and is left out of the coverage."""

    estimated: float
    false_alarms: float
    false_falls: float
    false_firm: float
    coverage: float
    power: float
    median_ratio: float


def replicate(scenario, ratio, runs):
    seeds = ([seed, round(100 * ratio)] for seed in range(runs))
    return [attempt(scenario, np.random.default_rng(seed), ratio) for seed in seeds]


def measure(scenario, runs):
    null, real = replicate(scenario, 1.0, runs), replicate(scenario, CUT, runs)
    estimates = [effect for effect in real if effect]
    return Rates(
        estimated=len(estimates) / runs,
        false_alarms=share(null, lambda effect: effect.excludes_no_change),
        false_falls=share(null, lambda effect: effect.high < 1),
        false_firm=share(null, lambda effect: verdict(effect) in ("fell", "rose")),
        coverage=share(estimates, lambda effect: effect.low <= CUT <= effect.high),
        power=share(real, lambda effect: effect.high < 1),
        median_ratio=median(effect.ratio for effect in estimates),
    )


def main(word=""):
    passed = True
    errors = "False alarms", "False falls", "Firm"
    print_header("Scenario", "Estimated", *errors, "Coverage", "Power", "Median ratio if 0.70")
    scenarios = DESIGNS | KNOWN_FAILURES
    for name in filter(lambda name: word in name, scenarios):
        rates = measure(scenarios[name], RUNS)
        *shares, median_ratio = astuple(rates)
        print_row(name, *shares, f"{median_ratio:.2f}")
        if name in DESIGNS:
            passed &= rates.false_alarms <= MOST_FALSE_ALARMS and rates.coverage >= LEAST_COVERAGE
        if name == "Crime history: rare events":
            passed &= rates.false_falls <= MOST_FALSE_FALLS_WHEN_RARE
    print()
    print_header("Scenario", "Coverage", "Net fall, all moved", "Net fall, none moved")
    for name in filter(lambda name: word in name, NET):
        moved, stayed = (
            replicate(run.net_of_displacement(*NET[name], displaced), CUT, RUNS)
            for displaced in (True, False)
        )
        coverage = share(moved, lambda effect: not effect.excludes_no_change)
        falls = (share(effects, lambda effect: effect.high < 1) for effects in (moved, stayed))
        print_row(name, coverage, *falls)
        passed &= LEAST_COVERAGE <= coverage <= MOST_NET_COVERAGE
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
