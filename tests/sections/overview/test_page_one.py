"""Page one says what was found, and more data never makes it say less."""

from datetime import UTC, date, datetime, timedelta

import pytest
from bs4 import BeautifulSoup

from auditkit.core.results import Finding
from auditkit.core.wording import in_language
from auditkit.report.html import Issue
from auditkit.workflows.pages import Pages
from tests.audits import evaluate

ISSUE = Issue(datetime(2030, 1, 1, tzinfo=UTC), "Board", "0000", "1", "")
STAGES = [{"name": "Alerts", "count": 940}, {"name": "Confirmed", "count": 122}]
SCORE = {"list": {"design": "backtest", "confusion": {"tp": 40, "fp": 60, "fn": 30, "tn": 400}}}


def read(results, selector=".page-one"):
    page = BeautifulSoup(Pages(results, ISSUE).page_one(scale=1), "html.parser")
    return [" ".join(each.get_text().split()) for each in page.select(selector)]


def test_questions_that_were_not_assessed_share_one_line(tmp_path):
    results = evaluate(tmp_path)
    [line] = read(results, ".undetermined")
    assert line.count(";") == 5
    assert read(results, ".headline") == []


def test_a_risk_score_is_not_asked_for_patrol_logs(tmp_path):
    results = evaluate(tmp_path, risk_scores=SCORE)
    [line] = read(results, ".undetermined")
    assert "whether crime changed" in line
    assert "whether the system was used" not in line
    assert (results.headlines["dosage"].is_assessed, results.headlines["dosage"].applies) == (
        False,
        False,
    )


@pytest.mark.parametrize(
    ("checklist", "question", "is_asked_to_predict"),
    [
        ({}, "What came of the alerts?", False),
        (
            {"what_it_predicts": {"choice": "people"}},
            "What happened to the people on the list?",
            True,
        ),
    ],
)
def test_alerts_and_lists_have_questions_of_their_own(
    tmp_path, checklist, question, is_asked_to_predict
):
    results = evaluate(tmp_path, funnels={"cases": STAGES}, checklist=checklist)
    assert read(results, ".headline h2") == [f"{question} Confirmed: 13%."]
    assert ("how well it predicts" in read(results, ".undetermined")[0]) == is_asked_to_predict


def test_a_serious_finding_from_any_chapter_is_there_once(tmp_path):
    findings = [
        Finding.of("feedback_found_follows", "serious", "feedback.a"),
        Finding.of("feedback_found_follows", "serious", "feedback.b"),
        Finding.of("feedback_found_narrowed", "warning", "feedback.a"),
    ]
    results = evaluate(tmp_path).adding(findings=findings)
    assert read(results, ".serious-findings p") == [findings[0].message]


@pytest.mark.parametrize("has_spreadsheet", [False, True])
def test_the_spreadsheet_behind_two_counts_takes_nothing_away(tmp_path, has_spreadsheet):
    """January to May had 42 burglaries in one year and 54 in the next."""
    claim, records = {"says": "Burglary down 30%", "change": "-30%"}, {}
    if has_spreadsheet:
        counts = [8, 9, 7, 10, 8, 11, 9, 12, 10, 9, 11, 10, 11, 10, 12, 9, 12]
        rows = (f"{2023 + i // 12}-{i % 12 + 1:02}-01,{n}\n" for i, n in enumerate(counts))
        (tmp_path / "counts.csv").write_text("Month,Burglaries\n" + "".join(rows))
        columns = {"time": "Month", "count": "Burglaries"}
        table = {"kind": "counts", "file": "counts.csv", "step": "month", "columns": columns}
        records = {
            "data": {"counts": table},
            "deployment": {"start": "2024-01-01"},
            "outcomes": {"burglary": {"data": "counts"}},
        }
    claim |= {"outcome": "burglary"} if has_spreadsheet else {"before": 42, "after": 54}
    roi = {"costs": [{"name": "Licence", "amount": "$20,500", "per": "year"}]}
    results = evaluate(tmp_path, audience="community", claims=[claim], roi=roi, **records)
    [text] = read(results)
    assert "Does the claim hold? Contradicted. “Burglary down 30%”." in text
    assert ("54, against about 42" if has_spreadsheet else "from 42 to 54") in text
    assert ("$20,500 a year" if has_spreadsheet else "$20,500 over one year") in text
    assert len(read(results, ".brief li")) == 3


