from itertools import combinations

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from auditkit.geo.polygons import adjacency
from auditkit.stats.spatial.moran import discoveries, global_moran, local_moran
from benchmarks.ordinary_models import false_clusters
from tests.sections.benchmarks.lattice import queen, squares

REFERENCE = np.array([9, 8, 2, 1, 7, 6, 1, 0, 2, 3, 1, 1, 1, 0, 2, 4], float)


def test_agrees_with_spdep():
    """The values come from reference_values.R."""
    local = local_moran(REFERENCE, queen(4))
    first = local.statistic[0], local.expected[0], local.variance[0]
    assert first == pytest.approx((3, -0.3, 0.96))
    assert 2 * stats.norm.sf((first[0] - first[1]) / first[2] ** 0.5) == pytest.approx(
        0.000757, abs=5e-7
    )
    assert global_moran(REFERENCE, queen(4)).statistic == pytest.approx(0.5267578)


@settings(max_examples=10)
@given(st.lists(st.sampled_from([0, 0, 0, 1, 2, 7, 0.1]), min_size=16, max_size=16))
def test_p_matches_a_count_of_every_possible_set_of_neighbours(values):
    values, links = np.array(values, float), queen(4)
    p = local_moran(values, links).p
    for area in (0, 1, 5):
        sets = combinations(np.delete(values, area), links.sum(axis=1)[area])
        sums, real = np.sum(list(sets), axis=1).round(6), (links @ values)[area].round(6)
        exact = min(1, 2 * min(np.mean(sums >= real), np.mean(sums <= real)))
        assert p[area] == pytest.approx(exact, abs=0.012)
    assert ((p > 0) & (p <= 1)).all()


def test_global_p_uses_the_variance_over_shuffles():
    rng, links = np.random.default_rng(0), queen(4)
    z = rng.permuted(np.tile(REFERENCE - REFERENCE.mean(), (100_000, 1)), axis=1)
    shuffled = (z * (z @ links / links.sum(axis=1))).sum(axis=1) / (z[0] @ z[0])
    found = global_moran(REFERENCE, links)
    assert stats.norm.isf(found.p / 2) == pytest.approx(
        (found.statistic - shuffled.mean()) / shuffled.std(), rel=0.02
    )


def test_an_island_is_untested_however_busy():
    links = adjacency(np.append(squares(6), shapely.box(0, 0, 1, 1)))
    values = np.append(np.arange(36.0), 500)
    local = local_moran(values, links)
    assert np.isnan([local.p[-1], local.statistic[-1]]).all()
    assert not (local.among_high | local.among_low)[-1]
    assert global_moran(values, links) == global_moran(values[:36], queen(6))


@pytest.mark.parametrize("crimes", [(11, 45, 88), (11, 13, 31), (0, 1, 99), ()])
def test_three_isolated_crimes_make_no_cluster(crimes):
    values = np.zeros(100)
    values[list(crimes)] = 1
    local = local_moran(values, queen(10))
    assert not (local.among_high | local.among_low).any()


def test_one_real_cluster_is_found_in_a_large_sparse_city():
    values = np.random.default_rng(0).poisson(0.3, (50, 50)).astype(float)
    values[20:23, 20:23] += 8
    hot = local_moran(values.ravel(), queen(50)).is_hot.reshape(50, 50)
    assert hot[20:23, 20:23].all()
    assert hot.sum() == hot[19:24, 19:24].sum()


def test_noise_rarely_shows_any_cluster():
    assert max(false_clusters(100)) <= 0.05


def test_the_order_of_the_areas_changes_nothing():
    order, links = np.random.default_rng(0).permutation(16), queen(4)
    shuffled = local_moran(REFERENCE[order], links[order][:, order])
    assert (shuffled.p == local_moran(REFERENCE, links).p[order]).all()


@given(st.lists(st.sampled_from([0.0011, 0.0093, 0.021, 0.043, 0.3, 1.0]), min_size=1, max_size=30))
def test_discoveries_agree_with_scipy(p):
    expected = stats.false_discovery_control(p) <= 0.05
    assert discoveries(np.append(p, np.nan)).tolist() == [*expected, False]
