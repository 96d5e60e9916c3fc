"""How is the award going?"""

from datetime import date
from typing import Annotated

from pydantic import Field

from auditkit.core.disclosure import ExactIf, Size, Subtotal, Withheld
from auditkit.core.results import Number, Result, Span, Statement
from auditkit.sections.progress.spec import Every

COUNTS = ("this_period", "previous_period", "same_period_last_year", "to_date")

_Count = Annotated[Subtotal | None, ExactIf(lambda counts: counts.is_widespread)]


class PeriodCounts(Result):
    """Plain counts, whatever their cause. An outcome's are those of the treated areas."""

    label: str
    is_widespread: bool = Field(description="Nobody is singled out, so small counts are given.")
    this_period: _Count = None
    previous_period: _Count = None
    same_period_last_year: _Count = None
    to_date: _Count = None
    withheld: dict[str, Withheld] = {}
    is_rounded: bool = Field(False, description="Exact counts would have revealed a small one.")
    notes: list[Statement] = Field([], description="Why a count is null, or what it covers.")
    has_small_part: bool = Field(False, exclude=True, repr=False, description="For withholding.")


class Measure(PeriodCounts):
    target: Number | None = None
    is_met: bool | None = Field(None, description="Whether the count to date reaches the target.")
    is_on_pace: bool | None = Field(None, description="Against the share of the award's time gone.")
    records_end: date | None = Field(None, description="Given if it is before the period's end.")
    note: str | None = Field(None, description="In the author's words.")


class Progress(Result):
    every: Every
    look: Size = Field(description="Which report this is, from 1.")
    looks: Size = Field(description="How many are planned.")
    level: Number = Field(description="Of each range of an effect, so that all hold together.")
    award_period: Span
    period: Span
    previous_period: Span
    same_period_last_year: Span
    to_date: Span
    share_of_time: Number = Field(description="How much of the award's time has gone.")
    outcomes: dict[str, PeriodCounts] = {}
    measures: dict[str, Measure] = {}
    narrative: list[list[Statement]] = Field([], description="Paragraphs for the funder's portal.")

    @property
    def spans(self) -> dict[str, Span]:
        """What each of the counts covers."""
        periods = self.period, self.previous_period, self.same_period_last_year, self.to_date
        return dict(zip(COUNTS, periods, strict=True))

    def standing_of(self, measure: Measure) -> str:
        if measure.is_met is None:
            return "out_of_date" if measure.records_end and measure.target else "unknown"
        if measure.is_met or self.look == self.looks:
            return "met" if measure.is_met else "missed"
        return "on_pace" if measure.is_on_pace else "behind"
