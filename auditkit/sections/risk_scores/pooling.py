"""The counts that may be published. Every figure about people is computed from these alone.

A count of 1 to 9 never enters the results, so no later rate, cost or sentence can give it away.
Views that share people are pooled alike, or the difference between their tables would.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from auditkit.core.arrays import Floats, Mask
from auditkit.core.small_counts import is_small_group, rows_to_pool, runs_to_join
from auditkit.sections.risk_scores.views import Codes, View
from auditkit.stats.classification.rates import Counts, tabulate

_MOST_SCORES_KEPT_APART = 20

# Lists tend to take the top of a score, so the top is cut more finely.
_QUANTILES = (*np.arange(1, 10) / 10, 0.95, 0.99)


@dataclass(frozen=True)
class Pool:
    members: list[str]
    """Those large enough to name."""
    has_unnamed: bool
    counts: Counts


@dataclass(frozen=True)
class Publishable:
    """A count that is withheld, or that needs an outcome when there is none, is NaN."""

    overall: Counts
    groups: dict[str, Counts] = field(default_factory=dict)
    pool: Pool | None = None
    band_starts: Floats = field(default_factory=lambda: np.empty(0))
    bands: Floats = field(default_factory=lambda: np.empty((0, 2)))
    """For each band: its people, and those with the outcome."""


def publishable(views: Sequence[View]) -> dict[View, Publishable]:
    """Where two views cannot both be shown, the earlier one is."""
    found = {view: Publishable(_only(np.nan)) for view in views}
    shown: list[View] = []
    for view in views:
        # A view of which only the size is shown must still be allowed for in the others' tables.
        size_only = replace(view, threshold=-np.inf, outcome=None, grouping=None)
        for candidate in (view, size_only):
            if _is_safe(_kin_of(candidate, [*shown, candidate])):
                shown.append(candidate)
                found[view] = Publishable(_only(view.weight.sum()))
                break
    for kin in dict.fromkeys(tuple(_kin_of(view, shown)) for view in shown):
        cubes = _cubes_of(kin)
        found |= {view: _tables(view, cubes) for view in kin if view in found}
    return found


def _only(people: float) -> Counts:
    return Counts(*np.array([people, *[np.nan] * 5]))


def _is_safe(kin: Sequence[View]) -> bool:
    return not any(
        is_small_group(cube.by_stretch.sum((0, 3))).any() for cube in _cubes_of(kin).values()
    )


@dataclass(frozen=True, eq=False)
class Cube:
    people: Floats
    """By group, range of scores, part of the overlap between views, and outcome."""
    labels: list[str]
    edges: Floats
    """Where each range of scores starts."""
    stretches: Codes
    """Where each stretch of ranges starts. The views' thresholds divide one from the next."""

    @cached_property
    def by_stretch(self) -> Floats:
        return np.add.reduceat(self.people, self.stretches, axis=1)


def _shows_outcome(view: View, cubes: dict[View, Cube]) -> Mask:
    """Which stretches of the score may be divided by outcome."""
    shows = np.asarray(~is_small_group(cubes[view].by_stretch.sum(0)).any((1, 2)))
    # Another score's table gives the total with the outcome, and so the one stretch left out.
    is_exposed = not shows.all() and any(each.scale != view.scale for each in cubes)
    return shows & (view.outcome is not None and not is_exposed)


def _cells(people: Floats, shows_outcome: Mask) -> Floats:
    """A row for each entry on the first axis, of the cells that sums will be made from."""
    divided, whole = people[:, shows_outcome], people[:, ~shows_outcome].sum(-1)
    return np.hstack([each.reshape(len(people), -1) for each in (divided, whole)])


def _tables(view: View, cubes: dict[View, Cube]) -> Publishable:
    cube, shows = cubes[view], _shows_outcome(view, cubes)
    is_flagged = cube.edges[cube.stretches] >= view.threshold

    def counts(groups: Mask | int, shows: Mask = shows) -> Counts:
        people = cube.by_stretch[groups].reshape(-1, *cube.by_stretch.shape[1:]).sum((0, 2))
        known = np.where(shows[:, None], people, np.nan)
        (fp, tp), (tn, fn) = known[is_flagged].sum(0), known[~is_flagged].sum(0)
        if view.outcome is None:
            tp = fp = fn = tn = np.nan
        return Counts(*np.array([people.sum(), people[is_flagged].sum(), tp, fp, fn, tn]))

    everyone = np.ones(len(cube.labels), bool)
    starts, bands = _bands(view, cubes)
    if view.grouping is None:
        return Publishable(counts(everyone), band_starts=starts, bands=bands)
    pooled, hidden = _pooled_groups(view, cubes)
    sizes = cube.people.sum((1, 2, 3))
    named = (sizes > 0) & ~is_small_group(sizes)
    groups = {
        cube.labels[row]: _only(np.nan) if hidden[row] else counts(int(row), shows & ~pooled[row])
        for row in np.flatnonzero(named)
    }
    members = [cube.labels[row] for row in np.flatnonzero(named & pooled)]
    pool = Pool(members, bool(sizes[~named].any()), counts(pooled)) if sizes[pooled].any() else None
    return Publishable(counts(everyone), groups, pool, starts, bands)


