"""Results as a report's pages and tables: the chapters that have something to say, in order."""

from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from auditkit.report import fonts
from auditkit.report.chapter import Chapter
from auditkit.report.html import Issue, render_page
from auditkit.report.pdf import first_on_one_page
from auditkit.report.screen import Screen
from auditkit.report.tables import Table
from auditkit.results import Results
from auditkit.sections import all_sections

_SCALES = (1.0, 0.93, 0.86, 0.8, 0.74, 0.68)
# The audience sets the order of the topics, never the findings.
_ORDER = {
    "oversight": ("data", "dosage", "accuracy", "outcomes", "exposure", "roi", "claims", "hearing"),
    "funder": ("roi", "outcomes", "claims", "dosage", "accuracy", "exposure", "data", "hearing"),
    "community": ("claims", "hearing", "exposure", "outcomes", "roi", "accuracy", "dosage", "data"),
}


def _chapters_of(results: Results) -> list[Chapter]:
    order = ("findings", "exhibits", "progress", *_ORDER[results.about.audience], "closing")
    chapters: list[Chapter] = [
        resolve_name(f"auditkit.sections.{section.name}.{each}")
        for section in all_sections()
        for each in section.chapters
    ]
    present = [each for each in chapters if each.is_present(results)]
    return sorted(present, key=lambda each: order.index(each.topic))


def all_tables(results: Results) -> dict[str, Table]:
    """Every table that has rows, by name."""
    results = results.without_barred()
    tables = (chapter.tables(results).items() for chapter in _chapters_of(results))
    return {name: table for each in tables for name, table in each if table}


@dataclass(frozen=True)
class Pages:
    """Both forms of a report. They share their figures, which are drawn once."""

    results: Results
    issue: Issue

    def for_screen(self) -> str:
        screen = Screen(all_tables(self.results))
        return self._render(
            on_screen=True, chapters=self._chapters, screen=screen, font_faces=fonts.font_face_css()
        )

    def for_print(self) -> str:
        return self._render(on_screen=False, scale=self._scale, chapters=self._chapters)

    def for_editing(self) -> str:
        """As for print, but page one may run on, so it need not be laid out."""
        return self._render(on_screen=False, scale=1.0, chapters=self._chapters)

    def page_one(self, scale: float | None = None) -> str:
        """Page one alone, for print."""
        return self._render(on_screen=False, scale=scale or self._scale, chapters=[])

    @cached_property
    def _scale(self) -> float:
        """Page one's type is made as much smaller as it must be to fit on one sheet."""
        return first_on_one_page(_SCALES, self.page_one)

    def summary(self) -> str:
        """Page one as plain text, for a form or an email."""
        return render_page("overview/summary.txt", results=self.results, issue=self.issue)

    @cached_property
    def _chapters(self) -> list[tuple[Chapter, Any]]:
        results = self.results.without_barred()
        return [(each, each.figures(results)) for each in _chapters_of(results)]

    def _render(self, **medium: Any) -> str:
        results = self.results.without_barred()
        return render_page("shared/report.html", results=results, issue=self.issue, **medium)
