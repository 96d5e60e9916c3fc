"""The parts that every section's results are made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from math import isnan
from operator import not_
from typing import Annotated, Any, Literal, Self, SupportsFloat

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from auditkit.core.disclosure import EXACT, Count, Size, Withheld
from auditkit.core.wording import ENGLISH, in_language, is_translated, say

Severity = Literal["note", "warning", "serious"]
"""note: worth knowing. warning: weakens an answer. serious: goes on page one."""

Concern = Literal[
    "police_activity",
    "downgrading",
    "recording_break",
    "incomplete_records",
    "repeated_ids",
    "stale_model",
    "tested_by_builder",
    "feedback_loop",
]
"""What a finding is a sign of, where another part of the audit acts on that."""

Topic = Literal[
    "data",
    "dosage",
    "accuracy",
    "outcomes",
    "exposure",
    "roi",
    "alerts",
    "people",
    "scores",
    "flags",
    "links",
    "exhibits",
    "claims",
]
"""Page one's questions. The first six are in every audit's results, and the rest where answered."""


def _stable(value: float) -> float:
    # The last digits of a float differ between processors; results must not.
    return value if value.is_integer() else float(f"{value:.8g}")


Number = Annotated[float, AfterValidator(_stable), EXACT]


def _is_absent(value: object) -> bool:
    return value is None


class Result(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class _Worded(Result):
    code: str = Field(description="Its entry in the catalogue. No logic may read it.")
    message: str = Field(description="In English, as it was worded when the audit ran.")
    values: Annotated[dict[str, Any], EXACT] = {}

    def __str__(self) -> str:
        """In the language in use. A code that has left the catalogue keeps its message."""
        if is_translated(self.code, self.values.get("case")):
            return say(self.code, **_revived(self.values))
        return self.message


class Statement(_Worded):
    """A sentence from the catalogue. Words among its values are statements too, or the user's."""

    cause: str | None = Field(
        None, exclude_if=_is_absent, description="Of an outcome's reason: what it stands for."
    )

    @classmethod
    def of(cls, code: str, /, **values: Any) -> Self:
        # Worded from what is stored, which is all that another language will have.
        stored = _storable(values)
        with in_language(ENGLISH):
            return cls(code=code, message=say(code, **_revived(stored)), values=stored)


class Finding(_Worded):
    """A design warning or a fault in the data."""

    severity: Severity
    subject: str = Field(description="The part of the spec concerned, such as data.crimes.")
    concern: Concern | None = Field(None, exclude_if=_is_absent)

    @classmethod
    def of(
        cls,
        code: str,
        severity: Severity,
        subject: str,
        concern: Concern | None = None,
        /,
        **values: Any,
    ) -> Self:
        said = Statement.of(code, **values)
        return cls(severity=severity, subject=subject, concern=concern, **said.model_dump())

    @property
    def statement(self) -> Statement:
        return Statement(code=self.code, message=self.message, values=self.values)


class Estimate(Result):
    """A value with its 95% interval, or the reason why there is none."""

    value: Number | None
    low: Number | None = None
    high: Number | None = None
    reason: str | None = Field(None, exclude_if=_is_absent)
    reason_code: str | None = Field(None, exclude_if=_is_absent)
    reason_values: Annotated[dict[str, Any] | None, EXACT] = Field(None, exclude_if=_is_absent)

    @classmethod
    def of(cls, interval: Iterable[SupportsFloat]) -> Self:
        """From a value, its lower limit and its upper limit. A limit that is NaN is left out."""
        value, low, high = map(float, interval)
        if isnan(low) or isnan(high):
            return cls(value=value)
        return cls(value=value, low=low, high=high)

    @classmethod
    def undefined(cls, why: Statement | str, /, **values: Any) -> Self:
        """From the reason, or from its code and values."""
        said = Statement.of(why, **values) if isinstance(why, str) else why
        stored = said.values or None
        return cls(value=None, reason=said.message, reason_code=said.code, reason_values=stored)

    @property
    def why(self) -> Statement | None:
        """The reason, as a statement that can be shown in any language."""
        if self.reason is None or self.reason_code is None:
            return None
        return Statement(
            code=self.reason_code, message=self.reason, values=self.reason_values or {}
        )


class Span(Result):
    """From one date to another, or one numbered period to another, inclusive."""

    start: date | Size
    end: date | Size

    def overlap(self, other: "Span") -> "Span | None":
        """The time that both cover. Dates and period numbers have none in common."""
        if type(self.start) is not type(other.start):
            return None
        starts: list[Any] = [self.start, other.start]
        ends: list[Any] = [self.end, other.end]
        return Span(start=max(starts), end=min(ends)) if max(starts) <= min(ends) else None


def _storable(value: Any) -> Any:
    """A value as it will read back from results.json."""
    match value:
        case dict():
            return {key: _storable(each) for key, each in value.items()}
        case list() | tuple():
            return [_storable(each) for each in value]
        case BaseModel():
            return value.model_dump(mode="json")
        case date():
            return value.isoformat()
        case float():
            return _stable(float(value))
    return value


def _revived(value: Any) -> Any:
    """Stored values, with the statements among them ready to be worded."""
    match value:
        case {"code": str(code), "message": str(message), "values": dict(values)}:
            return Statement(code=code, message=message, values=values)
        case dict():
            return {key: _revived(each) for key, each in value.items()}
        case list():
            return [_revived(each) for each in value]
    return value


class Gauge(Result):
    """What the small picture beside an answer shows."""

    kind: Literal["share", "ratio"] = Field(description="A part of a whole, or a ratio to 1.")
    estimate: Estimate
    caption: Statement


class Headline(Result):
    question: Statement
    short: Statement = Field(description="The answer in two or three words.")
    answer: list[Statement]
    gauge: Gauge | None = None
    missing: Statement | None = Field(None, description="The record that would answer it.")
    is_assessed: bool = True
    applies: bool = Field(True, description="False if it does not arise for this kind of system.")


class Point(Result):
    """One period's count in the treated areas."""

    period: Span
    phase: Literal["before", "after", "left_out"]
    is_gap: bool = Field(False, exclude_if=not_, description="Whether its records are missing.")
    observed: Count | None
    withheld: Withheld | None = None
    reason: str | None = Field(None, description="Why the count is null or the period left out.")
    expected: Number | None = None
    low: Number | None = None
    high: Number | None = None


class OtherEvent(Result):
    name: str
    period: Span


@dataclass(frozen=True, eq=False)
class Shapes:
    """Areas' outlines for a map, as arrays of shapely geometries in the order of their table."""

    projected: Any
    lonlat: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shapes) and list(self.projected) == list(other.projected)
