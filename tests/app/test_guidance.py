"""What the pages tell someone who is stuck, and offer to someone who does not know the spec."""

import pytest

import auditkit
from auditkit.app.tasks import task_of
from auditkit.app.words import plainly
from auditkit.workflows import keys

TRIAL = "deployment: {start: 2025-01-01, end: 2025-12-31}\noutcomes: {theft: {data: burglaries}}\n"


def add(spec, text):
    spec.write_text(spec.read_text() + text)


def options(page, label):
    return [each.text for each in page.soup.select(f"select[name={page.name_of(label)}] option")]


def facts(page):
    return {each.dt.text: each.dd.text for each in page.soup.select(".facts div")}


@pytest.fixture
def unrecognised(app, audit):
    rows = "".join(f"{700 + row},{row % 9 + 1},{row % 2},North\n" for row in range(40))
    app.send("PUT", f"{audit[0]}/files/odd.csv", f"ref,lvl,came_back,grp\n{rows}".encode())
    return app.post(f"{audit[0]}/files").soup.select_one(".choices a")["href"]


def test_a_file_is_described_from_its_own_headers(app, audit, unrecognised):
    page = app.get(unrecognised)
    assert [each.text for each in page.soup.select("th")] == ["ref", "lvl", "came_back", "grp"]
    assert [each.text for each in page.soup.select("td")][:4] == ["#", "#", "#", "North"]
    assert options(page, "Offence or type") == ["None", "ref", "lvl", "came_back", "grp"]

    page = app.answer(page, {"What is in the file?": "people"})
    assert page.status == 422
    page = app.answer(page, {"Score": "lvl", "Outcome": "came_back"})
    assert facts(page)["Rows"].strip() == "40 used"
    assert auditkit.load_spec(audit[1]).data["odd"].columns.score == "lvl"


def test_documents_can_be_added_where_they_are_published_and_tables_are_not_offered(
    app, audit, unrecognised
):
    page = app.get(path := f"{audit[0]}/questions/evidence")
    assert "no documents yet" in page.text
    app.send("PUT", f"{page.soup.select_one('.attach')['data-upload']}/contract.pdf", b"%PDF")
    (box,) = app.get(path).soup.select("[type=checkbox]")
    assert (box["value"], box.has_attr("checked")) == ("files/contract.pdf", False)


def test_a_doubt_goes_once_it_is_answered(app, audit):
    rows = "".join(f"2023-01-{day:02},2023-01-{day:02},-93.0{day},40.6\n" for day in range(1, 29))
    app.send("PUT", f"{audit[0]}/files/boxes.csv", f"From,To,Lon,Lat\n{rows}".encode())
    app.post(f"{audit[0]}/files")
    assert "Say how wide a box is" in app.answer(f"{audit[0]}/columns/boxes", {}).text
    page = app.answer(f"{audit[0]}/columns/boxes", {"How wide is each box?": "250 m"})
    assert "Say how wide a box is" not in page.text
    assert facts(page)["Width of a box"] == "250 m"


def test_a_failed_report_says_so_and_links_to_the_answer_at_fault(app, audit):
    address, spec = audit
    add(spec, TRIAL.replace("start: 2025-01-01", "treated: [999], start: 2024-01-01"))
    page = app.post(f"{address}/run")
    assert page.soup.h1.text == "The report could not be made"
    link = page.soup.select_one(".errors a")
    assert link.text == "Go to “Which areas had the system?” on the page “Where was it used?”"
    assert link["href"] == f"{address}/questions/where"


@pytest.mark.parametrize(
    ("key", "page"),
    [
        (("deployment",), "when"),
        (("deployment", "arms", "marked"), "where"),
        (("roi", "costs", 0, "amount"), "costs"),
        (("roi", "discount_rate"), "money"),
        (("funnels", "alerts", 1, "count"), "funnels"),
        (("operation", "tactics", 0, "kind"), "tactics"),
        (("as_of",), "audit"),
        (("system", "nmae"), None),
        ((), None),
    ],
)
def test_a_key_leads_to_the_page_that_shows_it(key, page):
    assert getattr(task_of(key), "id", None) == page


