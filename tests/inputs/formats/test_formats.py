"""Formats other than delimited text, and the finding, hashing and unpacking of files."""

import gzip
import hashlib
import io
import json
import threading
import zipfile
from datetime import UTC, date, datetime, time, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import geopandas
import polars as pl
import pytest

from auditkit.core.errors import AuditError
from tests.inputs import town

MOMENT = datetime(2024, 3, 5, 13, 45)
TEXT = "time,count\n2024-03-05 13:45,2\n"


def parquet(**columns):
    pl.DataFrame(columns).write_parquet(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.parquet", parquet(time=[MOMENT], count=[2])),
        ("a.parquet", parquet(time=["3/5/2024 1:45 PM"], count=["2"])),
        ("a.parquet", parquet(time=[datetime(2024, 3, 5, 19, 45, tzinfo=UTC)], count=[2.0])),
        (
            "a.XLSX",
            town.workbook(Notes=[["About"]], Data=[[], [None, "time", "count"], [None, MOMENT, 2]]),
        ),
        ("a.json", '[{"time": "2024-03-05T13:45:00.000", "count": 2}]'),
        ("a.json", '{"total": 1, "results": [{"time": 1709667900000, "count": "2"}]}'),
        ("a.jsonl", '{"time": "2024-03-05 13:45", "count": 2, "tags": []}\n'),
        (
            "a.json.gz",
            gzip.compress(b'{"features": [{"attributes": {"time": 1709667900, "count": 2}}]}'),
        ),
        ("a.zip", town.zipped({"readme.txt": "Hello", "x/a.csv": TEXT, "__MACOSX/._a.csv": TEXT})),
    ],
    ids=lambda value: value if str(value).startswith("a.") else "",
)
def test_one_row_in_every_format(events, name, content):
    records = events(content, "time count", name, "America/Chicago", date_order="month_first")
    assert records.rows.rows() == [(MOMENT, 2)]


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet"])
def test_typed_dates_and_times_in_two_columns(events, name):
    day, clock = date(2024, 3, 5), time(13, 45)
    content = (
        parquet(d=[day], t=[clock])
        if "parquet" in name
        else town.workbook(A=[["d", "t"], [day, clock]])
    )
    assert events(content, {"time": ["d", "t"]}, name).rows["time"].item() == MOMENT


def test_parquet_durations_and_lists(events):
    clock, kinds = timedelta(hours=13, minutes=45), ["Theft", "Arson"]
    content = parquet(d=[date(2024, 3, 5)], t=[clock], k=[kinds])
    rows = events(content, {"time": ["d", "t"], "category": "k"}, "a.parquet").rows
    assert rows["time", "category"].row(0) == (MOMENT, "Theft; Arson")


def test_a_duration_of_over_a_day_is_not_taken_for_a_time_of_day(events):
    clocks = [timedelta(hours=13, minutes=45)] * 200 + [timedelta(hours=37, minutes=45)]
    content = parquet(d=[date(2024, 3, 5)] * len(clocks), t=clocks)
    rows = events(content, {"time": ["d", "t"]}, "a.parquet").rows
    assert (rows["time"] == MOMENT).sum() == 200


def test_parquet_and_text_in_one_dataset(events, tmp_path):
    (tmp_path / "b.parquet").write_bytes(parquet(time=[MOMENT], count=[3]))
    records = events(TEXT, "time count", file=["events.csv", "b.parquet"])
    assert records.rows.rows() == [(MOMENT, 3), (MOMENT, 2)]


def test_several_sheets_that_fit_are_never_chosen_between(events):
    book = town.workbook(A=[["time"], [MOMENT]], B=[["time"], [MOMENT], [MOMENT]])
    with pytest.raises(AuditError, match="2 sheets or layers that fit: A, B"):
        events(book, name="a.xlsx")
    assert [events(book, name="a.xlsx", sheet=each).rows.height for each in "b*"] == [2, 3]
    with pytest.raises(AuditError, match='no sheet or layer named "C"'):
        events(book, name="a.xlsx", sheet="C")


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "parquet", "json", "zip", "gpkg", "shp", "kml"])
def test_a_damaged_file_is_named(events, suffix):
    with pytest.raises(AuditError, match=f"a.{suffix}") as error:
        events(b"PK\x03\x04 and no more", name=f"a.{suffix}")
    assert error.value.problems[0].key == ("data", "crimes", "file")


