import json
from contextlib import suppress
from datetime import date

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from auditkit import AuditError, Spec, load_spec
from auditkit.sections.registration.published_spec import as_yaml, understood
from tests import ROOT

HEADER = "format: 1\ntitle: An audit\nsystem: {name: TestCast}\n"
EXAMPLE = ROOT / "examples" / "riverton" / "audit.yaml"
SHIPPED = [EXAMPLE, *sorted((ROOT / "audit_specs").glob("*.yaml"))]


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("specs") / "audit.yaml"

    def load(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding, "surrogatepass"))
        return load_spec(path)

    return load


def problems(load, text):
    with pytest.raises(AuditError) as refusal:
        load(text)
    return refusal.value.problems


def test_every_error_is_reported_at_once_with_its_place_and_a_fix(load):
    found = problems(
        load,
        "format: 1\n"
        "titel: An audit\n"
        "system: {name: TestCast}\n"
        "data:\n"
        "  crimes: {kind: event, file: a.csv}\n"
        "deployment:\n"
        "  start: 2020-13-01\n"
        "  selection: randon\n"
        "outcomes:\n"
        "  theft: {data: crims, space: {buffer: 400}}\n",
    )
    assert [(each.position.line, each.position.column, each.fix) for each in found] == [
        (2, 1, 'The nearest is "title".'),
        (5, 18, 'The nearest is "events".'),
        (7, 10, "Write it as 2023-01-31: year, month, day."),
        (8, 14, 'The nearest is "random".'),
        (10, 17, 'The nearest is "crimes".'),
        (10, 40, "Write it as 500 m, 2 km or 500 ft."),
    ]
    assert str(found[3]).splitlines()[0].endswith("audit.yaml:8:14  deployment.selection")


