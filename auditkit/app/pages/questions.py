"""The questions: a page for each task, the checklist, and the spec's own text."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, flash, render_template, request, url_for
from werkzeug import Response

from auditkit.app import words
from auditkit.app.forms import Field, Group, Shape
from auditkit.app.offers import offer_what_ships
from auditkit.app.pages.common import Page, audit, digest, go
from auditkit.app.pages.form_page import FormPage
from auditkit.app.tasks import Task, shape_at, tasks
from auditkit.core.errors import AuditError, Key, Problem
from auditkit.core.wording import listing
from auditkit.sections.checklist.spec import Question, question_bank
from auditkit.spec import names_in
from auditkit.workflows.workspace import removals
from auditkit.workflows.workspace.audit_folder import Content
from auditkit.workflows.workspace.data_files import Recognition
from auditkit.workflows.workspace.editing import value_at

pages = Blueprint("questions", __name__, url_prefix="/audits/<audit>")
_REMOVED_WHOLE = ("when", "response", "progress", "usability")


@pages.route("/questions/<task_id>", methods=["GET", "POST"])
def task(task_id: str) -> Page:
    """`at` leads from the task's key to one entry, and `new` asks for one more."""
    task, content = tasks().get(task_id) or abort(404), audit().content()
    first = tasks()[task.after] if task.after else None
    first = first if first and not first.is_started(content) else None
    lacked = task.files_lacked(names_in(content))
    if not task.is_started(content) and (first or lacked):
        return render_template("not_yet.html", task=task, first=first, lacked=lacked)
    key = _key(task, content)
    shape, stored = shape_at(key), value_at(content, key)
    if not shape.container:
        return _form(task, key, shape).respond()
    if stored and "new" not in request.args:
        return render_template(
            "entries.html",
            task=task,
            entries=entries(task, stored),
            at=_at(),
            holds_lists=shape.item.container,
        )
    while shape.container:
        count = len(value_at(content, key) or [])
        key, shape = (*key, "" if shape.container is dict else count), shape.item
    return _form(task, key, shape, is_new=True).respond()


@pages.route("/questions/<task_id>/remove", methods=["GET", "POST"])
def remove(task_id: str) -> Page:
    task, content = tasks().get(task_id) or abort(404), audit().content()
    key = _key(task, content)
    if not key or (stored := value_at(content, key)) is None:
        abort(404)
    label = task.title if key == task.key else _title(key[-1], stored)
    # An entry of a list is known by its number, which another window may have changed.
    if request.method == "GET" or request.form.get("base") != digest(stored):
        back = url_for(".task", task_id=task.id)
        return render_template("confirm.html", label=label, base=digest(stored), back=back)
    flash(removals.remove(audit().path, label, key=key).id, "removal")
    is_left = task.is_list and task.is_started(audit().content())
    return go(".task", task_id=task.id) if is_left else go("home.overview")


@pages.get("/checklist")
def checklist() -> Page:
    content, headings = audit().content(), dict[str, list[Any]]()
    for name, question in _questions(content).items():
        given = shape_at(("checklist", name)).expanded(
            value_at(content, _answer_key(name, content))
        )
        is_answered = any(value_at(given, (each,)) for each in ("answer", "choice"))
        status = value_at(given, ("status",)) or ("asserted" if is_answered else None)
        headings.setdefault(question.heading, []).append((name, question, status))
    return render_template("checklist.html", headings=headings)


@pages.route("/checklist/<path:question_id>", methods=["GET", "POST"])
def answer(question_id: str) -> Page:
    content = audit().content()
    questions = _questions(content)
    question, order = questions.get(question_id) or abort(404), list(questions)
    following = order[order.index(question_id) + 1 :]
    asked = ["choice"] * bool(question.choices) + ["answer", "status", "evidence", "by", "since"]
    key = _answer_key(question_id, content)
    return FormPage(
        question.question,
        key,
        ("checklist",),
        lambda _: shape_at(key),
        lambda shape: (asked, [name for name in shape.fields() if name not in (*asked, "choice")]),
        then=url_for(".answer", question_id=following[0]) if following else url_for(".checklist"),
        back=url_for(".checklist"),
        lead=question.why or "",
    ).respond()


@pages.route("/spec", methods=["GET", "POST"])
def text() -> Page:
    stored, action = audit().text(), request.form.get("action")
    if action == "discard":
        audit().keep_note("drafts/text", None)
        return go(".text")
    draft = audit().note("drafts/text")
    if request.method == "POST":
        typed = request.form["text"].replace("\r\n", "\n")
        draft = {"text": typed.replace("\n", "\r\n") if "\r\n" in stored else typed}
        audit().keep_note("drafts/text", draft := draft | {"base": request.form["base"]})
        if action == "draft":
            return Response(status=204)
    shown = draft or {"text": stored, "base": digest(stored)}
    problems = audit().problems(shown["text"])
    if request.method == "POST" and not problems:
        if shown["base"] == digest(stored):
            audit().save_text(shown["text"], replacing=stored)
            audit().keep_note("drafts/text", None)
            flash("Saved: the spec")
            return go("home.overview")
        message = "audit.yaml was changed in another window or program after you opened this page."
        fix = "Save again to keep your text, or discard it to see the other version."
        problems, shown = (Problem(message, fix),), shown | {"base": digest(stored)}
    page = render_template("text.html", **shown, problems=problems, is_draft=bool(draft))
    return page, 422 if problems and request.method == "POST" else 200


