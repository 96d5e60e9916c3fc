"""Runs each baseline against one forecast, keeping only the totals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np

from auditkit.core.arrays import Floats
from auditkit.core.results import Estimate, Statement
from auditkit.core.wording import say
from auditkit.sections.forecasts import estimates, results
from auditkit.sections.forecasts.gridded_events import GriddedEvents, day_of
from auditkit.sections.forecasts.results import FlaggedGround
from auditkit.sections.forecasts.scored_forecast import ScoredForecast, ScoredForecasts
from auditkit.sections.forecasts.spec import STANDARD_BASELINES, Baseline, ForecastSpec
from auditkit.stats.forecasting import baselines
from auditkit.stats.forecasting.events import DAY, YEAR, Indices
from auditkit.stats.forecasting.heat_map import TunedHeatMap
from auditkit.stats.forecasting.longer_history import MUCH_LONGER, could_explain_lead
from auditkit.stats.forecasting.matched_coverage import Rival, Schedule
from auditkit.stats.forecasting.paired_comparison import Comparison, PairedComparison
from auditkit.stats.forecasting.scorecard import Table

_LEAST_SIGMA_METRES = 250
_LEAST_SHARE_BUILT = 0.5
_DAYS_A_MONTH = 365 / 12
_FROM_COUNTS: dict[str, Callable[[baselines.Past], baselines.Method]] = {
    "random": baselines.random,
    "long_run": baselines.long_run,
    "last_year": baselines.last_year,
    "self_exciting": baselines.SelfExciting,
}


class BaselineRunner:
    def __init__(self, scored: ScoredForecast, added: Sequence[Baseline]) -> None:
        self._ground, self._spans, self._added = scored.ground, scored.card.spans, added
        blocks = scored.ground.layout.blocks
        self.schedule = Schedule(scored.card, scored.ground.events, scored.ground.layout.area)
        self.paired = PairedComparison(self.schedule, blocks, blocks[scored.located.cell])
        self.baselines: dict[str, results.Baseline] = {}
        self.comparisons: dict[str, Comparison] = {}
        self.curves: dict[str, Floats] = {}
        self.long_run_ground: FlaggedGround | None = None

    def enter_all(self, forecast: ForecastSpec, all_scored: ScoredForecasts) -> None:
        for name in STANDARD_BASELINES:
            self._enter_method(name, say("forecast_label", case=name), name)
        for position, added in enumerate(self._added):
            name, label, key = added.name, added.name.replace("_", " "), ("baselines", position)
            if added.method:
                self._enter_method(name, label, added.method, added)
            elif added.predictions:
                other = all_scored.of_rival(added.predictions, forecast, self._ground, key)
                blocks = self._ground.layout.blocks[other.located.cell]
                description = Statement.of("forecast_method", case="predictions")
                rival = self.schedule.match(other.card)
                self._enter(name, label, description, rival, "other_hours", blocks)

    def strongest(self) -> str:
        """The baseline on which the forecast's lead is least. Chance is always there."""
        return min(self.comparisons, key=lambda name: self.baselines[name].lead.value or 0)

    def history_doubt(self, trained_from: date | None) -> Statement | None:
        """Why a lead over every baseline may be no more than a lead in years of records."""
        events, first = self._ground.events, day_of(self.schedule.periods[0].midnight)
        days = (first - day_of(events.known_from)).days
        if trained_from:
            if (theirs := (first - trained_from).days) <= MUCH_LONGER * days:
                return None
            return Statement.of("forecast_had_more_history", days=days, theirs=theirs)
        past = baselines.Past(events, self._ground.layout.whole_area)
        if could_explain_lead(past, self.schedule, self.paired):
            return Statement.of("forecast_may_have_had_more_history", days=days)
        return None

    def _enter_method(
        self, name: str, label: str, method: str, added: Baseline | None = None
    ) -> None:
        coverage = estimates.coverage(self._spans, self._ground.whole)
        recipe = _recipe_of(method, self._ground, coverage, added)
        rival = self.schedule.run(recipe.forecast) if recipe.forecast else None
        layout = self._ground.layout
        if name == "long_run" and rival and rival.is_built.all() and layout.shapes is not None:
            cells = slice(len(layout.kept))
            hours = rival.area_time[cells] / layout.area[cells] / 3600
            self.long_run_ground = FlaggedGround(layout.shapes[cells], layout.cells.crs, hours)
        self._enter(
            name, label, recipe.description(), rival, "short_history" if rival else "no_shapes"
        )

    def _enter(
        self,
        name: str,
        label: str,
        description: Statement,
        rival: Rival | None,
        if_unbuilt: results.Obstacle,
        blocks: Indices | None = None,
    ) -> None:
        about = {"label": label, "description": description}
        if not rival or _share_built(rival, self._spans) < _LEAST_SHARE_BUILT:
            self.baselines[name] = _not_built(if_unbuilt, **about)
            return
        entered = len(STANDARD_BASELINES) + len(self._added)
        found = self.comparisons[name] = self.paired.against(rival, entered, blocks)
        self.baselines[name] = standing(rival, found, self._spans, self._ground.whole, **about)
        if rival.ladder is not None:
            self.curves[name] = rival.ladder


