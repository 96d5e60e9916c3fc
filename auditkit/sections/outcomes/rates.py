"""An outcome that is a share of its events, such as a clearance rate."""

from dataclasses import replace

import numpy as np

from auditkit.core.errors import AuditError
from auditkit.core.results import Statement
from auditkit.core.small_counts import is_small
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.picked import pick
from auditkit.sections.links.matching import linked_under
from auditkit.sections.outcomes.causes import because
from auditkit.sections.outcomes.designs import attempt, judgement_of, ratio_of
from auditkit.sections.outcomes.parts import Accounting, Parts, Surroundings, Uncorrected
from auditkit.sections.outcomes.results import Rate
from auditkit.sections.outcomes.setting import Setting
from auditkit.sections.outcomes.study import Study
from auditkit.sections.outcomes.tally import Tally, split_by_time
from auditkit.stats.effects.effect import Effect
from auditkit.stats.effects.rate_did import rate_effect

# A change this large in the share of blank results could by itself move the rate.
_MORE_UNKNOWN = 0.1


def rate_parts(study: Study, tallies: list[Tally], accounting: Accounting) -> Parts:
    setting, is_after, treated = study.setting, study.periods.is_after, study.treated
    hits, misses = (each.by_period(study.periods)[~study.gaps.areas] for each in tallies)
    known = hits + misses
    comparison = study.comparison & ~treated
    effect = attempt(rate_effect, hits, known, is_after, treated, comparison, setting.level)
    everything = np.hstack([study.panel.before, study.panel.after])
    found, cases, events = (
        np.array([each[treated][:, side].sum() for side in (~is_after, is_after)])
        for each in (hits, known, everything)
    )
    if is_small([found, cases - found]).any():
        effect = because("few_cases")
    not_nearby = ratio_of(Statement.of("no_buffer_for_rates"))
    parts = Parts(
        "rate" if comparison.any() else "citywide_rate",
        accounting,
        judgement_of(effect),
        Uncorrected(),
        Surroundings(not_nearby, not_nearby),
    )
    if not isinstance(effect, Effect):
        return parts
    unknown = 1 - cases / events
    rate = Rate(
        before=found[0] / cases[0],
        after=found[1] / cases[1],
        expected=effect.expected / cases[1],
        cases=cases[1],
        unknown_before=round(unknown[0], 2),
        unknown_after=round(unknown[1], 2),
    )
    doubts = [because("more_unknown")] if np.ptp(unknown) >= _MORE_UNKNOWN else []
    return replace(parts, rate=rate, doubts=doubts)


def hits_and_misses(setting: Setting, inputs: Inputs) -> list[Tally]:
    """An event whose result is blank is in neither."""
    outcome, key = setting.outcome, ("outcomes", setting.name)
    events = pick(inputs, outcome.data, key, outcome.nature, outcome.where)
    if outcome.linked:
        answers = linked_under(inputs, outcome.linked, events, (*key, "linked"))
    else:
        answers = events.meets(outcome.share, (*key, "share"))
    if not answers.any():
        at = "linked" if outcome.linked else "share"
        raise AuditError("No event counts towards this rate.", f"Check {at}.", (*key, at))
    is_placed = setting.records.eligible.gather(events.rows["row"])
    tallies = []
    for chosen in (answers, ~answers):
        rows = events.rows.filter(chosen & is_placed)
        rows, _ = split_by_time(rows, setting.records, outcome.time, (*key, "time"))
        tallies.append(Tally.of(rows, setting.tally.area_count))
    return tallies
