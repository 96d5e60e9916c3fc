"""Where crime changed: next door, overall, and in every area."""

from dataclasses import replace

import numpy as np
import shapely

from auditkit.core.arrays import Floats, Integers, Mask
from auditkit.core.results import Statement
from auditkit.core.small_counts import is_small, rounded
from auditkit.core.wording import say
from auditkit.sections.outcomes.before_after import last_periods
from auditkit.sections.outcomes.designs import (
    Attempt,
    attempt,
    design_of,
    effect_of,
    expected_by_area,
    ratio_of,
)
from auditkit.sections.outcomes.parts import (
    Surroundings,
)
from auditkit.sections.outcomes.results import AreaChange, AreaRole, Spillover
from auditkit.sections.outcomes.study import Study
from auditkit.stats.effects.effect import Effect, verdict


def surroundings(study: Study, effect: Attempt) -> Surroundings:
    buffer: Attempt
    net: Attempt
    if isinstance(effect, Statement):
        buffer = net = effect
    elif not study.buffer.any():
        buffer = net = Statement.of(_why_no_buffer(study))
    else:
        buffer = attempt(effect_of, study, study.buffer)
        net = attempt(effect_of, study, study.treated | study.buffer)
    share, diluted = _dilution(study, effect)
    found = Surroundings(
        ratio_of(buffer),
        ratio_of(net),
        _spillover(buffer),
        share_of_city=share,
        citywide_ratio=diluted,
    )
    if isinstance(net, Statement):
        return found
    return replace(
        found, net_observed=net.observed, net_expected=net.expected, net_verdict=verdict(net)
    )


def _why_no_buffer(study: Study) -> str:
    if study.treated.all():
        return "no_buffer_citywide"
    return "buffer_given_up" if study.gave_up_buffer else "no_buffer"


def _spillover(buffer: Attempt) -> Spillover:
    if isinstance(buffer, Statement):
        return "not_tested"
    if buffer.too_few_events or not buffer.excludes_no_change:
        return "no_clear_change"
    return "displacement" if buffer.ratio > 1 else "diffusion"


def _dilution(study: Study, effect: Attempt) -> tuple[float | None, float | None]:
    """The treated areas' share of the city, and what their change alone would do to its total."""
    if isinstance(effect, Statement) or study.treated.all() or design_of(study) == "waves":
        return None, None
    elsewhere = max(study.panel.after[~study.treated].sum(), 0)
    share = effect.expected / (effect.expected + elsewhere)
    return share, 1 + share * (effect.ratio - 1)


def roles(study: Study) -> list[AreaRole]:
    """Each real area's part in the study."""
    places = study.setting.places
    masks = [study.treated, study.buffer, study.comparison]
    role = np.full(len(study.gaps.areas), "no_data", dtype=object)
    role[~study.gaps.areas] = np.select(masks, ["treated", "buffer", "comparison"], "other")
    return list(role[:-1] if places.has_unplaced else role)


def area_changes(study: Study, effect: Attempt) -> list[AreaChange]:
    areas, last = study.setting.places.areas, last_periods(study)
    if areas is None or last is None:
        return []

    role, row = roles(study), _row_of_each_area(study)
    first = np.unique(row, return_index=True)[1]

    def by_row(values: Floats | None) -> Floats:
        full = np.full(len(study.gaps.areas), np.nan)
        if values is not None:
            full[~study.gaps.areas] = values
        return np.asarray(np.bincount(row, full[: len(row)]), float)

    exact = {"before": by_row(last.by_area), "observed": by_row(study.panel.after.sum(axis=1))}
    before, observed = (rounded(each) for each in exact.values())
    # An area's expected count may be a known multiple of its count before.
    expected = rounded(by_row(expected_by_area(study) if isinstance(effect, Effect) else None))
    has_expected = np.isfinite(expected).any()
    expected[np.isnan(before)] = np.nan
    reference = expected if has_expected else before * last.after_length / last.length
    square_km = None if areas.shapes is None else shapely.area(areas.shapes) / 1e6
    columns = {
        "before": before,
        "observed": observed,
        "expected": expected,
        "ratio": _per(observed, reference),
        "per_1000_residents": _per(1000 * observed, areas.population),
        "per_square_km": _per(observed, square_km),
    }
    cells = [np.where(np.isnan(each), None, each).tolist() for each in columns.values()]  # type: ignore[call-overload]
    small = {name: is_small(counts) for name, counts in exact.items()}
    no_data, too_few, pooled = say("area_has_gap"), say("under_eight"), say("rare_areas")
    is_pool, changes = _are_rare(study)[first], []
    for place, (area, *values) in enumerate(zip(first, *cells, strict=True)):
        hidden = [name for name in small if small[name][place]]
        changes.append(
            AreaChange(
                id="" if is_pool[place] else areas.ids[area],
                name=pooled if is_pool[place] else areas.names[area],
                role=role[area],
                withheld=dict.fromkeys(hidden, "under_eight"),
                reason=no_data if role[area] == "no_data" else too_few if hidden else None,
                **dict(zip(columns, values, strict=True)),
            )
        )
    return changes


def _are_rare(study: Study) -> Mask:
    """Areas known only by a column's labels, which few rows carry: each may be an address."""
    places, everything = study.setting.places, study.setting.everything
    assert places.areas is not None
    count = len(places.areas)
    if places.areas.shapes is not None or places.areas.population is not None:
        return np.zeros(count, bool)
    sizes = everything.counts if study.setting.is_table else everything.rows
    is_rare = is_small(np.bincount(everything.areas, sizes, everything.area_count))
    is_typed = places.treated & bool(study.setting.deployment.treated_by_key())
    return np.asarray((is_rare & ~is_typed)[:count])


def _row_of_each_area(study: Study) -> Integers:
    """Each area has a row of the table. The rare ones share one for each role, at the end."""
    is_rare = _are_rare(study)
    pool = len(is_rare) + np.unique(roles(study), return_inverse=True)[1]
    return np.unique(np.where(is_rare, pool, np.arange(len(is_rare))), return_inverse=True)[1]


def _per(counts: Floats, base: Floats | None) -> Floats:
    if base is None:
        return np.full(len(counts), np.nan)
    return np.maximum(counts, 0) / np.where(base > 0, base, np.nan)