@dataclass(frozen=True)
class Recipe:
    name: str
    forecast: baselines.Method | None
    """None where the areas have no shapes and it needs them."""
    settings: dict[str, Any]

    def description(self) -> Statement:
        """Ask once it has run, so that a fitted model can say what it found."""
        fitted = getattr(self.forecast, "model", None)
        found = vars(fitted) if fitted else {"offspring": 0}
        return Statement.of("forecast_method", case=self.name, **self.settings, **found)


def _recipe_of(
    method: str, ground: GriddedEvents, coverage: float, declared: Baseline | None
) -> Recipe:
    layout, events = ground.layout, ground.events
    past = baselines.Past(events, layout.whole_area)
    if method in _FROM_COUNTS:
        return Recipe(method, _FROM_COUNTS[method](past), {})
    lookback = declared.lookback if declared else None
    length = round(lookback.days + lookback.months * _DAYS_A_MONTH) * DAY if lookback else None
    settings: dict[str, Any] = {"lookback": lookback and lookback.text}
    if method == "last_period":
        return Recipe(method, baselines.last_period(past, length), settings)
    sigma = max(layout.side / 2, _LEAST_SIGMA_METRES)
    settings["metres"] = sigma = (
        declared.bandwidth.metres if declared and declared.bandwidth else sigma
    )
    if layout.shapes is None:
        return Recipe(method, None, settings)
    x, y = ground.position or layout.centres[:, events.cell]
    if not declared:
        tuned = TunedHeatMap(past, layout.smoother, (x, y), sigma, coverage)
        return Recipe(method, tuned, {})
    return Recipe(
        method, baselines.kde(past, layout.smoother(sigma), x, y, length or YEAR), settings
    )


def _share_built(rival: Rival, spans: Table) -> float:
    return float(np.average(rival.is_built, weights=spans["end"] - spans["start"]))


def standing(
    rival: Rival, found: Comparison, spans: Table, whole_area: float, **about: Any
) -> results.Baseline:
    accuracy = estimates.accuracy(
        found.rival, spans[rival.is_built], whole_area, rival.flagged, rival.came_true
    )
    lead, share = Estimate.undefined("forecast_no_events"), _share_built(rival, spans)
    if events := found.rival.events:
        value, low, high = np.clip(
            (found.lead + np.array([0, -1, 1]) * found.reach) / events, -1, 1
        )
        lead = Estimate(value=round(value, 7), low=low, high=high)
    note = None if rival.is_built.all() else Statement.of("forecast_built_in_part", share=share)
    return results.Baseline(
        **dict(accuracy), **about, standing=found.standing, lead=lead, note=note
    )


def _not_built(why: results.Obstacle, **about: Any) -> results.Baseline:
    note = Statement.of("forecast_not_built", case=why)
    unknown = dict.fromkeys(
        ["hit_rate", "precision", "pai", "pei", "lead"], Estimate.undefined(note)
    )
    return results.Baseline(
        **unknown, **about, events=0, captured=None, standing="not_built", obstacle=why, note=note
    )
