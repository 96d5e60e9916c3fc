"""Each outcome of a spec, from its rows to its results."""

from collections import Counter
from dataclasses import replace
from math import isclose
from typing import Any

import numpy as np

from auditkit.core.results import Finding, OtherEvent, Shapes, Span, Statement
from auditkit.inputs.catalogue import Inputs
from auditkit.results import Results
from auditkit.sections.outcomes import reliability, space, timing
from auditkit.sections.outcomes.arms import arm_contrasts, arms
from auditkit.sections.outcomes.before_after import uncorrected
from auditkit.sections.outcomes.causes import because
from auditkit.sections.outcomes.cross_checks import cross_checks, stretches
from auditkit.sections.outcomes.designs import (
    Attempt,
    attempt,
    design_of,
    effect_of,
    judgement_of,
    maryland_level,
    ratio_of,
)
from auditkit.sections.outcomes.earlier_reports import revealing
from auditkit.sections.outcomes.nature import by_nature, categories, published_labels
from auditkit.sections.outcomes.parts import (
    Accounting,
    Breakdown,
    Parts,
)
from auditkit.sections.outcomes.rates import hits_and_misses, rate_parts
from auditkit.sections.outcomes.results import BeforeAfter, Outcome, Proxy
from auditkit.sections.outcomes.sensitivity import allowing_for_faults
from auditkit.sections.outcomes.setting import Setting, check_blocks
from auditkit.sections.outcomes.single_dates import single_dates_parts
from auditkit.sections.outcomes.space import roles
from auditkit.sections.outcomes.study import Study
from auditkit.sections.outcomes.verdict_caps import caps_in_counts
from auditkit.sections.progress.schedule import reports_so_far
from auditkit.spec import Spec
from auditkit.stats.effects.area_sets import is_one_zone
from auditkit.stats.effects.effect import Effect


def analyse_outcomes(spec: Spec, inputs: Inputs, results: Results) -> Results:
    if spec.deployment is None:
        return results
    for name, outcome in spec.outcomes.items():
        setting = Setting.of(inputs, spec.deployment, name, outcome)
        check_blocks(setting.places)
        if spec.deployment.dates:
            found = allowing_for_faults(setting, _outcome(setting, single_dates_parts(setting)))
        else:
            study = Study.of(setting, setting.window())
            parts = hits_and_misses(setting, inputs) if outcome.is_rate else []
            if outcome.is_rate:
                found = _outcome(setting, rate_parts(study, parts, _accounting(study)))
            else:
                found = allowing_for_faults(study, _outcome(setting, _study_parts(study)))
            figures = revealing(study, reports_so_far(spec), parts)
            found = found.model_copy(update={"revealing": figures})
            results = results.adding(findings=gap_findings(study))
        results = results.adding(outcomes={name: found})
        if (areas := setting.places.areas) and areas.shapes is not None:
            shapes = Shapes(areas.shapes, areas.lonlat())
            results = results.adding(shapes={f"outcomes.{name}": shapes})
    return results


def _outcome(setting: Setting, parts: Parts) -> Outcome:
    outcome, deployment, clock = setting.outcome, setting.deployment, setting.clock
    labels = published_labels(setting.rows, setting.is_table)

    def placed(moment: Any) -> Any:
        return clock.moment(clock.tick(moment, ("deployment", "other_events")))

    accounting, judgement, plain = parts.accounting, parts.judgement, parts.uncorrected
    around, breakdown = parts.surroundings, parts.breakdown
    return Outcome(
        label=setting.label,
        dataset=outcome.data,
        role=outcome.role,
        is_detailed=_is_detailed(setting),
        expect=outcome.expect,
        target=outcome.target,
        proxy_for=outcome.proxy_for and Proxy(**dict(outcome.proxy_for)),
        categories=labels,
        rare_categories=len(categories(setting.rows)) - len(labels),
        design=parts.design,
        rate=parts.rate,
        maryland_level=maryland_level(parts.design, deployment.selection),
        step_months=clock.step_months,
        launch=clock.moment(setting.launch),
        in_box_ratio=ratio_of(Statement.of("no_boxes")),
        other_events=[
            OtherEvent(
                name=event.name,
                period=Span(start=placed(event.start), end=placed(event.end or event.start)),
            )
            for event in deployment.other_events
        ],
        baseline=accounting.baseline,
        period=accounting.period,
        area_counts=accounting.area_counts,
        choices=accounting.choices,
        rows=accounting.rows | {"other_nature": len(setting.records.rows) - len(setting.rows)},
        verdict=judgement.verdict,
        ratio=judgement.ratio,
        reasons=judgement.reasons,
        expected=judgement.expected,
        p_value=judgement.p_value,
        detectable_reduction=judgement.detectable_reduction,
        doubts=parts.doubts,
        observed=plain.observed if judgement.observed is None else judgement.observed,
        before=plain.before,
        before_after=plain.before_after,
        wdd=plain.wdd,
        wdq=plain.wdq,
        buffer_ratio=around.buffer_ratio,
        net_ratio=around.net_ratio,
        spillover=around.spillover,
        net_observed=around.net_observed,
        net_expected=around.net_expected,
        net_verdict=around.net_verdict,
        share_of_city=around.share_of_city,
        citywide_ratio=around.citywide_ratio,
        series=breakdown.series,
        areas=breakdown.areas,
        run_up=breakdown.run_up,
        self_check=breakdown.self_check,
        by_time=breakdown.by_time,
        by_nature=breakdown.by_nature,
        robustness=breakdown.robustness,
        arms=breakdown.arms,
        arm_contrasts=breakdown.arm_contrasts,
        cross_checks=breakdown.cross_checks,
        event_study=breakdown.event_study,
    )


