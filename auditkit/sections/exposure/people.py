"""Stops or arrests by the person's own group, and how they changed at launch."""

from dataclasses import dataclass, field
from datetime import date, timedelta

import numpy as np
import polars as pl

from auditkit.core.arrays import Floats
from auditkit.core.errors import AuditError, Key, suggestion
from auditkit.core.results import Estimate, Span, Statement
from auditkit.core.small_counts import is_small, is_small_group, rounded, shown, withheld
from auditkit.geo.polygons import share_covered
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.datasets.areas import Areas
from auditkit.inputs.datasets.records import Records
from auditkit.inputs.values import text
from auditkit.sections.exposure.burden import can_be_placed, during, placed_events, treated_areas
from auditkit.sections.exposure.group_labels import UNKNOWN, match_labels
from auditkit.sections.exposure.residents import Inhabited, with_range
from auditkit.sections.exposure.results import Change, Launch, PeopleGroup
from auditkit.sections.exposure.spec import ExposureSpec
from auditkit.sections.exposure.verdict import MUCH_LEFT_OUT, judge
from auditkit.stats.spatial import census_error
from auditkit.stats.spatial.exposure import change_margin

OTHER = "Other labels"
_MOST_LABELS = 12
_STRETCHES = 6


@dataclass(frozen=True)
class ByPerson:
    groups: dict[str, PeopleGroup] = field(default_factory=dict)
    share_without_group: float | None = None
    launch: Launch | None = None
    choices: list[Statement] = field(default_factory=list)


def by_person(
    inputs: Inputs, entry: ExposureSpec, lived_in: Inhabited, reference: str | None, key: Key
) -> ByPerson:
    if lived_in.kind != "events" or "group" not in inputs.records(entry.data).typed:
        if entry.group_labels:
            fix = f"Add group to data.{entry.data}.columns, or remove this key."
            message = f'"{entry.data}" does not give each person\'s group.'
            raise AuditError(message, fix, (*key, "group_labels"))
        return ByPerson()
    homes = lived_in.homes
    rows, choices = _within(inputs, entry, homes, key)
    every_label = inputs.records(entry.data).typed["group"].unique().cast(pl.String).to_list()
    meant = _meanings(every_label, entry, homes, key)
    labels = _named(rows, meant)
    totals = labels.group_by("name").agg(pl.col("count").sum().round(6).clip(0))
    counts = dict(totals.sort("count", "name", descending=[True, False]).iter_rows())
    recorded = [each for each in homes.groups if each in meant.values() and each != UNKNOWN]
    if unseen := [each for each in homes.groups if each not in recorded]:
        choices.append(Statement.of("exposure_people_unseen", groups=unseen))
    launch, changes = _changes(inputs, entry, homes, meant, recorded, key)
    if isinstance(launch, Statement):
        choices.append(launch)
    counted = {name: counts.get(name, 0) for name in recorded}
    others = {name: count for name, count in counts.items() if name not in counted}
    groups, common = {}, labels.filter(~is_small(labels["count"]), pl.col("count") > 0)
    for name, count in (counted | others).items():
        spellings = common.filter(name=name)
        groups[name] = _group(name, count, counted, lived_in, reference).model_copy(
            update={
                "labels": sorted(filter(None, spellings["label"]))[:_MOST_LABELS],
                "change": changes.get(name),
            }
        )
    left_out, whole = (np.nansum(rounded([*each.values()])) for each in (others, counts))
    return ByPerson(
        groups,
        float(left_out / whole) if whole else None,
        launch if isinstance(launch, Launch) else None,
        choices,
    )


def _within(
    inputs: Inputs, entry: ExposureSpec, homes: Areas, key: Key
) -> tuple[pl.DataFrame, list[Statement]]:
    """The rows, each counting as far as it lies in the residents' areas. A row with no place is
    taken to lie in them, unless many of the others do not."""
    rows, layer = placed_events(inputs, entry, homes, key, entry.areas)
    rows = during(rows, "time", entry.period, key)
    inside = np.ones(len(layer))
    if layer is not homes and homes.shapes is not None:
        inside = share_covered(homes.shapes, layer.shapes_in(homes.crs))
    share = pl.Series(inside).gather(rows["area"]).fill_null(0)
    is_placed = _has_place(rows)
    if is_placed.all():
        return rows.with_columns(pl.col("count") * share), []
    placed = rows["count"] * is_placed
    is_kept = (placed * share).sum() >= (1 - MUCH_LEFT_OUT) * float(placed.sum())
    choice = Statement.of("exposure_people_unplaced", case="kept" if is_kept else "left_out")
    return rows.with_columns(pl.col("count") * share.set(~is_placed, int(is_kept))), [choice]


