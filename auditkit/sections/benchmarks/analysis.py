"""One benchmark, from its records to its results."""

from math import isfinite

import numpy as np
from sklearn import config_context
from threadpoolctl import threadpool_limits

from auditkit.core.results import Estimate, Shapes, Span, Statement
from auditkit.core.small_counts import as_read, is_small, rounded
from auditkit.core.wording import say
from auditkit.inputs.catalogue import Inputs
from auditkit.results import Results
from auditkit.sections.benchmarks.features import Table, table_of
from auditkit.sections.benchmarks.forecasting import (
    FEWEST_EVENTS,
    Forecasts,
    accuracy_of,
    compare,
    districts_of,
    errors_by_district,
    fitted_forecasts,
    held_out_forecasts,
    r_squared,
    score_all,
    simple_forecasts,
)
from auditkit.sections.benchmarks.results import (
    FITTED,
    REGRESSIONS,
    SIMPLE,
    TREES,
    AreaCluster,
    Benchmark,
    CountModel,
    Feature,
    HotSpots,
    Model,
)
from auditkit.sections.benchmarks.study import DAY, Study, study_of
from auditkit.stats.forecasting.accuracy import Scores
from auditkit.stats.forecasting.fitting import FOREST_TREES, CountModels, Fitted, fit_models
from auditkit.stats.spatial.block_jackknife import FEWEST_AREAS
from auditkit.stats.spatial.moran import global_moran, local_moran

_MOST_ERROR_IN_ONE_AREA = 0.25


def with_benchmark(name: str, inputs: Inputs, results: Results) -> Results:
    study = study_of(name, inputs)
    # One thread adds in one order on every machine, and is quicker for fits this small.
    # The settings are constants, yet scikit-learn would check them again for every tree.
    with threadpool_limits(1), config_context(skip_parameter_validation=True):
        benchmark = _benchmark(study, inputs)
    return results.adding(
        benchmarks={name: benchmark},
        findings=study.findings,
        shapes={f"benchmarks.{name}": Shapes(study.shapes, study.areas.lonlat())},
    )


def forecast(study: Study, table: Table) -> tuple[Fitted | None, Forecasts, Forecasts]:
    """The fitted models, and every model's forecasts of the training targets and of the test."""
    fitted, trained = fit_models(table.training), len(table.targets)
    simple = simple_forecasts(study, [*table.targets, *study.periods.tested])
    tested = {name: each[:, trained:] for name, each in simple.items()}
    tested |= fitted_forecasts(fitted, table.test, table.scale)
    if not trained:
        return fitted, {}, tested
    in_sample = {name: each[:, :trained] for name, each in simple.items()}
    x = table.training.x.reshape(len(study.areas), trained, -1)
    return fitted, in_sample | fitted_forecasts(fitted, x, table.scale), tested


def _benchmark(study: Study, inputs: Inputs) -> Benchmark:
    spec, periods = study.spec, study.periods
    districts = districts_of(study, inputs, spec.holdout) if spec.holdout else None
    table = table_of(study, inputs)
    fitted, in_sample, tested = forecast(study, table)
    scored = score_all(study, tested, study.observed)
    trained = score_all(study, in_sample, study.counts[:, table.targets])
    apart = {name: tested[name] for name in SIMPLE if districts}
    apart |= held_out_forecasts(table, districts.fold) if districts else {}
    held_out = score_all(study, apart, study.observed)
    _report_doubts(study, table, fitted, tested)
    return Benchmark(
        label=spec.label or study.name.replace("_", " "),
        step=spec.step,
        train=periods.train,
        test=periods.test,
        areas=len(study.areas),
        train_events=float(study.counts[:, : periods.training].sum()),
        test_events=float(study.observed.sum()),
        unplaced_events=study.unplaced,
        coverage=spec.coverage,
        models={
            name: _model(name, study, fitted, scored, trained, held_out) for name in SIMPLE + FITTED
        },
        best_simple_hit_rate=max(SIMPLE, key=lambda name: np.float32(scored[name].hit_rate[0])),
        complexity=compare(study, scored, FITTED, SIMPLE),
        machine_learning=compare(study, scored, TREES, REGRESSIONS),
        held_out=compare(study, held_out, FITTED, SIMPLE) if districts else None,
        held_out_against_kde=compare(study, held_out, FITTED, ["kde"]) if districts else None,
        count_model=_count_model(fitted.counts) if fitted else None,
        features=features(table, fitted) if fitted else [],
        districts=errors_by_district(study, districts, apart) if districts else [],
        hot_spots=_hot_spots(study),
        choices=choices(study, table, fitted),
    )


def _model(
    name: str,
    study: Study,
    fitted: Fitted | None,
    scored: dict[str, Scores],
    trained: dict[str, Scores],
    held_out: dict[str, Scores],
) -> Model:
    shape = study.observed.size, len(fitted.kept) if fitted and name in FITTED else 1
    test = accuracy_of(scored.get(name), *shape)
    why_not = "benchmark_halves_only" if name in scored else "benchmark_not_fitted"
    train_r2 = r_squared(trained[name]) if name in trained else Estimate.undefined(why_not)
    if train_r2.value is None or test.r2.value is None:
        gap = train_r2 if train_r2.value is None else test.r2
    else:
        gap = Estimate(value=round(train_r2.value - test.r2.value, 6))
    against = compare(study, scored, [name], ["last_period"]).verdict
    return Model(
        **dict(test),
        train_r2=train_r2,
        train_test_gap=gap,
        against_last_period=None if name == "last_period" else against,
        held_out=accuracy_of(held_out.get(name), *shape) if held_out else None,
    )


