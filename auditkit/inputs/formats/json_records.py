"""JSON: a list of records, a record on each line, GeoJSON, TopoJSON or a portal's answer."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np
import polars as pl
import shapely
from pydantic_core import to_json

from auditkit.core.errors import AuditError
from auditkit.inputs.files import MOST_BYTES_AT_ONCE, File
from auditkit.inputs.formats.delimited import BLOCK_BYTES, texts
from auditkit.inputs.formats.table import GEOMETRY, Page, Table, cell_text, of_frame

_Record = dict[str, Any]
_POSITIONS = ("coordinates", "x", "y", "arcs")


def open_tables(file: File) -> list[Table]:
    documents = list(_documents("".join(texts(file, BLOCK_BYTES, MOST_BYTES_AT_ONCE))))
    document = documents[0] if len(documents) == 1 else documents
    outer = document if isinstance(document, dict) else {}
    if outer.get("type") == "Topology":
        from auditkit.inputs.formats import layers  # GDAL takes most of a second to load

        tables = layers.of_topology(file, _unquoted(outer))
        return [replace(each, crs=_crs(outer)) for each in tables]
    records = _records(document)
    if not all(isinstance(record, dict) for record in records):
        raise AuditError(
            f"{file.name} is JSON, but not a list of records with named fields.",
            "Export it as CSV or GeoJSON.",
        )
    are_features = "features" in outer or any(
        isinstance(each.get("geometry"), dict) for each in records
    )
    rows = [dict(_fields(_attributes(each) if are_features else each)) for each in records]
    names = dict.fromkeys(name for row in rows for name in row)
    columns = [pl.Series(name, [row.get(name) for row in rows], pl.String) for name in names]
    if any(each.get("geometry") for each in records if are_features):
        shapes = shapely.from_geojson([_geometry(each) for each in records], on_invalid="fix")
        for unread in np.flatnonzero(shapely.is_missing(shapes)):
            with suppress(ValueError):  # the row then has no shape, and is reported as such
                again = _geometry({"geometry": _unquoted(records[unread].get("geometry"))})
                shapes[unread] = shapely.from_geojson(again, on_invalid="fix")
        columns.append(pl.Series(GEOMETRY, shapely.to_wkb(shapes).tolist(), pl.Binary))
    table = of_frame(file.name, pl.DataFrame(columns), crs=_crs(outer))
    return [replace(table, page=_page(outer, records))]


def _documents(text: str) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(), 0
    while (at := json.decoder.WHITESPACE.match(text, at).end()) < len(text):  # type: ignore[attr-defined]
        document, at = decoder.raw_decode(text, at)
        yield document


def _records(document: Any) -> list[Any]:
    match document:
        case [[str(), *_] as names, *rows] if all(isinstance(row, list) for row in rows):
            # As the Census Bureau's API answers.
            return [dict(zip(map(str, names), row, strict=True)) for row in rows]
        case {"result": {"records": list(records)}}:  # CKAN's
            return [_named(document["result"].get("fields"), each) for each in records]
        case {"fields": [{"id": _}, *_] as fields, "records": list(records)}:  # CKAN's dump
            return [_named(fields, each) for each in records]
        case {"meta": {"view": {"columns": list(columns)}}, "data": list(rows)}:
            return [dict(_socrata_cells(columns, row)) for row in rows]
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    if "coordinates" in document and "type" in document:
        return [{"geometry": document}]
    if isinstance(document.get("features"), list):
        return list(document["features"])
    lists = [
        each
        for each in document.values()
        if isinstance(each, list) and each and isinstance(each[0], dict)
    ]
    return max(lists, key=len, default=[document])


def _named(fields: list[_Record], record: Any) -> Any:
    if not isinstance(record, list):
        return record
    return dict(zip((each["id"] for each in fields), record, strict=True))


def _socrata_cells(columns: list[_Record], row: list[Any]) -> Iterator[tuple[str, Any]]:
    """A row of rows.json as the portal's CSV has it, without Socrata's own bookkeeping."""
    for column, cell in zip(columns, row, strict=True):
        if isinstance(cell, list):
            parts = dict(zip(column.get("subColumnTypes", []), cell, strict=False))
            if "latitude" in parts:
                cell = f"({parts['latitude']}, {parts['longitude']})" if parts["latitude"] else None
        if column.get("dataTypeName") != "meta_data":
            yield column["name"], cell


def _attributes(feature: _Record) -> _Record:
    own = {name: value for name, value in feature.items() if name not in ("type", "geometry")}
    nested = own.pop("properties", None) or own.pop("attributes", None) or {}
    return own | dict(nested)


def _fields(record: _Record, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Nested fields are named by their path, as location.latitude."""
    for name, value in record.items():
        if not isinstance(value, dict):
            yield prefix + name, cell_text(value)
        elif value.get("type") == "Point":
            yield prefix + name, f"POINT ({' '.join(map(str, value.get('coordinates') or []))})"
        else:
            yield from _fields(value, f"{prefix}{name}.")


def _unquoted(value: Any, is_position: bool = False) -> Any:
    """Some exports put coordinates in quotes, which GEOS refuses and GDAL passes over."""
    match value:
        case str() if is_position:
            return float(value)
        case list():
            return [_unquoted(each, is_position) for each in value]
        case dict():
            return {
                name: each if name == "properties" else _unquoted(each, name in _POSITIONS)
                for name, each in value.items()
            }
    return value


def _geometry(feature: _Record) -> bytes | None:
    match feature.get("geometry"):
        case {"x": float() | int() as x, "y": float() | int() as y}:
            return to_json({"type": "Point", "coordinates": [x, y]})
        case {"type": _} as geometry:
            return to_json(geometry)
        case {"rings": [_, *_] as rings}:  # Esri lists outlines and holes alike
            outlines = [shapely.Polygon([point[:2] for point in ring]) for ring in rings]
            area = reduce(shapely.symmetric_difference, shapely.make_valid(outlines))
            return str(shapely.to_geojson(area)).encode()
    return None


def _page(document: _Record, records: list[_Record]) -> Page | None:
    match document:
        case {"result": {"records": list(), "total": int(total)} as result}:  # CKAN's
            ids = tuple(
                each.get("_id") or (result.get("offset"), place, to_json(each))
                for place, each in enumerate(records)
            )
            if result.get("total_was_estimated"):
                return Page(ids, has_more=len(ids) == result.get("limit"))
            query = repr([result.get(key) for key in ("resource_id", "filters", "q")])
            return Page(ids, total=total, query=query)
        case {"exceededTransferLimit": True} | {"properties": {"exceededTransferLimit": True}}:
            return Page(_object_ids(document, records), has_more=True)
        case {"features": list()}:
            return Page(_object_ids(document, records))
    return None


def _object_ids(document: _Record, features: list[_Record]) -> tuple[int, ...]:
    """ArcGIS's own row numbers. Its GeoJSON gives them as each feature's id."""
    names = (document.get("objectIdFieldName"), "OBJECTID", "objectid", "ObjectId", "FID")
    rows = [_attributes(each) for each in features]
    columns = ([row.get(name) for row in rows] for name in names if isinstance(name, str))
    for ids in (*columns, [each.get("id") for each in features]):
        if all(cell_text(each).isdecimal() for each in ids):
            return tuple(int(cell_text(each)) for each in ids)
    return ()


def _crs(document: _Record) -> str | None:
    match document:
        case {"crs": {"properties": {"name": str(name)}}}:
            return name
        case {"spatialReference": {"latestWkid": code} | {"wkid": code}}:
            return str(code)
    return None
