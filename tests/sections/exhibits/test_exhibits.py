import geopandas as gpd
import numpy as np
import pandas as pd
import pytest

from auditkit import AuditError
from tests import ROOT
from tests.audits import codes, evaluate


def exhibit_of(folder, rows, dataset=None, top=None, **exhibit):
    frame = pd.DataFrame(rows)
    if "When" not in frame:
        frame["When"] = pd.date_range("2023-06-01", "2023-06-30", len(frame)).strftime("%Y-%m-%d")
    frame.to_csv(folder / "rows.csv", index=False)
    data = {"kind": "events", "file": "rows.csv", "columns": {"time": "When"}} | (dataset or {})
    sections = {"data": {"rows": data}, "exhibits": {"it": {"data": "rows", **exhibit}}}
    return evaluate(folder, **sections, **top or {}).exhibits["it"]


def column(exhibit, measure):
    return {" ".join(row.by): row.values[measure].value for row in exhibit.rows}


def repeated(**counts):
    return [label.strip("_") for label, count in counts.items() for _ in range(count)]


def test_figures_by_month_agree_with_pandas(tmp_path):
    random, size = np.random.default_rng(1), 1500
    when = pd.Timestamp("2023-01-01") + pd.to_timedelta(random.integers(90 * 1440, size=size), "m")
    wait = np.where(random.random(size) < 0.2, np.nan, random.integers(30, 900, size))
    rows = pd.DataFrame({"When": when, "Arrived": when + pd.to_timedelta(wait, "s")})
    rows["Result"], rows["Hours"] = (
        random.choice(["a", "b", ""], size),
        random.random(size).round(4),
    )
    found = exhibit_of(
        tmp_path,
        rows,
        by="month",
        measures={
            "n": "count",
            "a": {"share": {"Result": "A"}},
            "sum": {"sum": "Hours"},
            "mean": {"mean": "Hours"},
            "wait": {"median": {"from": "When", "to": "Arrived"}},
        },
    )
    rows["a"], rows["wait"] = rows["Result"].map({"a": 1, "b": 0}), wait / 60
    months = rows.groupby(when.strftime("%Y-%m"))
    expected = {
        "n": months.size(),
        "a": months["a"].mean(),
        "sum": months["Hours"].sum(),
        "mean": months["Hours"].mean(),
        "wait": months["wait"].median(),
    }
    for measure, values in expected.items():
        assert column(found, measure) == pytest.approx(values.to_dict())
    assert found.total["wait"].unknown == np.isnan(wait).sum()


@pytest.mark.parametrize(
    ("condition", "share", "unknown"),
    [("Yes", 20 / 50, 50), ({"not": "Yes"}, 30 / 50, 50), ("", 0.7, 0), ("None", 20 / 50, 50)],
)
def test_a_blank_is_unknown_unless_it_is_asked_for(tmp_path, condition, share, unknown):
    rows = {"Found": repeated(Yes=20, No=10, None_=20, _=40, NA=10)}
    cell = exhibit_of(tmp_path, rows, measures={"m": {"share": {"Found": condition}}}).total["m"]
    assert (cell.value, cell.unknown) == (pytest.approx(share), unknown)


def test_a_column_is_rounded_its_rare_labels_pooled_and_its_blanks_named(tmp_path):
    rows = {"Race": repeated(White=61, WHITE=11, Black=33, Smith=2, Jones=3, _=9)}
    found = exhibit_of(tmp_path, rows, by=[{"column": "Race"}])
    rare = "Others, with under 8 records each"
    assert column(found, "Count") == {"Black": 35, "White": 70, rare: None, "Unknown": 10}
    assert found.total["Count"].value == 119
    assert "Smith" not in found.model_dump_json()


def test_a_small_count_cannot_be_had_by_subtraction(tmp_path):
    rows = {"Result": repeated(a=52, b=41, c=3)}
    for label, shown in (("a", 50), ("b", 40), ("c", None)):
        measures = {"m": {"count": {"Result": label}}}
        found = exhibit_of(tmp_path, rows, by="month", measures=measures)
        assert column(found, "m") == {"2023-06": shown}


def test_a_withheld_sum_is_not_the_total_less_the_other_rows(tmp_path):
    rows = {"Beat": repeated(a=40, b=1), "Paid": [10.25] * 40 + [7.77]}
    found = exhibit_of(tmp_path, rows, by={"column": "Beat"}, measures={"m": {"sum": "Paid"}})
    assert [*column(found, "m").values()] == [400, None]


def test_a_column_of_ones_hides_no_small_count_in_its_sum_or_mean(tmp_path):
    rows = {"Beat": repeated(a=47, b=50), "Arrests": [1] * 3 + [0] * 44 + [1] * 22 + [0] * 28}
    measures = {"sum": {"sum": "Arrests"}, "mean": {"mean": "Arrests"}}
    found = exhibit_of(tmp_path, rows, by={"column": "Beat"}, measures=measures)
    assert column(found, "sum") == {"a": None, "b": 20}
    assert column(found, "mean") == {"a": None, "b": 0.4}


def test_a_standard_is_judged_before_rounding(tmp_path):
    rows = {"Beat": repeated(a=100, b=100), "Ok": repeated(y=89, n=11, y_=90, n_=10)}
    measures = {"m": {"share": {"Ok": "y"}, "standard": {"min": "90%"}}}
    found = exhibit_of(tmp_path, rows, by={"column": "Beat"}, measures=measures)
    assert [row.values["m"].is_met for row in found.rows] == [False, True]
    assert found.total["m"].is_met is False
    assert "met in 1 of the 2" in found.answer[0].message


