"""A finding or reason is a code plus values; this words it from a language's catalogue.

A language is its files, templates/*/*.LANGUAGE.yaml. An entry in them is a sentence, or a table of
sentences from which the value `case` picks one. Numbers, dates and lists are written as
templates/shared/formats.LANGUAGE.yaml says.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ruamel.yaml import YAML

if TYPE_CHECKING:
    from jinja2 import Environment, Template

# A wheel holds the templates inside the package; a checkout holds them beside it.
_PACKAGE = Path(__file__).parents[1]
TEMPLATES = (_PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent) / "templates"

ENGLISH = "en"
Translation = Literal["es"]
"""The languages whose catalogue holds all that a translated summary says."""
_language = ContextVar("language", default=ENGLISH)
_CURRENCY_SIGNS = {"USD": "$", "GBP": "£", "EUR": "€"}
_MINUS, _NO_BREAK = "\N{MINUS SIGN}", "\N{NO-BREAK SPACE}"


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """Within this, `say`, the filters and every statement that is shown use that language."""
    if not catalogue(language):
        raise LookupError(f"There is no catalogue for the language {language!r}.")
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def say(code: str, /, **values: Any) -> str:
    """The catalogue's sentence for a code. Values are filled in as text, never evaluated."""
    text = _entry(_language.get(), code, values.get("case"))
    if text is not None:
        return " ".join(_template(text).render(values).split())
    if _language.get() == ENGLISH:
        raise KeyError(code, values.get("case"))
    with in_language(ENGLISH):  # a sentence that is not translated stays whole, dates and all
        return say(code, **values)


def is_translated(code: str, case: object = None) -> bool:
    """Whether a language other than English is in use, and has this sentence."""
    return _language.get() != ENGLISH and _entry(_language.get(), code, case) is not None


@cache
def catalogue(language: str = ENGLISH) -> dict[str, Any]:
    """Every sentence, or table of sentences, by its code. Several files may add to one table."""
    found: dict[str, Any] = {}
    for file in sorted(TEMPLATES.glob(f"*/*.{language}.yaml")):
        for code, entry in YAML(typ="safe").load(file).items():
            found[code] = found.get(code, {}) | entry if isinstance(entry, dict) else entry
    return found


def _entry(language: str, code: str, case: object = None) -> str | None:
    """A table within a table takes a list of cases. `otherwise` stands for any not listed."""
    entry = catalogue(language).get(code)
    for key in case if isinstance(case, list | tuple) else [case]:
        if isinstance(entry, dict):
            entry = entry.get(key, entry.get("otherwise"))
    return entry


def _format(code: str, case: object = None, /, **values: object) -> str:
    """As `say`, but by str.format, which keeps spaces and is quick enough for a table's cells."""
    pattern = _entry(_language.get(), code, case) or _entry(ENGLISH, code, case)
    assert pattern
    return pattern.format(**values)


def decimals(value: float, digits: int) -> str:
    """A number with just so many decimals."""
    marks = {",": _format("format_thousands_mark"), ".": _format("format_decimal_mark")}
    text = f"{round(value, digits) + 0:,.{digits}f}"
    return text.translate(str.maketrans(marks | {"-": _MINUS}))


def number(value: float) -> str:
    """A count or rate with no more decimals than a reader can use."""
    digits = 0 if abs(value) >= 10 else 1 if abs(value) >= 1 else 2
    return _briefly(value, digits)


def measurement(value: float) -> str:
    """A sum or average, which keeps a decimal however large it is."""
    return decimals(value, 0 if value % 1 == 0 else 1 if abs(value) >= 1 else 2)


def _briefly(value: float, most_digits: int) -> str:
    return decimals(value, len(f"{value:.{most_digits}f}".partition(".")[2].rstrip("0")))


def percent(share: float) -> str:
    """A share, with a decimal where rounding would read as none or all."""
    value = abs(share) * 100
    if 0 < value < 0.05:
        return _format("format_under", amount=percent(0.001))
    if 99.95 <= value < 100:
        return _format("format_over", amount=percent(0.999))
    digits = 1 if 0 < value < 0.95 or 99.5 <= value < 100 else 0
    return _format("format_percent", number=decimals(value, digits))


