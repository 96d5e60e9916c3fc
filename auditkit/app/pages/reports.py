"""Making the report, the plan and the records request, and taking them away."""

import json
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

from flask import Blueprint, g, render_template, request, send_file, url_for

from auditkit.app.pages.common import Page, audit, go, preview_of, service, start
from auditkit.app.pages.keys import signing_choices, signing_state
from auditkit.app.pages.questions import entries, facts
from auditkit.app.places import place_of
from auditkit.app.tasks import Task, tasks
from auditkit.app.worker import show_early
from auditkit.core.errors import AuditError
from auditkit.core.spec.values import parse_share, parse_whole_number
from auditkit.core.wording import listing
from auditkit.sections.design.analysis import design_findings
from auditkit.spec import Spec
from auditkit.workflows.folder import PDF, PLAN, RESULTS, TRANSLATED_PAGES
from auditkit.workflows.papers import DRAFT
from auditkit.workflows.register import arm_names
from auditkit.workflows.request import letter_for
from auditkit.workflows.workspace import attempts, runs
from auditkit.workflows.workspace.editing import value_at
from auditkit.workflows.workspace.shelf import EXAMPLE
from auditkit.workflows.workspace.storage import unlinked, zipped

pages = Blueprint("reports", __name__, url_prefix="/audits/<audit>")
_MOST_AREAS_LISTED = 30
_DRAW: dict[str, Callable[[str], Any]] = {
    "pairs": parse_whole_number,
    "blocks": lambda typed: int(typed) if typed.isdecimal() else typed,
    "withhold": parse_share,
    "arms": lambda typed: arm_names(typed.split(",")),
    "seed": str,
}


@pages.route("/run", methods=["GET", "POST"])
def run() -> Page:
    spec, content, errors = audit().spec(), audit().content(), dict[str, str]()
    is_draft = bool(spec.registration and spec.registration.draft)
    if request.method == "POST" and (signing := signing_choices(errors)):
        if ("draft" in request.form) != is_draft:
            audit().set(("registration", "draft"), None if is_draft else "yes")
        call = partial(runs.run_audit, audit(), *signing, show_early)
        return start("Making the report", call, url_for(".report"), url_for("home.overview"))
    started = [each for each in tasks().values() if each.is_started(content)]
    changed = attempts.changed_since_a_result(audit(), spec)
    page = render_template(
        "run.html",
        spec=spec,
        answers=[(each, _answers(each, value_at(content, each.key))) for each in started],
        findings=design_findings(spec),
        changed=list(dict.fromkeys(place_of(tuple(each.split("."))) for each in changed)),
        is_first=not attempts.has_seen_a_result(audit()),
        is_draft=is_draft,
        unsaved=[each for each in audit().notes_in("drafts") if each.get("answers")],
        errors=errors,
        signer=_signer(spec),
        **signing_state(),
    )
    return page, 422 if errors else 200


@pages.get("/report")
def report() -> Page:
    folder = unlinked(audit().path, "report")
    if not (results := _stored(folder, RESULTS)):
        return go(".run")
    earlier = sorted(audit().path.glob(f"report-*/{RESULTS}"), reverse=True)
    return render_template(
        "report.html",
        results=results,
        place=service().shelf.place_of(folder),
        has_pdf=(folder / PDF).exists(),
        languages=[each for each, name in TRANSLATED_PAGES.items() if (folder / name).exists()],
        is_outdated=audit().spec_file.stat().st_mtime > (folder / RESULTS).stat().st_mtime,
        earlier=[(service().shelf.place_of(each.parent), each.stat().st_mtime) for each in earlier],
    )


