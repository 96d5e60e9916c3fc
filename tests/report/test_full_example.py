"""The invented city with every chapter, as a reader gets it."""

import re
import subprocess
from datetime import UTC, datetime
from io import BytesIO
from itertools import pairwise

import pytest
from axe_playwright_python.sync_playwright import Axe
from openpyxl import load_workbook
from pypdf import PdfReader

import auditkit
from auditkit.report.html import Issue
from auditkit.report.pdf import render_pdf
from auditkit.report.tables import as_workbook
from auditkit.workflows.pages import Pages
from tests import ROOT
from tests.audits import write_spec
from tests.browser import opened

WCAG_21_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
NOW = datetime(2024, 3, 1, tzinfo=UTC)


@pytest.fixture(scope="module")
def report(riverton):
    return riverton


def test_all_six_questions_are_answered_in_files_small_enough_to_email(report):
    assert all(each.is_assessed for each in report.results.headlines.values())
    assert max(report.pdf.stat().st_size, report.html.stat().st_size) < 5_000_000


def test_page_one_agrees_with_how_the_city_was_invented(report):
    """Boxes by a plain count, two thirds visited, a quarter of burglary prevented, none moved."""
    results = report.results
    patrols, burglary, roi = results.dosage["patrols"], results.outcomes["burglary"], results.roi
    assert results.forecasts["dry_run"].verdict == "no_better"
    assert patrols.verdict == "used"
    assert patrols.share_visited.low < 2 / 3 < patrols.share_visited.high
    assert patrols.by_minutes["burglary"].pattern == "no_clear_pattern"
    assert (burglary.verdict, burglary.spillover) == ("fell", "no_clear_change")
    assert burglary.ratio.low < 0.75 < burglary.ratio.high
    gain = burglary.observed / 3 * roi.crimes["burglary"].price - 190_800
    assert roi.verdict == "paid_off_unless_moved"
    assert roi.net_benefit.low < gain < roi.net_benefit.high


def test_a_target_inside_the_likely_range_is_only_probably_met(report):
    burglary = report.results.outcomes["burglary"]
    assert burglary.ratio.value < 1 + burglary.target < burglary.ratio.high
    assert "<td>Yes</td><td>Probably</td>" in report.html.read_text("utf-8")


def test_page_one_says_what_became_of_the_claim(report):
    words = " ".join(PdfReader(report.pdf).pages[0].extract_text().split())
    assert "Does the claim hold? Overstated. “ExampleCast cut burglary by 60%”" in words


def emptiest_page(pdf):
    """How far down its text reaches, of all pages but the last."""
    command = ["pdftotext", "-bbox", pdf, "-"]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    footer = float(PdfReader(pdf).pages[0].mediabox.height) - 0.8 * 72
    depths = [map(float, re.findall(r'yMax="([\d.]+)"', page)) for page in text.split("<page")]
    return min(max(y for y in page if y < footer) for page in depths[1:-1]) / footer


def test_no_page_but_the_last_is_half_empty(report):
    assert emptiest_page(report.pdf) > 0.55


def test_a_short_table_is_not_held_to_what_follows_it(real_data, tmp_path):
    spec = ROOT / "audit_specs" / "predpol_fort_myers.yaml"
    assert emptiest_page(auditkit.publish(spec, tmp_path / "report", real_data).pdf) > 0.65


def test_the_pdf_has_its_paper_logo_and_bookmarks(report):
    pdf = PdfReader(report.pdf)
    assert round(pdf.pages[0].mediabox.width) == 595  # A4, in points
    assert len(pdf.pages[0].images) == 1
    assert b"private" not in (report.folder / "logo.png").read_bytes()
    assert any(
        "Who bore it?" in each.title for each in pdf.outline[1] if not isinstance(each, list)
    )


def test_the_page_meets_wcag_and_fits_a_phone(report):
    with opened(report.html, width=375) as visit:
        visit.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        visit.page.fill("#find-area", "alder")
        found = Axe().run(visit.page, options=WCAG_21_AA)
        assert found.violations_count == 0, found.generate_report()
        assert found.response["passes"]
        assert visit.page.evaluate("document.documentElement.scrollWidth") <= 375
        assert visit.page.locator(".leaflet-control-layers").count() == 2
        assert visit.errors == []


