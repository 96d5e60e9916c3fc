"""What an audit's folder shows before a run, and what it remembers between runs."""

import shutil
from io import BytesIO

import pytest

import auditkit
from auditkit.inputs.memory import Memory
from auditkit.inputs.rows import Rows
from auditkit.workflows.workspace import attempts, data_files, preview
from auditkit.workflows.workspace.shelf import Shelf
from tests import ROOT


@pytest.fixture
def audit(tmp_path):
    shelf = Shelf.open(tmp_path)
    name = shelf.create({"title": "Eastmere", "system": {"name": "Cast"}})
    audit = shelf.audits()[name]
    add(audit, "burglaries.csv", (ROOT / "examples/eastmere/burglaries.csv").read_bytes())
    audit.set(("deployment",), {"start": "2024-01-01", "treated": ["101", "102"]})
    audit.set(("outcomes", "burglary"), {"data": "burglaries"})
    return audit


def add(audit, name, content):
    data_files.add_file(audit, name, BytesIO(content), len(content))
    data_files.recognise_files(audit)


def see_result(audit):
    """What a run does to the record, without the run."""
    if tried := attempts.record_for_run(audit, audit.spec()):
        audit.set(attempts.TRIED, tried)
    attempts.note_result_seen(audit, audit.spec())
    return [each["changed"] for each in tried]


def test_a_change_after_a_result_is_recorded_once_and_reported(audit):
    audit.set(("deployment", "treated"), ["103"])
    assert see_result(audit) == []
    audit.set(("deployment", "treated"), ["101", "105"])
    assert see_result(audit) == see_result(audit) == [["deployment.treated"]]
    audit.set(("deployment", "end"), "2024-06-30")
    assert see_result(audit) == [["deployment.treated"], ["deployment.end"]]
    audit.set(("deployment", "end"), None)  # back to the second set
    see_result(audit)
    assert auditkit.evaluate(audit.spec_file).registration.choices_tried == 3


def test_further_questions_and_answers_are_not_changes_but_dropping_one_is(audit):
    see_result(audit)
    audit.set(("title",), "Another title")
    audit.set(("roi", "costs"), [{"name": "Licence", "amount": "100"}])
    audit.set(("claims",), [{"says": "It works"}])
    audit.set(("outcomes", "again"), {"data": "burglaries", "role": "secondary"})
    assert see_result(audit) == []
    audit.set(("outcomes", "again"), None)
    assert see_result(audit) == [["outcomes.again"]]


def test_deleting_the_record_does_not_undo_it(audit):
    see_result(audit)
    audit.set(("deployment", "start"), "2024-02-01")
    see_result(audit)
    audit.set(attempts.TRIED, None)
    assert see_result(audit) == [["deployment.start"]]


def test_a_preview_of_counts_shows_no_count(audit):
    found = preview.preview(audit, "burglaries", preview.context_of(audit.content(), "burglaries"))
    assert [row[0] for row in found.first_rows.rows] == ["101", "102", "103", "104", "105"]
    assert {cell for row in found.first_rows.rows for cell in row[1:]} == {"#"}


def test_the_map_is_the_same_however_many_events_a_place_had(audit):
    places = [(-90.2 + step / 100, 38.6 + step % 3 / 100) for step in range(9)]

    def dots(name, weights):
        rows = (
            f"2023-01-{day + 1:02},Theft,{x:.2f},{y:.2f}\n"
            for (x, y), weight in zip(places, weights, strict=True)
            for day in range(weight)
        )
        add(audit, name, f"{name} date,Offence,Longitude,Latitude\n{''.join(rows)}".encode())
        stem = name.removesuffix(".csv")
        return preview.preview(audit, stem, preview.context_of(audit.content(), stem)).map.dots

    even = dots("even.csv", [5] * 9)
    assert even.count("M") == 9
    assert dots("lumpy.csv", [1, 1, 28, 1, 1, 9, 1, 1, 1]) == even


def test_a_later_file_joins_the_dataset_that_it_continues(audit):
    def year(number):
        rows = "".join(f"{number}-{month:02}-15 10:30,Theft\n" for month in range(1, 13))
        return f"Date,Offence\n{rows}".encode()

    add(audit, "calls_2022.csv", year(2022))
    audit.set(("data", "calls_2022", "origin"), "public_reports")
    add(audit, "calls_2023.csv", year(2023))
    dataset = audit.spec().data["calls_2022"]
    assert dataset.file == ["files/calls_2022.csv", "files/calls_2023.csv"]
    assert dataset.origin == "public_reports"


def test_remembered_files_are_not_read_again_and_give_the_same_results(tmp_path, monkeypatch):
    folder = shutil.copytree(ROOT / "examples/riverton", tmp_path / "city")
    whole = auditkit.load_spec(folder / "audit.yaml")
    kept = {"data", "deployment", "outcomes", "dosage", "format", "title", "system"}
    spec = whole.model_copy(
        update={
            name: info.default
            for name, info in type(whole).model_fields.items()
            if name not in kept
        }
    )
    burglary = spec.outcomes["burglary"]

    def asking(*nature):
        return spec.model_copy(
            update={"outcomes": {"a": burglary.model_copy(update={"nature": [*nature]})}}
        )

    memory, read, start_reading = Memory(), [], Rows.__init__
    expected = auditkit.evaluate(asking("FRAUD"))
    with memory.in_use():
        auditkit.evaluate(asking("BURGLARY*", "NO SUCH LABEL"))  # whose warning must not linger

    def reading(rows, source, *rest, **named):
        read.append(source.name)
        start_reading(rows, source, *rest, **named)

    monkeypatch.setattr(Rows, "__init__", reading)
    (folder / "stops.csv.gz").write_bytes((folder / "stops.csv.gz").read_bytes())
    with memory.in_use():
        assert auditkit.evaluate(asking("FRAUD")).model_dump() == expected.model_dump()
    assert read == ["stops"]
