"""The whole spec, and how it is loaded."""

import json
from collections.abc import Iterator
from datetime import date
from functools import cache
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, get_args, get_origin

from bs4.dammit import UnicodeDammit
from pydantic import AfterValidator, PrivateAttr, ValidationError, model_validator

from auditkit.core.errors import AuditError, Key, Position, Problem, nearest
from auditkit.core.spec.dates import Day
from auditkit.core.spec.model import Choice, Names, SpecModel, Use, models_in, refuse
from auditkit.core.spec.problems import explain
from auditkit.core.spec.values import Prose, Text, WholeNumber
from auditkit.core.spec.yaml_tree import Tree
from auditkit.core.wording import Translation
from auditkit.inputs.spec.crime_and_places import Origin
from auditkit.inputs.spec.deployment import Deployment
from auditkit.inputs.spec.system_records import KINDS, AnyDataset, kind_of
from auditkit.sections.benchmarks.spec import BenchmarkSpec
from auditkit.sections.checklist.spec import Answers, OwnQuestions
from auditkit.sections.claims.spec import ClaimSpec
from auditkit.sections.dialogue.spec import FindingSpec, Recommendation, ResponseSpec
from auditkit.sections.dosage.spec import DosageSpec
from auditkit.sections.error_costs.spec import ErrorCostsSpec
from auditkit.sections.evidence.spec import EvidenceSpec
from auditkit.sections.exhibits.spec import ExhibitSpec
from auditkit.sections.exposure.spec import ExposureSpec
from auditkit.sections.feedback.spec import FeedbackSpec
from auditkit.sections.forecasts.spec import Baseline, ForecastSpec
from auditkit.sections.funnels.spec import StageSpec, datasets_reached
from auditkit.sections.links.spec import LinkSpec
from auditkit.sections.operation.spec import OperationSpec
from auditkit.sections.outcomes.spec import OutcomeSpec
from auditkit.sections.progress.spec import ProgressSpec
from auditkit.sections.registration.spec import RegistrationSpec
from auditkit.sections.risk_scores.spec import RiskScoreSpec
from auditkit.sections.roi.spec import RoiSpec

if TYPE_CHECKING:
    from auditkit.inputs.formats.frames import Frame

FORMAT = 1
Audience = Literal["oversight", "funder", "community"]

LARGEST_BYTES = 1_000_000


def _readable_format(number: int) -> int:
    if number != FORMAT:
        raise refuse(
            f"This version of auditkit reads format {FORMAT}, not {number}.",
            f"Write format: {FORMAT}, or upgrade auditkit.",
        )
    return number


def _known_zone(name: str) -> str:
    listed = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    zones = {zone.casefold(): zone for zone in listed}
    if name.casefold() not in zones:
        example = nearest(name, zones.values()) or "America/Chicago"
        raise refuse(f'"{name}" is not a time zone.', f"Write a name such as {example}.")
    return zones[name.casefold()]


class System(SpecModel):
    """The system under audit."""

    name: Prose
    """What it is called."""
    vendor: Prose | None = None
    """Who makes it."""
    purpose: Prose | None = None
    """What it is meant to do."""


class Decision(SpecModel):
    question: Prose
    """What has to be decided, such as whether to renew the contract."""
    due: Day | None = None
    """The date of the decision or the vote."""


