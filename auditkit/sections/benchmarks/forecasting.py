"""Each model's forecasts, by area and period, and their scores: overall and by district."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from auditkit.core.arrays import Floats, Integers, Interval
from auditkit.core.errors import AuditError
from auditkit.core.results import Estimate
from auditkit.core.small_counts import is_small, shown, withheld
from auditkit.core.wording import say
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.datasets.areas import Areas
from auditkit.sections.benchmarks.features import Table
from auditkit.sections.benchmarks.results import Accuracy, Comparison, District
from auditkit.sections.benchmarks.study import Study, shaped
from auditkit.stats.forecasting import accuracy
from auditkit.stats.forecasting.accuracy import Scores
from auditkit.stats.forecasting.fitting import Fitted, fit_models
from auditkit.stats.spatial.block_jackknife import spatial_blocks
from auditkit.stats.spatial.kde import Smoother

Forecasts = dict[str, Floats]

FEWEST_EVENTS = 30
"""With fewer in the test, no comparison gets a verdict."""

_MOST_FOLDS = 30


def simple_forecasts(study: Study, periods: Sequence[int]) -> Forecasts:
    before = np.array(periods) - 1
    mean = study.counts.cumsum(axis=1)[:, before] / (before + 1)
    return {
        "last_period": study.counts[:, before],
        "multi_year_mean": mean,
        "kde": _kernel_shares(study, periods) * mean.sum(axis=0),
    }


def fitted_forecasts(fitted: Fitted | None, x: Floats, scale: int) -> Forecasts:
    """`x` is by area, period and feature."""
    rows = fitted.predict(x.reshape(-1, x.shape[-1])) if fitted else {}
    return {name: scale * each.reshape(x.shape[:2]) for name, each in rows.items()}


def held_out_forecasts(table: Table, fold: Integers) -> Forecasts:
    """Each fold's areas, forecast by models that were screened, tuned and fitted without them.
    Empty if what remains is ever too little to fit."""
    forecasts: Forecasts = {}
    rows_an_area = len(table.training.y) // len(fold)
    for each in np.unique(fold):
        is_out = fold == each
        fitted = fit_models(table.training.among(np.repeat(~is_out, rows_an_area)))
        if fitted is None:
            return {}
        for name, values in fitted_forecasts(fitted, table.test[is_out], table.scale).items():
            forecasts.setdefault(name, np.zeros(table.test.shape[:2]))[is_out] = values
    return forecasts


def _kernel_shares(study: Study, periods: Sequence[int]) -> Floats:
    """Each area's share of the density of all the events before each period."""
    smoother = Smoother(
        study.centres[:, 0],
        study.centres[:, 1],
        study.spec.bandwidth.metres,
        shapely.total_bounds(study.shapes),
        lambda x, y: study.areas.holding(x, y) >= 0,
    )
    by_period = study.events.partition_by("period", as_dict=True)
    so_far, columns = smoother.binned(np.empty(0), np.empty(0)), []
    for period in range(max(periods)):
        if (events := by_period.get((period,))) is not None:
            x, y = study.positions(events).T
            so_far += smoother.binned(x, y, events["count"].to_numpy())
        if period + 1 in periods:
            weight = smoother.density_of(so_far).clip(0) * study.square_km
            columns.append(weight / (weight.sum() or 1))
    return np.column_stack(columns)


def score_all(study: Study, forecasts: Forecasts, observed: Floats) -> dict[str, Scores]:
    return {
        name: Scores(observed, each, study.square_km, study.spec.coverage, study.blocks)
        for name, each in forecasts.items()
    }


def accuracy_of(scored: Scores | None, rows: int, features: int) -> Accuracy:
    if scored is None:
        return Accuracy(
            **dict.fromkeys(Accuracy.model_fields, Estimate.undefined("benchmark_not_fitted"))
        )
    freedom = rows - features - 1
    adjusted = (
        accuracy.r_squared(scored.unexplained * (rows - 1) / freedom) if freedom > 0 else None
    )
    return Accuracy(
        mse=_estimate(accuracy.positive(scored.mse), "benchmark_no_events"),
        mae=_estimate(accuracy.positive(scored.mae), "benchmark_no_events"),
        r2=r_squared(scored),
        adjusted_r2=_estimate(
            adjusted, "benchmark_no_variation" if freedom > 0 else "benchmark_too_few_rows"
        ),
        hit_rate=_estimate(accuracy.share(scored.hit_rate), "benchmark_no_events"),
    )


