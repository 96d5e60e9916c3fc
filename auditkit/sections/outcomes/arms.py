"""A trial with several arms: each against the comparison alone, and each against the others."""

from itertools import combinations

from auditkit.core.results import Statement
from auditkit.core.small_counts import is_small
from auditkit.sections.outcomes.designs import Attempt, attempt, effect_of, judgement_of, ratio_of
from auditkit.sections.outcomes.results import Arm, ArmContrast
from auditkit.sections.outcomes.study import Study
from auditkit.sections.outcomes.verdict_caps import caps_in_counts
from auditkit.stats.effects.effect import Effect, level_among_arms


def arm_effects(study: Study) -> dict[str, Attempt]:
    level = level_among_arms(len(study.arms), study.setting.level) if study.arms else None
    return {name: attempt(effect_of, study, arm, None, level) for name, arm in study.arms.items()}


def arms(study: Study) -> dict[str, Arm]:
    return {name: _arm(study, name, effect) for name, effect in arm_effects(study).items()}


def arm_contrasts(study: Study) -> list[ArmContrast]:
    def contrast(first: str, second: str) -> Attempt:
        if _has_small_count(study):
            return Statement.of("reveals_small_count")
        level = level_among_arms(len(study.arms), study.setting.level)
        return attempt(effect_of, study, study.arms[first], study.arms[second], level)

    return [
        ArmContrast(arms=pair, ratio=ratio_of(contrast(*pair)))
        for pair in combinations(study.arms, 2)
    ]


def _arm(study: Study, name: str, effect: Attempt) -> Arm:
    judged, areas = judgement_of(effect), study.arms[name]
    is_hidden = _has_small_count(study)
    return Arm(
        areas=int(areas.sum()),
        verdict=judged.verdict,
        doubts=caps_in_counts(study, effect, areas) if isinstance(effect, Effect) else [],
        ratio=ratio_of(Statement.of("reveals_small_count")) if is_hidden else judged.ratio,
        observed=None if is_hidden else judged.observed,
        expected=None if is_hidden else judged.expected,
        p_value=None if is_hidden else judged.p_value,
    )


def _has_small_count(study: Study) -> bool:
    """The arms add up to a published total, so one small count hides the figures of them all."""
    return any(is_small(study.panel.after[arm].sum()) for arm in study.arms.values())
