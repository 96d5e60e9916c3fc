"""The app's wording of the spec's keys and choices, from templates/app/words.yaml."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from ruamel.yaml import YAML

from auditkit.core.wording import TEMPLATES, listing, sentence_case

_OF_THE_TERMINAL = re.compile(r"`auditkit|(?<!\S)--[a-z]|AUDITKIT_")


@cache
def words() -> dict[str, Any]:
    return dict(YAML(typ="base").load(TEMPLATES / "app" / "words.yaml"))


def look_up(table: str, path: Sequence[str]) -> Any:
    """The entry for the longest ending of a path: costs.name is preferred to name."""
    endings = (".".join(path[start:]) for start in range(len(path)))
    return next(filter(None, map(words()[table].get, endings)), None)


def label(path: Sequence[str]) -> str:
    return str(look_up("labels", path) or from_name(path[-1]))


def hint(path: Sequence[str], model_help: str) -> str:
    text = str(look_up("hints", path) or model_help).replace("`", "").strip()
    return "" if text.rstrip(".") == label(path).rstrip("?") else text


def is_needed(path: Sequence[str]) -> bool:
    return ".".join(path) in words()["needed"]


def alternative(keys: Sequence[str]) -> str:
    """What to call another form of a key, given the keys that this form has."""
    named = (text for key, text in words()["alternatives"].items() if key in keys)
    return next(named, f"Or give {listing(keys).replace('_', ' ') or 'a simpler answer'}")


def option_label(value: str, path: Sequence[str] = ()) -> str:
    return str(look_up("choices", [*path, value]) or from_name(value))


def from_name(name: str) -> str:
    return sentence_case(name.replace("_", " "))


def from_path(path: str) -> str:
    return from_name(path.replace(".", ", "))


def plainly(message: str) -> str:
    """A message as it applies to a form, less its advice about commands and lines of YAML."""
    for pattern, replacement in words()["rewordings"].items():
        message = re.sub(pattern, replacement, message)
    parts = re.split(r"(?<=\.)(?=\s)", message)
    return "".join(each for each in parts if not _OF_THE_TERMINAL.search(each)).strip()
