"""The catalogue: its codes, and a second language that is no more than a second catalogue."""

import ast
import re
import shutil
from collections import Counter
from datetime import date

import pytest
from ruamel.yaml import YAML

import auditkit
from auditkit.core import wording
from auditkit.core.results import Estimate, Finding, Span, Statement
from auditkit.core.wording import TEMPLATES, catalogue, in_language, say
from tests import ROOT
from tests.audits import write_spec

MADE_UP = """
format_decimal_mark: ","
format_thousands_mark: "."
format_percent: "{number} %"
format_range: de {first} a {last}
format_change: {fewer: "{percent} menos", more: "{percent} más"}
format_money: "{number} {sign}"
format_millions: "{number} millones de {sign}"
format_month_names: ene feb mar abr may jun jul ago sep oct nov dic
format_day: {with_year: "{day} de {month} de {year}", without_year: "{day} de {month}"}
format_list: "{others} y {last}"
format_more: "{number} más"
answer_counts: Hubo {{ observed | number }}, {{ ratio | between }}.
period_gap: "Faltan {{ periods | map('span') | list | listing(2) }}."
roi_cost_each: "{{ cost.value | money(currency) }}, {{ cost | money_range(currency) }}"
exposure_no_gap: Sin comparación. {{ reason }}
few_earlier_occasions: Solo {{ years | count_of('año') }}.
status: {refused: Denegado}
question_bank:
  profile:
    what_it_predicts: {question: "¿Qué predice?", choices: {places: Señala lugares}}
"""


@pytest.fixture
def made_up(tmp_path, monkeypatch):
    """The language xx is one more file among the templates."""
    folder = shutil.copytree(TEMPLATES, tmp_path / "templates")
    (folder / "shared/wording.xx.yaml").write_text(MADE_UP, encoding="utf-8")
    monkeypatch.setattr(wording, "TEMPLATES", folder)


def in_both(statement):
    stored = type(statement).model_validate_json(statement.model_dump_json())
    with in_language("xx"):
        translated = str(stored)
    return str(stored), translated


@pytest.mark.usefixtures("made_up")
class TestASecondLanguage:
    def test_numbers_follow_it(self):
        ratio = Estimate(value=0.9, low=0.8, high=1.005)
        said = Statement.of("answer_counts", observed=1200, expected=1300, ratio=ratio)
        english, translated = in_both(said)
        assert "1,200" in english
        assert translated == "Hubo 1.200, de 20 % menos a 0,5 % más."

    def test_dates_and_lists_follow_it(self):
        periods = [Span(start=date(2024, 1, 2), end=date(2024, 4, 5))] * 3
        _, translated = in_both(Finding.of("period_gap", "note", "a", label="b", periods=periods))
        each = "de 2 de ene a 5 de abr de 2024"
        assert translated == f"Faltan {each}, {each} y 1 más."

    def test_sums_follow_it(self):
        cost = Estimate(value=1234, low=12.5, high=2_340_000)
        _, translated = in_both(Statement.of("roi_cost_each", cost=cost, currency="EUR"))
        assert translated == "1.234 €, de 12 € a 2,34 millones de €"

    def test_a_reason_within_a_statement_follows_it(self):
        unknown = Estimate.undefined(Statement.of("few_earlier_occasions", years=2))
        _, translated = in_both(Statement.of("exposure_no_gap", reason=unknown.why))
        assert translated == "Sin comparación. Solo 2 años."

    def test_what_it_lacks_stays_wholly_in_english(self):
        with in_language("xx"):
            assert say("status", case="refused") == "Denegado"
            assert say("status", case="unknown") == "Unknown"
            assert say("part_wave", start=date(2024, 1, 2)) == "Wave of 2 January 2024"

    def test_the_stored_message_is_always_english(self):
        with in_language("xx"):
            assert Statement.of("status", case="refused").message == "Refused"

    def test_a_code_that_has_gone_keeps_its_message(self):
        assert in_both(Statement(code="gone", message="As it was.")) == ("As it was.",) * 2

    def test_the_banks_questions_follow_it(self, tmp_path):
        spec = write_spec(tmp_path, checklist={"what_it_predicts": {"choice": "places"}})
        item = auditkit.evaluate(spec).checklist["what_it_predicts"]
        with in_language("xx"):
            assert (item.asked, item.chosen) == ("¿Qué predice?", "Señala lugares")
        assert item.asked == item.question


