"""The places in which records are counted."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import scipy  # its parts load on first use, and `validate` uses none
import shapely
from pyproj import CRS

from auditkit.core.arrays import Floats, Indices, Mask, Shapes
from auditkit.geo import polygons
from auditkit.geo.assignment import EDGE_METRES, Locator
from auditkit.geo.grid import Grid
from auditkit.geo.projection import DEGREES, move_shapes

_A_MILLIMETRE_IN_DEGREES = 1e-8


@dataclass(frozen=True, eq=False)
class Group:
    """How many of each area's residents, or households, are in a group. NaN is unknown."""

    count: Floats
    of: Floats | None
    margin: Floats | None = None
    """The 90% margin of error of `count`."""


@dataclass(frozen=True, eq=False)
class Areas:
    """Every list and array has an entry for each id. What needs shapes raises without them."""

    ids: list[str]
    names: list[str]
    shapes: Shapes | None = None
    """In `crs`, whose unit is the metre."""
    crs: CRS | None = None
    population: Floats | None = None
    income: Floats | None = None
    groups: dict[str, Group] = field(default_factory=dict)
    grid: Grid | None = None

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def adjacency(self) -> "scipy.sparse.csr_array | None":
        """Which areas share an edge or a corner."""
        return None if self.shapes is None else polygons.adjacency(self.shapes)

    def within(self, mask: Mask, metres: float) -> Mask:
        """The areas with any part nearer than a distance to the masked ones, those included."""
        shapes = self.shapes_in(self.crs)
        return polygons.near(shapes, shapes[mask], max(metres - EDGE_METRES, 0))

    def overlapping(self, other: "Areas") -> Mask:
        """The areas that share ground with any of the other's, and do not merely touch them."""
        return polygons.overlapping(self.shapes_in(self.crs), other.shapes_in(self.crs))

    def lonlat(self) -> Shapes:
        """The shapes in degrees, without the points that projecting added along straight edges."""
        return self._lonlat

    def holding(self, x: Floats, y: Floats) -> Indices:
        """The index of the area that holds each point, or -1."""
        return (self.grid or self._locator).assign(x, y)

    def shapes_in(self, crs: CRS | None) -> Shapes:
        if self.shapes is None or self.crs is None or crs is None:
            raise ValueError("these areas have no shapes")
        return self.shapes if crs == self.crs else move_shapes(self.shapes, self.crs, crs)

    def mask_of(self, places: Indices) -> Mask:
        mask = np.zeros(len(self), bool)
        mask[places] = True
        return mask

    @cached_property
    def _lonlat(self) -> Shapes:
        shapes = self.shapes_in(DEGREES)
        plain: Shapes = shapely.simplify(shapes, _A_MILLIMETRE_IN_DEGREES, preserve_topology=False)
        return plain

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self.shapes_in(self.crs))
