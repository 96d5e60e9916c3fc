"""Each entry of `risk_scores`, from its rows or its typed totals to its result."""

import numpy as np

from auditkit.core.arrays import Floats
from auditkit.core.errors import AuditError
from auditkit.core.results import Estimate, Statement
from auditkit.core.wording import say
from auditkit.inputs.catalogue import Inputs
from auditkit.results import Results
from auditkit.sections.risk_scores import samples, verdict
from auditkit.sections.risk_scores.balance import balances
from auditkit.sections.risk_scores.estimates import Reasons, estimate, rates_of
from auditkit.sections.risk_scores.groups import groups_of, reference_for, widest_gap
from auditkit.sections.risk_scores.pooling import Publishable, publishable
from auditkit.sections.risk_scores.results import Band, RiskScore, SimpleRule
from auditkit.sections.risk_scores.simple_rule import simple_rule_of
from auditkit.sections.risk_scores.spec import Cases, RiskScoreSpec
from auditkit.sections.risk_scores.views import View, views_of
from auditkit.spec import Spec
from auditkit.stats.classification.rates import Counts, area_under_curve, flagged_against_unflagged
from auditkit.stats.proportions import wilson

# A figure that depends on the people at each score could be solved for them if scores are few.
_SCORES_TO_BLUR_AUC = 30
_SCORES_TO_BLUR_MEAN = 10


def analyse_risk_scores(spec: Spec, inputs: Inputs, results: Results) -> Results:
    views = views_of(spec, inputs)
    tables = publishable(list(views.values()))

    def counted(name: str, cases: Cases) -> Publishable:
        if cases.confusion:
            return Publishable(Counts.of(**dict(cases.confusion)))
        return tables[views[name, cases.data]]

    for name, declared in spec.risk_scores.items():
        test = counted(name, declared)
        train = counted(name, declared.training).overall if declared.training else None
        sizes = {each: tables[views[name, each]].overall.people for each in declared.datasets}
        view = views.get((name, declared.data))
        rule = _simple_rule(name, inputs, view, test) if view and declared.simple_rule else None
        found = _result(declared, view, test, train, sizes, rule)
        split = declared.split and samples.split_of(declared.split, test.overall, train)
        found = found.model_copy(update={"split": split, "balance": balances(name, inputs, views)})
        sampled = {"test": test.overall} | ({"training": train} if train else {})
        findings = list(samples.sample_findings(name, found, sampled))
        results = results.adding(risk_scores={name: found}, findings=findings)
    return results


def _reasons(declared: RiskScoreSpec, view: View | None, counts: Counts) -> Reasons:
    has_outcome = view is None or view.outcome is not None
    return Reasons(has_outcome, has_outcome and verdict.is_void(declared, counts))


def _simple_rule(name: str, inputs: Inputs, view: View, found: Publishable) -> SimpleRule:
    declared, key = inputs.spec.risk_scores[name], ("risk_scores", name, "simple_rule")
    assert declared.data
    roles = dict(inputs.spec.data[declared.data].columns)
    for role in ("outcome", "score"):
        if (roles[role] or "").casefold() in map(str.casefold, declared.simple_rule):
            message = f'"{roles[role]}" is the {role}, so a rival cannot be built on it.'
            raise AuditError(message, "Name facts that were known before the score was made.", key)
    reasons, rows = _reasons(declared, view, found.overall), inputs.people(declared.data).read
    rule = simple_rule_of(
        declared.simple_rule, view, rows, key, reasons.for_accuracy(found.overall)
    )
    auc, is_blurred = _auc_of(view, found, reasons)
    if rule.lead.value is not None and (is_blurred or auc.value is None):
        # The lead would give away the score's exact AUC.
        return rule.model_copy(update={"lead": Estimate.undefined("people_withheld")})
    return rule