def test_a_measure_of_police_work_is_not_called_crime(tmp_path):
    rows = (f"{2022 + i // 12}-{i % 12 + 1:02}-01,{20 + i % 5}\n" for i in range(24))
    (tmp_path / "counts.csv").write_text("Month,Count\n" + "".join(rows))
    columns = {"time": "Month", "count": "Count"}
    data = {"a": {"kind": "counts", "file": "counts.csv", "step": "month", "columns": columns}}
    results = evaluate(
        tmp_path,
        data=data,
        deployment={"start": "2023-07-01"},
        outcomes={"trained": {"data": "a", "role": "process"}},
    )
    answer = read(results, ".headline")[0]
    assert answer.startswith("Did police activity change because of it?")
    assert "the count of “trained”" in answer
    arrests = {"arrests": {"data": "a", "origin": "police_activity"}}
    results = evaluate(tmp_path, data=data, deployment={"start": "2023-07-01"}, outcomes=arrests)
    assert str(results.headlines["outcomes"].question).startswith("Did police activity change")


def test_an_audit_made_of_tables_gives_their_figures(tmp_path):
    rows = {"North,Yes": 60, "North,No": 40, "South,Yes": 20, "South,No": 80}
    lines = "".join(f"2023-06-01,{row}\n" * count for row, count in rows.items())
    (tmp_path / "alerts.csv").write_text("When,Side,Confirmed\n" + lines)
    data = {"alerts": {"kind": "events", "file": "alerts.csv", "columns": {"time": "When"}}}
    share = {"share": {"Confirmed": "Yes"}, "standard": {"min": "90%"}}
    exhibit = {"data": "alerts", "by": [{"column": "Side"}], "measures": {"Confirmed": share}}
    exhibits = {f"table {each}": exhibit for each in range(5)}
    first = read(evaluate(tmp_path, data=data, exhibits=exhibits), ".headline")[0]
    assert first.startswith("What do the auditor's tables show? Confirmed: 40%.")
    assert "Table 0. Confirmed: 40% overall, which misses the standard of at least 90%;" in first
    assert "highest for North (60%) and lowest for South (20%)." in first
    assert first.endswith("The report has 2 more tables.")


def test_a_month_that_is_covered_in_part_is_not_called_the_lowest(tmp_path):
    days = [f"2023-{month:02}-{day:02}" for month in (4, 5) for day in range(1, 31)]
    days += ["2023-05-31", *(f"2023-06-{day:02}" for day in range(1, 11))]
    (tmp_path / "stops.csv").write_text("When\n" + "".join(f"{day}\n" * 10 for day in days))
    data = {"stops": {"kind": "events", "file": "stops.csv", "columns": {"time": "When"}}}
    exhibits = {"<b>stops": {"data": "stops", "by": "month", "measures": {"Stops": "count"}}}
    first = read(evaluate(tmp_path, data=data, exhibits=exhibits), ".headline")[0]
    assert "<b>stops. Stops: 710 overall;" in first
    assert "highest for May 2023 (310) and lowest for April 2023 (300)." in first


def tabled(folder, rows, by, measure, origin="unknown"):
    lines = "".join(f"{row}\n" * count for row, count in rows.items())
    (folder / "alerts.csv").write_text("When,Side,Confirmed\n" + lines)
    data = {"kind": "events", "file": "alerts.csv", "origin": origin, "columns": {"time": "When"}}
    exhibit = {"data": "alerts", "by": [by], "measures": {"Confirmed": measure}}
    return evaluate(folder, data={"alerts": data}, exhibits={"table": exhibit})


