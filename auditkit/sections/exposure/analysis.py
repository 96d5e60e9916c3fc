"""The engine's step for `exposure`."""

from collections.abc import Iterator
from math import isnan

import numpy as np

from auditkit.core.errors import Key
from auditkit.core.results import Finding, Shapes, Statement
from auditkit.core.small_counts import is_small, is_small_group, rounded, shown
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.datasets.areas import Areas
from auditkit.results import Results
from auditkit.sections.exposure.burden import (
    Burden,
    of_deployment,
    of_events,
    of_patrols,
    of_predictions,
)
from auditkit.sections.exposure.people import by_person
from auditkit.sections.exposure.reference_rates import Measured, reference_rates
from auditkit.sections.exposure.residents import Inhabited, reference_of, residents_of
from auditkit.sections.exposure.results import Area, Concentration, Exposure
from auditkit.sections.exposure.spec import DEPLOYMENT, ExposureSpec
from auditkit.sections.exposure.verdict import MUCH_LEFT_OUT, with_answers
from auditkit.sections.forecasts.results import FlaggedGround
from auditkit.spec import Spec
from auditkit.stats.spatial.exposure import fewest_holding


def analyse_exposure(spec: Spec, inputs: Inputs, results: Results) -> Results:
    for name, entry in spec.exposure.items():
        key, subject = ("exposure", name), f"exposure.{name}"
        homes = residents_of(inputs, entry, key)
        burden, ground = _burden(inputs, entry, homes, key), _long_run_ground(spec, results, entry)
        found = with_answers(_exposure(inputs, name, homes, burden, ground))
        findings = list(_findings(burden, homes, found, subject))
        results = results.adding(exposure={name: found}, findings=findings)
        if homes.shapes is not None:
            results = results.adding(shapes={subject: Shapes(homes.shapes, homes.lonlat())})
    return results


def _long_run_ground(spec: Spec, results: Results, entry: ExposureSpec) -> FlaggedGround | None:
    """From the first forecast that scored the same predictions."""
    names = [name for name, each in spec.forecasts.items() if each.predictions == entry.data]
    return next(filter(None, (results.forecasts[name].long_run_ground for name in names)), None)


def _burden(inputs: Inputs, entry: ExposureSpec, homes: Areas, key: Key) -> Burden:
    if entry.data == DEPLOYMENT:
        return of_deployment(inputs, homes, key)
    match inputs.spec.data[entry.data].kind:
        case "predictions":
            return of_predictions(inputs, entry, homes, key)
        case "patrols":
            return of_patrols(inputs, entry, homes, key)
    return of_events(inputs, entry, homes, entry.period, key, entry.areas)


def _exposure(
    inputs: Inputs, name: str, homes: Areas, burden: Burden, ground: FlaggedGround | None
) -> Exposure:
    entry, choices = inputs.spec.exposure[name], list(burden.choices)
    is_events, uninhabited = burden.kind == "events", _without_residents(burden, homes)
    lived_in, reference = Inhabited.of(homes, burden), reference_of(entry.reference_group, homes)
    if reference and not entry.reference_group:
        choices.append(Statement.of("exposure_default_reference", group=reference))
    key = ("exposure", name)
    offered = reference_rates(inputs, entry, burden, homes, ground, key) if reference else {}
    measured = {which: each for which, each in offered.items() if isinstance(each, Measured)}
    choices += [each for each in offered.values() if isinstance(each, Statement)]
    counts = {which: each.by_area for which, each in measured.items()}
    income = None if homes.income is None else homes.income[lived_in.mask]
    people = by_person(inputs, entry, lived_in, reference, key)
    return Exposure(
        label=entry.label or name.replace("_", " "),
        kind=burden.kind,
        period=burden.period,
        total=_total(lived_in, uninhabited),
        outside=burden.outside,
        without_residents=shown(uninhabited) if is_events else uninhabited,
        areas_without_residents=int((~lived_in.mask).sum()),
        reference_group=reference,
        groups={each: lived_in.group(each, reference or each, counts) for each in homes.groups},
        people=people.groups,
        share_without_group=people.share_without_group,
        launch=people.launch,
        income_bands=lived_in.income_bands(),
        income_correlation=None if income is None else lived_in.correlation(income),
        concentration=_concentration(burden),
        yardsticks={which: each.description for which, each in measured.items()},
        areas=_areas(homes, burden),
        is_rounded=is_events,
        choices=choices + people.choices,
    )


def _total(lived_in: Inhabited, uninhabited: float) -> float | None:
    total = float(lived_in.rates @ lived_in.residents)
    if lived_in.kind == "deployment":
        return None if is_small_group(total) else total
    # The ledger's rows, less an exact total, would give the few that fell where nobody lives.
    return shown(total) if lived_in.kind == "events" and is_small(uninhabited) else total


def _without_residents(burden: Burden, homes: Areas) -> float:
    assert homes.population is not None
    return 0 if burden.kind == "deployment" else burden.counts[~(homes.population > 0)].sum()


def _concentration(burden: Burden) -> Concentration | None:
    if burden.kind == "deployment" or not burden.counts.any():
        return None
    counts = burden.counts if burden.by_place is None else burden.by_place
    return Concentration(
        of="areas" if burden.by_place is None else "places",
        among=len(counts),
        holding_half=fewest_holding(counts, 0.5),
    )


def _areas(homes: Areas, burden: Burden) -> list[Area]:
    assert homes.population is not None
    counts = rounded(burden.counts) if burden.kind == "events" else burden.counts
    residents = np.where(is_small_group(homes.population), np.nan, homes.population)
    base = np.where(residents > 0, 1 if burden.kind == "deployment" else residents, np.nan)
    withheld = {"few_residents": is_small_group(homes.population), "under_eight": np.isnan(counts)}
    reasons = np.select(list(withheld.values()), list(withheld), "").tolist()
    rows = np.column_stack([counts, residents, counts / base]).tolist()
    return [
        Area(
            id=area_id,
            name=name,
            count=None if isnan(count) else count,
            residents=None if isnan(people) else people,
            per_resident=None if isnan(rate) else rate,
            withheld=why or None,
        )
        for area_id, name, why, (count, people, rate) in zip(
            homes.ids, homes.names, reasons, rows, strict=True
        )
    ]


def _findings(burden: Burden, homes: Areas, found: Exposure, subject: str) -> Iterator[Finding]:
    """These give no figure, because the counts behind them may be small."""
    left_out = {
        "exposure_much_outside": burden.outside,
        "exposure_much_uninhabited": _without_residents(burden, homes),
    }
    is_by_person_only = found.people and not burden.counts.any()
    for code, count in left_out.items():
        if not is_by_person_only and count > MUCH_LEFT_OUT * (burden.counts.sum() + burden.outside):
            yield Finding.of(code, "warning", subject, label=found.label)
    if (found.share_without_group or 0) > MUCH_LEFT_OUT:
        yield Finding.of("exposure_much_without_group", "warning", subject, label=found.label)
