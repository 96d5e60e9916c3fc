"""What the whole report is about, its findings in order of weight, and page one's answers."""

from datetime import date
from typing import Any

from auditkit.core.results import Headline, Span, Statement, Topic
from auditkit.results import About, Kind, Results
from auditkit.sections import all_sections
from auditkit.sections.funnels.analysis import follows_people
from auditkit.spec import Spec

_USE: tuple[Topic, ...] = ("dosage", "accuracy", "scores", "alerts", "people", "links")
_BURDEN: tuple[Topic, ...] = ("exposure", "flags")
_ORDER: dict[str, tuple[Topic, ...]] = {
    "oversight": (*_USE, "outcomes", *_BURDEN, "roi", "claims", "exhibits", "data"),
    "funder": ("outcomes", "roi", "claims", *_USE, *_BURDEN, "exhibits", "data"),
    "community": ("claims", *_BURDEN, "outcomes", "roi", *_USE, "exhibits", "data"),
}
# The questions that are put to every audit, and what it takes to answer each.
_QUESTIONS: dict[Topic, tuple[str, str]] = {
    "data": ("question_data", "missing_data"),
    "dosage": ("question_dosage", "missing_dosage"),
    "accuracy": ("question_accuracy", "missing_accuracy"),
    "outcomes": ("question_outcomes", "missing_outcomes"),
    "exposure": ("question_exposure", "missing_exposure"),
    "roi": ("question_roi", "missing_roi"),
}
# Those that arise only for some kinds of system.
_ARISES_FOR: dict[Topic, set[Kind]] = {"dosage": {"places"}, "accuracy": {"places", "people"}}


def about(spec: Spec) -> About:
    period = None
    if spec.deployment and spec.deployment.end is not None:
        period = Span(start=spec.deployment.launch, end=spec.deployment.end)
    return About(
        **spec.model_dump(include={"title", "audience", "paper", "auditor", "funded_by", "as_of"}),
        **spec.system.model_dump(exclude={"name"}),
        system=spec.system.name,
        kinds=_kinds_of(spec),
        translations=sorted({*spec.translations}),
        period=period,
        decision=spec.decision.question if spec.decision else None,
        decision_due=spec.decision.due if spec.decision else None,
    )


def _kinds_of(spec: Spec) -> list[Kind]:
    """What the system picks out, as far as the spec shows."""
    datasets = {each.kind for each in spec.data.values()}
    stated = spec.checklist.get("what_it_predicts")
    choice = stated.choice if stated else None
    sensed = {name for name, each in spec.data.items() if each.origin == "sensor"}
    has_alerts = sensed - {each.data for each in spec.outcomes.values()}
    signs: dict[Kind, object] = {
        "places": choice in ("places", "both") or datasets & {"predictions", "patrols"},
        "people": choice in ("people", "both") or "people" in datasets or spec.risk_scores,
        "alerts": has_alerts
        or not all(follows_people(each, spec) for each in spec.funnels.values()),
    }
    return [kind for kind, sign in signs.items() if sign]


def sum_up(results: Results) -> Results:
    """Page one names the period that was evaluated, which the data may have cut short."""
    findings = results.findings_by_weight()
    about = results.about.model_copy(update={"period": _period(results)})
    return results.model_copy(update={"findings": findings, "about": about})


def _period(results: Results) -> Span | None:
    """All the time that was evaluated, by the first of these sections to have any."""
    sections: list[list[Span | None]] = [
        [each.period for each in results.outcomes.values()],
        [results.about.period],
        [each.period for each in results.forecasts.values()],
        [each.test for each in results.benchmarks.values()],
        [
            e.period
            for e in results.exhibits.values()
            if e.period and isinstance(e.period.start, date)
        ],
    ]
    for section in sections:
        if spans := [each for each in section if each]:
            ends: list[Any] = [end for each in spans for end in (each.start, each.end)]
            return Span(start=min(ends), end=max(ends))
    return None


def write_headlines(results: Results) -> Results:
    answers = {topic: _answer(topic, results) for topic in _ORDER[results.about.audience]}
    return results.adding(headlines={topic: each for topic, each in answers.items() if each})


def _answer(topic: Topic, results: Results) -> Headline | None:
    """The section named for the question speaks, or else the first that can."""
    able = [each for each in all_sections() if topic in each.headlines]
    for section in sorted(able, key=lambda each: each.name != topic):
        prefix = f"{section.name}."
        barred = [why for path, why in results.barred.items() if path.startswith(prefix)]
        if found := section.headlines[topic](results):
            others = [Statement.of("barred_besides", **why.values) for why in barred[:1]]
            return found.model_copy(update={"answer": [*found.answer, *others]})
        if barred and (question := _question_of(topic, section.name, results)):
            return Headline(
                question=question,
                short=Statement.of("barred_short"),
                answer=barred[:1],
                missing=Statement.of("remedy_whole_export"),
            )
    return _not_assessed(topic, results.about.kinds) if topic in _QUESTIONS else None


def _question_of(topic: Topic, section: str, results: Results) -> Statement | None:
    """The question to which a section's barred entries would have spoken."""
    if topic in _QUESTIONS:
        return Statement.of(_QUESTIONS[topic][0])
    if topic == "exhibits":
        return Statement.of("question_exhibits")
    is_own = topic == ("alerts" if "alerts" in results.about.kinds else "people")
    return Statement.of("question_funnel", case=topic) if section == "funnels" and is_own else None


def _not_assessed(topic: Topic, kinds: list[Kind]) -> Headline:
    question, needs = map(Statement.of, _QUESTIONS[topic])
    applies = not kinds or bool(_ARISES_FOR.get(topic, {*kinds}) & {*kinds})
    return Headline(
        question=question,
        short=Statement.of("short_not_assessed" if applies else "short_not_applicable"),
        answer=[],
        missing=needs if applies else None,
        is_assessed=False,
        applies=applies,
    )
