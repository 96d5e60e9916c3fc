"""Sign an evaluation plan before its outcome is known."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from secrets import token_hex

from auditkit.core.errors import AuditError
from auditkit.core.results import Statement
from auditkit.core.spec.filters import AreasWhere
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.files import find_files
from auditkit.inputs.spec.deployment import MOST_ARMS, Deployment
from auditkit.report.html import Issue, plan_page
from auditkit.report.tables import as_csv
from auditkit.sections.design.analysis import design_findings
from auditkit.sections.outcomes.setting import Setting
from auditkit.sections.registration.departures import in_words, loosened, subject_of
from auditkit.sections.registration.lots import COMPARISON, Lots, draw_areas, draw_days
from auditkit.sections.registration.power import power_of, recorded_until
from auditkit.sections.registration.published_spec import as_set, as_yaml, read_back, understood
from auditkit.sections.registration.results import METHOD, Draw, Plan
from auditkit.sections.registration.terms import leaves, outcome_start, stored_in_plan, terms_of
from auditkit.signing.html import attach_to_html
from auditkit.signing.identity import load_identity
from auditkit.spec import Spec, load_spec
from auditkit.workflows.folder import PLAN, SPEC, check_destination, write_report
from auditkit.workflows.plans import plan_fingerprint
from auditkit.workflows.publish import print_out


@dataclass(frozen=True)
class SignedPlan:
    plan: Plan
    folder: Path
    fingerprint: str
    """Of the plan itself, for the board's minutes."""
    earlier: Path | None
    notices: list[str]


def register(
    spec: Spec | str | PathLike[str],
    out: str | PathLike[str] = "plan",
    data_dir: str | PathLike[str] | None = None,
    *,
    pairs: int | None = None,
    blocks: int | str | None = None,
    arms: Sequence[str] = (),
    withhold: float | None = None,
    seed: str | None = None,
    key: str | PathLike[str] | None = None,
    ask_passphrase: Callable[[], str] | None = None,
    timestamp: str | None = None,
) -> SignedPlan:
    """Write a spec's signed plan to the folder `out`.

    `pairs` draws so many matched pairs of areas, and `withhold` that share of each area's days.
    `blocks` draws within so many matched blocks, or within those that a column gives. `arms` names
    the treatments to draw for, if there are several.
    """
    spec, out = spec if isinstance(spec, Spec) else load_spec(spec), Path(out)
    check_destination(out, "plan")
    identity = load_identity(None if key is None else Path(key), ask_passphrase, timestamp)
    folder = None if data_dir is None else Path(data_dir)
    if sum(each is not None for each in (pairs, blocks, withhold)) > 1 or (arms and withhold):
        raise AuditError("A plan makes one draw.", "Keep --pairs, --blocks or --withhold.")
    blocks = blocks if pairs is None else pairs
    draw, lots = _draw(spec, folder, blocks, arm_names(arms), withhold, seed)
    spec = _as_drawn(spec, draw) if draw and draw.treated else spec
    settings = _settings(spec, folder)
    now = datetime.now(UTC).replace(microsecond=0)
    last_days = (each.clock.moment(recorded_until(each) - 1) for each in settings)
    plan = Plan(
        version=version("auditkit"),
        method=METHOD,
        registered=now.date(),
        spec=stored_in_plan(spec),
        records_until=max((day for day in last_days if isinstance(day, date)), default=None),
        files=list({file: None for each in settings for file in each.records.ledger.files}),
        power={each.name: power_of(each) for each in settings},
        draw=draw,
    )
    issue = Issue(now, identity.name, identity.fingerprint, plan.version, plan.spec)
    files, notices = _render(spec, plan, issue)
    files |= {"assignment.csv": as_csv(lots)} if lots else {}
    earlier = write_report(files, out, identity)
    return SignedPlan(plan, out, plan_fingerprint(files[PLAN]), earlier, notices)


def _settings(spec: Spec, data_dir: Path | None) -> list[Setting]:
    """Each outcome whose records exist already. A plan may name files that are yet to be made."""
    if not spec.deployment:
        return []
    try:
        inputs = Inputs(spec, data_dir)
        return [
            Setting.of(inputs, spec.deployment, name, outcome)
            for name, outcome in spec.outcomes.items()
            if not outcome.is_rate
            and _exists(spec.data[outcome.data].file, data_dir or spec.folder)
        ]
    except AuditError as error:
        raise spec.locate(error) from None


