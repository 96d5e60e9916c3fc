"""Dates and numbered periods on one scale of ticks, and the periods that are compared."""

from dataclasses import dataclass, fields
from datetime import date, timedelta
from typing import Self

import numpy as np
from dateutil.relativedelta import relativedelta

from auditkit.core.arrays import Floats, Integers, Mask
from auditkit.core.errors import AuditError, Key
from auditkit.core.results import Span
from auditkit.inputs.spec.crime_and_places import Step

DAYS_A_MONTH = 365.25 / 12
_EPOCH = date(1970, 1, 1)
MONTHS_A_STEP = {
    "day": 1 / DAYS_A_MONTH,
    "week": 7 / DAYS_A_MONTH,
    "month": 1,
    "quarter": 3,
    "year": 12,
}
_FIRST_YEAR = 1900


@dataclass(frozen=True)
class Window:
    """Two spans of ticks. Whatever lies between them belongs to neither."""

    since: int
    baseline_stop: int
    start: int
    stop: int


@dataclass(frozen=True, eq=False)
class Periods:
    starts: Integers
    stops: Integers
    months: Integers
    """Each period's start, in months from the window's start."""
    lengths: Floats
    """As a share of a whole month, quarter or year."""

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: Mask | slice) -> Self:
        return type(self)(*(getattr(self, each.name)[chosen] for each in fields(self)))

    @property
    def is_after(self) -> Mask:
        return self.months >= 0

    def index_of(self, ticks: Integers) -> Integers:
        """The period that holds each tick, or -1."""
        if not len(self):
            return np.full(len(ticks), -1)
        index = np.searchsorted(self.starts, ticks, side="right") - 1
        return np.where((index >= 0) & (ticks < self.stops[index]), index, -1)


@dataclass(frozen=True)
class Clock:
    """A tick is a day since 1970 in a dated file, and a period's own number otherwise."""

    step: Step
    covered: Span
    anchor: int
    """A tick on which one of the file's steps begins."""

    @property
    def is_dated(self) -> bool:
        return isinstance(self.covered.start, date)

    @property
    def step_months(self) -> int:
        """The length of an analysed period: days and weeks are summed into months."""
        return max(1, round(MONTHS_A_STEP[self.step]))

    @property
    def first(self) -> int:
        return self.tick(self.covered.start)

    @property
    def stop(self) -> int:
        """The first tick after the data."""
        return self.tick(self.covered.end) + 1

    def tick(self, moment: date | int, key: Key = ()) -> int:
        if isinstance(moment, date) and self.is_dated:
            return (moment - _EPOCH).days
        if isinstance(moment, int) and not self.is_dated:
            return moment
        if isinstance(moment, date) and self.step == "year" and self.first >= _FIRST_YEAR:
            return moment.year
        kind = "dates" if self.is_dated else "numbered periods"
        raise AuditError(
            f"The data has {kind}, from {self.covered.start} to {self.covered.end}, "
            f"so {moment} cannot be placed in it.",
            "Write this in the same way as the data.",
            key,
        )

    def moment(self, tick: int) -> date | int:
        return _EPOCH + timedelta(int(tick)) if self.is_dated else int(tick)

    def span(self, start: int, stop: int) -> Span:
        return Span(start=self.moment(start), end=self.moment(stop - 1))

    def shift(self, tick: int, months: int = 0, days: int = 0) -> int:
        """The tick so much later, rounded up to a whole numbered period."""
        if self.is_dated:
            return self.tick(
                _EPOCH + timedelta(int(tick)) + relativedelta(months=months, days=days)
            )
        return tick + int(
            np.ceil(round((months + days / DAYS_A_MONTH) / MONTHS_A_STEP[self.step], 6))
        )

    def months_from(self, origin: int, start: int, stop: int) -> tuple[Integers, Integers]:
        """Each whole month counted from `origin`, from before `start` to after `stop`: its
        number and its first tick."""
        months_a_tick = 1 / DAYS_A_MONTH if self.is_dated else MONTHS_A_STEP[self.step]
        first, last = (int((tick - origin) * months_a_tick) for tick in (start, stop))
        numbers = np.arange(first - 2 * self.step_months, last + 2 * self.step_months + 1)
        return numbers, np.array([self.shift(origin, int(number)) for number in numbers])

    def step_edges(self, start: int, stop: int) -> Integers:
        """Where the file's own steps begin, from before `start` to after `stop`."""
        if not self.is_dated or self.step == "day":
            return np.arange(start, stop + 1)
        if self.step == "week":
            return np.arange(start - (start - self.anchor) % 7, stop + 7, 7)
        numbers, edges = self.months_from(self.anchor, start, stop)
        return np.compress(numbers % self.step_months == 0, edges)

    def steps_in(self, span: Span) -> tuple[int, int]:
        """The first tick, and the tick after the last, of the file's steps that end in the span."""
        start, stop = self.tick(span.start), self.tick(span.end) + 1
        edges = self.step_edges(start, stop)
        return int(edges[edges <= start][-1]), int(edges[edges <= stop][-1])


def periods_of(clock: Clock, window: Window) -> Periods:
    """A period that the data or the window covers only in part is left out, as is the step in
    which the launch falls. Only the window's own end may cut the last month short."""
    if clock.step in ("day", "week"):
        periods = _months_from_launch(clock, window)
    else:
        edges = clock.step_edges(min(clock.first, window.start), max(clock.stop, window.start))
        months = (
            np.arange(len(edges) - 1) - np.searchsorted(edges, window.start)
        ) * clock.step_months
        periods = Periods(edges[:-1], edges[1:], months, np.ones(len(months)))
    in_baseline = (periods.starts >= window.since) & (periods.stops <= window.baseline_stop)
    in_window = (periods.starts >= window.start) & (periods.stops <= window.stop)
    is_covered = (periods.starts >= clock.first) & (periods.stops <= clock.stop)
    return periods[(in_baseline | in_window) & is_covered & (periods.lengths > 0)]


def _months_from_launch(clock: Clock, window: Window) -> Periods:
    numbers, edges = clock.months_from(window.start, clock.first, clock.stop)
    steps = clock.step_edges(min(edges[0], window.start), max(edges[-1], window.start))
    snapped = steps[np.searchsorted(steps, edges)]  # a week joins the month in which it starts
    starts, stops, months = snapped[:-1], snapped[1:].copy(), numbers[:-1]

    def last_whole_step(tick: int) -> int:
        return int(steps[max(int(np.searchsorted(steps, tick, side="right")) - 1, 0)])

    stops[months == -1] = last_whole_step(window.start)
    stops[months >= 0] = np.minimum(stops[months >= 0], last_whole_step(window.stop))
    return Periods(starts, stops, months, (stops - starts) / np.diff(edges))
