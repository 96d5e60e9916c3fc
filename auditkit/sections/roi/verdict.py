"""The balance in words. Every sentence is chosen from the verdict and its numbers."""

from collections.abc import Iterator

from auditkit.core.errors import nearest
from auditkit.core.results import Finding, Statement
from auditkit.sections.claims.rule import Change, judge
from auditkit.sections.outcomes.results import Outcome
from auditkit.sections.outcomes.verdict import answer_of
from auditkit.sections.roi.balance import cash_total
from auditkit.sections.roi.effects import is_crime
from auditkit.sections.roi.results import Crime, Roi, Target
from auditkit.sections.roi.spec import RoiSpec
from auditkit.spec import Spec


def in_words(roi: Roi) -> Roi:
    lead = roi.crimes.get(roi.leading_crime or "")
    words = {"answer": list(_answer(roi, lead)), "commentary": list(_commentary(roi))}
    return roi.model_copy(update=words | {"remedy": _remedy(roi, lead)})


def _answer(roi: Roi, lead: Crime | None) -> Iterator[Statement]:
    saved = roi.cash_saved + roi.time_value
    if roi.total_cost is None:
        if roi.savings:
            yield Statement.of(
                "roi_saving_alone",
                cash=roi.cash_saved,
                time=roi.time_value,
                hours=roi.hours_freed,
                currency=roi.currency,
            )
        is_listed = any(each.kind != "false_alarms" for each in roi.costs)
        yield Statement.of("roi_unpriced_costs" if is_listed else "roi_no_cost")
        return
    is_yearly = not roi.period and any(each.per for each in (*roi.costs, *roi.savings))
    yield Statement.of(
        "roi_cost",
        cost=roi.total_cost,
        saved=saved,
        currency=roi.currency,
        has_cash=bool(roi.cash_saved),
        has_time=bool(roi.time_value),
        is_yearly=is_yearly,
        yearly=roi.yearly_cost,
        counts_time=any(each.kind == "time" and each.amount for each in roi.costs),
        is_discounted=roi.is_discounted,
    )
    social, net = roi.social_value, roi.net_benefit
    if roi.tipping_share is not None and roi.verdict != "not_shown":
        yield Statement.of(
            "roi_unless_moved",
            is_firm=roi.verdict == "paid_off_unless_moved",
            share=roi.tipping_share,
            labels=roi.local_falls,
            net=net,
            currency=roi.currency,
        )
    elif social.value is not None and net.value is not None:
        yield Statement.of(
            "roi_balance",
            social=abs(social.value),
            is_net=all(each.is_net for each in roi.crimes.values() if each.is_counted),
            is_harm=social.value < 0,
            net=net,
            currency=roi.currency,
        )
    elif lead and lead.is_counted:
        yield Statement.of("roi_unpriced_change", label=lead.label, change=lead.difference.value)
    elif lead and lead.status == "withheld":
        yield lead.standing
    else:
        is_measured = lead and lead.status != "no_data"
        is_mismatch = lead and lead.status == "other_period"
        yield Statement.of(
            "roi_none_counted",
            is_measured=bool(is_measured),
            is_mismatch=bool(is_mismatch),
            may_have_moved=bool(lead and lead.status == "may_have_moved"),
            may_have_moved_in=bool(lead and lead.status == "may_have_moved_in"),
        )
        if lead and lead.break_even:
            yield _break_even(lead)
    if rises := [each for each in roi.unpriced_rises if not (lead and each == lead.label)]:
        yield Statement.of("roi_rise_left_out", labels=rises)


def _break_even(crime: Crime) -> Statement:
    needed, change = crime.break_even or 0, crime.difference
    place = None
    if change.low is not None and change.high is not None:
        place = "above" if needed > change.high else "below" if needed < change.low else "within"
    return Statement.of("roi_break_even", label=crime.label, needed=needed, place=place)


def _commentary(roi: Roi) -> Iterator[Statement]:
    if roi.local_falls:
        yield Statement.of("roi_condition", cautious_share=roi.cautious_tipping_share)
    if (ratio := roi.benefit_cost_ratio).value is not None:
        yield Statement.of("roi_ratio", ratio=ratio)
    if roi.total_cost and roi.spent and (roi.social_value.value or roi.time_value):
        left = roi.spent - cash_total(roi.savings)
        yield Statement.of("roi_budget", amount=abs(left), currency=roi.currency, is_cost=left > 0)
    if each := roi.cost_per_crime_prevented:
        yield Statement.of("roi_cost_each", cost=each, currency=roi.currency)
    if roi.total_cost is not None and (others := roi.scenarios[1:]):
        differ = sum(each.verdict != roi.verdict for each in others)
        if differ or roi.verdict != "not_shown":
            yield Statement.of("roi_sensitivity", tried=len(others), differ=differ)