def test_every_chart_names_a_table_that_is_in_the_folder_and_the_workbook(report):
    named = set(re.findall(r"tables/(\w+)\.csv", report.html.read_text("utf-8")))
    written = {path.stem for path in (report.folder / "tables").iterdir()}
    assert len(named) > 8
    assert named <= written == set(load_workbook(report.folder / "tables.xlsx").sheetnames)


def test_text_stays_text_in_the_workbook():
    texts = ["=1+1", "{=1+1}", "https://example.org", "007"]
    sheet = load_workbook(BytesIO(as_workbook({"t": [{"name": each} for each in texts]}, NOW)))["t"]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in sheet["A"][1:]] == [
        (each, "s", None) for each in texts
    ]


def test_the_summary_reads_at_about_grade_nine(report):
    summary = (report.folder / "summary.txt").read_text("utf-8")
    assert str(report.results.outcomes["burglary"].answer[1]) in summary
    words = re.findall(r"[A-Za-z]+|[\d$][\d,.%]*", summary)
    syllables = sum(
        max(1, len(re.findall("[aeiouy]+", each.lower().removesuffix("e")))) for each in words
    )
    sentences = len(re.findall(r"[.?]\s", summary))
    # Flesch-Kincaid
    assert 0.39 * len(words) / sentences + 11.8 * syllables / len(words) - 15.59 <= 9


@pytest.mark.parametrize("audience", ["oversight", "funder", "community"])
def test_page_one_fits_with_long_names_and_every_question_open(report, audience):
    results, long = (
        report.results,
        "The Metropolitan Independent Office of Police Accountability " * 2,
    )
    names = dict.fromkeys(["title", "system", "vendor", "auditor", "funded_by", "decision"], long)
    about = results.about.model_copy(update={"audience": audience, "paper": "letter", **names})
    missing = results.headlines["roi"].missing
    crowded = {
        topic: each.model_copy(update={"missing": missing})
        for topic, each in results.headlines.items()
    }
    page = Pages(
        results.adding(about=about, headlines=crowded), Issue(NOW, "", "", "", "")
    ).page_one()
    assert len(PdfReader(BytesIO(render_pdf(page, [], NOW))).pages) == 1


def test_a_notebook_gets_the_answers_and_data_frames(report):
    results = report.results
    hostile = results.adding(about=results.about.model_copy(update={"title": "<script>"}))
    assert "&lt;script&gt;" in hostile._repr_html_()
    assert "Who bore it?" in hostile._repr_html_()
    assert auditkit.tables(results)["outcomes"]["outcome"].to_list() == ["burglary", "fraud"]
    areas = auditkit.maps(results)["outcomes.burglary"]
    assert (len(areas), (areas["role"] == "treated").sum(), areas.crs) == (64, 6, "EPSG:4326")


def test_a_logo_that_is_no_picture_is_refused_at_its_line(tmp_path):
    with pytest.raises(auditkit.AuditError, match=r"audit.yaml:\d+:\d+  logo"):
        auditkit.publish(write_spec(tmp_path, logo="audit.yaml"), tmp_path / "report")


def test_no_heading_skips_a_level(report):
    """PDF/UA forbids it."""
    levels = [int(each) for each in re.findall(r"<h([1-6])\b", report.html.read_text("utf-8"))]
    assert max(later - earlier for earlier, later in pairwise(levels)) == 1


def test_the_checklist_leaves_unknown_nothing_that_its_chapters_take_up(report):
    said = {name: " ".join(map(str, e.found)) for name, e in report.results.checklist.items()}
    assert said["what_it_predicts"].endswith("it flags places.")
    assert "from 1 January 2023, and judges it up to 31 December 2023." in said["where_and_when"]
    assert "by Riverton Office of Police Accountability" in said["independent_evaluation"]
    assert "no sudden break in “incidents”." in said["recording_changes"]
    assert "no missing months in “incidents”," in said["records_complete"]
    assert "caught from 0% to" in said["errors_by_neighbourhood"]
