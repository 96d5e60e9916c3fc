"""The list of audits, starting one, and an audit's own list of tasks."""

from contextlib import suppress
from typing import Any

import fontpkg
from flask import Blueprint, abort, flash, g, render_template, request, send_file

from auditkit.app.pages.common import Page, audit, go, notice, service
from auditkit.app.tasks import tasks
from auditkit.app.words import words
from auditkit.core.errors import AuditError
from auditkit.sections.checklist.spec import question_bank
from auditkit.spec import names_in
from auditkit.workflows.folder import RESULTS
from auditkit.workflows.workspace import removals
from auditkit.workflows.workspace.audit_folder import AuditFolder
from auditkit.workflows.workspace.shelf import ITSELF

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> Page:
    shelf = service().shelf
    listed = [_summary(name, each) for name, each in shelf.audits().items()]
    return render_template(
        "home.html",
        audits=sorted(listed, key=lambda each: -each["changed"]),
        folder=shelf.path,
        removed=[] if ITSELF in shelf.audits() else removals.removals(shelf.path),
    )


@pages.route("/start", methods=["GET", "POST"])
def start() -> Page:
    answers = {name: each.strip() for name, each in request.form.items() if each.strip()}
    needed = {
        "audience": "Choose who you are.",
        "has": "Choose what you have.",
        "system": "Give the system's name. A description will do.",
    }
    errors = {name: text for name, text in needed.items() if name not in answers}
    if request.method == "GET" or errors:
        errors = errors if request.method == "POST" else {}
        return render_template("start.html", answers=answers, errors=errors), 422 if errors else 200
    content: dict[str, Any] = {"title": f"Audit of {answers['system']}"}
    content |= {name: answers[name] for name in ("audience", "auditor") if name in answers}
    name = service().shelf.create(content | {"system": {"name": answers["system"]}})
    return go("files.files" if answers["has"] == "files" else ".overview", audit=name)


@pages.post("/example")
def example() -> Page:
    return go(".overview", audit=service().shelf.create_example())


@pages.get("/audits/<audit>/")
def overview() -> Page:
    content = audit().content()
    order = words()["order"]
    groups = order.get(str(content.get("audience")).casefold(), order["oversight"])
    names = names_in(content)
    answered = {*names.entries.get("provenance", ()), *names.entries.get("checklist", ())}
    return render_template(
        "overview.html",
        content=content,
        names=names,
        groups={name: words()["groups"][name] for name in groups},
        tasks=tasks(),
        problems=audit().problems(),
        answered=len(answered),
        questions=len(question_bank()) + len(names.entries.get("questions", ())),
        has_report=(audit().path / "report" / RESULTS).exists(),
        running=[
            each for each in service().worker.unfinished() if each.audit == g.name and each.then
        ],
        removed=removals.removals(audit().path),
        can_remove=g.name != ITSELF,
    )


@pages.route("/audits/<audit>/remove", methods=["GET", "POST"])
def remove() -> Page:
    if g.name == ITSELF:
        abort(404)
    label = _summary(g.name, audit())["title"]
    if request.method == "GET":
        return render_template("confirm.html", label=label, base="", back=".", is_audit=True)
    for job in service().worker.unfinished():
        if job.audit == g.name:
            service().worker.cancel(job)
    flash(removals.remove(service().shelf.path, label, [g.name]).id, "removal")
    return go(".home")


@pages.post("/restore/<removal_id>")
@pages.post("/audits/<audit>/restore/<removal_id>", endpoint="restore_part")
def restore(removal_id: str) -> Page:
    folder = audit().path if "audit" in g else service().shelf.path
    flash(f"Put back: {removals.restore(folder, removal_id).label}")
    return go(".overview" if "audit" in g else ".home")


@pages.route("/close", methods=["GET", "POST"])
def close() -> Page:
    if request.method == "GET":
        return render_template("close.html", running=service().worker.unfinished())
    response = notice("auditkit has closed", "Your audits are saved. You can close this tab.")
    response.call_on_close(service().close)
    return response


@pages.get("/font/<any('400', '700'):weight>")
def font(weight: str) -> Page:
    return send_file(fontpkg.path("Fira Sans", int(weight)), "font/ttf", max_age=86_400)


def _summary(name: str, folder: AuditFolder) -> dict[str, Any]:
    title, changed = name, 0.0
    with suppress(AuditError, OSError):
        changed = folder.spec_file.stat().st_mtime
        title = str(folder.content().get("title") or name)
    has_report = (folder.path / "report" / RESULTS).exists()
    return {"name": name, "title": title, "changed": changed, "has_report": has_report}
