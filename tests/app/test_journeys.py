"""The three users, in a browser, from nothing to a verified report. axe checks each page."""

import json
import os
import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import auditkit
from auditkit.app.tasks import tasks
from tests import ROOT
from tests.app.served import chromium, violations

EXAMPLES = ROOT / "examples"
ARRIVED = """(heading) => {
    const found = document.querySelector("h1")?.textContent ?? "";
    const hasFailed = /Nothing (that you saved|was lost)/.test(document.body?.textContent);
    const isLoaded = document.readyState === "complete" && !window.isLeft;
    const isWaiting = document.querySelector("[data-progress]");
    return isLoaded && !isWaiting && (found.includes(heading) || hasFailed);
}"""
expect.set_options(timeout=120_000)


class Mouse:
    checked = set()

    def __init__(self, page):
        self.page = page

    def sees(self, heading):
        """Wait for a page, and check it unless one of its kind has been."""
        self.page.wait_for_function(ARRIVED, arg=heading, polling=100)
        main = self.page.locator("main")
        assert heading in main.locator("h1").text_content(), main.inner_text()
        path = re.sub(r"audit-of-[\w-]+|riverton|~sent/\w+", "", urlsplit(self.page.url).path)
        parts = [bool(self.page.locator(each).count()) for each in (".errors", ".card", ".map")]
        if (seen := (path, *parts)) not in self.checked:
            self.checked.add(seen)
            folded = self.page.evaluate_handle("document.querySelectorAll('details:not([open])')")
            folded.evaluate("all => all.forEach(each => each.open = true)")
            assert violations(self.page) == [], seen
            folded.evaluate("all => all.forEach(each => each.open = false)")

    def follow(self, name, heading):
        page = self.page.locator("main")
        control = page.locator("a, button:not([aria-hidden])", has_text=name)
        control.first.evaluate("() => window.isLeft = true")
        self.press(control)
        self.sees(heading)

    def press(self, control):
        control.first.click()

    def fill(self, label, text):
        self.page.get_by_label(label).first.fill(text)

    def tick(self, label):
        self.page.get_by_label(label).first.check()

    def give(self, *files):
        self.page.get_by_label("Choose files").set_input_files(files)

    def drop(self, folder):
        browser = self.page.context.new_cdp_session(self.page)
        dragged = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            browser.send(
                "Input.dispatchDragEvent", {"type": step, "x": 300, "y": 300, "data": dragged}
            )

    def start(self, who, has, heading):
        self.sees("Audit a predictive-policing system")
        self.follow("Start an audit", "Start an audit")
        self.tick(who)
        self.tick(has)
        self.fill("What is the system called?", heading[0])
        self.follow("Continue", heading[1])

    def sign_and_verify(self):
        self.follow("Make the report", "Check your answers")
        self.follow("Make and sign the report", "Your report is signed")
        answers = self.page.locator("main").inner_text()
        self.follow("Check the signatures", "Intact, and signed by a key that you trust")
        return answers