def r_squared(scored: Scores) -> Estimate:
    return _estimate(accuracy.r_squared(scored.unexplained), "benchmark_no_variation")


def compare(
    study: Study, scored: dict[str, Scores], challengers: Collection[str], rivals: Collection[str]
) -> Comparison:
    ours, theirs = ({k: scored[k] for k in side if k in scored} for side in (challengers, rivals))
    ratio = gain = Estimate.undefined("benchmark_not_fitted")
    if ours and theirs:
        ratio = _estimate(accuracy.error_ratio(ours, theirs), "benchmark_no_error")
        gain = _estimate(accuracy.hit_rate_gain(ours, theirs), "benchmark_no_events")
    if ratio.low is None or ratio.high is None or study.observed.sum() < FEWEST_EVENTS:
        verdict = "cannot_tell"
    else:
        verdict = "better" if ratio.high < 1 else "worse" if ratio.low > 1 else "no_better"
    return Comparison(
        verdict=verdict,
        challenger=_closest(ours),
        rival=_closest(theirs),
        mse_ratio=ratio,
        hit_rate_gain=gain,
    )


def _closest(scored: dict[str, Scores]) -> str | None:
    """The model with the least mean squared error; of equals, the first and simplest."""
    return min(scored, key=lambda name: np.float32(scored[name].mse[0]), default=None)


def _estimate(interval: Interval[float] | None, why_not: str) -> Estimate:
    return Estimate.of(interval) if interval else Estimate.undefined(why_not)


@dataclass(frozen=True, eq=False)
class Districts:
    layer: Areas
    of_area: Integers
    fold: Integers
    """The areas that share a fold are left out together."""


def districts_of(study: Study, inputs: Inputs, name: str) -> Districts:
    """An area belongs to the district that holds its centre, or else to the nearest."""
    key = (*study.key, "holdout")
    layer = shaped(inputs.areas(name), key)
    shapes = layer.shapes_in(study.areas.crs)
    inside = shapely.point_on_surface(study.areas.shapes_in(layer.crs))
    of_area = layer.holding(*shapely.get_coordinates(inside).T).astype(np.int64)
    if len(np.unique(of_area[of_area >= 0])) < 2:
        raise AuditError(
            f'Fewer than two of the districts in "{name}" hold any of these areas, so none can be '
            "left out.",
            "Name a boundary file that divides the same city into districts, and check its id.",
            key,
        )
    outside = shapely.points(study.centres[of_area < 0])
    of_area[of_area < 0] = shapely.STRtree(shapes).query_nearest(outside, all_matches=False)[1]
    used, fold = np.unique(of_area, return_inverse=True)
    if len(used) > _MOST_FOLDS:
        fold = spatial_blocks(shapely.get_coordinates(shapely.centroid(shapes[used])))[fold]
        study.report(
            "benchmark_districts_grouped", "note", districts=len(used), folds=int(fold.max()) + 1
        )
    return Districts(layer, of_area, fold)


def errors_by_district(study: Study, districts: Districts, forecasts: Forecasts) -> list[District]:
    of_area, observed = districts.of_area, study.observed
    areas, events = np.bincount(of_area), np.bincount(of_area, observed.sum(axis=1))
    errors = {
        name: np.bincount(of_area, np.abs(each - observed).mean(axis=1))
        for name, each in forecasts.items()
    }
    small = is_small(events)
    return [
        District(
            id=districts.layer.ids[i],
            name=districts.layer.names[i],
            areas=int(areas[i]),
            events=shown(events[i]),
            mae={} if small[i] else {name: each[i] / areas[i] for name, each in errors.items()},
            withheld=withheld(events[i]),
            reason=say("under_eight") if small[i] else None,
        )
        for i in np.flatnonzero(areas)
    ]