def _pooled_groups(view: View, cubes: dict[View, Cube]) -> tuple[Mask, Mask]:
    """The groups whose outcomes are pooled, and among them those whose flags are too."""
    alike = {each: cube for each, cube in cubes.items() if each.grouping == view.grouping}
    reference, labels = next(iter(alike)).reference, cubes[view].labels
    is_reference = np.array([label == reference for label in labels])
    outcomes = np.hstack(
        [_cells(cube.by_stretch, _shows_outcome(each, cubes)) for each, cube in alike.items()]
    )
    flags = np.hstack([cube.by_stretch.sum(-1).reshape(len(labels), -1) for cube in alike.values()])
    pooled = rows_to_pool(outcomes, is_reference)
    hidden = pooled.copy()
    hidden[pooled] = rows_to_pool(flags[pooled], is_reference[pooled])
    return pooled, hidden


def _bands(view: View, cubes: dict[View, Cube]) -> tuple[Floats, Floats]:
    cube = cubes[view]
    alike = [
        (cubes[each], _shows_outcome(each, cubes)) for each in cubes if each.scale == view.scale
    ]
    starts: list[int] = []
    for stretch, (first, end) in enumerate(pairwise([*cube.stretches, len(cube.edges)])):
        cells = [
            _cells(each.people.sum(0)[first:end, None], shows[[stretch]]) for each, shows in alike
        ]
        starts += [first + start for start in runs_to_join(np.hstack(cells))]
    people = np.add.reduceat(cube.people.sum((0, 2)), starts)
    shows = _shows_outcome(view, cubes)[np.searchsorted(cube.stretches, starts, "right") - 1]
    bands = np.column_stack([people.sum(1), np.where(shows, people[:, 1], np.nan)])
    return cube.edges[starts], bands


def _kin_of(view: View, views: Sequence[View]) -> list[View]:
    """The views that share people with this one, directly or through another, in their order."""
    kin = {view}
    while more := {each for each in set(views) - kin if any(map(each.overlaps, kin))}:
        kin |= more
    return [each for each in views if each in kin]


def _cubes_of(kin: Sequence[View]) -> dict[View, Cube]:
    parts = _parts(kin)
    return {view: _cube(view, kin, parts) for view in kin}


def _parts(kin: Sequence[View]) -> Codes:
    """Numbers the rows of the files by which of the views use them."""
    parts = np.zeros(len(kin[0].rows), np.intp)
    for view in kin if kin[1:] else ():
        parts = np.unique(parts * 2 + view.rows, return_inverse=True)[1]
    return parts


def _cube(view: View, kin: Sequence[View], parts: Codes) -> Cube:
    alike = [each for each in kin if each.scale == view.scale]
    thresholds = [-np.inf, *(each.threshold for each in alike)]
    edges = np.union1d(_even_edges(alike[0]), thresholds)
    labels = sorted(
        {name for each in kin if each.grouping == view.grouping for name in each.labels}
    )
    places = {label: place for place, label in enumerate(labels)}
    group = np.array([places[label] for label in view.labels])[view.group]
    part_count = int(parts.max()) + 1
    level = (np.searchsorted(edges, view.score, "right") - 1) * part_count + parts[view.rows]
    shape = (len(labels), len(edges) * part_count)
    people = tabulate(group, level, view.outcome_or_no, view.weight, shape)
    stretches = np.flatnonzero(np.isin(edges, thresholds))
    return Cube(people.reshape(len(labels), len(edges), part_count, 2), labels, edges, stretches)


def _even_edges(view: View) -> Floats:
    scores, people = view.by_score
    if len(scores) <= _MOST_SCORES_KEPT_APART:
        return scores[1:]
    edges = np.quantile(scores, _QUANTILES, weights=people.sum(1), method="inverted_cdf")
    if (scores == scores.round()).all():
        return np.asarray(edges)
    # A score to the last decimal would be one person's own.
    spread = np.ptp(edges) or np.ptp(scores)
    return np.asarray(edges.round(2 - int(np.floor(np.log10(spread)))))