class Spec(SpecModel):
    """An audit of a predictive-policing system."""

    format: Annotated[WholeNumber, AfterValidator(_readable_format)]
    """The version of this format, which is 1."""
    title: Prose
    """The report's title."""
    audience: Choice[Audience] = "oversight"
    """Sets the report's order and emphasis, never its findings."""
    auditor: Prose | None = None
    """The office or group doing the audit."""
    funded_by: Prose | None = None
    """Who paid for the audit."""
    as_of: Day | None = None
    """The date at which the audit's facts stand."""
    decision: Decision | None = None
    """What the readers have to decide, and by when."""
    paper: Choice[Literal["letter", "a4"]] = "letter"
    """The size of the PDF's pages."""
    logo: Text | None = None
    """The auditor's logo: a PNG or JPEG file beside the spec."""
    translations: list[Choice[Translation]] = []
    """Languages for a summary beside the English report. `es` is Spanish."""
    timezone: Annotated[Text, AfterValidator(_known_zone)] | None = None
    """Needed only when a file's times carry an offset."""
    system: System
    """What is being audited."""
    data: dict[str, AnyDataset] = {}
    """Your files, each under a name that the other sections use."""
    deployment: Deployment | None = None
    """When and where the system was used."""
    outcomes: dict[str, OutcomeSpec] = {}
    """What should have changed because of it."""
    forecasts: dict[str, ForecastSpec] = {}
    """Predictions of places, to be scored."""
    baselines: list[Baseline] = []
    """Further rivals for those predictions."""
    benchmarks: dict[str, BenchmarkSpec] = {}
    """What ordinary models achieve on the same records."""
    risk_scores: dict[str, RiskScoreSpec] = {}
    """Scores given to people, or any yes-or-no prediction, to be tested."""
    exhibits: dict[str, ExhibitSpec] = {}
    """Your own tables: counts, shares, sums and times, by period, area or any column."""
    links: dict[str, LinkSpec] = {}
    """Records of one dataset, matched to those of another."""
    funnels: dict[str, list[StageSpec]] = {}
    """Alerts or listed people, followed stage by stage to their results."""
    error_costs: ErrorCostsSpec | None = None
    """What a false alarm and a miss are taken to cost."""
    operation: OperationSpec | None = None
    """What goes into the system, what officers do with it, and whether they can use it."""
    dosage: dict[str, DosageSpec] = {}
    """Whether patrols went where the system sent them."""
    exposure: dict[str, ExposureSpec] = {}
    """Who lives where predictions, patrols or stops fell."""
    feedback: dict[str, FeedbackSpec] = {}
    """Whether the system learns from records that its own patrols made."""
    roi: RoiSpec | None = None
    """Costs, savings and the price of a crime."""
    progress: ProgressSpec | None = None
    """A report to a funder for each period of an award."""
    claims: list[ClaimSpec] = []
    """What has been said about the system, to be checked."""
    provenance: Answers = {}
    """Answers about where the system's data came from, by the question's id."""
    checklist: Answers = {}
    """Answers to the other questions, by the question's id."""
    questions: OwnQuestions = {}
    """Questions of your own, by id, to add to the checklist."""
    findings: list[FindingSpec] = []
    """What the auditor concludes, in the auditor's own words."""
    evidence: EvidenceSpec = EvidenceSpec()
    """Which files of evidence go out with the report."""
    recommendations: list[Recommendation] = []
    """What the auditor advises."""
    response: ResponseSpec | None = None
    """What the agency said in reply to the draft."""
    registration: RegistrationSpec | None = None
    """The plan that the audit is held to."""

    _tree: Tree | None = PrivateAttr(None)
    _folder: Path = PrivateAttr(Path())
    _frames: "dict[str, Frame]" = PrivateAttr({})

    @model_validator(mode="after")
    def _sections_fit_together(self) -> Self:
        if self.outcomes and not self.deployment:
            raise refuse(
                "Outcomes are judged against a launch, but this spec has no deployment.",
                "Add a deployment section with its start.",
                "outcomes",
            )
        if self.progress:
            self.progress.check_against(self.deployment)
        return self

    @property
    def folder(self) -> Path:
        """Where relative paths start."""
        return self._folder

    def starting_at(self, folder: Path) -> Self:
        """The same spec, with its relative paths starting in this folder."""
        moved = self.model_copy()
        moved._folder = folder
        return moved

    @property
    def frames(self) -> "dict[str, Frame]":
        """What a program has given in place of some datasets' files."""
        return self._frames

    def reading(self, frames: "dict[str, Frame]") -> Self:
        """The same spec, with these in place of its files."""
        other = self.model_copy()
        other._frames = frames
        return other

    @property
    def doubts(self) -> list[Problem]:
        """What is valid, but may have been meant otherwise. They quote comments: never publish."""
        return self._tree.doubts if self._tree else []

    @property
    def looks(self) -> int:
        """How many reports will test the same deployment."""
        if not (self.progress and self.deployment):
            return 1
        return len(self.progress.last_days(self.deployment))

    @property
    def reported_until(self) -> date | None:
        """The last day of the period that a progress report covers."""
        if not (self.progress and self.deployment and self.as_of):
            return None
        ends = self.progress.last_days(self.deployment)
        return max((end for end in ends if end <= self.as_of), default=None)

    def origin_of(self, outcome: OutcomeSpec) -> Origin:
        return outcome.origin or self.data[outcome.data].origin

    def all_uses(self) -> Iterator[tuple[Key, Use]]:
        """What each section asks of a dataset, and where the section stands."""
        for key, section in models_in(self):
            yield from ((key, use) for use in section.uses())
        for name, stages in self.funnels.items():
            for place, dataset in enumerate(datasets_reached(stages, self.links)):
                if dataset and stages[place].link:
                    yield from (
                        (("funnels", name, place), e) for e in stages[place].uses_of(dataset)
                    )

    def position(self, key: Key) -> Position | None:
        return self._tree.position(key) if self._tree else None

    def locate(self, error: AuditError) -> AuditError:
        """The same error, with the line and column of each key that it names."""
        return self._tree.locate(error) if self._tree else error


