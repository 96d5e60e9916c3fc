"""The section's record, and its answer on page one."""

from auditkit.core.results import Headline, Statement
from auditkit.core.section import Section, Step
from auditkit.results import Results
from auditkit.sections.exhibits.analysis import analyse_exhibits
from auditkit.sections.exhibits.results import Exhibit
from auditkit.sections.exhibits.spec import ExhibitSpec

_MOST_ON_PAGE_ONE = 3


def _headline(results: Results) -> Headline | None:
    """The spec's first exhibits speak, each by the measure that its chart shows."""
    able = [e for e in results.exhibits.values() if e.total[e.featured].value is not None]
    if not able:
        return None
    answer = [_in_brief(each) for each in able[:_MOST_ON_PAGE_ONE]]
    if others := len(results.exhibits) - len(answer):
        answer.append(Statement.of("exhibits_more", count=others))
    heading = able[0].featured
    return Headline(
        question=Statement.of("question_exhibits"),
        short=Statement.of("exhibit_short", measure=heading, figure=able[0].total[heading].said),
        answer=answer,
    )


def _in_brief(exhibit: Exhibit) -> Statement:
    total, ends = exhibit.total[exhibit.featured], exhibit.extremes()
    measure = exhibit.measures[exhibit.featured]
    least, most = (
        None if each is None else total.model_copy(update={"value": each}).said
        for each in (measure.min, measure.max)
    )
    return Statement.of(
        "exhibit_in_brief",
        title=exhibit.title,
        measure=exhibit.featured,
        figure=total.said,
        has_unknown=total.unknown != 0,
        is_met=total.is_met,
        min=least,
        max=most,
        ends=ends and Statement.of("exhibit_ends", **ends),
    )


SECTION = Section(
    "exhibits",
    spec=ExhibitSpec,
    results=Exhibit,
    analysis=Step(analyse_exhibits),
    headlines={"exhibits": _headline},
    chapters=("chapter:CHAPTER",),
)
