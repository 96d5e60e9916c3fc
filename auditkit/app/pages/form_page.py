"""One page of a form: showing it, keeping what is typed, and saving it to the spec."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from flask import abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from auditkit.app.forms import Group, Shape
from auditkit.app.offers import Offers
from auditkit.app.pages.common import Page, audit, digest, first_rows_of
from auditkit.core.errors import AuditError, Key, Problem
from auditkit.workflows.workspace.audit_folder import Content
from auditkit.workflows.workspace.editing import value_at, with_value
from auditkit.workflows.workspace.preview import FirstRows

_CHANGED_ELSEWHERE = Problem(
    "These answers were changed in another window or program after you opened this page.",
    "What you typed is below. Save again to keep it, or discard it to see the other version.",
)


@dataclass
class FormPage:
    title: str
    key: Key
    path: tuple[str, ...]
    shape: Callable[[Any], Shape]
    """The model, given the answers so far. A dataset's depends on its kind."""
    keys: Callable[[Shape], tuple[list[str], list[str]]]
    """Those that are asked for, and those under More options."""
    then: str
    back: str
    lead: str = ""
    suggested: Content = field(default_factory=dict)
    """First answers to offer where the spec has none."""
    is_new: bool = False
    """Whether this adds an entry to a list or a mapping."""
    name_label: str = ""
    name_options: Sequence[str] = ()
    remove: str = ""
    """The page that removes all of these answers, if there is one."""
    prepare: Callable[[Group], None] = lambda _: None

    def respond(self) -> Page:
        if request.method == "GET":
            draft = audit().note(self._draft) or {}
            answers = draft.get("answers", self._first_answers())
            is_restored = bool(draft) and "X-Wait" not in request.headers and not draft["is_quiet"]
            base = draft.get("base", self._base())
            return self._show(answers, draft.get("name", ""), base, is_restored=is_restored)
        form, action = request.form, request.form.get("action")
        if action == "discard":
            audit().keep_note(self._draft, None)
            return redirect(request.url, 303)
        answers, name = self._answers(), form.get("name", "").strip()
        draft = {
            "answers": answers,
            "name": name,
            "base": form["base"],
            "is_quiet": action == "row",
            "title": self.title,
            "page": request.url.partition(url_for("home.overview"))[2],
        }
        audit().keep_note(self._draft, draft)
        if action in ("draft", "row"):
            return Response(status=204) if action == "draft" else redirect(request.url, 303)
        if form["base"] != self._base():
            return self._show(answers, name, self._base(), [_CHANGED_ELSEWHERE])
        try:
            self._save(answers, name)
        except AuditError as error:
            return self._show(answers, name, form["base"], error.problems)
        audit().keep_note(self._draft, None)
        if answers is not None:
            flash(f"Saved: {self.title}")
        return redirect(self.then, 303)

    @property
    def skip(self) -> str:
        return self.back if self.is_new else self.then

    @property
    def _draft(self) -> str:
        return f"drafts/{digest((request.path, sorted(request.args.items(multi=True))))}"

    def _stored(self) -> Any:
        return None if self.is_new else value_at(audit().content(), self.key)

    def _own_keys(self, answers: Any) -> list[str]:
        return [name for names in self.keys(self.shape(answers)) for name in names]

    def _base(self) -> str:
        """Changes when this page's part of the spec does, and not when another part does."""
        stored = self._stored()
        if isinstance(stored, dict):
            stored = {name: stored.get(name) for name in self._own_keys(stored)}
        return digest(stored)

    def _first_answers(self) -> Any:
        stored = self._stored()
        is_unanswered = not any(value_at(stored, (name,)) for name in self._own_keys(stored))
        if self.suggested and is_unanswered and isinstance(stored, dict | None):
            return (stored or {}) | self.suggested
        return stored

    def _group(self, answers: Any, key: Key) -> Group:
        shape = self.shape(answers)
        asked, more = self.keys(shape)
        group = Group(shape, answers if shape.fits(answers) else None, key, self.path, "f")
        group.lay_out([*asked, *more])
        for child in group.children[len(asked) :]:
            child.is_tucked_away = True
        self.prepare(group)
        return group

    def _answers(self) -> Any:
        """The form is read against the answers from which it was drawn."""
        try:
            shown = json.loads(request.form["shown"])
        except ValueError:
            abort(400)
        answers = self._group(shown, self.key).read(request.form)
        before, after = self.shape(shown), self.shape(answers)
        return answers if before == after else _refitted(after, answers)

    def _key(self, name: str) -> Key:
        """A new entry of a mapping has a blank in its key, for the name that the user gives."""
        return tuple(name if part == "" else part for part in self.key)

    def _save(self, answers: Any, name: str) -> None:
        if self.name_label:
            if not name:
                raise AuditError("Give it a name.", key=("name",))
            if value_at(audit().content(), self._key(name)) is not None:
                raise AuditError("There is already one with this name.", key=("name",))
        key = self._key(name)

        def edit(content: Content) -> Content:
            stored, value = value_at(content, key), answers
            if self.is_new:
                value = answers or {}  # so that the spec says what it lacks
            elif isinstance(stored, dict) and self.shape(stored) == self.shape(answers):
                own = self._own_keys(answers)
                typed = {name: each for name, each in (answers or {}).items() if name in own}
                kept = {name: each for name, each in stored.items() if name not in own}
                value = {name: None for name in stored if name in typed | kept} | typed | kept
                value = value or None
            return dict(with_value(content, key, value))

        audit().change(edit, owning=key)

    def _first_rows(self, answers: Any) -> FirstRows | None:
        """For a dataset's form. Trying out another kind of dataset does not uncover its counts."""
        if self.path != ("data",):
            return None
        return first_rows_of(answers).without_counts(self._first_answers())

    def _show(
        self,
        answers: Any,
        name: str,
        base: str,
        problems: Sequence[Problem] = (),
        is_restored: bool = False,
    ) -> Page:
        key = self._key(name)
        group = self._group(answers, key)
        Offers(audit(), with_value(audit().content(), key, answers) or {}).fill(group)
        name_errors = [each.message for each in problems if each.key == ("name",)]
        others = group.place([each for each in problems if each.key != ("name",)])
        page = render_template(
            "form.html",
            page=self,
            form=group,
            first_rows=self._first_rows(answers),
            shown=json.dumps(answers),
            base=base,
            name=name,
            name_errors=name_errors,
            problems=others,
            can_discard=is_restored or _CHANGED_ELSEWHERE in problems,
        )
        return page, 422 if problems else 200


def _refitted(shape: Shape, answers: Any) -> Any:
    """The answers that still apply once another model has been chosen."""
    if not (shape.model and isinstance(answers, dict)):
        return answers
    keys = shape.fields()
    return {name: _refitted(shape.child(name), answers[name]) for name in answers if name in keys}