@pytest.mark.parametrize(
    ("rows", "ends"),
    [
        ({"A": "23:58", "B": "00:04"}, ("A", "B")),
        ({"A": "6/5/2023 11:58 PM", "B": "00:04"}, ("A", "B")),
        ({"D": "2023-06-05", "A": "2358", "B": "0004"}, (["D", "A"], ["D", "B"])),
        ({"A": "2023-03-12 01:58", "B": "2023-03-12 03:04"}, ("A", "B")),
    ],
)
def test_six_minutes_across_midnight_or_a_change_of_clock(tmp_path, rows, ends):
    rows = [rows] * 20 + [dict.fromkeys(rows, "") | {"A": rows["A"].replace("58", "50")}] * 10
    measures = {"m": {"mean": dict(zip(("from", "to"), ends, strict=True))}}
    dataset, top = {"date_order": "month_first"}, {"timezone": "America/Chicago"}
    cell = exhibit_of(tmp_path, rows, dataset, top, measures=measures).total["m"]
    assert (cell.value, cell.unknown) == (6, 10)


def test_an_empty_month_is_zero_and_a_part_month_is_named(tmp_path):
    rows = {"When": ["2023-01-20"] * 10 + ["2023-03-05"] * 10}
    dataset = {"period": {"start": "2023-01-01", "end": "2023-03-31"}}
    period = {"start": "2023-01-15", "end": "2023-12-31"}
    found = exhibit_of(tmp_path, rows, dataset, by="month", period=period)
    assert column(found, "Count") == {"2023-01": 10, "2023-02": 0, "2023-03": 10}
    assert codes(found.notes) == ["exhibit_partial"]


def test_a_table_of_counts_is_counted_by_its_count_column(tmp_path):
    rows = {"When": ["2023-01", "2023-02"] * 2, "Beat": list("aabb"), "N": [12, 21, 2, 3]}
    columns = {"time": "When", "area": "Beat", "count": "N"}
    dataset = {"kind": "counts", "step": "month", "columns": columns}
    found = exhibit_of(
        tmp_path, rows, dataset, by="area", measures={"n": "count", "s": {"sum": "N"}}
    )
    assert [*column(found, "n").values()] == [*column(found, "s").values()] == [35, None]


def test_points_are_counted_in_the_areas_that_geopandas_finds(tmp_path):
    folder = ROOT / "examples" / "riverton"
    position = {"time": "Occurred", "x": "Lon", "y": "Lat"}
    data = {
        "stops": {"kind": "events", "file": "stops.csv.gz", "columns": position},
        "areas": {"kind": "areas", "file": "neighbourhoods.geojson", "columns": {"id": "number"}},
    }
    exhibits = {"it": {"data": "stops", "by": "area", "areas": "areas"}}
    found = column(evaluate(tmp_path, folder, data=data, exhibits=exhibits).exhibits["it"], "Count")
    stops = pd.read_csv(folder / "stops.csv.gz")
    points = gpd.GeoDataFrame(geometry=gpd.points_from_xy(stops["Lon"], stops["Lat"], crs=4326))
    joined = points.sjoin(gpd.read_file(folder / "neighbourhoods.geojson"))
    counts = joined["number"].astype(str).value_counts().loc[lambda each: each >= 10]
    # Rounding moves a count by up to 2, and a point on a border may fall either way.
    assert [found[each] for each in counts.index] == pytest.approx(counts.tolist(), abs=3)


def test_patrols_are_exact(tmp_path):
    rows = {"When": ["2023-06-05 10:00"] * 3 + ["2023-06-06 11:00"] * 11}
    dataset = {"kind": "patrols", "columns": {"start": "When"}}
    found = column(exhibit_of(tmp_path, rows, dataset, by="weekday"), "Count")
    assert (found["Monday"], found["Tuesday"], found["Sunday"]) == (3, 11, 0)


@pytest.mark.parametrize(
    ("exhibit", "message"),
    [
        ({"by": "hour"}, "no times of day"),
        ({"by": "area"}, "in an area"),
        ({"by": ["year", "month", "hour"]}, "by"),
        ({"by": {"column": "Bet"}}, 'no column "Bet"'),
        ({"measures": {"m": {"sum": "Beat"}}}, "only numbers"),
        ({"measures": {"m": {"sum": "Beat", "mean": "Beat"}}}, "exactly one"),
        ({"measures": {"m": {"share": {"Beat": "a"}, "standard": {"min": 90}}}}, "% sign"),
    ],
)
def test_a_mistake_is_explained(tmp_path, exhibit, message):
    with pytest.raises(AuditError, match=message):
        exhibit_of(tmp_path, {"Beat": repeated(a=20)}, **exhibit)


def test_no_row_is_called_the_lowest_while_a_smaller_count_is_withheld(tmp_path):
    days = [
        f"2023-06-{day:02}"
        for day, count in enumerate([40, 20, 3, 20, 20, 20, 20], 5)
        for _ in range(count)
    ]
    ends = exhibit_of(tmp_path, {"When": days}, by="weekday").extremes()
    assert (str(*ends["highest"]["by"]), ends["lowest"]) == ("Monday", None)


def test_a_blank_in_a_table_of_counts_is_unknown_and_not_zero(tmp_path):
    rows = {"When": [2022, 2022, 2023, 2023], "Kind": ["a", "b"] * 2, "N": ["", "30", "20", "60"]}
    table = {"kind": "counts", "step": "year", "columns": {"time": "When", "count": "N"}}
    measures = {"a": {"count": {"Kind": "a"}}, "b": {"count": {"Kind": "b"}}}
    found = exhibit_of(tmp_path, rows, table, by="year", measures=measures)
    assert column(found, "a") == {"2022": None, "2023": 20}
    assert column(found, "b") == {"2022": 30, "2023": 60}
    assert (found.total["a"].unknown, found.total["b"].unknown) == (1, 0)
