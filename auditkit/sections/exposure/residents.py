"""The areas whose residents are compared, and each group's part of what was counted."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from auditkit.core.arrays import Floats, Integers, Mask
from auditkit.core.errors import AuditError, Key
from auditkit.core.results import Estimate
from auditkit.core.small_counts import as_read, is_small_group, rounded, shown
from auditkit.core.wording import say
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.datasets.areas import Areas
from auditkit.inputs.spec import crime_and_places
from auditkit.sections.exposure.burden import Burden
from auditkit.sections.exposure.results import Against, Group, IncomeBand, Kind, Verdict, Yardstick
from auditkit.sections.exposure.spec import ExposureSpec
from auditkit.sections.exposure.verdict import judge
from auditkit.stats.spatial import census_error, exposure

_NAMES_A_SHARE = re.compile(r"%|pct|percent|share|(?<![a-z])(prop|frac)|\dPE$", re.IGNORECASE)
# In smaller areas, true counts may well add up to about 100.
_POPULOUS = 200
# A figure is an equation in the areas' counts. With fewer unknowns, a reader could solve it.
_MANY_AREAS = 50
_WIDTH_STEP = 1.1
# On the log scale. A wider range says nothing more, and could overflow.
_FURTHEST = 30


class _Rate(NamedTuple):
    estimates: Floats
    """From every area, and then without each block of them."""
    is_rounded: bool = False
    slopes: Floats | None = None
    """Of its log on each group's count in each area. None where the census gave no margins."""


def residents_of(inputs: Inputs, entry: ExposureSpec, key: Key) -> Areas:
    homes = inputs.areas(entry.residents)
    if homes.population is None or not (homes.population > 0).any():
        fix = f"Name a column of residents in data.{entry.residents}.residents.columns.population."
        raise AuditError(f'"{entry.residents}" has no population.', fix, (*key, "residents"))
    _require_counts(homes, inputs.spec.data[entry.residents], entry.residents)
    return homes


def reference_of(typed: str | None, homes: Areas) -> str | None:
    groups = homes.groups
    if typed is None:
        return max(groups, key=lambda label: float(np.nansum(groups[label].count)), default=None)
    alike = (label for label in groups if label.casefold() == typed.casefold())
    return typed if typed in groups else next(alike, None)


def _require_counts(homes: Areas, dataset: object, name: str) -> None:
    """Percentages would pass for counts, and weigh every area as if it were the same size."""
    assert isinstance(dataset, crime_and_places.Areas)
    assert dataset.residents
    for label, column in dataset.residents.groups.items():
        group, header = homes.groups[label], column if isinstance(column, str) else column.count
        assert group.of is not None
        key = ("data", name, "residents", "groups", label)
        most, is_fractional = np.nanmax(group.count), (np.nan_to_num(group.count) % 1).any()
        is_named = most <= 100 and _NAMES_A_SHARE.search(header)
        if is_named or (most <= 1 and is_fractional) or (most <= 100 and _add_up_to_100(homes)):
            fix = "Give a column of counts: each share times the area's population."
            raise AuditError(f'"{header}" holds shares, not numbers of residents.', fix, key)
        if np.nansum(group.count - group.of) > 0:
            fix = "Check both columns. For a group out of another total, use count and of."
            raise AuditError(
                f'"{header}" counts more than the total that it is a part of.', fix, key
            )


def _add_up_to_100(homes: Areas) -> bool:
    assert homes.population is not None
    parts = [each.count for each in homes.groups.values() if each.of is homes.population]
    sums = np.nansum(parts, axis=0)[homes.population > _POPULOUS] if parts[1:] else np.empty(0)
    return bool(len(sums) > 1 and sums.max() <= 101 and np.median(sums) >= 80)


def _as_ranked(burden: Burden) -> Floats:
    """Among few areas, the order of the exact counts would tell a reader too much of them."""
    is_few = burden.kind == "events" and np.count_nonzero(burden.counts) < _MANY_AREAS
    return as_read(burden.counts) if is_few else burden.counts


def _rests_on_few(weights: Floats, events: Floats) -> bool:
    """By Kish's effective number of the areas whose counts a weighted sum depends on."""
    unknown = weights[events > 0]
    return bool(unknown.sum() ** 2 < _MANY_AREAS * (unknown**2).sum())


