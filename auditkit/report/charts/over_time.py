"""Charts of a run of periods."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from auditkit.core.disclosure import FEWEST_EVENTS
from auditkit.core.results import OtherEvent, Point, Span
from auditkit.core.wording import fine_percent, number, say, span
from auditkit.report import palette
from auditkit.report.charts.canvas import (
    Drawing,
    add_key,
    canvas,
    chart,
    count_axis,
    edges,
    name_axes,
    share_axis,
    time_axis,
)
from auditkit.report.tables import Shown, ranges, worded

_MOST_DOTTED = 24
_GAP_BETWEEN_BARS = 0.08


@chart
def over_time(
    points: Sequence[Point],
    launch: date | int | None = None,
    others: Sequence[OtherEvent] = (),
    plot_height: float = 1.55,
    hatched: str = "key_left_out",
) -> Drawing:
    """Other events are marked by their number. `hatched` is the code that words a hatched span."""
    is_plain = all(each.phase != "left_out" and not each.withheld for each in points)
    top = 0.42 if launch is not None else 0.08 if is_plain else 0.25
    figure, axes = canvas(0.25 + plot_height + top, left=0.55, top=top, right=0.3)
    x = np.array([np.mean(edges(point.period)) for point in points])
    _draw_recorded(axes, x, _column(points, "observed"))
    _draw_expected(axes, x, points)
    _draw_unshown(axes, points, say(hatched))
    time_axis(axes, [point.period for point in points])
    count_axis(axes)
    axes.grid(axis="y")

    if launch is not None:
        _mark(axes, Span(start=launch, end=launch), say("key_launch"), "-")
    for place, event in enumerate(others, 1):
        _mark(axes, event.period, str(place), ":")
    marks, labels = axes.get_legend_handles_labels()
    if len(labels) > 1:
        add_key(figure, dict(zip(labels, marks, strict=True)))
    return figure, _numbers(points, say(hatched))


def _numbers(points: Sequence[Point], left_out: str) -> Shown:
    def recorded(point: Point) -> str:
        if point.observed is None:
            return say("area_hidden", case=point.withheld)
        return number(point.observed)

    return Shown.of(
        (say("column_period"), (span(each.period) for each in points)),
        (say("key_recorded"), map(recorded, points)),
        (say("key_expected"), worded((each.expected for each in points), number)),
        (say("key_usual_range"), ranges(points, number)),
        (say("column_note"), (left_out * (each.phase == "left_out") for each in points)),
    )


def _draw_recorded(axes: Axes, x: np.ndarray, counts: np.ndarray) -> None:
    """In a long run, only a count with no neighbour to draw a line to needs a dot."""
    is_gap = np.isnan(np.pad(counts, 1, constant_values=np.nan))
    is_dotted = is_gap[:-2] & is_gap[2:] | (len(x) <= _MOST_DOTTED)
    axes.plot(x, counts, c=palette.INK, lw=1.4, zorder=4, label=say("key_recorded"))
    axes.plot(x[is_dotted], counts[is_dotted], "o", c=palette.INK, ms=4, zorder=4)


def _draw_expected(axes: Axes, x: np.ndarray, points: Sequence[Point]) -> None:
    expected, low, high = (_column(points, name) for name in ("expected", "low", "high"))
    if np.isfinite(expected).any():
        marker = "D" if np.isfinite(expected).sum() == 1 else ""
        axes.plot(x, expected, "--", c=palette.BLUE, marker=marker, label=say("key_expected"))
    if np.isfinite(low).any():
        axes.fill_between(x, low, high, color=palette.PALE_BLUE, lw=0, label=say("key_usual_range"))


def _draw_unshown(axes: Axes, points: Sequence[Point], label: str) -> None:
    for period in (each.period for each in points if each.phase == "left_out"):
        style = {"fc": palette.WASH, "ec": palette.NO_DATA, "lw": 0, "hatch": "///"}
        axes.axvspan(*edges(period), label=label, **style)  # type: ignore[arg-type]
    if x := [np.mean(edges(each.period)) for each in points if each.withheld == "under_eight"]:
        axes.vlines(x, 1, FEWEST_EVENTS - 1, palette.NO_DATA, lw=2.5, label=say("key_under_eight"))


def _mark(axes: Axes, period: Span, label: str, line: str) -> None:
    """Launch is labelled above the plot and other events inside it, so the two never collide."""
    x, (first, last) = edges(period)[0], axes.get_xlim()
    if not first <= x <= last:
        return
    axes.axvline(x, color=palette.ORANGE, linestyle=line, linewidth=1.1)
    y, offset, side = (1, (0, 3), "center") if line == "-" else (0, (3, 4), "left")
    frame = axes.get_xaxis_transform()
    axes.annotate(label, (x, y), offset, frame, "offset points", c=palette.ORANGE, ha=side)


def _column(points: Sequence[Point], name: str) -> np.ndarray:
    return np.array([getattr(point, name) for point in points], dtype=float)


@chart
def bars_over_time(
    bars: Sequence[tuple[Span, float]], label: str, is_share: bool = False
) -> Drawing:
    figure, axes = canvas(1.6, top=0.28, right=0.3)
    outlines = [_outline(period, height) for period, height in bars]
    axes.add_collection(PolyCollection(outlines, facecolors=palette.BLUE, linewidths=0))
    time_axis(axes, [period for period, _ in bars])
    if is_share:
        share_axis(axes.yaxis, 1)
    else:
        count_axis(axes)
    name_axes(axes, y=label)
    axes.grid(axis="y")
    return figure, Shown.of(
        (say("column_period"), (span(period) for period, _ in bars)),
        (label, worded((height for _, height in bars), fine_percent if is_share else number)),
    )


def _outline(period: Span, height: float) -> list[tuple[float, float]]:
    start, end = edges(period)
    gap = (end - start) * _GAP_BETWEEN_BARS
    left, right = start + gap, end - gap
    return [(left, 0), (left, height), (right, height), (right, 0)]
