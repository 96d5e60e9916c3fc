"""Launches that never happened, on real records: how often does each method find an effect?

Run as `python -m benchmarks.fake_launches [WORD]`; a word keeps the groups whose title holds it.
Exits 1 if a rate is out of bounds.
"""

import sys
from dataclasses import dataclass

import numpy as np

from auditkit.sections.outcomes.designs import effect_of
from auditkit.sections.outcomes.study import Study
from auditkit.stats.effects.area_sets import MIN_COMPARISON_AREAS, neighbours, worst_areas
from auditkit.stats.effects.counterfactual import verdict_cap
from auditkit.stats.effects.effect import Effect, verdict
from auditkit.stats.effects.synthetic_did import SyntheticDid, synthetic_did
from benchmarks.cities import RealPanel, with_cut
from benchmarks.peers import peer_alarms
from benchmarks.tally import attempt, print_header, print_row, share

MONTHS_BEFORE, MONTHS_AFTER, CUT = 36, 12, 0.7
SIZES = (1, 3, 10)
MOST_FALSE_FIRM, MOST_FALSE_FIRM_IN_A_PANEL = 0.025, 0.05
NET_COVERAGE = (0.92, 0.98)


def st_louis(areas, *offences):
    return [RealPanel("St Louis", areas, offence) for offence in offences]


MAIN = [
    *st_louis("neighbourhood", "burglary", "robbery", "assault", "larceny", "vehicle theft"),
    *st_louis("neighbourhood", "all crime"),
    RealPanel("Chicago assault", "beat"),
    RealPanel("Chicago assault", "district"),
    RealPanel("Los Angeles burglary", "reporting district"),
    RealPanel("Los Angeles burglary", "division"),
]
WEAK = [
    *st_louis("tract", "burglary", "robbery", "all crime"),
    *st_louis("500 m", "burglary"),
    *(RealPanel("Portland burglary", areas) for areas in ("500 m", "1000 m", "1250 m")),
    *(RealPanel("Portland vehicle theft", areas) for areas in ("1000 m", "1250 m")),
]
# These guided none of the forecast's constants, but did guide those of the averaging.
HELD_OUT = [
    *st_louis("tract", "assault", "simple assault", "fraud"),
    *st_louis("1000 m", "robbery", "larceny", "vehicle theft", "vandalism"),
    *(RealPanel("Chicago assault", areas) for areas in ("750 m", "2000 m")),
    *(RealPanel("Los Angeles burglary", areas) for areas in ("1000 m", "3000 m")),
]
# No constant or rule was chosen by looking at these, and the list was fixed before any was run.
FRESH = [
    *st_louis("neighbourhood", "simple assault", "fraud", "vandalism", "weapons", "disorder"),
    *st_louis("tract", "larceny", "vehicle theft", "vandalism"),
    *st_louis("1500 m", "burglary", "assault"),
    *(RealPanel("Chicago assault", areas) for areas in ("tract", "1250 m")),
    *(RealPanel("Los Angeles burglary", areas) for areas in ("tract", "2000 m")),
    *(RealPanel(f"Portland {calls}", "district") for calls in ("burglary", "vehicle theft")),
]
# Each with the most false alarms and the least power that it may have, pooled.
GROUPS = {
    "Fresh panels": (FRESH, 0.06, 0.0),
    "Main panels": (MAIN, 0.05, 0.65),
    "Held-out panels": (HELD_OUT, 0.05, 0.6),
    "Weak panels": (WEAK, 0.07, 0.0),
}


@dataclass(frozen=True)
class Launch:
    """`is_firm` and `is_firm_with_cut` allow for the caps that follow from the counts."""

    size: int
    effect: Effect | None
    with_cut: Effect | None
    net: Effect | None
    is_firm: bool
    is_firm_with_cut: bool
    peer_alarms: tuple[bool, bool, bool]
    synthetic_did: SyntheticDid | None


@dataclass(frozen=True)
class Rates:
    false_alarms: float
    false_falls: float
    false_firm: float
    power: float
    firm_power: float
    net_coverage: float


