"""What a form offers from the audit itself: its datasets, and their columns, labels and areas."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from auditkit.app import words
from auditkit.app.forms import Field, Group, Option, Rows, Several, Single
from auditkit.app.pages.common import first_rows_of, look, preview_of
from auditkit.core.wording import number
from auditkit.inputs.spec.system_records import kind_of
from auditkit.sections.checklist.spec import question_bank
from auditkit.sections.evidence.spec import names_a_file
from auditkit.sections.roi.published_prices import cost_tables
from auditkit.spec import names_in
from auditkit.workflows.workspace import preview
from auditkit.workflows.workspace.audit_folder import AuditFolder, Content
from auditkit.workflows.workspace.data_files import FILES, Recognition, datasets_of, loose_files
from auditkit.workflows.workspace.editing import value_at
from auditkit.workflows.workspace.figures import quotable_figures

_NAME_A_DATASET = ("data", "events")
_CHANGE_THE_OFFERS = (*_NAME_A_DATASET, "from", "to")
_NAME_A_COLUMN = ("count", "flag", "column", "sum", "mean", "median", "simple_rule", "from", "to")


@dataclass(frozen=True)
class Offers:
    audit: AuditFolder
    content: Content
    """The spec with the form's answers so far."""

    def fill(self, field: Field, dataset: str | None = None) -> None:
        """`dataset` is the one that the nearest enclosing section names."""
        if isinstance(field, Group):
            dataset = self._dataset_of(field) or dataset
        if isinstance(field, Single | Several):
            self._offer(field, dataset)
        elif isinstance(field, Rows) and field.path[-1] in ("where", "share", "count"):
            field.options = _options(self._headers(field, dataset))
        elif field.path == ("deployment", "areas") and not (field.typed or self._has_places()):
            field.widget = "none"
        for child in field.children:
            self.fill(child, dataset)

    def _offer(self, field: Field, dataset: str | None) -> None:
        match field.path:
            case _ if field.shape.reference:
                self._offer_names(field)
            case ("deployment", *_, "treated" | "arms") if isinstance(field, Several):
                self._offer_areas(field)
            case ("deployment", "areas", "grid"):
                field.changes_form = True
            case (*_, "evidence"):
                field.widget, field.options = "evidence", _options(loose_files(self.audit))
            case ("evidence", "publish"):
                self._offer_documents(field)
            case ("data", "columns", _):
                _offer_columns(field, self._headers(field, dataset))
            case ("exposure", "reference_group"):
                self._offer_groups(field)
            case ("findings", "condition" | "effect"):
                field.widget = "quoting"
                field.options = _options(quotable_figures(self.audit), words.from_path)
            case ("links", "by", end):
                self._offer_from(field, value_at(self.content, (*field.key[:2], end)))
            case _:
                offer_what_ships(field)
                self._offer_from(field, dataset)

    def _offer_names(self, field: Field) -> None:
        _choose(field, _options(field.shape.accepted(names_in(self.content)), words.from_name))
        of_areas = field.path[:2] == ("deployment", "areas")
        field.changes_form = of_areas or field.path[-1] in _CHANGE_THE_OFFERS
        if not (field.options or field.is_required or field.typed):
            field.widget = "none"

    def _offer_from(self, field: Field, dataset: Any) -> None:
        if not isinstance(dataset, str) or dataset not in datasets_of(self.content):
            return
        name, source = field.path[-1], datasets_of(self.content)[dataset]
        if field.path == ("outcomes", "count") and kind_of(source) == "counts":
            is_settled = source.get("across") or value_at(source, ("columns", "count"))
            field.is_tucked_away, field.is_required = bool(is_settled), not is_settled
        if name == "nature" and not (field.typed or value_at(source, ("columns", "category"))):
            field.widget = "none"
        elif name == "nature" and (labels := preview_of(dataset).labels):
            _choose(field, [Option(label, label, number(count)) for label, count in labels])
            field.groups = preview_of(dataset).groups
        elif _names_a_column(field):
            _offer_columns(field, self._headers(field, dataset))

    def _headers(self, field: Field, dataset: str | None) -> list[str]:
        if field.path[0] == "data":
            return first_rows_of(value_at(self.content, field.key[:2])).headers
        return preview_of(dataset).first_rows.headers if dataset else []

    def _has_places(self) -> bool:
        """Whether there could be boundaries to choose, or points to lay a grid over."""
        return bool(set(map(kind_of, datasets_of(self.content).values())) - {"counts", "people"})

    def _offer_documents(self, field: Field) -> None:
        """Not a table that has yet to be described, whose rows may be people's records."""
        tables = Recognition.of(self.audit).guesses
        files = [each for each in loose_files(self.audit) if each not in tables]
        field.widget = "documents"
        field.options = [
            Option(each, each.removeprefix(f"{FILES}/")) for each in files if names_a_file(each)
        ]

    def _offer_groups(self, field: Field) -> None:
        layer = value_at(self.content, (*field.key[:2], "residents"))
        groups = value_at(self.content, ("data", str(layer), "residents", "groups"))
        if isinstance(groups, dict):
            _choose(field, _options(groups))

    def _offer_areas(self, field: Field) -> None:
        layer, data = value_at(self.content, ("deployment", "areas")), datasets_of(self.content)
        if isinstance(layer, dict):
            context = {"timezone": self.content.get("timezone"), "data": data}
            field.map = look("Drawing the grid", preview.grid_map, layer, context)
        else:
            own = (name for name, each in data.items() if value_at(each, ("columns", "area")))
            holder = layer if layer in data else next(own, None)
            field.map = holder and preview_of(holder).map
        if field.map and field.map.areas:
            options = [
                Option(a.id, a.name, f"no. {a.id}" * (a.id != a.name)) for a in field.map.areas
            ]
            is_named = any(each.note for each in options)
            _choose(field, sorted(options, key=lambda each: each.label) if is_named else options)
            field.map = field.map if field.path == ("deployment", "treated") else None
        else:
            field.widget = "areas_by_id"

    def _dataset_of(self, group: Group) -> str | None:
        named: list[Any] = [value_at(group.value, (name,)) for name in _NAME_A_DATASET]
        data = datasets_of(self.content)
        return next((each for each in named if isinstance(each, str) and each in data), None)


def offer_what_ships(field: Field) -> None:
    """The checklist's choices and the published prices of crime."""
    match field.path:
        case ("checklist", "choice"):
            question = question_bank().get(str(field.key[-2]))
            choices = question.choices.items() if question else ()
            field.widget, field.options = "radios", [Option(*each) for each in choices]
        case (*_, "crime_costs", "table"):
            _choose(field, [Option(key, each.name) for key, each in cost_tables().items()])
        case (*_, "crime_costs", "offence"):
            offences = {name for table in cost_tables().values() for name in table.offences}
            _choose(field, _options(sorted(offences), words.from_name))


def _names_a_column(field: Field) -> bool:
    if field.path[0] == "funnels":
        return False
    return (
        field.path[-1] in _NAME_A_COLUMN and field.key[-1] == field.path[-1]
    )  # not a filter's values


def _offer_columns(field: Field, headers: list[str]) -> None:
    if headers:
        field.options = _options(headers)
        field.widget = "selects" if isinstance(field, Several) else "select"


def _options(values: Iterable[str], label: Any = str) -> list[Option]:
    return [Option(each, label(each)) for each in values]


def _choose(field: Field, options: list[Option]) -> None:
    field.options, field.widget = options, "checkboxes" if isinstance(field, Several) else "select"
