import json
from contextlib import nullcontext
from datetime import date
from typing import Any

import numpy as np
import polars as pl
import pytest
from pydantic import create_model

from auditkit.core.disclosure import Count, DisclosureError, People, Subtotal, Total, require_safe
from auditkit.core.results import Result
from auditkit.core.small_counts import shown
from auditkit.sections.outcomes.results import AreaChange
from auditkit.workflows.publish import publish
from tests.audits import evaluate, write_spec
from tests.city import events_from, steady_counts


@pytest.mark.parametrize(
    ("count", "published"),
    [
        (0, 0),
        (0.5, None),
        (1, None),
        (7, None),
        (8, 10),
        (12, 10),
        (12.5, 15),
        (13, 15),
        (998, 1000),
    ],
)
def test_the_rule_for_events(count, published):
    assert shown(count) == published


def test_an_area_s_rates_come_from_its_rounded_count(city):
    counts = steady_counts(rate=0.7)
    found = city.with_map().with_table(counts).outcome(treated=[10, 14, 42], selection="random")
    before, after = counts[:, 24:36].sum(axis=1), counts[:, 36:].sum(axis=1)
    assert 10 < ((after > 0) & (after < 8)).sum() < 54
    for area, then, now in zip(found.areas, before, after, strict=True):
        if 0 < now < 8:
            assert (
                area.observed is area.ratio is area.per_1000_residents is area.per_square_km is None
            )
            assert "under 8" in str(area.reason)
        else:
            nearest = 5 * round(now / 5)
            assert (area.observed, area.per_1000_residents) == (nearest, nearest / 2)
        if 0 < then < 8:
            assert area.before is area.expected is None
    assert {point.observed for point in found.series} <= {None, 0, 10}


def test_a_label_that_few_rows_carry_is_pooled(city):
    found = in_years(city, (90, 40), (2, 1), *OTHERS, (4, 3), (3, 4)).outcome(
        treated=[1], selection="random"
    )
    assert [each.id for each in found.areas] == ["1", *map(str, range(3, 11)), ""]
    assert (found.areas[-1].before, found.areas[-1].observed) == (10, 10)


def in_years(city, *areas):
    """Each area's count in the year before the launch and the year after."""
    rows = [
        {"beat": beat, "month": str(year), "n": count}
        for beat, counts in enumerate(areas, 1)
        for year, count in zip((2022, 2023), counts, strict=True)
    ]
    return city.with_table(pl.DataFrame(rows), "year")


def published(city, **deployment):
    """Everything but the files' hashes, with money and claims that rest on the outcome."""
    sections = city.sections(outcome={"target": "-10%"}, selection="random", **deployment)
    sections["roi"] = {
        "costs": [{"name": "Fee", "amount": 9}],
        "crime_costs": {"crime": {"amount": 5}},
    }
    said = {"says": "It worked", "outcome": "crime"}
    sections["claims"] = [said | {"change": "-97%"}, said | {"direction": "decrease"}]
    write_spec(city.folder, **sections)
    return evaluate(city.folder, **sections).model_dump(mode="json", exclude={"inputs"})


OTHERS = [(100 + 7 * each, 103 + 7 * each) for each in range(8)]


@pytest.mark.parametrize(("one", "other"), [((4, 2), (3, 4)), ((3, 20), (4, 20))])
def test_one_treated_area_with_few_events_gives_the_same_report_for_any(city, one, other):
    first, second = (published(in_years(city, each, *OTHERS), treated=[1]) for each in (one, other))
    assert first["outcomes"]["crime"]["withheld"]["before"] == "under_eight"
    assert json.dumps(first) == json.dumps(second)


def test_a_fall_to_under_eight_keeps_its_verdict_and_prints(city):
    first, second = (published(in_years(city, (24, n), *OTHERS), treated=[1]) for n in (1, 4))
    found = first["outcomes"]["crime"]
    assert first == second
    assert (found["verdict"], found["before"], found["observed"]) == ("fell", 24, None)
    assert found["expected"] == pytest.approx(24 * 1020 / 996)
    assert [each["verdict"] for each in first["claims"]] == ["cannot_tell", "supported"]
    publish(city.folder / "audit.yaml", city.folder / "out")
    page = (city.folder / "out" / "report.html").read_text(encoding="utf-8")
    assert "The count was under 8, against about 25 expected" in page


def test_one_night_in_one_area_is_protected(city):
    days = pl.date_range(date(2018, 1, 1), date(2023, 12, 31), eager=True)
    table = pl.concat(pl.DataFrame({"beat": n, "month": days, "n": n + 2}) for n in (1, 20))
    found = city.with_table(table, "day").outcome(start=None, dates=["2023-07-04"], treated=[1])
    assert (found.before, found.observed, found.expected, found.series) == (None, None, None, [])


def test_a_small_count_on_one_night_is_shown_for_a_whole_city(city):
    days = pl.date_range(date(2018, 1, 1), date(2023, 12, 31), eager=True)
    table = pl.DataFrame({"beat": 1, "month": days, "n": 3})
    found = city.with_table(table, "day").outcome(start=None, dates=["2023-07-04"])
    assert (found.before, found.observed, found.series[-1].observed) == (3, 3, 3)


def test_a_lone_quiet_neighbour_does_not_follow_from_the_net_count(city):
    outcome = {"space": {"buffer": {"where": {"beat": 2}}}}
    in_years(city, (90, 40), (9, 3), *OTHERS)
    found = city.outcome(outcome=outcome, treated=[1], selection="random")
    assert (found.observed, found.net_observed, found.buffer_ratio.value) == (40, None, None)
    assert [each.observed for each in found.areas[:4]] == [40, None, 105, 110]


