"""Bringing games in: upload or paste, look at the preview, then store."""

from dataclasses import replace
from urllib.parse import parse_qsl

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.formats.sheet.writer import write_template
from scorekeeper.formats.text import LARGEST_EVENT, is_database
from scorekeeper.sync.arrival import ChangedMeanwhile, outcome_counts
from scorekeeper.sync.files import import_records
from scorekeeper.web.access import Role, needs
from scorekeeper.web.downloads import download
from scorekeeper.web.guards import LARGEST_UPLOAD
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import services

from .backups import offer_to_add
from .choices import choices_made, marks_seen
from .group import group_word
from .import_previews import MOST_FILES, Source, previews_of_files, previews_of_sources, show
from .jobs import in_the_reader

blueprint = Blueprint("imports", __name__, url_prefix="/import")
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
        error = f"Choose 1 to {MOST_FILES} files, or paste a game."
        if not services().edition.is_hosted:
            error += " The import command takes any number."
        return render_template("history/import.html", previews=[], error=error), 422
    if len(sources) == 1 and isinstance(data := sources[0][1], bytes) and is_database(data):
        uploads[0].seek(0)
        return offer_to_add(uploads[0])
    if (request.content_length or 0) > LARGEST_UPLOAD:
        abort(413)
    return show(in_the_reader(previews_of_files, sources, group_word()))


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
    return show(in_the_reader(previews_of_sources, sources, group_word()), tapped=place)


@blueprint.post("/store")
@needs(Role.MEMBER)
def keep() -> ResponseReturnValue:
    events = request.form.getlist("event")
    games = request.form.getlist("record")
    if not (events or games):
        raise ScorekeeperError("There is nothing to store.")
    try:
        done = in_the_reader(import_records, events, games, choices_made(), marks_seen())
    except ChangedMeanwhile as error:
        sources = [Source("Your file", text) for text in (*events, *games)]
        return show(in_the_reader(previews_of_sources, sources, group_word()), error=str(error)), 409
    message = " ".join(f"{line}." for line in outcome_counts((each.noun, each.outcome) for each in done))
    if len(done) > 1 or done[0].is_left_in_the_bin:
        return redirect_to("history.page" if games else "event_setup.page", message)
    if games:
        return redirect_to("game.page", message, game_id=done[0].stored_id)
    return redirect_to("room.page", message, event_id=done[0].stored_id)
