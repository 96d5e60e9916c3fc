"""What came of the alerts?"""

from collections.abc import Sequence

from auditkit.core.wording import fine_percent, say
from auditkit.report import palette
from auditkit.report.chapter import Chapter, Illustration
from auditkit.report.charts.canvas import Drawing, chart
from auditkit.report.charts.rows import row_canvas
from auditkit.report.tables import Shown, Table, cells, stacked, worded
from auditkit.results import Results
from auditkit.sections.funnels.results import Funnel, Stage


def figures(results: Results) -> dict[str, Illustration | None]:
    return {name: _figure(each) for name, each in results.funnels.items()}


def tables(results: Results) -> dict[str, Table]:
    return stacked("funnel", results.funnels, funnel_stages=_stages)


def _stages(found: Funnel) -> Table:
    shares = ("share_of_first", "share_of_previous", "share_of_known", "share_at_most")
    return [
        {"stage": each.name} | cells(each, "count", "unknown", *shares) for each in found.stages
    ]


def _figure(found: Funnel) -> Illustration | None:
    stages = [stage for stage in found.stages if stage.share_of_first.value is not None]
    if len(stages) < 2:
        return None
    return Illustration(
        title=say("funnel_title", first=stages[0], last=stages[-1]),
        alt=say("funnel_alt", stages=stages),
        note=say("funnel_note", stages=stages),
        table="funnel_stages",
        svg=_funnel(stages),
    )


@chart
def _funnel(stages: Sequence[Stage]) -> Drawing:
    words = [say("funnel_bar", count=stage.count, unknown=stage.unknown) for stage in stages]
    figure, [axes] = row_canvas([stage.name for stage in stages], words, bottom=0.02, least_row=0.3)
    rows, counts = range(len(stages)), [stage.count or 0 for stage in stages]
    unknown = [stage.unknown or 0 for stage in stages]
    axes.barh(rows, counts, 0.6, color=palette.BLUE)
    axes.barh(rows, unknown, 0.6, counts, fc="white", ec=palette.MUTED, hatch="////", lw=0.5)
    axes.set_axis_off()
    return figure, Shown.of(
        (say("funnel_column", case="stage"), (stage.name for stage in stages)),
        (say("funnel_column", case="count"), words),
        (
            say("funnel_column", case="share"),
            worded((stage.share_of_first.value for stage in stages), fine_percent),
        ),
    )


CHAPTER = Chapter(
    "funnels",
    topic="accuracy",
    template="funnels/chapter.html",
    is_present=lambda results: results.funnels,
    figures=figures,
    tables=tables,
)
