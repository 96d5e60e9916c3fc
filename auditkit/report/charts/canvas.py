"""The look and the axes that every chart shares."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cache, partial, wraps
from io import StringIO
from typing import Any, ParamSpec

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import MaxNLocator, NullLocator

from auditkit.core.results import Span
from auditkit.core.wording import number
from auditkit.report import fonts, palette
from auditkit.report.charts import phone
from auditkit.report.tables import Shown

P = ParamSpec("P")
Drawing = tuple[Figure, Shown]
"""A chart, and what it plots as a table for a reader."""

WIDTH_INCHES = 6.9
_STYLE: dict[str, Any] = {
    "font.size": 8.5,
    "text.color": palette.INK,
    "text.parse_math": False,  # a name may hold a $
    "figure.frameon": False,
    "axes.facecolor": "none",
    "axes.edgecolor": palette.MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "axes.titley": 1.0,  # a set position spares a pass over the labels
    "grid.color": palette.RULE,
    "grid.linewidth": 0.5,
    "xtick.color": palette.MUTED,
    "xtick.bottom": False,
    "ytick.color": palette.MUTED,
    "ytick.left": False,
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0.2,
    "lines.markeredgewidth": 0,
    "hatch.linewidth": 0.5,
    "svg.fonttype": "none",
    "svg.hashsalt": "auditkit",
}
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])

_ROOM_FOR_A_LABEL = 0.6555  # inches
_TICKS_BY_REACH = {
    1.35: (0.8, 0.9, 1, 1.1, 1.25),
    1.8: (0.6, 0.8, 1, 1.25, 1.6),
    2.6: (0.5, 0.7, 1, 1.4, 2),
    5.0: (0.25, 0.5, 1, 2, 4),
    12.0: (0.1, 0.3, 1, 3, 10),
}


class Svg(str):
    """A chart at the width of a page, which can be drawn again for a phone."""

    for_phone: Callable[[], str]
    numbers: Shown


def chart(draw: Callable[P, Drawing]) -> Callable[P, Svg]:
    """Run a drawing function in the house style, whatever the user's own, and return its SVG.

    Nothing is clipped, so a chart must keep its marks inside its limits.
    """

    @wraps(draw)
    def as_svg(*args: P.args, **kwargs: P.kwargs) -> Svg:
        drawing = partial(draw, *args, **kwargs)
        svg = _saved(drawing, for_phone=False)
        svg.for_phone = partial(_saved, drawing, for_phone=True)
        return svg

    return as_svg


def _saved(draw: Callable[[], Drawing], for_phone: bool) -> Svg:
    text = StringIO()
    style: list[Any] = ["default", _STYLE, {"font.family": _registered_families()}]
    if for_phone:  # a hatching that shared its id with one in a hidden chart would not be drawn
        style.append({"svg.hashsalt": "phone"})
    with matplotlib.style.context(style), warnings.catch_warnings(), phone.drawing(for_phone):
        # Text stays text, so the page's fonts draw it and not matplotlib's.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        figure, numbers = draw()
        for artist in figure.findobj():
            artist.set_clip_on(False)  # or a mark at the end of an axis is cut in half
        box = phone.tidied(figure) if for_phone else None
        figure.savefig(text, format="svg", dpi=200, metadata=_NO_METADATA, bbox_inches=box)
    svg = Svg(text.getvalue())
    svg.numbers = numbers
    return svg


def canvas(
    height: float, left: float = 0.5, bottom: float = 0.25, top: float = 0.1, right: float = 0.2
) -> tuple[Figure, Axes]:
    """One plot with margins in inches. Fixed margins halve the time that a layout engine takes."""
    width = phone.WIDTH_INCHES if phone.is_drawing() else WIDTH_INCHES
    figure = Figure(figsize=(width, height))
    return figure, add_plot(figure, left, width - right, bottom, height - top)


def add_plot(figure: Figure, left: float, right: float, bottom: float, top: float) -> Axes:
    """A plot whose sides are so many inches from the figure's lower left corner."""
    width, height = figure.get_size_inches()
    box = (left / width, bottom / height, (right - left) / width, (top - bottom) / height)
    axes = figure.add_axes(box)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_label_coords(0, 0)  # or matplotlib measures every tick, to place an unused label
    return axes


