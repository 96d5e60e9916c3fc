"""How often the statistics behind the ordinary models and their hot spots are wrong.

Run as: python -m benchmarks.ordinary_models
"""

import numpy as np
import shapely
from scipy.ndimage import gaussian_filter

from auditkit.geo.polygons import adjacency
from auditkit.stats.forecasting import accuracy
from auditkit.stats.spatial.block_jackknife import spatial_blocks
from auditkit.stats.spatial.moran import local_moran
from benchmarks.tally import print_header, print_row

SIDE = 40
RIVALS_ERROR = 0.3
INTERVALS = {
    "hit_rate": accuracy.share,
    "mae": accuracy.positive,
    "mse": accuracy.positive,
    "unexplained": accuracy.r_squared,
}


def _cells(side):
    y, x = 500 * np.array(np.divmod(np.arange(side * side), side))
    return shapely.box(x, y, x + 500, y + 500)


BLOCKS = spatial_blocks(shapely.get_coordinates(shapely.centroid(_cells(SIDE))))


def scored(observed, forecast):
    return accuracy.Scores(observed, forecast, np.ones(SIDE**2), 0.2, BLOCKS)


def _smooth(rng):
    """Unit normal noise that neighbours share."""
    field = gaussian_filter(rng.normal(size=(SIDE, SIDE)), 1, mode="wrap")
    return field.reshape(-1, 1) * 2 * np.pi**0.5


def false_clusters(maps):
    """On maps of 225 cells of noise: the share that show a cluster, and that of tests under 5%."""
    rng, links = np.random.default_rng(0), adjacency(_cells(15))
    runs = [local_moran(rng.poisson(2, 225).astype(float), links) for _ in range(maps)]
    return (
        np.mean([(each.among_high | each.among_low).any() for each in runs]),
        np.mean([each.p < 0.05 for each in runs]),
    )


def coverages(cities):
    """How often each measure's interval holds its mean over all the cities."""
    rng, runs = np.random.default_rng(0), []
    for _ in range(cities):
        forecast = 4 * np.exp(_smooth(rng) / 2)
        runs.append(scored(rng.poisson(forecast * np.exp(_smooth(rng) / 4)) * 1.0, forecast))
    shares = {}
    for measure, interval in INTERVALS.items():
        found = [interval(getattr(each, measure)) for each in runs]
        truth = np.mean([each.value for each in found])
        shares[measure] = np.mean([each.low <= truth <= each.high for each in found])
    return shares


def share_of_wins(contests, error):
    """How often the best of five challengers, which stray by `error`, is said to beat a rival."""
    rng, wins = np.random.default_rng(1), 0
    for _ in range(contests):
        rate = 4 * np.exp(_smooth(rng) / 2)
        observed = rng.poisson(rate) * 1.0
        five = {i: scored(observed, rate * (1 + error * _smooth(rng))) for i in range(5)}
        rival = {"simple": scored(observed, rate * (1 + RIVALS_ERROR * _smooth(rng)))}
        wins += accuracy.error_ratio(five, rival).high < 1
    return wins / contests


if __name__ == "__main__":
    print_header("Simulation", "%")
    print_row("600 maps of noise: some cluster is shown", false_clusters(600)[0])
    for measure, share in coverages(1500).items():
        name = "r2" if measure == "unexplained" else measure
        print_row(f"1,500 cities: the interval for {name} holds the truth", share)
    print_row("3,000 contests with an equal rival: better", share_of_wins(3000, RIVALS_ERROR))
    print_row("The same, with half the error: better", share_of_wins(3000, RIVALS_ERROR / 2))
