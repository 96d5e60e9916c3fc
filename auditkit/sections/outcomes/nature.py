"""What changed: the outcome's parts, their weighted harm, and the rest of the dataset."""

from dataclasses import replace

import numpy as np
import polars as pl

from auditkit.core.disclosure import FEWEST_EVENTS
from auditkit.core.errors import AuditError
from auditkit.core.results import Estimate, Statement
from auditkit.core.wording import listing
from auditkit.sections.outcomes.designs import Attempt, attempt, effect_of, slice_of
from auditkit.sections.outcomes.results import Slice
from auditkit.sections.outcomes.study import Study
from auditkit.sections.outcomes.tally import Tally
from auditkit.stats.effects.effect import Effect

MOST_PARTS = 5


def by_nature(study: Study) -> list[Slice]:
    setting = study.setting
    parts = {name: _effect_among(study, kinds) for name, kinds in _parts(study).items()}
    slices = [
        slice_of(Statement.of("part_category", category=name), effect, "category")
        for name, effect in parts.items()
    ]
    if weights := setting.outcome.weights:
        harm = _weighted([parts[name] for name in weights], list(weights.values()))
        slices.append(Slice(label=Statement.of("part_harm"), kind="harm", ratio=harm))
    if setting.outcome.nature is not None or setting.outcome.where:
        whole = study.counting(setting.everything)
        rest = replace(whole, all_counts=whole.all_counts - study.all_counts)
        slices += [
            slice_of(
                Statement.of("part_everything_else"), attempt(effect_of, rest), "everything_else"
            ),
            slice_of(Statement.of("part_everything"), attempt(effect_of, whole), "everything"),
        ]
    return slices


def categories(rows: pl.DataFrame) -> list[str]:
    """The categories among some rows, commonest first."""
    if "category" not in rows.columns:
        return []
    totals = rows.group_by("category").agg(pl.col("count").sum()).drop_nulls()
    ranked = totals.cast({"category": pl.String}).sort(
        "count", "category", descending=[True, False]
    )
    return ranked["category"].to_list()


def published_labels(rows: pl.DataFrame, is_table: bool) -> list[str]:
    """The categories that are common enough to print. A rare one may describe a single case."""
    if "category" not in rows.columns:
        return []
    sizes = rows.group_by("category").agg(size=pl.sum("count") if is_table else pl.len())
    common = set(sizes.filter(pl.col("size") >= FEWEST_EVENTS)["category"])
    return [each for each in categories(rows) if each in common]


def _parts(study: Study) -> dict[str, list[str]]:
    """The categories in each part: the weighted groups, or else the commonest few."""
    setting, present = study.setting, categories(study.setting.rows)
    if not setting.outcome.weights:
        commonest = published_labels(setting.rows, setting.is_table)[:MOST_PARTS]
        return {name: [name] for name in commonest} if len(present) > 1 else {}
    key = ("outcomes", setting.name, "weights")
    parts, unweighted = {}, present
    for pattern in setting.outcome.weights:
        matched = categories(setting.records.select([pattern], {}, setting.outcome.count, key))
        parts[pattern] = [name for name in unweighted if name in matched]
        unweighted = [name for name in unweighted if name not in matched]
    if unweighted:
        raise AuditError(
            f"These categories are in the outcome but have no weight: {listing(unweighted)}.",
            'Give each a weight, or end the list with "*" for all the others.',
            key,
        )
    return parts


def _effect_among(study: Study, kinds: list[str]) -> Attempt:
    rows = study.setting.rows.filter(pl.col("category").is_in(kinds))
    return attempt(effect_of, study.counting(Tally.of(rows, study.setting.tally.area_count)))


def _weighted(parts: list[Attempt], weights: list[float]) -> Estimate:
    """Harm observed over harm expected. The parts' limits are added as if the parts erred
    together, which can only widen the interval."""
    effects = [part for part in parts if isinstance(part, Effect)]
    if len(effects) < len(parts):
        return Estimate.undefined("harm_needs_every_part")
    harm = np.multiply(weights, [effect.expected for effect in effects])
    limits = [(effect.ratio, effect.low, effect.high) for effect in effects]
    value, low, high = np.average(limits, axis=0, weights=harm)
    return Estimate(value=value, low=low, high=high)
