"""The auditor's own tables, each with the chart that suits its breakdown."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator

from auditkit.core.wording import measurement, say, sentence_case
from auditkit.report import palette
from auditkit.report.chapter import Chapter, Illustration
from auditkit.report.charts.canvas import Drawing, canvas, chart, share_axis
from auditkit.report.charts.rows import row_canvas
from auditkit.report.tables import Shown, Table, stacked
from auditkit.results import Results
from auditkit.sections.exhibits.results import Cell, Exhibit, Measure

_IN_TIME = ("year", "quarter", "month", "hour")
_MOST_BARS = 30
_MOST_TICKS = 12
_ROOM_FOR_FIGURES = 13


def figures(results: Results) -> dict[str, Illustration | None]:
    return {name: _figure(each) for name, each in results.exhibits.items()}


def tables(results: Results) -> dict[str, Table]:
    return stacked("exhibit", results.exhibits, exhibits=_cells)


def _cells(exhibit: Exhibit) -> Table:
    parts = {"value", "count", "known", "unknown", "is_rounded", "is_withheld", "is_met"}
    rows = [(row.by, row.values) for row in exhibit.rows]
    return [
        dict(zip(("by", "and_by"), [*by, None, None], strict=False))
        | {"measure": heading, **cell.model_dump(include=parts)}
        for by, values in [*rows, ([say("exhibit_total")], exhibit.total)]
        for heading, cell in values.items()
    ]


def _figure(exhibit: Exhibit) -> Illustration | None:
    heading = exhibit.featured
    measure = exhibit.measures[heading]
    cells = {tuple(row.by): row.values[heading] for row in exhibit.rows}
    if not cells:
        form = exhibit.total[heading].form
        alike = [name for name, each in exhibit.total.items() if each.form == form != "amount"]
        names = [heading] if measure.has_standard else alike
        cells = {(name,): exhibit.total[name] for name in names}
        if len(cells) < 2 and not measure.has_standard:
            return None
    valued = {by: cell for by, cell in cells.items() if cell.value is not None}
    if not valued:
        return None
    ranked = sorted(valued, key=lambda by: -(valued[by].value or 0))
    is_cut, has_gaps = False, len(valued) < len(cells)
    headings = [*exhibit.headings, heading] if exhibit.by else [say("column_row"), exhibit.title]
    if len(exhibit.by) == 2:
        svg = _grid(cells, headings, *exhibit.labels)
        is_cut = min(map(len, exhibit.labels)) > _MOST_BARS
    elif exhibit.by and exhibit.by[0] in _IN_TIME:
        svg = _columns(cells, headings, measure)
    else:
        is_cut = len(cells) > _MOST_BARS
        drawn = {by: cells[by] for by in ranked[:_MOST_BARS]} if is_cut else cells
        svg = _bars(drawn, headings, measure)
    ends = exhibit.extremes()
    title = say("exhibit_chart", measure=heading, **ends) if ends else exhibit.title
    return Illustration(
        title=title,
        alt=f"{title}. {say('exhibit_alt')}",
        note=say(
            "exhibit_chart_note",
            is_grid=len(exhibit.by) == 2,
            measure=measure,
            has_gaps=has_gaps,
            most=_MOST_BARS if is_cut else None,
        ),
        table="exhibits",
        svg=svg,
    )


Cells = dict[tuple[str, ...], Cell]


@chart
def _columns(cells: Cells, headings: list[str], measure: Measure) -> Drawing:
    figure, axes = canvas(2.0, left=0.6, top=0.18)
    places, values = np.arange(len(cells)), _values(cells)
    axes.bar(places, np.nan_to_num(values), 0.7, color=_colours(cells))
    every = -(-len(cells) // _MOST_TICKS)
    axes.set_xticks(places[::every], [by[0] for by in cells][::every])
    axes.set_xlim(-0.6, len(cells) - 0.4)
    axes.grid(axis="y")
    _value_axis(axes, axes.yaxis, cells, measure)
    for place, cell in enumerate(cells.values()):
        if len(cells) <= _ROOM_FOR_FIGURES or cell.value is None:
            words = "\N{EN DASH}" if cell.value is None else str(cell)
            top, plate = (place, max(cell.value or 0, 0)), {"fc": "white", "lw": 0, "pad": 0.6}
            axes.annotate(words, top, (0, 3), textcoords="offset points", ha="center", bbox=plate)
    return figure, _numbers(cells, headings)


@chart
def _bars(cells: Cells, headings: list[str], measure: Measure) -> Drawing:
    words = [str(cell) for cell in cells.values()]
    figure, [axes] = row_canvas([by[0] for by in cells], words, least_row=0.22)
    axes.barh(range(len(cells)), np.nan_to_num(_values(cells)), 0.62, color=_colours(cells))
    _value_axis(axes, axes.xaxis, cells, measure)
    return figure, _numbers(cells, headings)


@chart
def _grid(cells: Cells, headings: list[str], down: list[str], across: list[str]) -> Drawing:
    """The longer breakdown runs down the page, unless it is too long to."""
    values = _values(cells).reshape(len(down), len(across))
    words = np.reshape([str(each) for each in cells.values()], values.shape)
    if (len(across) > len(down)) == (max(values.shape) <= _MOST_BARS):
        down, across, values, words = across, down, values.T, words.T
    values, words = values[:_MOST_BARS], words[:_MOST_BARS]
    figure, [axes] = row_canvas(down[:_MOST_BARS], least_row=0.22)
    shades = LinearSegmentedColormap.from_list("", palette.LOW_TO_HIGH)
    least, most = np.nanmin(values, initial=0), np.nanmax(values, initial=0)
    axes.grid(False)
    axes.pcolormesh(range(len(across)), range(len(values)), values, cmap=shades, vmin=least)
    axes.set_ylim(len(values) - 0.5, -0.5)
    every = -(-len(across) // 8)
    room = 70 * every // len(across)
    ticks = ["".join(filter(str.isprintable, each)) for each in across[::every]]
    ticks = [each if len(each) <= room else f"{each[: room - 1]}…" for each in ticks]
    axes.set_xticks(range(0, len(across), every), ticks)
    for (row, column), text in np.ndenumerate(words if every == 1 else words[:0]):
        colour = "white" if values[row, column] > least + 0.65 * (most - least) else palette.INK
        axes.text(column, row, text, ha="center", va="center", color=colour)
    return figure, _numbers(cells, headings)


def _numbers(cells: Cells, headings: list[str]) -> Shown:
    return Shown([*map(sentence_case, headings)], [[*by, str(cell)] for by, cell in cells.items()])


def _values(cells: Cells) -> np.ndarray:
    return np.array([each.value for each in cells.values()], float)


def _colours(cells: Cells) -> list[str]:
    return [palette.ORANGE if each.is_met is False else palette.BLUE for each in cells.values()]


def _value_axis(axes: Axes, axis: Axis, cells: Cells, measure: Measure) -> None:
    is_upright = axis is axes.yaxis
    limits = [each for each in (measure.min, measure.max) if each is not None]
    reach = np.array([0, *limits, *_values(cells)])
    if next(iter(cells.values())).form == "share":
        share_axis(axis, np.nanmax(reach))
    else:
        set_limits = axes.set_ylim if is_upright else axes.set_xlim
        set_limits(np.nanmin(reach), np.nanmax(reach) * 1.05 or 1)
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(lambda value, _: measurement(round(value, 9)))
    for limit in limits:
        (axes.axhline if is_upright else axes.axvline)(limit, color=palette.INK, lw=1, ls="--")


CHAPTER = Chapter(
    "exhibits",
    topic="exhibits",
    template="exhibits/chapter.html",
    is_present=lambda results: results.exhibits,
    figures=figures,
    tables=tables,
)
