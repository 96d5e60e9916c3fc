"""A table of totals, with a row for each area and period or a column for each period."""

import re
from collections.abc import Sequence
from typing import cast

import numpy as np
import polars as pl

from auditkit.core.offences import ANY_OFFENCE
from auditkit.core.spec.dates import Precision, last_day
from auditkit.inputs.recognition import labels, times
from auditkit.inputs.recognition.sample import Field, Guess, Sample, as_stamps, first, roles
from auditkit.inputs.values import fiscal_years, text

_SHORTEST_DAYS = {"year": 360, "quarter": 88, "month": 28, "week": 7, "day": 0}
_NUMBERED = r"(?:period|time|t|wave|week|month|quarter|day)(?: (?:no|num|number|index|#))?"


def as_wide(sample: Sample) -> Guess | None:
    headers = text.strings(each.header for each in sample.fields)
    if is_fiscal := _are_fiscal(headers):
        headers = text.strings(str(*fiscal_years.named_years(each)[:1]) for each in headers)
    read = as_stamps(headers)
    is_undated = read["precision"].is_not_null().sum() < 2
    if is_undated:  # months may go by their names alone
        read = as_stamps(headers + f" {sample.named_year or 2000}")
    finest = read["precision"].min()
    is_period = (read["precision"].cast(pl.String) == str(finest)).fill_null(False)
    periods = [sample.fields[i] for i in is_period.arg_true()]
    if len(periods) < 2 or sum(each.is_numeric for each in periods[:12]) < 2:
        return None
    days = _days(read.filter(is_period))
    end = last_day(days[-1], cast(Precision, finest))
    rest = [each for each in sample.apart_from(periods) if not each.says("total|sum|average")]
    years = first(e for e in rest if is_undated and e.holds(r"^(?:19|20)\d\d(?:\.0)?$") > 0.9)
    category = labels.category([each for each in rest if not each.is_numeric])
    rest = [e for e in rest if e not in (category, years) and not labels.is_row_number(e)]
    rest = [each for each in rest if not labels.is_measure(each)]
    area = labels.area(rest) or first(each for each in rest if each.distinct > 1)
    across = {"start": str(days[0]), "end": str(end)}
    if years:
        named, is_undated = years.values.str.extract(r"^(\d{4})").drop_nulls().sort(), False
        across = {"start": f"{named[0]}-{days[0]:%m}", "end": f"{named[-1]}-{end:%m}"}
    guess = Guess(
        sample,
        "counts",
        roles(area=area, category=category),
        {"step": _step(read.filter(is_period))},
    )
    guess.doubt(across=is_undated, area=labels.is_weak_area(area), year_starts=is_fiscal)
    if sample.named_year or not is_undated:
        guess.settings["across"] = across
    return guess


def as_long(sample: Sample, time: list[Field]) -> Guess | None:
    """Totals differ from events in having numbers to add, and one row for each area and period."""
    if time and times.has_clock(time):
        return None
    fiscal = first(
        e for e in sample.fields if e.says(r"\S*year|fy|period") and _are_fiscal(e.values)
    )
    time = [fiscal] if fiscal and (not time or time[0] is fiscal) else time
    rest = [each for each in sample.apart_from(time) if not times.is_date(each)]
    period = None if time else first(e for e in rest if e.is_called(_NUMBERED) and e.is_whole)
    rest = [each for each in rest if each is not period]
    category = labels.category([each for each in rest if not each.is_numeric])
    when = [*time, *filter(None, [period, category])]
    area = _area([each for each in rest if each is not category], when)
    measures = _measures([each for each in rest if each is not area], [*when, area], bool(when))
    if not measures or not (time or period or area):
        return None
    count = first(filter(labels.is_count, measures)) or (None if measures[1:] else measures[0])
    columns = roles(area=area, time=time, period=period, count=count, category=category)
    guess = Guess(sample, "counts", columns, measures=[each.header for each in measures])
    guess.doubt(
        fractions=count and not count.is_whole,
        measure=count and not _names_events(count),
        area=labels.is_weak_area(area),
        year_starts=fiscal in time,
    )
    if fiscal in time:
        guess.settings["step"] = "year"
    elif time:
        guess.settings["step"] = _step(as_stamps(_joined(time).unique()))
    elif period:
        named = re.match("week|month|quarter|day", period.words)
        guess.settings["step"] = named[0] if named else "month"
        guess.doubts |= set() if named else {"step"}
    else:
        guess.settings["step"] = "year"
        guess.date_by_name()
    # Daily rows that repeat, or that nearly all count one, are a log of events.
    is_log = not _is_key([*when, area]) or (
        count and count.lies_in(1, 9) and labels.is_mostly_one(count)
    )
    return None if is_log and guess.settings["step"] == "day" else guess