def test_no_row_is_called_lowest_beside_a_withheld_one_and_ties_are_told(tmp_path):
    """West's 2 in 100 is withheld, and is far below South's 20."""
    yes = {"North": 60, "East": 60, "South": 20, "West": 2}
    rows = {f"2023-06-01,{side},Yes": count for side, count in yes.items()}
    rows |= {f"2023-06-01,{side},No": 100 - count for side, count in yes.items()}
    results = tabled(tmp_path, rows, {"column": "Side"}, {"share": {"Confirmed": "Yes"}})
    ending = "of the rows not withheld, highest for East and 1 other (60%)."
    assert read(results, ".headline")[0].endswith(ending)


@pytest.mark.parametrize(
    ("by", "ending"),
    [
        ("weekday", "en jueves (40) y el mínimo en domingo y 4 filas más (0)."),
        ("year", "conjunto."),
    ],
)
def test_weekdays_are_translated_and_a_part_of_a_year_is_not_ranked(tmp_path, by, ending):
    rows = {"2023-06-01,North,Yes": 40, "2023-06-02,North,Yes": 20}
    with in_language("es"):
        said = str(tabled(tmp_path, rows, by, "count").headlines["exhibits"].answer[0])
    assert said.endswith(ending)


def test_stops_that_are_only_counted_are_no_fault_and_not_the_systems_data(tmp_path):
    days = (date(2023, 1, 1) + timedelta(each) for each in range(181))
    rows = {f"{day},North,Yes": 1 for day in days}
    results = tabled(tmp_path, rows, "month", "count", "police_activity")
    assert str(results.headlines["data"].short) == "No faults found"
    assert results.checklist["police_generated_data"].found == []
    assert results.checklist["records_complete"].found


def test_a_table_from_a_file_that_was_cut_off_is_accounted_for(tmp_path):
    results = tabled(tmp_path, {"2023-06-01,North,Yes": 1000}, "month", "count")
    assert "looks cut off" in str(results.headlines["exhibits"].answer[0])


def test_a_refusal_is_named_before_requests_that_are_still_waiting(tmp_path):
    checklist = {
        "legal_basis": {"status": "requested", "since": "2024-01-05"},
        "other_users": {"status": "requested"},
        "method_disclosed": {"status": "refused", "since": "2024-02-01"},
    }
    results = evaluate(tmp_path, audience="community", as_of="2024-03-01", checklist=checklist)
    [line] = [each for each in read(results, ".brief p") if each.startswith("What was withheld")]
    assert line.index("outside expert") < line.index("Which law")
    assert line.endswith("The report gives 1 more.")


def test_police_activity_that_stands_for_crime_is_named_on_page_one(tmp_path):
    days = (date(2022, 1, 1) + timedelta(each) for each in range(730))
    (tmp_path / "drugs.csv").write_text("When\n" + "".join(f"{day}\n" for day in days))
    drugs = {"kind": "events", "file": "drugs.csv", "columns": {"time": "When"}}
    results = evaluate(
        tmp_path,
        data={"drugs": drugs | {"origin": "police_activity"}},
        deployment={"start": "2023-01-01"},
        outcomes={"drugs": {"data": "drugs"}},
    )
    assert "records that police activity created" in str(results.headlines["data"].answer[-1])


@pytest.mark.parametrize(
    ("cell", "ending"), [("28", "50 overall."), ("", "22 overall where it is known.")]
)
def test_a_total_with_a_blank_in_it_is_not_given_as_whole(tmp_path, cell, ending):
    (tmp_path / "done.csv").write_text(f"Year,Done\n2022,{cell}\n2023,12\n2024,10\n")
    columns = {"time": "Year", "count": "Done"}
    data = {"done": {"kind": "counts", "file": "done.csv", "step": "year", "columns": columns}}
    results = evaluate(tmp_path, data=data, exhibits={"all": {"data": "done"}})
    assert str(results.headlines["exhibits"].answer[0]).endswith(ending)
