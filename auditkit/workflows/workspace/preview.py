"""What a dataset holds, for someone who has yet to choose their questions.

Whoever sees where crime fell can choose the areas that give the answer they want. So nothing here
counts events by area or by date: labels are totalled over the whole file, the map marks only where
there are rows, and the figures in a table of counts are hidden.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from auditkit.core import offences
from auditkit.core.errors import AuditError, Problem
from auditkit.inputs.ledger import Ledger
from auditkit.inputs.spec.system_records import kind_of
from auditkit.spec import Spec, parse_spec
from auditkit.workflows.workspace.audit_folder import SPEC_NAME, AuditFolder, Content
from auditkit.workflows.workspace.data_files import datasets_of, files_of
from auditkit.workflows.workspace.editing import rewritten, value_at

if TYPE_CHECKING:
    import polars as pl

    from auditkit.inputs.catalogue import Inputs
    from auditkit.inputs.datasets.areas import Areas

MAP_SIDE = 1000
MOST_AREAS = 3_000
MOST_LABELS = 1_000
_DOT_SIDE = 10
_FIRST_ROWS = 5
_ROLES_SHOWN_IN_COUNTS = ("area", "time", "period", "category")


@dataclass(frozen=True)
class Area:
    id: str
    name: str
    outline: str = ""
    """An SVG path, if the area has a shape."""


@dataclass(frozen=True)
class Map:
    areas: list[Area]
    dots: str = ""
    """An SVG path with a mark wherever there is at least one row."""
    width: int = MAP_SIDE
    height: int = MAP_SIDE

    @property
    def is_drawn(self) -> bool:
        return bool(self.dots or any(each.outline for each in self.areas))


@dataclass(frozen=True)
class FirstRows:
    headers: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    hides_counts: bool = False

    def without_counts(self, dataset: Content) -> "FirstRows":
        """Records whose columns have yet to be named may turn out to be a table of counts."""
        if kind_of(dataset) == "counts":
            figure = r"\d+"
        elif kind_of(dataset) in ("events", "") and not dataset.get("columns"):
            figure = r"^\s*\d[\d,]*(\.0+)?\s*$"
        else:
            return self
        roles = (value_at(dataset, ("columns", role)) or [] for role in _ROLES_SHOWN_IN_COUNTS)
        shown = [each for role in roles for each in (role if isinstance(role, list) else [role])]
        rows = [
            [
                cell if header in shown else re.sub(figure, "#", cell)
                for header, cell in zip(self.headers, row, strict=True)
            ]
            for row in self.rows
        ]
        return FirstRows(self.headers, rows, hides_counts=rows != self.rows)


@dataclass
class Preview:
    first_rows: FirstRows = field(default_factory=FirstRows)
    problems: tuple[Problem, ...] = ()
    """Why it cannot be read as the spec describes it. Only the first rows are then known."""
    ledger: Ledger | None = None
    warnings: list[str] = field(default_factory=list)
    labels: list[tuple[str, float]] = field(default_factory=list)
    """The categories with their counts, the commonest first."""
    groups: dict[str, list[str]] = field(default_factory=dict)
    """The labels that seem to make up each of the usual groups of offences."""
    unmatched_addresses: list[str] = field(default_factory=list)
    map: Map | None = None


def context_of(content: Content, name: str) -> Content:
    """The part of a spec that the reading of one dataset depends on."""
    data = datasets_of(content)
    layers = {each: data[each] for each in data if kind_of(data[each]) == "areas"}
    own = {name: data[name]}
    return {"timezone": content.get("timezone"), "data": own if name in layers else own | layers}


def version_of(audit: AuditFolder, context: Content) -> str:
    """Changes whenever a preview would."""
    stats = [(each, each.stat()) for each in files_of(audit, context["data"])]
    return repr((context, [(path, each.st_size, each.st_mtime_ns) for path, each in stats]))


def preview(audit: AuditFolder, name: str, context: Content) -> Preview:
    from auditkit.inputs.catalogue import Inputs  # slow to import

    found, dataset = Preview(), context["data"][name]
    try:
        found.first_rows = _first_rows(audit, dataset).without_counts(dataset)
        _read(found, Inputs(_spec(context), audit.path), name)
    except AuditError as error:
        found.problems = error.problems
    return found


def first_rows(audit: AuditFolder, name: str, context: Content) -> FirstRows:
    """As the file has them, counts and all. There are none if it cannot be opened."""
    with suppress(AuditError):
        return _first_rows(audit, context["data"][name])
    return FirstRows()


def grid_map(audit: AuditFolder, grid: Content, context: Content) -> Map | None:
    """The cells of a grid, from which to pick the treated ones."""
    from auditkit.inputs.catalogue import Inputs

    with suppress(AuditError):
        spec = _spec(context | {"deployment": {"start": "1", "areas": grid}})
        assert spec.deployment
        assert spec.deployment.areas
        return _map(Inputs(spec, audit.path).layer(spec.deployment.areas, ("deployment",)))
    return None


def _spec(context: Content) -> Spec:
    """With only these parts, so that a mistake elsewhere does not stop a preview."""
    content = {"format": "1", "title": "Preview", "system": {"name": "Preview"}, **context}
    return parse_spec(rewritten("format: 1\n", content).encode(), Path(SPEC_NAME))


def _first_rows(audit: AuditFolder, dataset: Content) -> FirstRows:
    from auditkit.inputs.recognition.survey import preview as tables_of

    audit.refuse_links()
    if not (files := files_of(audit, {"file": dataset.get("file")})):
        return FirstRows()
    tables = tables_of(files[0], _FIRST_ROWS)
    named = (each for each in tables if each.sheet == dataset.get("sheet"))
    if (table := next(named, tables[0] if tables else None)) is None:
        return FirstRows()
    return FirstRows(
        table.rows.columns, [[cell or "" for cell in row] for row in table.rows.rows()]
    )


def _read(found: Preview, inputs: "Inputs", name: str) -> None:
    from auditkit.workflows.init.trial import commonest

    kind = inputs.spec.data[name].kind
    found.ledger = inputs.ledger(name)
    found.warnings = [each.message for each in inputs.findings if each.subject == f"data.{name}"]
    if kind == "areas":
        found.map = _map(inputs.areas(name))
    elif kind == "predictions":
        found.map = _map(inputs.predictions(name).places)
    elif kind == "patrols":
        patrols = inputs.patrols(name)
        found.map = _map_of_rows(inputs, patrols.rows, patrols.crs, None)
    elif kind in ("events", "counts"):
        records = inputs.records(name)
        if records.category:
            found.labels = commonest(records.rows)[:MOST_LABELS]
            found.groups = offences.grouped(list(dict(found.labels)), records.category.header)
        if getattr(inputs.spec.data[name].columns, "address", None):
            found.unmatched_addresses = sorted(inputs.unmatched_addresses(name))
        found.map = _map_of_rows(inputs, records.rows, records.crs, records.areas)


def _map_of_rows(
    inputs: "Inputs", rows: "pl.DataFrame", crs: Any, named: "Areas | None"
) -> Map | None:
    """Over the first boundaries that can be read, so that a wrong position is plain to see."""
    if "x" not in rows.columns or not (points := rows.select("x", "y").drop_nulls()).height:
        return _map(named) if named else None
    for name, dataset in inputs.spec.data.items():
        with suppress(AuditError):
            if dataset.kind == "areas" and (areas := inputs.areas(name)).shapes is not None:
                return _drawn(areas, areas.shapes_in(crs), points)
    return _drawn(named, [], points)


def _map(areas: "Areas") -> Map | None:
    if len(areas) > MOST_AREAS:
        return None
    return _drawn(areas, [] if areas.shapes is None else areas.shapes, None)


def _drawn(areas: "Areas | None", shapes: Any, points: "pl.DataFrame | None") -> Map:
    import numpy as np
    import polars as pl
    import shapely

    listed = list(zip(areas.ids, areas.names, strict=True)) if areas else []
    listed = listed if len(listed) <= MOST_AREAS else []
    corners = [shapely.total_bounds(shapes).reshape(2, 2)] if len(shapes) else []
    if points is not None:  # a few stray rows must not shrink the city to a speck
        corners += [points.quantile(share).to_numpy() for share in (0.002, 0.998)]
    if not corners:
        return Map([Area(*each) for each in listed])
    (west, south), (east, north) = np.vstack(corners).min(axis=0), np.vstack(corners).max(axis=0)
    scale = MAP_SIDE / max(east - west, north - south, 1)
    width, height = (max(round(side * scale), _DOT_SIDE) for side in (east - west, north - south))
    outlines = [""] * len(listed)
    if len(shapes) and listed:
        moved = shapely.transform(shapes, lambda xy: (xy - [west, north]) * [scale, -scale])
        outlines = [_outline(each) for each in shapely.simplify(moved, 0.3)]
    dots = ""
    if points is not None:
        squares = points.select(
            ((pl.col("x") - west) * scale / _DOT_SIDE).round() * _DOT_SIDE,
            ((north - pl.col("y")) * scale / _DOT_SIDE).round() * _DOT_SIDE,
        ).filter(pl.col("x").is_between(0, width), pl.col("y").is_between(0, height))
        dots = "".join(f"M{x:.0f} {y:.0f}h0" for x, y in squares.unique().sort("x", "y").rows())
    drawn = [Area(*each, outline) for each, outline in zip(listed, outlines, strict=True)]
    return Map(drawn, dots, width, height)


def _outline(shape: Any) -> str:
    import shapely

    rings = shapely.get_rings(shapely.get_parts(shape))
    return "".join(f"M{' '.join(f'{x:.1f} {y:.1f}' for x, y in ring.coords)}Z" for ring in rings)
