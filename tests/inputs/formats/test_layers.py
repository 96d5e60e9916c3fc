"""Map layers as GIS offices hand them over."""

import json
import re
from datetime import UTC, datetime

import geopandas
import pytest
import shapely

from auditkit.core.errors import AuditError
from auditkit.inputs.datasets.placing import in_areas
from tests.inputs import town

WARD = geopandas.GeoDataFrame(
    {"Año": ["Núñez"]}, geometry=[shapely.box(500_000, 1000, 500_200, 1100)], crs=32618
)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_shapefile_with_no_cpg(inputs, tmp_path, encoding):
    WARD.to_file(tmp_path / "a.shp", encoding=encoding)
    (tmp_path / "a.cpg").unlink(missing_ok=True)
    data = {"a": {"kind": "areas", "file": "a.shp", "columns": {"id": "Año"}}}
    assert inputs(data).areas("a").ids == ["Núñez"]


@pytest.mark.parametrize("folder", ["", "GIS/city.gdb/"])
def test_a_zipped_geodatabase(inputs, tmp_path, folder):
    calls = WARD.set_geometry(WARD.centroid).assign(time=datetime(2024, 3, 25, 23, 30, tzinfo=UTC))
    for layer, frame in {"wards": WARD, "calls": calls}.items():
        frame.to_file(tmp_path / "a.gdb", layer=layer, driver="OpenFileGDB")
    parts = {folder + each.name: each.read_bytes() for each in (tmp_path / "a.gdb").iterdir()}
    data = {
        "a": {"kind": "areas", "file": "a.zip", "sheet": "wards", "columns": {"id": "Año"}},
        "b": {"kind": "events", "file": "a.zip", "columns": {"time": "time"}},
    }
    read = inputs(data, {"a.zip": town.zipped(parts)}, timezone="America/New_York")
    assert (read.areas("a").ids, read.areas("a").shapes[0].area) == (
        ["Núñez"],
        pytest.approx(20_000),
    )
    when, x = read.records("b").rows["time", "x"].row(0)
    assert (when, x) == (datetime(2024, 3, 25, 19, 30), pytest.approx(500_100))


RING = town.square(500_000, 500_200, 1000, 1100)["coordinates"][0]
UTM = {"crs": {"type": "name", "properties": {"name": "EPSG:32618"}}}
OUTLINES = {"type": "GeometryCollection", "geometries": [{"type": "Polygon", "arcs": [[0]]}]}


@pytest.mark.parametrize(
    "content",
    [
        town.layer(({}, {"type": "Polygon", "coordinates": [RING]}), **UTM),
        town.layer(({}, {"rings": [RING]}), **UTM),
        json.dumps({"type": "Topology", "objects": {"a": OUTLINES}, "arcs": [RING]} | UTM),
    ],
)
def test_coordinates_in_quotes_are_numbers(inputs, content):
    quoted = re.sub(r"\[(\d+), (\d+)\]", r'["\1", "\2"]', content)
    areas = inputs({"a": {"kind": "areas", "file": "a.json"}}, {"a.json": quoted}).areas("a")
    assert areas.shapes[0].area == pytest.approx(20_000)


@pytest.mark.parametrize(
    ("geometry", "cause"),
    [
        ({"type": "Polygon", "coordinates": [[["west", "south"]] * 4]}, "coordinates are numbers"),
        (None, "needs an outline"),
        ({"type": "Point", "coordinates": [-74, 40]}, "A file of points"),
    ],
)
def test_a_layer_without_outlines_is_refused_for_the_right_reason(inputs, geometry, cause):
    point = {"type": "Point", "coordinates": [-74, 40]}
    content = town.layer(({}, geometry), ({}, geometry), ({}, point))
    with pytest.raises(AuditError, match=cause):
        inputs({"a": {"kind": "areas", "file": "a.json"}}, {"a.json": content}).areas("a")


@pytest.mark.parametrize(
    ("columns", "named"),
    [({"x": "lon", "y": "lat"}, '"lon" and "lat"'), ({"area": "lon"}, '"lon"')],
)
def test_an_empty_column_is_not_blamed_on_the_projection_or_the_ids(inputs, columns, named):
    log = {"kind": "patrols", "file": "p.csv", "columns": {"start": "t"} | columns}
    files = town.FILES | {"p.csv": "t,lon,lat\n2024-01-01 10:00,,40.725\n"}
    read = inputs({"town": town.AREAS, "p": log}, files)
    patrols = read.patrols("p")
    with pytest.raises(AuditError, match=f"(?s)missing from every row.*values under {named},"):
        in_areas(patrols.rows, patrols.crs, read.areas("town"), patrols.read, ())
