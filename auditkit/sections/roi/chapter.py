"""The chapter on targets, costs and benefits."""

from collections.abc import Sequence

from auditkit.core.results import Estimate
from auditkit.core.wording import number, say
from auditkit.report import palette
from auditkit.report.chapter import Chapter, Illustration
from auditkit.report.charts.canvas import Drawing, chart, name_axes
from auditkit.report.charts.rows import row_canvas
from auditkit.report.tables import Shown, Table, cells, estimate_cells, ranges, worded
from auditkit.results import Results
from auditkit.sections.roi.results import Roi, Scenario


def figures(results: Results) -> Illustration | None:
    """Without a measured range to set them against, the break-even figures need no chart."""
    roi = results.roi
    crime = roi.crimes.get(roi.leading_crime or "") if roi else None
    if not (roi and crime and crime.break_even) or crime.difference.value is None:
        return None
    rows = [(str(e.label), n) for e in roi.scenarios if (n := e.break_even_crimes.value)]
    return Illustration(
        title=say("roi_figure_title", crime=crime),
        alt=say("roi_figure_alt", crime=crime, needed=[needed for _, needed in rows]),
        note=say("roi_figure_note", crime=crime),
        table="roi_assumptions",
        svg=break_even(rows, crime.difference, say("roi_figure_axis", crime=crime)),
    )


def tables(results: Results) -> dict[str, Table]:
    roi = results.roi
    if not roi:
        return {}
    return {
        "roi_targets": [
            each.model_dump(exclude={"sentence"}) | {"sentence": " ".join(map(str, each.sentence))}
            for each in roi.targets
        ],
        "roi_amounts": [
            {"side": side, **line.model_dump(), "currency": roi.currency}
            for side, lines in (("cost", roi.costs), ("saving", roi.savings))
            for line in lines
        ],
        "roi_crimes": [
            {"outcome": name, **crime.model_dump(exclude={"label", "difference", "standing"})}
            | estimate_cells("expected_less_observed", crime.difference)
            | {"standing": str(crime.standing)}
            for name, crime in roi.crimes.items()
        ],
        "roi_assumptions": [_scenario(roi, each) for each in roi.scenarios if roi.answer],
    }


def _scenario(roi: Roi, scenario: Scenario) -> dict[str, object]:
    row: dict[str, object] = {"assumption": str(scenario.label), "verdict": scenario.verdict}
    row |= {"currency": roi.currency, "price": scenario.price, "net_cost": scenario.net_cost}
    row["tipping_share"] = scenario.tipping_share
    row["break_even_crimes"] = scenario.break_even_crimes.value
    return row | cells(scenario, "social_value", "net_benefit", "benefit_cost_ratio")


@chart
def break_even(rows: Sequence[tuple[str, float]], found: Estimate, axis: str) -> Drawing:
    labels, needed = zip(*rows, strict=True)
    figure, [axes] = row_canvas(labels, [number(each) for each in needed], bottom=0.4)
    if found.value is not None and found.low is not None and found.high is not None:
        axes.axvspan(found.low, found.high, color=palette.PALE_BLUE, linewidth=0)
        axes.axvline(found.value, color=palette.BLUE, linewidth=1.2, linestyle="--")
    axes.plot(needed, range(len(rows)), "o", color=palette.INK)
    axes.axvline(0, color=palette.INK, linewidth=0.9, solid_capstyle="butt")
    axes.xaxis.set_major_formatter(lambda value, _: number(value))
    axes.margins(x=0.08)
    name_axes(axes, axis)
    return figure, Shown.of(
        (say("roi_figure_column", case="assumption"), labels),
        (say("roi_figure_column", case="needed"), map(number, needed)),
        (axis, worded([found.value] * len(rows), number)),
        (say("column_likely_range"), ranges([found] * len(rows), number)),
    )


CHAPTER = Chapter(
    "roi",
    topic="roi",
    template="roi/chapter.html",
    is_present=lambda results: results.roi,
    figures=figures,
    tables=tables,
    methods="roi/methods.html",
)
