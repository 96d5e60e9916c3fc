"""What may be published of a count: the two rules, and the gate that holds results to them.

Events follow NHS Digital's rule. A count that is broken down by place, or by anything about a
person, is "under 8" from 1 to 7, and otherwise rounded to the nearest 5. People who were scored
are pooled until no cell holds 1 to 9 of them, and are then exact.

Estimate and test on exact counts. Apply the rule, from core/small_counts.py, where the result is
built, and work out any rate that stands beside a count from the rounded one:

    events = shown(exact)  # None if small; `rounded` does the same for an array, with NaN
    Area(events=events, withheld=withheld(exact), rate=events and events / residents)

Each number in a result says what it is by its field's type:

    Count    events by place or by kind of person   0, null, or a multiple of 5 from 10 up
    Subtotal events in all of a few treated areas   anything but 1 to 7
    People   people who were pooled                 anything but 1 to 9
    Total    a whole dataset's or city's count, a typed one, or one of patrols or predictions
    Size     a whole number of areas, days or other things that are neither events nor people
    Number   an estimate, a share or a measure (core/results.py)

The engine ends with `require_safe`, which refuses a count that breaks its type's rule and
any number whose type is none of these, such as a bare `int`. It cannot judge a statement's values,
so give a statement only totals and figures that have passed a rule. Charts, maps and tables are
drawn from the results, and need nothing more.

A label that comes from a column is published only if the rows that carry it are not `is_small`.
Names from a boundary file are public anyway.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import AfterValidator, BaseModel

FEWEST_EVENTS = 8
FEWEST_PEOPLE = 10
ROUNDED_TO = 5
MANY_AREAS = 10
"""A total over so many areas points to no place, however small it is."""

Withheld = Literal["under_eight", "protects_another", "under_five"]
"""Why a count is null. Only reports from version 0.2 hold the last."""


ARE_LIFTED = ContextVar("rules_lifted", default=False)


@contextmanager
def rules_lifted() -> Iterator[None]:
    """For working papers alone. Within this no count is small or rounded, and the gate is shut."""
    before = ARE_LIFTED.set(True)
    try:
        yield
    finally:
        ARE_LIFTED.reset(before)


@dataclass(frozen=True)
class Rule:
    """In a field's type: what its numbers must satisfy. With no test, any number may stand."""

    allows: Callable[[float], bool] | None = None


@dataclass(frozen=True)
class ExactIf:
    """In a field's type: the counts within it are totals whenever its model passes this test."""

    holds: Callable[[Any], bool]


def whole_if_possible(value: float) -> int | float:
    value = round(float(value), 6)
    return int(value) if value.is_integer() else value


EXACT = Rule()
_ROUNDED = Rule(lambda count: count % ROUNDED_TO == 0 and not 0 < abs(count) < FEWEST_EVENTS)
_NOT_SMALL = Rule(lambda count: not 0 < abs(count) < FEWEST_EVENTS)
_POOLED = Rule(lambda count: not 0 < abs(count) < FEWEST_PEOPLE)

# Some agencies split an event between places, so a count may be fractional.
_Amount = Annotated[int | float, AfterValidator(whole_if_possible)]
Count = Annotated[_Amount, _ROUNDED]
Subtotal = Annotated[_Amount, _NOT_SMALL]
People = Annotated[_Amount, _POOLED]
Total = Annotated[_Amount, EXACT]
Size = Annotated[int, EXACT]


class DisclosureError(Exception):
    """A fault in auditkit, never in the user's spec or data."""


def require_safe(results: BaseModel) -> None:
    """Reading a stored report does not come through here, so one made under older rules opens."""
    if ARE_LIFTED.get():
        raise DisclosureError("Results that were made with the rules lifted cannot be returned.")
    if faults := sorted(set(_faults(results, are_totals=False))):
        raise DisclosureError(
            f"These fields hold a number that has passed no disclosure rule: {', '.join(faults)}. "
            "Apply a rule, or declare the field's type, as auditkit.core.disclosure describes."
        )


def _faults(model: BaseModel, are_totals: bool) -> Iterator[str]:
    for name, rule, exact_if in _guarded_fields(type(model)):
        is_total = are_totals or bool(exact_if and exact_if.holds(model))
        for value in _leaves(getattr(model, name)):
            if isinstance(value, BaseModel):
                yield from _faults(value, is_total)
            elif not (rule and rule.allows and (is_total or rule.allows(value))):
                yield f"{type(model).__name__}.{name}"


def _leaves(value: object) -> list[Any]:
    """The numbers and the models in a field, however deep in lists and mappings."""
    if value is None or isinstance(value, str | bool):
        return []
    if isinstance(value, dict | list | tuple | set | frozenset):
        members = value.values() if isinstance(value, dict) else value
        return [leaf for each in members for leaf in _leaves(each)]
    return [value] if isinstance(value, int | float | BaseModel | Real) else []


@cache
def _guarded_fields(model: type[BaseModel]) -> list[tuple[str, Rule | None, ExactIf | None]]:
    """The published fields, but for those in which any number may stand."""
    fields = []
    for name, field in model.model_fields.items():
        parts = [*field.metadata, *_parts_of(field.annotation)]
        rules = [each for each in parts if isinstance(each, Rule)]
        rule = max(rules, key=lambda each: each is not EXACT, default=None)
        if rule is not EXACT and not field.exclude and get_origin(field.annotation) is not Literal:
            fields.append((name, rule, next((e for e in parts if isinstance(e, ExactIf)), None)))
    return fields


def _parts_of(annotation: object) -> list[object]:
    return [annotation, *(part for each in get_args(annotation) for part in _parts_of(each))]
