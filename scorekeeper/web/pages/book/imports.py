"""Bringing games in: upload or paste, look at the preview, then store."""

from dataclasses import dataclass

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game
from scorekeeper.engine.words import count
from scorekeeper.formats.decoding import LARGEST_FILE
from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.record.reader import read_record
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.sheet.writer import write_template
from scorekeeper.web.access import Role, needs
from scorekeeper.web.downloads import download
from scorekeeper.web.saving import see
from scorekeeper.web.services import store

blueprint = Blueprint("imports", __name__, url_prefix="/import")
MOST_FILES = 100


@dataclass(frozen=True)
class Preview:
    name: str
    error: str = ""
    reading: Reading | None = None
    sheet: Scoresheet | None = None
    record: str = ""
    copy: str | None = None


@blueprint.get("")
@needs(Role.HOST)
def page() -> str:
    return render_template("book/import.html", previews=[])


@blueprint.get("/template.csv")
@needs(Role.HOST)
def template() -> Response:
    return download(write_template(), "spades-sheet.csv", "text/csv")


@blueprint.post("")
@needs(Role.HOST)
def preview() -> ResponseReturnValue:
    uploads = [file for file in request.files.getlist("files") if file.filename]
    sources: list[tuple[str, bytes | str]] = [(str(file.filename), file.read(LARGEST_FILE + 1)) for file in uploads]
    if request.form.get("pasted", "").strip():
        sources.append(("Pasted text", request.form["pasted"]))
    if not 0 < len(sources) <= MOST_FILES:
        error = f"Choose 1 to {MOST_FILES} files, or paste a game. The import command takes any number."
        return render_template("book/import.html", previews=[], error=error), 422
    return render_template("book/import.html", previews=[_preview(*source) for source in sources])


def _preview(name: str, data: bytes | str) -> Preview:
    try:
        reading = read_game(data)
    except FormatError as error:
        return Preview(name, error.with_place)
    game = reading.game
    return Preview(name, "", reading, score_game(game), write_record(game), store().games.find_copy(game))


@blueprint.post("/store")
@needs(Role.HOST)
def keep() -> ResponseReturnValue:
    games = [read_record(text).game for text in request.form.getlist("record")]
    if not games:
        raise ScorekeeperError("There is nothing to store.")
    results = [store().games.import_game(game) for game in games]
    copies = sum(duplicate for _, duplicate in results)
    message = f"Stored {count(len(results) - copies, 'game')}."
    if copies:
        message += f" {copies} had been stored already."
    return see("game.page", message, game_id=results[0][0]) if len(results) == 1 else see("history.page", message)
