"""Recognised methods, for a statistician to set beside the verdict. They never decide it."""

import numpy as np

from auditkit.core.results import Estimate
from auditkit.core.small_counts import is_small
from auditkit.sections.outcomes.causes import because
from auditkit.sections.outcomes.designs import design_of, ratio_of, waves_of
from auditkit.sections.outcomes.results import CrossCheck, Stretch
from auditkit.sections.outcomes.study import Study
from auditkit.stats.effects.effect import Inestimable
from auditkit.stats.effects.event_study import event_study
from auditkit.stats.effects.staggered_adoption import Wave
from auditkit.stats.effects.synthetic_did import synthetic_did


def cross_checks(study: Study) -> dict[str, CrossCheck]:
    if not study.comparison.any() or design_of(study) == "waves":
        return {}
    try:
        found = synthetic_did(study.panel, study.treated, study.comparison)
        ratio = Estimate(value=found.ratio, low=found.low, high=found.high)
    except Inestimable as error:
        ratio = ratio_of(because(error.obstacle))
    return {"synthetic_did": CrossCheck(ratio=ratio)}


def stretches(study: Study) -> list[Stretch]:
    """The event study. A stretch with few events is left out, since its range would give them."""
    if design_of(study) == "waves":
        waves = waves_of(study, study.treated, study.comparison)
    elif study.comparison.any() and study.panel.before.shape[1] > 1:
        everywhere = np.ones_like(study.treated)
        waves = [Wave(0, everywhere, study.panel, study.treated, study.comparison, study.adjacency)]
    else:
        return []
    return [
        Stretch(first_month=each.start, months=each.stop - each.start, ratio=ratio_of(each.effect))
        for each in event_study(waves, study.blocks_for(study.treated))
        if not is_small(each.effect.observed)
    ]