def _result(
    declared: RiskScoreSpec,
    view: View | None,
    found: Publishable,
    train: Counts | None,
    sizes: dict[str, Floats],
    rule: SimpleRule | None,
) -> RiskScore:
    counts, base_rate = found.overall, declared.true_base_rate
    reasons = _reasons(declared, view, counts)
    usable, overall = reasons.usable(counts), rates_of(counts, reasons)
    corrected = samples.corrected_for(counts, base_rate, reasons)
    answer, remedy = verdict.explain(declared, counts, overall, corrected, reasons, rule)
    why = reasons.for_accuracy(counts) or Statement.of("risk_no_comparison")
    reference = reference_for(found, view.reference if view else None)
    groups = groups_of(found, reference, reasons)
    auc, choices = Estimate.undefined("risk_auc_needs_scores"), list[Statement]()
    if view:
        auc, choices = _auc_of(view, found, reasons)
    if view and reference and reference != view.reference:
        choices.append(Statement.of("risk_reference_replaced", group=reference))
    elif reference and not declared.reference_group:
        choices.append(Statement.of("risk_reference_chosen", group=reference))
    if found.pool:
        choices.append(Statement.of("risk_groups_pooled"))
    return RiskScore(
        **declared.model_dump(
            include={"data", "design", "built_by", "tested_by", "flag_at", "outcome_is"}
        ),
        sizes={name: None if np.isnan(size) else float(size) for name, size in sizes.items()},
        has_outcome=reasons.has_outcome,
        verdict=verdict.verdict_on(declared, counts, rule),
        is_endorsed=declared.design != "live" and reasons.has_outcome,
        answer=answer,
        remedy=remedy,
        overall=overall,
        always_no=estimate(wilson(usable.fp + usable.tn, usable.people), why),
        flagged_to_unflagged=estimate(flagged_against_unflagged(usable), why),
        auc=auc,
        simple_rule=rule,
        bands=bands_of(view, found, reasons, declared.score_is == "probability") if view else [],
        groups=groups,
        widest_gap=widest_gap(groups),
        reference_group=reference,
        corrected=corrected,
        training=samples.training_of(train, usable, base_rate) if train else None,
        balance={},
        choices=choices,
    )


def bands_of(view: View, found: Publishable, reasons: Reasons, is_probability: bool) -> list[Band]:
    why = reasons.for_accuracy(found.overall) or Statement.of("people_withheld")
    starts, ends = found.band_starts, [*found.band_starts[1:], np.inf]
    return [
        Band(
            label=_label(view, start, end),
            cut_off=_score(view, start) if np.isfinite(start) else None,
            is_flagged=start >= view.threshold,
            people=people,
            with_outcome=None if np.isnan(with_outcome) else with_outcome,
            rate=estimate(wilson(np.nan if reasons.is_void else with_outcome, people), why),
            predicted=_typical_score(view, start, end) if is_probability else None,
        )
        for start, end, (people, with_outcome) in zip(starts, ends, found.bands, strict=False)
        if people
    ]


def _auc_of(view: View, found: Publishable, reasons: Reasons) -> tuple[Estimate, list[Statement]]:
    """With a note if it had to be computed from the bands."""
    people, with_outcome = found.bands.T
    if why := reasons.for_accuracy(found.overall):
        return Estimate.undefined(why), []
    scores, table = view.by_score
    notes = []
    if np.isnan(with_outcome).any():
        return Estimate.undefined("people_withheld"), []
    if 0 < len(scores) - np.count_nonzero(people) < _SCORES_TO_BLUR_AUC:
        table = np.column_stack([people - with_outcome, with_outcome])
        notes = [Statement.of("risk_auc_from_bands")]
    return estimate(area_under_curve(table), Statement.of("risk_auc_one_sided")), notes


def _typical_score(view: View, start: float, end: float) -> float:
    scores, people = view.by_score
    inside = (start <= scores) & (scores < end)
    scores, weights = scores[inside], people[inside].sum(1)
    if len(scores) >= _SCORES_TO_BLUR_MEAN:
        return float(f"{np.average(scores, weights=weights):.3g}")
    return float(f"{np.quantile(scores, 0.5, weights=weights, method='inverted_cdf'):.3g}")


def _score(view: View, value: float) -> str:
    return view.levels[int(value)] if view.levels else np.format_float_positional(value, trim="-")


def _label(view: View, start: float, end: float) -> str:
    if view.levels:
        start, end = max(start, 0), min(end, len(view.levels))
    scores = view.by_score[0]
    if len(inside := scores[(start <= scores) & (scores < end)]) == 1:
        return _score(view, inside[0])
    is_whole = bool((scores == scores.round()).all())
    first, last = (np.ceil(start), np.ceil(end) - 1) if is_whole else (start, end)
    first, last = (_score(view, each) if np.isfinite(each) else None for each in (first, last))
    return say("risk_band", first=first, last=last, is_whole=is_whole)
