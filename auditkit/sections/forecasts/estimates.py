"""Counts into rates with intervals, or into the reason why there is no rate."""

import numpy as np

from auditkit.core.results import Estimate
from auditkit.sections.forecasts.results import Accuracy
from auditkit.stats.forecasting.paired_comparison import Catch
from auditkit.stats.forecasting.scorecard import Table
from auditkit.stats.proportions import ratio_of_shares, wilson

_VERY_MANY = 1e12


def accuracy(
    catch: Catch, spans: Table, whole_area: float, flagged: float, came_true: float
) -> Accuracy:
    """`spans` are the hours that were scored, with the area flagged in each."""
    hit_rate = share(catch.captured, catch.events, catch.clustering)
    # A box across several cells can hold more than any one of them.
    attainable = max(spans["attainable"].sum(), catch.captured)
    pei = _scaled(hit_rate, catch.events / attainable, most=1) if attainable else None
    flagged_share = coverage(spans, whole_area)
    return Accuracy(
        events=catch.events,
        captured=round(catch.captured, 4),
        hit_rate=hit_rate,
        precision=precision(came_true, flagged, catch),
        pai=_scaled(hit_rate, 1 / flagged_share)
        if flagged_share
        else Estimate.undefined("forecast_none_flagged"),
        pei=pei
        or Estimate.undefined("forecast_none_flagged" if catch.events else "forecast_no_events"),
    )


def coverage(rows: Table, whole_area: float) -> float:
    """The share of area and time that was flagged."""
    return float(np.average(rows["area"], weights=rows["end"] - rows["start"]) / whole_area)


def share(
    hits: float, trials: float, clustering: float, if_none: str = "forecast_no_events"
) -> Estimate:
    if trials <= 0:
        return Estimate.undefined(if_none)
    return Estimate.of(wilson(min(max(hits, 0), trials) / clustering, trials / clustering))


def precision(came_true: float, flagged: float, catch: Catch) -> Estimate:
    """Where boxes overlap, one event makes several come true, and they are not separate tests."""
    shared = max(came_true / catch.captured, 1) if catch.captured else 1
    return share(came_true, flagged, catch.clustering * shared, "forecast_none_flagged")


def flagged_to_unflagged(hit_rate: Estimate, flagged_share: float) -> Estimate:
    """The ratio of events per unit of area and time."""
    if hit_rate.value is None:
        return hit_rate
    if not 0 < flagged_share < 1 or hit_rate.high == 1:
        return Estimate.undefined("forecast_nothing_to_compare")
    value, low, high = (
        each / (1 - each) * (1 - flagged_share) / flagged_share for each in _numbers(hit_rate)
    )
    return Estimate(value=value, low=low, high=high)


def ratio(later: Catch, earlier: Catch, times: float) -> Estimate:
    """One hit rate over another, times a constant."""
    if min(earlier.captured, later.events) <= 0:
        return Estimate.undefined("forecast_nothing_to_compare")
    counts = (
        n / each.clustering for each in (later, earlier) for n in (each.captured, each.events)
    )
    return _scaled(Estimate.of(ratio_of_shares(*counts)), times)


def events_per(events: float, base: float, clustering: float) -> Estimate:
    """A count over a known base, where a count is a share of very many chances."""
    if base <= 0:
        return Estimate.undefined("forecast_nothing_to_compare")
    return _scaled(share(events, _VERY_MANY, clustering), _VERY_MANY / base)


def _scaled(estimate: Estimate, times: float, most: float = np.inf) -> Estimate:
    if estimate.value is None:
        return estimate
    value, low, high = (min(each * times, most) for each in _numbers(estimate))
    return Estimate(value=value, low=low, high=high)


def _numbers(estimate: Estimate) -> list[float]:
    return [each or 0.0 for each in (estimate.value, estimate.low, estimate.high)]
