from datetime import UTC, date, datetime

import numpy as np
import pytest
from scipy.stats import norm

from auditkit import AuditError, load_spec
from auditkit.core.wording import in_language
from auditkit.report.html import Issue
from auditkit.stats.effects.group_sequential import pocock_level
from auditkit.workflows.pages import Pages
from auditkit.workflows.validate import validate
from tests.audits import codes, evaluate, write_spec

MONTHS = np.arange("2020-07", "2025-01", dtype="datetime64[M]")
BEATS, TREATED = 14, [0, 1]
# Summer has half as much again as spring, and nothing else ever changes.
SEASON = np.array([20, 20, 20, 20, 20, 20, 30, 30, 30, 24, 24, 24])
COUNTS = np.tile(SEASON[MONTHS.astype(int) % 12], (BEATS, 1))
NOISY = np.random.default_rng(1).poisson(COUNTS)
ACTIVITIES = """Quarter,Measure,Value
2023 Q3,Officers trained,40
2023 Q4,Officers trained,25
2023 Q3,Community meetings,3
2023 Q4,Community meetings,4
"""
MEASURES = {
    "trained": {"data": "done", "nature": "Officers trained", "target": 60},
    "meetings": {"data": "done", "nature": "Community meetings", "target": 40},
}


def sections(folder, as_of="2024-01-20", counts=COUNTS, measures=MEASURES, **others):
    rows = [f"{b},{m},{n}\n" for b in range(BEATS) for m, n in zip(MONTHS, counts[b], strict=False)]
    (folder / "crime.csv").write_text("Beat,Month,N\n" + "".join(rows))
    (folder / "done.csv").write_text(ACTIVITIES)
    crime = {"area": "Beat", "time": "Month", "count": "N"}
    done = {"time": "Quarter", "category": "Measure", "count": "Value"}
    return {
        "audience": "funder",
        "as_of": as_of,
        "data": {
            "crime": {"kind": "counts", "file": "crime.csv", "step": "month", "columns": crime},
            "done": {"kind": "counts", "file": "done.csv", "step": "quarter", "columns": done},
        }
        | others.pop("data", {}),
        "deployment": {"start": "2023-07-01", "treated": TREATED, "selection": "random"},
        "outcomes": {"theft": {"data": "crime", "target": "-10%"}},
        "progress": {"every": "quarter", "until": "2025-06", "measures": measures},
    } | others


def report(folder, *given, **others):
    return evaluate(folder, **sections(folder, *given, **others))


@pytest.mark.parametrize(("looks", "critical"), [(2, 2.178), (5, 2.413), (10, 2.555), (20, 2.672)])
def test_the_level_matches_pococks_published_constants(looks, critical):
    assert norm.ppf((1 + pocock_level(looks)) / 2) == pytest.approx(critical, abs=0.001)


def test_the_second_report_counts_its_own_periods_and_no_later_one(tmp_path):
    costs = [{"name": "Licence", "amount": 24000, "per": "year", "budget": 45000}]
    results = report(tmp_path, roi={"costs": costs})
    progress, theft = results.progress, results.progress.outcomes["theft"]
    assert (progress.look, progress.looks) == (2, 8)
    counts = theft.this_period, theft.previous_period, theft.same_period_last_year, theft.to_date
    assert counts == (2 * 3 * 24, 2 * 3 * 30, 2 * 3 * 24, 2 * 3 * 54)
    assert results.outcomes["theft"].period.end == date(2023, 12, 31)
    trained, meetings = progress.measures.values()
    assert (trained.this_period, trained.to_date, trained.is_met) == (25, 65, True)
    assert (meetings.to_date, meetings.is_met, meetings.is_on_pace) == (7, False, False)
    assert codes(results.findings_on("progress")) == ["progress_no_reason"]

    pages = Pages(results, Issue(datetime.now(UTC), "A", "B", "1", ""))
    assert "25 in this period, and 65 to date, against a target of 60" in pages.summary()
    assert "$12,000 of a budget of $45,000. At this rate it will reach $48,000" in pages.summary()
    assert "<td>$33,000</td>" in pages.for_print()


