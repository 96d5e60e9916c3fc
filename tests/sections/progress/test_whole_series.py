"""Every report of an award is made, and every sum and difference of their figures is tried."""

from datetime import UTC, date, datetime
from itertools import combinations

import numpy as np
import pytest

from auditkit.report.html import Issue
from auditkit.workflows.pages import Pages
from tests.audits import codes, evaluate

MONTHS = np.arange("2020-07", "2025-07", dtype="datetime64[M]")
LAUNCH, BEATS, TREATED, NEXT_DOOR = 36, 14, [0, 1], [2]
AS_OF = [str(each) for each in np.arange("2023-10", "2025-08", 3, dtype="datetime64[M]")]


def city(quarters, beats=TREATED):
    """The beats have 3 events a month each, but for the totals of some quarters from the launch."""
    counts = np.random.default_rng(2).poisson(3, (BEATS, len(MONTHS)))
    counts[beats] = 3
    for quarter, total in quarters.items():
        months = slice(LAUNCH + 3 * quarter, LAUNCH + 3 * quarter + 3)
        cells = 3 * len(beats)
        counts[beats, months] = np.reshape((total + np.arange(cells)) // cells, (3, -1)).T
    return counts


def series(folder, kinds, reports=8, **others):
    rows = [
        f"{beat},{'near' if beat in NEXT_DOOR else 'far'},{month},{kind},{count}\n"
        for kind, counts in kinds.items()
        for beat in range(BEATS)
        for month, count in zip(MONTHS, counts[beat], strict=True)
    ]
    (folder / "crime.csv").write_text("Beat,Side,Month,Kind,N\n" + "".join(rows))
    columns = {"area": "Beat", "time": "Month", "category": "Kind", "count": "N"}
    crime = {"kind": "counts", "file": "crime.csv", "step": "month", "columns": columns}
    spec = {
        "audience": "funder",
        "data": {"crime": crime},
        "deployment": {"start": "2023-07-01", "treated": TREATED, "selection": "random"},
        "outcomes": {"theft": {"data": "crime", "target": "-10%"}},
        "progress": {"every": "quarter", "until": "2025-06"},
    }
    return [evaluate(folder, as_of=f"{each}-05", **spec | others) for each in AS_OF[:reports]]


def months_of(span):
    first, last = (np.datetime64(each, "M") for each in (span.start, span.end))
    return (first <= MONTHS) & (last >= MONTHS)


def exact_figures(results, name="theft"):
    """Each exact count of the treated areas that a report gives, and the months that it covers."""
    outcome, progress = results.outcomes[name], results.progress
    if outcome.observed is not None:
        yield months_of(outcome.period), outcome.observed
    if outcome.ratio.value is not None:
        yield months_of(outcome.period), outcome.ratio.value * outcome.expected
    if outcome.before is not None and outcome.before_after:
        yield months_of(outcome.before_after.period), outcome.before
    others = outcome.robustness.alternatives if outcome.robustness else []
    for part in (*outcome.by_time, *others):
        if part.ratio.value is not None and (span := part.label.values.get("period")):
            months = months_of(type(outcome.period).model_validate(span))
            points = [each for each in outcome.series if (months_of(each.period) & months).any()]
            if len(points) == months.sum() and {each.phase for each in points} == {"after"}:
                yield months, part.ratio.value * sum(each.expected for each in points)
    counts = progress.outcomes[name]
    for field in ("this_period", "previous_period", "same_period_last_year", "to_date"):
        if not counts.is_rounded and (count := getattr(counts, field)) is not None:
            yield months_of(getattr(progress, field.removeprefix("this_"))), count


def given_back(figures, by_month):
    """The small counts, of any run of months, that some combination of the figures equals."""
    known = np.array([months for months, _ in figures], float).reshape(-1, len(MONTHS))
    assert known @ by_month == pytest.approx([count for _, count in figures], abs=0.1)
    projection, found = np.linalg.pinv(known) @ known, []
    for start, stop in combinations(range(len(MONTHS) + 1), 2):
        run = np.isin(np.arange(len(MONTHS)), range(start, stop))
        if 0 < run @ by_month < 8 and np.allclose(projection @ run, run):
            found.append((str(MONTHS[start]), str(MONTHS[stop - 1]), run @ by_month))
    return found


def leaks(reports, counts, name="theft"):
    figures = [figure for each in reports for figure in exact_figures(each, name)]
    return given_back(figures, counts[TREATED].sum(0))


def with_a_ratio(reports, name="theft"):
    return [n for n, each in enumerate(reports, 1) if each.outcomes[name].ratio.value is not None]


def test_only_the_report_that_adds_a_small_count_loses_its_figures(tmp_path):
    counts = city({1: 5})
    reports = series(tmp_path, {"Theft": counts})
    assert leaks(reports, counts) == []
    assert with_a_ratio(reports) == [1, 3, 4, 5, 6, 7, 8]
    rounded = [each.progress.outcomes["theft"].is_rounded for each in reports]
    # Report 4 would give the third quarter, and with it the second. So would 6 and 7, a year on.
    assert rounded == [False, True, True, True, False, True, True, False]

    ended = {"start": "2023-07-01", "end": "2023-12-31", "treated": TREATED, "selection": "random"}
    alone = series(tmp_path, {"Theft": counts}, 1, progress=None, deployment=ended)[0]
    second, whole = reports[1].outcomes["theft"], alone.outcomes["theft"]
    assert second.verdict == whole.verdict
    assert (second.expected, second.observed) == (whole.expected, None)
    summary = Pages(reports[1], Issue(datetime.now(UTC), "A", "B", "1", "")).summary()
    assert f"was about {5 * round(whole.observed / 5)}, against about" in " ".join(summary.split())


@pytest.mark.parametrize(
    ("quarters", "published"),
    [
        ({1: 3, 2: 0, 3: 4, 4: 2}, [1, 5]),  # 3, 3 and 7 since the first report, and then 9
        ({1: 8, 2: 8}, [1, 2, 3, 4, 5]),
        ({0: 6, 1: 6, 2: 6, 3: 6, 4: 6}, [2, 4]),
    ],
)
def test_figures_return_once_eight_events_have_been_added(tmp_path, quarters, published):
    counts = city(quarters)
    reports = series(tmp_path, {"Theft": counts}, 5)
    assert leaks(reports, counts) == []
    assert with_a_ratio(reports) == published


def test_a_report_gives_way_to_the_last_one(tmp_path):
    counts = city({0: 9, 1: 9, 2: 9, 3: 6})
    reports = series(
        tmp_path, {"Theft": counts}, 4, progress={"every": "quarter", "until": "2024-06"}
    )
    assert leaks(reports, counts) == []
    assert with_a_ratio(reports) == [1, 2, 4]


def test_a_small_count_before_the_launch_takes_only_the_plain_comparison(tmp_path):
    counts = city({-3: 4})
    claims = [{"says": "Theft rose.", "outcome": "theft", "change": "+50%"}]
    reports = series(tmp_path, {"Theft": counts}, 4, claims=claims)
    assert leaks(reports, counts) == []
    assert with_a_ratio(reports) == [1, 2, 3, 4]
    befores = [each.outcomes["theft"].before for each in reports]
    assert befores[1:3] == [None, counts[TREATED, LAUNCH - 12 : LAUNCH - 3].sum()]
    assert "claim_withheld" not in codes(reports[1].claims[0].reasons)
    page = Pages(reports[1], Issue(datetime.now(UTC), "A", "B", "1", "")).for_print()
    assert "The plain before-and-after figures are withheld" in page


def test_the_halves_of_two_reports_do_not_give_a_month(tmp_path):
    counts = city({}) + 2
    whole = series(tmp_path, {"Theft": counts}, 3)[2].outcomes["theft"]
    assert all(each.ratio.value for each in whole.by_time)
    counts[TREATED, LAUNCH + 3] = 3
    reports = series(tmp_path, {"Theft": counts}, 3)
    assert leaks(reports, counts) == []
    assert with_a_ratio(reports) == [1, 2, 3]


def test_a_lag_cannot_be_had_from_the_total_to_date(tmp_path):
    counts = city({})
    counts[TREATED, LAUNCH] = 2
    outcomes = {"theft": {"data": "crime", "time": {"lag": "1 month"}}}
    reports = series(tmp_path, {"Theft": counts}, 2, outcomes=outcomes)
    assert leaks(reports, counts) == []
    assert with_a_ratio(reports) == [1, 2]


def test_related_outcomes_do_not_give_it_back(tmp_path):
    kinds = {"Rape": city({1: 5}), "Assault": city({})}
    outcomes = {name.lower(): {"data": "crime", "nature": name} for name in kinds}
    reports = series(tmp_path, kinds, 3, outcomes=outcomes | {"both": {"data": "crime"}})
    assert with_a_ratio(reports, "both") == [1, 2, 3]
    assert with_a_ratio(reports, "assault") == with_a_ratio(reports, "rape") == [1, 3]
    assert reports[1].outcomes["assault"].observed is None


def test_the_neighbours_count_cannot_be_had_either(tmp_path):
    outcomes = {"theft": {"data": "crime", "space": {"buffer": {"where": {"Side": "near"}}}}}
    reports = series(tmp_path, {"Theft": city({1: 5}, NEXT_DOOR)}, 3, outcomes=outcomes)
    assert with_a_ratio(reports) == [1, 2, 3]
    assert [each.outcomes["theft"].net_observed is None for each in reports] == [False, True, False]


def test_nor_can_the_count_of_one_arm(tmp_path):
    deployment = {"start": "2023-07-01", "arms": {"a": [0], "b": [1]}, "selection": "random"}
    reports = series(tmp_path, {"Theft": city({1: 5}, [1])}, 3, deployment=deployment)
    assert with_a_ratio(reports) == [1, 2, 3]
    hidden = [each.outcomes["theft"].arms["a"].observed is None for each in reports]
    assert hidden == [False, True, False]


def test_nor_the_count_of_the_waves_that_have_started(tmp_path):
    waves = [{"start": "2023-07-01", "treated": [0]}, {"start": "2024-01-01", "treated": [1]}]
    deployment = {"waves": waves, "selection": "random"}
    reports = series(tmp_path, {"Theft": city({1: 5}, [0])}, 3, deployment=deployment)
    assert with_a_ratio(reports) == [1, 3]
    assert reports[1].progress.outcomes["theft"].is_rounded


def test_nor_the_hits_of_a_rate(tmp_path):
    hits = city({1: 5})
    rows = [
        f"{beat},{month}-{1 + (n + 2 * beat) % 28:02},{'Yes' if n < count else 'No'}\n"
        for beat in range(BEATS)
        for month, count in zip(MONTHS[24:45], hits[beat, 24:45], strict=True)
        for n in range(count + 10)
    ]
    (tmp_path / "cases.csv").write_text("Beat,Day,Solved\n" + "".join(rows))
    cases = {"kind": "events", "file": "cases.csv", "columns": {"area": "Beat", "time": "Day"}}
    cases["period"] = {"start": "2022-07-01", "end": "2024-03-31"}
    outcomes = {"solved": {"data": "cases", "share": {"Solved": "Yes"}}}
    reports = series(tmp_path, {}, 3, data={"cases": cases}, outcomes=outcomes)
    assert with_a_ratio(reports, "solved") == [1, 3]
    assert reports[1].outcomes["solved"].rate is None


def test_nor_a_measure_of_one_place(tmp_path):
    counts = city({1: 5}, NEXT_DOOR)
    measures = {"visits": {"data": "crime", "where": {"Side": "near"}}}
    progress = {"every": "quarter", "until": "2025-06", "measures": measures}
    figures = [
        (months_of(getattr(each.progress, field.removeprefix("this_"))), getattr(visits, field))
        for each in series(tmp_path, {"Visit": counts}, outcomes={}, progress=progress)
        if not (visits := each.progress.measures["visits"]).is_rounded
        for field in ("this_period", "previous_period", "same_period_last_year", "to_date")
    ]
    assert len(figures) == 3 * 4  # of reports 1, 5 and 8
    assert given_back(figures, counts[NEXT_DOOR].sum(0)) == []


def test_ten_areas_keep_every_figure(tmp_path):
    treated = list(range(10))
    deployment = {"start": "2023-07-01", "treated": treated, "selection": "random"}
    reports = series(
        tmp_path,
        {"Theft": city(dict.fromkeys(range(-12, 8), 5), treated)},
        2,
        deployment=deployment,
    )
    assert reports[1].progress.outcomes["theft"].this_period == 5
    assert with_a_ratio(reports) == [1, 2]


def test_no_estimate_looks_past_the_period_reported(tmp_path):
    theft = series(tmp_path, {"Theft": city({})}, 1)[0].outcomes["theft"]
    assert [each.kind for each in theft.by_time] == ["first_half", "second_half"]
    spans = [each.label.values.get("period") for each in theft.robustness.alternatives]
    ends = [type(theft.period).model_validate(each).end for each in spans if each]
    assert max(ends) <= date(2023, 9, 30)
