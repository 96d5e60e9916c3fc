"""An areas dataset, read: its shapes, and who lives in each."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import polars as pl
import shapely
from pyproj import CRS

from auditkit.core.arrays import Floats, Shapes
from auditkit.core.errors import AuditError, Key
from auditkit.geo import polygons
from auditkit.geo.projection import DEGREES, local_projection, move_shapes, with_short_edges
from auditkit.inputs.datasets import census
from auditkit.inputs.datasets.areas import Areas, Group
from auditkit.inputs.filters import apply_own_filter, matching_where
from auditkit.inputs.rows import MOST_UNMATCHED, Rows
from auditkit.inputs.source import Column
from auditkit.inputs.spec.crime_and_places import GroupColumns, Residents
from auditkit.inputs.values import ids, numbers, text
from auditkit.inputs.values.shapes import SET_CRS, crs_of, extent, on_earth, read_shapes


@dataclass(frozen=True)
class Layer:
    areas: Areas
    rows: Rows
    area: pl.Series
    """Each row's place among the areas; null if it was left out."""


def read_layer(
    rows: Rows, id_column: Column | None, name: Column | None, shape: Column | None
) -> Layer:
    apply_own_filter(rows)
    shapes, crs = projected_shapes(rows, shape) if shape else (None, None)
    if id_column:
        known = ids.named_areas(rows, id_column, is_boundary_file=True)
        area, _ = ids.match_areas(rows, id_column, known)
        rows.reject("no_id", area.is_null(), [id_column], "Name a column that every shape fills.")
    else:
        known = [str(number + 1) for number in rows.used.arg_true()]
        area = rows.used.cast(pl.Int32).cum_sum() - 1
    area = area.set(~rows.used, None)
    members = area.to_frame("area").with_row_index().drop_nulls().group_by("area").agg("index")
    parts = members.sort("area")["index"].to_list()
    areas = Areas(known, known)
    if name:
        names = text.tidy(rows[name]["text"]).to_list()
        first = [min(filter(None, (names[i] for i in part)), default="") for part in parts]
        areas = replace(areas, names=[a or b for a, b in zip(first, known, strict=True)])
    if shapes is not None:
        joined = [
            shapely.union_all(shapes[part]) if part[1:] else shapes[part[0]] for part in parts
        ]
        areas = replace(areas, shapes=np.array(joined, object), crs=crs)
    if several := [each for each, part in zip(known, parts, strict=True) if part[1:]]:
        rows.choose("shapes_joined", ids=several[:20], count=len(several))
    return Layer(areas, rows, area)


def projected_shapes(rows: Rows, column: Column) -> tuple[Shapes, CRS]:
    drawn = read_shapes(rows[column]["wkb"])
    own = [crs_of(rows.source, table) for table in rows.tables]
    points, owner = shapely.get_coordinates(drawn, return_index=True)
    drawn[owner[~(np.abs(points) < 1e12).all(axis=1)]] = None
    shapes = polygons.repaired(drawn)
    fix = "Areas need polygons, and these are points or lines. A file of points is of kind events."
    is_empty = pl.Series(shapely.is_empty(shapes))
    is_other_shape = pl.Series(np.isin(shapely.get_dimensions(drawn), (0, 1)))
    if (is_other_shape & rows.used).sum() * 2 < (is_empty & rows.used).sum():
        fix = "Each needs an outline whose coordinates are numbers. Export the file again."
    rows.reject("no_shape", is_empty, [column], fix)
    used = rows.used.to_numpy()
    if invalid := int((~shapely.is_valid(drawn) & used).sum()):
        rows.report("shapes_repaired", "note", count=invalid)
    shapes[~used] = None
    parts = list(zip(own, rows.table_slices(), strict=True))
    lonlat = np.concatenate([_in_degrees(rows, shapes[part], crs) for crs, part in parts])
    target = local_projection(*shapely.total_bounds(lonlat))
    rows.choose("projection", name=target.name)
    moved = [move_shapes(with_short_edges(shapes[part], crs), crs, target) for crs, part in parts]
    return polygons.repaired(np.concatenate(moved)), target


def _in_degrees(rows: Rows, shapes: Shapes, crs: CRS) -> Shapes:
    lonlat = move_shapes(shapes, crs, DEGREES)
    if not on_earth(*shapely.get_coordinates(lonlat).T).all():
        raise AuditError(
            f'The shapes of "{rows.source.name}" have '
            f"{extent(*shapely.get_coordinates(shapes).T)}.\n"
            f"In {crs.name} that is nowhere on Earth: longitude, x, runs from -180 to 180, and "
            "latitude, y, from -90 to 90.",
            SET_CRS,
            (*rows.source.key, "crs"),
        )
    return lonlat


