import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditkit.core.errors import AuditError
from auditkit.sections.claims.analysis import hit_rate_fields
from auditkit.sections.claims.rule import Change, judge
from auditkit.sections.outcomes.results import FALLS, RISES, InBox
from auditkit.stats.effects.effect import Effect, verdict
from tests.audits import codes, evaluate
from tests.sections.forecasts.town import HISTORY, Town
from tests.sections.roi.made_up import DOUBTS, chapter, outcome, ratio, reviewed, with_neighbours

FELL = outcome()
ROSE = outcome("rose", (1.2, 1.1, 1.3))
WIDE = outcome("cannot_tell", (0.9, 0.6, 1.3))
LEVEL = outcome("no_large_reduction", (1, 0.93, 1.07))
IN_BOXES = outcome(
    "no_large_reduction",
    (1, 0.93, 1.07),
    in_box=InBox(is_trial=True, verdict="fell", share_of_events=0.1),
    in_box_ratio=ratio(0.7, 0.6, 0.8),
)
CAPPED = outcome("may_have_fallen", plain=0.6, doubts=DOUBTS)
MOVED = outcome(**with_neighbours("cannot_tell", 1, 0.8, 1.2, spillover="displacement"))


@pytest.mark.parametrize(
    ("found", "claim", "expected"),
    [
        (FELL, {"change": "-20%"}, "supported"),
        (FELL, {"change": "-5%"}, "supported"),
        # Halfway from 0.8 to 0.7 is 0.748, a fall of 25%.
        (FELL, {"change": "-24%"}, "supported"),
        (FELL, {"change": "-28%"}, "cannot_tell"),
        (FELL, {"direction": "decrease"}, "supported"),
        (FELL, {"change": "-50%"}, "overstated"),
        (FELL, {"change": "+5%"}, "contradicted"),
        (FELL, {"change": "0%"}, "contradicted"),
        (FELL, {}, "cannot_tell"),
        (ROSE, {"change": "+20%"}, "supported"),
        (ROSE, {"change": "+50%"}, "overstated"),
        (ROSE, {"direction": "decrease"}, "contradicted"),
        (WIDE, {"change": "-30%"}, "cannot_tell"),
        (WIDE, {"change": "0%"}, "cannot_tell"),
        (WIDE, {"change": "-60%"}, "contradicted"),
        # The range is printed as running to "30% fewer", and then to "29% fewer".
        (outcome("cannot_tell", (1, 0.704, 1.38)), {"change": "-30%"}, "cannot_tell"),
        (outcome("cannot_tell", (1, 0.706, 1.38)), {"change": "-30%"}, "contradicted"),
        (LEVEL, {"change": "0%"}, "supported"),
        (IN_BOXES, {"change": "0%"}, "cannot_tell"),
        (LEVEL, {"change": "-30%"}, "contradicted"),
        (LEVEL, {"change": "+30%"}, "contradicted"),
        (LEVEL, {"change": "-5%"}, "cannot_tell"),
        (outcome("cannot_tell", (0.9, 0.6, 1.3), plain=1.2), {"change": "-30%"}, "cannot_tell"),
        (outcome("cannot_tell", (1.1, 0.6, 1.9), plain=1.2), {"change": "-30%"}, "cannot_tell"),
        (CAPPED, {"change": "-20%"}, "cannot_tell"),
        (CAPPED, {"change": "-40%"}, "cannot_tell"),
        (CAPPED, {"change": "-60%"}, "overstated"),
        (MOVED, {"change": "-20%"}, "cannot_tell"),
        (MOVED, {"change": "0%"}, "cannot_tell"),
    ],
)
def test_claims_about_an_outcome(tmp_path, found, claim, expected):
    claims = [{"says": "So they say", "outcome": "burglary"} | claim]
    assert reviewed(tmp_path, {"burglary": found}, claims=claims).claims[0].verdict == expected


@given(st.floats(0.3, 2), st.floats(1.01, 2), st.integers(-90, 90), st.booleans())
def test_no_ruling_goes_against_the_outcomes_own_verdict(value, width, percent, has_doubts):
    low, high = value / width, value * width
    own = verdict(Effect(500 * value, 500, value, low, high, 0.5, None))
    if has_doubts:
        own = {"fell": FALLS[1], "rose": RISES[1]}.get(own, own)
    found = outcome(own, (value, low, high), doubts=DOUBTS if has_doubts else [])
    ruling, _ = judge(Change.by(percent / 100), found)
    if ruling == "supported":
        assert own == ("fell" if percent < 0 else "rose" if percent else "no_large_reduction")
    if low < 1 + percent / 100 < high:
        assert ruling in ("supported", "cannot_tell")
    if own == "no_large_reduction" and percent <= -20:
        assert ruling == "contradicted"


