"""When each record falls, and the span that the records cover."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from math import ceil

import numpy as np
import polars as pl
from numpy.typing import NDArray

from auditkit.core.errors import AuditError
from auditkit.core.results import Span
from auditkit.core.spec.dates import AssumedPeriod, Period
from auditkit.inputs.rows import Rows
from auditkit.inputs.source import Column
from auditkit.inputs.spec.crime_and_places import Counts, Step
from auditkit.inputs.values import numbers
from auditkit.inputs.values.times import read_times

LENGTHS: dict[Step, str] = {
    "day": "1d",
    "week": "1w",
    "month": "1mo",
    "quarter": "1q",
    "year": "1y",
}
_MUCH_OUTSIDE = 0.1

_Counts = NDArray[np.int64]

_LONGEST_GAP_DAYS = 5 * 365
_ENOUGH_EVENTS = 30
_STRAY = 1 / 10
"""A stretch with less than this share of the usual rate holds only stray dates."""
_THIN_START, _THIN_END = 1 / 2, 1 / 3
"""Late reports thin the start. The end is trimmed less readily, for a real fall would be there."""
_SURPRISE = 7
"""A silence is the edge of the export if this many events were due in it: chance, 1 in 1,000."""


@dataclass(frozen=True)
class When:
    column: pl.Series
    """`time` or `period`."""
    step: Step
    covered: Span
    has_clock: bool = False
    is_dated: bool = True
    hours_moved: int = 0


def of_events(rows: Rows, columns: list[Column], declared: Period | None) -> When:
    times = read_times(rows, columns)
    start, end = dense_span(times.time.filter(rows.used), by_day=times.precision == "day")
    found = _span(pl.Series([start, end]).dt.truncate(LENGTHS[times.precision]), times.precision)
    covered = _cover(rows, times.time.dt.date(), found, declared, columns)
    return When(
        times.time, times.precision, covered, times.has_clock, hours_moved=times.hours_moved
    )


def of_counts(rows: Rows, columns: list[Column], spec: Counts) -> When:
    times, step = read_times(rows, columns, spec.step), spec.step
    days = times.time.dt.date()
    if (span := spec.across) and step in ("month", "quarter"):  # a column may hold other years
        rows.leave_out("outside_period", ~days.is_between(span.start, span.end))
        if not rows.used.any():
            message = f'No row of "{rows.source.name}" falls from {span.start} to {span.end}.'
            raise AuditError(message, "Correct across.", columns[0].key)
    late = spec.months_late
    days = days.dt.offset_by(f"-{late}mo")
    starts = days if step == "week" else days.dt.truncate(LENGTHS[step]).dt.offset_by(f"{late}mo")
    steps = list(LENGTHS)
    is_coarser = steps.index(times.precision) > steps.index(step)
    if is_coarser or not _are_steps_apart(days.filter(rows.used).unique(), step):
        raise rows.error(
            f'The dates of "{rows.source.name}" are not one {step} apart.',
            "Set step to the length of the table's periods. Weeks must all start on one weekday.",
            rows.used,
            columns,
        )
    when = _of_steps(rows, starts, step, spec.period, columns)
    if late:
        rows.choose("fiscal_years", start=starts.filter(rows.used).min())
    return when


def of_numbers(rows: Rows, column: Column, step: Step, declared: Period | None) -> When:
    values, unreadable = numbers.read_numbers(rows, column, rows[column])
    fix = "period needs whole numbers under 100,000. For dates such as 201801, use time instead."
    rows.reject("no_date", values.is_null() & ~unreadable, [column], fix)
    is_whole = (values % 1 == 0) & values.is_between(0, 99_999)
    rows.reject("unreadable_date", ~is_whole.fill_null(False), [column], fix)
    periods = values.set(~rows.used, None).cast(pl.Int64).alias("period")
    if step == "year" and periods.is_between(1900, 2199).all():  # as the spec reads 2006
        return _of_steps(
            rows, pl.select(pl.date(pl.lit(periods), 1, 1)).to_series(), step, declared, [column]
        )
    found = Span(start=periods.min(), end=periods.max())
    return When(periods, step, _cover(rows, periods, found, declared, [column]))


def of_undated(rows: Rows, declared: Period | None, step: Step) -> When:
    if declared is None or not isinstance(declared.start, date):
        raise AuditError(
            f'Nothing says when the rows of "{rows.source.name}" happened.',
            "Add time to columns or, if the file has no dates, give period with its start and end.",
            rows.source.key,
        )
    rows.choose("undated")
    start = datetime.combine(declared.start, datetime.min.time())
    times = pl.repeat(start, len(rows), eager=True).alias("time")
    return When(times, step, Span(start=declared.start, end=declared.end), is_dated=False)


def _are_steps_apart(days: pl.Series, step: Step) -> bool:
    """Dates that are closer would be added up in silence, and further apart would leave zeros."""
    months = days.dt.year() * 12 + days.dt.month() - 1
    ticks = {
        "day": days.to_physical(),
        "week": days.to_physical() // 7,
        "month": months,
        "quarter": months // 3,
        "year": months // 12,
    }[step].unique()
    if len(days) > 2 * len(ticks) or (step == "week" and days.dt.weekday().n_unique() > 1):
        return False
    gaps = np.diff(ticks.sort())
    return len(gaps) < 3 or (np.gcd.reduce(gaps) == 1 and gaps.min() < 7)


def _of_steps(
    rows: Rows, starts: pl.Series, step: Step, declared: Period | None, columns: list[Column]
) -> When:
    given = starts.filter(rows.used).unique().sort()
    # A mistyped year is alone, and far from every other period.
    gaps = given.diff().dt.total_days().fill_null(0).to_numpy()
    first = int(len(given) > 3 and gaps[1] > 5 * 366)
    last = -1 - int(len(given) > 3 and gaps[-1] > 5 * 366)
    covered = _cover(rows, starts, _span(given[[first, last]], step), declared, columns)
    return When(starts.cast(pl.Datetime("us")).alias("time"), step, covered)


def _span(starts: pl.Series, step: Step) -> Span:
    """From the first of some steps to the end of the last."""
    return Span(start=starts[0], end=starts.dt.offset_by(LENGTHS[step])[-1] - timedelta(1))


def _cover(
    rows: Rows, when: pl.Series, found: Span, declared: Period | None, columns: list[Column]
) -> Span:
    """Settle the covered span, and leave out the rows beyond it."""
    covered = Span(start=declared.start, end=declared.end) if declared else found
    comparable = type(covered.start) is type(found.start)
    inside = when.is_between(covered.start, covered.end) if comparable else when.is_null() & False
    if not (inside & rows.used).any():
        raise AuditError(
            f'No row of "{rows.source.name}" falls from {covered.start} to {covered.end}. '
            f"Its rows run from {found.start} to {found.end}.",
            "Correct the period, or remove it.",
            (*rows.source.key, "period") if declared else columns[0].key,
        )
    if declared is None:
        rows.choose("covered_span", start=found.start, end=found.end)
        if (share := rows.share(~inside)) > _MUCH_OUTSIDE:
            rows.report(
                "much_outside_span", "warning", share=share, start=found.start, end=found.end
            )
    elif not isinstance(declared, AssumedPeriod) and lacks_records(
        covered, found, int((inside & rows.used).sum())
    ):
        rows.report("period_beyond_records", "warning", start=found.start, end=found.end)
    rows.leave_out("outside_period", ~inside)
    return covered


def lacks_records(declared: Span, found: Span, rows: int) -> bool:
    """Whether more rows were due at either end of the declared period than chance could hide."""
    start, end, first, last = (
        each.toordinal() if isinstance(each, date) else each
        for each in (declared.start, declared.end, found.start, found.end)
    )
    return max(first - start, end - last) * rows / (last - first + 1) >= _SURPRISE


def dense_span(times: pl.Series, by_day: bool = True) -> tuple[date, date]:
    """The first and last day that the events cover; whole months unless dated `by_day`."""
    per_day = times.to_frame().lazy().group_by(pl.first().dt.date()).len("rows").collect()
    days, counts = _main_run(*(each.to_numpy() for each in per_day.sort(times.name)))
    months = np.arange(days[0].astype("M8[M]"), days[-1].astype("M8[M]") + 2).astype("M8[D]")
    edges = (months - months[0]).astype(np.int64)
    daily = np.zeros(edges[-1], np.int64)
    daily[(days - months[0]).astype(np.int64)] = counts
    first = _opening_day(daily, edges, _THIN_START, by_day)
    last = len(daily) - 1 - _opening_day(daily[::-1], edges[-1] - edges[::-1], _THIN_END, by_day)
    start, end = (months[0] + np.timedelta64(day, "D") for day in sorted((first, last)))
    return start.item(), end.item()


def _main_run(
    days: NDArray[np.datetime64], counts: _Counts
) -> tuple[NDArray[np.datetime64], _Counts]:
    """Without placeholders such as 1900-01-01, however many rows have them."""
    breaks = np.flatnonzero(np.diff(days).astype(np.int64) > _LONGEST_GAP_DAYS) + 1
    runs = np.split(np.arange(len(days)), breaks)
    longest = max(map(len, runs))
    real = [run for run in runs if len(run) >= longest / 4]
    return days[real[0][0] : real[-1][-1] + 1], counts[real[0][0] : real[-1][-1] + 1]


def _opening_day(daily: _Counts, edges: _Counts, thin: float, by_day: bool) -> int:
    """Where the records begin in earnest. `edges` are the days on which months begin."""
    monthly = np.add.reduceat(daily, edges[:-1])
    month = _opening_month(monthly, thin)
    start = int(edges[month])
    if not by_day:
        return start
    before = int(edges[max(month - 1, 0)])
    rate = _usual_rate(daily[start : start + 365])
    # Moving the start over a stretch gains if the stretch has under a third of the events due.
    last_event = start + np.flatnonzero(daily[start : edges[month + 1]])[-1]
    gain = np.r_[0, np.cumsum(rate / 3 - daily[before:last_event])]
    best = int(np.argmax(gain))
    is_clear = gain[best] - gain[start - before] > _SURPRISE / 3
    trails_off = (
        daily[max(before - 30, 0) : before + best].sum() > daily[before + best : start].sum() / 10
    )
    if not is_clear or (before + best < start and trails_off):
        return start
    return before + best


def _opening_month(monthly: _Counts, thin: float) -> int:
    usual = _usual_rate(monthly)
    window = ceil(_ENOUGH_EVENTS / usual)
    for month in np.flatnonzero(monthly):
        ahead, year = monthly[month : month + window], monthly[month + 1 : month + 13]
        level = np.median(year) if len(year) else 0
        is_thin = monthly[month] < min(thin * level, level - 3 * level**0.5)
        if ahead.mean() >= _STRAY * usual and not is_thin:
            return int(month)
    return int(np.argmax(monthly))


def _usual_rate(counts: _Counts) -> float:
    """The mean over the stretch that holds the middle half of the events."""
    total = np.cumsum(counts)
    first, last = np.searchsorted(total, [total[-1] / 4, total[-1] * 3 / 4])
    return float(counts[first : last + 1].mean())
