"""A single night or a few dates, against the same dates in earlier years."""

from dataclasses import dataclass

import numpy as np

from auditkit.core.arrays import Integers, Mask
from auditkit.core.errors import AuditError
from auditkit.core.results import Point, Statement
from auditkit.sections.outcomes.before_after import plain_comparison
from auditkit.sections.outcomes.causes import because
from auditkit.sections.outcomes.designs import Attempt, attempt, judgement_of, ratio_of
from auditkit.sections.outcomes.parts import (
    Accounting,
    Breakdown,
    Parts,
    Surroundings,
    Uncorrected,
)
from auditkit.sections.outcomes.periods import Periods
from auditkit.sections.outcomes.prerequisites import too_coarse_for_dates
from auditkit.sections.outcomes.setting import Setting
from auditkit.stats.effects.no_comparison import occasion_effect

ORDINARY_NIGHTS = 28


@dataclass(frozen=True, eq=False)
class Occasion:
    ticks: Integers
    count: float
    ordinary: float | None
    """The count on the ordinary nights before it, if they were recorded."""


def single_dates_parts(setting: Setting) -> Parts:
    clock, occasions, places = setting.clock, _occasions(setting), setting.places
    no_buffer = ratio_of(Statement.of("no_buffer_single_dates"))
    unrecorded = Parts(
        "single_dates",
        Accounting(
            rows={"outside_window": int(setting.tally.rows.sum())},
            area_counts={} if places.has_unplaced else {"treated": int(places.treated.sum())},
        ),
        judgement_of(because("no_periods_after")),
        Uncorrected(),
        Surroundings(no_buffer, no_buffer),
    )
    if not occasions or occasions[-1].ticks[-1] < _dates(setting)[-1]:
        return unrecorded

    spans = [clock.span(each.ticks[0], each.ticks[-1] + 1) for each in occasions]
    counts = [each.count for each in occasions]
    effect = single_dates_effect(setting)
    if isinstance(effect, Statement) and effect.cause == "short_history":
        effect = because("few_earlier_occasions", years=len(occasions) - 1)
    judgement, plain, baseline = judgement_of(effect), Uncorrected(observed=counts[-1]), None
    if len(occasions) > 1:
        plain = Uncorrected(
            counts[-2], counts[-1], plain_comparison(counts[-2], counts[-1], spans[-2])
        )
        baseline = clock.span(occasions[0].ticks[0], occasions[-2].ticks[-1] + 1)
    series = [
        Point(period=span, phase="before", observed=count)
        for span, count in zip(spans[:-1], counts, strict=False)
    ]
    series.append(
        Point(period=spans[-1], phase="after", observed=counts[-1], expected=judgement.expected)
    )
    nights = ORDINARY_NIGHTS if all(each.ordinary is not None for each in occasions) else 0
    accounting = Accounting(
        rows=_rows(setting, occasions),
        area_counts=unrecorded.accounting.area_counts,
        baseline=baseline,
        period=spans[-1],
        choices=[Statement.of("same_dates_each_year", ordinary_nights=nights)],
    )
    return Parts(
        "single_dates", accounting, judgement, plain, unrecorded.surroundings, Breakdown(series)
    )


def single_dates_effect(setting: Setting) -> Attempt:
    occasions = _occasions(setting)
    counts = np.array([each.count for each in occasions])
    ordinary = np.array([each.ordinary for each in occasions], dtype=float)
    return attempt(occasion_effect, counts, None if np.isnan(ordinary).any() else ordinary)


def occasion_periods(setting: Setting) -> Periods:
    """Each date compared, as a period of its own. Those of the deployment are after the launch."""
    ticks = np.concatenate([each.ticks for each in _occasions(setting)])
    return Periods(
        ticks, ticks + 1, np.where(ticks < _dates(setting)[0], -1, 0), np.ones(len(ticks))
    )


def _dates(setting: Setting) -> Integers:
    """The ticks of the deployment. In a yearly table, a row stands for its year's occasion."""
    clock, key = setting.clock, ("deployment", "dates")
    if clock.step != "day" and not (clock.step == "year" and setting.is_table):
        raise AuditError.of([too_coarse_for_dates(clock.step)])
    ticks = np.unique([clock.tick(day, key) for day in setting.deployment.dates or []])
    edges = clock.step_edges(ticks[0], ticks[-1])
    return np.unique(edges[np.searchsorted(edges, ticks, side="right") - 1])


def _occasions(setting: Setting) -> list[Occasion]:
    """Those that the data covers, earliest first."""
    clock, dates = setting.clock, _dates(setting)
    since = setting.outcome.time.since
    first = clock.first if since is None else max(clock.first, clock.tick(since))
    counts = setting.tally.by_tick(setting.places.treated, first, max(first, clock.stop))
    recorded = setting.everything.has_counts(first, max(first, clock.stop))

    years = 1
    while clock.shift(dates[-1], -12 * years) >= dates[0]:
        years += 1
    found = []
    back = 0
    while (ticks := np.array([clock.shift(day, -back) for day in dates]))[0] >= first:
        back += 12 * years
        nights = np.setdiff1d(np.subtract.outer(ticks, np.arange(1, ORDINARY_NIGHTS + 1)), ticks)
        if ticks[-1] >= clock.stop:
            continue
        has_nights = (
            clock.step == "day" and nights[0] >= first and recorded[nights - first].mean() > 0.25
        )
        if recorded[ticks - first].all() or (
            has_nights and not _is_due(recorded[nights - first], setting)
        ):
            ordinary = counts[nights - first].sum() if has_nights else None
            found.append(Occasion(ticks, counts[ticks - first].sum(), ordinary))
    return found[::-1]


def _is_due(has_rows: Mask, setting: Setting) -> bool:
    """Whether a night without a row is a gap: in a table, or where every other night has some."""
    return setting.is_table or bool(has_rows.all())


def _rows(setting: Setting, occasions: list[Occasion]) -> dict[str, int]:
    tally = setting.tally
    on_dates = np.isin(tally.ticks, np.concatenate([each.ticks for each in occasions]))
    counted = int(tally.rows[on_dates & setting.places.treated[tally.areas]].sum())
    return {"counted": counted, "outside_window": int(tally.rows.sum()) - counted}
