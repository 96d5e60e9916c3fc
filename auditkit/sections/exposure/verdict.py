"""Whether a burden fell unevenly, and the sentences that say so.

A count is complete, so a gap is judged by its size. Two things can still leave it open: events so
few that chance could have made the gap, and the census's error in who lives where.
"""

from collections.abc import Mapping
from math import exp, inf
from typing import TypeVar

from auditkit.core.results import Estimate, Statement
from auditkit.sections.exposure.results import (
    VERDICTS,
    Answer,
    Exposure,
    Group,
    PeopleGroup,
    Verdict,
)

# The four-fifths rule, taken both ways.
_UNEVEN_FROM = 1.25
# A ratio is not called even while it could well be this large.
_WIDE = 1.5
_MINOR_SHARE = 0.02
_MOST_OTHERS = 3
MUCH_LEFT_OUT = 0.1

_Group = TypeVar("_Group", Group, PeopleGroup)


def judge(
    own: float, theirs: float, ratio: Estimate, overall: float = 1, chance: float = 0
) -> Verdict:
    """A group's rate against the reference group's. `chance` is the standard error of their
    difference, as a share of the `overall` rate, if events fell on all residents alike."""
    if not own + theirs > 0:
        return "cannot_tell"
    value, reach = ratio.value if ratio.value is not None else inf, 1.96 * chance
    low, high = ratio.low or value, ratio.high or value
    if 1 / _UNEVEN_FROM < value < _UNEVEN_FROM:
        low, high = min(low, value / exp(reach)), max(high, value * exp(reach))
        return "even" if low > 1 / _WIDE and high < _WIDE else "cannot_tell"
    is_firm = abs(own - theirs) > reach * overall and not low <= 1 <= high
    return "uneven" if is_firm else "cannot_tell"


def with_answers(found: Exposure) -> Exposure:
    by_area, by_person = _by_area(found), _by_person(found)
    verdicts = [each.verdict for each in (by_person, by_area) if each]
    verdict = min(verdicts, key=VERDICTS.index)
    return found.model_copy(update={"verdict": verdict, "by_area": by_area, "by_person": by_person})


def _leading(groups: Mapping[str, _Group], reference: str | None) -> tuple[str, _Group] | None:
    """The group whose verdict is everyone's: the one furthest above the reference, else furthest
    below it. A very small group gives way to others, as does one that may overlap the reference."""
    compared = {k: each for k, each in groups.items() if k != reference and each.verdict}

    def weight(entry: tuple[str, _Group]) -> tuple[bool, bool, bool, bool, bool, float]:
        group, ratio = entry[1], entry[1].ratio
        if (value := ratio.value) is None:  # the reference group had none, or they are too few
            value = inf if group.verdict == "uneven" else -inf
        is_below = group.verdict == "uneven" and value < 1
        return (
            group.verdict == "uneven",
            (group.share_of_residents or 0) >= _MINOR_SHARE,
            not (isinstance(group, Group) and group.has_own_base),
            group.verdict == "cannot_tell",
            not is_below,
            -value if is_below else value,
        )

    return max(compared.items(), key=weight, default=None)


def _by_area(found: Exposure) -> Answer:
    if found.is_everywhere:
        return Answer(verdict="cannot_tell", gap=Statement.of("exposure_everywhere"))
    answers = [each for each in (_by_group(found), _by_income(found)) if each]
    if not answers:
        reasons = [each.ratio.why for each in found.groups.values() if each.ratio.why]
        why = Statement.of("exposure_no_gap", reason=reasons[0] if reasons else None)
        return Answer(verdict="cannot_tell", gap=why)
    return max(answers, key=lambda each: each.verdict == "uneven")


