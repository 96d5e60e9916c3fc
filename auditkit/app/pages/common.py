"""What the pages share: the open audit, the worker, and what it finds in the files."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any, TypeVar

from flask import abort, current_app, g, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from auditkit.app import guards
from auditkit.app.worker import Job, Worker
from auditkit.core.errors import AuditError
from auditkit.workflows.workspace import preview
from auditkit.workflows.workspace.audit_folder import AuditFolder, Content
from auditkit.workflows.workspace.editing import value_at
from auditkit.workflows.workspace.shelf import Shelf

T = TypeVar("T")
Page = str | Response | tuple[str, int]
_PATIENCE_SECONDS = 0.3


@dataclass(frozen=True)
class Service:
    shelf: Shelf
    worker: Worker
    close: Callable[[], None]

    def open(self, name: str) -> None:
        g.audit, g.name = self.shelf.audits().get(name) or abort(404), name


def service() -> Service:
    state: Service = current_app.extensions["auditkit"]
    return state


def audit() -> AuditFolder:
    opened: AuditFolder = g.audit
    return opened


def go(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def notice(title: str, text: str, status: int = 200) -> Response:
    page = render_template("notice.html", title=title, text=text)
    return make_response(page, status, {"Content-Security-Policy": guards.NOTICE})


def digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:24]


def start(title: str, call: Callable[[], Any], then: str, back: str) -> Response:
    """Hand a job to the worker, and show its progress."""
    worker = service().worker
    same = (each for each in worker.unfinished() if (each.title, each.then) == (title, then))
    job = next(same, None) or worker.submit(Job(title, call, then, back, g.get("name")))
    return go("jobs.job", job_id=job.id)


def wait_for(title: str, call: Callable[[], T], version: object) -> T:
    """Something that the worker finds out once for each `version` of what it depends on. If that
    takes more than a moment the user gets a page that waits, and then asks for this one again."""
    back = url_for("home.overview") if "name" in g else url_for("home.home")
    job = service().worker.submit(Job(title, call, back=back, audit=g.get("name")), digest(version))
    if not job.ended.wait(None if "X-Wait" in request.headers else _PATIENCE_SECONDS):
        abort(make_response(render_template("job.html", job=job), 202))
    if job.is_cancelled:
        abort(redirect(back, 303))
    if job.problems:
        service().worker.jobs.pop(job.id, None)  # so that asking again tries again
        raise AuditError.of(job.problems)
    result: T = job.result
    return result


def look(
    title: str, function: Callable[[AuditFolder, Any, Content], T], at: Any, context: Content
) -> T:
    version = (function.__name__, g.name, at, preview.version_of(audit(), context))
    return wait_for(title, partial(function, audit(), at, context), version)


def preview_of(name: str) -> preview.Preview:
    previews: dict[str, preview.Preview] = g.setdefault("previews", {})
    if name not in previews:
        context = preview.context_of(audit().content(), name)
        previews[name] = look(f"Reading {name}", preview.preview, name, context)
    return previews[name]


def first_rows_of(dataset: Any) -> preview.FirstRows:
    """Of a dataset as a form describes it so far, which may not be in the spec yet."""
    source = {name: value_at(dataset, (name,)) for name in ("file", "sheet")}
    return look("Reading the first rows", preview.first_rows, "", {"data": {"": source}})
