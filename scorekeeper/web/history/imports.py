"""Bringing games in: upload or paste, look at the preview, then store."""

from dataclasses import replace
from urllib.parse import parse_qsl

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.scoring.game import Game
from scorekeeper.formats.record.reader import read_record
from scorekeeper.formats.sheet.writer import write_template
from scorekeeper.formats.text import LARGEST_EVENT, is_database
from scorekeeper.formats.tournament.reader import EventReading, read_event
from scorekeeper.formats.workbook import unpacked_size
from scorekeeper.sync.arrival import outcome_counts
from scorekeeper.sync.files import arrival_of, import_one
from scorekeeper.web.access import Role, needs
from scorekeeper.web.downloads import download
from scorekeeper.web.guards import LARGEST_UPLOAD
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import store

from .backups import offer_to_restore
from .choices import CHANGED_MEANWHILE, choices_made, has_changed_since_shown
from .import_previews import FilePreview, Source, previews_of, read_source, show

blueprint = Blueprint("imports", __name__, url_prefix="/import")
MOST_FILES = 100
_SOURCE_FIELDS = ("name", "text", "choices", "problem")


@blueprint.get("")
@needs(Role.MEMBER)
def page() -> str:
    return render_template("history/import.html", previews=[])


@blueprint.get("/template.csv")
@needs(Role.MEMBER)
def template() -> Response:
    return download(write_template(), "spades-sheet.csv", "text/csv")


@blueprint.post("")
@needs(Role.MEMBER)
def preview() -> ResponseReturnValue:
    uploads = [file for file in request.files.getlist("files") if file.filename]
    sources: list[tuple[str, bytes | str]] = [(str(file.filename), file.read(LARGEST_EVENT + 1)) for file in uploads]
    if request.form.get("pasted", "").strip():
        sources.append(("Pasted text", request.form["pasted"]))
    if not 0 < len(sources) <= MOST_FILES:
        error = f"Choose 1 to {MOST_FILES} files, or paste a game. The import command takes any number."
        return render_template("history/import.html", previews=[], error=error), 422
    if len(sources) == 1 and isinstance(data := sources[0][1], bytes) and is_database(data):
        uploads[0].seek(0)
        return offer_to_restore(uploads[0])
    if (request.content_length or 0) > LARGEST_UPLOAD:
        abort(413)
    previews: list[FilePreview] = []
    size = 0
    for name, content in sources:
        if size > LARGEST_UPLOAD or len(previews) >= MOST_FILES:
            previews.append(read_source(Source(name, problem="That is too much at once. Import this file afterward.")))
            continue
        previews += previews_of(name, content)
        size += unpacked_size(content) if isinstance(content, bytes) else len(content)
    return show(previews)


@blueprint.post("/change")
@needs(Role.MEMBER)
def change() -> str:
    """Shows the same files again, with one more choice made about a sheet."""
    sources = []
    for name, text, choices, problem in zip(*map(request.form.getlist, _SOURCE_FIELDS), strict=False):
        sources.append(Source(name, text, dict(parse_qsl(choices)), problem))
    choice = dict(parse_qsl(request.form.get("choice", "")))
    places = {str(place): place for place in range(len(sources))}
    place = places.get(choice.pop("sheet", ""))
    if place is None or len(sources) > 3 * MOST_FILES:
        raise ScorekeeperError("Choose the files again.")
    sources[place] = replace(sources[place], choices={**sources[place].choices, **choice})
    return show([read_source(source) for source in sources], tapped=place)


@blueprint.post("/store")
@needs(Role.MEMBER)
def keep() -> ResponseReturnValue:
    found: list[Game | EventReading] = [read_event(text) for text in request.form.getlist("event")]
    found += [read_record(text).game for text in request.form.getlist("record")]
    if not found:
        raise ScorekeeperError("There is nothing to store.")
    with store().connections.writing():
        if has_changed_since_shown(arrival_of(store(), each) for each in found):
            texts = [*request.form.getlist("event"), *request.form.getlist("record")]
            return show([read_source(Source("Your file", text)) for text in texts], error=CHANGED_MEANWHILE), 409
        done = [import_one(store(), each, choices_made()) for each in found]
    message = " ".join(f"{line}." for line in outcome_counts((each.arrival.noun, each.outcome) for each in done))
    if len(done) > 1 or done[0].is_left_in_the_bin:
        return redirect_to("history.page" if isinstance(found[-1], Game) else "event_setup.page", message)
    if isinstance(found[0], Game):
        return redirect_to("game.page", message, game_id=done[0].stored_id)
    return redirect_to("room.page", message, event_id=done[0].stored_id)
