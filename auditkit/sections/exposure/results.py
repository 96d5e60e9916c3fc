"""The results of `exposure`."""

from typing import Annotated, Literal

from pydantic import Field

from auditkit.core.disclosure import Count, ExactIf, People, Size, Total, Withheld
from auditkit.core.results import Estimate, Number, Result, Span, Statement

Kind = Literal["predictions", "patrols", "events", "deployment"]
Yardstick = Literal["crime", "baseline"]
Verdict = Literal["uneven", "even", "cannot_tell"]

VERDICTS: tuple[Verdict, ...] = ("uneven", "even", "cannot_tell")
"""Of two answers, the one that is earlier here stands for both."""

_UNLESS_EVENTS = ExactIf(lambda exposure: exposure.kind != "events")


class Against(Result):
    """A group's standing when something else is counted in the same areas."""

    ratio: Estimate = Field(description="The yardstick's own ratio to the reference group.")
    excess: Estimate = Field(description="The group's ratio over that, with the jackknife's range.")


class Group(Result):
    members: People | None
    share_of_residents: Number | None
    share_where_it_fell: Number | None = Field(
        description="The group's share of each area, averaged with the areas' counts as weights."
    )
    reason: str | None = Field(None, description="Why those three are withheld.")
    has_own_base: bool = Field(description="Counted out of another total than the reference group.")
    per_resident: Estimate = Field(description="For a deployment, the share who live in it.")
    ratio: Estimate = Field(description="As counted. Its range is the census's error, if given.")
    citywide_ratio: Estimate | None = Field(None, description="With the block jackknife's range.")
    verdict: Verdict | None = Field(None, description="Null for the reference group.")
    rank_correlation: Estimate
    against: dict[Yardstick, Against] = {}


class IncomeBand(Result):
    lowest: Number
    highest: Number
    per_resident: Estimate
    ratio: Estimate = Field(description="To the richest band.")
    citywide_ratio: Estimate | None = None
    verdict: Verdict | None = None


class Change(Result):
    """A group's events in the treated areas and elsewhere. A null count is under 8."""

    before: Count | None
    after: Count | None
    elsewhere_before: Count | None
    elsewhere_after: Count | None
    ratio: Estimate = Field(description="After to before, over that elsewhere, or else per day.")


class PeopleGroup(Result):
    """The events whose record gives one group for the person."""

    count: Count | None
    withheld: Withheld | None = None
    labels: list[str] = Field([], description="How the records spell it, but for rare spellings.")
    share_of_residents: Number | None = None
    per_resident: Estimate
    ratio: Estimate
    verdict: Verdict | None = None
    change: Change | None = None


class Launch(Result):
    before: Span
    after: Span
    has_comparison: bool


class Concentration(Result):
    of: Literal["places", "areas"]
    among: Size
    holding_half: Size = Field(description="The fewest that hold half of the count.")


class Area(Result):
    id: str
    name: str
    count: Count | None
    residents: People | None
    per_resident: Number | None
    withheld: Withheld | Literal["few_residents"] | None = None


class Answer(Result):
    """The comparison that speaks for the others."""

    verdict: Verdict
    group: str | None = Field(None, description="Null if incomes were compared, or nothing was.")
    ratio: Estimate | None = None
    gap: Statement
    yardstick: Statement | None = None
    extent: Statement | None = Field(None, description="How far the gap holds.")
    change: Statement | None = None
    others: Statement | None = Field(None, description="The other groups that clearly bore more.")

    @property
    def statements(self) -> list[Statement]:
        said = (self.gap, self.yardstick, self.extent, self.others, self.change)
        return [each for each in said if each]


class Exposure(Result):
    label: str
    verdict: Verdict | None = Field(None, description="Null in a report from version 0.2.")
    by_area: Answer | None = None
    by_person: Answer | None = None
    kind: Kind
    period: Span | None
    total: Total | None = Field(description="In areas with residents. For a deployment, people.")
    outside: Total | None = Field(description="In none of the areas, or with no place.")
    without_residents: Annotated[Count | None, _UNLESS_EVENTS] = Field(
        description="Where no resident is known to live."
    )
    areas_without_residents: Size
    reference_group: str | None
    groups: dict[str, Group]
    people: dict[str, PeopleGroup] = {}
    share_without_group: Number | None = Field(
        None, description="Of the events in `people`, those in none of the residents' groups."
    )
    launch: Launch | None = Field(None, description="What each `change` in `people` compares.")
    income_bands: list[IncomeBand] = []
    income_correlation: Estimate | None = None
    concentration: Concentration | None
    yardsticks: dict[Yardstick, Statement] = {}
    areas: Annotated[list[Area], _UNLESS_EVENTS]
    is_rounded: bool = Field(False, description="Whether the areas' counts are rounded to 5.")
    choices: list[Statement] = []

    @property
    def is_everywhere(self) -> bool:
        """A deployment that covers every resident leaves no groups to compare."""
        shares = {each.count for each in self.areas if each.residents != 0}
        return self.kind == "deployment" and shares == {1}