@pages.get("/version")
def version() -> dict[str, str]:
    """For an open page to notice an edit made elsewhere."""
    return {"version": spec_version()}


@pages.app_template_global()
def spec_version() -> str:
    try:
        return digest(audit().text())
    except AuditError:
        return ""


def _at() -> list[str]:
    return request.args.getlist("at")


def _key(task: Task, content: Content) -> Key:
    key = task.key
    for part in _at():
        container = shape_at(key).container or abort(404)
        key = (*key, int(part) if container is list and part.isdecimal() else part)
        if value_at(content, key) is None:
            abort(404)
    return key


def _form(task: Task, key: Key, shape: Shape, is_new: bool = False) -> FormPage:
    content, overview = audit().content(), url_for("home.overview")
    page = FormPage(
        task.title,
        key,
        tuple(map(str, task.key)),
        lambda _: shape,
        task.keys_on_page,
        then=url_for(".task", task_id=task.then) if task.then else overview,
        back=overview,
        lead=task.unlocks,
        suggested=_suggested(task, shape, content),
    )
    if not task.is_list:
        can_remove = task.id in _REMOVED_WHOLE and task.is_started(content)
        return replace(page, remove=url_for(".remove", task_id=task.id) if can_remove else "")
    listed = url_for(".task", task_id=task.id, at=_at()[: None if is_new else -1])
    page = replace(page, then=listed, is_new=is_new)
    if not is_new:
        return replace(page, title=_title(key[-1], value_at(content, key)), back=listed)
    named = value_at(content, (task.named_after,)) if task.named_after else None
    return replace(
        page,
        back=listed if task.is_started(content) else overview,
        name_label=(words.look_up("names", page.path) or "What is it called?") if "" in key else "",
        name_options=list(named or ()),
    )


def _suggested(task: Task, shape: Shape, content: Content) -> Content:
    """The first dataset that fits each key that must name one, so that its labels can be shown."""
    names, found = names_in(content), Content()
    for name, info in shape.fields().items():
        child = shape.child(name)
        if child.reference and info.is_required() and (options := child.accepted(names)):
            found[name] = next((each for each in options if each not in found.values()), options[0])
    if task.id == "where" and (layer := Recognition.of(audit()).layer) in names.dataset_kinds:
        found["areas"] = layer
    return found


def entries(task: Task, stored: Any) -> list[tuple[Any, str, list[tuple[str, str]]]]:
    """Each entry's name or number, its title, and its answers."""
    listed = stored.items() if isinstance(stored, dict) else enumerate(stored)
    found = []
    for at, each in listed:
        title = _title(at, each)  # in a list, it is one of the answers
        others = [fact for fact in facts(task, each) if isinstance(at, str) or fact[1] != title]
        found.append((at, title, others))
    return found


def _title(at: str | int, entry: Any) -> str:
    if isinstance(at, str):
        return words.from_name(at)
    named = (value_at(entry, (name,)) for name in ("name", "title", "says", "action"))
    return next((each for each in (entry, *named) if isinstance(each, str)), f"Number {at + 1}")


def facts(task: Task, entry: Any) -> list[tuple[str, str]]:
    """The answers given on a page, each with its question, as its form words them."""
    if not (shape := task.entry_shape).fits(entry):
        return []
    form = Group(shape, entry, task.key, tuple(map(str, task.key)), "f")
    form.lay_out([name for names in task.keys_on_page(shape) for name in names])
    return list(_answers_in(form, ""))


def _answers_in(field: Field, question: str) -> Iterator[tuple[str, str]]:
    if field.typed is None:
        return
    if own := field.label or field.entry_name:
        is_whole_question = not question or own.endswith("?")
        question = own if is_whole_question else f"{question.rstrip('?')}: {own}"
    for child in field.children:
        yield from _answers_in(child, question)
    values = field.value if isinstance(field.value, list) else [field.value]
    if values and not field.children and all(isinstance(each, str) for each in values):
        offer_what_ships(field)
        labels = {each.value: each.label for each in field.options}
        worded = words.from_name if field.shape.reference else str
        texts = [labels.get(each) or worded(each) for each in values]
        yield question, listing(texts, 8 if len("".join(texts)) < 150 else 2)


def _questions(content: Content) -> dict[str, Question]:
    own = content.get("questions")
    asked = {}
    for name, each in own.items() if isinstance(own, dict) else ():
        wording = value_at(each, ("question",)) or each
        asked[name] = Question(heading="own", question=str(wording), why=None)
    return question_bank() | asked


def _answer_key(question_id: str, content: Content) -> Key:
    keys = [("provenance", question_id), ("checklist", question_id)]
    question = question_bank().get(question_id)
    usual = keys[not (question and question.heading == "provenance")]
    return next((key for key in keys if value_at(content, key) is not None), usual)
