"""One map of areas, drawn twice: by folium for the screen and by matplotlib for print."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

import numpy as np
import shapely
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from auditkit.core.results import Shapes
from auditkit.report import palette
from auditkit.report.charts.canvas import Drawing, add_plot, chart
from auditkit.report.tables import Shown

# Detail finer than this share of the map's width cannot be seen, but would swell the file.
_FINEST = 1 / 2500
_PLAIN_POINTS = 12  # a shape with no more, such as a grid cell, has nothing to lose
_WIDTH_INCHES = 5.0  # the key stands beside it
# Past this many points a picture is smaller, and quicker to put in a PDF, than outlines.
_MOST_AS_VECTORS = 2500
_MOST_IN_BOLD_LINES = 300
_MOST_OUTLINES = 40
_DECIMALS = 5  # about a metre


@dataclass(frozen=True)
class Shade:
    colour: str
    label: str
    is_no_data: bool = False


@dataclass(frozen=True)
class AreaFigures:
    """What a reader can look up about each area, by its name or on a map."""

    subject: str
    table: Shown
    """A row for each area. The headings give the units, since a tooltip repeats them."""


@dataclass(frozen=True)
class Choropleth:
    shapes: Shapes
    key: Sequence[Shade]
    shades: Sequence[int]
    """Each area's place in the key."""
    figures: AreaFigures
    outlined: Sequence[int] = ()
    """The places, among the shapes, of the treated areas."""


def simplified(shapes: np.ndarray) -> np.ndarray:
    west, south, east, north = shapely.total_bounds(shapes)
    coarse, is_detailed = shapes.copy(), shapely.get_num_coordinates(shapes) > _PLAIN_POINTS
    tolerance = max(east - west, north - south) * _FINEST
    coarse[is_detailed] = shapely.simplify(shapes[is_detailed], tolerance, preserve_topology=False)
    return np.where(shapely.is_empty(coarse), shapes, coarse)  # a tiny area must not vanish


@chart
def static_map(areas: Choropleth) -> Drawing:
    shapes = simplified(areas.shapes.projected)
    west, south, east, north = shapely.total_bounds(shapes)
    tallest = 3.0 if len(shapes) <= _MOST_IN_BOLD_LINES else 3.8
    height = float(np.clip(_WIDTH_INCHES * (north - south) / (east - west), 1.8, tallest))
    figure = Figure(figsize=(_WIDTH_INCHES, height))
    axes = add_plot(figure, 0, _WIDTH_INCHES, 0, height)
    is_picture = shapely.count_coordinates(shapes) > _MOST_AS_VECTORS
    for layer in _layers(areas, shapes):
        layer.set(rasterized=is_picture, joinstyle="round", snap=False)
        axes.add_artist(layer)
    margin = 0.01 * max(east - west, north - south)
    axes.set(xlim=(west - margin, east + margin), ylim=(south - margin, north + margin))
    axes.set_aspect("equal")
    axes.set_axis_off()
    return figure, areas.figures.table


def _layers(areas: Choropleth, shapes: np.ndarray) -> list[PathPatch]:
    """One patch for each shade, and one for the outlines."""
    border, outline = (0.4, 1.4) if len(shapes) <= _MOST_IN_BOLD_LINES else (0.1, 0.7)
    layers = [
        PathPatch(
            _path(shapes[np.equal(areas.shades, place)]),
            facecolor=shade.colour,
            edgecolor=palette.NO_DATA,
            linewidth=border,
            hatch="////" if shade.is_no_data else None,
            hatchcolor="white",
        )
        for place, shade in enumerate(areas.key)
        if place in areas.shades
    ]
    if chosen := list(areas.outlined):
        # Many small areas are outlined as one, or the lines would hide them.
        is_many = len(chosen) > _MOST_OUTLINES
        edges = shapely.union_all(areas.shapes.projected[chosen]) if is_many else shapes[chosen]
        layers.append(PathPatch(_path(edges), fill=False, edgecolor="black", linewidth=outline))
    return layers


def _path(shapes: np.ndarray) -> Path:
    """All the areas as one path, with their parts and holes."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shapes)))
    vertices, ring = shapely.get_coordinates(rings, return_index=True)
    return Path(vertices, np.where(np.diff(ring, prepend=-1), Path.MOVETO, Path.LINETO))


def leaflet() -> tuple[str, str]:
    """Leaflet's script and styles, less their links to icons and a source map."""
    folder = files("xstatic.pkg.leaflet") / "data"
    script, css = ((folder / f"leaflet.{kind}").read_text("utf-8") for kind in ("js", "css"))
    return script.partition("//# sourceMappingURL")[0], re.sub(r"url\(.*?\)", "none", css)


def as_geojson(shapes: Shapes) -> str:
    """A JSON list of the outlines."""
    # Rounded twice, or a coordinate that ends in 5 would go up on one system and down on another.
    coarse = shapely.transform(simplified(shapes.lonlat), lambda xy: xy.round(9).round(_DECIMALS))
    return f"[{','.join(shapely.to_geojson(coarse))}]"


def map_script(number: int) -> str:
    """Makes an empty map in the element `map_NUMBER`, for templates/shared/areas.js to fill.

    folium evaluates any text that it is given as a template, so names must never pass through it.
    """
    import folium

    view = folium.Map(
        tiles=None,
        prefer_canvas=True,
        control_scale=True,
        zoom_snap=0.25,
        scroll_wheel_zoom=False,
        attribution_control=False,
    )
    # The layer starts empty, as folium takes long over each shape that passes through it.
    folium.GeoJson({"type": "FeatureCollection", "features": []}).add_to(view)
    page = folium.Figure()
    page.add_child(view)
    page.render()
    # folium's names end in a random id, which would make every rendering differ.
    script = re.sub(r"_[0-9a-f]{32}", f"_{number}", page.script.render())
    return f"{script}drawAreas({number}, map_{number}, geo_json_{number});"
