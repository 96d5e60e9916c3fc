"""The section's record, and its answer on page one."""

from auditkit.core.results import Gauge, Headline, Statement
from auditkit.core.section import Section, Step
from auditkit.inputs.catalogue import Inputs
from auditkit.results import Results
from auditkit.sections.design.analysis import counts_police_activity, outcome_findings
from auditkit.sections.outcomes.analysis import analyse_outcomes
from auditkit.sections.outcomes.disclosure import withhold_outcomes
from auditkit.sections.outcomes.in_box import analyse_in_box
from auditkit.sections.outcomes.results import Outcome
from auditkit.sections.outcomes.spec import OutcomeSpec
from auditkit.sections.outcomes.verdict import explain_outcomes
from auditkit.sections.outcomes.verdict_caps import cap_verdicts, doubt_tainted_verdicts
from auditkit.spec import Spec


def headline(results: Results) -> Headline | None:
    """One primary outcome is given in full. Of several, none is put before the others."""
    by_role = (
        [each for each in results.outcomes.values() if each.role == role]
        for role in ("primary", "secondary", "process", "control")
    )
    if not (outcomes := next(filter(None, by_role), None)):
        return None
    first, verdicts = outcomes[0], {each.verdict for each in outcomes}
    answer, gauge = first.answer, None
    if len(outcomes) > 1:
        rows = [
            {"label": each.label, "verdict": each.verdict, "ratio": each.ratio} for each in outcomes
        ]
        answer = [Statement.of("answer_several", outcomes=rows)]
    elif first.ratio.value is not None:
        gauge = Gauge(kind="ratio", estimate=first.ratio, caption=Statement.of("gauge_ratio"))
    short = (
        Statement.of("verdict", case=first.verdict)
        if len(verdicts) == 1
        else Statement.of("short_mixed")
    )
    if len(outcomes) == 1 and first.depends_on_arm:
        short = Statement.of("short_depends_on_arm")
    return Headline(
        question=_question(outcomes),
        short=short,
        answer=answer,
        gauge=gauge,
        missing=next((remedy for each in outcomes for remedy in each.remedies), None),
    )


def _question(outcomes: list[Outcome]) -> Statement:
    """Under a question about crime, a rise in arrests or cases solved reads as a rise in crime."""
    if any(each.design in ("rate", "citywide_rate") for each in outcomes):
        return Statement.of("question_measured", labels=[each.label for each in outcomes])
    if all(each.role == "process" or each.is_police_activity for each in outcomes):
        return Statement.of("question_process")
    return Statement.of("question_outcomes")


def _analyse(spec: Spec, inputs: Inputs, results: Results) -> Results:
    return analyse_in_box(spec, inputs, analyse_outcomes(spec, inputs, results))


def _judge(spec: Spec, results: Results) -> Results:
    """Withholding comes before the words, so that no sentence, sum or claim rests on more than
    may be published."""
    results = results.adding(findings=outcome_findings(spec, results.outcomes))
    for step in (doubt_tainted_verdicts, cap_verdicts, withhold_outcomes, explain_outcomes):
        results = step(spec, results)
    outcomes = {
        name: each.model_copy(
            update={"is_police_activity": counts_police_activity(spec, name, each)}
        )
        for name, each in results.outcomes.items()
    }
    return results.adding(outcomes=outcomes)


SECTION = Section(
    "outcomes",
    spec=OutcomeSpec,
    results=Outcome,
    analysis=Step(_analyse),
    verdict=Step(_judge, needs=("screens", "dosage", "design")),
    headlines={"outcomes": headline},
    chapters=("chapter:CHAPTER",),
)