def test_identifiers_keep_their_text(load):
    spec = load(
        HEADER + "deployment: {start: 2020-01-01, treated: [010, 0486, 06037101110, 1.10, no, 1e3]}"
    )
    assert spec.deployment.treated == ["010", "0486", "06037101110", "1.10", "no", "1e3"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("%YAML 1.1\n---\n" + HEADER, "Only YAML 1.2"),
        (HEADER + "auditor: Ward #3", 'takes "#3" for a comment'),
        (HEADER + "deployment: {start: 2020-01-01, treated: [15,000, 2]}", "splits 15,000"),
        (HEADER + "title: Again", "already set on line 2"),
        (HEADER + "decision:\n\tquestion: Renew?", "Replace the tab"),
        (HEADER + "auditor: Office: audit", "quotes around a value that holds a colon"),
        (HEADER + "auditor: \u201cOffice: audit\u201d", "Retype the curly"),
        ("{\\rtf1\\ansi format: 1\\\n}", "saved as rich text"),
        (HEADER + "auditor: *THEFT", "starts with \\*"),
        (HEADER + 'auditor: "C:\\Users\\data"', "Windows path"),
        (HEADER + "auditor: !!python/object/apply:os.getcwd []", "cannot use YAML tags"),
        (HEADER + "as_of: 01/02/2024", "2024-01-02 or 2024-02-01"),
        (HEADER + "as_of: 0", "not a date"),
        (HEADER + "timezone: America/Chicgo", "America/Chicago"),
        (HEADER + "deployment: {start: 2021-01-01, end: 2020-01-01}", "comes before"),
        (HEADER + "deployment:\n  start: 2021-01-01\n  treated:\n", "This is empty"),
        (HEADER + "decision: {question: Renew, or not?}", "holds a comma needs quotes"),
        (HEADER + "checklist: {public_notice: {status: documented}}", "names its document"),
        (HEADER.replace("format: 1", "format: 2"), "reads format 1, not 2"),
        (HEADER + "auditor:\xa0Office\nfunded_by: City", "no-break space"),
        (
            HEADER + "outcomes: {a: {data: b, target: 10%}}\ndata: {b: {kind: events, file: c}}",
            "minus sign",
        ),
        (f"```yaml\n{HEADER}```", "around a pasted spec"),
        ("", "is empty, or is not a spec"),
        (HEADER + "a: &a [*a]", "over 200,000 values"),
        (HEADER + "a: " + "[" * 2000, "nested over 30 levels"),
        (HEADER + "#" * 1_000_000, "over 1 MB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_trap_is_named(load, text, message):
    with pytest.raises(AuditError, match=message):
        load(text)


def test_an_alias_bomb_is_refused_without_being_expanded(load):
    levels = [f"a{i}: &a{i} [{','.join([f'*a{i - 1}'] * 9)}]" for i in range(1, 9)]
    bomb = "\n".join(["a0: &a0 [x,x,x,x,x,x,x,x,x]", *levels])
    assert len(bomb) < 450
    with pytest.raises(AuditError, match="aliases written out"):
        load(bomb)


def test_merged_keys_are_read_and_located(load):
    text = (
        HEADER
        + "data:\n  a: &base {kind: events, file: a.csv, origin: %s}\n  b: {<<: *base, file: b.csv}"
    )
    merged = load(text % "sensor").data["b"]
    assert (merged.file, merged.origin) == (["b.csv"], "sensor")
    assert {each.position.line for each in problems(load, text % "sonar")} == {5}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_any_usual_encoding_reads_the_same(load, encoding):
    text = (HEADER + "auditor: Comité d\u2019éthique\n").replace("\n", "\r\n")
    assert load(text, encoding).auditor == "Comité d\u2019éthique"


@pytest.mark.parametrize(
    "typed",
    [
        "2023-03-31",
        "31 March 2023",
        "March 31st, 2023",
        "3/31/2023",
        "31.03.23",
        "2023-03",
        "2023 Q1",
    ],
)
def test_an_end_date_may_be_spelt_in_any_clear_way(load, typed):
    spec = load(f"{HEADER}deployment:\n  start: 2023\n  end: {typed}\n  selection: Crime History")
    assert (spec.deployment.start, spec.deployment.end) == (date(2023, 1, 1), date(2023, 3, 31))


@pytest.fixture(scope="module")
def validator():
    schema = Spec.model_json_schema()
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_a_shipped_spec_fits_the_schema_and_survives_publication(load, validator, path):
    plain = json.loads(json.dumps(YAML(typ="safe", pure=True).load(path), default=str))
    validator.validate(plain)
    spec = load_spec(path)
    assert load(as_yaml(understood(spec))).model_dump(exclude={"data"}) == spec.model_dump(
        exclude={"data"}
    )


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("auditor: Audit of Case # 12", "auditor"),
        ("auditor: Exhibit #B", "auditor"),
        ("auditor: Office of\n  Ward #3", "auditor"),
        ("auditor: #StopTheBoxes", "auditor"),
        ("decision:\n  question: Renew contract # 7?", "decision.question"),
        ("claims:\n  - says: We are # 1", "claims.0.says"),
        ("checklist:\n  public_notice: See memo # 4", "checklist.public_notice"),
        ("recommendations:\n  - Repeal order # 9", "recommendations.0"),
        ("roi:\n  unpriced_costs: Suit # 3", "roi.unpriced_costs"),
        (
            "roi:\n  false_alarms:\n    name: Unit # 3\n    count: 1\n    minutes: 5",
            "roi.false_alarms.name",
        ),
        ("registration:\n  reasons:\n    deployment: Order # 2", "registration.reasons.deployment"),
        ("auditor: >\n  The office\n  # ask Legal first\n  of audit\n", "auditor"),
        ("auditor: |\n  The office\n  #ask Legal first\n", "auditor"),
        ("auditor: >-\n  The office  # ask Legal first\n", "auditor"),
    ],
)
def test_a_hash_neither_cuts_printed_text_nor_publishes_a_comment(load, text, key):
    (problem,) = problems(load, HEADER + text)
    assert (".".join(map(str, problem.key)), "in quotes" in problem.fix) == (key, True)


@pytest.mark.parametrize(
    ("text", "auditor"),
    [
        ('auditor: "Case # 12" # a comment', "Case # 12"),
        ("auditor: Office  # a comment", "Office"),
        ("auditor: C# Users", "C# Users"),
        ("auditor: # to follow", None),
        (
            "auditor: > # a comment\n  Case # 12 and\n  #13\n# a comment\npaper: a4",
            "Case # 12 and #13",
        ),
        ("as_of: 2024-01-31 # a comment\naudience: funder # another", None),
        (
            "data:\n  a:\n    kind: areas\n    file: a.zip # new\n    columns:\n      name: N # x",
            None,
        ),
    ],
)
def test_a_hash_that_is_clear_is_read_as_meant(load, text, auditor):
    assert load(HEADER + text).auditor == auditor


PIECES = st.sampled_from([*":-[]{},#&*!|>'\"%@\n\t ", "<<", "? ", "~", "null", "1", "not", "\\U9"])


@given(st.data())
def test_a_damaged_spec_ends_in_a_spec_or_an_audit_error(load, data):
    text = EXAMPLE.read_text("utf-8")
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = (
            text[:at]
            + data.draw(PIECES | st.text(max_size=3))
            + text[at + data.draw(st.integers(0, 9)) :]
        )
    with suppress(AuditError):
        assert isinstance(load(text), Spec)


def test_the_schema_says_what_each_key_means():
    schema = Spec.model_json_schema()
    assert schema["properties"]["title"]["description"] == "The report's title."
    residents = schema["$defs"]["Residents"]["properties"]
    assert residents["file"]["description"] == "The table of residents."  # declared again
    assert residents["url"]["description"] == "Where the file is published."  # inherited
