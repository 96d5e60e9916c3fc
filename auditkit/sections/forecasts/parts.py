"""Where the forecast did well or badly: by time, area and score, and whether it was patrolled."""

from calendar import day_name
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import reduce
from operator import or_
from typing import Any

import numpy as np

from auditkit.core.arrays import Floats, Mask
from auditkit.core.errors import Key
from auditkit.core.results import Estimate
from auditkit.core.small_counts import shown, withheld
from auditkit.inputs.catalogue import Inputs
from auditkit.sections.dosage.presence import Presence, can_match, timed_patrols
from auditkit.sections.dosage.spec import DosageSpec
from auditkit.sections.forecasts import estimates
from auditkit.sections.forecasts.gridded_events import day_of, midnight
from auditkit.sections.forecasts.results import (
    Confusion,
    Cutoff,
    Division,
    Drift,
    Level,
    Part,
    Subset,
    SubsetKind,
)
from auditkit.sections.forecasts.scored_forecast import ScoredForecast
from auditkit.sections.forecasts.spec import ForecastSpec
from auditkit.stats.forecasting.events import DAY, totals
from auditkit.stats.forecasting.matched_coverage import Schedule
from auditkit.stats.forecasting.paired_comparison import FEWEST_PERIODS, Catch
from auditkit.stats.forecasting.scorecard import LADDER, Flags, ScoreTally, Table, score
from auditkit.stats.spatial.spells import Spells

_MOST_AREAS = 1000
_THURSDAY = 3  # 1 January 1970
_LONGEST_MONTH = 31 * DAY + 1


