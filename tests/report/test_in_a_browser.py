"""A resident has the example's HTML file and nothing else."""

import csv
import re
import shutil
import subprocess
import sys
import time
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor
from pypdf import PdfReader

from auditkit.report import palette
from tests.report.browsers import HEIGHT, browser

DESK, PHONE = 1280, 390
QUAY = "Alder Quay"
MARK = ".marked:last-child"


@pytest.fixture(scope="module")
def lone(riverton, tmp_path_factory):
    folder = tmp_path_factory.mktemp("inbox")
    shutil.copy(riverton.html, folder)
    return folder / "report.html"


@pytest.fixture(scope="module")
def reader(lone, tmp_path_factory):
    with browser(lone, tmp_path_factory.mktemp("downloads")) as opened:
        yield opened


def published(riverton, table):
    with (riverton.folder / "tables" / f"{table}.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def texts(reader, selector):
    script = "s => [...document.querySelectorAll(s)].map(each => each.innerText.trim())"
    return reader.run(script, selector)


def box(reader, selector):
    return reader.run("s => document.querySelector(s).getBoundingClientRect().toJSON()", selector)


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_inside(inner, outer):
    return inner["width"] > 0 and all(
        inner[start] >= outer[start] - 1 and inner[end] <= outer[end] + 1
        for start, end in (("left", "right"), ("top", "bottom"))
    )


def is_in_view(reader, selector):
    return box(reader, ".bar")["bottom"] <= box(reader, selector)["top"] < HEIGHT


def soon(condition):
    """A map is drawn, and zoomed, a few frames after it is asked."""
    for _ in range(100):
        if condition():
            return True
        time.sleep(0.05)
    return False


def find(reader, name):
    reader.click("#find-area")
    reader.type(name)


def test_an_area_is_found_by_name_with_its_figures_on_the_map_and_in_a_table(
    reader, lone, riverton
):
    row = next(each for each in published(riverton, "outcome_areas") if each["name"] == QUAY)
    assert row["role"] == "comparison"
    figures = ["Status: not targeted", f"Events after launch: {row['observed']}"]
    reader.open(lone, PHONE)
    find(reader, "ALDER-qu")
    assert texts(reader, "#found-areas strong") == [QUAY]
    assert texts(reader, "#found-areas li div")[:2] == figures
    reader.click("#found-areas button")
    assert is_in_view(reader, "#map_0")
    assert texts(reader, "#map_0 .tooltip > *")[:3] == [QUAY, *figures]
    assert is_inside(box(reader, f"#map_0 {MARK}"), box(reader, "#map_0"))
    reader.click("#areas_0 summary")
    rows = [each.split("\t") for each in texts(reader, "#areas_0 tbody tr")]
    assert len(rows) == 64
    assert [QUAY, "not targeted", row["observed"]] in [[c.strip() for c in r[:3]] for r in rows]


def test_a_name_that_no_area_has_is_said_to_match_none(reader, lone):
    reader.open(lone, DESK)
    find(reader, "Atlantis")
    assert texts(reader, "#found-areas")[0].startswith("No area in this report has that name.")


def test_every_chart_gives_its_own_numbers_and_a_download(reader, lone, riverton):
    reader.open(lone, DESK)
    figures = len(texts(reader, ".figure"))
    assert figures > 15
    assert len(texts(reader, ".figure:has(.listing tbody tr):has(a[download])")) == figures
    link = "a[download='outcome_periods.csv']"
    reader.click(f".figure:has({link}) summary")
    months = [row for row in published(riverton, "outcome_periods") if row["outcome"] == "burglary"]
    at = texts(reader, ".listing[open] thead th").index("Recorded") + 1
    assert texts(reader, f".listing[open] td:nth-child({at})") == [m["observed"] for m in months]
    file = riverton.folder / "tables" / "outcome_periods.csv"
    assert reader.download(link) == (file.name, file.read_bytes())


def test_pointing_at_who_bore_it_gives_a_count_and_a_rate_with_units(reader, lone, riverton):
    row = max(published(riverton, "exposure_areas"), key=lambda each: float(each["count"]))
    count, residents = float(row["count"]), float(row["residents"])
    reader.open(lone, DESK)
    find(reader, row["name"])
    reader.click("#found-areas li:last-child button")
    there = centre(box(reader, f"#map_1 {MARK}"))
    reader.type("n")
    assert texts(reader, "#map_1 .tooltip strong") != [row["name"]]
    reader.point(*there)
    assert soon(lambda: texts(reader, "#map_1 .tooltip strong") == [row["name"]])
    assert texts(reader, "#map_1 .tooltip div") == [
        f"Predictions: {count:.0f}",
        f"Residents: {residents:,.0f}",
        f"Predictions per 1,000 residents: {1000 * count / residents:.0f}",
    ]


STATE = """() => {
  const [map, tooltip, mark] = ["", ".tooltip", ".marked:last-child"].map(
    (part) => document.querySelector(`#map_0 ${part}`));
  const boxes = [map, tooltip, mark].map((each) => each.getBoundingClientRect().toJSON());
  return [tooltip.firstChild?.textContent, tooltip.scrollWidth <= tooltip.offsetWidth, ...boxes];
}"""


def marked_area(reader):
    """Its name and its box, once it and its whole tooltip are seen to be inside the map."""
    name, fits, frame, tooltip, mark = reader.run(STATE)
    assert fits
    assert is_inside(tooltip, frame), name
    assert is_inside(mark, frame), name
    assert 0 <= frame["left"] < frame["right"] <= PHONE
    return name, mark


def at_the_map(reader, lone):
    reader.open(lone, PHONE)
    reader.run("() => document.getElementById('map_0').scrollIntoView({block: 'center'})")
    reader.run("() => document.getElementById('map_0').focus()")


def test_on_a_phone_the_outermost_areas_are_marked_when_tapped(reader, lone):
    at_the_map(reader, lone)
    places = {}
    for _ in range(64):
        reader.type("n")
        name, mark = marked_area(reader)
        places[name] = centre(mark)
    assert len(places) == 64
    for pick, axis in ((min, 0), (max, 0), (min, 1), (max, 1)):
        name = pick(places, key=lambda each: places[each][axis])
        reader.tap(*places[name])
        assert marked_area(reader)[0] == name


def test_zoomed_in_the_keyboard_brings_each_area_into_the_map(reader, lone):
    at_the_map(reader, lone)
    reader.type("n")
    width = marked_area(reader)[1]["width"]
    reader.type("+")
    assert soon(lambda: box(reader, f"#map_0 {MARK}")["width"] > 1.9 * width)
    assert soon(lambda: not texts(reader, ".leaflet-zoom-anim"))
    for _ in range(24):
        reader.type("p")
        marked_area(reader)


def test_without_shading_the_outlines_stay(reader, lone):
    def inked():
        return reader.run("""() => {
          const canvas = document.querySelector("#map_1 canvas");
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return new Uint32Array(data.buffer).filter(Boolean).length;
        }""")

    reader.open(lone, DESK)
    assert soon(inked)
    shaded = inked()
    reader.click("#map_1 + .leaflet-control-layers input")  # this map has no treated outlines
    assert soon(lambda: 0.02 * shaded < inked() < 0.2 * shaded)
    reader.click("#map_1 + .leaflet-control-layers input")
    assert soon(lambda: inked() > 0.95 * shaded)


def test_on_a_phone_every_chart_is_legible_as_it_stands(reader, lone):
    reader.open(lone, PHONE)
    charts = reader.run("""() => [...document.querySelectorAll(".chart")].map((chart) =>
      [...chart.querySelectorAll("text")]
        .filter((each) => each.textContent && each.getBoundingClientRect().width)
        .map((each) => ({
          ...each.getBoundingClientRect().toJSON(), text: each.textContent,
          size: parseFloat(getComputedStyle(each).fontSize) * each.ownerSVGElement.getScreenCTM().a,
        })))""")
    assert len(charts) > 15
    for labels in charts:
        assert min(each["size"] for each in labels) >= 11.5
        assert all(0 <= each["left"] < each["right"] <= PHONE for each in labels)
        for at, one in enumerate(labels):
            for other in labels[:at]:
                across = min(one["right"], other["right"]) - max(one["left"], other["left"])
                down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
                assert across <= 2 or down <= 5, (one["text"], other["text"])
    assert reader.run("() => document.documentElement.scrollWidth") <= PHONE


def test_a_printout_keeps_its_legends_whole_maps_and_titles(reader, lone, tmp_path):
    at_the_map(reader, lone)
    reader.type("+")
    reader.click("#map_0 + .leaflet-control-layers input")
    (tmp_path / "printed.pdf").write_bytes(printed := reader.print())
    pages = [" ".join(each.extract_text().split()) for each in PdfReader(BytesIO(printed)).pages]
    assert not any("Find an area" in each or "Show the numbers" in each for each in pages)
    for page in pages:  # each figure's title is on the page of the note that ends it
        assert len(re.findall(r"Figure \d+ ?\.", page)) == len(
            re.findall(r"Data: tables/(?!check)", page)
        )
    headings = tuple(texts(reader, ".chapter :is(h2, h3, h4)"))
    assert not [page for page in pages if page.endswith(headings)]
    assert "Issued" in pages[0]
    [number] = [str(at) for at, page in enumerate(pages, 1) if "Over 30% fewer" in page]
    command = ["pdftoppm", "-r", "100", "-f", number, "-l", number, tmp_path / "printed.pdf"]
    image = Image.open(BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))
    pixels, spans = np.asarray(image, int), []
    for colour in palette.FEWER_TO_MORE:
        _, x = np.nonzero(np.abs(pixels - ImageColor.getrgb(colour)).max(axis=2) <= 1)
        in_key = x > 590  # the margin and the map take 5.8 inches
        assert in_key.sum() > 50, colour
        spans += [x[~in_key].min(), x[~in_key].max()]
    assert max(spans) - min(spans) > 450


