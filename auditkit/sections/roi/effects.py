"""Which changes in crime may be set against the cost."""

from typing import Any

from auditkit.core.results import Estimate, Statement
from auditkit.sections.outcomes.results import Outcome
from auditkit.sections.outcomes.spec import MINUTES_A_DAY, Hours, OutcomeSpec
from auditkit.sections.roi.horizon import Horizon
from auditkit.sections.roi.results import Crime, Status
from auditkit.spec import Spec
from auditkit.stats.appraisal import events_prevented


def is_crime(outcome: Outcome) -> bool:
    """Not police activity, a control, or something that the system was meant to raise."""
    return outcome.role in ("primary", "secondary") and outcome.expect == "decrease"


def in_order(outcomes: dict[str, Outcome], priced: set[str]) -> dict[str, Outcome]:
    """Of two that overlap, the earlier counts. No effect has a say in the order."""

    def rank(name: str) -> tuple[bool, bool, float]:
        outcome = outcomes[name]
        return name not in priced, outcome.role != "primary", -(outcome.before or 0)

    return {name: outcomes[name] for name in sorted(outcomes, key=rank) if is_crime(outcomes[name])}


def crimes_of(
    spec: Spec, outcomes: dict[str, Outcome], horizon: Horizon, nets_falls: bool = True
) -> dict[str, Crime]:
    """Without `nets_falls`, a fall is the treated areas' own unless the neighbours clearly rose."""
    crimes: dict[str, Crime] = {}
    for name, outcome in outcomes.items():
        twins = (
            outcomes[other].label
            for other, crime in crimes.items()
            if crime.difference.value is not None
            and may_overlap((spec.outcomes[name], spec.outcomes[other]), (outcome, outcomes[other]))
        )
        if twin := next(twins, None):
            crimes[name] = unmeasured(outcome.label, "overlaps", other=twin)
        elif not horizon.matches(outcome):
            crimes[name] = unmeasured(outcome.label, "other_period", period=outcome.period)
        else:
            crimes[name] = _measured(outcome, nets_falls)
    return crimes


def unmeasured(label: str, status: Status, **values: Any) -> Crime:
    why = Statement.of("roi_standing", case=status, **values)
    return Crime(label=label, difference=Estimate.undefined(why), status=status, standing=why)


def _measured(outcome: Outcome, nets_falls: bool) -> Crime:
    status, is_net = _status(outcome), outcome.net_verdict is not None
    if status in ("fell", "rose") and not _is_offset(outcome):
        # A firm change in the treated areas is not undone by an unclear figure for a wider area.
        is_usable = outcome.net_observed is not None and (nets_falls or status == "rose")
        is_net = is_usable and outcome.net_verdict == status
    if outcome.is_estimate_withheld or (is_net and outcome.net_observed is None):
        return unmeasured(outcome.label, "withheld")
    observed, expected, ratio = (
        (outcome.net_observed, outcome.net_expected, outcome.net_ratio)
        if is_net
        else (outcome.observed, outcome.expected, outcome.ratio)
    )
    if observed is None or expected is None or ratio.low is None or ratio.high is None:
        return unmeasured(outcome.label, "no_estimate")
    value, low, high = events_prevented(observed, expected, ratio.low, ratio.high)
    return Crime(
        label=outcome.label,
        difference=Estimate(value=value, low=low, high=high),
        expected=expected,
        is_net=is_net,
        status=status,
        is_counted=status in ("fell", "rose"),
        standing=Statement.of(
            "roi_standing",
            case=status,
            is_net=is_net,
            verdict=outcome.verdict,
            spillover=outcome.spillover,
        ),
    )


def _is_offset(outcome: Outcome) -> bool:
    """Whether the neighbours clearly went the other way."""
    if outcome.verdict == "fell":
        return outcome.spillover == "displacement" or outcome.net_verdict == "rose"
    return outcome.spillover == "diffusion" or outcome.net_verdict == "fell"


def _status(outcome: Outcome) -> Status:
    stands = outcome.net_verdict == outcome.verdict or not _is_offset(outcome)
    if outcome.verdict == "fell":
        return "fell" if stands else "may_have_moved"
    if outcome.verdict == "rose":
        return "rose" if stands else "may_have_moved_in"
    return "no_comparison" if outcome.maryland_level == 1 else "not_established"


def total_prevented(crimes: list[Crime]) -> Estimate:
    """Limits are added, which holds however the errors are related.

    A range that lies clear of zero reads as a finding, so it is given only where it is one.
    """
    measured = [each for each in crimes if each.difference.value is not None]
    if not measured:
        return (crimes[0] if crimes else unmeasured("", "no_data")).difference
    value, low, high = (
        sum(getattr(each.difference, end) for each in measured) for end in ("value", "low", "high")
    )
    doubtful = [each for each in measured if not each.is_counted]
    if doubtful and not low <= 0 <= high:
        counted = [each for each in measured if each.is_counted]
        return total_prevented(counted) if counted else Estimate.undefined(doubtful[0].standing)
    return Estimate(value=value, low=low, high=high)


def may_overlap(specs: tuple[OutcomeSpec, OutcomeSpec], found: tuple[Outcome, Outcome]) -> bool:
    """Rows of one dataset are taken to overlap unless a filter plainly keeps them apart.

    Separate files or count columns overlap only where they name the same category.
    """
    one, other = specs
    kinds = [{name.casefold() for name in each.categories} for each in found]
    if _apart(*kinds):
        return False
    if (one.data, one.count) != (other.data, other.count) and not all(kinds):
        return False
    return not (
        _apart(set(one.time.weekdays or ()), set(other.time.weekdays or ()))
        or _apart(_minutes(one.time.hours), _minutes(other.time.hours))
        or any(_exclusive(rule, other.where.get(column)) for column, rule in one.where.items())
    )


def _apart(one: set[Any], other: set[Any]) -> bool:
    """An empty set stands for no filter at all."""
    return bool(one and other) and one.isdisjoint(other)


def _minutes(hours: Hours | None) -> set[int]:
    if not hours:
        return set()
    stop = hours.end + MINUTES_A_DAY * (hours.end < hours.start)
    return {minute % MINUTES_A_DAY for minute in range(hours.start, stop)}


def _exclusive(one: Any, other: Any) -> bool:
    if not (isinstance(one, list) and isinstance(other, list)) or "*" in "".join(one + other):
        return False
    return _apart({each.casefold() for each in one}, {each.casefold() for each in other})
