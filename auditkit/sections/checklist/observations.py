"""What the audit itself found, and the answers that cannot stand beside it."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from auditkit.core.results import Concern, Finding
from auditkit.inputs.spec.crime_and_places import Counts, Events, Origin
from auditkit.results import Results
from auditkit.sections.feedback.analysis import feedback_tests
from auditkit.sections.operation.spec import OperationSpec
from auditkit.sections.screens.results import Screen
from auditkit.spec import Spec

# What a warning is a sign of, the question that it bears on, and the choice that it rules out.
_WARNINGS: dict[Concern | None, tuple[str, str]] = {
    "police_activity": ("data_sources", "public_reports"),
    "downgrading": ("data_manipulation", "no_sign"),
    "recording_break": ("recording_changes", "no_breaks"),
    "incomplete_records": ("records_complete", "complete"),
    "stale_model": ("training_period", "refreshed_yearly"),
    "tested_by_builder": ("independent_evaluation", "independent"),
    "feedback_loop": ("feedback_loops", "no_loop"),
}
# What is said of a question when the crime records pass these screens.
_CLEAN_SCREENS: dict[str, tuple[str, tuple[Screen, ...]]] = {
    "recording_changes": ("checklist_no_break_seen", ("recording_breaks",)),
    "records_complete": ("checklist_no_gap_seen", ("missing_periods", "truncation")),
}
_ORIGINS = {
    "police_activity": "checklist_origin_police_activity",
    "sensor": "checklist_origin_sensor",
    "mixed": "checklist_origin_mixed",
}

# What is said of each verdict, then the choices that it rules out.
_FORECASTS = {
    "beats_baselines": ["checklist_forecast_beats_baselines", "no_better"],
    "no_better": ["checklist_forecast_no_better", "beats_current_practice"],
    "worse": ["checklist_forecast_worse", "beats_current_practice"],
}
_RULE = {
    "beaten": ["checklist_score_beat_rule", "no_better"],
    "matched": ["checklist_score_behind_rule", "beats_current_practice"],
    "better": ["checklist_score_behind_rule", "beats_current_practice"],
}
_BENCHMARKS = {
    "better": ["checklist_benchmark_better", "simple_is_enough"],
    "no_better": ["checklist_benchmark_no_better", "complex_is_better"],
    "worse": ["checklist_benchmark_worse", "complex_is_better"],
}
_OUTCOMES = {
    "fell": ["checklist_crime_fell", "no_effect"],
    "rose": ["checklist_crime_rose", "reduced_crime", "no_effect"],
    "no_large_reduction": ["checklist_crime_no_large_reduction", "reduced_crime"],
}
_SPILLOVER = {
    "displacement": ["checklist_nearby_displacement", "did_not_move"],
    "diffusion": ["checklist_nearby_diffusion", "moved"],
    "no_clear_change": ["checklist_nearby_no_clear_change"],
}
_DOSAGE = {
    "used": ["checklist_dosage_used", "rarely_followed"],
    "partly_used": ["checklist_dosage_partly_used"],
    "hardly_used": ["checklist_dosage_hardly_used", "followed"],
}
_ROI = {
    "paid_off": ["checklist_roi_paid_off", "did_not_pay"],
    "savings_cover_cost": ["checklist_roi_savings_cover_cost", "did_not_pay"],
    "did_not_pay": ["checklist_roi_did_not_pay", "paid_off"],
}


class Observation(NamedTuple):
    question_id: str
    finding: Finding
    rules_out: tuple[str, ...]
    """Choices. Evidence that is merely weak rules out none."""

    @classmethod
    def of(cls, question_id: str, code: str, *rules_out: str, **values: Any) -> Self:
        """Small counts have not been withheld yet, so `values` must hold no count."""
        finding = Finding.of(code, "serious", f"checklist.{question_id}", **values)
        return cls(question_id, finding, rules_out)


def _observe_operation(given: OperationSpec) -> Iterator[Observation]:
    if names := [each.name for each in given.inputs]:
        yield Observation.of("inputs_used", "operation_inputs_listed", names=names)
    if names := [each.name for each in given.tactics]:
        yield Observation.of("officer_instructions", "operation_tactics_listed", names=names)


def observe_records(spec: Spec, results: Results) -> Iterator[Observation]:
    yield from _observe_operation(spec.operation or OperationSpec())
    for name, origin in _origins(spec):
        if origin in _ORIGINS:
            yield Observation.of("data_sources", _ORIGINS[origin], "public_reports", data=name)
        if origin == "police_activity":
            yield Observation.of("police_generated_data", _ORIGINS[origin], "excluded", data=name)
    for finding in results.findings_by_weight():
        if finding.concern in _WARNINGS and finding.severity != "note":
            question_id, choice = _WARNINGS[finding.concern]
            yield Observation(question_id, finding, (choice,))
    yield from _of_clean_screens(spec, results)
    if (kinds := results.about.kinds) and "what_it_predicts" not in spec.checklist:
        yield Observation.of("what_it_predicts", "checklist_kinds", kinds=kinds)
    if not (deployment := spec.deployment):
        return
    yield Observation.of(
        "where_and_when",
        "checklist_deployment",
        launch=deployment.launch,
        end=None if spec.progress else deployment.end,  # there it is only the report's end
        waves=len(deployment.waves or ()),
        dates=len(deployment.dates or ()),
        is_everywhere=not deployment.treated_by_key(),
    )
    if names := [each.name for each in deployment.other_events]:
        yield Observation.of(
            "concurrent_changes", "checklist_other_events", "nothing_else", names=names
        )
    if "selection" in deployment.model_fields_set and deployment.selection != "random":
        yield Observation.of(
            "area_selection", "checklist_not_random", "random", how=deployment.selection
        )


def _of_clean_screens(spec: Spec, results: Results) -> Iterator[Observation]:
    """Finding no fault rules nothing out, since the screens cannot see every fault."""
    warned = {_WARNINGS[each.concern][0] for each in results.findings if each.concern in _WARNINGS}
    names = dict(_origins(spec)) or results.screens
    for question_id, (code, screens) in _CLEAN_SCREENS.items():
        clean = [
            name
            for name in names
            if (found := results.screens.get(name))
            and all(found.statuses[each] == "passed" for each in screens)
        ]
        if clean and question_id not in warned:
            yield Observation.of(question_id, code, names=clean)


def _origins(spec: Spec) -> list[tuple[str, Origin]]:
    """Of the crime records. Stops that the audit counts beside them, only to see what officers
    did, say nothing of what the system learns from."""
    judged = [each for each in spec.outcomes.values() if each.role in ("primary", "secondary")]
    as_crime = {
        *(each.data for each in judged),
        *(each.events for each in spec.forecasts.values()),
        *(name for each in spec.benchmarks.values() for name in each.events),
    }
    discovered = {each.discovered.data for each in feedback_tests(spec).values() if each.discovered}
    for_other_ends = ({use.dataset for _, use in spec.all_uses()} | discovered) - as_crime
    records = {
        name: each.origin for name, each in spec.data.items() if isinstance(each, Events | Counts)
    }
    kept = {name: origin for name, origin in records.items() if name not in for_other_ends}
    overridden = [(each.data, spec.origin_of(each)) for each in judged]
    return list(dict.fromkeys([*kept.items(), *overridden]))


def observe_verdicts(spec: Spec, results: Results) -> Iterator[Observation]:
    for forecast in results.forecasts.values():
        yield from _if_firm("baseline_comparison", _FORECASTS, forecast.verdict, forecast.label)
    for benchmark in results.benchmarks.values():
        verdict = benchmark.complexity.verdict
        yield from _if_firm("complexity_needed", _BENCHMARKS, verdict, benchmark.label)
    for outcome in results.outcomes.values():
        if outcome.role == "primary" and outcome.expect == "decrease":
            yield from _if_firm("crime_effect", _OUTCOMES, outcome.verdict, outcome.label)
            yield from _if_firm("displacement", _SPILLOVER, outcome.spillover, outcome.label)
    for dosage in results.dosage.values():
        yield from _if_firm("usage_records", _DOSAGE, dosage.verdict, dosage.label)
    if results.roi:
        yield from _if_firm("value_for_money", _ROI, results.roi.verdict, "")
    if results.roi and results.roi.verdict == "paid_off_unless_moved":
        # Either answer could be true, so neither is ruled out.
        share = results.roi.tipping_share
        yield Observation.of("value_for_money", "checklist_roi_unless_moved", share=share)
    if any(each.discovery.verdict == "no_clear_sign" for each in results.feedback.values()):
        yield Observation.of("feedback_loops", "checklist_no_loop_seen")
    yield from _of_tests(spec, results)
    yield from _of_risk_scores(results)
    yield from _of_exposure(spec, results)


def _if_firm(
    question_id: str, rules: dict[str, list[str]], verdict: str, label: str
) -> Iterator[Observation]:
    if verdict in rules:
        yield Observation.of(question_id, *rules[verdict], label=label)


def _of_tests(spec: Spec, results: Results) -> Iterator[Observation]:
    by_builder = {each.subject for each in results.findings if each.concern == "tested_by_builder"}
    for section, tests in (("forecasts", spec.forecasts), ("risk_scores", spec.risk_scores)):
        for name, test in tests.items():
            if test.tested_by and f"{section}.{name}" not in by_builder:
                yield Observation.of(
                    "independent_evaluation", "checklist_tester", by=test.tested_by
                )
    for forecast in results.forecasts.values():
        by_area = (each.hit_rate.value for each in forecast.parts.get("area", []))
        if len(caught := [each for each in by_area if each is not None]) > 1:
            ends = {"low": min(caught), "high": max(caught)}
            yield Observation.of(
                "errors_by_neighbourhood", "checklist_by_area", label=forecast.label, **ends
            )


def _of_risk_scores(results: Results) -> Iterator[Observation]:
    for name, score in results.risk_scores.items():
        # Beating a random list does not show that a score beats current practice.
        if score.verdict in ("no_better", "worse"):
            yield Observation.of(
                "baseline_comparison",
                "checklist_score_no_better",
                "beats_current_practice",
                label=name,
            )
        elif score.is_endorsed and score.simple_rule:
            yield from _if_firm("baseline_comparison", _RULE, score.simple_rule.standing, name)
        gaps = {rate for group in score.groups.values() for rate in group.stands_out}
        if gaps & {"false_positive_rate", "false_negative_rate"}:
            yield Observation.of("errors_by_group", "checklist_errors_differ", "equal", label=name)
        elif score.compares("false_positive_rate"):
            yield Observation.of("errors_by_group", "checklist_errors_alike", label=name)
        if "flag_rate" in gaps:
            yield Observation.of("who_is_affected", "checklist_flags_uneven", "evenly", label=name)
        elif score.compares("flag_rate"):
            yield Observation.of("who_is_affected", "checklist_flags_even", label=name)


def _of_exposure(spec: Spec, results: Results) -> Iterator[Observation]:
    for name, exposure in results.exposure.items():
        source = spec.data[spec.exposure[name].data] if exposure.kind == "events" else None
        origin = source.origin if source else "police_activity"
        # Where reported crime falls, and on whom, is not the system's doing.
        answers = [
            exposure.by_area if origin == "police_activity" else None,
            exposure.by_person if origin != "public_reports" else None,
        ]
        for each in filter(None, answers):
            if each.verdict == "uneven":
                yield Observation.of("who_is_affected", "checklist_uneven", "evenly", gap=each.gap)
        # Any other comparison that the chapter gives bears on the question, but rules nothing out.
        for each in filter(None, (exposure.by_area, exposure.by_person)):
            if each.ratio and not (each.verdict == "uneven" and each in answers):
                yield Observation.of("who_is_affected", "checklist_compared", said=each.statements)