def test_a_target_is_judged_against_the_same_season(tmp_path):
    deployment = {"start": "2023-07-01", "end": "2023-09-30", "treated": TREATED}
    plain = report(tmp_path, progress=None, deployment=deployment).outcomes["theft"].before_after
    assert (plain.period.start, plain.ratio.value) == (date(2022, 7, 1), 1)  # spring gives 1.5


def test_ranges_allow_for_every_planned_look(tmp_path):
    deployment = {"start": "2023-07-01", "end": "2023-12-31", "treated": TREATED}
    given = {"counts": NOISY, "deployment": deployment | {"selection": "random"}}
    once = report(tmp_path, progress=None, **given).outcomes["theft"].ratio
    often = report(tmp_path, **given).outcomes["theft"].ratio
    assert often.value == once.value
    widening = np.log(often.high / often.low) / np.log(once.high / once.low)
    assert 2.512 / 1.96 - 0.02 < widening < 1.45  # a little more, by Student's t


def test_every_page_says_how_wide_the_ranges_are(tmp_path):
    issue = Issue(datetime.now(UTC), "A", "B", "1", "")
    pages = Pages(report(tmp_path, counts=NOISY), issue)
    with in_language("es"):
        spanish = Pages(report(tmp_path, counts=NOISY), issue).summary()
    assert "95%, o del 98.8% para el efecto" in spanish
    for page in (pages.summary(), pages.for_print(), pages.for_editing()):
        assert "95% confidence interval, or 98.8% for the effect on crime" in page
        assert "whole 95% range" not in page
    assert "on crime are wider (98.8%)" in pages.for_print()
    once = Pages(report(tmp_path, counts=NOISY, progress=None), issue)
    assert "(a 95% confidence interval)" in once.summary()


def test_a_period_without_records_is_unknown_and_not_zero(tmp_path):
    progress = report(tmp_path, "2024-04-02", COUNTS[:, :44]).progress
    theft, trained = progress.outcomes["theft"], progress.measures["trained"]
    assert (theft.this_period, theft.to_date, theft.previous_period) == (None, None, 144)
    assert (trained.this_period, trained.to_date) == (None, 65)
    assert codes(theft.notes) == codes(trained.notes) == ["progress_missing"]


def test_a_small_count_cannot_be_had_by_subtraction(tmp_path):
    counts = COUNTS.copy()
    counts[TREATED] = 2
    counts[TREATED, 36:39] = 1
    theft = report(tmp_path, counts=counts).progress.outcomes["theft"]
    assert theft.withheld == {"previous_period": "under_eight"}
    assert (theft.this_period, theft.to_date) == (10, 20)  # 12 and 18


def test_a_wave_that_is_yet_to_start_does_not_stop_a_report(tmp_path):
    waves = [{"start": "2023-07-01", "treated": [0, 1]}, {"start": "2024-07-01", "treated": [2]}]
    results = report(tmp_path, counts=NOISY, deployment={"waves": waves, "selection": "random"})
    assert results.outcomes["theft"].observed == NOISY[:2, 36:42].sum()
    assert results.progress.outcomes["theft"].to_date == NOISY[:3, 36:42].sum()


def test_weeks_count_in_the_period_in_which_they_end(tmp_path):
    mondays = np.arange("2023-06-26", "2024-02-01", 7, dtype="datetime64[D]")
    (tmp_path / "weeks.csv").write_text("Week,N\n" + "".join(f"{each},1\n" for each in mondays))
    columns = {"time": "Week", "count": "N"}
    data = {"weeks": {"kind": "counts", "file": "weeks.csv", "step": "week", "columns": columns}}
    found = report(tmp_path, data=data, measures={"a": {"data": "weeks"}}).progress.measures["a"]
    assert (found.this_period, found.to_date) == (14, 27)  # the Sundays
    assert codes(found.notes) == ["progress_other_days"]


def log_of(folder, days):
    (folder / "log.csv").write_text("Day,Row\n" + "".join(f"{d},{n}\n" for n, d in enumerate(days)))
    data = {"log": {"kind": "events", "file": "log.csv", "columns": {"time": "Day"}}}
    return {"data": data, "measures": {"visits": {"data": "log", "target": 50}}, "outcomes": {}}


def test_every_entry_of_a_sparse_log_counts(tmp_path):
    days = ["2023-07-20", *[f"2023-11-{day:02}" for day in range(1, 29)] * 3, "2023-12-04"]
    visits = report(tmp_path, **log_of(tmp_path, days)).progress.measures["visits"]
    assert (visits.this_period, visits.to_date, visits.is_met) == (85, 86, True)