def figure_columns(spec: Residents, key: Key) -> list[Column]:
    named: dict[Key, str | None] = {
        ("columns", "population"): spec.columns.population,
        ("columns", "income"): spec.columns.income,
    }
    for label, group in spec.groups.items():
        if isinstance(group, GroupColumns):
            named |= {("groups", label, role): header for role, header in group}
        else:
            named["groups", label] = group
    pack = numbers.compact_estimates
    return [Column(header, (*key, *path), pack) for path, header in named.items() if header]


def join(rows: Rows, named: list[Column], spec: Residents, areas: Areas) -> pl.Series:
    """Each row's place among the areas. A census table may well cover more than they do."""
    whole = [Column(census.WHOLE_ID, named[0].key)] if census.id_parts(spec) else []
    # A boundary file may give a tract's whole id, or only its last part.
    matches = {
        each: ids.match_areas(rows, each, areas.ids)
        for each in (whole if named[1:] else named + whole)
    }
    column = max(matches, key=lambda each: matches[each][0].drop_nulls().n_unique())
    area, blank = matches[column]
    rows.reject("no_id", blank, [column], "Name a column that every row fills.")
    found = areas.mask_of(area.filter(rows.used).drop_nulls().to_numpy())
    if (~found).mean() > MOST_UNMATCHED:
        ids.refuse_rounded(rows, column, text.by_distinct(rows[column]["text"], ids.is_rounded))
        ids.reject_unknown(rows, column, area.is_null(), areas.ids)
    elif not found.all():
        ids.list_unknown(rows, column, area.is_null(), areas.ids)
    rows.leave_out("unknown_area", area.is_null())
    return area.set(~rows.used, None)


def with_residents(areas: Areas, rows: Rows, area: pl.Series, spec: Residents, key: Key) -> Areas:
    """The areas with their figures. `area` gives each row's place among them."""
    in_use = matching_where(rows, spec.where, (*key, "where"), rows.used)
    columns = {each.header: each for each in figure_columns(spec, key)}

    @cache
    def figure(header: str | None, beside: str | None = None) -> Floats | None:
        """One column of margins may serve every group, each in the rows `beside` its count."""
        if not header:
            return None
        among = in_use & rows[columns[beside]]["value"].is_not_null() if beside else in_use
        return _figures(rows, columns[header], area.set(~among, None), areas)

    population, groups = figure(spec.columns.population), {}
    for label, each in spec.groups.items():
        group = each if isinstance(each, GroupColumns) else GroupColumns(count=each)
        count = figure(group.count)
        assert count is not None
        of = figure(group.of) if group.of else population
        groups[label] = Group(count, of, figure(group.margin, group.count))
    unknown = ~areas.mask_of(area.filter(in_use).drop_nulls().to_numpy())
    if population is not None:
        unknown |= np.isnan(population)
    if lacking := [areas.ids[i] for i in np.flatnonzero(unknown)]:
        rows.report("areas_without_residents", "warning", ids=lacking[:20], count=len(lacking))
    income = figure(spec.columns.income)
    return replace(areas, population=population, income=income, groups=groups)


def _figures(rows: Rows, column: Column, area: pl.Series, areas: Areas) -> Floats:
    values, unreadable = numbers.read_numbers(rows, column, rows[column])
    unreadable = (unreadable | (values < 0)).fill_null(False) & area.is_not_null()
    fix = "Check that this column holds numbers of zero or more."
    if cells := rows.limit("unreadable_count", unreadable, [column], fix):
        rows.report("unreadable_cells", "note", column=column.header, count=cells)
    known = pl.DataFrame({"area": area, "value": values.set(unreadable, None)})
    differ = pl.col("value").drop_nulls().n_unique().over("area") > 1
    if (conflicting := known.select(differ & pl.col("area").is_not_null()).to_series()).any():
        raise rows.error(
            f'Rows for the same area give different figures for "{column.header}".',
            "Keep one row for each area. If the table covers several years, choose one with where.",
            conflicting,
            [column],
        )
    if (known := known.drop_nulls()).is_empty():
        raise rows.error(f'"{column.header}" holds no numbers.', fix, area.is_not_null(), [column])
    figures = np.full(len(areas), np.nan)
    figures[known["area"].to_numpy()] = known["value"].to_numpy()
    return figures
