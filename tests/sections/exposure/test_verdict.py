"""The counted ratio, its range, and what page one says of it."""

import numpy as np
import pytest

from auditkit.inputs.datasets.areas import Areas, Group
from auditkit.sections.exposure.burden import Burden
from auditkit.sections.exposure.residents import Inhabited
from auditkit.stats.spatial.census_error import log_margin, margin_of_sum
from tests.audits import codes
from tests.sections.exposure.test_exposure import YEAR, add_tracts, audit, spread

APART = [(1000, 1000, 0, 9, 0, None), (1000, 0, 1000, 9, 0, 1)]


@pytest.mark.parametrize(
    ("kind", "counts", "verdict"),
    [
        ("predictions", [125, 100], "uneven"),
        ("predictions", [80, 100], "uneven"),
        ("predictions", [120, 100], "even"),
        ("predictions", [9, 0], "uneven"),
        ("predictions", [0, 9], "uneven"),
        ("events", [150, 100], "uneven"),
        ("events", [500, 500], "even"),
        ("events", [15, 10], "cannot_tell"),
        ("events", [10, 10], "cannot_tell"),
        ("events", [6, 1], "cannot_tell"),
    ],
)
def test_a_gap_is_judged_by_its_size_unless_events_are_few(town, kind, counts, verdict):
    add_tracts(town, APART)
    town.table("it", kind, spread(counts), **({"period": YEAR} if kind == "events" else {}))
    results = audit(town, "it")
    found = results.exposure["it"]
    assert (found.verdict, found.groups["Black"].ratio.low) == (verdict, None)
    assert results.headlines["exposure"].short.values == {"case": verdict}


@pytest.mark.parametrize(
    ("counts", "extent"),
    [([20, 10] * 9, "citywide"), ([100, 10] + [10] * 16, "local"), ([20, 10], "unknown")],
)
def test_whether_the_gap_is_citywide_is_a_separate_sentence(town, counts, extent):
    add_tracts(town, APART * (len(counts) // 2))
    town.table("boxes", "predictions", spread(counts), box="500 ft")
    results = audit(town, "boxes")
    found = results.exposure["it"]
    black = found.groups["Black"]
    assert (found.verdict, black.ratio.value, black.citywide_ratio.value) == ("uneven", 2, 2)
    assert codes(results.headlines["exposure"].answer)[1] == f"exposure_extent_{extent}"


@pytest.mark.parametrize(("margin", "verdict"), [(100, "uneven"), (700, "cannot_tell")])
def test_the_range_is_the_census_bureaus_for_a_ratio(town, margin, verdict):
    """Where the groups live apart, the ratio is a constant times one count over the other."""
    rows = [(1000, 1000, 0, f"±{margin}", 0), (2000, 0, 2000, "0", 150)]
    names = ("people", "black", "white", "black_m", "white_m")
    tracts = [
        (1000 * n, 0, 1000 * n + 1000, 1000, dict(zip(names, row, strict=True)))
        for n, row in enumerate(rows)
    ]
    groups = {e.title(): {"count": e, "margin": f"{e}_m"} for e in ("black", "white")}
    town.areas("tracts", tracts, residents={"columns": {"population": "people"}, "groups": groups})
    town.table("boxes", "predictions", spread([100, 100]), box="500 ft")
    found = audit(town, "boxes").exposure["it"]
    reach = np.sqrt(150**2 + 2**2 * margin**2) / 1000 / 1.645 * 1.96 / 2
    ratio = found.groups["Black"].ratio
    assert [ratio.low, ratio.value, ratio.high] == pytest.approx(2 * np.exp([-reach, 0, reach]))
    assert found.verdict == verdict


def test_only_one_margin_of_the_zero_estimates_counts():
    assert margin_of_sum(np.array([3.0, 4, 2]), np.array([50, 0, 0])) == 5
    assert log_margin(np.array(0.01), np.array([[1.645]]), np.array([[100]])) == pytest.approx(
        0.0196
    )


@pytest.mark.parametrize("kind", ["predictions", "deployment"])
def test_the_range_matches_the_spread_of_simulated_censuses(kind):
    random, ids = np.random.default_rng(1), [str(each) for each in range(30)]
    true = random.uniform(100, 1500, (3, 30))
    errors, counts = 3 * np.sqrt(true), random.poisson(true[0] / 20) * 1.0
    counts = counts if kind == "predictions" else (counts > 50) * 1.0
    people = true.sum(axis=0)
    groups = {name: Group(true[n], people, 1.645 * errors[n]) for n, name in enumerate("abc")}
    homes = Areas(ids, ids, population=people, groups=groups)
    ratio = Inhabited.of(homes, Burden(kind, counts)).group("a", "b", {}).ratio
    drawn = random.normal(true, errors, (4000, 3, 30))
    rates = counts / drawn.sum(axis=1) if kind == "predictions" else counts
    first, second = ((rates * drawn[:, n]).sum(axis=1) / drawn[:, n].sum(axis=1) for n in (0, 1))
    assert np.log(ratio.high / ratio.value) == pytest.approx(
        1.96 * np.log(first / second).std(), rel=0.05
    )


def test_page_one_names_every_group_that_clearly_bore_more(town):
    """Each group lives alone in a tract, so its rate is that tract's count per resident."""
    counts = {"White": 100, "Black": 300, "Latino": 200, "Asian": 110, "Native": 30}
    sizes = dict.fromkeys(counts, 1000) | {"Native": 50}  # 1.2% of the residents, at 6 times
    tracts = [
        (
            1000 * n,
            0,
            1000 * n + 1000,
            1000,
            {"people": sizes[own]} | {g: sizes[g] * (g == own) for g in counts},
        )
        for n, own in enumerate(counts)
    ]
    residents = {"columns": {"population": "people"}, "groups": {each: each for each in counts}}
    town.areas("tracts", tracts, residents=residents)
    town.table("boxes", "predictions", spread(counts.values()), box="500 ft")
    said = " ".join(map(str, audit(town, "boxes").headlines["exposure"].answer))
    assert "Black residents had 3 times as many" in said
    assert "also higher for Native residents (6 times) and Latino residents (2 times)." in said
    assert "Asian" not in said