@dataclass(frozen=True, eq=False)
class Inhabited:
    """A burden in the areas that have residents. Every array has an entry for each of those."""

    homes: Areas
    kind: Kind
    mask: Mask
    residents: Floats
    block: Integers
    counts: Floats
    """As they are ranked."""
    rates: Floats

    @classmethod
    def of(cls, homes: Areas, burden: Burden) -> "Inhabited":
        assert homes.population is not None
        mask, centres = homes.population > 0, None
        if homes.shapes is not None:
            centres = shapely.get_coordinates(shapely.centroid(homes.shapes[mask]))
        block = exposure.blocks_of(centres, [homes.ids[each] for each in np.flatnonzero(mask)])
        residents, counts = homes.population[mask], burden.counts[mask]
        rates = counts if burden.kind == "deployment" else counts / residents
        return cls(homes, burden.kind, mask, residents, block, _as_ranked(burden)[mask], rates)

    def members(self, label: str) -> Floats:
        return np.nan_to_num(self.homes.groups[label].count[self.mask])

    def margins(self, label: str) -> Floats:
        """NaN if the group has none. A blank among others is taken to be as large as any."""
        if (margins := self.homes.groups[label].margin) is None:
            return np.full(len(self.residents), np.nan)
        return np.nan_to_num(margins[self.mask], nan=np.nanmax(margins))

    def group(self, label: str, reference: str, yardsticks: dict[Yardstick, Floats]) -> Group:
        members, base, group = self.members(label), self.members(reference), self._out_of(label)
        shares = np.where(group > 0, self.homes.groups[label].count[self.mask], np.nan) / group
        known, is_few = np.isfinite(shares), bool(is_small_group(members.sum()))
        own, theirs = (self._of_group(self.rates, each, self.kind) for each in (label, reference))
        why = "exposure_too_few" if members.any() else "exposure_no_members"
        why = "exposure_few_members" if is_few else why
        why = why if self.rates.any() else "exposure_none_placed"
        against = {}
        for name, counts in yardsticks.items():
            kind: Kind = "events" if name == "crime" else "predictions"
            rates = counts[self.mask] / self.residents
            top, bottom = (self._of_group(rates, each, kind) for each in (label, reference))
            against[name] = Against(
                ratio=self._counted_ratio(top, bottom, why),
                excess=_ratio(_over(own, theirs), _over(top, bottom), why),
            )
        is_hidden = np.isnan(own.estimates[0]) and members.any()
        ratio, is_compared = self._counted_ratio(own, theirs, why), label != reference
        return Group(
            verdict=self._verdict(own, theirs, ratio, members, base) if is_compared else None,
            members=None if is_few else members.sum(),
            share_of_residents=None if is_few else _mean(shares[known], group[known]),
            share_where_it_fell=None if is_hidden else self._share_where_it_fell(shares),
            reason=say(why) if is_few else None,
            has_own_base=not np.array_equal(group, self._out_of(reference), equal_nan=True),
            per_resident=self._counted(own, why),
            ratio=ratio,
            citywide_ratio=_ratio(own, theirs, why),
            rank_correlation=Estimate.undefined(why) if is_few else self.correlation(shares),
            against=against,
        )

    def income_bands(self) -> list[IncomeBand]:
        if self.homes.income is None:
            return []
        income = self.homes.income[self.mask]
        band = exposure.income_bands(income, self.residents)
        masks = [band == each for each in np.unique(band[band >= 0])]
        members = [self.residents * each for each in masks]
        rates = [self._per_member(self.rates, each, self.kind) for each in members]
        return [
            IncomeBand(
                lowest=income[mask].min(),
                highest=income[mask].max(),
                per_resident=self._counted(rate, "exposure_too_few"),
                ratio=(ratio := self._counted_ratio(rate, rates[-1], "exposure_too_few")),
                citywide_ratio=_ratio(rate, rates[-1]),
                verdict=self._verdict(rate, rates[-1], ratio, people, members[-1]),
            )
            for mask, people, rate in zip(masks, members, rates, strict=True)
        ]

    def correlation(self, shares: Floats) -> Estimate:
        found = exposure.correlation_interval(
            exposure.rank_correlation(self.counts, shares, self.block)
        )
        if not np.isfinite(found.value):
            return Estimate.undefined("exposure_no_variation")
        return Estimate.of(found)

    def _out_of(self, label: str) -> Floats:
        out_of = self.homes.groups[label].of
        assert out_of is not None
        return out_of[self.mask]

    def _verdict(
        self, own: _Rate, theirs: _Rate, ratio: Estimate, members: Floats, others: Floats
    ) -> Verdict:
        total, chance = float(self.rates @ self.residents), 0.0
        if self.kind == "events" and total:
            chance = exposure.chance_error(members, others, self.residents, total)
        overall = total / self.residents.sum()
        return judge(own.estimates[0], theirs.estimates[0], ratio, overall, chance)

    def _counted(self, rate: _Rate, why_not: str) -> Estimate:
        """With the census's error as its range."""
        if not np.isfinite(value := rate.estimates[0]):
            return Estimate.undefined(why_not)
        if rate.slopes is None:
            return Estimate(value=value)
        margins = np.nan_to_num([self.margins(each) for each in self.homes.groups])
        members = np.array([self.members(each) for each in self.homes.groups])
        reach = census_error.log_margin(rate.slopes, margins, members)
        return with_range(value, reach, rate.is_rounded)

    def _counted_ratio(self, top: _Rate, bottom: _Rate, why_not: str) -> Estimate:
        return self._counted(_over(top, bottom), _why_no_ratio(top, bottom, why_not))

    def _of_group(self, rates: Floats, label: str, kind: Kind) -> _Rate:
        groups, members = self.homes.groups, self.members(label)
        rate = self._per_member(rates, members, kind)
        if groups[label].margin is None:
            return rate
        is_own = np.array([each == label for each in groups])
        is_resident = np.array([each.of is self.homes.population for each in groups.values()])
        is_in_base = is_resident & (kind != "deployment")
        slopes = census_error.rate_slopes(rates, self.residents, members, is_own, is_in_base)
        return rate._replace(slopes=slopes)

    def _per_member(self, rates: Floats, members: Floats, kind: Kind) -> _Rate:
        """NaN where it would describe too few."""
        found = exposure.per_member(rates, members, self.block)
        borne, counts = round(float(rates @ members), 6), (rates * self.residents).round(6)
        if is_small_group(members.sum()) or (kind == "deployment" and is_small_group(borne)):
            return _Rate(np.full_like(found, np.nan))
        if kind == "events" and _rests_on_few(members / self.residents, counts):
            return _Rate(found * rounded(borne) / borne, is_rounded=True)
        return _Rate(found)

    def _share_where_it_fell(self, shares: Floats) -> float | None:
        known = np.isfinite(shares)
        shares, borne = shares[known], (self.rates * self.residents)[known]
        if self.kind == "events" and _rests_on_few(shares, borne):
            part, whole = (shown(round(float(each), 6)) for each in (shares @ borne, borne.sum()))
            return part / whole if part and whole else None
        return _mean(shares, borne)