def _has_place(rows: pl.DataFrame) -> pl.Series:
    return rows["area"].is_not_null() | rows.get_column("x", default=rows["area"]).is_not_null()


def _meanings(
    labels: list[str], entry: ExposureSpec, homes: Areas, key: Key
) -> dict[str, str | None]:
    names, typed = [*homes.groups, UNKNOWN], {}
    for name, patterns in entry.group_labels.items():
        if (place := text.find(text.strings([name]), names)[0]) is None:
            fix = suggestion(name, names) or "Add it to the residents' groups."
            message = f'"{entry.residents}" has no group named "{name}".'
            raise AuditError(message, fix, (*key, "group_labels", name))
        typed[names[place]] = patterns
    return dict(zip(labels, match_labels(labels, [*homes.groups], typed), strict=True))


def _named(rows: pl.DataFrame, meant: dict[str, str | None]) -> pl.DataFrame:
    """Each `label`, its `count`, and the `name` under which it is published. A label that is no
    group's keeps its own, unless it is rare."""
    label, count = pl.col("label"), pl.col("count")
    labels = rows.group_by(label=pl.col("group").cast(pl.String)).agg(count.sum())
    labels = labels.sort("count", "label", descending=[True, False])
    labels = labels.with_columns(
        name=label.replace_strict(meant, return_dtype=pl.String),
        own=label.first().over(label.str.to_lowercase()),
    )
    unmatched = labels.filter(pl.col("name").is_null())
    common = unmatched.filter(~is_small(unmatched["count"]), count > 0)["own"].head(_MOST_LABELS)
    own = pl.when(pl.col("own").is_in(common.implode())).then("own").otherwise(pl.lit(OTHER))
    return labels.with_columns(pl.col("name").fill_null(own))


def _group(
    name: str, count: float, counted: dict[str, float], lived_in: Inhabited, reference: str | None
) -> PeopleGroup:
    found = PeopleGroup(
        count=shown(count),
        withheld=withheld(count),
        per_resident=(none := Estimate.undefined("exposure_people_no_residents")),
        ratio=none,
    )
    if name not in counted:
        return found
    rate, members, error = _rate(name, count, lived_in)
    if rate.value is None:
        return found.model_copy(update={"per_resident": rate, "ratio": rate})
    update = {"per_resident": rate, "share_of_residents": members / lived_in.residents.sum()}
    ratio = Estimate.undefined("exposure_people_no_reference", reference=reference)
    if reference in counted:
        base, theirs, base_error = _rate(reference, counted[reference], lived_in)
        ratio = Estimate.undefined("exposure_too_few")
        if base.value and name == reference:
            ratio = Estimate(value=1)
        elif base.value:
            ratio = with_range(rate.value / base.value, np.hypot(error, base_error))
            overall = (rate.value * members + base.value * theirs) / (members + theirs)
            chance = np.sqrt((1 / members + 1 / theirs) / overall)
            update["verdict"] = judge(rate.value, base.value, ratio, overall, chance)
    return PeopleGroup(**dict(found) | update | {"ratio": ratio})


def _rate(name: str, count: float, lived_in: Inhabited) -> tuple[Estimate, float, float]:
    """The rate, the residents whom it is out of, and the census's margin on its log."""
    members, margins = lived_in.members(name), lived_in.margins(name)
    total = float(members.sum())
    if not total or is_small_group(total):
        why = "exposure_few_members" if total else "exposure_no_members"
        return Estimate.undefined(why), total, np.nan
    if (events := shown(count)) is None:
        return Estimate.undefined("exposure_too_few"), total, np.nan
    error = census_error.log_margin(np.array(1 / total), margins[None], members[None])
    return with_range(events / total, error), total, error


