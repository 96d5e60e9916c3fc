"""Crime in the treated areas, by how many minutes of patrol each got in each period."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl

from auditkit.core.arrays import Floats, Integers
from auditkit.core.results import Estimate, Statement
from auditkit.core.small_counts import shown
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.datasets.areas import Areas
from auditkit.inputs.values import text
from auditkit.sections.dosage.results import DoseBand, DoseResponse, Pattern
from auditkit.sections.dosage.visits import Log
from auditkit.sections.outcomes.periods import Periods
from auditkit.sections.outcomes.setting import Setting
from auditkit.sections.outcomes.study import Study
from auditkit.stats.effects.dose_response import bands_of, dose_ratios

FEWEST_AREAS, FEWEST_PERIODS, FEWEST_EVENTS = 4, 6, 30
MOST_UNTIMED = 0.1


def dose_responses(
    inputs: Inputs, log: Log, patrols: pl.DataFrame, areas: Areas | None
) -> Iterator[tuple[str, DoseResponse]]:
    """For each primary outcome whose areas the patrols can be put in. They come with an `area`
    among `areas` if there are any, and perhaps with an `area_id` if not."""
    deployment = inputs.spec.deployment
    if not deployment or deployment.dates:
        return
    for name, outcome in inputs.spec.outcomes.items():
        if outcome.role == "primary" and not (outcome.is_rate or inputs.is_cut_off(outcome.data)):
            setting = Setting.of(inputs, deployment, name, outcome)
            if not (setting.clock.is_dated and (own := setting.places.areas)):
                continue
            if areas and list(own.ids) == list(areas.ids):
                yield name, _response(setting, log, patrols, len(own))
            elif not areas and "area_id" in patrols:
                area = text.by_distinct(
                    patrols["area_id"].fill_null(""), partial(text.find, known=own.ids)
                )
                yield name, _response(setting, log, patrols.with_columns(area=area), len(own))


def _response(setting: Setting, log: Log, patrols: pl.DataFrame, areas: int) -> DoseResponse:
    step = "week" if setting.clock.step == "day" else setting.clock.step

    def unknown(why: Statement) -> DoseResponse:
        return DoseResponse(label=setting.label, step=step, pattern="cannot_tell", reason=why)

    if not log.covered or patrols["minutes"].null_count() >= MOST_UNTIMED * len(patrols):
        return unknown(Statement.of("dose_needs_lengths"))
    study = Study.of(setting, setting.window())
    kept = np.flatnonzero((setting.places.treated & ~study.gaps.areas)[:areas])
    periods, history = _periods(study, *map(setting.clock.tick, log.covered))
    if len(kept) < FEWEST_AREAS or min(history, len(periods) - history) < FEWEST_PERIODS:
        return unknown(Statement.of("dose_too_small", areas=FEWEST_AREAS, periods=FEWEST_PERIODS))
    counts = setting.tally.by_period(periods)[kept].clip(0)
    minutes = _minutes(patrols, periods[history:], areas)[kept]
    band = bands_of(minutes)
    if not np.ptp(band, axis=0).any():
        return unknown(Statement.of("dose_all_alike"))
    events = np.bincount(band.ravel(), counts[:, history:].ravel())
    if events.min() < FEWEST_EVENTS:
        return unknown(Statement.of("dose_too_few_events", fewest=FEWEST_EVENTS))
    higher = np.transpose(dose_ratios(counts, band))
    ratios = [Estimate(value=1), *map(Estimate.of, higher)]
    bands = [
        _band(minutes[band == place], events[place], ratio) for place, ratio in enumerate(ratios)
    ]
    return DoseResponse(label=setting.label, step=step, pattern=_pattern(*higher[-1]), bands=bands)


def _periods(study: Study, first_logged: int, last_logged: int) -> tuple[Periods, int]:
    """Whole periods up to the log's end, with none in a gap; and how many of them are history."""
    clock, window = study.setting.clock, study.window
    start = max(window.start, first_logged)
    since, stop = max(window.since, clock.first), min(window.stop, clock.stop, last_logged + 1)
    edges: Integers = clock.step_edges(since, stop)
    if clock.step == "day":
        edges = edges[(edges - start) % 7 == 0]
    edges = edges[(since <= edges) & (edges <= stop)]
    starts, stops = edges[:-1], edges[1:]
    periods = Periods(starts, stops, np.zeros_like(starts), np.ones(len(starts)))
    period_of = study.periods.index_of
    periods = periods[(period_of(starts) >= 0) & (period_of(stops - 1) >= 0)]
    return periods, int((periods.starts < start).sum())


def _minutes(patrols: pl.DataFrame, periods: Periods, areas: int) -> Floats:
    """Areas by periods. A stay counts, whole, on the day on which it began."""
    stays = patrols.filter(~pl.col("is_pass")).drop_nulls(["area", "minutes"])
    period = periods.index_of(stays["start"].dt.date().to_physical().to_numpy())
    minutes = np.zeros((areas, len(periods) + 1))  # the last column takes those in no period
    np.add.at(minutes, (stays["area"].to_numpy(), period), stays["minutes"].to_numpy())
    return minutes[:, :-1].round(6)


def _band(minutes: Floats, events: float, ratio: Estimate) -> DoseBand:
    return DoseBand(
        least_minutes=minutes.min(),
        most_minutes=minutes.max(),
        area_periods=len(minutes),
        events=shown(events),
        ratio=ratio,
    )


def _pattern(ratio: float, low: float, high: float) -> Pattern:
    return "fewer" if high < 1 else "more" if low > 1 else "no_clear_pattern"
