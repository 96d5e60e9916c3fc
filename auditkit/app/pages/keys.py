"""The user's signing key and its backup, and the keys that they trust."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

from flask import Blueprint, flash, render_template, request, send_file

from auditkit.app.pages.common import Page, go
from auditkit.app.words import plainly
from auditkit.core.errors import AuditError
from auditkit.signing.certificates import as_fingerprint, home
from auditkit.signing.identity import open_key
from auditkit.workflows import keys
from auditkit.workflows.workspace.storage import scratch

pages = Blueprint("keys", __name__, url_prefix="/keys")
_LARGEST_KEY_BYTES = 200_000  # below the size at which an upload would be spooled to disk


@pages.route("", methods=["GET", "POST"])
def show() -> Page:
    errors: dict[str, str] = {}
    if request.method == "POST":
        if fingerprint := as_fingerprint(request.form["fingerprint"]):
            keys.trust(fingerprint, name=request.form.get("holder", "").strip())
            flash("You now trust that key.")
            return go(".show")
        errors["fingerprint"] = "A fingerprint has 64 letters and digits. Type all of them."
    state = signing_state()
    own = state["own"] and state["own"].fingerprint
    trusted = {each: name for each, name in keys.trusted_names().items() if each != own}
    page = render_template("keys.html", trusted=trusted, errors=errors, **state)
    return page, 422 if errors else 200


@pages.route("/<any(create, import):how>", methods=["GET", "POST"])
def install(how: str) -> Page:
    request.max_content_length = _LARGEST_KEY_BYTES
    form, errors, state = request.form, dict[str, str](), signing_state()
    if request.method == "POST":
        passphrase, retire = form.get("passphrase", ""), "retire" in form
        ask = partial(str, passphrase) if passphrase else None
        if state["own"] and not retire:
            errors["retire"] = "Confirm that this key is to take the place of your current one."
        elif how == "import":
            with _noting(errors, "file"), _own_scratch() as file:
                request.files["file"].save(file)
                keys.import_key(file, None, ask, retire)
        elif passphrase != form.get("again", ""):
            errors["again"] = "The two passphrases differ."
        else:
            with _noting(errors, "signer"):
                keys.create_key(form.get("signer", "").strip() or None, ask, retire)
        if not errors:
            if earlier := state["own"]:  # so that its reports still check
                keys.trust(earlier.fingerprint, name=f"{earlier.name} (your earlier key)")
            flash("Your key is ready. Save a backup of it.")
            return go(".show")
    return render_template("key_new.html", how=how, errors=errors, **state), 422 if errors else 200


@pages.post("/<any(certificate, backup):what>")
def export(what: str) -> Page:
    with _own_scratch() as file:
        keys.export_key(file, private=what == "backup")
        content = BytesIO(file.read_bytes())
    name = "auditkit-key.p12" if what == "backup" else "certificate.pem"
    return send_file(content, "application/octet-stream", True, name)


@pages.route("/untrust/<fingerprint>", methods=["GET", "POST"])
def untrust(fingerprint: str) -> Page:
    if request.method == "GET":
        name = keys.trusted_names().get(as_fingerprint(fingerprint) or "")
        return render_template("untrust.html", fingerprint=fingerprint, name=name)
    keys.untrust(fingerprint)
    flash(f"You no longer trust {fingerprint}. To undo this, enter that fingerprint below.")
    return go(".show")


def signing_state() -> dict[str, Any]:
    """What a page that signs must ask: a name for a first key, or a locked one's passphrase."""
    with suppress(AuditError):
        return {"own": keys.own_signer(), "is_locked": keys.is_locked()}
    return {"own": None, "is_locked": False}


def signing_choices(errors: dict[str, str]) -> tuple[str, str | None] | None:
    """The passphrase and timestamp server on a form, once there is a key that they can use."""
    form, state = request.form, signing_state()
    passphrase = form.get("passphrase", "")
    if not state["own"]:
        with _noting(errors, "signer"):
            keys.create_key(form.get("signer", "").strip() or None, None, retire=False)
    elif state["is_locked"]:
        with _noting(errors, "passphrase"):
            open_key(None, partial(str, passphrase))
    return None if errors else (passphrase, form.get("timestamp", "").strip() or None)


@contextmanager
def _noting(errors: dict[str, str], name: str) -> Iterator[None]:
    try:
        yield
    except AuditError as error:
        errors[name] = plainly(str(error))


@contextmanager
def _own_scratch() -> Iterator[Path]:
    """A key passes only through the folder where keys are kept, never through an audit's."""
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    with scratch(home()) as file:
        yield file
