"""The chapter's charts and tables. There is no map: it would show where to patrol."""

from collections.abc import Sequence

from auditkit.core.wording import fine_percent, say
from auditkit.report import palette
from auditkit.report.chapter import Chapter, Illustration
from auditkit.report.charts.canvas import Drawing, add_key, canvas, chart, name_axes, share_axis
from auditkit.report.charts.rows import Row, columns, shares
from auditkit.report.tables import Shown, Table, cells, estimate_cells, stacked
from auditkit.results import Results
from auditkit.sections.forecasts.results import Cutoff, Division, Forecast

_MOST_IN_FULL = 3
"""Beyond this many forecasts, the chapter is a table."""
_MOST_ROWS = 12
_TYPICAL_COVERAGE = 0.05

_ACCURACY = ("events", "captured", "hit_rate", "precision", "pai", "pei")


def figures(results: Results) -> dict[str, dict[str, Illustration | None]]:
    if len(results.forecasts) > _MOST_IN_FULL:
        return {}
    return {
        name: {
            "rivals": _rivals(forecast),
            "curve": _curve(forecast),
            "month": _parts(forecast, "month"),
            "area": _parts(forecast, "area"),
        }
        for name, forecast in results.forecasts.items()
        if forecast.hit_rate.value is not None
    }


def _rivals(forecast: Forecast) -> Illustration:
    built = (each for each in forecast.baselines.values() if each.hit_rate.value is not None)
    rivals = sorted(built, key=lambda each: -(each.hit_rate.value or 0))
    rows = [Row(say("forecast_row_system"), forecast.hit_rate, is_main=True)]
    rows += [Row(each.label, each.hit_rate) for each in rivals]
    title = say(
        "forecast_rivals_title",
        case=forecast.verdict,
        is_endorsed=forecast.is_endorsed,
        is_ahead=(forecast.hit_rate.value or 0) > (rivals[0].hit_rate.value or 0),
    )
    note = say("forecast_rivals_note")
    return Illustration(
        title, say("forecast_shares_alt", rows=rows), note, "forecasts", _shares_caught(rows)
    )


def _curve(forecast: Forecast) -> Illustration | None:
    if not (cutoffs := forecast.cutoffs):
        return None
    typical = min(cutoffs, key=lambda each: abs(each.coverage - _TYPICAL_COVERAGE))
    rival = max(typical.baselines, key=typical.baselines.__getitem__)
    drawn = {name: forecast.baselines[name].label for name in (rival, "random")}
    return Illustration(
        title=say("forecast_curve_title", cutoff=typical, rival=rival),
        alt=say("forecast_curve_alt", cutoffs=cutoffs),
        note=say("forecast_curve_note"),
        table="forecast_cutoffs",
        svg=_capture_curve(cutoffs, drawn),
    )


def _parts(forecast: Forecast, division: Division) -> Illustration | None:
    parts = forecast.parts.get(division, [])
    known = [each for each in parts if each.hit_rate.value is not None]
    busiest = sorted(known, key=lambda each: -(each.events or 0))[:_MOST_ROWS]
    rows = [Row(each.label, each.hit_rate) for each in known if each in busiest]
    if len(rows) < 3:
        return None
    if division == "area":
        rows.sort(key=lambda row: -(row.estimate.value or 0))
    caught = [row.estimate.value or 0 for row in rows]
    return Illustration(
        title=say(
            "forecast_parts_title", division=division, caught=caught, is_cut=len(rows) < len(known)
        ),
        alt=say("forecast_shares_alt", rows=rows),
        note=say(
            "forecast_parts_note", shown=len(rows), all=len(parts), is_by_area=division == "area"
        ),
        table="forecast_parts",
        svg=_shares_caught(rows),
    )


def _shares_caught(rows: list[Row]) -> str:
    return shares({say("forecast_axis_caught"): rows})


def tables(results: Results) -> dict[str, Table]:
    return stacked(
        "forecast",
        results.forecasts,
        forecasts=_methods,
        forecast_cutoffs=_cutoffs,
        forecast_parts=_part_rows,
        forecast_levels=_levels,
    )


def _methods(forecast: Forecast) -> Table:
    own = {"baseline": None, **cells(forecast, "design", "verdict", "coverage", *_ACCURACY)}
    return [own] + [
        {"baseline": name, **cells(each, *_ACCURACY, "standing", "lead")}
        for name, each in forecast.baselines.items()
    ]


def _cutoffs(forecast: Forecast) -> Table:
    return [
        cells(each, "coverage", "tp", "fp", "fn", "tn", "hit_rate")
        | {f"baseline_{name}": rate for name, rate in each.baselines.items()}
        for each in forecast.cutoffs
    ]


def _part_rows(forecast: Forecast) -> Table:
    return [
        {"by": division, **cells(each, "label", "coverage", "events", "hit_rate", "precision")}
        | estimate_cells("observed_to_expected", each.observed_to_expected)
        | {"withheld": each.withheld}
        for division, parts in forecast.parts.items()
        for each in parts
    ]


def _levels(forecast: Forecast) -> Table:
    return [
        dict(zip(("from_share", "to_share"), each.ranks, strict=True))
        | cells(each, "mean_score", "place_windows", "events_each")
        for each in forecast.levels
    ]


@chart
def _capture_curve(cutoffs: Sequence[Cutoff], rivals: dict[str, str]) -> Drawing:
    """`rivals` gives the label of each baseline to draw, by its name."""
    figure, axes = canvas(2.2, bottom=0.4, top=0.3)
    x = [0, *(each.coverage for each in cutoffs)]
    value, low, high = (
        [0, *(getattr(each.hit_rate, end) for each in cutoffs)] for end in ("value", "low", "high")
    )
    axes.fill_between(x, low, high, color=palette.PALE_BLUE, lw=0)
    [system] = axes.plot(x, value, color=palette.BLUE, lw=2, marker="D", markersize=4.5)
    key = {say("forecast_row_system"): system}
    for name, label in rivals.items():
        style, colour = (":", palette.MUTED) if name == "random" else ("--", palette.ORANGE)
        [key[label]] = axes.plot(
            x, [0, *(each.baselines[name] for each in cutoffs)], style, c=colour
        )
    add_key(figure, key)
    share_axis(axes.xaxis, x[-1], 10)
    share_axis(axes.yaxis, axes.dataLim.ymax)
    name_axes(axes, say("forecast_axis_area"), say("forecast_axis_caught"))
    axes.grid(axis="y")
    rows = [Row(fine_percent(each.coverage), each.hit_rate) for each in cutoffs]
    return figure, Shown.of(
        (say("forecast_axis_area"), (row.label for row in rows)),
        *columns(say("forecast_caught_by", label=say("forecast_row_system")), rows, fine_percent),
        *(
            (
                say("forecast_caught_by", label=label),
                [fine_percent(c.baselines[name]) for c in cutoffs],
            )
            for name, label in rivals.items()
        ),
    )


CHAPTER = Chapter(
    "forecasts",
    topic="accuracy",
    template="forecasts/chapter.html",
    is_present=lambda results: results.forecasts,
    figures=figures,
    tables=tables,
    methods="forecasts/methods.html",
)