def by_time(
    windows: Table, expected: Floats | None, whole_area: float, catch: Catch
) -> dict[Division, list[Part]]:
    """Each window goes with the month, weekday and hour in which it began."""
    start, longest = windows["start"], (windows["end"] - windows["start"]).max()
    keys: dict[Division, np.ndarray] = {}
    if longest <= _LONGEST_MONTH:
        keys["month"] = start.astype("datetime64[s]").astype("datetime64[M]")
    if longest <= DAY:
        keys |= {"weekday": (start // DAY + _THURSDAY) % 7, "hour": start % DAY // 3600}
    labels: dict[Division, Callable[[Any], str]] = {
        "month": lambda month: f"{month.item():%B %Y}",
        "weekday": day_name.__getitem__,
        "hour": "{:02d}:00".format,
    }

    def part(label: str, chosen: np.ndarray) -> Part:
        rows = windows[chosen]
        events = max(rows["events"].sum(), 0)
        return Part(
            label=label,
            is_citywide=True,
            coverage=estimates.coverage(rows, whole_area),
            events=events,
            hit_rate=estimates.share(rows["captured"].sum(), events, catch.clustering),
            precision=estimates.precision(rows["came_true"].sum(), rows["flagged"].sum(), catch),
            observed_to_expected=None
            if expected is None
            else estimates.events_per(events, expected[chosen].sum(), catch.clustering),
        )

    return {
        division: [part(labels[division](value), key == value) for value in values]
        for division, key in keys.items()
        if len(values := np.unique(key)) > 1
    }


def by_area(scored: ScoredForecast, catch: Catch) -> dict[Division, list[Part]]:
    """Each cell goes with the area of `within` that holds its centre."""
    card, events, layout = scored.card, scored.ground.events, scored.ground.layout
    if layout.study is layout.cells or not 1 < (areas := len(layout.study)) <= _MOST_AREAS:
        return {}
    of_cell = layout.study.holding(*layout.centres)
    of_cell[len(layout.kept) :] = of_cell[of_cell < 0] = areas
    of_place = of_cell[scored.located.cell]
    counted = np.where(np.isnan(card.caught), 0, events.count)
    held, captured = (
        totals(of_cell, totals(events.cell, each, events.cells), areas)
        for each in (counted, counted * np.nan_to_num(card.caught))
    )
    area_time, flagged, came_true = (
        totals(of_place, each, areas) for each in (card.area_time, card.flagged, card.came_true)
    )
    whole = totals(of_cell, layout.area, areas) * (card.spans["end"] - card.spans["start"]).sum()
    too_few = Estimate.undefined("reveals_small_count")

    def part(i: int) -> Part:
        events, caught, true = (shown(max(each[i], 0)) for each in (held, captured, came_true))
        hit_rate = precision = too_few
        if events is not None and caught is not None:
            hit_rate = estimates.share(caught, events, catch.clustering)
        if events is not None and true is not None:
            precision = estimates.precision(true, flagged[i], catch)
        return Part(
            label=layout.study.names[i],
            coverage=min(area_time[i] / whole[i], 1),
            events=events,
            hit_rate=hit_rate,
            precision=precision,
            withheld=withheld(max(held[i], 0)),
        )

    return {"area": [part(i) for i in np.flatnonzero(whole[:areas]).tolist()]}


def confusion(windows: Table, cells: int) -> Confusion:
    came_true = windows["came_true"].sum()
    return _table(
        windows["flagged"].sum(), came_true, windows["missed"].sum(), cells * len(windows)
    )


def cutoffs(
    tally: ScoreTally, windows: Table, cells: int, curves: dict[str, Floats], catch: Catch
) -> list[Cutoff]:
    busy = (windows["came_true"] + windows["missed"]).sum()
    return [
        Cutoff(
            **dict(_table(tally.flagged[i], came_true, busy - came_true, cells * len(windows))),
            coverage=LADDER[i],
            hit_rate=estimates.share(tally.captured[i], windows["events"].sum(), catch.clustering),
            baselines={name: curve[i] for name, curve in curves.items()},
        )
        for i, came_true in enumerate(tally.came_true)
    ]


def levels(tally: ScoreTally, catch: Catch) -> list[Level]:
    edges = [0, *LADDER, 1]
    return [
        Level(
            ranks=(edges[i], edges[i + 1]),
            mean_score=tally.scores[i] / places,
            place_windows=places,
            events_each=estimates.events_per(tally.events[i], places, catch.clustering),
        )
        for i, places in enumerate(tally.places)
        if places
    ]


def drift(schedule: Schedule, whole_area: float, catch: Catch) -> Drift | None:
    if len(schedule.periods) < FEWEST_PERIODS:
        return None
    card, events = schedule.card, schedule.events
    middle = schedule.periods[len(schedule.periods) // 2]
    halves = []
    for spans in np.split(card.spans, [middle.spans.start]):
        part = events.between(spans["start"][0], spans["end"][-1])
        count, caught = events.count[part], card.caught[part]
        half = Catch(count[~np.isnan(caught)].sum(), np.nansum(count * caught), catch.clustering)
        if not (0 <= half.captured <= half.events > 0 and spans["area"].any()):
            return None
        halves.append((half, estimates.coverage(spans, whole_area)))
    (before, share_before), (after, share_after) = halves
    return Drift(
        second_half_starts=day_of(middle.midnight),
        pai_before=before.captured / before.events / share_before,
        pai_after=after.captured / after.events / share_after,
        change=estimates.ratio(after, before, share_before / share_after),
    )


def _table(flagged: float, came_true: float, missed: float, place_windows: int) -> Confusion:
    missed = max(missed, 0)
    rest = max(place_windows - flagged - missed, 0)
    return Confusion(tp=came_true, fp=max(flagged - came_true, 0), fn=missed, tn=rest)


def subsets(
    inputs: Inputs, forecast: ForecastSpec, scored: ScoredForecast, catch: Catch
) -> dict[SubsetKind, Subset]:
    flags, parts = scored.flagger.flags, dict[SubsetKind, Iterator[Flags]]()
    logs = [
        _Log(inputs, dosage, scored, ("dosage", name))
        for name, dosage in inputs.spec.dosage.items()
        if dosage.predictions == forecast.predictions
        and can_match(inputs, dosage)
        and not inputs.is_cut_off(dosage.data)
    ]

    def visited(window: Flags) -> Mask:
        return reduce(or_, (log.visited(window) for log in logs))

    if logs:
        parts["patrolled"] = (window.only(visited(window)) for window in flags())
        parts["unpatrolled"] = (
            window.only(~visited(window) & any(log.covers(window) for log in logs))
            for window in flags()
        )
    if "withheld" in scored.issue.entries:
        parts["withheld"] = flags(only_controls=True)
    return {kind: _scored(windows, scored, catch) for kind, windows in parts.items()}


class _Log:
    def __init__(self, inputs: Inputs, entry: DosageSpec, scored: ScoredForecast, key: Key) -> None:
        self._period = inputs.patrols(entry.data).ledger.period
        self._presence = Presence.of(timed_patrols(inputs, entry, key), inputs, entry, key)
        position = scored.located.index[: len(scored.issue.predictions.places)]
        self._own_place = np.full(len(scored.located.places.area), -1)
        self._own_place[position[position >= 0]] = np.flatnonzero(position >= 0)

    def covers(self, flags: Flags) -> bool:
        """Outside the log's own dates, no entry does not mean no patrol."""
        assert self._period
        first, last = self._period.start, self._period.end
        assert isinstance(first, date)
        assert isinstance(last, date)
        return midnight(first) <= flags.start < midnight(last) + DAY

    def visited(self, flags: Flags) -> Mask:
        places = self._own_place[flags.places]
        start, end = (np.full(len(places), each) for each in (flags.start, flags.end))
        return self._presence.visited(Spells(places, start, end))


def _scored(windows: Iterator[Flags], scored: ScoredForecast, catch: Catch) -> Subset:
    events = scored.ground.events
    card = score(windows, scored.located.places, events, scored.ground.layout.area)
    flagged, came_true = card.flagged.sum(), card.came_true.sum()
    captured = np.nansum(events.count * card.caught)
    return Subset(
        predictions=flagged,
        came_true=came_true,
        captured=captured,
        precision=estimates.precision(came_true, flagged, replace(catch, captured=captured)),
    )
