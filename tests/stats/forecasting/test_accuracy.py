import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from auditkit.stats.spatial.block_jackknife import paired_margin, replicates
from benchmarks.ordinary_models import BLOCKS, SIDE, coverages, scored, share_of_wins

RUNS = 400


def test_measures_agree_with_scikit_learn():
    observed, forecast = np.random.default_rng(0).gamma(2, 3, (2, SIDE**2, 3))
    found, rest = scored(observed, forecast), BLOCKS != 0
    for replicate, rows in enumerate([slice(None), rest]):
        pair = observed[rows].ravel(), forecast[rows].ravel()
        assert found.mse[replicate] == pytest.approx(metrics.mean_squared_error(*pair))
        assert found.mae[replicate] == pytest.approx(metrics.mean_absolute_error(*pair))
        assert 1 - found.unexplained[replicate] == pytest.approx(metrics.r2_score(*pair))


def test_the_margin_of_a_mean_is_that_of_a_t_test_on_the_blocks():
    values = np.random.default_rng(0).normal(size=(SIDE**2, 1))
    means = replicates(values, BLOCKS) / replicates(np.ones_like(values), BLOCKS)
    by_block = [values[block == BLOCKS].mean() for block in range(25)]
    low, high = stats.ttest_1samp(by_block, 0).confidence_interval()
    assert paired_margin(means, 1) == pytest.approx((high - low) / 2)


def test_intervals_cover_the_truth_when_errors_cluster():
    for measure, share in coverages(RUNS).items():
        assert 0.92 <= share <= 0.98, measure


@pytest.mark.parametrize(("error", "least", "most"), [(0.3, 0, 0.025), (0.15, 0.9, 1)])
def test_the_best_of_five_wins_only_if_it_is_really_better(error, least, most):
    assert least <= share_of_wins(RUNS, error) <= most