@np.errstate(divide="ignore", invalid="ignore")
def _over(top: _Rate, bottom: _Rate) -> _Rate:
    ratios = np.where(np.isfinite(bottom.estimates), top.estimates / bottom.estimates, np.nan)
    slopes = None if top.slopes is None or bottom.slopes is None else top.slopes - bottom.slopes
    return _Rate(ratios, top.is_rounded or bottom.is_rounded, slopes)


def with_range(value: float, reach: float, is_rounded: bool = False) -> Estimate:
    """`reach` is half the interval's width on the log scale, or NaN for no interval."""
    if is_rounded and reach > 0:
        # The exact width would be one more equation in the exact counts.
        reach = _WIDTH_STEP ** np.round(np.log(reach) / np.log(_WIDTH_STEP))
    return Estimate.of([value, *value * np.exp(np.array([-1, 1]) * min(reach, _FURTHEST))])


def _ratio(top: _Rate, bottom: _Rate, why_not: str = "exposure_too_few") -> Estimate:
    """With the block jackknife's range."""
    rate = _over(top, bottom)
    if not np.isfinite(rate.estimates[0]):
        return Estimate.undefined(_why_no_ratio(top, bottom, why_not))
    value, _, high = exposure.rate_interval(rate.estimates)
    return with_range(value, np.log(high / value) if value else np.nan, rate.is_rounded)


def _why_no_ratio(top: _Rate, bottom: _Rate, otherwise: str) -> str:
    is_one_sided = bottom.estimates[0] == 0 and top.estimates[0] > 0
    return "exposure_reference_has_none" if is_one_sided else otherwise


def _mean(values: Floats, weights: Floats) -> float | None:
    return float(values @ weights / weights.sum()) if weights.any() else None