def null_studies(panel, months_apart):
    """The worst areas of the six months before each launch, if five lie beyond their buffer."""
    for month in range(MONTHS_BEFORE, len(panel.months) - MONTHS_AFTER + 1, months_apart):
        for size in SIZES:
            treated = worst_areas(panel.counts[:, month - MONTHS_BEFORE : month], 6, size)
            if (~treated & ~neighbours(treated, panel.adjacency)).sum() < MIN_COMPARISON_AREAS:
                continue
            setting = panel.launch(month, MONTHS_AFTER, treated)
            yield Study.of(setting, setting.window())


def fake_launches(panel, months_apart=1):
    rng = np.random.default_rng(0)
    for study in null_studies(panel, months_apart):
        effect = attempt(effect_of, study)
        cut = attempt(effect_of, Study.of(with_cut(rng, study.setting, CUT), study.window))
        both, groups = study.treated | study.buffer, (study.treated, study.comparison)
        yield Launch(
            size=int(study.setting.places.treated.sum()),
            effect=effect,
            with_cut=cut,
            net=attempt(effect_of, study, both) if study.buffer.any() else None,
            is_firm=_firm_verdict(study, effect) is not None,
            is_firm_with_cut=_firm_verdict(study, cut) == "fell",
            peer_alarms=peer_alarms(study.panel, *groups),
            synthetic_did=attempt(synthetic_did, study.panel, *groups),
        )


def _firm_verdict(study, effect):
    is_firm = effect and verdict(effect) in ("fell", "rose")
    return verdict(effect) if is_firm and not verdict_cap(study.panel, effect) else None


def rates_of(launches):
    effects = [launch.effect for launch in launches]
    nets = [launch.net for launch in launches if launch.net]
    return Rates(
        false_alarms=share(effects, lambda effect: effect.excludes_no_change),
        false_falls=share(effects, lambda effect: effect.high < 1),
        false_firm=share(launches, lambda launch: launch.is_firm),
        power=share([launch.with_cut for launch in launches], lambda effect: effect.high < 1),
        firm_power=share(launches, lambda launch: launch.is_firm_with_cut),
        net_coverage=share(nets, lambda net: not net.excludes_no_change),
    )


def report(name, launches):
    rates = rates_of(launches)
    middle = np.median([launch.effect.ratio for launch in launches if launch.effect])
    print_row(name, len(launches), *vars(rates).values(), f"{middle:.2f}")
    return rates


def report_peers(launches):
    """Synthetic difference-in-differences is counted only where it has an interval."""
    checks = [launch.synthetic_did for launch in launches]
    checks = [each for each in checks if each and each.high is not None]
    print_header("Before/after", "WDD", "Fixed effects", "Synthetic DiD")
    print_row(
        *np.mean([launch.peer_alarms for launch in launches], axis=0),
        share(checks, lambda each: not each.low <= 1 <= each.high),
    )


def main(word=""):
    passed = True
    for title in filter(lambda title: word in title, GROUPS):
        panels, most_false_alarms, least_power = GROUPS[title]
        errors, found = ("False alarms", "False falls", "False firm"), ("Power", "Firm power")
        print_header(title, "Launches", *errors, *found, "Net coverage", "Median ratio if 1")
        launches, parts = [], []
        for panel in panels:
            launches += (own := list(fake_launches(panel)))
            parts.append(report(panel, own))
        for size in SIZES:
            parts.append(report(f"Worst {size}", [each for each in launches if each.size == size]))
        pooled = report("**Pooled**", launches)
        print()
        report_peers(launches)
        print()
        passed &= all(part.false_firm <= MOST_FALSE_FIRM_IN_A_PANEL for part in parts)
        passed &= pooled.false_alarms <= most_false_alarms and pooled.power >= least_power
        passed &= pooled.false_firm <= MOST_FALSE_FIRM
        passed &= NET_COVERAGE[0] <= pooled.net_coverage <= NET_COVERAGE[1]
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
