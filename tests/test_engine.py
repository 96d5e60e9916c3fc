import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from auditkit import Results, Spec, engine, load_spec, sections
from auditkit.core.section import Section, Step
from auditkit.sections import all_sections
from tests import ROOT

NO_DATA = ROOT / "audit_specs" / "starter_community.yaml"


def needing(*names):
    return Step(None, needs=names)


def models_of(annotation):
    return {annotation}.union(*map(models_of, get_args(annotation)))


def test_a_step_waits_for_what_it_needs_and_otherwise_keeps_its_place():
    steps = {"a": needing("d"), "b": needing("c"), "c": None, "d": needing(), "e": needing()}
    assert [name for name, _ in engine.in_order(steps)] == ["b", "d", "a", "e"]


def test_steps_that_wait_for_one_another_are_named():
    with pytest.raises(ValueError, match="a, b"):
        list(engine.in_order({"a": needing("b"), "b": needing("a"), "c": needing()}))


def run_with(monkeypatch, step):
    added = (*all_sections(), Section("toy", verdict=step))
    monkeypatch.setattr(engine, "all_sections", lambda: added)
    return engine.run_sections(load_spec(NO_DATA))


def test_a_step_cannot_read_a_section_that_it_did_not_ask_for(monkeypatch):
    with pytest.raises(AttributeError, match="checklist"):
        run_with(monkeypatch, Step(lambda spec, results: results.checklist and results))


def test_a_step_cannot_change_a_section_that_it_reads(monkeypatch):
    def emptying(spec, results):
        return results.model_copy(update={"checklist": {}})

    assert run_with(monkeypatch, Step(emptying, needs=("checklist",))).checklist


def test_every_package_is_listed():
    packages = Path(sections.__file__).parent.glob("*/section.py")
    assert {each.parent.name for each in packages} == {each.name for each in all_sections()}


@pytest.mark.parametrize("section", all_sections(), ids=lambda each: each.name)
def test_a_record_agrees_with_the_spec_and_the_results(section):
    steps = filter(None, (section.analysis, section.verdict))
    assert {name for step in steps for name in step.needs} <= {each.name for each in all_sections()}
    if section.results:
        assert section.results in models_of(Results.model_fields[section.name].annotation)
    if section.spec:
        fields = Spec.model_fields.values()
        assert any(section.spec in models_of(each.annotation) for each in fields)


def test_numbers_alone_load_no_library_for_drawing_or_modelling():
    code = f"import sys, auditkit; auditkit.evaluate({str(NO_DATA)!r}); print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "auditkit.engine" in ran.stdout.split()
    heavy = {"matplotlib", "weasyprint", "folium", "sklearn", "statsmodels", "scipy.stats"}
    assert not heavy & set(ran.stdout.split())


def test_checking_a_spec_with_no_data_loads_no_numerical_library():
    line = [sys.executable, "-X", "importtime", "-m", "auditkit", "validate", NO_DATA]
    imported = subprocess.run(line, capture_output=True, text=True, check=True).stderr.split()
    assert "auditkit.spec" in imported
    assert not {"numpy", "polars", "pandas"} & set(imported)


def test_checking_a_spec_with_data_loads_nothing_that_estimates():
    spec = ROOT / "examples" / "riverton" / "audit.yaml"
    line = [sys.executable, "-X", "importtime", "-m", "auditkit", "validate", spec]
    imported = subprocess.run(line, capture_output=True, text=True, check=True).stderr.split()
    assert "auditkit.sections.roi.analysis" in imported
    slow = ("scipy.sparse", "scipy.special", "scipy.optimize", "pandas", "matplotlib")
    assert [each for each in imported if each.startswith(slow)] == []
