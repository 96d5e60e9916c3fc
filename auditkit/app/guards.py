"""Who may use the app. It holds police records and a signing key, and any web page that the user
visits, like any other account on the computer, can send requests to its port."""

from dataclasses import dataclass, field
from secrets import compare_digest, token_urlsafe
from urllib.parse import quote

from flask import abort, redirect, request
from werkzeug import Response

HOST = "127.0.0.1"
# Firefox treats the download of a table from a framed report as a visit to its blob: address.
OWN_PAGE = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; frame-src 'self' blob:; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)
# A notice holds only the app's own words, and can fetch nothing, so it carries its style with it.
NOTICE = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
# The sandbox gives a report an origin of its own, so its scripts can neither read nor use the app.
REPORT = (
    "sandbox allow-scripts allow-downloads; default-src 'none'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; img-src data:; font-src data:; form-action 'none'; "
    "base-uri 'none'; frame-ancestors 'self'"
)


@dataclass
class Guard:
    port: int
    token: str = field(default_factory=lambda: token_urlsafe(32))
    _ticket: str | None = None

    @property
    def link(self) -> str:
        return f"http://{HOST}:{self.port}/?token={self.token}"

    def link_for_one_use(self) -> str:
        """For starting a browser, whose command line every account on the computer can read."""
        self._ticket = token_urlsafe(32)
        return f"http://{HOST}:{self.port}/?token={self._ticket}"

    def admit(self) -> Response | None:
        host = request.headers.get("Host", "")
        if host not in (f"{HOST}:{self.port}", f"localhost:{self.port}"):
            abort(403, "This app answers only at the address in its own link.")
        is_read = request.method in ("GET", "HEAD")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "Only the app's own pages may use it.")
        # A browser sends a cookie to every port of a host, so its own word on the sender counts.
        is_foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        if is_foreign and not (is_read and request.headers.get("Sec-Fetch-Dest") == "document"):
            abort(403, "Only the app's own pages may use it.")
        if is_read and self.accepts(request.args.get("token", "")):
            response = redirect(quote("/" + request.path.lstrip("/\\")))
            response.set_cookie(self._cookie, self.token, httponly=True, samesite="Lax")
            return response
        if not _same(request.cookies.get(self._cookie, ""), self.token):
            abort(403, "It was not opened from the link that auditkit gave.")
        return None

    @property
    def _cookie(self) -> str:
        return f"auditkit-{self.port}"

    def accepts(self, offered: str) -> bool:
        if self._ticket and _same(offered, self._ticket):
            self._ticket = None
            return True
        return _same(offered, self.token)


def protect(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", OWN_PAGE)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    if request.endpoint not in ("static", "home.font"):
        response.headers["Cache-Control"] = "no-store"  # no record lingers in the browser's cache
    return response


def _same(offered: str, secret: str) -> bool:
    return compare_digest(offered.encode(errors="replace"), secret.encode())
