"""Invented rows, under headers that the real test files do not have."""

import random
from datetime import datetime, timedelta

import pytest

from auditkit.inputs.recognition.survey import survey

OFFENCES = ["Burglary", "Theft from vehicle", "Simple assault", "Other"]
MONTHS = [f"{year}-{month:02}" for year in (2022, 2023) for month in range(1, 13)]


def incidents(row, count=120):
    rng = random.Random(1)
    for i in range(count):
        when = datetime(2023, 1, 1) + timedelta(minutes=rng.randrange(500_000))
        lon, lat = -104.99 + rng.random() / 9, 39.7 + rng.random() / 9
        yield row.format(
            i=700_100 + i, t=when, late=when + timedelta(days=2, minutes=17), lon=f"{lon:.6f}",
            lat=f"{lat:.6f}", x=3_140_000 + i * 7, y=1_690_000 + i * 3, what=OFFENCES[i % 4],
            code=2200 + i % 4, beat=rng.randrange(11, 19), n=1 + (i % 9 == 0),
            ms=int(when.timestamp()) * 1000,
        )  # fmt: skip


@pytest.mark.parametrize(
    ("header", "row", "columns"),
    [
        (
            "incident_id,reported_date,last_occurrence_date,first_occurrence_date,offense_code,offense_category_id,geo_x,geo_y,geo_lon,geo_lat,victim_count",
            "{i},{late},{late},{t},{code},{what},{x},{y},{lon},{lat},{n}",
            {
                "time": "first_occurrence_date",
                "category": "offense_category_id",
                "x": "geo_lon",
                "y": "geo_lat",
                "id": "incident_id",
            },
        ),
        (
            "RPT_DT,CMPLNT_TO_DT,CMPLNT_TO_TM,CMPLNT_FR_DT,CMPLNT_FR_TM,KY_CD,OFNS_DESC,PREM_TYP_DESC,Lat_Lon",
            "{late:%m/%d/%Y},{late:%m/%d/%Y},{late:%T},{t:%m/%d/%Y},{t:%T},"
            '{code},{what},STREET,"({lat}, {lon})"',
            {
                "time": ["CMPLNT_FR_DT", "CMPLNT_FR_TM"],
                "category": "OFNS_DESC",
                "location": "Lat_Lon",
            },
        ),
        (
            "REPORT_DATE,REPORT_HOUR,OCC_YEAR,OCC_MONTH,OCC_DAY,OCC_DOY,OCC_HOUR,OFFENCE,LONG_WGS84,LAT_WGS84",
            "{late:%F},{late:%H},{t:%Y},{t:%B},{t:%d},{t:%j},{t:%H},{what},{lon},{lat}",
            {
                "time": ["OCC_YEAR", "OCC_MONTH", "OCC_DAY", "OCC_HOUR"],
                "category": "OFFENCE",
                "x": "LONG_WGS84",
                "y": "LAT_WGS84",
            },
        ),
        (
            "fecha_inicio,hora_inicio,fecha_hecho,hora_hecho,delito,latitud,longitud",
            "{late:%F},{late:%T},{t:%F},{t:%T},{what},{lat},{lon}",
            {
                "time": ["fecha_hecho", "hora_hecho"],
                "category": "delito",
                "x": "longitud",
                "y": "latitud",
            },
        ),
        (
            "a,b,c,d,e,f",
            "{late},{t},80202,{what},{lat},{lon}",
            {"time": "b", "category": "d", "x": "f", "y": "e"},
        ),
        (
            "CrimeDateTime,Longitude,Latitude",
            "{ms},{lat},{lon}",
            {"time": "CrimeDateTime", "x": "Latitude", "y": "Longitude"},
        ),
        (
            "Case #,DOB,Date,UCR,District,Beat,Age",
            "{i},1980-01-{t:%d},{t:%F},{code},1,{beat},{t:%d}",
            {"time": "Date", "category": "UCR", "area": "Beat", "id": "Case #"},
        ),
        (
            "Date,Offense,Zone,Total Incidents",
            "{t:%F},{what},{beat},{n}",
            {"time": "Date", "category": "Offense", "area": "Zone", "count": "Total Incidents"},
        ),
        (
            "Time Dispatch,Time Arrive,Time Closed,Time Create,Type,TypeText,Unit,Location",
            "{late},{late},{late},{t},{code},{what},A1,POINT ({lon} {lat})",
            {"time": "Time Create", "category": "TypeText", "location": "Location"},
        ),
        (
            "REPORTEDDATE,OFFENSEDATE,OFFENSETIME,INCIDENTZONE,OFFENSEDESC,Race,Severity score",
            "{late:%F},{t:%F},{t:%H%M},{beat},{what},W,{n}",
            {
                "time": ["OFFENSEDATE", "OFFENSETIME"],
                "category": "OFFENSEDESC",
                "area": "INCIDENTZONE",
            },
        ),
        (
            "Received,Unit,Arrived,Cleared,Call Type,in_hotspot",
            "{t},A{beat},{late},{late},Alarm {n},1",
            {"time": "Received", "category": "Call Type"},
        ),
        (
            "Date,Type,Lon,Lat,Count",
            "{t:%F},{what},{lon},{lat},{beat}",
            {"time": "Date", "category": "Type", "x": "Lon", "y": "Lat", "count": "Count"},
        ),
        ("Date,Type,Count", "{t},{what},{code}", {"time": "Date", "category": "Type"}),
    ],
)
def test_events(table, header, row, columns):
    (guess,) = survey([table(header, incidents(row))]).guesses
    assert (guess.kind, guess.columns) == ("events", columns)


