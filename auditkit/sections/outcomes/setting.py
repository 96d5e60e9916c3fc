"""One outcome's data, places and dates, as the spec sets them."""

from dataclasses import dataclass, field
from datetime import date
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from auditkit.core.arrays import Integers, Mask
from auditkit.core.errors import AuditError, Key
from auditkit.core.spec.filters import AreasWhere
from auditkit.core.spec.values import Length
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.datasets.areas import Areas
from auditkit.inputs.datasets.records import Records
from auditkit.inputs.spec.deployment import Deployment
from auditkit.sections.outcomes import prerequisites
from auditkit.sections.outcomes.periods import Clock, Window
from auditkit.sections.outcomes.spec import OutcomeSpec
from auditkit.sections.outcomes.tally import Tally, split_by_time
from auditkit.stats.effects.area_sets import Adjacency, neighbours
from auditkit.stats.effects.group_sequential import pocock_level
from auditkit.stats.effects.placebo_in_time import PlaceboTest

BASELINE_MONTHS = 36  # sixty found no more real effects
# Without a comparison, or with a count a year, the earlier years are all the evidence there is.
LONG_BASELINE_MONTHS = 120

_WHOLE_TALLIES: WeakKeyDictionary[Records, dict[tuple[str | None, int], Tally]]
_WHOLE_TALLIES = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Places:
    """Masks over the areas. A citywide deployment has one more, for rows with no area."""

    areas: Areas | None
    waves: list[Mask]
    """The treated areas of each wave, in the spec's order; one entry if there are no waves."""
    buffers: list[Mask]
    named_comparison: Mask | None = None
    has_unplaced: bool = False
    arms: dict[str, Mask] = field(default_factory=dict)
    blocks: Integers | None = None
    """Each area's block, numbered from 1. Block 0 holds the areas outside the draw."""

    @property
    def treated(self) -> Mask:
        union: Mask = np.any(self.waves, axis=0)
        return union

    @property
    def buffer(self) -> Mask:
        union: Mask = np.any(self.buffers, axis=0)
        return union & ~self.treated

    @property
    def adjacency(self) -> Adjacency:
        return None if self.areas is None or self.has_unplaced else self.areas.adjacency


