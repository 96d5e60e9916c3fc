from types import SimpleNamespace as Part
from typing import get_args

import numpy as np
import pytest

from auditkit import load_spec
from auditkit.core.results import Concern, Finding
from auditkit.results import Results
from auditkit.sections.checklist.analysis import answer_checklist
from auditkit.sections.checklist.observations import _WARNINGS
from auditkit.sections.checklist.spec import question_bank
from auditkit.sections.overview.analysis import about
from auditkit.sections.screens.results import Screen
from tests.audits import codes, evaluate, write_spec
from tests.sections.forecasts.town import Town

PUBLIC = {"data_sources": {"choice": "Public reports", "answer": "So we were told."}}


def events(origin):
    return {"kind": "events", "file": "e.csv", "origin": origin, "columns": {"time": "when"}}


def answered(folder, sections, **parts):
    """The checklist's step alone, on results that hold only what it reads."""
    spec = load_spec(write_spec(folder, **sections))
    return answer_checklist(spec, Results(about=about(spec)).model_copy(update=parts))


@pytest.mark.parametrize(
    ("origin", "is_contradicted"),
    [("police_activity", True), ("mixed", True), ("public_reports", False), ("unknown", False)],
)
def test_public_reports_against_the_datasets_origin(tmp_path, origin, is_contradicted):
    (tmp_path / "e.csv").write_text("when\n" + "".join(f"2023-01-{d:02}\n" for d in range(1, 32)))
    results = evaluate(tmp_path, data={"stops": events(origin)}, provenance=PUBLIC)
    item = results.checklist["data_sources"]
    assert bool(item.contradicted_by) == is_contradicted
    assert set(item.contradicted_by) <= set(codes(results.findings))
    assert (item.status, item.answer) == ("asserted", "So we were told.")
    assert Results.model_validate_json(results.model_dump_json()).checklist == results.checklist


def test_a_question_that_a_chapter_takes_up_is_not_unknown(tmp_path):
    item = answered(tmp_path, {}, **exposure("even")).checklist["who_is_affected"]
    assert (item.mark, [*map(str, item.found)]) == ("found", ["A gap."])


@pytest.mark.parametrize(("concern", "is_clean"), [("recording_break", False), (None, True)])
def test_one_clean_file_does_not_vouch_for_records_that_broke(tmp_path, concern, is_clean):
    screens = {"a": Part(statuses=dict.fromkeys(get_args(Screen), "passed"))}
    sections = {"data": {"a": events("public_reports")}}
    results = answered(tmp_path, sections, screens=screens, **warning(concern))
    found = codes(results.checklist["recording_changes"].found)
    assert found == ["checklist_no_break_seen" if is_clean else "any"]


@pytest.mark.parametrize(("tester", "is_outside"), [("The board", True), ("The vendor", False)])
def test_a_test_by_the_vendor_is_not_offered_as_an_outside_one(tmp_path, tester, is_outside):
    counts = {"tp": 40, "fp": 60, "fn": 30, "tn": 400}
    score = {"design": "dry_run", "tested_by": tester, "confusion": counts}
    item = evaluate(tmp_path, risk_scores={"list": score}).checklist["independent_evaluation"]
    assert ("checklist_tester" in codes(item.found)) == is_outside


def test_free_text_is_never_interpreted(tmp_path):
    sections = {"data": {"stops": events("police_activity")}}
    results = answered(tmp_path, sections | {"provenance": {"data_sources": "public_reports"}})
    assert results.checklist["data_sources"].contradicted_by == results.findings == []
    unanswered = results.checklist["police_generated_data"]
    assert (unanswered.status, unanswered.mark, unanswered.is_open) == ("unknown", "found", False)


@pytest.mark.parametrize(("role", "is_contradicted"), [("process", False), ("secondary", True)])
def test_stops_that_only_measure_police_work_are_not_the_systems_data(
    tmp_path, role, is_contradicted
):
    sections = {
        "data": {"crimes": events("public_reports"), "stops": events("police_activity")},
        "deployment": {"start": "2023-01-01"},
        "outcomes": {"crime": {"data": "crimes"}, "stops": {"data": "stops", "role": role}},
        "provenance": PUBLIC,
    }
    assert bool(answered(tmp_path, sections).findings) == is_contradicted


def test_stops_that_only_the_feedback_check_reads_are_not_the_systems_data(tmp_path):
    boxes = {"kind": "predictions", "file": "b.csv", "columns": {"x": "x", "y": "y"}}
    data = {"crimes": events("public_reports"), "stops": events("police_activity"), "boxes": boxes}
    assert answered(tmp_path, {"data": data, "provenance": PUBLIC}).findings == []


def test_beats_current_practice_against_a_forecast_that_does_not(tmp_path):
    town, claim = Town(tmp_path), {"baseline_comparison": {"choice": "beats_current_practice"}}
    results = town.audit(town.scores(np.arange(100, 0, -1)), checklist=claim)
    item = results.checklist["baseline_comparison"]
    assert item.contradicted_by == ["checklist_forecast_worse"] == codes(results.findings)[:1]
    assert item.ask_order == 1