def _changes(
    inputs: Inputs,
    entry: ExposureSpec,
    homes: Areas,
    meant: dict[str, str | None],
    groups: list[str],
    key: Key,
) -> tuple[Launch | Statement | None, dict[str, Change]]:
    """From all the dates that the records cover, whatever the entry's period."""
    if not (deployment := inputs.spec.deployment) or not groups:
        return None, {}
    records = inputs.records(entry.data)
    if not (phases := _phases(inputs, records)):
        return Statement.of("exposure_change_undated"), {}
    if deployment.treated_by_key():
        areas, treated = treated_areas(inputs, homes)
        if not can_be_placed(records, areas):
            return Statement.of("exposure_change_unplaced"), {}
        try:
            rows = inputs.events_in(entry.data, areas, entry.nature, entry.where, key)
        except AuditError:  # their ids are those of other boundaries
            return Statement.of("exposure_change_unplaced"), {}
        rows = rows.filter(_has_place(rows))
        rows = rows.with_columns(
            is_treated=pl.Series(treated).gather(rows["area"]).fill_null(False)
        )
    else:
        rows = records.select(entry.nature, entry.where, key=key, anywhere=True)
        rows = rows.with_columns(is_treated=True)
    has_comparison = not rows["is_treated"].all()
    names = pl.col("group").cast(pl.String).replace_strict(meant, return_dtype=pl.String)
    rows = rows.select("time", "count", "is_treated", name=names)
    changes = {
        name: _change([_stretches(rows.filter(name=name), each) for each in phases], has_comparison)
        for name in groups
    }
    return Launch(before=phases[0], after=phases[1], has_comparison=has_comparison), changes


def _phases(inputs: Inputs, records: Records) -> tuple[Span, Span] | None:
    """The time when every treated area had the system, and as long before any had: in whole
    years, so that the seasons are alike, where the records go back so far."""
    deployment, day = inputs.spec.deployment, timedelta(1)
    assert deployment
    first, last = deployment.announced or deployment.launch, deployment.launch
    last = max([wave.start for wave in deployment.waves or []], default=last)
    if deployment.dates or not (isinstance(first, date) and isinstance(last, date)):
        return None
    starts = {"day": True, "month": last.day == 1, "year": (last.month, last.day) == (1, 1)}
    if not (records.is_dated and starts.get(records.step)):
        return None
    if not (after := records.covered.overlap(Span(start=last, end=deployment.end or date.max))):
        return None
    years = max(round(_days(after) / 365.25), 1)
    start = pl.Series([first]).dt.offset_by(f"-{years}y").item()
    before = records.covered.overlap(Span(start=start, end=first - day))
    return (before, after) if before and min(map(_days, (before, after))) >= _STRETCHES else None


def _days(span: Span) -> int:
    assert isinstance(span.start, date)
    assert isinstance(span.end, date)
    return (span.end - span.start).days + 1


def _stretches(rows: pl.DataFrame, span: Span) -> Floats:
    """For each stretch of the span: the count in the treated areas, elsewhere, and its days."""
    day = rows.select((pl.col("time").dt.date() - span.start).dt.total_days()).to_series()
    edges = np.linspace(0, _days(span), _STRETCHES + 1).round() - 0.5
    counts, is_treated = rows["count"].fill_null(0).to_numpy(), rows["is_treated"].to_numpy()
    parts = [np.histogram(day, edges, weights=counts * e)[0] for e in (is_treated, ~is_treated)]
    return np.array([*parts, np.diff(edges)]).clip(0)


def _change(phases: list[Floats], has_comparison: bool) -> Change:
    exact = np.array([each.sum(axis=1) for each in phases])
    treated, elsewhere = rounded(exact[:, :2]).T
    base = elsewhere if has_comparison else exact[:, 2]
    ratio = Estimate.undefined("exposure_too_few")
    if (treated > 0).all() and (base > 0).all():
        least = 1 / treated + has_comparison / base
        series = np.array([each[[0, 1 if has_comparison else 2]] for each in phases])
        value = (treated[1] / treated[0]) / (base[1] / base[0])
        ratio = with_range(value, change_margin(series, least), is_rounded=True)
    return Change(
        before=shown(exact[0, 0]),
        after=shown(exact[1, 0]),
        elsewhere_before=shown(exact[0, 1]),
        elsewhere_after=shown(exact[1, 1]),
        ratio=ratio,
    )
