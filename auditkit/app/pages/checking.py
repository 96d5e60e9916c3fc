"""A signed report or plan, the user's own or another's: checking, reading and co-signing."""

from functools import partial
from io import BytesIO
from pathlib import Path
from secrets import token_hex

from flask import Blueprint, abort, flash, g, render_template, request, send_file, url_for
from werkzeug import Response

from auditkit.app import guards
from auditkit.app.pages.common import Page, go, service, start, wait_for
from auditkit.app.pages.keys import signing_choices, signing_state
from auditkit.core.errors import AuditError, Problem
from auditkit.signing import verdict as verdicts
from auditkit.signing.certificates import as_fingerprint
from auditkit.signing.trust import Purpose
from auditkit.workflows import keys
from auditkit.workflows.folder import PAGES, PDFS, TRANSLATED_PAGES, TRANSLATED_PDFS
from auditkit.workflows.sign import sign
from auditkit.workflows.verify import verify
from auditkit.workflows.workspace import storage

pages = Blueprint("checking", __name__)
_ROLES = [
    (verdicts.Role.WITNESS, "As a witness", "You only confirm that it existed today."),
    (verdicts.Role.BOARD, "For the board or council", ""),
    (verdicts.Role.AGENCY, "For the agency that was audited", ""),
    (verdicts.Role.AUDITOR, "As one of the auditors", ""),
]


@pages.route("/check", methods=["GET", "POST"])
def choose() -> Page:
    shelf, problems = service().shelf, tuple[Problem, ...]()
    if request.method == "POST":
        try:
            return go(".check", place=shelf.place_of(shelf.received(request.form["delivery"])))
        except AuditError as error:
            problems = error.problems
    return render_template(
        "check.html", delivery=token_hex(8), problems=problems, largest=storage.LARGEST_REPORT_BYTES
    )


@pages.put("/deliveries/<delivery>/<path:name>")
def upload(delivery: str, name: str) -> Page:
    size = abort(411) if request.content_length is None else request.content_length
    request.max_content_length = size + 1
    service().shelf.receive(delivery, name, request.stream, size)
    return Response(status=204)


@pages.route("/signed/check/<path:place>", methods=["GET", "POST"])
def check(place: str) -> Page:
    path, errors = _signed(place), dict[str, str]()
    if request.method == "POST":
        if fingerprint := as_fingerprint(request.form["fingerprint"]):
            if found := _keys_in(_verdict(path)).get(fingerprint):
                keys.trust(fingerprint, *found)
                flash("The fingerprints match. You now trust that key.")
                return go(".check", place=place)
            errors["fingerprint"] = "That is not the fingerprint of any key that signed this."
        else:
            errors["fingerprint"] = "A fingerprint has 64 letters and digits. Type all of them."
    verdict = _verdict(path)
    signers = {
        (each.signer, each.role): each
        for signatures in verdict.signatures.values()
        for each in signatures
        if each.signer
    }
    page = render_template(
        "verdict.html",
        verdict=verdict,
        signers=list(signers.values()),
        wording=verdicts,
        place=place,
        is_folder=path.is_dir(),
        is_own_plan=bool(service().shelf.audit_planned_by(path)),
        can_read=bool(_document(path, PAGES)),
        errors=errors,
    )
    return page, 422 if errors else 200


@pages.route("/signed/sign/<path:place>", methods=["GET", "POST"])
def co_sign(place: str) -> Page:
    path, errors, role = _signed(place), dict[str, str](), request.form.get("role")
    if request.method == "POST":
        errors |= {} if role else {"role": "Choose in what capacity you sign."}
        if role and (signing := signing_choices(errors)):
            ask, here = partial(str, signing[0]), url_for(".check", place=place)
            call = partial(sign, path, role, ask_passphrase=ask, timestamp=signing[1])
            return start("Adding your signature", call, here, here)
    page = render_template(
        "co_sign.html", place=place, roles=_ROLES, errors=errors, **signing_state()
    )
    return page, 422 if errors else 200


@pages.post("/signed/keep/<path:place>")
def keep_plan(place: str) -> Page:
    path, shelf = _signed(place), service().shelf
    name = shelf.audit_planned_by(path) or abort(404)
    shelf.keep_plan(path, name)
    flash("The audit now uses this copy of its plan.")
    return go("reports.plan", audit=name)


@pages.get("/signed/read/<path:place>")
def read(place: str) -> Page:
    _signed(place)
    return render_template("read.html", place=place)


@pages.get("/signed/<any(page, html, pdf, zip):form>/<path:place>")
def document(form: str, place: str) -> Page:
    """Only `page` is shown by the browser. The other forms are saved."""
    path = _signed(place)
    if form == "zip":
        content, name = storage.zipped(path) if path.is_dir() else abort(404), f"{path.name}.zip"
    else:
        names, translated = (PDFS, TRANSLATED_PDFS) if form == "pdf" else (PAGES, TRANSLATED_PAGES)
        summary = translated.get(request.args.get("language", ""))
        file = _document(path, (summary,) if summary else names) or abort(404)
        content, name = file.read_bytes(), file.name
    kind = "text/html" if form == "page" else "application/octet-stream"
    response = send_file(BytesIO(content), kind, form != "page", name)
    if form == "page":
        response.headers["Content-Security-Policy"] = guards.REPORT
    return response


def _signed(place: str) -> Path:
    shelf = service().shelf
    path = shelf.signed(place) or abort(404)
    for name, each in shelf.audits().items():
        if each.path == path.parent:
            g.audit, g.name = each, name
    return path


def _document(path: Path, names: tuple[str, ...]) -> Path | None:
    if path.is_file():
        return path if path.suffix.lower()[:4] == Path(names[0]).suffix[:4] else None
    return next(filter(Path.is_file, (storage.unlinked(path, name) for name in names)), None)


def _verdict(path: Path) -> verdicts.Verdict:
    """It is judged again whenever a file or the user's trust changes."""
    files = [path] if path.is_file() else sorted(path.rglob("*"))
    stats = [(each, each.lstat().st_ctime_ns, each.lstat().st_mtime_ns) for each in files]
    version = (stats, keys.trusted_keys("signers"), keys.trusted_keys("timestamps"))
    return wait_for("Checking the signatures", partial(verify, path), version)


def _keys_in(verdict: verdicts.Verdict) -> dict[str, tuple[Purpose, str]]:
    """What each key with a part in the report would be trusted for, and its holder's name."""
    found = [each for signatures in verdict.signatures.values() for each in signatures]
    plan = verdict.registration
    datings = filter(None, [*(each.timestamp for each in found), plan.dating if plan else None])
    holders: list[tuple[verdicts.Signer, Purpose]] = [
        (each.by, "timestamps" if each.kind == "timestamp" else "signers") for each in datings
    ]
    holders += [(each.signer, "signers") for each in found if each.signer]
    return {holder.fingerprint: (purpose, holder.name) for holder, purpose in holders}
