"""The section's record."""

from auditkit.core.section import Section, Step
from auditkit.sections.checklist.analysis import answer_checklist
from auditkit.sections.checklist.results import ChecklistItem
from auditkit.sections.checklist.spec import Answer

SECTION = Section(
    "checklist",
    spec=Answer,
    results=ChecklistItem,
    verdict=Step(
        answer_checklist,
        needs=(
            "screens",
            "outcomes",
            "forecasts",
            "benchmarks",
            "risk_scores",
            "dosage",
            "exposure",
            "feedback",
            "roi",
        ),
    ),
    chapters=("chapter:CHAPTER", "chapter:HEARING"),
)
