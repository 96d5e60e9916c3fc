"""What do ordinary models achieve?"""

from collections.abc import Sequence
from typing import Any

from matplotlib.ticker import MaxNLocator

from auditkit.core.results import Estimate, Result, Shapes
from auditkit.core.wording import fine_percent, number, say, sentence_case
from auditkit.report import palette
from auditkit.report.chapter import Chapter, Illustration
from auditkit.report.charts.canvas import Drawing, add_key, chart, name_axes, share_axis
from auditkit.report.charts.rows import Row, columns, draw_rows, label_column, row_canvas
from auditkit.report.maps import AreaFigures, Choropleth, Shade, static_map
from auditkit.report.tables import Shown, Table, cells, stacked
from auditkit.results import Results
from auditkit.sections.benchmarks.results import SIMPLE, Benchmark, Comparison

_COLOURS = {
    "hot": palette.ORANGE,
    "among_busy": palette.FEWER_TO_MORE[3],
    "none": palette.FEWER_TO_MORE[2],
    "among_quiet": palette.PALE_BLUE,
    "cold": palette.FEWER_TO_MORE[1],
    "untested": palette.NO_DATA,
}


def figures(results: Results) -> dict[str, dict[str, Illustration | None]]:
    return {
        name: {
            "models": _models(each),
            "map": _map(each, results.shapes.get(f"benchmarks.{name}")),
        }
        for name, each in results.benchmarks.items()
    }


def tables(results: Results) -> dict[str, Table]:
    return stacked(
        "benchmark",
        results.benchmarks,
        benchmark_models=_model_rows,
        benchmark_comparisons=_comparison_rows,
        benchmark_features=_feature_rows,
        benchmark_districts=_district_rows,
        benchmark_areas=lambda each: [area.model_dump() for area in each.hot_spots.areas],
    )


def _models(benchmark: Benchmark) -> Illustration:
    scored = {name: each for name, each in benchmark.models.items() if each.mse.value is not None}
    hit_rates, errors = (
        [Row(_name(name), getattr(each, by), name not in SIMPLE) for name, each in scored.items()]
        for by in ("hit_rate", "mse")
    )
    return Illustration(
        title=say("benchmark_complexity", comparison=benchmark.complexity).removesuffix("."),
        alt=say("benchmark_models_alt", hit_rates=hit_rates, errors=errors),
        note=say("benchmark_models_note", benchmark=benchmark),
        table="benchmark_models",
        svg=_model_scores(hit_rates, errors, benchmark.coverage),
    )


def _name(model: str) -> str:
    return sentence_case(say("benchmark_model", case=model))


def _map(benchmark: Benchmark, shapes: Shapes | None) -> Illustration | None:
    if shapes is None:
        return None
    areas, order = benchmark.hot_spots.areas, list(_COLOURS)
    labels = {name: say("benchmark_cluster", case=name) for name in order}
    counts = {
        (events, why): say("benchmark_area_events", events=events, withheld=why)
        for events, why in {(area.events, area.withheld) for area in areas}
    }
    table = Shown(
        [say("area_column", case=column) for column in ("name", "cluster", "events")],
        [(a.name, labels[a.cluster], counts[a.events, a.withheld]) for a in areas],
    )
    drawn = Choropleth(
        shapes,
        key=[Shade(_COLOURS[name], labels[name], is_no_data=name == "untested") for name in order],
        shades=[order.index(area.cluster) for area in areas],
        figures=AreaFigures(say("areas_of_benchmark", benchmark=benchmark), table),
    )
    return Illustration(
        title=say("benchmark_map_title", benchmark=benchmark),
        alt=say("benchmark_map_alt", benchmark=benchmark),
        note=say("benchmark_map_note"),
        table="benchmark_areas",
        svg=static_map(drawn),
        map=drawn,
    )


def _model_rows(benchmark: Benchmark) -> Table:
    return [
        {"model": name, "test": test} | _plain_cells(scores)
        for name, model in benchmark.models.items()
        for test, scores in (("forward", model), ("held_out", model.held_out))
        if scores
    ]


def _comparison_rows(benchmark: Benchmark) -> Table:
    comparisons = ((name, part) for name, part in benchmark if isinstance(part, Comparison))
    return [{"comparison": name} | _plain_cells(part) for name, part in comparisons]


def _feature_rows(benchmark: Benchmark) -> Table:
    return [{"feature": str(each.label)} | _plain_cells(each) for each in benchmark.features]


def _district_rows(benchmark: Benchmark) -> Table:
    return [
        each.model_dump(exclude={"mae"}) | {f"mae_{name}": mae for name, mae in each.mae.items()}
        for each in benchmark.districts
    ]


def _plain_cells(result: Result) -> dict[str, Any]:
    return cells(
        result, *(name for name, part in result if isinstance(part, Estimate | str | bool))
    )


@chart
def _model_scores(hit_rates: Sequence[Row], errors: Sequence[Row], coverage: float) -> Drawing:
    """The main rows are the fitted models."""
    labels = [row.label for row in hit_rates]
    figure, (left, right) = row_canvas(labels, panels=2, top=0.25, bottom=0.4)
    share_axis(left.xaxis, max(coverage, _largest(hit_rates)))
    chance = left.axvline(coverage, color=palette.MUTED, lw=0.8, ls="--")
    right.set_xlim(0, _largest(errors) * 1.05 or 1)
    right.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    right.xaxis.set_major_formatter("{x:,.10g}")
    for axes, rows, measure in ((left, hit_rates, "hit_rate"), (right, errors, "mse")):
        fitted, simple = draw_rows(axes, rows, rest=palette.ORANGE)
        name_axes(axes, say("benchmark_axis", case=measure))
    key = {"chance": chance, "simple": simple}
    if any(row.is_main for row in errors):
        key["fitted"] = fitted
    add_key(figure, {say("benchmark_key", case=name): mark for name, mark in key.items()})
    return figure, Shown.of(
        label_column(hit_rates),
        *columns(say("benchmark_axis", case="hit_rate"), hit_rates, fine_percent),
        *columns(say("benchmark_axis", case="mse"), errors, number),
    )


def _largest(rows: Sequence[Row]) -> float:
    return max(row.estimate.high or row.estimate.value or 0 for row in rows)


CHAPTER = Chapter(
    "benchmarks",
    topic="accuracy",
    template="benchmarks/chapter.html",
    is_present=lambda results: results.benchmarks,
    figures=figures,
    tables=tables,
    methods="benchmarks/methods.html",
)
