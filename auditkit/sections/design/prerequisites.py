"""What each section needs of the rest of the spec. None of it waits for a row to be read."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from auditkit.core.errors import Problem, suggestion
from auditkit.core.spec.model import models_in
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.datasets.records import no_category
from auditkit.inputs.spec.crime_and_places import Areas, Counts, Events, Residents
from auditkit.inputs.spec.system_records import Patrols, Predictions
from auditkit.sections.exposure.spec import DEPLOYMENT
from auditkit.sections.forecasts.spec import Coverage
from auditkit.sections.outcomes.prerequisites import is_dated, needs_of_outcome
from auditkit.spec import Spec


def checked_inputs(spec: Spec, data_dir: Path | None) -> Inputs:
    """Raises an AuditError that lists all that the spec and its files' headers lack."""
    inputs = Inputs(spec, data_dir)
    inputs.check_headers(_unmet_needs(spec))
    return inputs


def _unmet_needs(spec: Spec) -> Iterator[Problem]:
    """Each of these would stop a run, whatever the files hold."""
    yield from _of_datasets(spec)
    for name in spec.outcomes:
        yield from needs_of_outcome(spec, name)
    yield from _of_forecasts(spec)
    yield from _of_exposure(spec)
    yield from _of_benchmarks(spec)


def _of_datasets(spec: Spec) -> Iterator[Problem]:
    for name, dataset in spec.data.items():
        has_days = dataset.period and isinstance(dataset.period.start, date)
        if isinstance(dataset, Events | Counts) and not (is_dated(dataset) or has_days):
            yield Problem(
                f'Nothing says when the rows of "{name}" happened.',
                "Add time to columns or, if the file has no dates, give period with its start and "
                "end.",
                ("data", name),
            )
    for key, use in spec.all_uses():
        dataset = spec.data[use.dataset]
        if use.nature is not None and isinstance(dataset, Patrols):
            yield Problem("A patrol log has no category.", "Use where.", (*key, "nature"))
        elif use.nature is not None and not getattr(dataset.columns, "category", None):
            yield from no_category(use.dataset, (*key, "nature")).problems
    for key, section in models_in(spec):
        if not isinstance(getattr(section, "coverage", None), Coverage):
            continue
        ranked = spec.data.get(
            getattr(section, "predictions", None) or getattr(section, "data", "")
        )
        if isinstance(ranked, Predictions) and not (ranked.columns.score or ranked.across):
            fix = "Remove this key, or add score to the columns of the predictions."
            yield Problem("These predictions have no scores to rank.", fix, (*key, "coverage"))


def _of_forecasts(spec: Spec) -> Iterator[Problem]:
    for name, forecast in spec.forecasts.items():
        key, predictions = ("forecasts", name), spec.data[forecast.predictions]
        assert isinstance(predictions, Predictions)
        if forecast.predicted_as and not predictions.columns.category:
            fix = f"Add category to data.{forecast.predictions}.columns."
            yield Problem("These predictions have no category.", fix, (*key, "predicted_as"))
        if not (is_dated(predictions) or predictions.period or forecast.period):
            fix = "Add period, such as {start: 2024-03-01, end: 2024-03-31}."
            yield Problem("These predictions have no dates.", fix, key)
    names = [baseline.name for baseline in spec.baselines] if spec.forecasts else []
    for position, name in enumerate(names):
        if name in names[:position]:
            message = f'Two baselines are named "{name}".'
            yield Problem(message, "Rename one.", ("baselines", position, "name"))
    for name, loop in spec.feedback.items():
        if not is_dated(spec.data[loop.predictions]):
            fix = f"Add start to data.{loop.predictions}.columns."
            yield Problem(
                "These predictions have no dates.", fix, ("feedback", name, "predictions")
            )


def _of_exposure(spec: Spec) -> Iterator[Problem]:
    for name, entry in spec.exposure.items():
        key, residents = ("exposure", name), _residents(spec, entry.residents)
        if entry.data == DEPLOYMENT and not spec.deployment:
            fix = "Add a deployment section, or name a dataset."
            yield Problem("This spec has no deployment.", fix, (*key, "data"))
        if not residents.columns.population:
            at = f"data.{entry.residents}.residents.columns.population"
            fix = f"Name a column of residents in {at}."
            yield Problem(f'"{entry.residents}" has no population.', fix, (*key, "residents"))
        group = entry.reference_group
        if group and group.casefold() not in map(str.casefold, residents.groups):
            fix = suggestion(group, residents.groups) or "Add it to the residents' groups."
            message = f'"{entry.residents}" has no group named "{group}".'
            yield Problem(message, fix, (*key, "reference_group"))


def _of_benchmarks(spec: Spec) -> Iterator[Problem]:
    for name, benchmark in spec.benchmarks.items():
        known = [label for each in benchmark.features for label in _residents(spec, each).groups]
        for position, label in enumerate(benchmark.disadvantage):
            if label not in known:
                yield Problem(
                    f'No dataset under features has a group of residents called "{label}".',
                    suggestion(label, known) or "Add the group under that dataset's residents.",
                    ("benchmarks", name, "disadvantage", position),
                )
        for position, each in enumerate(benchmark.features):
            if isinstance(layer := spec.data[each], Areas) and not layer.residents:
                yield Problem(
                    f'"{each}" has no figures on its residents for a model to use.',
                    f"Add residents to data.{each}, with population or income, or remove it here.",
                    ("benchmarks", name, "features", position),
                )


def _residents(spec: Spec, name: str) -> Residents:
    return getattr(spec.data[name], "residents", None) or Residents()