@pytest.mark.parametrize("name", ["a.shp", "a.gpkg", "a.kml", "a.geojson"])
def test_points_and_polygons_in_map_formats(inputs, tmp_path, name):
    areas = geopandas.GeoDataFrame.from_features(json.loads(town.FILES["town.geojson"]), crs=4326)
    areas = areas.rename(columns={"id": "beat"}).to_crs(4326 if name == "a.kml" else 2263)
    driver = "LIBKML" if name == "a.kml" else None
    areas.to_file(tmp_path / f"town_{name}", driver)
    areas.set_geometry(areas.representative_point()).iloc[[1]].to_file(tmp_path / name, driver)
    data = {
        "town": {"kind": "areas", "file": f"town_{name}", "columns": {"id": "beat"}},
        "crimes": {"kind": "events", "file": name, "period": {"start": "2024", "end": "2024"}},
    }
    made = inputs(data, deployment=town.TARGETED)
    assert made.records("crimes").rows["area"].to_list() == [1]
    assert len(made.ledgers()["town"].files) == (5 if name == "a.shp" else 1)


def test_a_file_named_twice_or_downloaded_twice_is_read_once(events, tmp_path):
    (tmp_path / "events (1).csv").write_text(TEXT)
    (tmp_path / "~$events.csv").write_text("a lock file")
    records = events(TEXT, file=["*.csv", "./events.csv"])
    assert records.ledger.rows_read == 1
    assert list(town.faults(records)) == ["copied_files"]


def test_brackets_in_a_name_are_not_a_pattern(events):
    assert events(TEXT, name="crimes [2024].csv").ledger.files[0].name == "crimes [2024].csv"


def test_a_hash_is_checked(events):
    digest = hashlib.sha256(TEXT.encode()).hexdigest()
    assert events(TEXT, sha256=digest.upper()).ledger.files[0].sha256 == digest
    with pytest.raises(AuditError, match=digest) as error:
        events(TEXT, sha256="0" * 64)
    assert error.value.problems[0].key == ("data", "crimes", "sha256")


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx", "a.csv.gz", "a.json.gz"])
def test_a_file_that_unpacks_beyond_reason_is_refused(events, monkeypatch, name):
    monkeypatch.setattr("auditkit.inputs.files._ALWAYS_ALLOWED_BYTES", 10**6)
    huge = TEXT.encode() + b"\n" * 10**7
    with pytest.raises(AuditError, match="unpacks to more than"):
        events(
            gzip.compress(huge) if name.endswith("gz") else town.zipped({"a.csv": huge}), name=name
        )


def test_a_stray_cell_in_the_far_corner_of_a_sheet_is_refused(events):
    with zipfile.ZipFile(io.BytesIO(town.workbook(A=[["time"], [MOMENT], [7]]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = (
        parts[sheet].replace(b'r="A3"', b'r="XFD1048576"').replace(b'r="3"', b'r="1048576"')
    )
    with pytest.raises(AuditError, match=r"a\.xlsx cannot be read: Cell limit"):
        events(town.zipped(parts), name="a.xlsx")


@pytest.fixture
def listener():
    """A server on this machine, and the requests that it has had."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        do_HEAD = do_GET  # noqa: N815

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/a", asked
        server.shutdown()


def test_no_boundary_file_reaches_the_network(inputs, listener):
    url, asked = listener
    source = f"<SrcDataSource>/vsicurl/{url}.geojson</SrcDataSource>"
    virtual = f'<OGRVRTDataSource><OGRVRTLayer name="a">{source}</OGRVRTLayer></OGRVRTDataSource>'
    link = f"<NetworkLink><Link><href>{url}.kml</href></Link></NetworkLink>"
    files = {f"a.{suffix}": virtual for suffix in ("geojson", "shp", "gpkg", "kml", "vrt")}
    files["b.kml"] = (
        f'<kml xmlns="http://www.opengis.net/kml/2.2"><Document>{link}</Document></kml>'
    )
    for name in [*files, url, f"/vsicurl/{url}.shp"]:
        with pytest.raises(AuditError):
            inputs({"a": town.AREAS | {"file": name}}, files).areas("a")
    linked = town.layer(*town.FEATURES, crs={"type": "link", "properties": {"href": url}})
    assert len(inputs({"a": town.AREAS}, {"town.geojson": linked}).areas("a")) == 2
    assert asked == []


def test_rows_are_numbered_as_the_spreadsheet_shows_them(events):
    book = town.workbook(A=[[], [], [None, "time"], [None, MOMENT], [], [None, "soon"]])
    with pytest.raises(AuditError, match='row 6: "soon"'):
        events(book, name="a.xlsx")
