"""Which records match?"""

from auditkit.core.wording import fine_percent, say
from auditkit.report import palette
from auditkit.report.chapter import Chapter, Illustration
from auditkit.report.charts.canvas import Drawing, chart, share_axis
from auditkit.report.charts.rows import row_canvas
from auditkit.report.tables import Shown, Table, stacked, worded
from auditkit.results import Results
from auditkit.sections.links.results import Direction, Link


def figures(results: Results) -> dict[str, Illustration | None]:
    return {name: _figure(each) for name, each in results.links.items()}


def tables(results: Results) -> dict[str, Table]:
    return stacked("link", results.links, links=_directions)


def _directions(link: Link) -> Table:
    counts = {"data", "other", "rows", "linked", "unlinked", "unknown"}
    return [
        each.model_dump(include=counts)
        | {
            "share_linked": each.share_linked.value,
            "share_of_known": each.share_of_known.value,
            "share_by_chance": each.share_by_chance and each.share_by_chance.value,
        }
        for each in (link, link.reverse)
    ]


def _figure(link: Link) -> Illustration | None:
    sides = [each for each in (link, link.reverse) if each.share_linked.value is not None]
    if not sides:
        return None
    return Illustration(
        title=say("link_title", side=sides[0]),
        alt=" ".join(str(each.answer[0]) for each in sides),
        note=say("link_note", sides=sides),
        table="links",
        svg=_bars(sides),
    )


@chart
def _bars(sides: list[Direction]) -> Drawing:
    linked = [each.share_linked.value or 0 for each in sides]
    unknown = [(each.unknown or 0) / (each.rows or 1) for each in sides]
    labels = [say("link_side", side=each) for each in sides]
    figure, [axes] = row_canvas(labels, [fine_percent(each) for each in linked], least_row=0.34)
    rows = range(len(sides))
    share_axis(axes.xaxis, 1)
    axes.barh(rows, linked, 0.6, color=palette.BLUE)
    axes.barh(rows, unknown, 0.6, linked, fc="white", ec=palette.MUTED, hatch="////", lw=0.5)
    for row, each in enumerate(sides):
        if each.share_by_chance and each.share_by_chance.value is not None:
            axes.plot(each.share_by_chance.value, row, "X", color=palette.ORANGE, ms=8)
    by_chance = (each.share_by_chance.value if each.share_by_chance else None for each in sides)
    return figure, Shown.of(
        (say("column_row"), labels),
        (say("link_column", case="share"), map(fine_percent, linked)),
        (say("column_unknown"), worded((each or None for each in unknown), fine_percent)),
        (say("link_column", case="chance"), worded(by_chance, fine_percent)),
    )


CHAPTER = Chapter(
    "links",
    topic="exhibits",
    template="links/chapter.html",
    is_present=lambda results: results.links,
    figures=figures,
    tables=tables,
)