class Keyboard(Mouse):
    def reach(self, control):
        element = control.first.element_handle()
        for _ in range(100):
            if element.evaluate(
                "it => it === document.activeElement"
                " || (it.type === 'radio' && it.name === document.activeElement.name)"
            ):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {control}")

    def press(self, control):
        self.reach(control)
        self.page.keyboard.press("Enter")

    def fill(self, label, text):
        self.reach(self.page.get_by_label(label))
        self.page.keyboard.type(text)

    def tick(self, label):
        self.reach(control := self.page.get_by_label(label))
        for key in ["Space", *["ArrowDown"] * 10]:
            if not control.first.is_checked():
                self.page.keyboard.press(key)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(app, browser):
    """It fails on any error in a script, and on any request that is not to the app."""
    page = browser.new_page(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
    faults = []
    page.set_default_timeout(120_000)
    page.on("pageerror", faults.append)
    own = (f"http://127.0.0.1:{app.port}/", "data:")
    page.on("request", lambda each: each.url.startswith(own) or faults.append(each.url))
    page.goto(app.link)
    yield page
    page.close()
    assert faults == []


def test_an_organiser_with_no_data_and_no_mouse(app, page):
    user = Keyboard(page)
    user.start("A resident", "No data yet", ("Larkfield Cast", "Audit of Larkfield Cast"))
    user.follow("What has been claimed", "What has been claimed")
    user.fill("What was said?", "It cut robbery by 40%")
    user.fill("What change was claimed?", "-40%")
    user.fill("How many crimes were there before?", "20")
    user.press(page.get_by_role("button", name="Save and continue"))
    expect(page.get_by_role("alert")).to_contain_text("One count cannot show a change")
    user.sees("What has been claimed")
    user.fill("How many were there after?", "12")
    page.keyboard.press("Enter")
    expect(page.locator(".card")).to_contain_text("It cut robbery by 40%")
    user.follow("Continue", "Audit of")
    user.follow("Fill in the checklist", "The checklist")
    user.follow("Should this be done at all", "Should this be done at all")
    user.tick("Record refused")
    user.fill("If a record was requested or refused", "10 March 2025")
    user.follow("Save and continue", "What problem is it meant to solve")
    user.follow("Back", "The checklist")
    user.follow("All tasks", "Audit of")
    user.follow("Who is auditing it", "Who is auditing it")
    user.tick("Spanish")
    user.follow("Save and continue", "Audit of")
    user.follow("Draft a records request", "A request for records")
    expect(page.locator("pre")).to_contain_text("Larkfield Cast")
    user.follow("All tasks", "Audit of")
    user.sign_and_verify()

    folder = app.folder / "audit-of-larkfield-cast"
    results = json.loads((folder / "report/results.json").read_text())
    summary = app.get(f"/audits/{folder.name}/report").soup.find("a", string=re.compile("Spanish"))
    assert app.get(summary["href"]).body == (folder / "report/summary.es.pdf").read_bytes()
    assert results["checklist"]["should_it_be_done"]["status"] == "refused"
    assert auditkit.load_spec(folder / "audit.yaml").claims[0].after == 12

    forged = (folder / "report/report.html").read_bytes().replace(b"40%", b"90%")
    for file, answer in [
        (folder / "report/report.pdf", "Intact, and signed"),
        ({"name": "report.html", "mimeType": "text/html", "buffer": forged}, "Altered or damaged"),
    ]:
        user.press(page.get_by_role("link", name="Check a report"))
        user.sees("Check a report")
        user.reach(page.get_by_label("Choose files"))
        user.give(file)
        user.sees(answer)


def test_a_grant_analyst_with_monthly_counts(app, page, tmp_path):
    user = Mouse(page)
    user.start("An agency's analyst", "Some data files", ("Eastmere Cast", "Your files"))
    user.give(EXAMPLES / "eastmere/burglaries.csv")
    user.follow("Burglaries", "Burglaries")
    expect(page.locator("main")).to_contain_text("January 2021 to December 2024")
    user.follow("This is right", "Your files")
    user.follow("Continue", "Audit of")
    user.follow("When was it used?", "When was it used?")
    user.fill("When did its use begin?", "January 2024")
    user.follow("Save and continue", "Where was it used?")
    for beat in ("101", "102", "105", "121", "125"):
        user.tick(beat)
    user.tick("By a rule on their recorded crime")
    user.follow("Save and continue", "What was it meant to change?")
    user.fill("What should the report call it?", "burglary")
    user.fill("What change was promised?", "-15%")
    user.follow("Save and continue", "What was it meant to change?")
    user.follow("Continue", "Audit of")

    user.follow("What did it cost?", "What did it cost?")
    user.fill("What was the money spent on?", "Licence")
    with page.expect_response(lambda reply: "90%2C000" in (reply.request.post_data or "")):
        user.fill("Amount", "$90,000")
    page.reload()  # as after a closed tab
    expect(page.get_by_label("Amount").first).to_have_value("$90,000")
    user.tick("Every year")
    user.follow("Save and continue", "What did it cost?")
    user.follow("Continue", "Audit of")
    assert "$90,000" in user.sign_and_verify()

    page.goto(page.url.replace("/signed/check/", "/audits/").replace("/report", "/questions/where"))
    page.get_by_label("125").first.uncheck()
    user.follow("Save and continue", "What was it meant to change?")
    user.follow("Continue", "Audit of")
    user.sign_and_verify()
    user.follow("Read it", "The signed document")
    expect(page.frame_locator("iframe").locator(".standing")).to_contain_text(
        re.compile("2 sets of choices were tried.*treated areas", re.S)
    )

    folder = app.folder / "audit-of-eastmere-cast"
    command = [sys.executable, "-m", "auditkit", "run", folder / "audit.yaml", "--out", tmp_path]
    subprocess.run(command, check=True, capture_output=True, env=os.environ)
    assert (tmp_path / "results.json").read_bytes() == (folder / "report/results.json").read_bytes()


def test_an_oversight_analyst_with_records_and_a_map(app, page):
    user, city = Mouse(page), EXAMPLES / "riverton"
    user.start("An oversight analyst", "Some data files", ("Riverton Cast", "Your files"))
    user.give(city / "incidents.csv.gz", city / "neighbourhoods.geojson")
    user.follow("Incidents", "Incidents")
    expect(page.locator(".map .dots")).to_be_visible()
    user.follow("Correct it", "Correct")
    expect(page.get_by_label("Offence or type")).to_have_value("Offence")
    user.tick("The public reported them")
    user.follow("Save and continue", "Incidents")
    user.follow("This is right", "Your files")
    user.follow("Continue", "Audit of")
    user.follow("When was it used?", "When was it used?")
    user.fill("When did its use begin?", "2023-01-01")
    user.follow("Save and continue", "Where was it used?")
    for area in (5, 34, 46, 53, 56, 64):
        page.locator(f".area[data-id='{area}']").click()
    expect(page.locator("[data-ticked]").first).to_contain_text("6 ticked")
    user.follow("Save and continue", "What was it meant to change?")
    user.fill("What should the report call it?", "burglary")
    for box in page.get_by_label(re.compile("^BURGLARY")).all():
        box.check()
    user.follow("Save and continue", "What was it meant to change?")
    user.follow("Continue", "Audit of")
    user.follow("Fill in the checklist", "The checklist")
    user.follow("Which law or policy", "Which law or policy")
    page.get_by_label("Attach the document").set_input_files(EXAMPLES / "larkfield/agenda.txt")
    expect(page.get_by_label("Which document shows it?")).to_have_value("files/agenda.txt")
    user.tick("Documented")
    user.follow("Save and continue", "What does it predict")
    user.follow("Back", "The checklist")
    user.follow("All tasks", "Audit of")
    user.sign_and_verify()

    folder = app.folder / "audit-of-riverton-cast"
    spec = auditkit.load_spec(folder / "audit.yaml")
    assert sorted(map(int, spec.deployment.treated)) == [5, 34, 46, 53, 56, 64]
    assert {each[:8] for each in spec.outcomes["burglary"].nature} == {"BURGLARY"}
    assert spec.checklist["legal_basis"].evidence == "files/agenda.txt"

    user.press(page.get_by_role("link", name="Check a report"))
    user.sees("Check a report")
    user.drop(folder / "report")
    user.sees("Intact, and signed")
    expect(page.locator("main")).to_contain_text("SHA256SUMS: its signature holds")
    user.follow("Add your signature", "Add your signature")


def test_the_invented_city_opens_in_one_click_and_the_other_pages_pass_axe(app, page):
    user = Mouse(page)
    user.follow("Try it on an invented city", "Burglary patrols in Riverton")
    city, root = page.url, page.url.partition("/audits/")[0]
    paths = [f"questions/{name}?new" for name in tasks() if name not in ("when", "where")]
    paths += [
        "questions/claims",
        "data/live_boxes",
        "columns/neighbourhoods",
        "spec",
        "plan",
        "papers",
        "remove",
    ]
    others = ["/keys", "/keys/create", "/keys/import", "/keys/untrust/0", "/close", "/absent"]
    for url in [*(city + each for each in paths), *(root + each for each in others)]:
        page.goto(url)
        user.sees("")


def test_a_report_from_elsewhere_cannot_act_as_the_app(app, page, audit):
    address, spec = audit
    report = f"""<p id=found></p><form method=post action="{address}/remove"></form><script>
        const tries = [() => document.cookie, () => parent.document.title, () => localStorage.x,
          () => fetch("{address}/spec"), () => fetch("/keys/backup", {{method: "POST"}})];
        Promise.allSettled(tries.map(async (each) => each())).then((all) => {{
          document.forms[0].submit();
          found.textContent = all.map((each) => each.status).join();
        }});</script>"""
    app.send("PUT", "/deliveries/odd/report.html", report.encode())
    root = app.link.partition("/?")[0]
    page.goto(f"{root}/signed/read/~sent/odd/report.html")
    expect(page.frame_locator("iframe").locator("#found")).to_have_text(",".join(["rejected"] * 5))
    page.goto(
        f"{root}/signed/page/~sent/odd/report.html"
    )  # in a tab of its own, it is its own parent
    expect(page.locator("#found")).to_have_text("rejected,fulfilled,rejected,rejected,rejected")
    assert spec.exists()
