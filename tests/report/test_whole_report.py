import csv
import json
import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import auditkit
from auditkit.report.html import Issue
from auditkit.report.tables import as_csv
from auditkit.workflows.pages import Pages
from tests.browser import opened
from tests.city import City, events_from, steady_counts, thinned

HOSTILE = "<img src=x onerror=alert(1)> {{ 7*7 }} =1+1"
FORMULA = "=1+1 </script> {% $x_$"
CENTRE = 28


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """The hostile text is an area's name, an outcome's name, a category and an event's name."""
    city = City(tmp_path_factory.mktemp("secret-folder")).with_map(
        names={CENTRE: HOSTILE, 10: FORMULA}
    )
    counts = thinned(steady_counts(), [CENTRE, 10], 0.5)
    city.with_events(events_from(counts, HOSTILE), events_from(steady_counts(seed=9), FORMULA))
    spec = city.spec(
        treated=[CENTRE, 10],
        outcomes={HOSTILE: {}},
        other_events=[{"name": HOSTILE, "start": "2023-05-01"}],
    )
    return auditkit.publish(spec, city.folder / "report")


def test_the_map_draws_offline_and_shows_a_hostile_name_as_text(report):
    with opened(report.html) as visit:
        page = visit.page
        canvas = page.locator(".map canvas")
        canvas.scroll_into_view_if_needed()
        colours = canvas.evaluate(
            "c => new Set(new Uint32Array("
            "c.getContext('2d').getImageData(0, 0, c.width, c.height).data.buffer)).size"
        )
        box = page.locator(".map").bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2 - 15, box["y"] + box["height"] / 2 + 15)
        assert page.locator(".tooltip strong").text_content() == HOSTILE
        assert page.locator("th", has_text="onerror").first.text_content() == HOSTILE
        assert page.locator("img[src=x]").count() == 0
        assert colours > 5
        assert [url for url in visit.requests if not url.startswith("data:")] == [
            report.html.as_uri()
        ]
        assert visit.errors == []


def test_in_the_apps_frame_a_hostile_name_is_found_as_text(report, tmp_path):
    (tmp_path / "report.html").write_bytes(report.html.read_bytes())
    allowed = "allow-scripts allow-downloads"
    frame = f'<iframe sandbox="{allowed}" src="report.html" width=900 height=700></iframe>'
    (tmp_path / "app.html").write_text(frame)
    with opened(tmp_path / "app.html") as visit:
        page = visit.page.frame_locator("iframe")
        page.locator("#find-area").fill("</script>")
        expect(page.locator("#found-areas strong")).to_have_text([FORMULA])
        page.get_by_text("Show on the map").click()
        expect(page.locator(".tooltip strong")).to_have_text(FORMULA)
        with visit.page.expect_download() as started:
            page.get_by_text("tables/outcome_areas.csv").first.click()
        assert started.value.suggested_filename == "outcome_areas.csv"
        assert visit.errors == []


def test_a_map_that_loads_out_of_sight_is_whole_once_it_is_shown(report, tmp_path):
    (tmp_path / "report.html").write_bytes(report.html.read_bytes())
    (tmp_path / "app.html").write_text('<iframe src="report.html" width=0 height=0></iframe>')
    with opened(tmp_path / "app.html") as visit:
        visit.page.locator("iframe").evaluate("it => Object.assign(it, {width: 900, height: 700})")
        page = visit.page.frame_locator("iframe")
        page.locator("#find-area").fill("</script>")
        page.get_by_text("Show on the map").click()
        expect(page.locator(".tooltip strong")).to_have_text(FORMULA)
        expect(page.locator(".marked").first).to_be_in_viewport()
        assert "NaN" not in page.locator(".whole-map").get_attribute("viewBox")
        assert visit.errors == []


def test_areas_that_have_no_map_are_found_too(report, tmp_path):
    unmapped = report.results.model_copy(update={"shapes": {}})
    page = Pages(unmapped, Issue(datetime(2024, 3, 1, tzinfo=UTC), "", "", "", "")).for_screen()
    (tmp_path / "report.html").write_text(page, "utf-8")
    with opened(tmp_path / "report.html") as visit:
        visit.page.fill("#find-area", "onerror")
        expect(visit.page.locator("#found-areas strong")).to_have_text([HOSTILE])
        expect(visit.page.locator("#found-areas")).to_contain_text("Status: targeted")
        assert visit.page.locator("#found-areas button").count() == 0
        assert visit.errors == []


def test_the_keyboard_steps_through_a_maps_areas(report):
    with opened(report.html) as visit:
        visit.page.locator(".map").focus()
        for key in "nnnp":
            visit.page.keyboard.press(key)
        second = report.results.outcomes[HOSTILE].areas[1].name
        expect(visit.page.locator(".tooltip strong")).to_have_text([second])


def test_the_pdf_shows_hostile_names_as_text_and_carries_its_sources(report):
    pdf = PdfReader(report.pdf)
    text = re.sub(r"\s", "", "".join(page.extract_text() for page in pdf.pages))
    for name in (HOSTILE, FORMULA):
        assert name.replace(" ", "") in text
    for name in ("spec.yaml", "results.json"):
        assert pdf.attachments[name] == [(report.folder / name).read_bytes()]
    assert "not that the system is approved" in " ".join(pdf.pages[0].extract_text().split())


def test_names_are_inert_in_the_tables(report):
    with (report.folder / "tables" / "outcome_areas.csv").open(encoding="utf-8-sig") as file:
        names = {row["id"]: row["name"] for row in csv.DictReader(file)}
    assert (names[str(CENTRE)], names["10"]) == (HOSTILE, f"'{FORMULA}")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "\uff1d1"])
def test_text_that_could_start_a_formula_is_marked_as_text(text):
    assert as_csv([{"name": text, "n": -1}]).decode("utf-8-sig").endswith(f'"\'{text}",-1\r\n')


def test_no_file_holds_a_folder_or_an_incidents_place(report):
    with (report.folder.parent / "events.csv").open() as file:
        incident = next(csv.DictReader(file))
    for path in filter(lambda path: path.is_file(), report.folder.rglob("*")):
        content = path.read_bytes()
        assert b"secret-folder" not in content
        assert incident["lon"][:10].encode() not in content


def test_results_read_back_from_their_file(report):
    stored = (report.folder / "results.json").read_text("utf-8")
    assert json.loads(stored) == report.results.model_dump(mode="json")
    assert auditkit.Results.model_validate_json(stored).model_dump_json(indent=1) == stored
