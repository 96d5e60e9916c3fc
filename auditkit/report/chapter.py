"""A chapter of the report, and the charts and maps in it with the words that go round them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from auditkit.core.results import Topic
from auditkit.report.maps import Choropleth
from auditkit.report.tables import Table

if TYPE_CHECKING:
    from auditkit.results import Results


@dataclass(frozen=True)
class Illustration:
    title: str
    """The finding, as a sentence."""
    alt: str
    """What someone who cannot see it needs to know."""
    note: str
    """How to read it."""
    table: str
    """The name of the table that holds its numbers."""
    svg: str
    map: Choropleth | None = None
    """On a screen, this takes the place of the SVG."""


@dataclass(frozen=True)
class Chapter:
    name: str
    """Its anchor in the page. Its title is its case in the table `chapter`."""
    topic: Topic | Literal["findings", "progress", "hearing", "closing"]
    """The question that it bears on, by which each audience orders the chapters."""
    template: str
    is_present: "Callable[[Results], object]"
    figures: "Callable[[Results], Any]" = lambda results: None
    """What its template gets as `figures`."""
    tables: "Callable[[Results], dict[str, Table]]" = lambda results: {}
    """Its CSV files, by name."""
    methods: str | None = None
    """The template of its note in the closing chapter."""
