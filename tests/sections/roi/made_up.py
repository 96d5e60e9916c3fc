"""Outcomes with chosen figures, so that every sum can be worked out by hand."""

import re
from datetime import UTC, date, datetime

from auditkit import load_spec
from auditkit.core.results import Estimate, Span, Statement
from auditkit.report.html import Issue
from auditkit.results import Results
from auditkit.sections.claims.analysis import check_claims
from auditkit.sections.outcomes.causes import because
from auditkit.sections.outcomes.results import BeforeAfter, Outcome
from auditkit.sections.outcomes.verdict import explain_outcomes
from auditkit.sections.overview.analysis import about, write_headlines
from auditkit.sections.roi.analysis import analyse_roi
from auditkit.workflows.pages import Pages
from tests.audits import write_spec

YEAR = Span(start=date(2023, 1, 1), end=date(2023, 12, 31))
NONE = Estimate.undefined(Statement.of("no_buffer"))
DOUBTS = [because("discretion")]
LICENCE = {"name": "Licence", "amount": "$60,000", "per": "year"}


def ratio(value, low, high):
    return Estimate(value=value, low=low, high=high)


def outcome(verdict="fell", limits=(0.8, 0.7, 0.9), plain=None, **fields):
    """500 events were expected. By default there were 400, or 44 to 171 fewer."""
    defaults = {
        "label": "burglary",
        "dataset": "crimes",
        "role": "primary",
        "is_detailed": False,
        "expect": "decrease",
        "design": "forecast",
        "maryland_level": 3,
        "step_months": 1,
        "launch": YEAR.start,
        "period": YEAR,
        "verdict": verdict,
        "before": 500 * limits[0] / (plain or limits[0]),
        "observed": 500 * limits[0],
        "expected": 500,
        "ratio": ratio(*limits),
        "before_after": BeforeAfter(
            period=Span(start=date(2022, 1, 1), end=date(2022, 12, 31)),
            ratio=Estimate(value=plain or limits[0]),
            p_value=0.5,
            is_same_length=True,
        ),
        **dict.fromkeys(["buffer_ratio", "net_ratio", "in_box_ratio"], NONE),
    }
    return Outcome(**defaults | fields)


def with_neighbours(verdict, *limits, spillover="no_clear_change"):
    """Fields for an outcome whose wider area was expected to have 1,000 events."""
    return {
        "net_verdict": verdict,
        "net_ratio": ratio(*limits),
        "buffer_ratio": ratio(*limits),
        "net_expected": 1000,
        "net_observed": 1000 * limits[0],
        "spillover": spillover,
    }


def reviewed(folder, outcomes, filters=None, **sections):
    """The engine's steps that follow the verdict caps. No file is read."""
    data = {"kind": "events", "file": "none.csv", "columns": {"time": "t", "category": "c"}}
    declared = {name: {"data": "crimes"} | (filters or {}).get(name, {}) for name in outcomes}
    base = {"data": {"crimes": data}, "deployment": dict(YEAR), "outcomes": declared}
    spec = load_spec(write_spec(folder, **base | sections))
    results = Results(about=about(spec), outcomes=outcomes)
    for step in (explain_outcomes, analyse_roi, check_claims):
        results = step(spec, results)
    return write_headlines(results)


def page(results):
    """The report, rendered from results.json alone."""
    stored = Results.model_validate_json(results.model_dump_json())
    issue = Issue(datetime(2024, 3, 1, tzinfo=UTC), "A signer", "0000", "1.0", "")
    return Pages(stored, issue).for_editing()


def chapter(results, name):
    """One chapter's words."""
    body = page(results).partition(f'aria-labelledby="{name}"')[2].partition("</section>")[0]
    return " ".join(re.sub("<[^>]*>", " ", body).split())
