"""The two disclosure rules applied to counts: rounding events, and pooling people.

core/disclosure.py states the rules, and holds the types of the fields that these fill.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import isnan
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from auditkit.core.arrays import Floats, Mask
from auditkit.core.disclosure import (
    ARE_LIFTED,
    FEWEST_EVENTS,
    FEWEST_PEOPLE,
    ROUNDED_TO,
    Withheld,
    whole_if_possible,
)

_Name = TypeVar("_Name")


def is_small(counts: ArrayLike | None, fewest: int = FEWEST_EVENTS) -> Mask:
    """Zero is not small, and neither is a count that is unknown."""
    sizes = np.abs(np.asarray(counts, float))
    return np.asarray((sizes > 0) & (sizes < fewest) & (not ARE_LIFTED.get()))


def rounded(counts: ArrayLike) -> Floats:
    """Counts of events as they may be published, with NaN for the small ones."""
    if ARE_LIFTED.get():
        return np.array(counts, float)
    nearest = np.floor(np.asarray(counts, float) / ROUNDED_TO + 0.5) * ROUNDED_TO
    return np.where(is_small(counts), np.nan, nearest)


def as_read(counts: ArrayLike) -> Floats:
    """What a reader knows of each count, with the small ones at the middle of their range."""
    return np.where(is_small(counts), FEWEST_EVENTS / 2, rounded(counts))


def shown(count: float | None) -> float | None:
    """One count of events as it may be published."""
    return (
        None if count is None or isnan(safe := rounded(count)) else whole_if_possible(float(safe))
    )


def withheld(count: float | None) -> Withheld | None:
    return "under_eight" if is_small(count) else None


def revealing_figures(
    counts: Floats, reports: Iterable[Mapping[_Name, Sequence[Mask]]]
) -> set[_Name]:
    """The figures that the last of a series of reports may not give exactly.

    A figure is some totals, each a mask over the counts. The totals published so far cut the
    counts into pieces, as the circles of a Venn diagram do, and whatever adding and subtracting
    them can isolate is made of whole pieces. So each figure in turn is published if it leaves no
    piece small. Those after it in its report go with it, lest they stand in its way next time.
    """
    pieces = np.zeros(len(counts), np.int64)  # piece 0 is in no total
    refused: set[_Name] = set()
    for report in reports:
        refused = set()
        for name, totals in report.items():
            finer = pieces
            for total in totals:
                finer = np.unique(np.r_[0, 2 * finer + total], return_inverse=True)[1][1:]
            sums = [*np.bincount(finer, counts)[1:], *(counts[each].sum() for each in totals)]
            if refused or is_small(np.round(sums, 6)).any():
                refused.add(name)
            else:
                pieces = finer
    return refused


def is_small_group(counts: ArrayLike | None) -> Mask:
    return is_small(counts, FEWEST_PEOPLE)


def rows_to_pool(table: Floats, spare: Mask) -> Mask:
    """The rows with a small cell, and as few others as it takes for their sum to have none.

    Once no cell is small, every sum of cells is safe too, and so is any figure computed from them.
    Smaller rows are taken first, and those marked `spare` last. The column totals must be safe.
    """
    pooled = np.asarray(is_small_group(table).any(1))
    while (lacking := is_small_group(table[pooled].sum(0))).any():
        helpful = np.flatnonzero(~pooled & (table[:, lacking.argmax()] > 0))
        pooled[min(helpful, key=lambda row: (spare[row], table[row].sum()))] = True
    return pooled


def runs_to_join(table: Floats) -> list[int]:
    """Where each run of neighbouring rows starts, so that none is empty or has a small cell.

    The column totals must be safe.
    """
    starts = [0]
    for row in range(1, len(table)):
        run_and_rest = np.array([table[starts[-1] : row].sum(0), table[row:].sum(0)])
        if run_and_rest.any(1).all() and not is_small_group(run_and_rest).any():
            starts.append(row)
    return starts