def test_advice_names_pages_in_place_of_keys():
    advice = "Add category to data.calls.columns. Or name fewer under deployment.treated."
    assert plainly(advice) == (
        "Add category to the columns of “calls”. Or name fewer on the page “Where was it used?”."
    )


def test_answers_are_checked_beside_their_questions(app, audit):
    address, spec = audit
    add(spec, f"{TRIAL}decision: {{question: Renew}}\nclaims: [{{says: Less, change: -40%}}]\n")
    add(spec, "roi: {crime_costs: {theft: {table: mccollister2010, offence: burglary}}}\n")
    assert facts(app.get(f"{address}/run")).items() >= {
        ("What has to be decided?", "Renew"),
        ("What change was claimed?", "-40%"),
        ("Which records?", "Burglaries"),
        ("Use a published price", "McCollister 2010"),
    }


def test_a_systems_inputs_are_added_one_at_a_time_with_nothing_folded(app, audit):
    address, spec = audit
    page = app.get(f"{address}/questions/inputs")
    assert not page.soup.select("details")
    kind = page.soup.select_one("[value=places]")["name"]
    name = page.name_of("What is the information?")
    app.post(page.path, dict(page.fields()) | {name: "Bars", kind: "places"})
    (added,) = auditkit.load_spec(spec).operation.inputs
    assert (added.name, added.kind) == ("Bars", "places")


def test_a_plan_draws_arms_within_blocks(app, audit):
    address, spec = audit
    add(spec, TRIAL)
    shown = facts(app.post(f"{address}/plan", {"blocks": "4", "arms": "marked, unmarked"}))
    drawn = auditkit.load_spec(spec).deployment
    assert [len(each) for each in drawn.blocks.values()] == [3] * 4
    assert list(shown) == ["marked", "unmarked", "For comparison"]
    assert all(area in shown[arm] for arm, areas in drawn.arms.items() for area in areas)


@pytest.mark.parametrize(
    ("form", "at_fault"),
    [
        ({"pairs": "3", "blocks": "4"}, "blocks"),
        ({"withhold": "30%", "arms": "a, b"}, "arms"),
        ({"arms": "a, A"}, "arms"),
        ({"seed": "dice"}, "seed"),
    ],
)
def test_a_draw_that_cannot_be_made_is_refused_beside_its_box(app, audit, form, at_fault):
    page = app.post(f"{audit[0]}/plan", form)
    assert [each["name"] for each in page.soup.select("details[open] .faulty input")] == [at_fault]


def test_a_trusted_key_is_known_by_its_holders_name(app):
    page = app.post("/keys", {"fingerprint": "ab" * 32, "holder": "Señora <Clerk>"})
    path = page.soup.select_one("a[href*=ABAB]")["href"]
    assert app.get(path).soup.h1.text == "Stop trusting “Señora <Clerk>”?"
    assert "Clerk" not in app.post(path).text


def test_a_key_that_was_trusted_with_no_name_is_still_listed(tmp_path, monkeypatch):
    monkeypatch.setenv("AUDITKIT_HOME", str(tmp_path))
    (fingerprint,) = keys.trust("cd" * 32)
    assert keys.trusted_names() == {fingerprint: ""}


def test_someone_who_is_not_let_in_gets_a_styled_page_that_can_load_nothing(app):
    page = app.send("GET", "/", Cookie=None)
    assert "start auditkit again" in page.text
    assert "header {" in page.soup.style.string
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; style-src 'unsafe-inline';")


def test_your_own_report_may_offer_a_download_and_one_from_elsewhere_may_not(app, audit):
    app.send("PUT", "/deliveries/framed/report.html", b"<p>Hello")
    assert app.get("/signed/read/~sent/framed/report.html").soup.iframe["sandbox"] == [
        "allow-scripts"
    ]
    (audit[1].parent / "report").mkdir()
    (audit[1].parent / "report" / "report.html").write_text("<p>Hello")
    page = app.get(f"/signed/read/{audit[1].parent.name}/report")
    assert "frame-src 'self' blob:;" in page.headers["Content-Security-Policy"]
    frame = page.soup.iframe
    assert frame["sandbox"] == ["allow-scripts", "allow-downloads"]
    policy = app.get(frame["src"]).headers["Content-Security-Policy"]
    assert policy.startswith("sandbox allow-scripts allow-downloads;")
