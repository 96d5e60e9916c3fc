"""What a chart draws, read back from its SVG."""

import re
from math import log
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
import shapely

from auditkit.core.results import Estimate
from auditkit.report import palette
from auditkit.report.charts.rows import Row, intervals
from auditkit.report.maps import simplified


def ratio(low, value, high):
    return Estimate(value=value, low=low, high=high)


def texts(svg):
    return {each.text: each for each in fromstring(svg).findall(".//{*}text")}


def test_a_dot_and_its_line_stand_where_the_axis_says():
    svg = intervals([Row("Here", ratio(0.5, 0.8, 2), is_main=True)])
    half, same = (float(texts(svg)[each].get("x")) for each in ("50% fewer", "no change"))
    place = [same + (same - half) * log(each, 2) for each in (0.5, 2, 0.8)]
    blue = [each for each in fromstring(svg).iter() if palette.BLUE in each.get("style", "")]
    line, dot = blue[0].get("d"), next(each.get("x") for each in blue if each.get("x"))
    drawn = [*re.findall(r"[ML] ([\d.]+)", line), dot]
    assert list(map(float, drawn)) == pytest.approx(place, abs=0.02)
    assert "20% fewer" in texts(svg)


def test_on_a_phone_a_dot_stands_under_its_label_and_where_the_axis_says():
    rows = [Row("A long name " * 8, ratio(1, 1.5, 2)), Row("Here", ratio(0.5, 0.8, 2), True)]
    svg = intervals(rows).for_phone()
    half, same = (float(texts(svg)[each].get("x")) for each in ("50% fewer", "no change"))
    blue = (each for each in fromstring(svg).iter() if palette.BLUE in each.get("style", ""))
    dot = next(each for each in blue if each.get("x"))
    assert float(dot.get("x")) == pytest.approx(same + (same - half) * log(0.8, 2), abs=0.02)
    assert 5 < float(dot.get("y")) - float(texts(svg)["Here"].get("y")) < 12


def test_a_range_that_runs_off_the_axis_stays_in_the_picture():
    svg = intervals([Row("Here", ratio(1e-6, 1, 1e6)), Row("There", ratio(50, 90, 200))])
    across = [float(x) for x in re.findall(r"[ML] (-?[\d.]+) ", svg)]
    assert max(across) <= float(fromstring(svg).get("viewBox").split()[2])


def test_a_long_name_in_wide_letters_leaves_room_for_the_plot():
    svg = intervals([Row("W" * 90, ratio(0.5, 1, 2))])
    longest = max(each.count("W") for each in texts(svg))
    letter = 0.8 * 8.5  # a W in Fira Sans is over 0.8 em wide
    assert longest * letter < float(texts(svg)["50% fewer"].get("x")) < 496.8 / 2


def test_a_name_that_the_pdf_spells_in_codes_leaves_room_for_the_plot():
    svg = intervals([Row("朝阳区建国门外街道办事处东部", ratio(0.5, 1, 2))])
    lines = [each for each in texts(svg) if not each.isascii()]
    assert "".join(lines) == "朝阳区建国门外街…"
    code = len("[U+671D]") * 0.45 * 8.5  # these characters average over 0.45 em
    axis = min(float(x) for x in re.findall(r"M ([\d.]+) ", svg) if float(x))
    assert 4 * code < axis < 496.8 / 2


def test_a_name_that_runs_leftward_is_drawn_as_outlines():
    svg = intervals([Row(name, ratio(0.5, 1, 2)) for name in ("الرياض", "Кириллица")])
    assert "Кириллица" in texts(svg)
    assert "الرياض" not in texts(svg)
    outlines = [each.get("d").count("Q") for each in fromstring(svg).findall(".//{*}path[@d]")]
    assert max(outlines) > 20  # curves


def test_an_area_too_small_to_see_is_still_on_the_map():
    large, tiny = simplified(
        shapely.buffer(shapely.points([[0, 0], [1, 1]]), np.array([1e4, 1]), quad_segs=99)
    )
    assert shapely.count_coordinates(large) < 200
    assert large.area == pytest.approx(np.pi * 1e8, rel=0.01)
    assert tiny.area == pytest.approx(np.pi, rel=0.01)


def test_a_charts_table_says_what_it_plots_in_words():
    numbers = intervals(
        [Row("Here", ratio(0.5, 0.8, 2)), Row("Nowhere", Estimate(value=None))]
    ).numbers
    assert list(numbers.headings) == ["Row", "Estimate", "Likely range"]
    assert numbers.rows == [["Here", "20% fewer", "50% fewer to 100% more"]]
