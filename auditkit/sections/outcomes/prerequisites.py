"""What an outcome needs of the spec, as far as that shows before a row is read.

The analysis raises some of the same problems: where only the rows show them, and for `register`,
which makes no such check first.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Any

from auditkit.core.errors import Key, Problem
from auditkit.core.spec.filters import AreasWhere
from auditkit.inputs.spec.crime_and_places import Counts, Events, Step
from auditkit.inputs.spec.deployment import Deployment
from auditkit.sections.outcomes.spec import OutcomeSpec
from auditkit.spec import Spec


def needs_of_outcome(spec: Spec, name: str) -> Iterator[Problem]:
    if deployment := spec.deployment:
        outcome, key = spec.outcomes[name], ("outcomes", name)
        yield from _of_timing(spec, deployment, outcome, key)
        yield from _of_places(deployment, outcome, (*key, "space"))


def _of_timing(
    spec: Spec, deployment: Deployment, outcome: OutcomeSpec, key: Key
) -> Iterator[Problem]:
    dataset, time = spec.data[outcome.data], outcome.time
    assert isinstance(dataset, Events | Counts)
    if outcome.is_rate and (deployment.dates or deployment.waves or deployment.arms):
        message = "A rate can be judged only against one launch, not dates, waves or arms."
        yield Problem(message, "Show it in an exhibit, or audit each part on its own.", key)
    if not is_dated(dataset):
        yield undated(outcome, key)
    since: Any = time.since
    stop: Any = deployment.launch if deployment.announced is None else deployment.announced
    if since is not None and isinstance(since, int) == isinstance(stop, int) and since >= stop:
        yield late_baseline(since, (*key, "time", "since"))
    if dataset.columns.time and isinstance(deployment.launch, int):
        message = f'"{outcome.data}" has dates, so {deployment.launch} cannot be placed in it.'
        yield Problem(message, "Write the launch as a date.", ("deployment", "start"))
    if not isinstance(dataset, Counts):
        return
    for finer in ("hours",) if dataset.step == "day" else ("hours", "weekdays"):
        if getattr(time, finer):
            message = f"The data comes by {dataset.step}, so {finer} cannot be picked out of it."
            yield Problem(message, f"Remove {finer}.", (*key, "time", finer))
    if deployment.dates and dataset.step not in ("day", "year"):
        yield too_coarse_for_dates(dataset.step)


def _of_places(deployment: Deployment, outcome: OutcomeSpec, key: Key) -> Iterator[Problem]:
    if not (choices := deployment.treated_by_key().values()):
        return
    buffer, comparison = outcome.space.buffer, outcome.space.comparison
    if not (deployment.areas or buffer in (None, "none") or isinstance(buffer, AreasWhere)):
        yield no_boundaries(buffer, (*key, "buffer"))
    waves = Counter(
        area for each in choices if isinstance(each, list) for area in dict.fromkeys(each)
    )
    if twice := [area for area, count in waves.items() if count > 1]:
        yield treated_twice(twice[0], deployment)
    if isinstance(comparison, list) and (both := [each for each in comparison if each in waves]):
        yield treated_and_compared(both[0], (*key, "comparison"))


def is_dated(dataset: Any) -> bool:
    """Whether each row has a time of its own."""
    roles = dict(dataset.columns)
    return any(map(roles.get, ("time", "period", "start"))) or bool(
        getattr(dataset, "across", None)
    )


def undated(outcome: OutcomeSpec, key: Key) -> Problem:
    message = f'"{outcome.data}" has no dates, so it cannot show a change over time.'
    return Problem(message, "Name its time column under columns.", (*key, "data"))


def late_baseline(since: date | int, key: Key) -> Problem:
    message = f"The baseline starts at {since}, which is not before the launch."
    return Problem(message, "Move it earlier, or leave it out.", key)


def too_coarse_for_dates(step: Step) -> Problem:
    return Problem(
        f"The data comes by {step}, so single dates cannot be picked out of it.",
        "Use data dated to the day, or a table with one count for each year's occasion.",
        ("deployment", "dates"),
    )


def no_boundaries(buffer: object, key: Key) -> Problem:
    return Problem(
        f'A buffer of "{buffer}" needs the boundaries of the areas.',
        "Name an areas dataset in deployment.areas, or pick the buffer with where.",
        key,
    )


def treated_twice(area: str, deployment: Deployment) -> Problem:
    part, at = ("arm", "arms") if deployment.arms else ("wave", "waves")
    return listed_twice(area, f"in more than one {part}", ("deployment", at))


def treated_and_compared(area: str, key: Key) -> Problem:
    return listed_twice(area, "both treated and a comparison", key)


def listed_twice(area: str, fault: str, key: Key) -> Problem:
    return Problem(f'The area "{area}" is {fault}.', "List each area once.", key)