def test_a_language_without_a_catalogue_is_refused():
    with pytest.raises(LookupError), in_language("zz"):
        pass


@pytest.fixture(scope="module")
def modules():
    files = sorted((ROOT / "auditkit").rglob("*.py"))
    return {file: ast.parse(file.read_text(encoding="utf-8")) for file in files}


@pytest.fixture(scope="module")
def templates():
    files = sorted(file for file in TEMPLATES.rglob("*.*"))
    return {file: file.read_text(encoding="utf-8") for file in files}


def nodes(modules, kind):
    for file, tree in modules.items():
        yield from ((file, each) for each in ast.walk(tree) if isinstance(each, kind))


def written_out(code):
    """The codes that an argument can be. One that is pieced together is given as it was typed."""
    match code:
        case ast.Constant(str(text)):
            return [text]
        case ast.IfExp(_, first, second):
            return written_out(first) + written_out(second)
        case ast.JoinedStr() | ast.BinOp():
            return [ast.unparse(code)]
    return []


def test_every_code_that_is_used_is_written_out_and_in_the_catalogue(modules, templates):
    takes_a_code = re.compile(
        r"say|_format|(Statement|Finding)\.of|Estimate\.undefined|\w+\.(report|choose)|Flag"
    )
    used = {
        code
        for _, call in nodes(modules, ast.Call)
        if call.args and takes_a_code.fullmatch(ast.unparse(call.func))
        for code in written_out(call.args[0])
    }
    # A translation may have entries of its own, and tests/report/test_translation.py checks it.
    for text in (text for file, text in templates.items() if not file.match("*.es.yaml")):
        used |= {"".join(each) for each in re.findall(r"""\bsay\(["'](\w+)["']( *~)?""", text)}
    assert len(used) > 300
    assert used - catalogue().keys() == set()


def test_every_code_in_the_catalogue_is_used(modules, templates):
    named = {each.value for _, each in nodes(modules, ast.Constant)}
    for text in templates.values():
        named |= {*re.findall(r"""["'](\w+)["']""", text)}
    assert catalogue().keys() - named == set()


def test_no_sentence_is_in_two_files(templates):
    files = [YAML(typ="safe").load(file) for file in templates if file.name.endswith(".en.yaml")]
    sentences = Counter(
        (code, case)
        for entries in files
        for code, entry in entries.items()
        for case in (entry if isinstance(entry, dict) else [None])
    )
    assert len(sentences) > 300
    assert [each for each, times in sentences.items() if times > 1] == []


def test_no_logic_reads_a_code(modules, templates):
    """These alone have a `code`: the statement itself, the codes that results.json lists, a
    screen's flag on its way to being a finding, a map projection and an HTTP error."""
    allowed = {"self", "each.finding", "flag", "error"}
    reads = [
        f"{file.relative_to(ROOT)}: {ast.unparse(each)}"
        for file, each in nodes(modules, ast.Attribute)
        if each.attr in ("code", "reason_code")
        and ast.unparse(each.value) not in allowed
        and not file.match("core/results.py")
        and not file.match("recognition/places.py")
    ]
    in_template = re.compile(
        r"""reason_code|(?<!error)\.code\b(?=[^\n]*[}%]\})|(?<!class=)["']code["']"""
    )
    reads += [
        f"{file.relative_to(ROOT)}: {found[0]}"
        for file, text in templates.items()
        if file.suffix != ".css" and (found := in_template.search(text))
    ]
    assert reads == []
