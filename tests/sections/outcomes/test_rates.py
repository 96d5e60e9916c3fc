import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import auditkit
from auditkit import AuditError
from auditkit.stats.effects.rate_did import rate_effect
from tests.audits import evaluate, write_spec

DEPLOYMENT = {"start": "2023-01-01", "treated": [1, 2, 3, 4], "selection": "random"}
CLEARED = {"data": "crimes", "share": {"Cleared": "Y"}, "expect": "increase"}


def sections(folder, after, blank=0.0, outcome=CLEARED, deployment=DEPLOYMENT):
    """A fifth of crimes are cleared, but for a share `after` in the treated areas since launch."""
    random, size = np.random.default_rng(3), 15_000
    day = pd.Timestamp("2021-01-01") + pd.to_timedelta(random.integers(1095, size=size), "D")
    rows = pd.DataFrame({"Id": range(size), "Day": day, "Beat": random.integers(1, 21, size)})
    has_system = (rows["Beat"] <= 4) & (day >= "2023")
    rows["Cleared"] = np.where(random.random(size) < np.where(has_system, after, 0.2), "Y", "N")
    rows.loc[has_system & (random.random(size) < blank), "Cleared"] = ""
    rows.to_csv(folder / "crimes.csv", index=False)
    crimes = {"kind": "events", "file": "crimes.csv", "origin": "public_reports"}
    crimes["columns"] = {"time": "Day", "area": "Beat", "id": "Id"}
    spec = {
        "data": {"crimes": crimes, "arrests": crimes | {"where": {"Cleared": "Y"}}},
        "links": {"arrest": {"from": "crimes", "to": "arrests", "by": "id"}},
        "deployment": deployment,
        "outcomes": {"clearance": outcome},
    }
    return spec, rows["Cleared"][has_system]


def test_the_expected_rate_is_that_of_a_logistic_regression():
    cases = np.tile([[100.0], [150], [80], [120], [90]], 2)
    hits = np.array([[20.0, 41], [33, 36], [12, 18], [30, 31], [16, 25]])
    treated, after = np.arange(5) < 1, np.array([False, True])
    found = rate_effect(hits, cases, after, treated, ~treated, 0.95)
    t, a = np.repeat(treated, 2), np.tile(after, 5)
    outcomes = np.column_stack([hits.ravel(), (cases - hits).ravel()])
    design = np.column_stack([np.ones(10), t, a, t & a])
    fit = sm.GLM(outcomes, design, sm.families.Binomial()).fit()
    assert found.expected == pytest.approx(100 * fit.predict([1, 1, 1, 0])[0])


def test_a_rise_in_a_clearance_rate_is_found_and_printed(tmp_path):
    spec, cleared = sections(tmp_path, after=0.35)
    roi = {"costs": [{"name": "Licence", "amount": 1000, "per": "year"}]}
    report = auditkit.publish(write_spec(tmp_path, **spec, roi=roi), tmp_path / "report")
    found = report.results.outcomes["clearance"]
    assert (found.verdict, found.observed) == ("rose", (cleared == "Y").sum())
    assert found.rate.after == pytest.approx((cleared == "Y").mean())
    assert found.ratio.low < 0.35 / 0.2 < found.ratio.high
    assert not report.results.roi.crimes
    question = report.results.headlines["outcomes"].question
    assert str(question) == "Did “clearance” change because of it?"
    assert "The rate went from" in report.html.read_text(encoding="utf-8")


def test_a_rate_may_come_from_a_link(tmp_path):
    spec, cleared = sections(tmp_path, 0.2, outcome={"data": "crimes", "linked": "arrest"})
    found = evaluate(tmp_path, **spec).outcomes["clearance"]
    assert found.rate.after == pytest.approx((cleared == "Y").mean())
    assert found.ratio.low < 1 < found.ratio.high


def test_more_blanks_are_not_failures_but_weaken_the_verdict(tmp_path):
    spec, cleared = sections(tmp_path, after=0.4, blank=0.3)
    found = evaluate(tmp_path, **spec).outcomes["clearance"]
    assert (found.verdict, found.rate.cases) == ("may_have_risen", (cleared != "").sum())


def test_a_citywide_rate_gets_no_firm_verdict(tmp_path):
    spec, _ = sections(tmp_path, after=0.8, deployment={"start": "2023-01-01"})
    assert evaluate(tmp_path, **spec).outcomes["clearance"].verdict == "may_have_risen"


def test_a_rate_that_would_give_away_a_small_count_has_no_figures(tmp_path):
    spec, cleared = sections(tmp_path, after=0.997)
    assert 0 < (cleared == "N").sum() < 8
    found = evaluate(tmp_path, **spec).outcomes["clearance"]
    assert (found.verdict, found.rate, found.observed) == ("cannot_tell", None, None)


def test_a_rate_takes_no_weights(tmp_path):
    spec, _ = sections(tmp_path, 0.2, outcome=CLEARED | {"weights": {"*": 1}})
    with pytest.raises(AuditError, match="cannot also have weights"):
        evaluate(tmp_path, **spec)


def test_a_rate_in_areas_picked_for_a_bad_spell_gets_no_firm_verdict(tmp_path):
    picked = DEPLOYMENT | {"selection": "crime_history"}
    spec, _ = sections(tmp_path, after=0.35, deployment=picked)
    found = evaluate(tmp_path, **spec).outcomes["clearance"]
    assert (found.verdict, found.reasons[0].cause) == ("may_have_risen", "rate_in_picked_areas")
