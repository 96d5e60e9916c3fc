"""Charts with a labelled row for each estimate."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from unicodedata import bidirectional

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patheffects import Normal
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Transform, blended_transform_factory

from auditkit.core.results import Estimate
from auditkit.core.wording import change, fine_percent, percent, say
from auditkit.report import fonts, palette
from auditkit.report.charts import phone
from auditkit.report.charts.canvas import (
    WIDTH_INCHES,
    Drawing,
    add_plot,
    chart,
    ratio_axis,
    share_axis,
)
from auditkit.report.tables import Shown, ranges, worded

_WIDEST_LABEL = 2.6
_WRAPS = (42, 34, 26, 18, 10, 4)  # characters to a line, tried until a label fits
_GAP_INCHES = 0.35
_LINE_INCHES = 0.15


@dataclass(frozen=True)
class Row:
    label: str
    estimate: Estimate
    is_main: bool = False


def row_canvas(
    labels: Sequence[str],
    values: Sequence[str] = (),
    panels: int = 1,
    top: float = 0.02,
    bottom: float = 0.25,
    least_row: float = 0.195,
) -> tuple[Figure, list[Axes]]:
    """Ruled like a table: the labels, then plots in which row n is at y = n, then any values."""
    if phone.is_drawing():
        return _stacked_canvas(labels, values, panels, top, bottom, least_row)
    labels = [_fitted(label, _WIDEST_LABEL, _WRAPS) for label in labels]
    left, right = _inches(labels) + 0.2, WIDTH_INCHES - _inches(values) - 0.25
    rows = len(labels) * max(least_row, 0.32 * any("\n" in label for label in labels))
    figure = Figure(figsize=(WIDTH_INCHES, bottom + rows + top))
    step = (right - left + _GAP_INCHES) / panels
    plots = [
        add_plot(figure, start, start + step - _GAP_INCHES, bottom, bottom + rows)
        for start in left + step * np.arange(panels)
    ]
    for axes in plots:
        _set_rows(axes, len(labels))
    across = blended_transform_factory(figure.transFigure, plots[0].transData)
    _write_rows(figure, across, labels, values, np.arange(len(labels)))
    return figure, plots


def _stacked_canvas(
    labels: Sequence[str], values: Sequence[str], panels: int, top: float, bottom: float, row: float
) -> tuple[Figure, list[Axes]]:
    """For a phone: each label stands above its row, and each plot below the one before."""
    room = phone.WIDTH_INCHES - _inches(values) - 0.15
    labels = [_fitted(label, room, (58, 50, *_WRAPS)) for label in labels]
    # The scale gives the first tenth of each row the height of its label.
    strips = [0.06 + _LINE_INCHES * (1 + label.count("\n")) for label in labels]
    ys = np.arange(len(labels))
    knots = np.append(np.column_stack([ys - 0.5, ys - 0.4]), len(labels) - 0.5)
    depths = np.cumsum([0, *(each for strip in strips for each in (strip, 0.85 * row))])
    scale = partial(np.interp, xp=knots, fp=depths), partial(np.interp, xp=depths, fp=knots)
    step = bottom + depths[-1] + top + 0.1 * (panels > 1)
    figure = Figure(figsize=(phone.WIDTH_INCHES, step * panels))
    plots = [
        add_plot(figure, 0.2, phone.WIDTH_INCHES - 0.2, floor, floor + depths[-1])
        for floor in bottom + step * np.arange(panels)[::-1]
    ]
    for axes in plots:
        axes.set_yscale("function", functions=scale)
        _set_rows(axes, len(labels))
        across = blended_transform_factory(figure.transFigure, axes.transData)
        blanks = [[(0, y - 0.5), (1, y - 0.5), (1, y - 0.42), (0, y - 0.42)] for y in ys]
        figure.add_artist(PolyCollection(blanks, fc="white", lw=0, transform=across, zorder=1))
        _write_rows(figure, across, labels, values, ys - 0.45, rules_above=True)
    return figure, plots


def _set_rows(axes: Axes, rows: int) -> None:
    axes.set_ylim(rows - 0.5, -0.5)
    axes.yaxis.set_visible(False)
    axes.grid(axis="x")


def _write_rows(
    figure: Figure,
    across: Transform,
    labels: Sequence[str],
    values: Sequence[str],
    ys: np.ndarray,
    rules_above: bool = False,
) -> None:
    for x, side, column in ((0, "left", labels), (1, "right", values)):
        for y, text in zip(ys, column, strict=False):
            effects = [Normal()] if _runs_leftward(text) else []
            figure.text(x, y, text, ha=side, va="center", transform=across, path_effects=effects)
    rules = _segments([(0, 1, y - 0.5) for y in range(len(labels))])
    colour, layer = (palette.RULE, 2) if rules_above else (palette.WASH, -1)
    figure.add_artist(Line2D(*rules, color=colour, lw=0.7, transform=across, zorder=layer))


def draw_rows(axes: Axes, rows: Sequence[Row], rest: str = palette.MUTED) -> list[Line2D]:
    """Each estimate as a dot on the line of its interval, within limits that are already set.

    A line that runs off the axis ends in an arrow. Returns the main rows' dots, and the others'.
    """
    least, most = axes.get_xlim()
    dots = []
    for is_main, colour, marker in ((True, palette.BLUE, "D"), (False, rest, "o")):
        chosen = [(row.estimate, y) for y, row in enumerate(rows) if row.is_main == is_main]
        low, value, high, y = (
            np.array([(e.low, e.value, e.high, y) for e, y in chosen], float).reshape(-1, 4).T
        )
        lines = _segments(np.column_stack([low.clip(least, most), high.clip(least, most), y]))
        axes.plot(*lines, color=colour, lw=2.2 if is_main else 1.3, solid_capstyle="butt")
        for end, arrow, is_cut in ((least, "<", low < least), (most, ">", high > most)):
            if is_cut.any():
                axes.plot([end] * is_cut.sum(), y[is_cut], arrow, color=colour)
        is_inside = (least <= value) & (value <= most)
        dots += axes.plot(value[is_inside], y[is_inside], marker, color=colour)
    return dots


def _segments(ends: Sequence[Sequence[float]] | np.ndarray) -> np.ndarray:
    """Level lines, each given as (left, right, y), as the x and y of one broken line."""
    points = [((left, y), (right, y), (np.nan, np.nan)) for left, right, y in ends]
    return np.reshape(points, (-1, 2)).T


def _fitted(label: str, inches: float, wraps: Sequence[int]) -> str:
    """A label on at most two lines, without the control characters that SVG forbids."""
    printable = "".join(each if each.isprintable() else " " for each in label)
    wrapped = (textwrap.wrap(printable, width) for width in wraps)
    cut = ("\n".join(lines[:2]) + "…" * (len(lines) > 2) for lines in wrapped)
    return next((each for each in cut if _inches([each]) <= inches), "…")


def _inches(column: Sequence[str]) -> float:
    """The width of the widest line in the PDF, which spells out a character that it lacks."""
    spelt = (
        each if each.isascii() else fonts.spell_out_uncovered(each) for each in "\n".join(column)
    )
    lines, font = "".join(spelt).splitlines(), FontProperties()
    sizes = (text_to_path.get_text_width_height_descent(line, font, False) for line in lines)
    return max((width for width, _, _ in sizes), default=0) / 72


def _runs_leftward(text: str) -> bool:
    """WeasyPrint would set Arabic or Hebrew in an SVG letter by letter, so it gets outlines."""
    return any(bidirectional(each) in ("R", "AL") for each in text)


@chart
def intervals(rows: Sequence[Row], in_words: Callable[[float], str] = change) -> Drawing:
    """Rows without a value are left out."""
    rows = [row for row in rows if row.estimate.value is not None]
    ratios = [row.estimate for row in rows]
    values = [in_words(each.value or 0) for each in ratios]
    figure, [axes] = row_canvas([row.label for row in rows], values)
    ends = (end for each in ratios for end in (each.low, each.value, each.high))
    ratio_axis(axes, (end for end in ends if end is not None), in_words)
    draw_rows(axes, rows)
    return figure, Shown.of(label_column(rows), *columns(say("column_estimate"), rows, in_words))


@chart
def shares(panels: Mapping[str, Sequence[Row]], expected: Sequence[float | None] = ()) -> Drawing:
    """The panels, by title, have the same rows and one scale. `expected` adds a cross to each row.

    A share without a value leaves a blank.
    """
    first, *others = panels.values()
    values = [] if others else _in_percent([row.estimate.value or 0 for row in first])
    figure, plots = row_canvas([row.label for row in first], values, len(panels), top=0.22)
    highs = [row.estimate.high for rows in panels.values() for row in rows]
    for axes, (title, rows) in zip(plots, panels.items(), strict=True):
        share_axis(axes.xaxis, max(each or 0 for each in (*highs, *expected)), 4 if others else 9)
        axes.set_title(title, loc="left", size="medium", color=palette.MUTED, pad=5)
        draw_rows(axes, rows)
        axes.plot(np.array(expected, float), range(len(expected)), "X", color=palette.ORANGE)
    plotted = [each for panel in panels.items() for each in columns(*panel, fine_percent)]
    crosses = say("column_expected"), worded(expected or [None] * len(first), fine_percent)
    return figure, Shown.of(label_column(first), *plotted, crosses)


def _in_percent(values: Sequence[float]) -> list[str]:
    """Small shares keep a decimal, or dots that lie well apart would read the same."""
    return [
        f"{each:.1%}" if max(values) < 0.1 and each >= 0.001 else percent(each) for each in values
    ]


def label_column(rows: Sequence[Row]) -> tuple[str, list[str]]:
    return say("column_row"), [row.label for row in rows]


def columns(
    heading: str, rows: Sequence[Row], in_words: Callable[[float], str]
) -> list[tuple[str, list[str]]]:
    """The rows' estimates and their intervals, for a chart's table."""
    estimates = [row.estimate for row in rows]
    return [
        (heading, worded((each.value for each in estimates), in_words)),
        (say("column_likely_range"), ranges(estimates, in_words)),
    ]