def _study_parts(study: Study) -> Parts:
    effect = attempt(effect_of, study)
    if isinstance(effect, Statement) and _gaps_took_a_side(study):
        effect = because("only_gaps")
    elif not study.periods.is_after.any() and study.window.stop <= study.setting.clock.stop:
        effect = because("no_whole_period")
    accounting, plain = _accounting(study), uncorrected(study)
    if (
        design_of(study) == "citywide"
        and isinstance(effect, Effect)
        and plain.before_after
        and not isclose(plain.observed or 0, effect.observed)
    ):
        plain = replace(
            plain, before_after=BeforeAfter(**dict(plain.before_after) | {"after": plain.observed})
        )
        accounting.choices.append(Statement.of("seasons_left_out"))
    return Parts(
        design_of(study),
        accounting,
        judgement_of(effect),
        plain,
        space.surroundings(study, effect),
        _breakdown(study, effect),
        doubts=caps_in_counts(study, effect, study.treated) if isinstance(effect, Effect) else [],
    )


def _breakdown(study: Study, effect: Attempt) -> Breakdown:
    found = Breakdown(
        series=timing.series(study, effect),
        areas=space.area_changes(study, effect),
        run_up=timing.run_up(study),
        self_check=reliability.self_check(study) if isinstance(effect, Effect) else None,
        arms=arms(study),
        arm_contrasts=arm_contrasts(study),
        cross_checks=cross_checks(study) if isinstance(effect, Effect) else {},
    )
    if isinstance(effect, Statement) or not _is_detailed(study.setting):
        return found
    return replace(
        found,
        by_time=timing.by_time(study),
        by_nature=by_nature(study),
        robustness=reliability.robustness(study, effect),
        event_study=stretches(study),
    )


def _is_detailed(setting: Setting) -> bool:
    """Whether to take the outcome apart: if it is primary, or the spec asks about its parts."""
    if (outcome := setting.outcome).is_rate:
        return False
    return outcome.role == "primary" or outcome.expect == "rise_then_fall" or bool(outcome.weights)


def _gaps_took_a_side(study: Study) -> bool:
    after, lost = study.all_periods.is_after, study.gaps.periods
    return any(side.any() and lost[side].all() for side in (after, ~after))


def _accounting(study: Study) -> Accounting:
    tally = study.setting.tally
    in_window = tally.by_period(study.all_periods, tally.rows)
    counted = in_window[~study.gaps.areas][:, ~study.gaps.periods].sum()
    has_areas = study.setting.places.areas is not None
    return Accounting(
        baseline=study.span(after=False),
        period=study.span(after=True),
        area_counts=Counter(roles(study)) if has_areas else {},
        choices=_choices(study),
        rows={
            "counted": int(counted),
            "in_gap": int(in_window.sum() - counted),
            "outside_window": int(tally.rows.sum() - in_window.sum()),
        },
    )


def gap_findings(study: Study) -> list[Finding]:
    setting, gaps = study.setting, study.gaps
    subject, label = f"data.{setting.outcome.data}", setting.label
    findings = []
    if gaps.periods.any():
        is_serious = study.all_periods.is_after[gaps.periods].any()
        findings.append(
            Finding.of(
                "period_gap",
                "serious" if is_serious else "warning",
                subject,
                label=label,
                periods=gap_spans(study),
            )
        )
    if gaps.areas.any() and setting.places.areas:
        treated = int((gaps.areas & setting.places.treated).sum())
        findings.append(
            Finding.of(
                "area_gap",
                "serious" if treated else "warning",
                subject,
                label=label,
                areas=[setting.places.areas.names[index] for index in np.flatnonzero(gaps.areas)],
                treated=treated,
            )
        )
    return findings


def gap_spans(study: Study) -> list[Span]:
    lost = study.all_periods[study.gaps.periods]
    starts, stops = np.setdiff1d(lost.starts, lost.stops), np.setdiff1d(lost.stops, lost.starts)
    return [study.setting.clock.span(*each) for each in zip(starts, stops, strict=True)]


def _choices(study: Study) -> list[Statement]:
    setting, window = study.setting, study.window
    made = {
        "months_from_launch": setting.clock.step in ("day", "week"),
        "default_baseline": setting.outcome.time.since is None,
        "ends_with_data": window.stop > setting.clock.stop,
        "announcement_left_out": window.baseline_stop < setting.launch,
        "lag_left_out": window.start > setting.launch,
        "split_step_left_out": window.start
        not in setting.clock.step_edges(window.start, window.start),
        "default_buffer": setting.outcome.space.buffer is None and study.buffer.any(),
        "buffer_given_up": study.gave_up_buffer,
        "within_blocks": setting.places.blocks is not None,
        "one_zone": is_one_zone(study.treated, study.adjacency),
    }
    return [Statement.of(code) for code, applies in made.items() if applies]
