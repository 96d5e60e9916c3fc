"""Where in the app a key of the spec is set, so that a problem can link to its remedy."""

import re
from contextlib import suppress
from dataclasses import dataclass

from flask import url_for

from auditkit.app import words
from auditkit.app.pages.common import audit
from auditkit.app.tasks import task_of
from auditkit.core.errors import AuditError, Key, Problem
from auditkit.sections.checklist.spec import question_bank
from auditkit.workflows.workspace.editing import value_at

_KEY_IN_A_MESSAGE = re.compile(r"\b(data|deployment)\.(\w+)")


@dataclass(frozen=True)
class Place:
    url: str
    name: str


def places_for(problem: Problem) -> list[Place]:
    """The page of the answer at fault, and any other to which the advice points."""
    keys = [problem.key] if problem.key or problem.position else []
    keys += [key for key in _KEY_IN_A_MESSAGE.findall(problem.fix) if _is_set(key[:1])]
    places: dict[str, Place] = {}
    for place in map(place_of, keys):
        places.setdefault(place.url, place)
    return list(places.values())


def place_of(key: Key) -> Place:
    if key[:1] == ("data",):
        if not (key[1:] and _is_set(key[:2])):
            return Place(url_for("files.files"), "“Your files”")
        name = f"the description of “{words.from_name(str(key[1]))}”"
        return Place(url_for("files.columns", name=key[1]), name)
    if key[:1] in (("provenance",), ("checklist",)) and key[1:]:
        if question := question_bank().get(str(key[1])):
            return Place(url_for("questions.answer", question_id=key[1]), f"“{question.question}”")
        return Place(url_for("questions.checklist"), "the checklist")
    if not (task := task_of(key)):
        return Place(url_for("questions.text"), "the spec's text")
    entry = key[len(task.key) :][:1] if task.is_list else ()
    at = list(entry) if _is_set((*task.key, *entry)) else []
    name = f"“{task.title}”"
    if field := task.field_of(key):
        name = f"“{words.label([*map(str, (*task.key, field))])}” on the page {name}"
    return Place(url_for("questions.task", task_id=task.id, at=at), name)


def _is_set(key: Key) -> bool:
    with suppress(AuditError):  # the spec may not be YAML at all
        return value_at(audit().content(), key) is not None
    return False
