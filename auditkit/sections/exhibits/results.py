"""The auditor's own tables."""

from calendar import monthrange
from collections import Counter
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field

from auditkit.core.disclosure import Count, ExactIf
from auditkit.core.results import Estimate, Number, Result, Span, Statement
from auditkit.core.wording import say

_CellCount = Annotated[Count | None, ExactIf(lambda cell: not cell.is_rounded)]
_ENOUGH_FOR_A_DECIMAL = 1000


class Cell(Estimate):
    """A figure from every record, so it has no interval. A null count is under 8."""

    form: Literal["count", "share", "amount"]
    count: _CellCount = Field(description="The rows that were counted, or that match.")
    known: _CellCount = Field(description="The rows for which the file gives an answer.")
    unknown: _CellCount
    share_of_all: Number | None = Field(None, description="Of the known and the unknown together.")
    is_rounded: bool
    is_withheld: bool
    is_met: bool | None = Field(None, description="Judged before any rounding.")

    def __str__(self) -> str:
        if self.value is None:
            if self.is_withheld and self.form == "count":
                return say("under_eight")
            return say("exhibit_no_value", case="withheld" if self.is_withheld else "unknown")
        return say("exhibit_value", case=self._style, value=self.value)

    @property
    def said(self) -> Statement:
        """The figure, for a sentence that may be translated."""
        return Statement.of("exhibit_value", case=self._style, value=self.value)

    @property
    def _style(self) -> str:
        if self.form != "share":
            return "amount"
        is_fine = (self.known or 0) >= _ENOUGH_FOR_A_DECIMAL or self.is_met is not None
        return "fine_share" if is_fine else "share"


class Row(Result):
    by: list[str]
    values: dict[str, Cell]


class Measure(Result):
    statistic: Literal["count", "share", "linked", "sum", "mean", "median"]
    meaning: Statement
    min: Number | None
    max: Number | None

    @property
    def has_standard(self) -> bool:
        return (self.min, self.max) != (None, None)


class Exhibit(Result):
    title: str
    data: str
    period: Span | None
    by: list[str] = Field(description="year, quarter, month, weekday, hour, area or column.")
    headings: list[str]
    measures: dict[str, Measure]
    rows: list[Row]
    total: dict[str, Cell]
    answer: list[Statement] = Field(description="Whether each standard was met.")
    notes: list[Statement]
    partial: list[str] = Field([], description="The periods that the records cover only in part.")
    note: str | None = Field(description="The auditor's own.")

    @property
    def labels(self) -> list[list[str]]:
        """Those of each breakdown. There is a row for every combination of them."""
        return [list(dict.fromkeys(each)) for each in zip(*(r.by for r in self.rows), strict=True)]

    @property
    def featured(self) -> str:
        """The first measure with a standard, or else the first that is more than a count."""
        return max(
            self.measures,
            key=lambda each: (
                self.measures[each].has_standard,
                self.measures[each].statistic != "count",
            ),
        )

    def extremes(self) -> dict[str, Any] | None:
        """The featured measure's highest and lowest rows, as the values of a sentence."""
        heading = self.featured
        unnamed = {say("exhibit_unknown"), say("exhibit_rare"), say("exhibit_no_area")}
        # Part of a month has fewer events for that reason alone.
        partial = {*self.partial} if self.measures[heading].statistic in ("count", "sum") else set()
        rows = [row for row in self.rows if not {*row.by} & (unnamed | partial)]
        valued = [row for row in rows if row.values[heading].value is not None]
        if not (ranked := sorted(valued, key=lambda row: -(row.values[heading].value or 0))):
            return None
        figures = Counter(str(row.values[heading]) for row in ranked)
        highest, lowest = (
            {
                "by": [*map(_spelt_out, self.by, self.headings, row.by)],
                "figure": row.values[heading].said,
                "ties": figures[str(row.values[heading])] - 1,
            }
            for row in (ranked[0], ranked[-1])
        )
        # A figure is withheld for being small, so the lowest of the rest would mislead.
        hides_some = any(row.values[heading].is_withheld for row in rows)
        gaps = {"shown": hides_some, "whole": partial, "named": len(valued) < len(self.rows)}
        return {
            "highest": highest,
            "lowest": None if hides_some else lowest,
            "among": next((name for name, is_so in gaps.items() if is_so), None),
        }


def _spelt_out(by: str, heading: str, label: str) -> Statement:
    """2023-06 reads better as June 2023, and a bare number as District 5."""
    if by in ("month", "quarter"):
        year, place = map(int, label.replace("Q", "").split("-"))
        first, last = (place, place) if by == "month" else (3 * place - 2, 3 * place)
        span = Span(start=date(year, first, 1), end=date(year, last, monthrange(year, last)[1]))
        return Statement.of("exhibit_label", case="period", span=span)
    return Statement.of("exhibit_label", case=by, heading=heading, label=label)