def _hot_spots(study: Study) -> HotSpots:
    counts, adjacency = study.counts[:, : study.periods.training].sum(axis=1), study.adjacency
    overall, local = global_moran(counts, adjacency), local_moran(counts, adjacency)
    small = is_small(counts)
    # "Hot" says above the mean. With a mean of 6.2, that and "under 8" would say 7.
    may_tell = ~(small & (counts.mean() > 1) & is_small(counts.mean() + 1))
    clusters = {
        "untested": np.isnan(local.p),
        "hot": local.is_hot & may_tell,
        "among_busy": local.among_high,
        "cold": local.among_low & ~local.is_high & may_tell,
        "among_quiet": local.among_low,
    }
    cluster = np.select(list(clusters.values()), list(clusters), "none").tolist()
    # Exact local statistics are as many equations as there are counts, so a reader could solve
    # them. The class comes from the exact counts, and the figures beside it from the rounded.
    read = local_moran(as_read(counts), adjacency, permutations=1)
    z = (read.statistic - read.expected) / np.where(read.variance > 0, read.variance, np.nan) ** 0.5
    p = [float(f"{each:.1g}") for each in local.p]
    is_hidden, events = small | (adjacency @ small.astype(float) > 0), rounded(counts)
    figures = np.where(is_hidden, np.nan, np.array([read.statistic, z, p]))
    reasons = {True: say("under_eight"), False: say("reveals_small_count")}
    areas = [
        AreaCluster(
            id=study.areas.ids[i],
            name=study.areas.names[i],
            events=_known(events[i]),
            cluster=cluster[i],
            local_i=_known(figures[0, i]),
            z=_known(figures[1, i]),
            p=_known(figures[2, i]),
            withheld="under_eight" if small[i] else None,
            reason=reasons[bool(small[i])] if is_hidden[i] else None,
        )
        for i in range(len(counts))
    ]
    return HotSpots(
        morans_i=Estimate(value=overall.statistic)
        if overall
        else Estimate.undefined("benchmark_no_pattern"),
        p=overall.p if overall else None,
        mean=counts.mean(),
        areas=areas,
    )


def _known(value: float) -> float | None:
    return round(float(value), 6) + 0 if isfinite(value) else None


def _count_model(counts: CountModels) -> CountModel:
    wider = counts.negative_binomial
    return CountModel(
        chosen="negative_binomial" if counts.prefers_negative_binomial else "poisson",
        dispersion=counts.dispersion,
        poisson_aic=counts.poisson.aic,
        negative_binomial_aic=wider.aic if wider else None,
        alpha=wider.alpha if wider else None,
    )


def features(table: Table, fitted: Fitted) -> list[Feature]:
    return [
        Feature(label=label, fate=fitted.dropped.get(i, "kept"), is_demographic=is_demographic)
        for i, (label, is_demographic) in enumerate(
            zip(table.labels, table.is_demographic, strict=True)
        )
    ]


def choices(study: Study, table: Table, fitted: Fitted | None) -> list[Statement]:
    made = [Statement.of("benchmark_bandwidth", bandwidth=str(study.spec.bandwidth))]
    if fitted and (targets := table.targets):
        edges = study.periods.edges
        span = Span(start=edges[targets.start], end=edges[targets.stop] - DAY)
        made.append(Statement.of("benchmark_targets", period=span))
    if fitted:
        made.append(
            Statement.of(
                "benchmark_tuning",
                is_forward=len(table.targets) > 1,
                trees=FOREST_TREES,
                rounds=fitted.boosting_rounds,
            )
        )
    return made


def _report_doubts(study: Study, table: Table, fitted: Fitted | None, tested: Forecasts) -> None:
    areas, events = len(study.areas), float(study.observed.sum())
    if areas < FEWEST_AREAS:
        study.report("benchmark_few_areas", "warning", areas=areas, fewest=FEWEST_AREAS)
    elif events < FEWEST_EVENTS:
        study.report("benchmark_few_events", "warning", fewest=FEWEST_EVENTS)
    else:
        errors = (((each - study.observed) ** 2).sum(axis=1) for each in tested.values())
        least = min(errors, key=lambda each: each.sum())
        if least.max() > _MOST_ERROR_IN_ONE_AREA * least.sum():
            study.report("benchmark_outlier", "warning", share=_MOST_ERROR_IN_ONE_AREA)
    if fitted is None:
        study.report("benchmark_not_fitted", "warning")
        return
    if not table.targets:
        study.report("benchmark_halves", "warning", step=study.spec.step)
    if fitted.counts.negative_binomial is None:
        study.report("benchmark_poisson_fallback", "note")
    if any(table.is_demographic):
        kept = [str(table.labels[i]) for i in fitted.kept if table.is_demographic[i]]
        study.report("benchmark_demographics", "warning" if kept else "note", kept=kept)
