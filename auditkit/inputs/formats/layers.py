"""Shapefiles, GeoPackages, KML, TopoJSON and file geodatabases, through GDAL.

GDAL picks its driver by a file's content, and some drivers fetch what the content names. So it
sees only a private copy of a file that starts as its format must, and has no usable network.
"""

import io
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree.ElementTree import iterparse

import polars as pl
import pyogrio
from bs4.dammit import UnicodeDammit

from auditkit.core.errors import AuditError
from auditkit.inputs.files import MOST_BYTES_AT_ONCE, File
from auditkit.inputs.formats.table import GEOMETRY, Table, cell_text, of_frame

_SIGNATURES = {".shp": b"\x00\x00\x27\x0a", ".gpkg": b"SQLite format 3\x00"}
_GEODATABASE_PART = re.compile(r"(?i)a[0-9a-f]{8}\.gdbtabl[ex]")
_OFFLINE = {"GDAL_HTTP_PROXY": "offline://", "GDAL_HTTPS_PROXY": "offline://"}


def open_tables(file: File) -> list[Table]:
    content = file.read()
    if not _starts_properly(content, file.suffix):
        raise AuditError(
            f"{file.name} does not hold what the ending of its name says.",
            "Download it again, or export it as GeoJSON.",
        )
    companions = file.companions()
    if file.suffix == ".shp" and ".shx" not in (each.suffix for each in companions):
        raise AuditError(
            f"{file.name} is only one part of a shapefile.",
            "Keep its .shx, .dbf and .prj files beside it, or name the zip that holds them all.",
        )
    parts = {each.suffix: each.read() for each in companions} | {file.suffix: content}
    if ".dbf" in parts and ".cpg" not in parts and _is_utf_8(parts[".dbf"]):
        parts[".cpg"] = b"UTF-8"
    copies = {f"layer{suffix}": each for suffix, each in parts.items()}
    return _tables(file, copies, f"layer{file.suffix}")


def of_topology(file: File, document: dict[str, Any]) -> list[Table]:
    kept = {
        key: document[key] for key in ("type", "transform", "objects", "arcs") if key in document
    }
    # GDAL would pass over a transform that is not all numbers, and misplace every shape.
    if "transform" in kept:
        kept["transform"] = {
            key: [*map(float, kept["transform"][key])] for key in ("scale", "translate")
        }
    return _tables(
        file, {"layer.topojson": json.dumps(kept).encode()}, "layer.topojson", "TopoJSON:"
    )


def of_geodatabases(archive: File, members: list[File]) -> list[Table]:
    """The layers of each geodatabase in a zip, where it is a folder of numbered tables."""
    folders: dict[PurePath, dict[str, bytes]] = {}
    size = 0
    for member in members:
        if _GEODATABASE_PART.fullmatch(member.name):
            content = member.read()
            archive.check_size(size := size + len(content), MOST_BYTES_AT_ONCE)
            copies = folders.setdefault(PurePath(member.member).parent, {})
            copies[f"layers.gdb/{member.name.lower()}"] = content
    return [table for each in folders.values() for table in _tables(archive, each, "layers.gdb")]


def _tables(file: File, copies: dict[str, bytes], opened: str, driver: str = "") -> list[Table]:
    with TemporaryDirectory() as folder, _offline_and_quiet():
        for name, content in copies.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(content)
        path = f"{driver}{Path(folder, opened)}"
        layers = [name for name, _ in pyogrio.list_layers(path)]
        return [_table(file, path, layer, len(layers) > 1) for layer in layers]


def _is_utf_8(dbf: bytes) -> bool:
    """With no .cpg, GDAL would take it for Latin-1, or for the code page that its header names."""
    start = int.from_bytes(dbf[8:10], "little")
    names = b"".join(dbf[at : at + 11] for at in range(32, start - 1, 32))
    decoded = UnicodeDammit(names + dbf[start:], ["utf-8", "latin-1"])
    return decoded.original_encoding == "utf-8"


def _starts_properly(content: bytes, suffix: str) -> bool:
    if suffix in _SIGNATURES:
        return content.startswith(_SIGNATURES[suffix])
    _, root = next(iterparse(io.BytesIO(content), ["start"]))
    return bool(root.tag.rpartition("}")[2] == "kml")


@contextmanager
def _offline_and_quiet() -> Iterator[None]:
    before = {name: pyogrio.get_gdal_config_option(name) for name in _OFFLINE}
    pyogrio.set_gdal_config_options(_OFFLINE)
    try:
        # GDAL warns of faults in shapes, which are repaired and reported later.
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        pyogrio.set_gdal_config_options(before)


def _table(file: File, path: str, layer: str, is_one_of_many: bool) -> Table:
    about, _, shapes, fields = pyogrio.raw.read(path, layer, force_2d=True, datetime_as_string=True)
    columns = [
        pl.Series(name, [cell_text(value) for value in values.tolist()], pl.String)
        for name, values in zip(about["fields"], fields, strict=True)
    ]
    if shapes is not None:
        columns.append(pl.Series(GEOMETRY, shapes.tolist(), pl.Binary))
    name = f'{file.name}, layer "{layer}"' if is_one_of_many else file.name
    sheet = Path(file.name).stem if file.suffix == ".shp" else layer
    return of_frame(name, pl.DataFrame(columns), sheet, about["crs"])
