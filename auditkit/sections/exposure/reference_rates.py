"""What else might have guided patrols: reported crime, and a simple method's boxes."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import shapely

from auditkit.core.arrays import Floats
from auditkit.core.errors import AuditError, Key
from auditkit.core.results import Span, Statement
from auditkit.core.small_counts import shown
from auditkit.core.spec.filters import Selection
from auditkit.geo.polygons import apportion
from auditkit.geo.projection import move_shapes
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.datasets.areas import Areas
from auditkit.sections.exposure.burden import Burden, are_districts, of_events
from auditkit.sections.exposure.results import Yardstick
from auditkit.sections.exposure.spec import ExposureSpec
from auditkit.sections.forecasts.results import FlaggedGround
from auditkit.spec import Spec


class Measured(NamedTuple):
    by_area: Floats
    description: Statement


def reference_rates(
    inputs: Inputs,
    entry: ExposureSpec,
    burden: Burden,
    homes: Areas,
    ground: FlaggedGround | None,
    key: Key,
) -> dict[Yardstick, Measured | Statement]:
    """Each yardstick that the spec offers, or why it was left out."""
    found: dict[Yardstick, Measured | Statement | None] = {
        "crime": _crime(inputs, entry, burden, homes, key),
        "baseline": _baseline(inputs, entry, homes, ground),
    }
    return {name: each for name, each in found.items() if each}


def _crime(
    inputs: Inputs, entry: ExposureSpec, burden: Burden, homes: Areas, key: Key
) -> Measured | Statement | None:
    if not (events := entry.crime or _likely_crime(inputs.spec, entry)):
        return None
    if inputs.is_cut_off(events.data):
        return Statement.of("barred_yardstick", data=events.data)
    try:
        crime = _on_like_dates(inputs, events, homes, burden.period, (*key, "crime"))
    except AuditError:
        if entry.crime:
            raise
        return Statement.of("exposure_crime_unplaced", data=events.data)
    if not shown(crime.counts.sum()):
        return Statement.of("exposure_crime_too_few", data=events.data)
    origin = inputs.spec.data[events.data].origin
    nature = events.nature if isinstance(events.nature, list) else None
    values = {"data": events.data, "nature": nature, "period": crime.period, "origin": origin}
    return Measured(crime.counts, Statement.of("exposure_yardstick_crime", **values))


def _on_like_dates(
    inputs: Inputs, events: Selection, homes: Areas, period: Span | None, key: Key
) -> Burden:
    """The same dates if the records have any, and else all; the report says which."""
    with suppress(AuditError):
        return of_events(inputs, events, homes, period, key)
    return of_events(inputs, events, homes, None, key)


def _likely_crime(spec: Spec, entry: ExposureSpec) -> Selection | None:
    scored = [
        (f.events, f.nature, f.where, spec.data[f.events].origin)
        for f in spec.forecasts.values()
        if f.predictions == entry.data
    ]
    primary = [
        (o.data, o.nature, o.where, o.origin or spec.data[o.data].origin)
        for o in spec.outcomes.values()
        if o.role == "primary" and not o.count
    ]
    for data, nature, where, origin in (*scored, *primary):
        is_same = (data, nature, where) == (entry.data, entry.nature, entry.where)
        if origin != "police_activity" and not is_same:
            return Selection.model_construct(data=data, nature=nature, where=where)
    return None


def _baseline(
    inputs: Inputs, entry: ExposureSpec, homes: Areas, ground: FlaggedGround | None
) -> Measured | None:
    if ground is None or ground.crs is None or homes.crs is None:
        return None
    if are_districts(inputs, entry.data, inputs.predictions(entry.data).places.shapes, homes):
        assert homes.shapes is not None
        assert homes.population is not None
        shapes = move_shapes(ground.shapes, ground.crs, homes.crs)
        hours = apportion(ground.hours, shapes, homes.shapes, homes.population)
    else:
        centres = move_shapes(shapely.centroid(ground.shapes), ground.crs, homes.crs)
        area = homes.holding(shapely.get_x(centres), shapely.get_y(centres))
        hours = np.bincount(area + 1, ground.hours, len(homes) + 1)[1:].astype(float)
    return Measured(hours, Statement.of("exposure_yardstick_baseline"))