def forecast(verdict):
    return {"forecasts": {"a": Part(verdict=verdict, label="a", parts={})}}


def benchmark(verdict):
    return {"benchmarks": {"a": Part(complexity=Part(verdict=verdict), label="a")}}


def outcome(verdict="cannot_tell", spillover="not_tested", role="primary"):
    found = Part(verdict=verdict, spillover=spillover, role=role, expect="decrease", label="a")
    return {"outcomes": {"a": found}}


def dosage(verdict):
    return {"dosage": {"a": Part(verdict=verdict, label="a")}}


def score(verdict="beats_baselines", *gaps, standing=None):
    rule = standing and Part(standing=standing)
    return {
        "risk_scores": {
            "a": Part(
                verdict=verdict,
                is_endorsed=True,
                simple_rule=rule,
                compares=lambda rate: True,
                groups={"b": Part(stands_out=gaps)},
            )
        }
    }


def exposure(verdict):
    answer = Part(verdict=verdict, gap="A gap.", ratio=3, statements=["A gap."])
    return {"exposure": {"a": Part(kind="predictions", by_area=answer, by_person=None)}}


def warning(concern, severity="warning"):
    return {
        "findings": [
            Finding(code="any", severity=severity, message="", subject="data.a", concern=concern)
        ]
    }


@pytest.mark.parametrize(
    ("parts", "ruled_out"),
    [
        (forecast("no_better"), "baseline_comparison.beats_current_practice"),
        (forecast("beats_baselines"), "baseline_comparison.no_better"),
        (forecast("cannot_tell"), ""),
        (benchmark("better"), "complexity_needed.simple_is_enough"),
        (benchmark("no_better"), "complexity_needed.complex_is_better"),
        (benchmark("worse"), "complexity_needed.complex_is_better"),
        (outcome("fell"), "crime_effect.no_effect"),
        (outcome("rose"), "crime_effect.reduced_crime crime_effect.no_effect"),
        (outcome("no_large_reduction"), "crime_effect.reduced_crime"),
        (outcome("may_have_risen"), ""),
        (outcome("rose", role="control"), ""),
        (outcome(spillover="displacement"), "displacement.did_not_move"),
        (outcome(spillover="diffusion"), "displacement.moved"),
        (dosage("hardly_used"), "usage_records.followed"),
        (dosage("partly_used"), ""),
        (dosage("used"), "usage_records.rarely_followed"),
        (score(), ""),
        (score(standing="beaten"), "baseline_comparison.no_better"),
        (score(standing="better"), "baseline_comparison.beats_current_practice"),
        (score("worse"), "baseline_comparison.beats_current_practice"),
        (score("cannot_tell", "false_positive_rate"), "errors_by_group.equal"),
        (score("cannot_tell", "flag_rate"), "who_is_affected.evenly"),
        (exposure("uneven"), "who_is_affected.evenly"),
        (exposure("cannot_tell"), ""),
        ({"roi": Part(verdict="did_not_pay")}, "value_for_money.paid_off"),
        ({"roi": Part(verdict="paid_off")}, "value_for_money.did_not_pay"),
        ({"roi": Part(verdict="savings_cover_cost")}, "value_for_money.did_not_pay"),
        ({"roi": Part(verdict="not_shown")}, ""),
        ({"roi": Part(verdict="paid_off_unless_moved", tipping_share=0.8)}, ""),
        (warning("downgrading", "serious"), "data_manipulation.no_sign"),
        (warning("feedback_loop"), "feedback_loops.no_loop"),
        (warning("incomplete_records", "note"), ""),
    ],
)
def test_a_result_rules_out_these_choices_and_no_others(tmp_path, parts, ruled_out):
    contradicted = set()
    options = {name: list(each.choices) for name, each in question_bank().items() if each.choices}
    for turn in range(max(map(len, options.values()))):
        picked = {name: {"choice": each[turn]} for name, each in options.items() if each[turn:]}
        results = answered(tmp_path, {"checklist": picked}, **parts)
        for name, item in results.checklist.items():
            assert set(item.contradicted_by) <= set(codes(results.findings))
            if item.contradicted_by:
                contradicted.add(f"{name}.{item.choice}")
    assert contradicted == set(ruled_out.split())


def test_the_design_contradicts_too(tmp_path):
    lighting = [{"name": "Lighting", "start": "2023-02-01"}]
    sections = {
        "deployment": {"start": "2023-01-01", "selection": "discretion", "other_events": lighting},
        "checklist": {
            "area_selection": {"choice": "random"},
            "concurrent_changes": {"choice": "nothing_else"},
        },
    }
    found = codes(answered(tmp_path, sections).findings)
    assert found == ["checklist_other_events", "checklist_not_random"]


def test_every_warning_and_choice_that_is_watched_for_exists():
    for concern, (question_id, choice) in _WARNINGS.items():
        assert concern in get_args(Concern)
        assert choice in question_bank()[question_id].choices