def load_spec(path: str | PathLike[str]) -> Spec:
    """Read a spec. The AuditError lists everything wrong with it, by line and column."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise AuditError(
            f"The spec {path} cannot be read: {error.strerror}.", "Check its name and folder."
        ) from None
    return parse_spec(content, Path(path))


def parse_spec(content: bytes, path: Path) -> Spec:
    """`path` names it in messages, and its folder is where relative paths start."""
    tree = Tree.parse(spec_text(content, path), path, is_prose)
    if not isinstance(tree.content, dict):
        raise AuditError(
            f"{path} is empty, or is not a spec.",
            "A spec needs format, title and system; `auditkit init` drafts one.",
        )
    problems = tree.problems
    try:
        spec = Spec.model_validate(tree.content, context=names_in(tree.content))
    except ValidationError as failure:
        problems = problems + explain(failure, tree, KINDS)
    if problems:
        raise AuditError.of(sorted(problems, key=_reading_order))
    spec._tree = tree
    return spec.starting_at(path.absolute().parent)


def spec_text(content: bytes, path: Path) -> str:
    if len(content) > LARGEST_BYTES:
        raise AuditError(
            f"{path} is over {LARGEST_BYTES // 1_000_000} MB, which is too large for a spec.",
            "Give the YAML spec here, and name the data files inside it.",
        )
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def is_prose(key: Key, kind: Any = Spec) -> bool:
    """Whether the value at `key` within this type is text that the report prints."""
    if kind == Prose:
        return not key
    if key and get_origin(kind) is (list if isinstance(key[0], int) else dict):
        return is_prose(key[1:], get_args(kind)[-1])
    if isinstance(kind, type) and issubclass(kind, SpecModel):
        fields = {info.alias or name: info for name, info in kind.model_fields.items()}
        info = fields.get(str(key[0])) if key else None
        return info is not None and is_prose(key[1:], info.rebuild_annotation())
    # A union, an annotated type, or a list for which one value stands.
    short_form = getattr(kind, "json_schema_input_type", None)
    return any(is_prose(key, each) for each in get_args(short_form or kind))


def names_in(content: dict[str, Any]) -> Names:
    def entries(section: str) -> dict[str, Any]:
        return content[section] if isinstance(content.get(section), dict) else {}

    kinds = {name: kind_of(dataset) for name, dataset in entries("data").items()}
    return Names(kinds, {section: tuple(entries(section)) for section in content})


def _reading_order(problem: Problem) -> tuple[int, int]:
    return (problem.position.line, problem.position.column) if problem.position else (0, 0)


@cache
def schema_text() -> str:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | Spec.model_json_schema(), indent=2)
