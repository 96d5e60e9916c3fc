"""A reader takes every file of a report, and tries to work out the counts that it hides.

Rape, assault and both together are each an outcome, an exposure and a forecast. The reader knows
the boundary file and the census, undoes every rate, and subtracts one subject from another.
"""

import csv
import json
import re
from collections import defaultdict

import numpy as np
import openpyxl
import polars as pl
import pytest
import shapely
from pypdf import PdfReader

import auditkit
from auditkit.core import disclosure, small_counts
from tests.audits import write_spec
from tests.city import LAUNCH, City, events_from, steady_counts

BEATS, RESIDENTS, TREATED = 24, 2000, [2, 5, 11, 14, 20, 23]
LONE_BEAT, LONE_MEMBERS = 9, 500
DAYS = np.arange("2020-01", "2024-02", dtype="datetime64[M]").astype("datetime64[D]")
NATURES = {"rape": ["RAPE"], "assault": ["ASSAULT"], "both": ["RAPE", "ASSAULT"]}
RAPE, ASSAULT = steady_counts(BEATS, 0.3, seed=3), steady_counts(BEATS, 3, seed=4)
TRUTH = {
    name: dict(enumerate(counts[:, LAUNCH:].sum(axis=1).tolist(), 1))
    for name, counts in {"rape": RAPE, "assault": ASSAULT, "both": RAPE + ASSAULT}.items()
}
HIDDEN = {beat: count for beat, count in TRUTH["rape"].items() if 0 < count < 8}


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    city = City(tmp_path_factory.mktemp("city")).with_map(BEATS)
    city.with_events(events_from(RAPE, "RAPE"), events_from(ASSAULT, "ASSAULT"))
    layer = json.loads((city.folder / "beats.geojson").read_text())
    for beat, feature in enumerate(layer["features"], 1):
        lone = LONE_MEMBERS * (beat == LONE_BEAT)
        feature["properties"] |= {"lone": lone, "rest": RESIDENTS - lone}
    (city.folder / "beats.geojson").write_text(json.dumps(layer))
    city.data["beats"]["residents"]["groups"] = {"Lone": "lone", "Rest": "rest"}
    boxes = [
        {"from": str(month), "to": str(last), "beat": beat}
        for month, last in zip(DAYS[LAUNCH:-1], DAYS[LAUNCH + 1 :] - 1, strict=True)
        for beat in range(1, BEATS + 1)
        if (beat + month.item().month) % 2
    ]
    pl.DataFrame(boxes).write_csv(city.folder / "boxes.csv")
    columns = {"start": "from", "end": "to", "area": "beat"}
    city.data["cells"] = {"kind": "areas", "file": "beats.geojson", "columns": {"id": "beat"}}
    city.data["boxes"] = {
        "kind": "predictions", "file": "boxes.csv", "columns": columns, "areas": "cells",
    }  # fmt: skip

    def each_subject(**keys):
        return {name: keys | {"nature": nature} for name, nature in NATURES.items()}

    year = {"start": "2023-01-01", "end": "2023-12-31"}
    outcomes = each_subject(role="secondary")
    outcomes["both"]["role"] = "primary"
    return write_spec(
        city.folder,
        **city.sections(outcomes=outcomes, treated=TREATED, selection="random"),
        exposure=each_subject(data="crime", residents="beats", period=year),
        forecasts=each_subject(
            predictions="boxes", events="crime", within="beats", design="dry_run"
        ),
    )


def records_in(value, subject=None):
    """Every mapping in results.json, with the subject that it lies under."""
    if isinstance(value, dict):
        yield subject, value
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from records_in(part, key if key in NATURES else subject)


def rows_of(table):
    header, *rows = table
    return [(row[0], dict(zip(header, row, strict=True))) for row in rows]


def beat_of(record):
    found = re.fullmatch(r"Beat (\d+)", str(record.get("name") or record.get("label")))
    return found and int(found[1])


def clues_in(records, square_km):
    """By subject and beat, each value that a record gives or implies for the count after launch."""
    clues = defaultdict(set)
    for subject, record in records:
        if not (beat := beat_of(record)):
            continue
        undo = {
            **dict.fromkeys(("observed", "count", "events"), 1),
            "per_1000_residents": RESIDENTS / 1000,
            "per_resident": RESIDENTS,
            "per_square_km": square_km[beat - 1],
            "ratio": record.get("expected"),
        }
        for name, factor in undo.items():
            if factor and record.get(name) not in (None, ""):
                clues[subject, beat].add(round(float(record[name]) * float(factor), 2))
    return clues


