"""The section's record, and its answer on page one."""

from auditkit.core.results import Headline, Statement
from auditkit.core.section import Section, Step
from auditkit.results import Results
from auditkit.sections.links.analysis import analyse_links
from auditkit.sections.links.results import Link
from auditkit.sections.links.spec import LinkSpec


def _headline(results: Results) -> Headline | None:
    """The first link speaks, unless a funnel already follows the records from file to file."""
    if results.funnels or not (link := next(iter(results.links.values()), None)):
        return None
    return Headline(
        question=Statement.of("question_links", data=link.data, other=link.other),
        short=Statement.of("link_short", share=link.share_linked.value),
        answer=link.answer,
    )


SECTION = Section(
    "links",
    spec=LinkSpec,
    results=Link,
    analysis=Step(analyse_links),
    headlines={"links": _headline},
    chapters=("chapter:CHAPTER",),
)
