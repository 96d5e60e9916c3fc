"""A funnel's counts of people that would leave 1 to 9 when taken from another published count."""

import numpy as np

from auditkit.core.arrays import Floats
from auditkit.core.small_counts import is_small_group
from auditkit.core.spec.model import SpecModel
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.spec.system_records import People
from auditkit.results import Results
from auditkit.sections.funnels.spec import RowsWhere, StageSpec
from auditkit.sections.risk_scores.results import Rates


def files_of(dataset: str, inputs: Inputs) -> frozenset[str]:
    return frozenset(each.sha256 for each in inputs.people(dataset).ledger.files)


def already_known(
    dataset: str, stages: list[StageSpec], inputs: Inputs, results: Results
) -> list[float]:
    """The counts of a dataset's people that the results hold so far."""
    known = [0, inputs.count_rows(dataset, {}, ("data", dataset))]
    for score in results.risk_scores.values():
        if score.data and files_of(score.data, inputs) == files_of(dataset, inputs):
            groups = score.groups.values()
            totals = [_totals(each) for each in [score.overall, *(g for g in groups if g.is_pool)]]
            if _picks_groups(stages, inputs.spec.data[score.data]):
                # What a pool holds beyond its published members is as good as published.
                members = [_totals(each) for each in groups if each.pooled_into]
                totals += [pool - np.nansum(members, axis=0) for pool in totals[1:]]
                totals += [_totals(each) for each in groups]
            known += list(np.concatenate(totals))
            from_the_top = [(each.people, each.with_outcome) for each in reversed(score.bands)]
            known += list(np.array(from_the_top, float).cumsum(0).flat)
    return known


def _totals(found: Rates) -> Floats:
    people, flagged, tp, fp, fn, tn = np.array(
        [found.people, found.flagged, found.tp, found.fp, found.fn, found.tn], float
    )
    return np.array([people, flagged, people - flagged, tp, fp, fn, tn, tp + fn, fp + tn])


def _picks_groups(stages: list[StageSpec], dataset: SpecModel) -> bool:
    assert isinstance(dataset, People)
    filtered = {column.strip().casefold() for each in stages for column in each.where}
    return (dataset.columns.group or "").strip().casefold() in filtered


def withhold_close_counts(
    stages: list[StageSpec], counts: Floats, dataset: str, known: list[float]
) -> None:
    """Blank each count of people that is within 9 of zero or of another that is published."""
    typed = [each.count for each in stages if each.count is not None]
    for place, stage in enumerate(stages):
        if stage.data != dataset:
            continue
        count, unknown = counts[place]
        is_counted = isinstance(stage.unknown, RowsWhere)
        # The unknown and the passed, taken from an earlier stage, leave those who did not pass.
        leaves_few = is_small_group(count + unknown - np.array([*typed, *counts[:place, 0]])).any()
        if is_small_group(count - np.array([*known, *typed])).any() or (
            leaves_few and not is_counted
        ):
            counts[place, 0] = np.nan
        if is_counted and (
            leaves_few or is_small_group(unknown - np.array([*known, *typed])).any()
        ):
            counts[place, 1] = np.nan
        known += [*counts[place, : 1 + is_counted], counts[place].sum()]
