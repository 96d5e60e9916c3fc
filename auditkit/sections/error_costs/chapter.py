"""What do its mistakes cost?"""

from auditkit.core.wording import fine_percent, number, say
from auditkit.report import palette
from auditkit.report.chapter import Chapter, Illustration
from auditkit.report.charts.canvas import Drawing, canvas, chart, count_axis, name_axes, share_axis
from auditkit.report.tables import Shown, Table, ranges, stacked
from auditkit.results import Results
from auditkit.sections.error_costs.results import Costing


def figures(results: Results) -> dict[str, Illustration]:
    return {
        path: Illustration(
            title=say("costs_title", best=costing.best),
            alt=say("costs_alt", costing=costing),
            note=say("costs_note"),
            table="error_costs",
            svg=_cost_curve(costing),
        )
        for path, costing in _costings(results).items()
    }


def tables(results: Results) -> dict[str, Table]:
    return stacked("system", _costings(results), error_costs=_thresholds)


def _thresholds(costing: Costing) -> Table:
    return [{**dict(each), "label": each.label.message} for each in costing.thresholds]


def _costings(results: Results) -> dict[str, Costing]:
    systems = results.error_costs.systems if results.error_costs else {}
    return {path: each.costing for path, each in systems.items() if each.costing}


@chart
def _cost_curve(costing: Costing) -> Drawing:
    figure, axes = canvas(2.2, left=0.8, bottom=0.4, top=0.4)
    steps = costing.thresholds
    shares, costs = [each.share_flagged for each in steps], [each.cost for each in steps]
    lows, highs = [each.low for each in steps], [each.high for each in steps]
    axes.fill_between(shares, lows, highs, color=palette.PALE_BLUE, lw=0)
    axes.plot(shares, costs, "o-", color=palette.MUTED, lw=1, markersize=4.5)
    axes.plot(costing.share_flagged, costing.system, "D", color=palette.BLUE, ms=8)
    for step, side in ((steps[0], "left"), (steps[-1], "right")):
        point = (step.share_flagged, step.high)
        axes.annotate(str(step.label), point, (0, 7), textcoords="offset points", ha=side)
    share_axis(axes.xaxis, 1)
    count_axis(axes)
    name_axes(axes, say("costs_axis_flagged"), say("costs_axis_cost"))
    axes.grid(axis="y")
    return figure, Shown.of(
        (say("column_row"), (str(each.label) for each in steps)),
        (say("costs_axis_flagged"), map(fine_percent, shares)),
        (say("costs_axis_cost"), map(number, costs)),
        (say("column_likely_range"), ranges(steps, number)),
    )


CHAPTER = Chapter(
    "error_costs",
    topic="accuracy",
    template="error_costs/chapter.html",
    is_present=lambda results: results.error_costs,
    figures=figures,
    tables=tables,
)
