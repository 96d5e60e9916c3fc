"""Figures from the results, quoted in a finding by their path. Nothing is ever evaluated."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Any

from pydantic import BaseModel

from auditkit.core.errors import AuditError, Key, suggestion
from auditkit.core.results import Estimate, Span, Statement
from auditkit.core.wording import day, decimals, fine_percent, measurement, say, span
from auditkit.results import Results
from auditkit.sections.dialogue.results import Quote
from auditkit.sections.exhibits.results import Cell, Row

_IN_BRACES = re.compile(r"\{\s*([A-Za-z]\w*[.\[][^{}\n]+)\}")
_LIMITS = ("value", "low", "high")


def fill_in(text: str, results: Results, key: Key, quotes: list[Quote]) -> str:
    """The text with each {path} replaced by its figure, which is added to `quotes`."""

    def figure(found: re.Match[str]) -> str:
        quote = _quote(found[1].strip(), results, key)
        quotes.extend([] if quote in quotes else [quote])
        return quote.text

    return _IN_BRACES.sub(figure, text)


def follow(path: str, results: Results, key: Key) -> list[tuple[str, Any]]:
    """Each name along a path, with what it holds. A name may itself have dots or spaces."""
    steps: list[tuple[str, Any]] = []
    value: Any = results
    rest = f".{path}"
    while rest:
        parts = dict(_parts(value))
        spelt = {form: name for name in parts for form in (f".{name}", f"[{name}]")}
        fitting = [
            each
            for each in spelt
            if rest.startswith(each) and rest[len(each) : len(each) + 1] in ".["
        ]
        if not fitting:
            wanted = re.split(r"[.\[\]]", rest[1:])[0]
            fix = suggestion(wanted, parts) or "Copy the path from results.json."
            raise AuditError(f'The results have no "{path}".', fix, key)
        name = spelt[form := max(fitting, key=len)]
        value, rest = parts[name], rest.removeprefix(form)
        steps.append((name, value))
    return steps


def _parts(value: Any) -> Iterator[tuple[str, Any]]:
    """What results.json holds at this point. A row of an exhibit also goes by its labels."""
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        yield from ((name, each) for name, each in value if not fields[name].exclude)
    elif isinstance(value, dict):
        yield from ((str(name), each) for name, each in value.items())
    elif isinstance(value, list):
        yield from ((str(place), each) for place, each in enumerate(value))
        if value and isinstance(value[0], Row):
            yield from ((f'"{", ".join(each.by)}"', each) for each in value)


def _quote(path: str, results: Results, key: Key) -> Quote:
    if any(path.startswith(f"{entry}.") for entry in results.barred):
        return Quote(path=path, text=say("quote_missing"))
    steps = [("", results), *follow(path, results, key)]
    (_, holder), (name, value) = steps[-2:]
    if isinstance(holder, Cell) and name == "value":
        value = holder
    if isinstance(holder, Estimate) and name in _LIMITS:
        name = steps[-2][0]
    if isinstance(value, Estimate) and value.low is not None:
        low, high = (_worded(each, name) for each in (value.low, value.high))
        return Quote(path=path, text=str(_worded(value.value, name)), low=low, high=high)
    if (text := _worded(value, name)) is None:
        fix = suggestion("", dict(_parts(value))) or "Name one figure within it."
        raise AuditError(f'"{path}" holds several figures, or none.', fix, key)
    return Quote(path=path, text=text)


def _worded(value: Any, name: str) -> str | None:
    match value:
        case None:
            return say("quote_missing")
        case bool():
            return say("quote_flag", case="is_true" if value else "is_false")
        case Cell() | Statement():
            return str(value)
        case str():
            return value.replace("_", " ") if name.endswith("verdict") else value
        case Estimate():
            return _worded(value.value, name)
        case Span():
            return span(value)
        case date():
            return day(value)
        case int() | float():
            return fine_percent(value) if "share" in name.split("_") else _number(value)
    return None


def _number(value: float) -> str:
    if abs(value) >= 10 or value % 1 == 0:
        return measurement(value)
    return decimals(value, 2) if abs(value) >= 0.01 else f"{value:.2g}"