@dataclass(frozen=True, eq=False)
class Setting:
    name: str
    outcome: OutcomeSpec
    deployment: Deployment
    records: Records
    is_table: bool
    clock: Clock
    places: Places
    rows: pl.DataFrame
    """The outcome's own rows."""
    rows_at_other_times: pl.DataFrame | None
    tally: Tally
    everything: Tally
    """Every category in the dataset."""
    looks: int = 1
    """How many reports will test this deployment."""
    reported_until: date | None = None
    self_checks: dict[int, PlaceboTest] = field(default_factory=dict)
    """Those run so far, by their baseline, which many variations of the setting share."""

    @classmethod
    def of(
        cls, inputs: Inputs, deployment: Deployment, name: str, outcome: OutcomeSpec
    ) -> "Setting":
        key, records = ("outcomes", name), inputs.records(outcome.data)
        if not records.is_dated:
            raise AuditError.of([prerequisites.undated(outcome, key)])
        places = find_places(inputs, deployment, name, outcome)
        area_count = len(places.treated)
        selected = records.select(outcome.nature, outcome.where, outcome.count, key)
        rows, at_other_times = split_by_time(selected, records, outcome.time, (*key, "time"))
        tally = everything = Tally.of(rows, area_count)
        if len(rows) < len(records.rows):
            everything = _whole_tally(records, outcome.count, area_count, key)
        is_table = records.ledger.kind == "counts"
        return cls(
            name, outcome, deployment, records, is_table, clock_of(records), places,
            rows, at_other_times, tally, everything, inputs.spec.looks, inputs.spec.reported_until,
        )  # fmt: skip

    @property
    def label(self) -> str:
        return self.outcome.title(self.name)

    @property
    def level(self) -> float:
        """Of each interval, such that those of all the reports hold together 95 times in 100."""
        return pocock_level(self.looks)

    @property
    def launch(self) -> int:
        return self.clock.tick(self.deployment.launch, ("deployment", "start"))

    @property
    def is_selected(self) -> bool:
        """Whether crime could have influenced which areas got the system."""
        return self.deployment.selection in ("crime_history", "discretion")

    def within_report(self, stop: int) -> int:
        """A progress report stops with its period, however far the records go."""
        return min(stop, self.clock.tick(self.reported_until) + 1) if self.reported_until else stop

    def after_lag(self, start: int) -> int:
        lag = self.outcome.time.lag
        return self.clock.shift(start, lag.months, lag.days) if lag else start

    def window(self) -> Window:
        clock, deployment, since = self.clock, self.deployment, self.outcome.time.since
        baseline_stop, stop = self.launch, clock.shift(max(clock.stop, self.launch), months=12)
        if deployment.announced is not None:
            baseline_stop = clock.tick(deployment.announced, ("deployment", "announced"))
        if deployment.end is not None:
            stop = clock.tick(deployment.end, ("deployment", "end")) + 1
        start = self.after_lag(self.launch)
        if since is None:
            return Window(self._default_since(baseline_stop, start), baseline_stop, start, stop)
        key = ("outcomes", self.name, "time", "since")
        if clock.tick(since, key) >= baseline_stop:
            raise AuditError.of([prerequisites.late_baseline(since, key)])
        return Window(clock.tick(since), baseline_stop, start, stop)

    def _default_since(self, baseline_stop: int, start: int) -> int:
        is_long = self.places.treated.all() or self.clock.step == "year"
        return self.periods_before(
            baseline_stop, start, LONG_BASELINE_MONTHS if is_long else BASELINE_MONTHS
        )

    def periods_before(self, baseline_stop: int, start: int, months: int) -> int:
        """The tick from which so many months of whole periods precede `baseline_stop`."""
        clock = self.clock
        if clock.step in ("day", "week"):
            edges = clock.months_from(start, clock.shift(baseline_stop, -months), baseline_stop)[1]
        else:
            edges = clock.step_edges(clock.shift(baseline_stop, -months - 12), baseline_stop)
        return int(edges[edges <= baseline_stop][-1 - months // clock.step_months])


def _whole_tally(records: Records, count: str | None, area_count: int, key: Key) -> Tally:
    """Kept while the records are, since all their outcomes and screens need it."""
    known = _WHOLE_TALLIES.setdefault(records, {})
    if (count, area_count) not in known:
        known[count, area_count] = Tally.of(records.select(None, {}, count, key), area_count)
    return known[count, area_count]


def clock_of(records: Records) -> Clock:
    """Steps are anchored on the rows themselves, so that weeks keep their first weekday."""
    anchor = 0
    if isinstance(records.covered.start, date):
        anchor = records.rows.select(pl.col("time").min().dt.date().to_physical()).item()
    return Clock(records.step, records.covered, anchor)


def find_places(inputs: Inputs, deployment: Deployment, name: str, outcome: OutcomeSpec) -> Places:
    areas = inputs.deployment_areas(outcome.data)
    if not (choices := deployment.treated_by_key()):
        everywhere = np.ones(len(areas.ids) + 1 if areas else 1, dtype=bool)
        return Places(areas, [everywhere], [~everywhere], has_unplaced=True)
    if areas is None:
        raise AuditError(
            f'Some areas are named as treated, but "{outcome.data}" is not divided into areas.',
            "Give its columns an area, or coordinates together with deployment.areas.",
            next(iter(choices)),
        )
    waves = [inputs.choose_areas(outcome.data, choice, key) for key, choice in choices.items()]
    if (twice := np.sum(waves, axis=0) > 1).any():
        raise AuditError.of([prerequisites.treated_twice(areas.ids[twice.argmax()], deployment)])
    treated, arms = np.any(waves, axis=0), dict(zip(deployment.arms or {}, waves, strict=False))
    waves = [treated] if arms else waves
    blocks = _blocks(inputs, deployment, outcome.data, areas)

    key = ("outcomes", name, "space")
    buffer = outcome.space.buffer
    if isinstance(buffer, AreasWhere):
        buffers = [inputs.choose_areas(outcome.data, buffer, (*key, "buffer"))] * len(waves)
    else:
        buffers = [ring(areas, wave, buffer, (*key, "buffer")) for wave in waves]
    if outcome.space.comparison:
        named = inputs.choose_areas(outcome.data, outcome.space.comparison, (*key, "comparison"))
        if not isinstance(outcome.space.comparison, AreasWhere) and (both := named & treated).any():
            area = areas.ids[both.argmax()]
            raise AuditError.of([prerequisites.treated_and_compared(area, (*key, "comparison"))])
    elif blocks is not None:  # only these had the treated areas' chance of being drawn
        named = np.isin(blocks, blocks[treated]) & (blocks > 0)
    else:
        return Places(areas, waves, buffers, arms=arms)
    buffers = [each & ~named for each in buffers]
    return Places(areas, waves, buffers, named & ~treated, arms=arms, blocks=blocks)


def _blocks(inputs: Inputs, deployment: Deployment, dataset: str, areas: Areas) -> Integers | None:
    key = ("deployment", "blocks")
    if not deployment.blocks:
        return None
    if isinstance(deployment.blocks, str):
        return inputs.number_areas(dataset, deployment.blocks, key)
    blocks = np.zeros(len(areas), dtype=np.int64)
    for number, (name, ids) in enumerate(deployment.blocks.items(), 1):
        members = inputs.choose_areas(dataset, ids, (*key, name))
        if (twice := members & (blocks > 0)).any():
            area, fault = areas.ids[twice.argmax()], "in more than one block"
            raise AuditError.of([prerequisites.listed_twice(area, fault, (*key, name))])
        blocks[members] = number
    return blocks


def check_blocks(places: Places) -> None:
    """Blocks that cannot have come of a draw are more likely a wrong column."""
    if places.blocks is None or places.areas is None:
        return
    compared = np.isin(places.blocks, places.blocks[~places.treated]) & (places.blocks > 0)
    if (alone := places.treated & ~compared).any():
        area = alone.argmax()
        fault = "in a block with no untreated area" if places.blocks[area] else "in no block"
        raise AuditError(
            f'The treated area "{places.areas.ids[area]}" is {fault}.',
            "Give each treated area the same block as the areas that it was drawn from.",
            ("deployment", "blocks"),
        )


def ring(areas: Areas, treated: Mask, buffer: Length | str | None, key: Key = ()) -> Mask:
    """The untreated areas within reach of the treated ones."""
    if buffer == "none" or (buffer is None and areas.shapes is None):
        return np.zeros_like(treated)
    if areas.shapes is None:
        raise AuditError.of([prerequisites.no_boundaries(buffer, key)])
    if isinstance(buffer, Length):
        return areas.within(treated, buffer.metres) & ~treated
    return neighbours(treated, areas.adjacency)
