"""The app as a user starts it, on a port of its own, and the two ways in which tests use it."""

import http.client
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import sync_playwright

from tests.browser import NAMES, QUIET


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes
    path: str

    @cached_property
    def soup(self):
        return BeautifulSoup(self.body, "html.parser")

    @property
    def text(self):
        return " ".join(self.soup.get_text(" ").split())

    def fields(self):
        """What a browser would send for the page's main form, untouched."""
        sent = []
        for each in self.soup.select("form[data-drafts] [name]:is(input, select, textarea)"):
            if each.name == "textarea":
                sent.append((each["name"], each.text.removeprefix("\n")))
            elif each.name == "select":
                sent.append((each["name"], (each.select_one("[selected]") or each.option)["value"]))
            elif each["type"] not in ("radio", "checkbox") or each.has_attr("checked"):
                sent.append((each["name"], each.get("value", "")))
        return sent

    def name_of(self, label):
        found = self.soup.find("label", string=re.compile(re.escape(label)))
        return self.soup.find(id=found["for"])["name"]


@dataclass
class App:
    process: subprocess.Popen
    folder: Path
    link: str

    @property
    def port(self):
        return urlsplit(self.link).port

    @property
    def cookie(self):
        return f"auditkit-{self.port}={self.link.partition('token=')[2]}"

    def send(self, method, path, body=None, **headers):
        """One request. A header given as None is left out."""
        headers = {"Cookie": self.cookie} | {k.replace("_", "-"): v for k, v in headers.items()}
        if isinstance(body, dict | list):
            body, headers["Content-Type"] = urlencode(body), "application/x-www-form-urlencoded"
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path, body, {k: v for k, v in headers.items() if v})
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read(), path)
        finally:
            connection.close()

    def get(self, path):
        return self._arrived(self.send("GET", path))

    def post(self, path, form=()):
        return self._arrived(self.send("POST", path, form or {}))

    def answer(self, page, answers):
        """Submit a page's form, with some answers changed by their labels."""
        page = self.get(page) if isinstance(page, str) else page
        changed = {page.name_of(label): value for label, value in answers.items()}
        kept = [each for each in page.fields() if each[0] not in changed]
        return self.post(page.path, [*kept, *changed.items()])

    def _arrived(self, reply):
        """Follow redirects, and wait for any job."""
        while reply.status in (302, 303) or b"data-progress=" in reply.body:
            time.sleep(0 if reply.status in (302, 303) else 0.1)
            reply = self.send("GET", reply.headers.get("Location", reply.path))
        return reply

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def running(folder, home, command=("-m", "auditkit")):
    arguments = [sys.executable, *command, "app", folder, "--port", "0", "--no-browser"]
    environment = os.environ | {"AUDITKIT_HOME": str(home)}
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            link = next(line.strip() for line in process.stdout if "token=" in line)
            yield App(process, Path(folder), link)
        finally:
            process.kill()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, NAMES)))
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


def violations(page):
    """What axe finds, and whether the page is wider than a phone."""
    found = (
        Axe()
        .run(page, options={"iframes": False, "resultTypes": ["violations"]})
        .response["violations"]
    )
    faults = [(each["id"], each["nodes"][0]["html"][:200]) for each in found]
    size = page.viewport_size
    page.set_viewport_size({"width": 390, "height": 800})
    if page.evaluate("document.documentElement.scrollWidth") > 390:
        faults.append(("too wide", page.url))
    page.set_viewport_size(size)
    return faults