def fine_percent(share: float) -> str:
    """A share to one decimal, for a complete count that a reader may check."""
    if not 0.001 <= share <= 0.999:
        return _MINUS * (share < 0) + percent(share)
    return _format("format_percent", number=_briefly(share * 100, 1))


def change(ratio: float) -> str:
    """A ratio of counts in words: 0.8 is "20% fewer"."""
    direction = "none" if ratio == 1 else "fewer" if ratio < 1 else "more"
    return _format("format_change", direction, percent=percent(ratio - 1))


def between(estimate: Any) -> str:
    """The interval of a ratio in words: "13% fewer to 1% more"."""
    return from_to(*map(change, _parts(estimate, "low", "high")))


def from_to(first: str, last: str) -> str:
    return _format("format_range", first=first, last=last)


def _parts(whole: Any, *names: str) -> list[Any]:
    """Of a result, or of the mapping that a statement stores in its place."""
    return [whole[name] if isinstance(whole, Mapping) else getattr(whole, name) for name in names]


def money(amount: float, currency: str) -> str:
    digits = 2 if abs(amount) < 100 and not float(round(amount, 2)).is_integer() else 0
    return _sum("format_money", round(amount, digits), decimals(abs(amount), digits), currency)


def roughly(amount: float, currency: str) -> str:
    """An estimated sum has no more than three figures that mean anything."""
    rounded = round(float(f"{amount:.3g}"))
    if abs(rounded) < 1e6:
        return money(rounded, currency)
    return _sum("format_millions", rounded, _briefly(abs(rounded) / 1e6, 2), currency)


def money_range(estimate: Any, currency: str) -> str:
    """The interval of a sum, if it has one."""
    ends = _parts(estimate, "low", "high")
    return "" if None in ends else from_to(*(roughly(each, currency) for each in ends))


def _sum(code: str, amount: float, digits: str, currency: str) -> str:
    sign = _CURRENCY_SIGNS.get(currency, currency + _NO_BREAK)
    return _MINUS * (amount < 0) + _format(code, sign=sign, number=digits)


def span(period: Any) -> str:
    """A period as briefly as its dates allow."""
    start, end = map(_moment, _parts(period, "start", "end"))
    if isinstance(start, int) or isinstance(end, int):
        return day(start) if start == end else _format("format_periods", first=start, last=end)
    is_whole_months = start.day == 1 and (end + timedelta(1)).day == 1
    code = "format_month" if is_whole_months else "format_day"
    first, last = (_date(code, each) for each in (start, end))
    if first == last:
        return first
    return from_to(_date(code, start, "without_year") if start.year == end.year else first, last)


def day(value: date | str | int) -> str:
    """A date that reads the same way in every country, or a numbered period."""
    value = _moment(value)
    if isinstance(value, int):
        return _format("format_period", number=value)
    return _date("format_day", value)


def _moment(value: date | str | int) -> date | int:
    return date.fromisoformat(value) if isinstance(value, str) else value


def _date(code: str, value: date, case: str = "with_year") -> str:
    month = _format("format_month_names").split()[value.month - 1]
    return _format(code, case, day=value.day, month=month, year=value.year)


def count_of(value: float, one: str, several: str = "") -> str:
    text = number(value)
    return f"{text} {one if text == '1' else several or _format('format_plural', noun=one)}"


def sentence_case(label: object) -> str:
    """A label at the start of a sentence; the rest of it stays as it was typed."""
    text = str(label)
    return text[:1].upper() + text[1:]


def listing(items: Sequence[object], most: int = 8) -> str:
    """Items joined as in a sentence, cut short after `most`."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(_format("format_more", number=decimals(len(items) - most, 0)))
    if len(words) < 2:
        return "".join(words)
    return _format("format_list", others=", ".join(words[:-1]), last=words[-1])


FILTERS: dict[str, Callable[..., str]] = {
    each.__name__: each
    for each in (
        *(number, decimals, percent, fine_percent, change, between, money, roughly, money_range),
        *(measurement, span, day, count_of, sentence_case, listing),
    )
}


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, StrictUndefined

    # Most sentences are said once, so optimising them costs more than it saves.
    environment = Environment(undefined=StrictUndefined, optimized=False)
    environment.filters.update(FILTERS)
    environment.globals["say"] = say
    return environment


@cache
def _template(text: str) -> "Template":
    return _environment().from_string(text)
