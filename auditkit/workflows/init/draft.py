"""What is known for a draft, and its YAML. Whatever is None becomes a placeholder."""

import calendar
import glob
import json
import os
import re
import textwrap
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from auditkit.core import offences
from auditkit.core.errors import AuditError
from auditkit.core.wording import FILTERS, TEMPLATES
from auditkit.inputs.ledger import Ledger
from auditkit.spec import Audience

if TYPE_CHECKING:
    from auditkit.inputs.datasets.areas import Areas
    from auditkit.inputs.recognition.sample import Guess


_PLAIN = r"[A-Za-z][A-Za-z0-9_./-]*(?:(?: |:)[A-Za-z0-9_./-]+)*|\d{4}-\d\d-\d\d"
_KEYWORDS = ("null", "true", "false", "yes", "no", "on", "off", "y", "n")
_MONTH = "|".join(f"{each}|{each[:3]}" for each in calendar.month_name[1:])
_PERIOD = rf"(?:\d+|(?<![a-z])(?:{_MONTH}|q(?=\d))(?![a-z]))"
_DATING = re.compile(rf"{_PERIOD}(?:[-_ ]?{_PERIOD})*", re.IGNORECASE)
"""The part of a name that changes along a series of files: 2023-07, Jan 2024, 2022Q1."""


@dataclass(eq=False)
class Dataset:
    name: str
    guess: "Guess"
    ledger: Ledger | None = None
    """None if it cannot be read as drafted; it is then switched off."""
    fault: str = ""
    left_out: str = ""
    """Why its coordinates or residents had to be switched off."""
    categories: list[tuple[str, float]] = field(default_factory=list)
    """With their counts, the commonest first."""
    areas: "Areas | None" = None
    layer: "Dataset | None" = None
    """The boundaries in which its rows can be placed."""

    @property
    def offence_groups(self) -> dict[str, list[str]]:
        """The categories that seem to make up each of the usual groups of offences."""
        labels = [label for label, _ in self.categories]
        return offences.grouped(labels, str(self.guess.columns.get("category")))

    @property
    def has_points(self) -> bool:
        return self.guess.kind == "events" and bool(
            self.guess.sample.geometry
            or self.guess.addresses
            or self.guess.columns.keys() & {"x", "location"}
        )


@dataclass
class Draft:
    folder: Path
    audience: Audience = "oversight"
    system: str | None = None
    auditor: str | None = None
    timezone: str | None = None
    is_zone_guessed: bool = False
    datasets: list[Dataset] = field(default_factory=list)
    unread: dict[Path, AuditError] = field(default_factory=dict)
    documents: list[Path] = field(default_factory=list)
    launch: date | int | None = None
    treated: list[str] | None = None
    """Empty for the whole city."""
    selection: str | None = None
    outcome: str | None = None
    """A category, a group of offences or a column of counts; empty for every row."""
    proposed_labels: list[str] = field(default_factory=list)
    """If the outcome is a group of offences, the categories that were taken for it."""
    deployment_fault: str = ""
    claim: str | None = None
    claimant: str | None = None

    def usable(self, *kinds: str) -> list[Dataset]:
        return [each for each in self.datasets if each.ledger and each.guess.kind in kinds]

    @property
    def records(self) -> Dataset | None:
        """The dataset most likely to hold the outcome."""
        return max(
            self.usable("events", "counts"),
            key=lambda each: (
                "period" not in each.guess.settings,
                "group" not in each.guess.columns,  # stops and arrests are the police's own doing
                each.ledger and each.ledger.rows_used,
            ),
            default=None,
        )

    @property
    def holds_guesses(self) -> bool:
        doubted = any(each.guess.doubts for each in self.datasets if each.ledger)
        lacks_selection = bool(self.outcome is not None and self.treated and not self.selection)
        doubted = doubted or bool(self.proposed_labels)
        return doubted or lacks_selection or self.is_zone_guessed or not self.system

    @property
    def evidence(self) -> list[str]:
        return [self._path(each) for each in self.documents]

    def paths(self, guess: "Guess") -> list[str]:
        """A dataset's files, as they are reached from the spec's folder."""
        return [self._path(each) for each in guess.sample.files]

    def patterns(self, guess: "Guess") -> list[str]:
        """For a series, a pattern or folder that names just these files, and will name the next."""
        from auditkit.inputs.files import find_files  # slow to import

        paths = self.paths(guess)
        if len(paths) < 2:
            return paths
        shared = Path(os.path.commonpath([each.parent for each in guess.sample.files]))
        series = {
            _DATING.sub("*", glob.escape(each.relative_to(shared).as_posix()))
            for each in guess.sample.files
        }
        start = "" if shared == self.folder else f"{self._path(shared)}/"
        # A bare *.csv would take in whatever else is saved there later.
        tried = [glob.escape(start) + re.sub(r"^\*(?=\.)", "*[0-9]*", each) for each in series]
        tried = [] if tried[1:] else tried
        tried += [] if self.folder.is_relative_to(shared) else [start]
        for pattern in tried:
            with suppress(AuditError):
                found = find_files([os.path.normpath(self.folder / pattern)], self.folder, ())
                if set(found) == set(guess.sample.files):
                    return [pattern]
        return paths

    def _path(self, file: Path) -> str:
        is_same_drive = file.anchor == self.folder.anchor
        path = Path(os.path.relpath(file, self.folder) if is_same_drive else file).as_posix()
        return f"./{path}" if path[0] in "~ " else path


def render(draft: Draft) -> str:
    text = _template().render(draft=draft, wider_groups=offences.WIDER_GROUPS)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / "init"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(FILTERS, yaml=inline_yaml, note=note, switched_on=_switched_on)
    environment.filters["yaml_lines"] = _yaml_lines
    return environment.get_template("spec.yaml.jinja")


def inline_yaml(value: Any) -> str:
    """A value on one line."""
    if isinstance(value, list):
        return f"[{', '.join(map(inline_yaml, value))}]"
    if isinstance(value, dict):
        pairs = (": ".join(map(inline_yaml, pair)) for pair in value.items())
        return f"{{{', '.join(pairs)}}}"
    text = str(value)
    if isinstance(value, int) or (re.fullmatch(_PLAIN, text) and text.casefold() not in _KEYWORDS):
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in quoted)


def _yaml_lines(values: list[str], indent: int) -> str:
    """A list that starts on the line below its key, and runs over as many as it needs."""
    lines = [""]
    for each in map(inline_yaml, values):
        if lines[-1] and indent + len(lines[-1]) + len(each) > 94:
            lines.append("")
        lines[-1] += f"{each}, "
    margin = "\n" + " " * indent
    return f"{margin}[" + f"{margin} ".join(map(str.rstrip, lines)).removesuffix(",") + "]"


def note(text: str, indent: int = 0) -> str:
    """A comment for people, which stays one when the block around it is switched on."""
    printable = "".join(each if each.isprintable() else " " for each in text)
    margin = " " * indent + "## "
    return textwrap.fill(
        " ".join(printable.split()),
        96,
        initial_indent=margin,
        subsequent_indent=margin,
        break_on_hyphens=False,
    )


def _switched_on(block: str, is_on: object, indent: int = 0) -> str:
    """The block as it is, or else with each line made a comment."""
    return block if is_on else re.sub(rf"(?m)^( {{{indent}}})(?=.)", r"\1# ", block)
