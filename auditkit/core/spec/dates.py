"""Dates as people spell them, in a spec or in a file."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, PlainSerializer, PlainValidator, model_validator

from auditkit.core.errors import AuditError
from auditkit.core.spec.model import SpecModel, parsed_by, refuse
from auditkit.core.spec.values import TYPED_FREELY

Precision = Literal["day", "month", "quarter", "year"]

_MONTHS = (
    "january enero janvier januar janner",
    "february febrero fevrier februar",
    "march marzo mars marz maerz mrz",
    "april abril avril",
    "may mayo mai",
    "june junio juin juni",
    "july julio juillet juli",
    "august agosto aout",
    "september septiembre setiembre septembre",
    "october octubre octobre oktober",
    "november noviembre novembre",
    "december diciembre decembre dezember",
)
_MONTH_NUMBERS = {
    name[:length]: number
    for number, names in enumerate(_MONTHS, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"  # juin or juillet
}
_UNACCENTED = str.maketrans("éûä", "eua")
_FILLER = re.compile(
    r"(?<=[0-9])(?:st|nd|rd|th|er)\b|\b(?:of|del?)\b|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b"
)
_LACKS_YEAR = re.compile(r"[a-z.,\s]*(?:[012][0-9]|3[01])[a-z.,\s]*")
_YEARS = range(1900, 2200)


@dataclass(frozen=True)
class Reading:
    """What a spelling can mean. The two agree unless the order of day and month matters."""

    month_first: date | None
    day_first: date | None
    precision: Precision = "day"


def read_date(text: str) -> Reading | None:
    """The first day of the day, month, quarter or year that the text names."""
    text = _FILLER.sub("", text.strip().casefold().translate(_UNACCENTED))
    if not re.fullmatch(r"[0-9a-z\s,./'-]{4,40}", text):
        return None
    if week := re.fullmatch("([0-9]{4})-?w([0-9]{1,2})", text):
        return _iso_week(int(week[1]), int(week[2]))
    parts = re.findall(r"q[1-4]|[a-z]+|[0-9]+", text)
    if len(parts) == 1 and len(parts[0]) in (6, 8):
        parts = [parts[0][:4], *re.findall("..", parts[0][4:])]
    numbers = [part for part in parts if part.isdigit()]
    words = [part for part in parts if not part.isdigit()]
    reading = _with_word(words[0], numbers) if len(words) == 1 else None
    if not words:
        reading = _numeric(numbers)
    return reading if reading and (reading.month_first or reading.day_first) else None


def last_day(first: date, precision: Precision) -> date:
    """The last day of the day, month, quarter or year that starts on `first`."""
    if precision == "day":
        return first
    month = first.month + {"month": 0, "quarter": 2, "year": 11}[precision]
    return date(first.year, month, monthrange(first.year, month)[1])


def _iso_week(year: int, week: int) -> Reading | None:
    if year not in _YEARS or not 1 <= week <= date(year, 12, 28).isocalendar().week:
        return None
    monday = date.fromisocalendar(year, week, 1)
    return Reading(monday, monday)


def _numeric(numbers: list[str]) -> Reading | None:
    match numbers:
        case [year] if len(year) == 4:
            return _certain(year, 1, 1, "year")
        case [year, month] if len(year) == 4:
            return _certain(year, int(month), 1, "month")
        case [month, year] if len(year) == 4:
            return _certain(year, int(month), 1, "month")
        case [year, month, day] if len(year) == 4:
            return _certain(year, int(month), int(day), "day")
        case [first, second, year]:
            return Reading(
                _date(year, int(first), int(second)), _date(year, int(second), int(first))
            )
    return None


def _with_word(word: str, numbers: list[str]) -> Reading | None:
    month = _MONTH_NUMBERS.get(word, 0)
    match numbers:
        case [year] if re.fullmatch("q[1-4]", word):
            return _certain(year, int(word[1]) * 3 - 2, 1, "quarter")
        case [year]:
            return _certain(year, month, 1, "month")
        case [year, day] if len(year) == 4:
            return _certain(year, month, int(day), "day")
        case [day, year]:
            return _certain(year, month, int(day), "day")
    return None


def _certain(year: str, month: int, day: int, precision: Precision) -> Reading:
    return Reading(_date(year, month, day), _date(year, month, day), precision)


def _date(year: str, month: int, day: int) -> date | None:
    if len(year) == 2:  # POSIX's rule, which needs no clock: 69 to 99 are the 1900s
        year = ("19" if year >= "69" else "20") + year
    if int(year) not in _YEARS or not 1 <= month <= 12:
        return None
    return date(int(year), month, day) if 1 <= day <= monthrange(int(year), month)[1] else None


def _one_reading(text: str) -> tuple[date, Precision]:
    reading = read_date(text)
    days = sorted({reading.month_first, reading.day_first} - {None}, key=str) if reading else []
    if not reading or not days[0]:
        raise AuditError(f'"{text}" is not a date.', "Write it as 2023-01-31: year, month, day.")
    if reading.precision == "month" and _LACKS_YEAR.fullmatch(_FILLER.sub("", text.casefold())):
        raise AuditError(
            f'"{text}" could be a day with no year, or {days[0]:%B %Y}.',
            f"Write the year in full, as in 2023-01-31 or {days[0]:%Y-%m}.",
        )
    if len(days) > 1:
        raise AuditError(
            f'"{text}" could be {days[0]:%d %B %Y} or {days[1]:%d %B %Y}.',
            f"Write {days[0]} or {days[1]}.",
        )
    return days[0], reading.precision


def parse_first_day(text: str) -> date:
    return _one_reading(text)[0]


def parse_last_day(text: str) -> date:
    return last_day(*_one_reading(text))


def _period_number(text: str) -> int | None:
    """A bare whole number names a period, unless it reads as a year or a date."""
    return int(text) if re.fullmatch("[0-9]{1,5}", text) and int(text) not in _YEARS else None


def parse_start(text: str) -> date | int:
    number = _period_number(text)
    return parse_first_day(text) if number is None else number


def parse_end(text: str) -> date | int:
    number = _period_number(text)
    return parse_last_day(text) if number is None else number


def _month(text: str) -> int:
    number = _MONTH_NUMBERS.get(text.casefold().translate(_UNACCENTED))
    if number or re.fullmatch("0?[1-9]|1[012]", text):
        return number or int(text)
    raise AuditError(f'"{text}" is not a month.', "Write its name, such as April.")


_AS_TYPED = PlainSerializer(lambda when: when if isinstance(when, int) else when.isoformat())

Day = Annotated[date, PlainValidator(parsed_by(parse_first_day)), _AS_TYPED, TYPED_FREELY]
LastDay = Annotated[date, PlainValidator(parsed_by(parse_last_day)), _AS_TYPED, TYPED_FREELY]
Month = Annotated[int, PlainValidator(parsed_by(_month)), _AS_TYPED, TYPED_FREELY]
Start = Annotated[date | int, PlainValidator(parsed_by(parse_start)), _AS_TYPED, TYPED_FREELY]
End = Annotated[date | int, PlainValidator(parsed_by(parse_end)), _AS_TYPED, TYPED_FREELY]


def check_order(first: date | int | None, last: date | int | None, key: str = "end") -> None:
    """Refuse a span that runs backwards; `key` is where the error points."""
    if first is None or last is None:
        return
    if isinstance(first, int) != isinstance(last, int):
        raise refuse(
            f"{first} and {last} are not both dates or both period numbers.",
            "Write both in the same way.",
            key,
        )
    if last < first:  # type: ignore[operator]
        raise refuse(f"{last} comes before {first}.", "Check both dates and their order.", key)


def runs_forwards(span: Any) -> Any:
    """The validator of a model that has a start and an end."""
    check_order(span.start, span.end)
    return span


class Period(SpecModel):
    """From one date to another, inclusive. A month or a year stands for all of its days."""

    start: Start
    """The first day, or numbered period."""
    end: End
    """The last."""

    _is_in_order = model_validator(mode="after")(runs_forwards)


class AssumedPeriod(Period):
    """One that the spec did not give, so nobody has said that the records fill it."""


def _in_dates(period: Period) -> Period:
    if not isinstance(period.start, date):
        raise refuse(f"{period.start} is not a date.", "Write it as 2023-01-01.", "start")
    return period


Dates = Annotated[Period, AfterValidator(_in_dates)]
