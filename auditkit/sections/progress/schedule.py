"""Which of an award's reports is due, and the spec as it stands for that report."""

from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from auditkit.core.errors import AuditError
from auditkit.core.results import Span
from auditkit.core.spec.dates import AssumedPeriod
from auditkit.core.spec.model import datasets_in
from auditkit.inputs.spec.crime_and_places import Events
from auditkit.sections.progress.results import Progress
from auditkit.spec import Spec
from auditkit.stats.effects.group_sequential import pocock_level

_DAY = timedelta(1)


def report_due(spec: Spec) -> Progress | None:
    """The report's place in the schedule, with nothing counted yet."""
    if not (spec.progress and spec.deployment):
        return None
    ends = spec.progress.last_days(spec.deployment)
    if spec.as_of is None:
        raise AuditError(
            "A progress report covers the last whole period before as_of, which is not given.",
            f"Add as_of beside the title. The first period ends on {ends[0]}.",
            ("progress",),
        )
    if not (look := sum(end <= spec.as_of for end in ends)):
        raise AuditError(
            f"No period has ended by {spec.as_of}, so there is no progress to report.",
            f"Move as_of to {ends[0]} or later.",
            ("as_of",),
        )
    return _report(spec, ends, look)


def reports_so_far(spec: Spec) -> list[Progress]:
    """From the first to the one that is due."""
    if not ((due := report_due(spec)) and spec.progress and spec.deployment):
        return []
    ends = spec.progress.last_days(spec.deployment)
    return [_report(spec, ends, look) for look in range(1, due.look + 1)]


def _report(spec: Spec, ends: list[date], look: int) -> Progress:
    assert spec.progress
    assert spec.deployment
    launch, months, end = spec.deployment.launch, spec.progress.months, ends[look - 1]
    assert isinstance(launch, date)
    start, previous_start = (launch + relativedelta(months=months * (look - n)) for n in (1, 2))
    year = relativedelta(years=1)
    return Progress(
        every=spec.progress.every,
        look=look,
        looks=len(ends),
        level=pocock_level(len(ends)),
        award_period=Span(start=launch, end=ends[-1]),
        period=Span(start=start, end=end),
        previous_period=Span(start=previous_start, end=start - _DAY),
        same_period_last_year=Span(start=start - year, end=end + _DAY - year - _DAY),
        to_date=Span(start=launch, end=end),
        share_of_time=_months(launch, end) / _months(launch, ends[-1]),
    )


def up_to_report(spec: Spec) -> Spec:
    """The deployment and its costs end with the period reported, whatever else the files hold."""
    if not ((due := report_due(spec)) and spec.deployment and spec.progress):
        return spec
    last, roi = due.period.end, spec.roi
    if roi and roi.period and (costed := Span(**dict(roi.period)).overlap(due.to_date)):
        period = roi.period.model_copy(update={"end": costed.end})
        roi = roi.model_copy(update={"period": period})
    deployment = spec.deployment.model_copy(update={"end": min(spec.deployment.end or last, last)})
    progress = spec.progress.model_copy(update={"until": due.award_period.end})
    changes = {"deployment": deployment, "roi": roi, "progress": progress}
    return spec.model_copy(update=changes | {"data": spec.data | _logs(spec, due.to_date)})


def _logs(spec: Spec, to_date: Span) -> dict[str, Events]:
    """A log of things done may have no entry for weeks, so its thin months are not trimmed as the
    ragged ends of an export would be."""
    logs = datasets_in(spec.progress) - datasets_in(spec.model_copy(update={"progress": None}))
    period = AssumedPeriod.model_construct(start=to_date.start, end=to_date.end)
    return {
        name: dataset.model_copy(update={"period": period})
        for name, dataset in spec.data.items()
        if name in logs
        and isinstance(dataset, Events)
        and dataset.columns.time
        and not dataset.period
    }


def _months(first: date, last: date) -> float:
    length = relativedelta(last + _DAY, first)
    return length.years * 12 + length.months + length.days / 31
