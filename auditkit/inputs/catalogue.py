"""Every dataset of a spec, read when first asked for."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from auditkit.core.arrays import Integers, Mask
from auditkit.core.errors import AuditError, Key, Problem
from auditkit.core.results import Finding, Statement
from auditkit.core.spec.filters import AreasWhere, Condition, Where
from auditkit.geo.grid import Grid, ground_under
from auditkit.geo.projection import move_points
from auditkit.inputs import filters
from auditkit.inputs.addresses.geocoding import MATCH, addresses_of
from auditkit.inputs.datasets import boundaries, placing
from auditkit.inputs.datasets.areas import Areas
from auditkit.inputs.datasets.boundaries import Layer, read_layer
from auditkit.inputs.datasets.events_and_counts import read_records
from auditkit.inputs.datasets.listings import Listing, Patrols, People, read_patrols, read_people
from auditkit.inputs.datasets.placing import in_areas
from auditkit.inputs.datasets.predictions import Predictions, read_predictions
from auditkit.inputs.datasets.records import Records
from auditkit.inputs.files import check_inside
from auditkit.inputs.ledger import Ledger
from auditkit.inputs.memory import remembered
from auditkit.inputs.rows import Rows
from auditkit.inputs.spec import crime_and_places, deployment, system_records
from auditkit.inputs.spec_needs import SpecNeeds
from auditkit.inputs.values import text

if TYPE_CHECKING:
    from auditkit.spec import Spec

MOST_CELL_MONTHS = 50_000_000


class Inputs:
    def __init__(self, spec: "Spec", data_dir: Path | None = None) -> None:
        if data_dir is not None:
            check_inside(spec, data_dir)
        self.spec = spec
        self._needs = SpecNeeds(spec, Path(data_dir or spec.folder))
        self._layers: dict[str, Layer] = {}
        self._records: dict[str, Records] = {}
        self._residents: dict[str, Rows] = {}
        self._listings: dict[str, Listing] = {}
        self._grids: dict[tuple[deployment.Grid, tuple[str, ...]], Areas] = {}

    def check_headers(self, known: Iterable[Problem] = ()) -> None:
        """One error for these and every missing file, sheet and column, reading no rows."""
        if problems := self._needs.problems(known):
            raise AuditError.of(problems)

    def areas(self, name: str) -> Areas:
        return self._layer(name).areas

    def area_rows(self, name: str) -> Rows:
        return self._layer(name).rows

    def layer(self, layer: str | deployment.Grid, key: Key) -> Areas:
        """An areas dataset by its name, or a grid laid over one or over the events."""
        if isinstance(layer, str):
            return self.areas(layer)
        events = () if layer.within else self._needs.events_under(key)
        if (layer, events) not in self._grids:
            boundary = (
                self.areas(layer.within) if layer.within else self._ground(events, layer, key)
            )
            if boundary.shapes is None:
                raise placing.no_shapes((*key, "within"))
            grid = Grid.over(boundary.shapes, layer.grid.metres, (*key, "grid"))
            self._grids[layer, events] = Areas(
                ids := grid.ids(), ids, grid.shapes(), boundary.crs, grid=grid
            )
        return self._grids[layer, events]

    def deployment_areas(self, dataset: str) -> Areas | None:
        """The deployment's areas, else those that the data names; None for one citywide series."""
        return self.records(dataset).areas

    def records(self, name: str) -> Records:
        if name not in self._records:
            is_evaluated = self._needs.is_evaluated(name)
            areas = self._declared_areas() if is_evaluated else None
            needs_place = is_evaluated and self._needs.is_targeted
            records = self._read_records(name, areas, needs_place)
            _check_grid_size(records)
            self._records[name] = records
        return self._records[name]

    def events_in(
        self, name: str, areas: Areas, nature: Condition | None, where: Where, key: Key
    ) -> pl.DataFrame:
        """Events or counts in any areas, whatever the deployment's are. `area` is null for a row
        outside them or with no place, and `x` and `y` are in the areas' projection."""
        records = self.records(name)
        rows = records.select(nature, where, key=key, anywhere=True)
        if records.areas is areas:
            return rows.drop(MATCH, strict=False)
        if records.areas and "area" in rows.columns:
            own_ids = text.strings(records.areas.ids).cast(pl.Categorical)
            rows = rows.with_columns(area_id=own_ids.gather(rows["area"]))
        if records.geocoding:
            rows = records.geocoding.without_guesses(rows, areas)
        return in_areas(rows, records.crs, areas, records.read, key)

    def unmatched_addresses(self, name: str) -> list[str]:
        """The distinct addresses of the rows that have no point, however many those are."""
        records = self._unplaced(name)
        lacks_point = records.typed["x"].is_null() if records.crs else True
        addresses = addresses_of(records.read, self._needs.checked(name).roles)
        return (
            addresses.filter(records.anywhere & lacks_point & (addresses != "")).unique().to_list()
        )

    def predictions(self, name: str) -> Predictions:
        listing = self._listing(name)
        assert isinstance(listing, Predictions)
        return listing

    def patrols(self, name: str) -> Patrols:
        listing = self._listing(name)
        assert isinstance(listing, Patrols)
        return listing

    def people(self, name: str) -> People:
        listing = self._listing(name)
        assert isinstance(listing, People)
        return listing

    def count_rows(self, name: str, where: Where, key: Key) -> float:
        """How many events, people or other things match the filter that stands at `key`."""
        if isinstance(self.spec.data[name], crime_and_places.Events | crime_and_places.Counts):
            rows = self.records(name).select(where=where, key=key[:-1], anywhere=True)
        else:
            rows = self._listing(name).matching(where, key)
        return float(rows["count"].sum())

    def choose_areas(
        self, dataset: str, choice: list[str] | AreasWhere | deployment.Overlapping, key: Key
    ) -> Mask:
        """Which of the dataset's areas a choice means. `key` is the choice's place in the spec."""
        records = self.records(dataset)
        if (areas := records.areas) is None:
            raise AuditError.of([self._needs.no_areas(dataset, key)])
        if not isinstance(choice, AreasWhere) or self._needs.layer_with(choice.where):
            return self.choose_among(areas, choice, key)
        placed = records.eligible & records.typed["area"].is_not_null()
        matched = filters.matching_where(records.read, choice.where, (*key, "where"), placed)
        return areas.mask_of(records.typed["area"].filter(matched).to_numpy())

    def choose_among(self, areas: Areas, choice: deployment.Treated, key: Key) -> Mask:
        """The same, for a choice that needs no records: a filter is on the deployment's layer."""
        if isinstance(choice, list):
            return placing.listed(areas, choice, key)
        if isinstance(choice, deployment.Overlapping):
            at = (*key, "overlaps")
            return placing.overlapping(areas, self._fixed_shapes(choice.overlaps, at), at)
        at = (*key, "where")
        if not (name := self._needs.layer_with(choice.where)):
            fix = "Name the boundary file that has these columns as deployment.areas."
            raise AuditError("No dataset of the deployment has this filter's columns.", fix, at)
        layer = self._layer(name)
        matched = filters.matching_where(layer.rows, choice.where, at, layer.rows.used)
        mask = layer.areas.mask_of(layer.area.filter(matched).to_numpy())
        if areas.grid is None:
            return mask
        shapes = layer.areas.shapes_in(areas.crs)[mask]
        return placing.overlapping(areas, replace(layer.areas, shapes=shapes), at)

    def number_areas(self, dataset: str, header: str, key: Key) -> Integers:
        """A number from 1 for each value that a column gives the dataset's areas; 0 for none."""
        where: Where = {header: ["*"]}
        areas: Areas | None
        records = self.records(dataset)
        [column] = filters.columns_of(where, key)
        if name := self._needs.layer_with(where):
            layer = self._layer(name)
            areas, cells, area = layer.areas, layer.rows[column]["text"], layer.area
        else:
            areas, cells, area = records.areas, records.read[column]["text"], records.typed["area"]
            cells, area = cells.filter(records.eligible), area.filter(records.eligible)
        if areas is None or records.areas is None or areas.ids != records.areas.ids:
            fix = "List each block's areas by their ids."
            raise AuditError(
                f'"{header}" is not a column of the areas that are compared.', fix, key
            )
        return placing.numbered(areas, area, cells, key)

    def is_cut_off(self, name: str) -> bool:
        """For a section that would draw on a dataset unasked, and can do without it."""
        return bool(self.ledger(name).cut_off_at)

    def ledger(self, name: str) -> Ledger:
        dataset = self.spec.data[name]
        if isinstance(dataset, crime_and_places.Areas):
            return self._layer(name).rows.ledger("areas")
        is_records = isinstance(dataset, crime_and_places.Events | crime_and_places.Counts)
        return (self.records(name) if is_records else self._listing(name)).ledger

    def ledgers(self) -> dict[str, Ledger]:
        """The ledger of every dataset, which reads those not yet read."""
        ledgers = {}
        for name in self.spec.data:
            ledgers[name] = ledger = self.ledger(name)
            if any(name in events for _, events in self._grids):
                choices = [*ledger.choices, Statement.of("grid_over_events")]
                ledgers[name] = ledger.model_copy(update={"choices": choices})
            if name in self._residents:
                ledgers[f"{name}.residents"] = self._residents[name].ledger("residents")
            if name in self._records and (geocoding := self._records[name].geocoding):
                ledgers[f"{name}.addresses"] = geocoding.table.ledger("addresses")
        return ledgers

    @property
    def findings(self) -> list[Finding]:
        """The faults in whatever has been read and filtered so far."""
        found = {
            (each.subject, each.message): each for rows in self._read() for each in rows.findings
        }
        return list(found.values())

    def _read(self) -> Iterator[Rows]:
        for name in self.spec.data:
            if name in self._layers:
                yield self._layers[name].rows
            if name in self._residents:
                yield self._residents[name]
            if name in self._records:
                yield self._records[name].read
                if geocoding := self._records[name].geocoding:
                    yield geocoding.table
            if name in self._listings:
                yield self._listings[name].read

    def _read_records(self, name: str, areas: Areas | None, needs_place: bool) -> Records:
        dataset, needs = self.spec.data[name], self._needs.checked(name)
        assert isinstance(dataset, crime_and_places.Events | crime_and_places.Counts)
        has_table = getattr(dataset, "addresses", None)
        table = self._needs.checked(f"{name}.addresses") if has_table else None
        read = partial(read_records, needs, dataset, areas, needs_place, table)
        return remembered(needs, read, areas, needs_place)

    def _unplaced(self, name: str) -> Records:
        """The records before any are left out for where they lie."""
        if self.spec.deployment and self._needs.is_evaluated(name):
            return self._read_records(name, None, False)
        return self.records(name)

    def _ground(self, events: Iterable[str], layer: deployment.Grid, key: Key) -> Areas:
        """What stands in for a boundary under a grid that has none."""
        crs, places = None, []
        for records in map(self._unplaced, events):
            if records.crs and len(own := records.rows.select("x", "y").drop_nulls()):
                crs = crs or records.crs
                x, y = own.to_numpy().T
                places.append(np.array(move_points(x, y, records.crs, crs)))
        if crs is None:
            raise AuditError(
                "A grid needs a boundary, or events that have coordinates.",
                "Name a boundary file as within, or check that the events have x and y values.",
                key,
            )
        x, y = np.hstack(places)
        return Areas([], [], ground_under(x, y, layer.grid.metres), crs)

    def _fixed_shapes(self, name: str, key: Key) -> Areas:
        if isinstance(self.spec.data[name], crime_and_places.Areas):
            return self.areas(name)
        assert self.spec.deployment
        return self.predictions(name).fixed_places(self.spec.deployment.launch, key)

    def _listing(self, name: str) -> Listing:
        if name not in self._listings:
            needs = self._needs.checked(name)
            match dataset := self.spec.data[name]:
                case system_records.Predictions():
                    areas = self.areas(dataset.areas) if dataset.areas else None
                    listing: Listing = remembered(
                        needs, partial(read_predictions, needs, dataset, areas), areas
                    )
                case system_records.Patrols():
                    listing = remembered(needs, partial(read_patrols, needs, dataset))
                case system_records.People():
                    listing = remembered(needs, partial(read_people, needs, dataset))
            self._listings[name] = listing
        return self._listings[name]

    def _layer(self, name: str) -> Layer:
        if name not in self._layers:
            needs = self._needs.checked(name)
            roles = map(needs.role, ("id", "name", "shape"))
            layer = remembered(
                needs, lambda: read_layer(Rows(needs.source, needs.columns()), *roles)
            )
            self._layers[name] = replace(layer, areas=self._with_residents(name, layer))
        return self._layers[name]

    def _with_residents(self, name: str, layer: Layer) -> Areas:
        if (spec := getattr(self.spec.data[name], "residents", None)) is None:
            return layer.areas
        rows, area = layer.rows, layer.area
        if spec.file:
            needs = self._needs.checked(f"{name}.residents")
            rows = self._residents[name] = Rows(needs.source, needs.columns())
            filters.apply_own_filter(rows)
            area = boundaries.join(rows, needs.roles["id"], spec, layer.areas)
        return boundaries.with_residents(layer.areas, rows, area, spec, ("data", name, "residents"))

    def _declared_areas(self) -> Areas | None:
        layer = self.spec.deployment.areas if self.spec.deployment else None
        return self.layer(layer, ("deployment", "areas")) if layer else None


def _check_grid_size(records: Records) -> None:
    start, end = records.covered.start, records.covered.end
    if records.areas and records.areas.grid and isinstance(start, date) and isinstance(end, date):
        months = (end.year - start.year) * 12 + end.month - start.month + 1
        if len(records.areas) * months > MOST_CELL_MONTHS:
            raise AuditError(
                f"{len(records.areas):,} cells over {months:,} months pass the limit of "
                f"{MOST_CELL_MONTHS:,} for cells times months.",
                "Use larger cells, or give the dataset a shorter period.",
                ("deployment", "areas", "grid"),
            )
