"""The pages of questions, from templates/app/tasks.yaml. Each edits one part of the spec."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from ruamel.yaml import YAML

from auditkit.app import words
from auditkit.app.forms import Shape
from auditkit.core.errors import Key
from auditkit.core.spec.model import Names, descriptions
from auditkit.core.wording import TEMPLATES
from auditkit.spec import Spec
from auditkit.workflows.workspace.audit_folder import Content
from auditkit.workflows.workspace.editing import value_at

_HAVE_OTHER_PAGES = {"format", "data", "provenance", "checklist"}


@dataclass(frozen=True)
class Task:
    """The opening comment of tasks.yaml explains each field."""

    id: str
    group: str
    title: str
    unlocks: str
    key: Key = ()
    fields: list[str] = field(default_factory=list)
    more: list[str] | None = None
    entry: str = "entry"
    named_after: str | None = None
    after: str | None = None
    then: str | None = None

    @property
    def is_list(self) -> bool:
        return bool(shape_at(self.key).container)

    @property
    def entry_shape(self) -> Shape:
        """What one showing of the page edits: the key itself, or one of its entries."""
        shape = shape_at(self.key)
        while shape.container:
            shape = shape.item
        return shape

    def field_of(self, key: Key) -> str | int | None:
        """The page's field that holds a key, unless the key is that of a whole entry."""
        shape, within = shape_at(self.key), key[len(self.key) :]
        while shape.container:
            shape, within = shape.item, within[1:]
        return within[0] if within else None

    def shows(self, key: Key) -> bool:
        if (name := self.field_of(key)) is None:
            return bool(self.key)
        return any(name in names for names in self.keys_on_page(self.entry_shape))

    def is_started(self, content: Content) -> bool:
        own = value_at(content, self.key)
        if self.is_list or not self.fields:
            return bool(own)
        return any(
            value_at(own, (name,)) for name in self.fields if name not in ("title", "audience")
        )

    def files_lacked(self, names: Names) -> str | None:
        """A dataset without which no entry can be made, in words."""
        shape = self.entry_shape
        for name, info in shape.fields().items():
            reference = shape.child(name).reference
            if info.is_required() and reference and not shape.child(name).accepted(names):
                return reference.to
        return None

    def keys_on_page(self, shape: Shape) -> tuple[list[str], list[str]]:
        """Those that are asked for, and those under More options."""
        keys = shape.fields()
        asked = [name for name in self.fields or keys if name in keys]
        if self.more is not None:
            return asked, [name for name in self.more if name in keys]
        taken = {*asked, *(name for each in tasks().values() for name in each.claims(self.key))}
        rest = [name for name in keys if name not in taken]
        needed = [name for name in rest if keys[name].is_required()]
        return asked + needed, [name for name in rest if name not in needed]

    def claims(self, key: Key) -> list[Any]:
        """Which keys of the section at `key` this page edits."""
        if self.key == key:
            return [*self.fields, *(self.more or [])]
        return [self.key[len(key)]] if self.key[: len(key)] == key else []


@cache
def tasks() -> dict[str, Task]:
    """A section of the spec that the file does not list still gets a page, from its own help."""
    listed = [
        Task(name, group, **each | {"key": tuple(each.get("key", "").split())})
        for group, members in YAML(typ="base").load(TEMPLATES / "app" / "tasks.yaml").items()
        for name, each in members.items()
    ]
    claimed = {name for each in listed for name in each.claims(())} | _HAVE_OTHER_PAGES
    for name, text in descriptions(Spec).items():
        if name not in claimed:
            task, shape = (
                Task(name, "more", words.from_name(name), text, (name,)),
                shape_at((name,)),
            )
            has_parts = shape.model or (shape.container and not shape.item.is_single)
            listed.append(task if has_parts else replace(task, key=(), fields=[name], more=[]))
    return {each.id: each for each in listed}


def shape_at(key: Key) -> Shape:
    shape = Shape(Spec)
    for part in key:
        shape = shape.child(part)
    return shape


def task_of(key: Key) -> Task | None:
    """The page on which a key of the spec is set. A misspelt key has none."""
    holders = [each for each in tasks().values() if key[: len(each.key)] == each.key]
    deepest = sorted(holders, key=lambda each: -len(each.key))
    return next((each for each in deepest if each.shows(key)), None)
