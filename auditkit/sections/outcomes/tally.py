"""Rows of a dataset, summed by area and tick."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import polars as pl

from auditkit.core.arrays import Floats, Integers, Mask
from auditkit.core.errors import AuditError, Key
from auditkit.inputs.datasets.records import Records
from auditkit.sections.outcomes.periods import Periods
from auditkit.sections.outcomes.spec import WEEKDAYS, Time


@dataclass(frozen=True, eq=False)
class Tally:
    """An entry for each tick and area that has rows, in that order. Rows with no area take the
    last index."""

    areas: Integers
    ticks: Integers
    counts: Floats
    rows: Floats
    blanks: Floats
    """How many of the rows have no count."""
    area_count: int
    _by_tick: dict[bytes, Floats] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, rows: pl.DataFrame, area_count: int) -> "Tally":
        area = (
            pl.col("area") if "area" in rows.columns else pl.repeat(None, pl.len(), dtype=pl.Int64)
        )
        entry = cls.tick_of(rows).cast(pl.Int64) * area_count + area.fill_null(area_count - 1)
        count = pl.col("count")
        summed = (
            rows.lazy()
            .group_by(entry=entry)
            .agg(count.sum(), rows=pl.len(), blanks=count.null_count())
            .cast({"rows": pl.Float64, "blanks": pl.Float64})
            .sort("entry")
            .collect()
        )
        entries, counts, row_counts, blanks = (column.to_numpy() for column in summed)
        ticks, areas = np.divmod(entries, area_count)
        return cls(areas, ticks, counts, row_counts, blanks, area_count)

    @staticmethod
    def tick_of(rows: pl.DataFrame) -> pl.Expr:
        return pl.col("period") if "period" in rows else pl.col("time").dt.date().to_physical()

    def within(self, areas: Mask) -> "Tally":
        kept = areas[self.areas]
        entries = ("areas", "ticks", "counts", "rows", "blanks")
        return replace(self, **{name: getattr(self, name)[kept] for name in entries})

    def during(self, start: int, stop: int) -> Mask:
        return (start <= self.ticks) & (self.ticks < stop)

    def by_period(self, periods: Periods, values: Floats | None = None) -> Floats:
        """The counts, or other values of the entries, as a row per area and a column per period."""
        weights = self.counts if values is None else values
        sums = np.zeros((self.area_count, len(periods)))
        for period, part in enumerate(map(self._between, periods.starts, periods.stops)):
            sums[:, period] = np.bincount(self.areas[part], weights[part], self.area_count)
        # Rounded, so that fractional counts give the same sums in any order of rows.
        return sums.round(9)

    def by_tick(self, areas: Mask, start: int, stop: int) -> Floats:
        """The areas' count on each tick. Every variation of a window asks for the same areas."""
        if (asked := areas.tobytes()) not in self._by_tick:
            self._by_tick[asked] = self._summed_by_tick(self.counts * areas[self.areas])
        return self._cut(self._by_tick[asked], start, stop)

    def has_counts(self, start: int, stop: int) -> Mask:
        """Whether each tick has a row that is not blank."""
        return self._cut(self._summed_by_tick(self.rows - self.blanks), start, stop) > 0

    @cached_property
    def _firsts(self) -> Integers:
        """The first entry of each tick that has any."""
        return np.flatnonzero(np.diff(self.ticks, prepend=self.ticks[:1] - 1))

    def _summed_by_tick(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self._firsts).round(9)

    def _cut(self, sums: Floats, start: int, stop: int) -> Floats:
        ticks = self.ticks[self._firsts]
        inside = (start <= ticks) & (ticks < stop)
        return np.bincount(ticks[inside] - start, sums[inside], stop - start).astype(float)

    def _between(self, start: int, stop: int) -> slice:
        return slice(*self.ticks.searchsorted([start, stop]))


def split_by_time(
    rows: pl.DataFrame, records: Records, time: Time, key: Key
) -> tuple[pl.DataFrame, pl.DataFrame | None]:
    """The rows within the outcome's hours and weekdays, and the others if it names any."""
    if not time.hours and not time.weekdays:
        return rows, None
    _require_detail(records, time, key)
    when, is_within = pl.col("time"), pl.lit(True)
    if hours := time.hours:
        minute = when.dt.hour().cast(pl.Int32) * 60 + when.dt.minute()
        is_within = (minute >= hours.start) & (minute < hours.end)
        if hours.end < hours.start:
            is_within = (minute >= hours.start) | (minute < hours.end)
            when = pl.when(minute < hours.end).then(when - pl.duration(days=1)).otherwise(when)
    if time.weekdays:
        is_within &= when.dt.weekday().is_in([WEEKDAYS.index(day) + 1 for day in time.weekdays])
    return rows.filter(is_within).with_columns(time=when), rows.filter(~is_within)


def _require_detail(records: Records, time: Time, key: Key) -> None:
    if time.hours and not records.has_clock:
        raise AuditError(
            "The data has no time of day, so hours cannot be picked out.",
            "Add the clock column to the dataset's columns.time, or remove hours.",
            (*key, "hours"),
        )
    if records.step != "day" or "time" not in records.rows.columns:
        raise AuditError(
            "The data is not dated to the day, so weekdays cannot be picked out.",
            "Remove weekdays.",
            (*key, "weekdays"),
        )
