"""Adding files, seeing what each was taken for, and correcting that."""

from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any

from flask import Blueprint, abort, flash, render_template, request, send_file, url_for
from werkzeug import Response

from auditkit.app import words
from auditkit.app.forms import Group, Option, Shape
from auditkit.app.pages.common import Page, audit, go, preview_of, start
from auditkit.app.pages.form_page import FormPage
from auditkit.app.tasks import shape_at
from auditkit.inputs.spec.system_records import kind_of
from auditkit.workflows.addresses import as_table
from auditkit.workflows.workspace import data_files, removals, storage
from auditkit.workflows.workspace.data_files import Recognition, datasets_of

pages = Blueprint("files", __name__, url_prefix="/audits/<audit>")
_ASKED = ("kind", "columns", "step", "box", "areas", "residents")


@pages.get("/files")
def files() -> Page:
    data, known = datasets_of(audit().content()), Recognition.of(audit())
    loose = data_files.loose_files(audit())
    return render_template(
        "files.html",
        data=data,
        files={name: data_files.files_of(audit(), each) for name, each in data.items()},
        known=known,
        unused=[name for name in loose if name in known.unused],
        unseen=[name for name in loose if name not in known.unused],
        largest=storage.LARGEST_FILE_BYTES,
    )


@pages.put("/files/<path:name>")
def upload(name: str) -> Page:
    size = abort(411) if request.content_length is None else request.content_length
    request.max_content_length = size + 1  # the workflow has the limit, and the words for it
    data_files.add_file(audit(), name, request.stream, size)
    return Response(status=204)


@pages.post("/files")
def recognise() -> Page:
    here = url_for(".files")
    return start("Looking at your files", partial(data_files.recognise_files, audit()), here, here)


@pages.route("/data/<path:name>", methods=["GET", "POST"])
def dataset(name: str) -> Page:
    content, known = datasets_of(audit().content()).get(name) or abort(404), Recognition.of(audit())
    if request.method == "POST":  # the user has confirmed the guesses
        known.doubts.pop(name, None)
        known.keep(audit())
        return go(".files")
    if "addresses" in request.args:
        table = as_table(preview_of(name).unmatched_addresses)
        return send_file(BytesIO(table.encode()), "text/csv", True, "addresses.csv")
    return render_template(
        "dataset.html",
        name=name,
        dataset=content,
        preview=preview_of(name),
        files=data_files.files_of(audit(), content),
        doubts=known.doubts.get(name, []),
    )


@pages.route("/columns/<path:name>", methods=["GET", "POST"])
def columns(name: str) -> Page:
    before = datasets_of(audit().content()).get(name) or abort(404)
    title, known = f"Correct “{words.from_name(name)}”", Recognition.of(audit())
    doubts = known.doubts.get(name, [])
    page = _form(title, ("data", name), url_for(".dataset", name=name), doubts).respond()
    after = datasets_of(audit().content())[name]
    if answered := [each for each in doubts if before.get(each) != after.get(each)]:
        known.doubts[name] = [each for each in doubts if each not in answered]
        known.keep(audit())
    return page


@pages.route("/describe/<path:name>", methods=["GET", "POST"])
def describe(name: str) -> Page:
    """Make a dataset of a file that was not recognised."""
    if name not in data_files.loose_files(audit()):
        abort(404)
    file = PurePosixPath(name).name
    page = _form(f"Describe {file}", ("data", ""), url_for(".files"), ["period", "across"])
    page.lead = "Say what the file holds, and pick the columns that it has. Leave the rest as None."
    page.suggested = Recognition.of(audit()).guesses.get(name, {"kind": "events", "file": name})
    page.is_new, page.name_label = True, "What should the report call these records?"
    page.name_options = [file.partition(".")[0]]
    if given := request.form.get("name", "").strip():
        page.then = url_for(".dataset", name=given)  # to see whether it can be read so
    return page.respond()


@pages.route("/remove/<any(data, file):sort>/<path:name>", methods=["GET", "POST"])
def remove(sort: str, name: str) -> Page:
    known = datasets_of(audit().content()) if sort == "data" else data_files.loose_files(audit())
    if name not in known:
        abort(404)
    if request.method == "GET":
        return render_template("confirm.html", label=name, base="", back=url_for(".files"))
    if sort == "data":
        removal = data_files.remove_dataset(audit(), name)
    else:
        removal = removals.remove(audit().path, name, [name])
    flash(removal.id, "removal")
    return go(".files")


def _form(title: str, key: tuple[str, str], then: str, doubts: list[str]) -> FormPage:
    models = {each.child("kind").choices[0]: each for each in shape_at(key).branches}

    def shape(answers: Any) -> Shape:
        return models.get(kind_of(answers), models["events"])

    def keys(shape: Shape) -> tuple[list[str], list[str]]:
        origin = ["origin"] if shape in (models["events"], models["counts"]) else []
        wanted = dict.fromkeys([*_ASKED, *origin, *doubts])
        asked = [name for name in wanted if name in shape.fields()]
        return asked, [name for name in shape.fields() if name not in asked]

    def offer_every_kind(group: Group) -> None:
        kind = group.children[0]
        kind.options = [Option(each, words.option_label(each, ("data", "kind"))) for each in models]
        kind.widget, kind.changes_form = "select", True

    return FormPage(title, key, ("data",), shape, keys, then, then, prepare=offer_every_kind)