def counts(folder, before, after, **claim):
    return evaluate(folder, claims=[{"says": "So", "before": before, "after": after} | claim])


def test_four_to_two_could_be_chance(tmp_path):
    results = counts(tmp_path, 4, 2, change="-50%")
    (claim,) = results.claims
    assert (claim.verdict, claim.p_value) == ("cannot_tell", 0.6875)  # 2 x 22 / 64
    assert (claim.estimate.low, claim.estimate.high) == pytest.approx((0.045, 3.49), abs=2e-3)
    text = chapter(results, "claims")
    assert "p = 0.69" in text
    assert "How were the places chosen?" in text


@pytest.mark.parametrize(
    ("before", "after", "change", "expected"),
    [
        (10_000, 5_000, "-50%", "cannot_tell"),
        (10_000, 5_000, "0%", "cannot_tell"),
        (100, 72, "-30%", "cannot_tell"),
        (100, 74, "-30%", "overstated"),
        (100, 110, "+30%", "overstated"),
        (100, 100, "-30%", "contradicted"),
        (100, 70, "+30%", "contradicted"),
        (5, 0, "-100%", "cannot_tell"),
        (0, 5, "+100%", "cannot_tell"),
        (0, 0, None, "cannot_tell"),
    ],
)
def test_two_counts_test_only_the_arithmetic(tmp_path, before, after, change, expected):
    (claim,) = counts(tmp_path, before, after, change=change).claims
    assert claim.verdict == expected
    assert claim.reasons[-1].code == "claim_counts_no_cause"


def test_a_large_citys_small_fall_is_more_than_chance_but_not_unusual(tmp_path):
    assert "cities often swing" in chapter(counts(tmp_path, 10_000, 9_500), "claims")


def test_words_alone_get_questions(tmp_path):
    (claim,) = evaluate(tmp_path, claims=[{"says": "Accurate", "hit_rate": "90%"}]).claims
    assert claim.verdict == "cannot_tell"
    assert "claim_ask_area_flagged" in codes(claim.questions)


@pytest.mark.parametrize(
    ("claimed", "is_ceiling", "test", "expected"),
    [
        (0.3, False, "beats_baselines", "supported"),
        (0.1, False, "no_better", "supported"),
        (0.5, False, "beats_baselines", "overstated"),
        (0.1, True, "worse", "overstated"),
        (0.3, False, "cannot_tell", "cannot_tell"),
    ],
)
def test_hit_rates(claimed, is_ceiling, test, expected):
    fields = hit_rate_fields(claimed, is_ceiling, ratio(0.3, 0.25, 0.35), test)
    assert fields["verdict"] == expected
    assert fields["reasons"][-1].values == {"verdict": test}


def test_hit_rates_in_a_whole_audit(tmp_path):
    """A forecast that knows the true rates beats flagging a tenth by lot, but is not perfect."""
    town = Town(tmp_path)
    claims = [{"says": "So", "forecast": "vendor", "hit_rate": rate} for rate in ("15%", "90%")]
    oracle = town.scores(town.rates[HISTORY:])
    results = town.audit(oracle, forecast={"coverage": "10%"}, claims=claims)
    assert [each.verdict for each in results.claims] == ["supported", "overstated"]


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ({"before": 4}, "One count"),
        ({"change": "-150%"}, "more than 100%"),
        ({"outcome": "theft"}, "nothing named"),
        ({"change": "-5%", "hit_rate": "5%"}, "mixes"),
        ({"change": "-5%", "direction": "increase"}, "sign of change"),
    ],
)
def test_mistakes_are_refused(tmp_path, claim, message):
    with pytest.raises(AuditError, match=message):
        evaluate(tmp_path, claims=[{"says": "So"} | claim])


@pytest.mark.parametrize(("before", "after", "is_easy"), [(4, 2, True), (5, 0, False)])
def test_a_gap_that_chance_seldom_gives_is_not_called_easy(tmp_path, before, after, is_easy):
    reasons = " ".join(map(str, counts(tmp_path, before, after).claims[0].reasons))
    assert ("Chance alone could" in reasons, "easily" in reasons) == (True, is_easy)