@pytest.mark.parametrize(
    ("header", "rows", "step", "columns"),
    [
        (
            "Beat,Month,Burglaries",
            [f"{beat},{month},{beat % 7}" for beat in range(10, 14) for month in MONTHS],
            "month",
            {"area": "Beat", "time": ["Month"], "count": "Burglaries"},
        ),
        (
            "Site,Year,Quarter,Offence,Value",
            [
                f"{s},{y},{q},{o},{q + 3}"
                for s in "AB"
                for y in (2021, 2022)
                for q in range(1, 5)
                for o in OFFENCES
            ],
            "quarter",
            {"area": "Site", "time": ["Year", "Quarter"], "category": "Offence", "count": "Value"},
        ),
        (
            "Week of,Calls",
            [f"{datetime(2023, 1, 2) + timedelta(weeks=i):%m/%d/%Y},{40 + i}" for i in range(30)],
            "week",
            {"time": ["Week of"], "count": "Calls"},
        ),
        (
            "Date,Robbery,Burglary",
            [f"1/{month}/2023,{month},3" for month in range(1, 13)],
            "month",
            {"time": ["Date"]},
        ),
        (
            "Block,Week,Thefts",
            [f"{block},{week},{week % 3}" for block in range(5) for week in range(1, 20)],
            "week",
            {"area": "Block", "period": "Week", "count": "Thefts"},
        ),
        (
            f"Patrol area,{','.join(MONTHS)},Total",
            [f"{name},{'2,' * 24}48" for name in ("North", "South")],
            "month",
            {"area": "Patrol area"},
        ),
        (
            "Beat,Month,Count",
            ["1,2023-04,30", "2,2023-04,8"],
            "month",
            {"area": "Beat", "time": ["Month"], "count": "Count"},
        ),
        (
            "Quarter,Measure,Value",
            [f"2023 Q{q},{what},{9 * q}" for q in (3, 4) for what in ("Officers trained", "Talks")],
            "quarter",
            {"time": ["Quarter"], "category": "Measure", "count": "Value"},
        ),
        (
            "Activity,2023 Q3,2023 Q4",
            ["Officers trained,40,25", "Talks,3,4"],
            "quarter",
            {"category": "Activity"},
        ),
        ("Beat,2019,2020,2021", ["1,30,31,29", "2,8,9,4"], "year", {"area": "Beat"}),
        ("Beat,Jan,Feb,Mar", ["1,30,31,29", "2,8,9,4"], "month", {"area": "Beat"}),
    ],
)
def test_counts(draft, table, header, rows, step, columns):
    spec, results, _ = draft(table(header, rows, "totals 2023.csv"))
    ((name, dataset),) = spec.data.items()
    assert (dataset.kind, dataset.step) == ("counts", step)
    assert dataset.columns.model_dump(exclude_none=True) == columns
    assert results.inputs[name].rows_used == len(rows)