def guesses(clues):
    """By beat, all that the clues suggest for the number of rapes."""
    return {
        beat: clues["rape", beat]
        | {both - assault for both in clues["both", beat] for assault in clues["assault", beat]}
        for beat in HIDDEN
    }


def rounded_alone():
    clues = defaultdict(set)
    for subject, counts in TRUTH.items():
        for beat, count in counts.items():
            clues[subject, beat] = set() if 0 < count < 8 else {5 * round(count / 5)}
    return clues


def sizes(results):
    return shapely.area(results.shapes["outcomes.rape"].projected) / 1e6


@pytest.fixture(scope="module")
def report(spec):
    return auditkit.publish(spec, spec.parent / "report")


def test_the_reader_recovers_every_count_that_is_not_rounded(spec, monkeypatch):
    monkeypatch.setattr(disclosure, "ROUNDED_TO", 1)
    monkeypatch.setattr(small_counts, "ROUNDED_TO", 1)
    results = auditkit.evaluate(spec)
    clues = clues_in(records_in(results.model_dump(mode="json")), sizes(results))
    assert len(HIDDEN) > 20
    assert not any(clues["rape", beat] for beat in HIDDEN)
    assert guesses(clues) == {beat: {count} for beat, count in HIDDEN.items()}


def test_the_data_files_tell_no_more_than_the_rounded_figures(report):
    stored = json.loads((report.folder / "results.json").read_text(encoding="utf-8"))
    texts = [each.read_text("utf-8-sig") for each in (report.folder / "tables").iterdir()]
    tables = [csv.reader(each.splitlines()) for each in texts]
    sheets = openpyxl.load_workbook(report.folder / "tables.xlsx")
    sources = [
        records_in(stored),
        [row for each in tables for row in rows_of(each)],
        [row for each in sheets for row in rows_of(each.values)],
    ]
    for records in sources:
        clues = clues_in(records, sizes(report.results))
        assert guesses(clues) == guesses(rounded_alone())
        assert all(clues[key] == known for key, known in rounded_alone().items())


def test_a_hit_rate_and_a_group_in_one_beat_tell_no_more(report):
    rates = 0
    for subject in NATURES:
        for part in report.results.forecasts[subject].parts["area"]:
            if part.hit_rate.value:
                rates += 1
                assert round(part.hit_rate.value * part.events, 2) % 5 == 0
        rate = report.results.exposure[subject].groups["Lone"].per_resident.value
        share = TRUTH[subject][LONE_BEAT] * LONE_MEMBERS / RESIDENTS
        assert rate == (None if share < 8 else 5 * round(share / 5) / LONE_MEMBERS)
    assert rates


def test_the_treated_beats_months_tell_no_more(report):
    months = [each.observed for found in report.results.outcomes.values() for each in found.series]
    assert None in months
    assert {each % 5 for each in months if each is not None} == {0}
    assert min(filter(None, months)) >= 10


def test_the_pages_and_maps_print_only_rounded_counts_beside_a_beat(report):
    html = report.html.read_text(encoding="utf-8")
    tooltips = [
        cell
        for areas in json.loads(re.search(r'id="area-data">(.*?)</script>', html)[1])
        for row in areas["rows"]
        for heading, cell in zip(areas["headings"], row, strict=True)
        if cell and heading.lower() in ("events after launch", "events expected", *NATURES)
    ]
    count = r"(under 8|[\d.]+)"
    table = re.findall(rf"Beat \d+</th>\s*<td>{count}</td>\s*<td>{count}</td>", html)
    text = "\n".join(each.extract_text() for each in PdfReader(report.pdf).pages)
    printed = re.findall(rf"Beat \d+ {count} {count}", text)
    for found in (tooltips, np.ravel(table), np.ravel(printed)):
        assert len(found) >= 2 * len(TREATED)
        assert all(each == "under 8" or float(each) % 5 == 0 for each in found)


def test_no_other_file_names_a_beat(report):
    read = {"results.json", "tables.xlsx", "report.html", "report.pdf"}
    others = [each for each in report.folder.iterdir() if each.is_file() and each.name not in read]
    assert others
    assert not [each.name for each in others if b"Beat " in each.read_bytes()]
