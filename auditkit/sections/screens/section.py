"""The section's record, and its answer on page one."""

from auditkit.core.results import Estimate, Gauge, Headline, Statement
from auditkit.core.section import Section, Step
from auditkit.results import Results
from auditkit.sections.screens.analysis import screen_data
from auditkit.sections.screens.results import Screens

_NO_FAULT = ("filtered_out", "outside_period", "sum_of_areas", "sum_of_categories", "repeated_id")


def _stands_for_crime(results: Results) -> bool:
    """Whether police activity is taken for crime. Stops that are counted as stops are no fault."""
    item = results.checklist["police_generated_data"]
    is_hidden = any(each.concern == "police_activity" for each in results.findings)
    return is_hidden or bool(item.found or item.contradictions)


def _headline(results: Results) -> Headline | None:
    ledgers = [
        ledger
        for ledger in results.inputs.values()
        if ledger.kind not in ("areas", "residents", "addresses")
    ]
    used = sum(each.rows_used for each in ledgers)
    unasked = sum(each.excluded.get(reason, 0) for each in ledgers for reason in _NO_FAULT)
    read = sum(each.rows_read for each in ledgers) - unasked
    if not read:
        return None
    faults = [finding for finding in results.data_findings() if finding.severity != "note"]
    serious = [finding for finding in faults if finding.severity == "serious"]
    answer = [Statement.of("data_rows", read=read, used=used)]
    if serious:
        answer.append(serious[0].statement)
    screens = dict.fromkeys(
        screen
        for each in results.screens.values()
        for screen, status in each.statuses.items()
        if status == "flagged"
    )
    if not _stands_for_crime(results):
        screens.pop("police_activity", None)
    if screens and not serious:
        answer.append(Statement.of("data_flagged", screens=list(screens)))
    elif len(faults) > bool(serious) or not faults:
        others = len(faults) - bool(serious)
        answer.append(Statement.of("data_faults", faults=others, are_further=bool(serious)))
    short = "short_minor_faults" if screens else "short_no_faults"
    short = "short_serious_faults" if serious else "short_some_faults" if faults else short
    if short == "short_no_faults" and not any(each.kind == "events" for each in ledgers):
        short = "short_little_to_check"
    share = used / read
    return Headline(
        question=Statement.of("question_data"),
        short=Statement.of(short),
        answer=answer,
        gauge=Gauge(
            kind="share",
            estimate=Estimate(value=share),
            caption=Statement.of("gauge_rows", share=share),
        ),
    )


SECTION = Section(
    "screens",
    results=Screens,
    analysis=Step(screen_data, needs=("outcomes",)),
    headlines={"data": _headline},
    chapters=("chapter:CHAPTER",),
)