def test_one_layout_is_one_dataset_whatever_its_order_and_case(draft, table):
    first = table("Date,Type", incidents("{t},{what}"), "old.csv")
    second = table("TYPE,DATE", incidents("{what},{t}", 80), "new.csv")
    _, results, _ = draft(first, second, first)
    assert [each.rows_read for each in results.inputs.values()] == [200]


def test_areas_and_residents_are_joined_by_their_values(draft, table):
    squares = [f'{i},K{i},"POLYGON (({i} 1, {i} 2, {i}.9 2, {i} 1))"' for i in range(1, 5)]
    layer = table("OBJECTID,ref,the_geom", squares, "zones.csv")
    rows = [f"k{i},900,12.5,200,300,40,51000" for i in range(1, 7)]
    header = (
        "Zone,Total population,Pct Black,Black,Non-Hispanic White,Hispanic,Median household income"
    )
    spec, _, _ = draft(table(header, rows), layer)
    zones = spec.data["zones"]
    assert (list(spec.data), zones.columns.id, zones.residents.columns.id) == (
        ["zones"],
        "ref",
        ["Zone"],
    )
    assert zones.residents.columns.income == "Median household income"
    assert zones.residents.groups == {
        "White": "Non-Hispanic White",
        "Black": "Black",
        "Hispanic": "Hispanic",
    }


def test_guesses_keep_the_title_a_draft_until_they_are_answered(draft, table):
    rows = [f"0{1 + i % 9}/03/2023 1{i % 10}:00:00+00,Theft" for i in range(40)]
    named = {"called": ["TestCast"]}
    spec, _, text = draft(table("Date,Type", rows), answers=named)
    assert (spec.data["export"].date_order, spec.timezone) == ("day_first", "UTC")
    assert (spec.title, text.count("CHECK: ")) == ("[DRAFT] Audit of TestCast", 2 + 1)
    answers = named | {"comes first": ["month"], "time zone": ["Mars", "europe/paris"]}
    spec, _, _ = draft(table("Date,Type", rows), answers=answers)
    assert (spec.data["export"].date_order, spec.timezone) == ("month_first", "Europe/Paris")
    assert spec.title == "Audit of TestCast"


def test_what_cannot_be_read_is_switched_off_and_the_rest_runs(draft, table):
    good = table("Date,Type", incidents("{t},{what}"), "good.csv")
    undated = table("Lon,Lat", incidents("{lon},{lat}"), "undated.csv")
    lookup = table("Code,Meaning", ["1,a", "2,b"], "lookup.csv")
    spec, _, text = draft(good, undated, lookup, table("no workbook", [], "broken.xlsx"))
    assert list(spec.data) == ["good"]
    assert all(each in text for each in ("# undated:", "# lookup:", "Not used: broken.xlsx"))
    _, results, _ = draft(undated, answers={"no years": ["last year", "2021"]})
    assert str(results.inputs["undated"].period.end) == "2021-12-31"


def test_predictions_and_patrols_by_their_columns_alone(draft, table):
    shifts = "{t:%F} 07:00,{t:%F} 19:00,{lat},{lon},0.{beat}"
    boxes = table("From,To,Lat,Lon,Risk", incidents(shifts), "a.csv")
    log = table(
        "Date,Time in,Time out,Unit,Lat,Lon",
        incidents("{t:%F},{t:%H}:05,{t:%H}:20,A{beat},{lat},{lon}"),
        "b.csv",
    )
    spec, results, _ = draft(boxes, log, answers={"How wide": ["500", "500 ft"]})
    a, b = spec.data.values()
    assert (a.kind, a.columns.score, a.box.metres) == ("predictions", "Risk", 152.4)
    assert (b.kind, b.columns.start, b.columns.end) == (
        "patrols",
        ["Date", "Time in"],
        ["Time out"],
    )
    assert [each.rows_used for each in results.inputs.values()] == [120, 120]
