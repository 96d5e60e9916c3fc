"""Coordinate systems, and the local one in which distances are measured."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import numpy as np
import shapely
from pyproj import CRS, Transformer
from pyproj.network import set_network_enabled  # type: ignore[attr-defined]

from auditkit.core.arrays import Floats, Shapes

DEGREES = CRS.from_epsg(4326)
_WIDEST_UTM_DEGREES = 12
_METRES_A_DEGREE = 111_000
_LONGEST_EDGE_METRES = 50
_MOST_EDGES_A_LAYER = 2_000_000
_POINTS_A_TASK = 100_000


def local_projection(west: float, south: float, east: float, north: float) -> CRS:
    """The UTM zone at the centre of an extent, or an equal-area projection for a wide one."""
    lon, lat = (west + east) / 2, (south + north) / 2
    if east - west <= _WIDEST_UTM_DEGREES and abs(lat) < 80:
        return CRS.from_epsg((32601 if lat >= 0 else 32701) + int((lon + 180) // 6) % 60)
    wide = CRS(proj="laea", lon_0=round(lon), lat_0=round(lat), datum="WGS84").to_json_dict()
    return CRS.from_json_dict(wide | {"name": "Lambert azimuthal equal-area"})


def move_in_place(x: Floats, y: Floats, source: CRS, target: CRS) -> None:
    """Put points in another system. One that has no place there becomes infinite."""
    if source == target:
        return
    transformer = _transformer(source, target)

    def move(start: int) -> None:
        part = slice(start, start + _POINTS_A_TASK)
        x[part], y[part] = transformer.transform(x[part], y[part])

    if len(x) <= _POINTS_A_TASK:  # each new thread must look the transformation up again
        move(0)
        return
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(move, range(0, len(x), _POINTS_A_TASK)))


def move_points(x: Floats, y: Floats, source: CRS, target: CRS) -> tuple[Floats, Floats]:
    x, y = np.array(x), np.array(y)
    move_in_place(x, y, source, target)
    return x, y


def move_shapes(shapes: Shapes, source: CRS, target: CRS) -> Shapes:
    def move(points: Floats) -> Floats:
        return np.column_stack(move_points(points[:, 0], points[:, 1], source, target))

    moved: Shapes = shapely.transform(shapes, move)
    return moved


def with_short_edges(shapes: Shapes, crs: CRS) -> Shapes:
    """The same shapes, cut so finely that an edge stays where it was drawn in any projection."""
    metres = _METRES_A_DEGREE if crs.is_geographic else crs.axis_info[0].unit_conversion_factor
    longest = max(
        _LONGEST_EDGE_METRES / metres, np.nansum(shapely.length(shapes)) / _MOST_EDGES_A_LAYER
    )
    cut: Shapes = shapely.segmentize(shapes, longest)
    return cut


@lru_cache
def _transformer(source: CRS, target: CRS) -> Transformer:
    set_network_enabled(False)  # else PROJ may download datum grids, if the environment says so
    return Transformer.from_crs(source, target, always_xy=True)