@pages.route("/papers", methods=["GET", "POST"])
def papers() -> Page:
    if request.method == "POST":
        call, here = partial(runs.write_working_papers, audit()), url_for(".papers")
        return start("Writing the working papers", call, here, here)
    folder = runs.latest_papers(audit())
    if folder and (wanted := request.args.get("download")):
        is_whole = wanted == "zip"
        content = zipped(folder) if is_whole else unlinked(folder, DRAFT).read_bytes()
        name = f"{folder.name}.zip" if is_whole else DRAFT
        return send_file(BytesIO(content), "application/octet-stream", True, name)
    return render_template("papers.html", written=folder and folder.stat().st_mtime)


@pages.route("/plan", methods=["GET", "POST"])
def plan() -> Page:
    spec, errors = audit().spec(), dict[str, str]()
    if request.method == "POST":
        draw = _draw(errors)
        if not errors and (signing := signing_choices(errors)):
            call = partial(runs.register_plan, audit(), *signing, draw)
            return start("Registering the plan", call, url_for(".plan"), url_for(".plan"))
    folder = unlinked(audit().path, "plan")
    registered = _stored(folder, PLAN)
    page = render_template(
        "plan.html",
        spec=spec,
        plan=registered,
        drawn=_drawn(value_at(registered, ("draw",)) or {}),
        place=service().shelf.place_of(folder),
        has_pdf=(folder / "plan.pdf").exists(),
        errors=errors,
        signer=_signer(spec),
        **signing_state(),
    )
    return page, 422 if errors else 200


@pages.get("/request")
def records_request() -> Page:
    letter, items = letter_for(audit().spec())
    if "download" in request.args:
        content = BytesIO(letter.encode("utf-8-sig"))  # without the mark, Word asks which encoding
        return send_file(content, "text/plain", True, "records-request.txt")
    return render_template("request.html", letter=letter, items=items)


def _answers(task: Task, stored: Any) -> list[tuple[str, list[tuple[str, str]]]]:
    """Each entry's title, if the page has several, and its answers."""
    if task.is_list:
        return [(title, found) for _, title, found in entries(task, stored)]
    if task.id == "where":
        stored = stored | {each: _named(stored.get(each)) for each in ("treated", "arms", "blocks")}
    return [("", facts(task, stored))]


def _drawn(draw: dict[str, Any]) -> list[tuple[str, str]]:
    """The areas that each lot fell on."""
    groups = draw.get("arms") or {"With the system": draw.get("treated")}
    listed = [*groups.items(), ("For comparison", draw.get("comparison"))]
    return [(name, listing(_named(areas), _MOST_AREAS_LISTED)) for name, areas in listed if areas]


def _named(areas: Any) -> Any:
    """A list of areas, or several under headings, with the boundaries' names in place of ids."""
    if isinstance(areas, dict):
        return {heading: _named(each) for heading, each in areas.items()}
    layer = value_at(audit().content(), ("deployment", "areas"))
    if isinstance(layer, str) and isinstance(areas, list) and (found := preview_of(layer).map):
        names = {each.id: each.name for each in found.areas}
        return [names.get(each, each) for each in areas]
    return areas


def _signer(spec: Spec) -> str:
    """A name to offer for a first key, which will outlast a trial of the invented city."""
    return "" if g.name == EXAMPLE else spec.auditor or ""


def _draw(errors: dict[str, str]) -> dict[str, Any]:
    draw = {}
    for name, parse in _DRAW.items():
        try:
            if typed := request.form.get(name, "").strip():
                draw[name] = parse(typed)
        except AuditError as error:
            errors[name] = str(error)
    if clashing := [name for name in ("pairs", "blocks", "withhold") if name in draw][1:]:
        errors[clashing[0]] = "A plan makes one draw. Give only one of pairs, blocks and days."
    elif "arms" in draw and "withhold" in draw:
        errors["arms"] = "Arms are for a draw of areas. Leave this blank to withhold days."
    elif list(draw) == ["seed"]:
        errors["seed"] = "Say what is to be drawn, or leave the seed blank."
    return draw


def _stored(folder: Path, name: str) -> Any:
    try:
        return json.loads(unlinked(folder, name).read_bytes())
    except (OSError, ValueError):
        return None