def _are_fiscal(names: pl.Series) -> bool:
    """Among months, 2010-11 and 2011-12 are a November and a December."""
    distinct = names.unique().head(200)
    is_year = pl.Series(
        [bool(fiscal_years.named_years(each)) for each in distinct], dtype=pl.Boolean
    )
    has_months = as_stamps(distinct.filter(~is_year))["precision"].is_not_null().any()
    return fiscal_years.are_fiscal(distinct) and not has_months


def _area(fields: list[Field], when: list[Field]) -> Field | None:
    """The column that tells apart the rows of one period, whatever it is called."""
    fields = [each for each in fields if not labels.is_measure(each)]
    named = labels.area(fields)
    if not when or _is_key([*when, named]):
        return named
    others = (each for each in fields[:3] if not _names_events(each) and not _is_key([each]))
    return first(each for each in others if _is_key([*when, each])) or named


def _measures(fields: list[Field], key: list[Field | None], is_dated: bool) -> list[Field]:
    numeric = [each for each in fields if each.lies_in(0, 1e9) and not labels.area_rank(each)]
    # Nobody writes a count with a leading zero.
    numeric = [e for e in numeric if e.holds(r"^0\d") < 0.2 and not labels.is_row_number(e)]
    if named := [each for each in numeric if _names_events(each)]:
        return named
    cells = np.prod([float(each.distinct) for each in key if each])
    is_panel = is_dated and numeric and _is_key(key) and len(numeric[0].cells) > 0.7 * cells
    if not is_panel or labels.identifier(fields):
        return []
    return [each for each in numeric if not labels.is_flag(each)]


def _names_events(field: Field) -> bool:
    is_named = re.search(rf"{ANY_OFFENCE}|crimes?\b|counts?\b", field.words)
    is_code = field.says(r"code|cd\b|id\b|type|flag|rate|per\b") or field.is_called("crime")
    return labels.is_count(field) or bool(is_named and not is_code)


def _is_key(fields: Sequence[Field | None]) -> bool:
    return not pl.DataFrame([each.cells for each in fields if each]).is_duplicated().any()


def _joined(time: list[Field]) -> pl.Series:
    parts = [text.as_id(each.cells) for each in time]
    if len(time) == 2 and time[1].says("quarter|qtr"):
        parts[1] = parts[1].str.replace("^([1-4])$", "q$1")
    return pl.select(pl.concat_str(parts, separator="/")).to_series()


def _days(read: pl.DataFrame) -> pl.Series:
    """The distinct days, in the order of day and month that reads most and spaces them evenly."""
    orders = [read[order].drop_nulls().unique().sort() for order in ("month_first", "day_first")]

    def merit(days: pl.Series) -> tuple[float, ...]:
        return len(days), (days.dt.day() == 1).all(), -_gaps(days).std() / _gaps(days).mean()

    return max(orders, key=merit)


def _gaps(days: pl.Series) -> np.typing.NDArray[np.int64]:
    return np.diff(days.to_physical().to_numpy()) if len(days) > 1 else np.array([1])


def _step(read: pl.DataFrame) -> str:
    days = _days(read)
    if len(days) == 1:
        precision = str(read["precision"].min())
        return "month" if precision == "day" and days[0].day == 1 else precision
    gap = np.percentile(_gaps(days), 25, method="lower")
    return next(step for step, shortest in _SHORTEST_DAYS.items() if gap >= shortest)
