"""Polygons made whole, how they lie to one another, and counts moved between them."""

import numpy as np
import scipy  # its parts load on first use, and `validate` uses none
import shapely

from auditkit.core.arrays import Floats, Mask, Shapes

SLIVER_METRES = 1.0
"""Boundaries drawn apart by less than this are taken to be one line."""


def repaired(shapes: Shapes) -> Shapes:
    """Each shape as a valid polygon; an empty one where it encloses nothing."""
    shapes = shapes.copy()
    invalid = ~shapely.is_valid(shapes)
    shapes[invalid] = shapely.make_valid(shapes[invalid], method="structure", keep_collapsed=False)
    polygonal = [shapely.GeometryType.POLYGON, shapely.GeometryType.MULTIPOLYGON]
    for i in np.flatnonzero(~np.isin(shapely.get_type_id(shapes), polygonal)):
        parts = shapely.get_parts(shapes[i])
        parts = parts[shapely.area(parts) > 0]
        shapes[i] = shapely.union_all(parts) if len(parts) else shapely.Polygon()
    return shapes


def adjacency(shapes: Shapes) -> "scipy.sparse.csr_array":
    """Which shapes share an edge or a corner."""
    first, second = shapely.STRtree(shapes).query(shapes, "dwithin", distance=SLIVER_METRES)
    pairs = first[first != second], second[first != second]
    return scipy.sparse.csr_array((np.ones(len(pairs[0]), bool), pairs), shape=(len(shapes),) * 2)


def near(shapes: Shapes, others: Shapes, metres: float) -> Mask:
    """Which shapes come within a distance of any of the others."""
    found = np.zeros(len(shapes), bool)
    found[shapely.STRtree(shapes).query(others, "dwithin", distance=metres)[1]] = True
    return found


def overlapping(shapes: Shapes, others: Shapes) -> Mask:
    """Which shapes share more than an edge or a sliver with any of the others."""
    cores = shapely.buffer(others, -SLIVER_METRES)
    return near(
        shapes, np.where(shapely.is_empty(cores), shapely.point_on_surface(others), cores), 0
    )


def _shared_ground(sources: Shapes, targets: Shapes) -> "scipy.sparse.csr_array":
    """The area that each source shares with each target, slivers aside."""
    source, target = shapely.STRtree(targets).query(sources, "intersects")
    pieces = shapely.intersection(sources[source], targets[target])
    area = shapely.area(pieces)
    area[area <= shapely.length(pieces) * SLIVER_METRES / 2] = 0
    return scipy.sparse.csr_array((area, (source, target)), shape=(len(sources), len(targets)))


def apportion(counts: Floats, sources: Shapes, targets: Shapes, residents: Floats) -> Floats:
    """Each target's part of the sources' counts.

    The part of a source that no target covers keeps its share by area. The rest is divided by
    residents, who are taken to be spread evenly within a target, or by area if there are none.
    """
    ground = _shared_ground(sources, targets)
    density = _over(np.nan_to_num(residents), shapely.area(targets))
    covered, people = ground.sum(axis=1), ground @ density
    inside = counts * np.minimum(_over(covered, shapely.area(sources)), 1)
    by_people = (_over(inside, people) @ ground) * density
    parts: Floats = by_people + _over(inside * (people == 0), covered) @ ground
    return parts


def share_covered(sources: Shapes, targets: Shapes) -> Floats:
    """How much of each target lies within the sources, which must not overlap one another."""
    shares = _over(_shared_ground(sources, targets).sum(axis=0), shapely.area(targets))
    return np.minimum(shares.round(3), 1)


def _over(top: Floats, bottom: Floats) -> Floats:
    quotient: Floats = np.divide(top, bottom, out=np.zeros(len(top)), where=bottom > 0)
    return quotient
