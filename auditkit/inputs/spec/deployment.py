"""The `deployment` section: when and where the system was used, and how the places were chosen."""

from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from auditkit.core.errors import Key
from auditkit.core.spec.dates import Day, End, Start, check_order, runs_forwards
from auditkit.core.spec.filters import AreaChoice
from auditkit.core.spec.model import Choice, OneOrMore, SpecModel, dataset_of, refuse
from auditkit.core.spec.values import AS_KEYS, AS_VALUE, BY_FORM, LengthValue, Prose, Text

HowChosen = Literal["crime_history", "random", "unrelated_to_crime", "discretion"]
AreasName = Annotated[Text, dataset_of("areas")]


class Grid(SpecModel):
    """Square cells laid over a boundary, or over the events themselves."""

    grid: LengthValue
    """The side of each cell."""
    within: AreasName | None = None
    """The boundary to cover. Default: the ground on which the events lie."""


class Overlapping(SpecModel):
    """The areas that overlap some shapes which were fixed before launch."""

    overlaps: Annotated[Text, dataset_of("areas", "predictions")]
    """The shapes."""


def _treated_shape(given: Any) -> str:
    overlaps = isinstance(given, Overlapping) or (isinstance(given, dict) and "overlaps" in given)
    return "<overlaps>" if overlaps else "<choice>"


AreaLayer = Annotated[Annotated[AreasName, AS_VALUE] | Annotated[Grid, AS_KEYS], BY_FORM]
Treated = Annotated[
    Annotated[AreaChoice, Tag("<choice>")] | Annotated[Overlapping, Tag("<overlaps>")],
    Discriminator(_treated_shape),
]
Blocks = Annotated[
    Annotated[Text, AS_VALUE] | Annotated[dict[Text, OneOrMore[Text]], AS_KEYS], BY_FORM
]
# Every pair of arms is compared, and beyond this the intervals are too wide to say anything.
MOST_ARMS = 10


class Wave(SpecModel):
    """Some areas that got the system on one date."""

    start: Start
    """When they got it."""
    treated: Treated
    """Which areas."""


class OtherEvent(SpecModel):
    """Something else that could have changed crime."""

    name: Prose
    """What happened."""
    start: Start
    """When it began."""
    end: End | None = None
    """When it ended."""

    _is_in_order = model_validator(mode="after")(runs_forwards)


class Deployment(SpecModel):
    """When and where the system was used. Give exactly one of start, waves and dates."""

    start: Start | None = None
    """The launch date, or its number for counts with numbered periods."""
    end: End | None = None
    """The last day evaluated. Default: the end of the data."""
    announced: Start | None = None
    """When the public learnt of it. The time from then to launch is left out of the baseline."""
    areas: AreaLayer | None = None
    """An areas dataset or a grid. Leave it out when the data names its own areas."""
    treated: Treated | None = None
    """The areas that had the system. Leave it out if the whole city had it."""
    arms: Annotated[dict[Text, Treated], Field(min_length=1, max_length=MOST_ARMS)] | None = None
    """In place of treated, for a trial of several treatments: each one's name and its areas."""
    blocks: Blocks | None = None
    """The pairs or blocks within which lots were drawn: a column of the areas that names each
    area's block, or else each block's name and its areas."""
    selection: Choice[HowChosen] = "discretion"
    """How those areas were chosen."""
    predictions: Annotated[Text, dataset_of("predictions")] | None = None
    """Boxes that moved during the deployment, for the effect inside them."""
    waves: OneOrMore[Wave] | None = None
    """In place of start and treated, for a roll-out in stages."""
    dates: OneOrMore[Day] | None = None
    """In place of start and end, for a single night or a few dates."""
    other_events: list[OtherEvent] = []
    """Anything else that could have changed crime."""

    @model_validator(mode="after")
    def _is_dated_once(self) -> Self:
        if sum(each is not None for each in (self.start, self.waves, self.dates)) != 1:
            raise refuse(
                "A deployment needs exactly one of start, waves and dates.",
                "Most need only start, such as start: 2023-01-01.",
            )
        if self.waves and self.treated:
            raise refuse("Each wave names its own areas.", "Remove this key.", "treated")
        if self.dates and self.end:
            raise refuse("dates lists every day of use.", "Remove this key.", "end")
        starts = self._starts()
        if len({isinstance(start, int) for start in starts}) > 1:
            raise refuse("The waves mix dates and period numbers.", "Use one kind.", "waves")
        check_order(max(starts), self.end)
        check_order(self.announced, self.launch, "announced")
        return self

    @model_validator(mode="after")
    def _is_one_trial(self) -> Self:
        if self.arms and self.treated:
            raise refuse("Each arm names its own areas.", "Remove this key.", "treated")
        for key in ("arms", "blocks"):
            if getattr(self, key) and self.start is None:
                raise refuse(f"A trial with {key} has one launch date.", "Give start.", key)
        if self.blocks and not (self.treated or self.arms):
            fix = "Add treated or arms. To draw them, give `auditkit register` the option --blocks."
            raise refuse("Nothing says which areas of each block had the system.", fix, "blocks")
        if self.blocks and self.selection in ("crime_history", "discretion"):
            fix = "Add selection: random if they were, or else remove this key."
            raise refuse("Blocks are for areas that were drawn by lot.", fix, "blocks")
        return self

    @property
    def launch(self) -> date | int:
        """The first day or period of use."""
        first: date | int = min(self._starts())
        return first

    def treated_by_key(self) -> dict[Key, Treated]:
        """Each choice of treated areas, by its place in the spec. Empty for a whole city."""
        if self.treated:
            return {("deployment", "treated"): self.treated}
        if self.arms:
            return {("deployment", "arms", name): areas for name, areas in self.arms.items()}
        return {
            ("deployment", "waves", number, "treated"): wave.treated
            for number, wave in enumerate(self.waves or [])
        }

    def _starts(self) -> list[Any]:
        if self.waves:
            return [wave.start for wave in self.waves]
        return [*self.dates] if self.dates else [self.start]
