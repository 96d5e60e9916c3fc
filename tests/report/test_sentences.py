"""Sentences that choose their words from the figures."""

import pytest

from auditkit.core.results import Estimate
from auditkit.core.wording import say

FALL, UNCLEAR, RISE = (
    Estimate.of(each) for each in [(0.7, 0.6, 0.8), (1, 0.9, 1.2), (1.3, 1.1, 2)]
)
WITHHELD = Estimate(value=None)


@pytest.mark.parametrize(
    ("own", "others", "ending"),
    [
        (UNCLEAR, [UNCLEAR, RISE, RISE, RISE], "1 also shows no clear change; 3 show a clear rise"),
        (
            UNCLEAR,
            [FALL, RISE, WITHHELD],
            "no clear change; 1 shows a clear fall; 1 shows a clear rise",
        ),
        (FALL, [FALL, FALL, UNCLEAR], "2 also show a clear fall"),
        (FALL, [FALL, RISE], "1 also shows a clear fall; 1 shows a clear rise"),
    ],
)
def test_other_choices_that_show_another_change_are_named(own, others, ending):
    tried = {"alternatives": [{"ratio": each} for each in others], "agreeing": others.count(own)}
    assert say("robustness_title", outcome={"ratio": own, "robustness": tried}).endswith(ending)


def test_a_rise_that_was_expected_is_not_put_down_to_a_bad_spell_fading():
    assert "bad spell" in say("plain_differs", anyway=0.9, level=3)
    assert "bad spell" not in say("plain_differs", anyway=1.1, level=3)


def test_several_claims_are_counted_by_verdict():
    said = say("claims_checked", verdicts=["cannot_tell", "supported", "cannot_tell"])
    assert said == "Of all 3 claims checked: 1 supported, 2 left unsettled."