SUMMER = [f"2023-{month:02}-{day:02}" for month in (7, 8, 9) for day in (5, 20)]
TO_OCTOBER = [*SUMMER * 5, "2023-10-03", "2023-10-09"]


@pytest.mark.parametrize(
    ("days", "counts", "last", "note"),
    [
        (SUMMER, (None, 6), date(2023, 9, 20), "progress_missing"),
        (TO_OCTOBER, (2, 32), date(2023, 10, 9), "progress_log_ends"),
    ],
)
def test_a_stale_log_is_not_read_as_nothing_done(tmp_path, days, counts, last, note):
    given = log_of(tmp_path, days) | {"measures": {"visits": {"data": "log", "target": 200}}}
    results = report(tmp_path, **given)
    visits = results.progress.measures["visits"]
    assert (visits.this_period, visits.to_date) == counts
    assert (visits.records_end, visits.is_met, visits.is_on_pace) == (last, None, None)
    assert codes(visits.notes) == [note, "progress_log_stale"]
    assert codes(results.findings_on("progress")) == ["progress_records_end"]
    assert "period_beyond_records" not in codes(results.findings)
    pages = Pages(results, Issue(datetime.now(UTC), "A", "B", "1", ""))
    assert f"{counts[1]} of 200 (records stop early)" in " ".join(pages.for_print().split())


@pytest.mark.parametrize(
    ("days", "period", "count"),
    [
        (SUMMER, {"start": "2023-07-01", "end": "2023-12-31"}, 0),
        ([*SUMMER, "2024-01-10"], None, 0),
        ([*SUMMER, "2023-11-20"], None, 1),  # a gap of 41 days is usual enough
    ],
)
def test_a_quiet_period_counts_where_the_log_was_kept_up(tmp_path, days, period, count):
    given = log_of(tmp_path, days)
    given["data"]["log"] |= {"period": period} if period else {}
    visits = report(tmp_path, **given).progress.measures["visits"]
    assert (visits.this_period, visits.is_on_pace, visits.notes) == (count, False, [])


def test_a_cut_off_export_gives_no_count(tmp_path):
    days = [date.fromordinal(date(2023, 7, 1).toordinal() + n % 184) for n in range(1000)]
    visits = report(tmp_path, **log_of(tmp_path, days)).progress.measures["visits"]
    assert (visits.to_date, visits.is_met) == (None, None)
    assert codes(visits.notes) == ["progress_cut_off"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"outcomes": {"a": {"data": "done", "target": 60}}}, "goes under progress"),
        ({"as_of": None}, "Add as_of"),
        ({"as_of": "2023-09-29"}, "Move as_of to 2023-09-30"),
        ({"progress": {"every": "year"}}, "Add until"),
        ({"progress": {"every": "year", "until": "2022"}}, "before the launch"),
        ({"progress": {"every": "month", "until": "2050"}}, "the limit is 120"),
    ],
)
def test_a_schedule_that_cannot_run_is_refused_by_validate(tmp_path, change, message):
    with pytest.raises(AuditError, match=message):
        validate(load_spec(write_spec(tmp_path, **sections(tmp_path) | change)))


def test_any_reader_is_told_how_the_award_stands_and_not_that_the_system_stopped(tmp_path):
    results = report(tmp_path, audience="oversight")
    page = Pages(results, Issue(datetime.now(UTC), "A", "B", "1", "")).page_one(scale=1)
    assert "Officers trained: 65 of 60" in " ".join(page.split())
    assert str(*results.checklist["where_and_when"].found).endswith("from 1 July 2023.")


def test_rounded_counts_give_no_percentage_change(tmp_path):
    """17 against 8 is 112% more, and their rounded counts would make it 50%."""
    counts = COUNTS.copy()
    counts[TREATED] = 0
    counts[0] = 1
    counts[0, np.datetime64("2022-10") == MONTHS] = 6
    counts[0, np.datetime64("2023-10") == MONTHS] = 15
    said = " ".join(str(each[0]) for each in report(tmp_path, counts=counts).progress.narrative)
    assert "about 15 in this period, against about 10 in the same period a year ago. " in said
