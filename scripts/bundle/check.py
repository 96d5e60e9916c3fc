"""Use an unzipped bundle as its user would, from the double-click to a verified report.

Run it with the bundle's own Python, on the computer to be tested. It keeps its audits and its key
in the new folder that you name.
"""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

BUNDLE = Path(sys.prefix).parent
EXE = ".exe" if os.name == "nt" else ""
AUDIT = "/audits/riverton"
PATIENCE_SECONDS = 900
_NOTE_LINK = "import os, sys\nprint(sys.argv[1], file=open(os.environ['LINKS'], 'a'), flush=True)"


class Browser:
    def __init__(self, link: str) -> None:
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.address = link

    def send(self, path: str, body: bytes | None = None, method: str | None = None) -> bytes:
        request = Request(urljoin(self.address, path), body, method=method)
        with self._opener.open(request, timeout=PATIENCE_SECONDS) as reply:
            self.address = reply.url
            return reply.read()

    def page(self, path: str, form: dict[str, str] | None = None) -> str:
        """The page on which the user ends up, once any job is done."""
        page = self.send(path, None if form is None else urlencode(form).encode())
        while b"data-progress=" in page:
            time.sleep(1)
            page = self.send(self.address)
        return page.decode()


def expect(claim: str, holds: object, shown: str = "") -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}\n{shown}")
    sys.stderr.write(f"ok: {claim}\n")


def double_click(folder: Path) -> tuple[subprocess.Popen[bytes], Browser]:
    links = folder / "links.txt"
    links.write_bytes(b"")
    # Python opens links with the program that BROWSER names: here, one that writes them down.
    noter = shlex.join([sys.executable, "-c", _NOTE_LINK, "%s"])
    environment = os.environ | {"BROWSER": noter, "LINKS": str(links)}
    app = subprocess.Popen([BUNDLE / f"Start auditkit{EXE}", folder / "Audits"], env=environment)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not links.read_bytes() and not app.poll() and time.monotonic() < deadline:
        time.sleep(0.5)
    link = links.read_text().strip()
    if not link.startswith("http:"):
        app.kill()
    expect("a double-click opens the app in the browser", link.startswith("http:"), link)
    return app, Browser(link)


def make_report(browser: Browser) -> None:
    expect("the example opens", "Riverton" in browser.page("/example", {}))
    browser.send(f"{AUDIT}/run", urlencode({"signer": "Zoë Nguyễn"}).encode())
    expect("a run is cancelled", "Cancelled" in browser.page(f"{browser.address}/cancel", {}))
    for claim in ("a report is signed", "it is signed again"):
        page = browser.page(f"{AUDIT}/run", {})
        expect(claim, "Your report is signed" in page, page)


def verify(report: Path) -> None:
    has_pango = any(BUNDLE.glob("runtime/licences/pango-*"))
    for name in ("", "report.html", *["report.pdf"] * has_pango):
        verified = subprocess.run([BUNDLE / f"auditkit{EXE}", "verify", report / name])
        expect(f"{name or 'the folder'} verifies", verified.returncode == 0)
    if not has_pango:
        sys.stderr.write("not tested: the PDF, since this bundle has no Pango\n")


def main(folder: Path) -> None:
    folder.mkdir(parents=True)
    os.environ["AUDITKIT_HOME"] = str(folder / "home")
    app, browser = double_click(folder)
    try:
        expect("its first page shows", "invented city" in browser.page(browser.address))
        second, browser = double_click(folder)
        expect("the second one only reopens the first", second.wait(PATIENCE_SECONDS) == 0)
        browser.page(browser.address)
        make_report(browser)
        expect("the first is kept", len([*folder.glob("Audits/riverton/report-*")]) == 1)
        sent = browser.send("/signed/zip/riverton/report")
        expect("the report downloads", sent.startswith(b"PK"))
        browser.page(f"{AUDIT}/remove", {})
        expect("the audit is removed", not (folder / "Audits" / "riverton").exists())
        (removal,) = folder.glob("Audits/.auditkit/removed/*")
        expect("it is put back", "Put back" in browser.page(f"/restore/{removal.name}", {}))
        browser.page("/close", {})
        expect("the app closes", app.wait(PATIENCE_SECONDS) == 0)
    finally:
        app.kill()
    verify(folder / "Audits" / "riverton" / "report")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
