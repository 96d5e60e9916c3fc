"""Did crime change where the system was deployed?"""

from datetime import date
from operator import not_
from typing import Annotated, Any, Literal

from pydantic import Field

from auditkit.core.disclosure import (
    MANY_AREAS,
    Count,
    ExactIf,
    Size,
    Subtotal,
    Total,
    Withheld,
)
from auditkit.core.results import (
    Estimate,
    Number,
    OtherEvent,
    Point,
    Result,
    Span,
    Statement,
)

Verdict = Literal[
    "fell", "may_have_fallen", "rose", "may_have_risen", "no_large_reduction", "cannot_tell"
]
Design = Literal[
    "forecast",
    "few_areas",
    "random",
    "natural_experiment",
    "waves",
    "citywide",
    "single_dates",
    "two_totals",
    "rate",
    "citywide_rate",
]
AreaRole = Literal["treated", "buffer", "comparison", "other", "no_data"]
Spillover = Literal["displacement", "diffusion", "no_clear_change", "not_tested"]
SliceKind = Literal[
    "announced",
    "first_half",
    "second_half",
    "aftermath",
    "wave",
    "other_times",
    "category",
    "harm",
    "everything_else",
    "everything",
]
Repairable = Literal["near_labels", "duplicates", "piles", "missing_locations", "redrawn_areas"]
"""The screens whose faults can be undone, so that an outcome is estimated again."""

Figure = Literal["observed", "before", "buffer", "arms", "counts"]
"""What a progress report gives exactly. The last is its own table of counts by period."""

WITHOUT_COMPARISON: tuple[Design, ...] = ("citywide", "citywide_rate", "single_dates", "two_totals")
FALLS: tuple[Verdict, ...] = ("fell", "may_have_fallen")
RISES: tuple[Verdict, ...] = ("rose", "may_have_risen")

_DESCRIPTION = (
    *("label", "dataset", "role", "is_detailed", "expect", "target", "proxy_for", "categories"),
    *("design", "maryland_level", "step_months", "launch", "area_counts", "rows"),
    *("rare_categories", "has_boxes"),
)
_IF_CITYWIDE = ExactIf(lambda outcome: outcome.is_citywide)
_IF_WIDESPREAD = ExactIf(
    lambda outcome: outcome.is_citywide or outcome.area_counts.get("treated", 0) >= MANY_AREAS
)
_TreatedTotal = Annotated[Subtotal | None, _IF_WIDESPREAD]


class AreaChange(Result):
    """One area's totals. These describe; no single area is tested."""

    id: str
    name: str
    role: AreaRole
    before: Count | None
    observed: Count | None
    withheld: dict[str, Withheld] = {}
    reason: str | None = Field(None, description="Why a count is null.")
    expected: Number | None = None
    ratio: Number | None = Field(None, description="Observed over expected, or over before.")
    per_1000_residents: Number | None = None
    per_square_km: Number | None = None


class Slice(Result):
    """The same method applied to a part of the outcome, or with one choice changed."""

    label: Statement
    kind: SliceKind | None = Field(None, description="Null where a choice was changed.")
    start: date | int | None = Field(
        None, exclude_if=lambda start: start is None, description="Of a wave."
    )
    ratio: Estimate
    observed: Total | None = Field(None, exclude=True, repr=False, description="For withholding.")
    is_window: bool = Field(
        False, exclude=True, repr=False, description="Whether it covers other months since launch."
    )


class SecondEstimate(Result):
    """The same design, on the records as they would be without a fault."""

    faults: list[Repairable]
    repairs: list[Statement] = Field(description="What was done about each fault.")
    ratio: Estimate
    verdict: Verdict = Field(description="As much of the first verdict as this bears out.")
    net_verdict: Verdict | None = None
    holds: bool = Field(description="Whether it bears out the whole of the first verdict.")
    net_holds: bool = True


class Arm(Result):
    """One arm against the comparison alone. Its range allows for all of the trial's comparisons."""

    areas: Size
    verdict: Verdict
    doubts: list[Statement] = Field([], description="What rules out a firm verdict on this arm.")
    ratio: Estimate
    observed: Annotated[Subtotal | None, ExactIf(lambda arm: arm.areas >= MANY_AREAS)] = None
    expected: Number | None = None
    p_value: Number | None = Field(None, description="Of this comparison alone.")


class ArmContrast(Result):
    arms: tuple[str, str]
    ratio: Estimate = Field(description="The first arm's change over the second's.")


class CrossCheck(Result):
    """A recognised method's estimate. It is printed, but never used for the verdict."""

    ratio: Estimate


class Stretch(Result):
    """One step of the event study: the treated areas against the comparison and their baseline."""

    first_month: Size = Field(description="Counted from the launch, whose own month is 0.")
    months: Size
    ratio: Estimate


class FakeLaunch(Result):
    method_ratio: Number
    method_alarm: bool
    before_after_ratio: Number
    before_after_alarm: bool


class SelfCheck(Result):
    """How often each method found an effect in the months when there was none to find."""

    launches: Size
    method_alarms: Size
    before_after_alarms: Size
    widening: Number = Field(description="The factor by which the variance was raised.")
    fake_launches: list[FakeLaunch]


class Robustness(Result):
    alternatives: list[Slice]
    lower: Size = Field(description="How many alternatives give a lower ratio than the spec's.")
    agreeing: Size = Field(description="How many have an interval on the same side of no change.")


