"""Rows put in the areas that an analysis works with, and areas chosen by id or by overlap."""

import numpy as np
import polars as pl
import shapely
from pyproj import CRS

from auditkit.core.arrays import Integers, Mask
from auditkit.core.errors import AuditError, Key, Problem, suggestion
from auditkit.geo.projection import move_points
from auditkit.inputs.datasets.areas import Areas
from auditkit.inputs.rows import Rows, severity_of
from auditkit.inputs.values import points, shapes, text

# A study area may be a small part of a city, but rows in the wrong projection all miss it.
_FEWEST_INSIDE = 0.001


def in_areas(
    frame: pl.DataFrame, crs: CRS | None, areas: Areas, read: Rows, key: Key
) -> pl.DataFrame:
    """The rows with `area`, null outside every one, and any `x` and `y` in the areas' projection.

    `frame` has `x` and `y` in `crs`, or else `area_id`.
    """
    name = read.source.name
    if crs and areas.crs:
        own = frame["x"].to_numpy(), frame["y"].to_numpy()
        x, y = move_points(*own, crs, areas.crs)
        points.blank_the_lost(x, y)
        located = points.Points(x, y, areas.holding(x, y), areas.crs)
        placed, is_blank = frame.with_columns(located.columns()), frame["x"].is_null()
    elif "area_id" in frame.columns:
        cells = frame["area_id"].fill_null("")
        area = text.by_distinct(cells, lambda ids: text.find(ids, areas.ids))
        placed, is_blank = frame.with_columns(area=area), cells == ""
    else:
        fix = f"Give data.{name}.columns an area, or coordinates and areas that have shapes."
        raise AuditError(f'Nothing puts the rows of "{name}" in these areas.', fix, key)
    if placed["area"].count() <= _FEWEST_INSIDE * len(placed):
        if is_blank.any() and (~is_blank).sum() <= _FEWEST_INSIDE * len(placed):
            raise _no_locations(read, is_blank, by_point=bool(crs and areas.crs))
        fix, detail = "Check that both use the same ids.", ""
        if crs and areas.crs:
            fix, detail = points.mismatch(*own, crs, areas)
        raise AuditError(f'The rows of "{name}" do not fall in these areas.\n{detail}', fix, key)
    is_in_ledger = read.left_out_for("no_location").any()
    if (unplaced := int(is_blank.sum())) and not is_in_ledger:
        share = unplaced / len(placed)
        read.report("rows_without_place", severity_of(share), rows=unplaced, share=share)
    return placed.drop("area_id", strict=False)


def _no_locations(read: Rows, is_blank: pl.Series, by_point: bool) -> AuditError:
    columns = getattr(read.source.spec, "columns", None)
    roles = ("x", "y", "location") if by_point else ("area",)
    headers = [f'"{each}"' for role in roles if (each := getattr(columns, role, None))]
    rows = "every row" if is_blank.all() else "nearly every row"
    return AuditError(
        f'The location is missing from {rows} of "{read.source.name}" that the audit asked for.',
        f"Check that the file has values under {' and '.join(headers)}, or name other columns."
        if headers
        else "Check that the file holds points, and that their coordinates are numbers.",
        (*read.source.key, "columns" if headers else "file"),
    )


def listed(areas: Areas, ids: list[str], key: Key) -> Mask:
    places = text.find(text.strings(ids), areas.ids)
    if places.has_nulls():
        raise AuditError.of(
            Problem(f'No area has the id "{ids[i]}".', _nearest_area(ids[i], areas), (*key, i))
            for i in places.is_null().arg_true()[:20]
        )
    return areas.mask_of(places.to_numpy())


def numbered(areas: Areas, area: pl.Series, cells: pl.Series, key: Key) -> Integers:
    """Each area's value among the `cells` of its rows, as a number from 1; 0 if all are blank."""
    rows = pl.DataFrame({"area": area, "value": cells}).drop_nulls().unique()
    values = text.caseless(text.as_id(rows["value"].cast(pl.String)))
    rows = rows.with_columns(value=values).filter(~text.is_blank(values)).unique().sort("area")
    if len(twice := rows["area"].filter(rows["area"].is_duplicated())):
        raise AuditError(
            f'The rows of the area "{areas.ids[twice[0]]}" have more than one value here.',
            "Name a column that holds one value for each area.",
            key,
        )
    numbers = np.zeros(len(areas), dtype=np.int64)
    numbers[rows["area"].to_numpy()] = rows["value"].rank("dense").to_numpy()
    return numbers


def _nearest_area(typed: str, areas: Areas) -> str:
    if (named := text.find(text.strings([typed]), areas.names)[0]) is not None:
        return f'That is the name of the area whose id is "{areas.ids[named]}".'
    # difflib takes minutes over the cells of a fine grid, so it sees those that sort nearby.
    ordered = text.strings(areas.ids).sort()
    at = ordered.search_sorted(typed)
    return suggestion(
        typed, areas.ids if len(areas) < 5_000 else ordered[max(at - 500, 0) : at + 500]
    )


def overlapping(areas: Areas, other: Areas, key: Key) -> Mask:
    if areas.shapes is None or other.shapes is None:
        raise no_shapes(key)
    if not (mask := areas.overlapping(other)).any():
        theirs, ours = (shapely.get_coordinates(each.lonlat()).T for each in (other, areas))
        raise AuditError(
            f"These shapes overlap none of the areas.\nIn degrees they have "
            f"{shapes.extent(*theirs)};\nthe areas have {shapes.extent(*ours)}.",
            "Check the crs of both datasets.",
            key,
        )
    return mask


def no_shapes(key: Key) -> AuditError:
    return AuditError(
        "This needs areas that have shapes.",
        "Add a boundary file under data, and name it as deployment.areas.",
        key,
    )
