import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from auditkit.core.small_counts import rows_to_pool, runs_to_join
from auditkit.stats.classification.rates import Counts, accuracy_at, area_under_curve, precision_at
from auditkit.stats.proportions import weighted_sum, wilson

# Hanley and McNeil (1982), table 1: normal and abnormal patients at each of five ratings.
RATINGS = np.array([[33, 3], [6, 2], [6, 2], [11, 11], [2, 33]], float)

tables = st.lists(st.tuples(*[st.integers(0, 25)] * 3), min_size=1, max_size=8).map(
    lambda rows: np.array([*rows, (10, 10, 10)], float)
)


def test_auc_matches_hanley_and_mcneil():
    assert area_under_curve(RATINGS).value == pytest.approx(0.893, abs=5e-4)


def test_auc_interval_matches_delong_computed_pair_by_pair():
    no, yes = (np.repeat(np.arange(5), people.astype(int)) for people in RATINGS.T)
    pairs = (yes[:, None] > no) + 0.5 * (yes[:, None] == no)
    area = roc_auc_score([0] * len(no) + [1] * len(yes), [*no, *yes])
    error = np.sqrt(pairs.mean(1).var(ddof=1) / len(yes) + pairs.mean(0).var(ddof=1) / len(no))
    logits = np.log(area / (1 - area)) + np.array([0, -1.96, 1.96]) * error / (area * (1 - area))
    assert list(area_under_curve(RATINGS)) == pytest.approx(1 / (1 + np.exp(-logits)), abs=1e-5)


def test_a_perfect_ranking_is_not_certain():
    found = area_under_curve(np.array([[12.0, 0], [0, 12]]))
    assert found.value == found.high == 1
    assert found.low < 0.8


def test_difference_of_shares_matches_newcombe_1998():
    found = weighted_sum((1, wilson(56, 70)), (-1, wilson(48, 80)))
    assert list(found) == pytest.approx([0.2, 0.0524, 0.3339], abs=5e-5)


def test_corrected_intervals_cover_the_truth():
    rng = np.random.default_rng(0)
    truths = {precision_at: 0.02 * 0.8 / (0.02 * 0.8 + 0.98 * 0.1), accuracy_at: 0.898}
    draws = zip(rng.binomial(150, 0.8, 300), rng.binomial(150, 0.1, 300), strict=True)
    samples = [Counts.of(tp, fp, 150 - tp, 150 - fp) for tp, fp in draws]
    for correct, truth in truths.items():
        found = [correct(each, 0.02) for each in samples]
        assert 0.92 < np.mean([each.low < truth < each.high for each in found]) < 0.985


def is_safe(cells):
    return all(cell == 0 or cell >= 10 for cell in np.ravel(cells))


@given(tables)
def test_pooled_rows_leave_no_small_cell(table):
    pooled = rows_to_pool(table, np.zeros(len(table), bool))
    assert is_safe([*table[~pooled], table[pooled].sum(0)])
    assert pooled.any() != is_safe(table)


@given(tables)
def test_joined_runs_leave_no_small_cell(table):
    assert is_safe(np.add.reduceat(table, runs_to_join(table)))


def test_the_spared_row_is_pooled_last():
    table = np.array([[3, 50], [12, 50], [40, 900]], float)
    assert rows_to_pool(table, np.array([False, True, False])).tolist() == [True, False, True]