def _exists(patterns: list[str], folder: Path) -> bool:
    for pattern in patterns:
        with suppress(AuditError):
            return bool(find_files([pattern], folder, ()))
    return False


def arm_names(arms: Sequence[str]) -> list[str]:
    names = [name.strip() for name in ([arms] if isinstance(arms, str) else arms)]
    distinct = {name.casefold() for name in names} - {"", COMPARISON}
    if len(distinct) < len(names) or len(names) > MOST_ARMS:
        raise AuditError(
            f"A trial has up to {MOST_ARMS} arms, each with a name of its own.",
            "Write them as marked,unmarked. The comparison is drawn too, and needs no name.",
        )
    return names


def _within(deployment: Deployment, blocks: int | str | None) -> Deployment:
    """The deployment with no blocks but those of a column, whose areas are then the candidates."""
    if not isinstance(blocks, str):
        return deployment.model_copy(update={"blocks": None})
    in_a_block = None if deployment.treated_by_key() else AreasWhere(where={blocks: ["*"]})
    return deployment.model_copy(
        update={"blocks": blocks, "treated": deployment.treated or in_a_block}
    )


def _draw(
    spec: Spec,
    data_dir: Path | None,
    blocks: int | str | None,
    arms: list[str],
    share: float | None,
    seed: str | None,
) -> tuple[Draw | None, Lots]:
    if blocks is None and share is None and not arms:
        if seed is not None:
            fix = "Add --pairs, --blocks, --arms or --withhold."
            raise AuditError("A seed is given, but nothing is drawn.", fix)
        return None, []
    if spec.deployment and share is None:
        spec = spec.model_copy(update={"deployment": _within(spec.deployment, blocks)})
    primary = [each for each in _settings(spec, data_dir) if each.outcome.role == "primary"]
    if not primary:
        raise AuditError(
            "A draw needs a primary outcome, and its records from before launch.",
            "Check the outcome's file, and --data.",
        )
    seed = seed or token_hex(8)
    if share is not None:
        return draw_days(primary[0], share, seed)
    return draw_areas(primary[0], blocks if isinstance(blocks, int) else None, arms, seed)


def _as_drawn(spec: Spec, draw: Draw) -> Spec:
    """Only the rest of each block had the same chance of being treated."""
    content = as_set(spec)
    for key in ("treated", "arms", "blocks"):
        content["deployment"].pop(key, None)
    content["deployment"] |= draw.settings()
    for outcome in content["outcomes"].values():
        outcome["space"] = outcome.get("space", {}) | {"comparison": list(draw.comparison)}
    return read_back(as_yaml(content)).starting_at(spec.folder)


def _render(spec: Spec, plan: Plan, issue: Issue) -> tuple[dict[str, bytes], list[str]]:
    stored = {PLAN: plan.model_dump_json(indent=1).encode()}
    start = outcome_start(spec)
    warnings = [
        Statement.of("power_no_records", label=outcome.title(name))
        for name, outcome in spec.outcomes.items()
        if name not in plan.power
    ]
    if start and start <= max(plan.registered, plan.records_until or plan.registered):
        warnings.append(Statement.of("plan_is_late", start=start, plan=plan))
    terms = sorted(leaves(terms_of(spec)), key=lambda each: each[0][0] == "data")
    content = {
        "spec": spec,
        "plan": plan,
        "fingerprint": plan_fingerprint(stored[PLAN]),
        "warnings": warnings,
        "findings": design_findings(spec),
        "loosened": loosened(spec, plan.draw),
        "terms": [(subject_of(at), in_words(term)) for at, term in terms],
    }
    files = stored | {
        SPEC: as_yaml(understood(spec)).encode(),
        "plan.html": attach_to_html(plan_page(issue, True, **content).encode(), stored),
    }
    pdf, notices = print_out(plan_page(issue, False, **content), stored, issue.date)
    return files | ({"plan.pdf": pdf} if pdf else {}), [*map(str, warnings), *notices]