def count_axis(axes: Axes) -> None:
    """Set up the y axis to run from zero, in whole numbers, past all that is drawn."""
    axes.set_ylim(min(0, axes.dataLim.ymin), max(axes.dataLim.ymax * 1.08, 1))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 2.5, 5, 10]))
    axes.yaxis.set_major_formatter(lambda count, _: number(count))


def name_axes(axes: Axes, x: str = "", y: str = "") -> None:
    """Both names read across: x's under its ticks, and y's in the top left corner."""
    figure, box = axes.get_figure(root=True), axes.get_position()
    assert figure is not None
    if phone.is_drawing():
        phone.name_axes(figure, box, x, y)
        return
    figure.text(box.x0 + box.width / 2, 0.01, x, ha="center", va="bottom", color=palette.MUTED)
    figure.text(0, 0.99, y, va="top", color=palette.MUTED)


def add_key(figure: Figure, entries: Mapping[str, Artist]) -> None:
    """One line, in the top right corner."""
    if phone.is_drawing():
        phone.add_key(figure, entries)
        return
    figure.legend(
        entries.values(), entries, loc="upper right", ncols=len(entries), columnspacing=1.4
    )


@cache
def _registered_families() -> list[str]:
    for path in (fonts.REGULAR, fonts.BOLD):
        fontManager.addfont(path)
    return [fonts.FAMILY, fonts.FALLBACK_FAMILY]


def ratio_axis(axes: Axes, ratios: Iterable[float], in_words: Callable[[float], str]) -> None:
    """Set up the x axis to hold the ratios, as far as is readable."""
    needed = max((max(each, 1 / max(each, 1e-9)) for each in ratios), default=1.0) * 1.04
    reach = min((each for each in _TICKS_BY_REACH if each >= needed), default=max(_TICKS_BY_REACH))
    ticks = _TICKS_BY_REACH[reach]
    axes.set_xscale("log")
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_xlim(1 / reach, reach)
    inches = axes.bbox.width / axes.figure.dpi
    closest = inches * np.diff(np.log(ticks)).min() / (2 * np.log(reach))
    axes.set_xticks(ticks if closest >= _ROOM_FOR_A_LABEL else ticks[::2])
    axes.xaxis.set_major_formatter(lambda ratio, _: in_words(ratio))
    axes.axvline(1, color=palette.INK, linewidth=0.9, solid_capstyle="butt")


def share_axis(axis: Axis, largest: float, most_steps: int = 6) -> None:
    """Set up the axis with room for the largest share."""
    set_limits = axis.axes.set_xlim if axis is axis.axes.xaxis else axis.axes.set_ylim
    set_limits(0, min(largest * 1.05, 1) or 1)
    axis.set_major_locator(MaxNLocator(most_steps, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda share, _: f"{share * 100:.3g}%")


def time_axis(axes: Axes, periods: Sequence[Span]) -> None:
    axes.set_xlim(edges(periods[0])[0], edges(periods[-1])[1])
    axes.tick_params(bottom=True)
    if isinstance(periods[0].start, date):
        fewest, most = (2, 6) if phone.is_drawing() else (3, 12)
        locator = AutoDateLocator(minticks=fewest, maxticks=most)  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_locator(locator)
        labels = ConciseDateFormatter(locator, show_offset=False)  # type: ignore[no-untyped-call]
        labels.formats[2], labels.zero_formats[1:3] = "%d %b", ["%b %Y", "%d %b"]
        axes.xaxis.set_major_formatter(labels)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(16, integer=True))
        axes.xaxis.set_major_formatter("{x:.0f}")


def edges(period: Span) -> tuple[float, float]:
    """Where a period begins and ends on the axis."""
    if isinstance(period.start, int) and isinstance(period.end, int):
        return period.start - 0.5, period.end + 0.5
    start, end = date2num([period.start, period.end])  # type: ignore[no-untyped-call]
    return start, end + 1
