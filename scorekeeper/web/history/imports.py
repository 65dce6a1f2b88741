"""Bringing games in: upload or paste, look at the preview, then store."""

from dataclasses import replace
from urllib.parse import parse_qsl

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.words import count
from scorekeeper.formats.decoding import LARGEST_EVENT, is_database
from scorekeeper.formats.record.reader import read_record
from scorekeeper.formats.sheet.writer import write_template
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.formats.workbook import unpacked_size
from scorekeeper.web.access import Role, needs
from scorekeeper.web.downloads import download
from scorekeeper.web.forms.query import field
from scorekeeper.web.guards import LARGEST_UPLOAD
from scorekeeper.web.saving import see
from scorekeeper.web.services import store

from .backups import offer_to_restore
from .import_previews import KEEP_THE_STORED, FilePreview, Source, previews_of, read_source, show

blueprint = Blueprint("imports", __name__, url_prefix="/import")
MOST_FILES = 100
_SOURCE_FIELDS = ("name", "text", "choices", "problem")


@blueprint.get("")
@needs(Role.HOST)
def page() -> str:
    return render_template("history/import.html", previews=[])


@blueprint.get("/template.csv")
@needs(Role.HOST)
def template() -> Response:
    return download(write_template(), "spades-sheet.csv", "text/csv")


@blueprint.post("")
@needs(Role.HOST)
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
@needs(Role.HOST)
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
@needs(Role.HOST)
def keep() -> ResponseReturnValue:
    records = request.form.getlist("record")
    events = [store().event_records.store(read_event(text)) for text in request.form.getlist("event")]
    if events and not records:
        return see("room.page", event_id=events[0].id) if len(events) == 1 else see("event_setup.page")
    if not records:
        raise ScorekeeperError("There is nothing to store.")
    # Each with the id of the game that it is to replace, if any.
    games = [
        (read_record(text).game, old_id)
        for place, text in enumerate(records)
        if (old_id := field(f"copy{place}")) != KEEP_THE_STORED
    ]
    copies = {store().games.find_copy(game) for game, _ in games}
    binned = sum(store().games.status(copy).binned for copy in copies if copy)
    replaced = {old_id for _, old_id in games if old_id and not store().games.status(old_id).binned}
    results = [
        store().other_copies.import_in_place_of(game, old_id) if old_id else store().games.import_game(game)
        for game, old_id in games
    ]
    new = sum(not duplicate for _, duplicate in results)
    known = len(records) - new - binned
    parts = {
        f"Stored {count(new, 'game')}.": new,
        f"Stored {count(len(events), 'tournament')}.": events,
        f"Moved {count(len(replaced), 'game')} to the bin to make way.": replaced,
        f"Took {count(binned, 'game')} out of the bin.": binned,
        f"{count(known, 'game')} had been stored already.": known,
    }
    message = " ".join(part for part, applies in parts.items() if applies)
    is_one = len(results) == len(records) == 1
    return see("game.page", message, game_id=results[0][0]) if is_one else see("history.page", message)
