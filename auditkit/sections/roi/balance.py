"""Costs against benefits, for any discount rate and any prices of crime."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from auditkit.core.errors import AuditError
from auditkit.core.results import Estimate, Statement
from auditkit.sections.roi.horizon import Horizon
from auditkit.sections.roi.prices import Price, PriceLevel
from auditkit.sections.roi.published_prices import MURDER, cost_tables
from auditkit.sections.roi.results import Appraisal, Crime, Line, Scenario, Verdict
from auditkit.sections.roi.spec import Cost, FalseAlarms, Saving, Sized
from auditkit.stats.appraisal import discount_factor

Prices = dict[str, float]
"""By crime, the leading one first."""

USUAL_RATES = (0.0, 0.03, 0.07)


@dataclass(frozen=True)
class Balance:
    horizon: Horizon
    costs: list[Line]
    savings: list[Line]
    crimes: dict[str, Crime]
    has_doubts: bool
    """Whether the ranges could miss a benefit, so that they cannot prove a loss."""
    has_unpriced_rise: bool

    def cost(self, rate: float) -> float | None:
        """False alarms alone are not the cost of a system."""
        is_given = any(
            each.kind != "false_alarms" and each.amount is not None for each in self.costs
        )
        return present_cost(self.costs, self.horizon, rate) if is_given else None

    def break_even(self, price: float, rate: float) -> float | None:
        cost = self.cost(rate)
        if cost is None or not price:
            return None
        left = max(cost - present_saving(self.savings, self.horizon, rate), 0)
        return left / (price * benefit_factor(self.horizon, rate))

    def appraise(self, prices: Prices, rate: float) -> Appraisal:
        cost, saved = self.cost(rate), present_saving(self.savings, self.horizon, rate)
        factor = benefit_factor(self.horizon, rate)
        valued = [(self.crimes[name], price * factor) for name, price in prices.items()]
        social = _social_value(valued)
        if cost is None:
            none = Estimate.undefined("roi_no_cost")
            return Appraisal(
                verdict="no_cost",
                net_cost=None,
                social_value=social,
                net_benefit=none,
                benefit_cost_ratio=none,
                break_even_crimes=none,
            )
        # Where crime was measured and no change established, its part is unknown and not zero.
        is_savings_alone = saved and not any(
            each.is_counted or (name in prices and each.difference.value is not None)
            for name, each in self.crimes.items()
        )
        benefit = Estimate(value=saved) if is_savings_alone else _scaled(social, saved)
        needed = self.break_even(next(iter(prices.values()), 0), rate)
        net, local = (
            _scaled(benefit, -cost),
            _social_value([e for e in valued if e[0].is_local_fall]),
        )
        return Appraisal(
            tipping_share=_share_of(net.value, local.value),
            cautious_tipping_share=_share_of(net.low, local.low),
            verdict=self._verdict(valued, social, local, cost - saved, saved),
            net_cost=cost - saved,
            social_value=social,
            net_benefit=net,
            benefit_cost_ratio=_scaled(benefit, 0, 1 / cost)
            if cost
            else Estimate.undefined("roi_free"),
            break_even_crimes=Estimate.undefined("roi_unpriced")
            if needed is None
            else Estimate(value=needed),
        )

    def _verdict(
        self,
        valued: list[tuple[Crime, float]],
        social: Estimate,
        local: Estimate,
        net_cost: float,
        saved: float,
    ) -> Verdict:
        """`local` is the part of the social value that would be lost if the crime had moved."""
        highs = [(crime.difference.high, price) for crime, price in valued]
        best = [high * price for high, price in highs if high is not None]
        if best and sum(best) < net_cost and not self.has_doubts:
            return "did_not_pay"
        if self.has_unpriced_rise:
            return "not_shown"
        if social.low is not None and social.low > net_cost:
            if social.low - (local.low or 0) < net_cost:
                return "paid_off_unless_moved"
            is_net_gain = (social.value or 0) > (local.value or 0)
            return "paid_off" if is_net_gain else "savings_cover_cost"
        if social.value is not None:
            return "may_have_paid_off" if social.value > net_cost else "not_shown"
        return "savings_cover_cost" if saved and net_cost <= 0 else "not_shown"


def _social_value(valued: list[tuple[Crime, float]]) -> Estimate:
    """Established changes, at their prices. So that counting only the winners cannot flatter the
    total, the harm that the other outcomes may hide lowers its lower limit."""
    if not any(crime.is_counted for crime, _ in valued):
        return Estimate.undefined(valued[0][0].standing if valued else Statement.of("roi_unpriced"))
    value = low = high = 0.0
    for crime, price in valued:
        change = crime.difference
        low += price * ((change.low or 0) if crime.is_counted else min(change.low or 0, 0))
        if crime.is_counted:
            value += price * (change.value or 0)
            high += price * (change.high or 0)
    return Estimate(value=value, low=low, high=high)


def _share_of(gain: float | None, at_stake: float | None) -> float | None:
    """None where there is no gain to lose, or where losing all that is at stake would leave one."""
    return gain / at_stake if gain and at_stake and 0 < gain < at_stake else None


def _scaled(estimate: Estimate, plus: float, times: float = 1.0) -> Estimate:
    ends = estimate.model_dump(include={"value", "low", "high"}, exclude_none=True)
    return (
        Estimate(**{end: (each + plus) * times for end, each in ends.items()}) if ends else estimate
    )


def line_of(item: Sized | FalseAlarms, horizon: Horizon, level: PriceLevel) -> Line:
    if isinstance(item, FalseAlarms):
        hours, stated = item.count * item.minutes / 60 * item.officers, None
    else:
        hours = (item.hours or 0) * item.officers
        stated = item.amount.value if item.amount else None
    if item.hourly_cost:
        stated = hours * item.hourly_cost.value
    times = horizon.times(item.per)
    if item.per and isinstance(item, Saving):
        times *= horizon.share_in_use
    return Line(
        name=item.name,
        kind="false_alarms" if isinstance(item, FalseAlarms) else item.kind,
        per=item.per,
        times=times,
        hours=hours * times or None,
        stated=stated,
        budget=item.budget.value if isinstance(item, Cost) and item.budget else None,
        amount=None if stated is None else level.convert(stated * times, item.price_year),
    )


def cash_total(lines: Iterable[Line]) -> float:
    """What changes hands, as the spec gives it: neither converted nor discounted."""
    return sum(line.spent or 0 for line in lines if line.kind == "cash")


def present_cost(lines: Iterable[Line], horizon: Horizon, rate: float) -> float:
    """A one-off cost falls at the start, and a recurring one evenly throughout."""
    factor = discount_factor(rate, 0, horizon.months / 12)
    return sum((line.amount or 0) * (factor if line.per else 1) for line in lines)


def present_saving(lines: Iterable[Line], horizon: Horizon, rate: float) -> float:
    return sum(line.amount or 0 for line in lines) * benefit_factor(horizon, rate)


def benefit_factor(horizon: Horizon, rate: float) -> float:
    """Benefits are taken to come evenly from the launch on."""
    return discount_factor(rate, horizon.idle_months / 12, horizon.months / 12)


def scenarios(
    balance: Balance, prices: dict[str, Price], with_risk: bool, level: PriceLevel, rate: float
) -> list[Scenario]:
    own = {name: price.whole(with_risk) for name, price in prices.items()}
    tried = [(Statement.of("roi_scenario_own"), own, rate)]
    tables = {}
    for label, table, other in _other_prices(prices, with_risk, level):
        complete = {name: price for name, price in other.items() if price is not None}
        if len(complete) == len(own) and not any(_same(complete, each) for _, each, _ in tried):
            tables[len(tried)] = table
            tried.append((label, complete, rate))
    if balance.horizon.months > 12:
        others = (each for each in USUAL_RATES if each != rate)
        tried += [(Statement.of("roi_scenario_rate", rate=each), own, each) for each in others]
    return [
        Scenario(
            label=label,
            table=tables.get(place),
            price=next(iter(amounts.values()), None),
            **dict(balance.appraise(amounts, its_rate)),
        )
        for place, (label, amounts, its_rate) in enumerate(tried)
    ]


def require_rate_if_decisive(balance: Balance, prices: Prices) -> None:
    if len({balance.appraise(prices, rate).verdict for rate in USUAL_RATES}) > 1:
        raise AuditError(
            "Whether the system repaid its cost turns on the discount rate, and none is given.",
            "Add discount_rate with your funder's or finance office's real rate, such as 3%.",
            ("roi",),
        )


def _other_prices(
    prices: dict[str, Price], with_risk: bool, level: PriceLevel
) -> Iterator[tuple[Statement, str | None, Mapping[str, float | None]]]:
    """Each with its label, and the key of the table that it comes from, if another."""
    for key, table in cost_tables().items():
        others = {name: price.in_table(key, level) for name, price in prices.items()}
        amounts = {name: each.whole(with_risk) for name, each in others.items() if each}
        yield Statement.of("roi_scenario_table", table=table.name), key, amounts
    deaths = {name: 0.0 for name, price in prices.items() if price.offence == MURDER}
    yield (
        Statement.of("roi_scenario_no_homicide"),
        None,
        {name: price.whole(False) for name, price in prices.items()} | deaths,
    )
    yield (
        Statement.of("roi_scenario_tangible"),
        None,
        {name: price.tangible(with_risk) for name, price in prices.items()},
    )
    yield (
        Statement.of("roi_scenario_neither"),
        None,
        {name: price.tangible(False) for name, price in prices.items()} | deaths,
    )


def _same(one: Prices, other: Prices) -> bool:
    return all(abs(price - other[name]) < 1 for name, price in one.items())
