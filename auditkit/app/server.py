"""The app, put together and served to this computer alone."""

import mimetypes
import threading
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from secrets import token_bytes
from typing import Any

from cheroot import wsgi
from flask import Flask, current_app, g, render_template, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from auditkit.app import words
from auditkit.app.guards import HOST, Guard, protect
from auditkit.app.pages import checking, files, home, jobs, keys, questions, reports
from auditkit.app.pages.common import Page, Service, notice, service
from auditkit.app.places import places_for
from auditkit.app.worker import Worker
from auditkit.core.errors import AuditError
from auditkit.core.wording import FILTERS, TEMPLATES, say
from auditkit.workflows.workspace.shelf import Shelf

_LARGEST_FORM_BYTES = 8 * 2**20


def serve(folder: Path, port: int, on_ready: Callable[[Guard], None]) -> None:
    """Returns when the user closes the app."""
    shelf = Shelf.open(folder)
    server = wsgi.Server((HOST, port), Flask(__name__), request_queue_size=64, timeout=60)
    server.gateway = _Gateway
    try:
        server.prepare()
    except OSError:
        fix = "Leave out --port, and a free one is picked."
        raise AuditError(f"Port {port} is in use, or is not open to you.", fix) from None
    guard, closed = Guard(int(server.bind_addr[1])), threading.Event()
    try:
        server.wsgi_app = _app(Service(shelf, Worker(), closed.set), guard)
        threading.Thread(target=server.serve, daemon=True).start()
        on_ready(guard)
        while not closed.wait(1):  # on Windows a wait without end would not hear Ctrl+C
            pass
    finally:
        server.stop()


class _Gateway(wsgi.Gateway_10):
    def respond(self) -> None:
        # To keep a connection open, cheroot would read all of a refused upload into memory.
        if int(self.env.get("CONTENT_LENGTH") or 0) > _LARGEST_FORM_BYTES:
            self.req.close_connection = True
        super().respond()


def _app(state: Service, guard: Guard) -> Flask:
    # On Windows the registry gives these, often wrongly, and a browser then refuses the files.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    pages = TEMPLATES / "app"
    app = Flask(__name__, template_folder=pages, static_folder=pages / "static")
    app.config.update(
        SECRET_KEY=token_bytes(32),
        SESSION_COOKIE_NAME=f"auditkit-notices-{guard.port}",
        MAX_CONTENT_LENGTH=_LARGEST_FORM_BYTES,
        MAX_FORM_MEMORY_SIZE=_LARGEST_FORM_BYTES,
    )
    app.extensions["auditkit"] = state
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(FILTERS, plainly=words.plainly, moment=datetime.fromtimestamp)
    app.jinja_env.globals.update(say=say, places_for=places_for, words=words)
    app.before_request(guard.admit)
    app.after_request(protect)
    app.before_request(_open_audit)
    app.url_defaults(_name_audit)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(AuditError, _problem)
    for module in (home, files, questions, reports, checking, keys, jobs):
        app.register_blueprint(module.pages)
    return app


def _open_audit() -> None:
    """A page under /audits/NAME finds that audit in `g.audit`."""
    if name := (request.view_args or {}).pop("audit", None):
        service().open(name)


def _name_audit(endpoint: str, values: dict[str, Any]) -> None:
    if "name" in g and current_app.url_map.is_endpoint_expecting(endpoint, "audit"):
        values.setdefault("audit", g.name)


def _refusal(error: HTTPException) -> Page:
    if error.code == 403:
        return notice("This page cannot be shown", error.description or "", 403)
    return render_template("error.html", error=error, problems=()), error.code or 500


def _problem(error: AuditError) -> tuple[Any, int]:
    if request.method == "PUT":  # the page's script is sending a file
        return {"problem": words.plainly(str(error))}, 400
    return render_template("error.html", error=None, problems=error.problems), 400
