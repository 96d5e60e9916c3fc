"""The chapter's charts, map and tables. Every outcome is drawn over time; primary ones get more."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from auditkit.core.results import OtherEvent, Shapes, Span
from auditkit.core.wording import change, number, say
from auditkit.report import palette
from auditkit.report.chapter import Chapter, Illustration
from auditkit.report.charts.canvas import Drawing, add_key, canvas, chart, name_axes, ratio_axis
from auditkit.report.charts.over_time import over_time
from auditkit.report.charts.rows import Row, columns, intervals, row_canvas
from auditkit.report.maps import AreaFigures, Choropleth, Shade, static_map
from auditkit.report.tables import Shown, Table, estimate_cells, stacked, worded
from auditkit.results import Results
from auditkit.sections.outcomes.results import AreaChange, Outcome, Slice, Stretch

_TOTALS = {"role", "design", "verdict", "before", "observed", "expected", "detectable_reduction"}

_BREAKS = (0.7, 0.9, 1.1, 1.3)
_TOO_FEW, _NO_DATA = len(_BREAKS) + 1, len(_BREAKS) + 2

_GOLDEN = 0.618  # successive multiples spread evenly, so the dots need no random jitter


def figures(results: Results) -> dict[str, Mapping[str, Illustration | AreaFigures | None]]:
    return {
        name: _figures(outcome, results.shapes.get(f"outcomes.{name}"))
        for name, outcome in results.outcomes.items()
    }


def _figures(
    outcome: Outcome, shapes: Shapes | None
) -> Mapping[str, Illustration | AreaFigures | None]:
    drawn = {"over_time": _over_time(outcome), "arms": _arms(outcome)}
    if not outcome.is_detailed:
        return drawn
    alternatives = outcome.robustness.alternatives if outcome.robustness else []
    return drawn | {
        "places": _places(outcome),
        "map": change_map(outcome, shapes) if shapes and outcome.areas else None,
        "unmapped": _area_figures(outcome) if outcome.areas and not shapes else None,
        "time": _parts("time_title", "time_main_row", outcome, outcome.by_time),
        "nature": _parts("nature_title", "nature_main_row", outcome, outcome.by_nature),
        "robustness": _parts("robustness_title", "robustness_main_row", outcome, alternatives),
        "fake_launches": _fake_launches(outcome),
        "event_study": _event_study(outcome),
    }


def _over_time(outcome: Outcome) -> Illustration | None:
    if len(outcome.series) < 3:
        return None
    starts: dict[Any, str] = {
        part.start: str(part.label) for part in outcome.by_time if part.kind == "wave"
    }
    later = [
        OtherEvent(name=starts[day], period=Span(start=day, end=day)) for day in sorted(starts)[1:]
    ]
    marks = [*outcome.other_events, *later]
    return Illustration(
        title=say("over_time_title", outcome=outcome),
        alt=say("over_time_alt", outcome=outcome),
        note=say("over_time_note", outcome=outcome, marks=marks),
        table="outcome_periods",
        svg=over_time(outcome.series, outcome.launch, marks),
    )


def _places(outcome: Outcome) -> Illustration | None:
    rows = [
        Row(say("row_treated", outcome=outcome), outcome.ratio, is_main=True),
        Row(say("row_buffer"), outcome.buffer_ratio),
        Row(say("row_net"), outcome.net_ratio),
        Row(say("row_in_box"), outcome.in_box_ratio),
    ]
    if outcome.before_after and outcome.design != "two_totals":
        rows.append(Row(say("row_before_after"), outcome.before_after.ratio))
    return _intervals("places_title", outcome, rows, "outcomes", is_first=True)


def _arms(outcome: Outcome) -> Illustration | None:
    rows = [Row(name, arm.ratio, is_main=True) for name, arm in outcome.arms.items()]
    rows += [Row(say("row_contrast", arms=each.arms), each.ratio) for each in outcome.arm_contrasts]
    return _intervals("arms_title", outcome, rows, "outcome_arms")


def _parts(
    title: str, main_row: str, outcome: Outcome, parts: Sequence[Slice]
) -> Illustration | None:
    main = Row(say(main_row, outcome=outcome), outcome.ratio, is_main=True)
    rows = [main, *(Row(str(part.label), part.ratio) for part in parts)]
    return _intervals(title, outcome, rows, "outcome_parts")


def _intervals(
    title: str, outcome: Outcome, rows: Sequence[Row], table: str, is_first: bool = False
) -> Illustration | None:
    rows = [row for row in rows if row.estimate.value is not None]
    if len(rows) < 2 or outcome.ratio.value is None:
        return None
    title, alt = say(title, outcome=outcome), say("intervals_alt", rows=rows)
    note = say("intervals_note", is_first=is_first)
    return Illustration(title, alt, note, table, intervals(rows))


def _fake_launches(outcome: Outcome) -> Illustration | None:
    if not (check := outcome.self_check):
        return None
    launches = check.fake_launches
    methods = {
        say("row_method"): [(each.method_ratio, each.method_alarm) for each in launches],
        say("row_plain"): [(each.before_after_ratio, each.before_after_alarm) for each in launches],
    }
    return Illustration(
        title=say("fake_launches_title", check=check),
        alt=say("fake_launches_alt", methods=methods),
        note=say(
            "fake_launches_note", check=check, middle=median(each.method_ratio for each in launches)
        ),
        table="outcome_fake_launches",
        svg=alarms(methods),
    )


def _event_study(outcome: Outcome) -> Illustration | None:
    stretches = outcome.event_study
    if len(stretches) < 3 or not stretches[0].first_month < 0 <= stretches[-1].first_month:
        return None
    return Illustration(
        title=say("event_study_title", stretches=stretches),
        alt=say("event_study_alt", stretches=stretches),
        note=say("event_study_note", stretches=stretches, is_selected=outcome.maryland_level < 4),
        table="outcome_event_study",
        svg=event_study(stretches),
    )


def tables(results: Results) -> dict[str, Table]:
    return stacked(
        "outcome",
        results.outcomes,
        outcomes=_summary,
        outcome_arms=_arm_rows,
        outcome_periods=_periods,
        outcome_areas=_areas,
        outcome_parts=_part_rows,
        outcome_labels=_labels,
        outcome_second_estimates=_second_estimates,
        outcome_fake_launches=_fake_launch_rows,
        outcome_event_study=_stretch_rows,
    )


def _summary(outcome: Outcome) -> Table:
    check = outcome.cross_checks.get("synthetic_did")
    estimates = {
        "ratio": outcome.ratio,
        "buffer_ratio": outcome.buffer_ratio,
        "net_ratio": outcome.net_ratio,
        "in_box_ratio": outcome.in_box_ratio,
        "before_after_ratio": outcome.before_after.ratio if outcome.before_after else None,
        "wdd": outcome.wdd,
        "synthetic_did_ratio": check.ratio if check else None,
    }
    row = outcome.model_dump(include=_TOTALS)
    for name, estimate in estimates.items():
        row |= estimate_cells(name, estimate)
    return [row | {"wdq": outcome.wdq and outcome.wdq.value}]


def _arm_rows(outcome: Outcome) -> Table:
    """A row with nothing under `against` is against the comparison areas."""
    return [
        {"arm": name, "against": None, **estimate_cells("ratio", arm.ratio)}
        | arm.model_dump(include={"areas", "verdict", "observed", "expected"})
        for name, arm in outcome.arms.items()
    ] + [
        {"arm": each.arms[0], "against": each.arms[1], **estimate_cells("ratio", each.ratio)}
        for each in outcome.arm_contrasts
    ]


def _periods(outcome: Outcome) -> Table:
    return [
        point.period.model_dump(mode="json") | point.model_dump(exclude={"period", "withheld"})
        for point in outcome.series
    ]


def _areas(outcome: Outcome) -> Table:
    return [area.model_dump(exclude={"withheld"}) for area in outcome.areas]


def _part_rows(outcome: Outcome) -> Table:
    groups = {
        "time": outcome.by_time,
        "nature": outcome.by_nature,
        "robustness": outcome.robustness.alternatives if outcome.robustness else [],
    }
    return [
        {"chart": chart, "part": str(part.label), **estimate_cells("ratio", part.ratio)}
        for chart, parts in groups.items()
        for part in parts
    ]


def _labels(outcome: Outcome) -> Table:
    return [{"label": label} for label in outcome.categories]


def _second_estimates(outcome: Outcome) -> Table:
    return [
        {
            "faults": " ".join(each.faults),
            "repair": "; ".join(map(str, each.repairs)),
            **estimate_cells("ratio", each.ratio),
            **each.model_dump(include={"verdict", "net_verdict", "holds"}),
        }
        for each in outcome.second_estimates
    ]


def _fake_launch_rows(outcome: Outcome) -> Table:
    launches = outcome.self_check.fake_launches if outcome.self_check else []
    return [launch.model_dump() for launch in launches]


def _stretch_rows(outcome: Outcome) -> Table:
    return [
        each.model_dump(exclude={"ratio"}) | estimate_cells("ratio", each.ratio)
        for each in outcome.event_study
    ]


def change_map(outcome: Outcome, shapes: Shapes) -> Illustration:
    key = [
        *(
            Shade(colour, say("map_shade", low=low, high=high))
            for colour, low, high in zip(
                palette.FEWER_TO_MORE, (None, *_BREAKS), (*_BREAKS, None), strict=True
            )
        ),
        Shade(palette.RULE, say("map_too_few")),
        Shade(palette.NO_DATA, say("map_no_data"), is_no_data=True),
    ]
    areas = Choropleth(
        shapes,
        key,
        shades=[_shade(area) for area in outcome.areas],
        figures=_area_figures(outcome),
        outlined=[place for place, area in enumerate(outcome.areas) if area.role == "treated"],
    )
    return Illustration(
        title=say("map_title", outcome=outcome),
        alt=say("map_alt", outcome=outcome),
        note=say("map_note", outcome=outcome),
        table="outcome_areas",
        svg=static_map(areas),
        map=areas,
    )


def _area_figures(outcome: Outcome) -> AreaFigures:
    areas = outcome.areas
    roles = {role: say("area_role", case=role) for role in {area.role for area in areas}}
    hidden = {
        why: say("area_hidden", case=why) for why in {a.withheld.get("observed") for a in areas}
    }
    against = "against_expected" if any(a.expected is not None for a in areas) else "against_before"
    columns = ("name", "role", "after", "expected", against, "per_1000", "per_square_km")

    def row(area: AreaChange) -> list[str]:
        counts = (area.observed, area.expected, area.per_1000_residents, area.per_square_km)
        after, expected, *rates = worded(counts, number)
        ratio = "" if area.ratio is None else change(area.ratio)
        after = after or hidden[area.withheld.get("observed")]
        return [area.name, roles[area.role], after, expected, ratio, *rates]

    headings = [say("area_column", case=column) for column in columns]
    return AreaFigures(
        say("areas_of_outcome", outcome=outcome), Shown(headings, [*map(row, areas)])
    )


def _shade(area: AreaChange) -> int:
    if area.role == "no_data":
        return _NO_DATA
    return _TOO_FEW if area.ratio is None else bisect(_BREAKS, area.ratio)


@chart
def alarms(methods: Mapping[str, Sequence[tuple[float, bool]]]) -> Drawing:
    """Each method has a ratio for each launch, and whether it called that an effect."""
    figure, [axes] = row_canvas(list(methods), top=0.25, least_row=0.42)
    ratio_axis(axes, (ratio for launches in methods.values() for ratio, _ in launches), change)
    for row, launches in enumerate(methods.values()):
        x = np.clip([ratio for ratio, _ in launches], *axes.get_xlim())
        y = row + (np.arange(len(launches)) * _GOLDEN % 1 - 0.5) * 0.7
        rang = np.array([alarm for _, alarm in launches])
        [quiet] = axes.plot(x[~rang], y[~rang], "o", c=palette.BLUE, mfc="white", mew=1, ms=4.5)
        [loud] = axes.plot(x[rang], y[rang], "X", c=palette.ORANGE)
    add_key(figure, {say("key_no_alarm"): quiet, say("key_false_alarm"): loud})
    found = {
        method: [say("fake_launch_cell", ratio=ratio, is_alarm=alarm) for ratio, alarm in launches]
        for method, launches in methods.items()
    }
    places = (str(each + 1) for each in range(max(map(len, found.values()))))
    return figure, Shown.of((say("fake_launch_column"), places), *found.items())


@chart
def event_study(stretches: Sequence[Stretch]) -> Drawing:
    figure, axes = canvas(2.2, left=0.85, bottom=0.45, top=0.25)
    x = np.array([each.first_month + each.months / 2 for each in stretches])
    low, value, high = np.array(
        [(each.ratio.low, each.ratio.value, each.ratio.high) for each in stretches], dtype=float
    ).T
    axes.vlines(x, low, high, palette.BLUE, lw=1.2, zorder=1)
    axes.plot(x[x < 0], value[x < 0], "o", c=palette.BLUE, mfc="white", mew=1, ms=4.5)
    axes.plot(x[x > 0], value[x > 0], "o", c=palette.BLUE, ms=4.5)
    axes.axhline(1, color=palette.INK, linewidth=0.9)
    launch = axes.axvline(0, color=palette.ORANGE, linewidth=1.1)
    # A range that reaches far above every estimate would flatten the rest.
    axes.set_ylim(max(low.min() - 0.05, 0), min(high.max(), 2 * value.max()).clip(1) + 0.05)
    axes.xaxis.set_major_locator(MaxNLocator(10, integer=True, steps=[1, 1.2, 2.4, 3, 6]))
    axes.yaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 2.5, 5]))
    axes.yaxis.set_major_formatter(lambda ratio, _: change(ratio))
    axes.grid(axis="y")
    name_axes(axes, x=say("event_study_axis"))
    add_key(figure, {say("key_launch"): launch})
    rows = [Row(say("event_study_row", stretch=each), each.ratio) for each in stretches]
    return figure, Shown.of(
        (say("event_study_axis"), (row.label for row in rows)),
        *columns(say("column_estimate"), rows, change),
    )


CHAPTER = Chapter(
    "outcomes",
    topic="outcomes",
    template="outcomes/chapter.html",
    is_present=lambda results: results.outcomes,
    figures=figures,
    tables=tables,
    methods="outcomes/methods.html",
)