class BeforeAfter(Result):
    """The plain comparison. It is printed, but never used for the verdict."""

    period: Span | None = Field(description="The time before; null when each wave has its own.")
    ratio: Estimate
    p_value: Number | None
    is_same_length: bool = Field(description="If not, the ratio compares rates and not totals.")
    is_like_seasons: bool | None = Field(None, description="Whether the months of the year match.")
    after: Total | None = Field(
        None, exclude_if=not_, description="Given only where the estimate rests on fewer periods."
    )


class InBox(Result):
    """What `in_box_ratio` rests on."""

    is_trial: bool = Field(description="Whether some boxes were withheld at random.")
    verdict: Verdict
    share_of_events: Number = Field(
        description="Of those expected where treated, the share in a box."
    )
    second_estimates: list[SecondEstimate] = Field([], description="Those that lowered it.")


class Proxy(Result):
    target: str
    because: str | None


class Rate(Result):
    """Shares of the treated areas' events with a known result. `observed` of `cases` is `after`."""

    before: Number
    after: Number
    expected: Number
    cases: Total
    unknown_before: Number = Field(description="The share of events with no known result.")
    unknown_after: Number


class Outcome(Result):
    label: str
    dataset: str
    role: Literal["primary", "secondary", "process", "control"]
    is_detailed: bool = Field(description="Whether it is also broken down by time and kind.")
    is_police_activity: bool = Field(False, description="It counts stops, arrests or the like.")
    expect: Literal["decrease", "increase", "rise_then_fall"]
    target: Number | None = None
    proxy_for: Proxy | None = None
    categories: list[str] = Field([], description="Those that it counts, commonest first.")
    rare_categories: Size = Field(0, description="How many more have under 8 rows, and no mention.")

    design: Design
    rate: Rate | None = None
    maryland_level: Size = Field(description="1 to 5, on the What Works version of the scale.")
    step_months: Size
    launch: date | Size
    baseline: Span | None = None
    period: Span | None = Field(None, description="The time after launch that was evaluated.")
    is_citywide: bool = Field(False, description="No place is singled out, so totals are exact.")
    area_counts: dict[AreaRole, Size] = {}

    verdict: Verdict
    reasons: list[Statement] = Field([], description="Why the verdict is not firmer.")
    doubts: list[Statement] = Field([], description="What rules out a firm verdict here.")
    remedies: list[Statement] = Field([], description="What would settle it.")
    before: _TreatedTotal = None
    observed: _TreatedTotal = None
    withheld: dict[str, Withheld] = Field({}, exclude_if=not_, description="Why a count is null.")
    revealing: set[Figure] = Field(set(), exclude=True, repr=False, description="For withholding.")
    expected: Number | None = None
    ratio: Estimate
    p_value: Number | None = None
    detectable_reduction: Number | None = None

    arms: dict[str, Arm] = {}
    arm_contrasts: list[ArmContrast] = []

    buffer_ratio: Estimate
    net_ratio: Estimate
    net_observed: Total | None = Field(None, description="In the treated areas and their buffer.")
    net_expected: Number | None = None
    net_verdict: Verdict | None = None
    spillover: Spillover = "not_tested"
    has_boxes: bool = Field(False, description="Whether the deployment names its predictions.")
    in_box_ratio: Estimate
    in_box: InBox | None = None
    share_of_city: Number | None = Field(None, description="The treated areas' share of events.")
    citywide_ratio: Number | None = Field(None, description="The ratio, diluted over the city.")

    before_after: BeforeAfter | None = None
    wdd: Estimate | None = None
    wdq: Estimate | None = None
    cross_checks: dict[str, CrossCheck] = {}
    event_study: list[Stretch] = []

    series: Annotated[list[Point], _IF_CITYWIDE] = []
    other_events: list[OtherEvent] = []
    areas: list[AreaChange] = []
    run_up: Estimate | None = Field(None, description="The last months before launch.")
    by_time: list[Slice] = []
    by_nature: list[Slice] = []
    self_check: SelfCheck | None = None
    robustness: Robustness | None = None
    second_estimates: list[SecondEstimate] = []

    rows: dict[str, Total] = Field({}, description="The used rows, by what became of them.")
    choices: list[Statement] = Field([], description="What was decided without being told.")
    answer: list[Statement] = Field([], description="The finding, in words.")
    explanation: dict[str, list[Statement]] = Field({}, description="Commentary, by topic.")

    @property
    def depends_on_arm(self) -> bool:
        """Whether the verdict on all arms together would hide a firm one on some arm."""
        firm = {arm.verdict for arm in self.arms.values()} & {"fell", "rose"}
        return len(self.arms) > 1 and bool(firm - {self.verdict})

    @property
    def is_estimate_withheld(self) -> bool:
        return bool(self.withheld) and self.withheld != {"before": "protects_another"}

    @property
    def plain_after(self) -> float | None:
        """The count that the plain comparison sets against `before`."""
        return (self.before_after and self.before_after.after) or self.observed

    def without_estimates(self, why: Statement, **others: Any) -> "Outcome":
        """Only what describes the outcome, and the fields given."""
        ratios = ["ratio", "buffer_ratio", "net_ratio", "in_box_ratio"]
        kept = {name: getattr(self, name) for name in _DESCRIPTION}
        if not self.has_boxes:
            kept[ratios.pop()] = self.in_box_ratio
        return Outcome(**kept | dict.fromkeys(ratios, Estimate.undefined(why)) | others)