def _by_group(found: Exposure) -> Answer | None:
    if not (leading := _leading(found.groups, found.reference_group)):
        return None
    label, group = leading
    what = {"label": found.label, "group": label, "reference": found.reference_group}
    if group.ratio.value is not None:
        gap = Statement.of("exposure_gap", case=found.kind, ratio=group.ratio, **what)
    elif group.verdict == "uneven":
        gap = Statement.of("exposure_one_sided", case=found.kind, **what)
    else:
        return None
    assert group.verdict
    yardstick, crime = None, group.against.get("crime")
    if crime and crime.ratio.value is not None:
        yardstick = Statement.of("exposure_crime_briefly", ratio=crime.ratio)
    extent = _extent(group.verdict, group.ratio, group.citywide_ratio)
    return Answer(
        verdict=group.verdict,
        group=label,
        ratio=group.ratio,
        gap=gap,
        yardstick=yardstick,
        extent=extent,
        others=_others(found.groups, label),
    )


def _others(groups: Mapping[str, _Group], leading: str) -> Statement | None:
    """A reader looks for their own group. A small one is named if it bore more than the leading
    one, which would otherwise be taken for the widest gap."""
    led = groups[leading].ratio.value or 0
    above = {
        label: each.ratio
        for label, each in groups.items()
        if label != leading
        and each.verdict == "uneven"
        and (each.ratio.value or 0) > 1
        and ((each.share_of_residents or 0) >= _MINOR_SHARE or (each.ratio.value or 0) > led > 1)
        and not (isinstance(each, Group) and each.has_own_base)
    }
    widest = sorted(above.items(), key=lambda each: -(each[1].value or 0))[:_MOST_OTHERS]
    return Statement.of("exposure_others", groups=widest) if above else None


def _by_income(found: Exposure) -> Answer | None:
    poorest = found.income_bands[0] if found.income_bands[1:] else None
    if not (poorest and poorest.verdict) or (ratio := poorest.ratio).value is None:
        return None
    return Answer(
        verdict=poorest.verdict,
        ratio=ratio,
        gap=Statement.of("exposure_income_gap", case=found.kind, ratio=ratio, label=found.label),
        extent=_extent(poorest.verdict, ratio, poorest.citywide_ratio),
    )


def _extent(verdict: Verdict, ratio: Estimate, citywide: Estimate | None) -> Statement | None:
    """Whether a gap is found all over the city, or else what leaves it in doubt."""
    if verdict == "cannot_tell":
        return _doubt(ratio)
    if verdict == "even" or citywide is None or ratio.value is None:
        return None
    if citywide.low is None or citywide.high is None:
        return Statement.of("exposure_extent_unknown")
    if citywide.low <= 1 <= citywide.high:
        return Statement.of("exposure_extent_local")
    return Statement.of("exposure_extent_citywide")


def _doubt(ratio: Estimate) -> Statement:
    if ratio.value and judge(ratio.value, 1, ratio) == "cannot_tell":
        return Statement.of("exposure_doubt_census")
    return Statement.of("exposure_doubt_chance")


def _by_person(found: Exposure) -> Answer | None:
    if not found.people:
        return None
    label, group = _leading(found.people, found.reference_group) or (None, None)
    if label is None or not (group and group.verdict) or group.ratio.value is None:
        reasons = [each.ratio.why for each in found.people.values() if each.ratio.why]
        why = Statement.of("exposure_people_no_gap", label=found.label, reason=reasons[0])
        return Answer(verdict="cannot_tell", gap=why)
    what = {"label": found.label, "group": label}
    left_out = found.share_without_group or 0
    gap = Statement.of(
        "exposure_people_gap",
        ratio=group.ratio,
        reference=found.reference_group,
        left_out=left_out if left_out > MUCH_LEFT_OUT else None,
        **what,
    )
    change = None
    if found.launch and group.change and group.change.ratio.value is not None:
        ratio, is_compared = group.change.ratio, found.launch.has_comparison
        is_clear = not (ratio.low or 1) <= 1 <= (ratio.high or 1)
        change = Statement.of(
            "exposure_people_change",
            case="clear" if is_clear else "unclear",
            ratio=ratio,
            is_compared=is_compared,
            **what,
        )
    extent = _doubt(group.ratio) if group.verdict == "cannot_tell" else None
    return Answer(
        verdict=group.verdict,
        group=label,
        ratio=group.ratio,
        gap=gap,
        extent=extent,
        change=change,
        others=_others(found.people, label),
    )