def _remedy(roi: Roi, lead: Crime | None) -> Statement | None:
    if roi.total_cost is None:
        return Statement.of("missing_roi")
    if roi.verdict != "not_shown":
        return None
    if lead is None or lead.status == "no_data":
        return Statement.of("roi_remedy_records", has_price=bool(lead and lead.price))
    if lead.is_counted:
        return Statement.of("roi_remedy_price") if lead.price is None else None
    if lead.status == "withheld":
        return Statement.of("remedy_more_events")
    is_mismatch = lead.status == "other_period"
    return Statement.of("roi_remedy_period" if is_mismatch else "roi_remedy_effect")


def has_unseen_months(spec: Spec, outcome: Outcome) -> bool:
    """Whether part of the period had costs but no count of its benefits."""
    months = sum(point.phase == "after" for point in outcome.series) * outcome.step_months
    is_chosen = spec.deployment and spec.deployment.selection in ("crime_history", "discretion")
    if outcome.design == "waves" and is_chosen and months > 12:
        return True
    phases = "".join(point.phase[0] for point in outcome.series)
    return "l" in phases.partition("a")[2].rpartition("a")[0]


def unpriced_rises(
    roi: RoiSpec, outcomes: dict[str, Outcome], crimes: dict[str, Crime]
) -> list[str]:
    """The outcomes that rose but are not charged to the system."""
    return [
        each.label
        for name, each in outcomes.items()
        if "rose" in (each.verdict, each.net_verdict)
        and not (name in roi.crime_costs and crimes[name].is_counted)
    ]


def cautions(
    spec: Spec, roi: RoiSpec, outcomes: dict[str, Outcome], crimes: dict[str, Crime]
) -> Iterator[Finding]:
    for name in roi.crime_costs:
        outcome = outcomes.get(name)
        if outcome is None:
            if outcomes:
                close = nearest(name, outcomes)
                yield Finding.of("roi_not_an_outcome", "note", "roi", name=name, nearest=close)
        elif not is_crime(outcome):
            yield Finding.of("roi_not_crime", "warning", "roi", label=outcome.label)
        elif has_unseen_months(spec, outcome):
            yield Finding.of("roi_unseen_months", "note", "roi", label=outcome.label)
    measured = {name: each for name, each in outcomes.items() if is_crime(each)}
    priced = [name for name in roi.crime_costs if name in measured and crimes[name].is_counted]
    if len({(spec.outcomes[name].data, spec.outcomes[name].count) for name in priced}) > 1:
        yield Finding.of("roi_separate_files", "warning", "roi")


def target_of(name: str, outcome: Outcome, change: float) -> Target:
    plain = outcome.before_after
    ratio = plain.ratio.value if plain else None
    # A target of no change is a ceiling, unless the outcome was meant to rise.
    direction = Change.by(change).direction or (-1 if outcome.expect == "decrease" else 1)

    def meets(ratio: float) -> bool:
        return round(direction * (ratio - 1 - change), 6) >= 0

    is_met = None if ratio is None else meets(ratio)
    verdict, _ = judge(Change(direction, abs(change)), outcome)
    is_reached = outcome.is_estimate_withheld or meets(outcome.ratio.value or 0)
    if verdict == "supported" and not is_reached:
        verdict = "cannot_tell"  # a target within the range is not thereby met
    count = Statement.of(
        "target_count",
        label=outcome.label,
        target=1 + change,
        ratio=ratio,
        is_met=is_met,
        period=outcome.period,
        plain=plain,
        before=outcome.before,
        after=outcome.plain_after,
    )
    grade = Statement.of("target_design", design=outcome.design, level=outcome.maryland_level)
    finding = answer_of(outcome, with_bare_counts=False)
    return Target(
        outcome=name,
        change=change,
        is_met_by_count=is_met,
        verdict=verdict,
        sentence=[count, *finding, grade],
    )