def test_from_any_chapter_the_contents_and_the_summary_are_at_hand(reader, lone):
    reader.open(lone, PHONE)
    reader.run("() => document.getElementById('exposure').scrollIntoView()")
    assert box(reader, ".bar")["top"] == 0
    reader.click(".bar summary")
    assert texts(reader, ".bar li") == texts(reader, ".contents li")
    reader.click(".bar a[href='#roi']")
    assert is_in_view(reader, "#roi")
    assert not texts(reader, ".bar details[open]")
    reader.click(".bar a[href='#top']")
    assert is_in_view(reader, "h1")


def test_page_one_links_to_steps_that_check_the_lone_file(reader, lone, riverton, tmp_path):
    reader.open(lone, DESK)
    reader.click(".page-one a[href='#signature']")
    assert is_in_view(reader, "#signature")
    assert any("Acrobat" in each for each in texts(reader, "#signature ~ p"))
    ours, openssl = texts(reader, "#check-with-auditkit, #check-with-openssl")
    ours = ours.replace("THE ISSUER'S FINGERPRINT", riverton.fingerprint)

    def run(commands, page):
        (tmp_path / "report.html").write_bytes(page)
        line = ["sh", "-c", f'PATH="{Path(sys.executable).parent}:$PATH"\n{commands}']
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)

    page = lone.read_bytes()
    assert run(ours, page).returncode == 0
    checked = run(openssl, page)
    assert "Verification successful" in checked.stderr
    printed = checked.stdout.strip().partition("=")[2]
    assert printed.replace(":", "") == riverton.fingerprint.replace(" ", "")
    for altered in (page.replace(b"Alder", b"Elder"), page + b"<p>", page[:-1] + b"<p>\n"):
        assert run(openssl, altered).stdout == ""