def test_a_category_with_few_events_in_one_area_has_no_ratio(city):
    arson = steady_counts(rate=3, seed=5)
    arson[9, 36:] = np.arange(12) % 4 == 0
    city.with_map().with_events(events_from(steady_counts()), events_from(arson, "ARSON"))
    parts = {str(each.label): each for each in city.outcome(treated=[10]).by_nature}
    assert parts["ARSON"].ratio.reason_code == "reveals_small_count"
    assert parts["BURGLARY"].ratio.value


def test_records_of_the_treated_area_alone_give_neither_total(city):
    counts = np.zeros((1, 48))
    counts[0, 24:36], counts[0, [36, 41, 47]] = 2, 1
    city.with_events(events_from(counts), period={"start": "2022-01-01", "end": "2023-12-31"})
    results = city.audit(treated=[1])
    found = results.outcomes["crime"]
    assert results.inputs["crime"].rows_used == 24 + 3
    assert (found.before, found.observed, found.expected, found.rows) == (None, None, None, {})
    assert found.withheld == {"before": "protects_another", "observed": "under_eight"}


@pytest.mark.parametrize(("last_months", "is_shown"), [(3, False), (4, True)])
def test_a_run_up_with_few_events_has_no_ratio(city, last_months, is_shown):
    counts = steady_counts(rate=2)
    counts[9, 30:36] = 2 * (np.arange(6) < last_months)
    found = city.with_map().with_table(counts).outcome(treated=[10])
    assert found.before >= 8
    assert (found.run_up.value is not None) == is_shown


@pytest.mark.parametrize(
    ("next_door", "caveat", "rulings"),
    [
        (100, "answer_not_net", ["supported", "contradicted"]),
        (400, "answer_displaced", ["cannot_tell", "cannot_tell"]),
    ],
)
def test_withholding_keeps_what_was_found_next_door(city, next_door, caveat, rulings):
    sections = in_years(city, (24, 2), (100, next_door), *OTHERS).sections(
        outcome={"space": {"buffer": {"where": {"beat": 2}}}}, treated=[1], selection="random"
    )
    said = {"says": "So we heard", "outcome": "crime"}
    claims = [said | {"direction": each} for each in ("decrease", "increase")]
    results = evaluate(city.folder, **sections, claims=claims)
    found = results.outcomes["crime"]
    assert (found.observed, found.answer[-1].code) == (None, caveat)
    assert [each.verdict for each in results.claims] == rulings


def test_a_hidden_total_does_not_follow_from_two_other_outcomes(city):
    rape = steady_counts(16, rate=1, seed=5)
    rape[9, 36:] = np.arange(12) % 4 == 0
    city.with_events(events_from(steady_counts(16), "ASSAULT"), events_from(rape, "RAPE"))
    outcomes = {
        "rape": {"nature": ["RAPE"], "role": "secondary"},
        "assault": {"nature": ["ASSAULT"], "role": "secondary"},
        "both": {"nature": ["RAPE", "ASSAULT"], "role": "primary"},
    }
    found = city.audit(outcomes=outcomes, treated=[10], selection="random").outcomes
    assert found["both"].observed == steady_counts(16)[9, 36:].sum() + 3
    assert found["rape"].withheld["observed"] == "under_eight"
    assert found["assault"].withheld["observed"] == "protects_another"
    assert found["assault"].observed is found["assault"].ratio.value is None


@pytest.mark.parametrize(
    ("kind", "value", "is_refused"),
    [
        (int, 3, True),
        (int, 40, True),
        (float, 41.0, True),
        (dict[str, Any], {"Beat 1": [3]}, True),
        (Count, 3, True),
        (Count | None, 41, True),
        (dict[str, list[Count]], {"Beat 1": [40, 5]}, True),
        (Subtotal, 7, True),
        (People, 9, True),
        (Count, 40, False),
        (Subtotal, 41, False),
        (People, 11, False),
        (Total, 3, False),
    ],
)
def test_a_new_field_passes_only_by_its_rule(kind, value, is_refused):
    inner = create_model("Inner", __base__=Result, new=(kind, ...))
    outer = create_model("Outer", __base__=Result, parts=(dict[str, list[inner]], ...))
    with pytest.raises(DisclosureError, match=r"Inner\.new") if is_refused else nullcontext():
        require_safe(outer(parts={"all": [inner(new=value)]}))


def test_a_run_with_a_raw_count_in_a_new_field_fails_and_writes_nothing(city, monkeypatch):
    class WithRaw(AreaChange):
        raw: int = 3

    monkeypatch.setattr("auditkit.sections.outcomes.space.AreaChange", WithRaw)
    spec = in_years(city, (90, 40), *OTHERS).spec(treated=[1], selection="random")
    with pytest.raises(DisclosureError, match=r"WithRaw\.raw"):
        publish(spec, city.folder / "out")
    assert not (city.folder / "out").exists()


def test_a_small_arm_takes_the_other_arms_figures_with_it(city):
    in_years(city, (20, 3), (90, 80), *OTHERS)
    found = city.outcome(arms={"cars": [1], "foot": [2]}, selection="random")
    assert found.observed == 83
    assert [(arm.observed, arm.ratio.value) for arm in found.arms.values()] == [(None, None)] * 2
