"""The game page, and what is done on it: taps, undo, throwing in and the rematch."""

import datetime
from dataclasses import replace
from functools import lru_cache

from flask import Blueprint, Response, g, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.engine.entry import changes, keypad
from scorekeeper.engine.entry.log import Entry
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.outlook import outlook
from scorekeeper.engine.scoring.scoresheet import Row
from scorekeeper.store.delivery import deliver, read_taps
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.access import Role, author, needs
from scorekeeper.web.forms.query import field
from scorekeeper.web.saving import save_and_return, see
from scorekeeper.web.services import store, stored

from .keypad_view import keypad_of

blueprint = Blueprint("game", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
@needs(Role.WATCHER)
def page(error: str = "") -> str:
    here = url_for("game.page")
    header, content = _rendered(here, stored(), g.role, g.status.rematch)
    return render_template("table/page.html", here=here, header=header, content=content, error=error)


@lru_cache(maxsize=100)
def _rendered(here: str, game: StoredGame, role: Role, rematch: str | None) -> tuple[Markup, Markup]:
    """The page is the same for every phone of one role until the next entry, so it is drawn once."""
    context = {"stored": game, "sheet": game.sheet, "keypad": keypad_of(game), "outlook": outlook(game.sheet)}
    header, content = (
        render_template(f"table/{part}.html", here=here, rematch=rematch, pad_row=_pad_row, **context)
        for part in ("menu", "table")
    )
    return Markup(header), Markup(content)


@lru_cache(maxsize=1500)
def _pad_row(here: str, table: Table, row: Row) -> Markup:
    return Markup(render_template("table/row.html", here=here, table=table, row=row))


@blueprint.get("/version")
@needs(Role.WATCHER)
def version() -> Response:
    return jsonify(version=g.status.version, mark=g.status.mark)


@blueprint.get("/strip")
@needs(Role.WATCHER)
def strip() -> str:
    """The score alone, which is all that changes under somebody who is filling in a form."""
    return render_template("layout.html", title="The score")


@blueprint.get("/board")
@needs(Role.WATCHER)
def board() -> ResponseReturnValue:
    game = stored()
    context = {"sheet": game.sheet, "ask": keypad.next_ask(game.game), "outlook": outlook(game.sheet)}
    return render_template("table/board.html", rematch=g.status.rematch, **context)


@blueprint.get("/history")
@needs(Role.WATCHER)
def history() -> str:
    return render_template("table/history.html", stored=stored())


def _in_play(game: StoredGame) -> StoredGame:
    if game.sheet.outcome:
        raise GameError("The game is over. Undo or correct a hand to carry on.")
    return game


@blueprint.post("/tap")
@needs(Role.KEEPER)
def tap() -> ResponseReturnValue:
    def entry(game: StoredGame) -> Entry:
        if field("key") == "undo":
            return game.log.undo()
        if field("key") == "redo":
            return game.log.redo()
        if field("key") == "throw in":
            return changes.throw_in(_in_play(game).game)
        return keypad.tap(game.game, keypad.next_ask(_in_play(game).game), field("key"))

    return save_and_return(entry, page)


@blueprint.post("/taps")
@needs(Role.KEEPER)
def taps() -> Response:
    """The scripted keypad's way in: whatever the phone has been keeping, answered with the new page."""
    choice = field("choice"), request.form.get("offered", -1, type=int)
    base = request.form.get("version", -1, type=int)
    receipt = deliver(store(), g.game_id, base, read_taps(request.form.get("taps", "")), author(), choice)
    g.status = store().games.status(g.game_id)
    clash = receipt.clash and render_template("table/clash.html", clash=receipt.clash)
    return jsonify(done=receipt.done, version=receipt.version, clash=clash, notice=receipt.notice, page=page())


@blueprint.post("/rematch")
@needs(Role.KEEPER)
def rematch() -> ResponseReturnValue:
    game = stored().game
    last = max((row.number for row in stored().sheet.rows if row.counted), default=0)
    fresh = replace(game, hands=(), stop=None, dealer=game.dealer_of(last + 1), date=datetime.date.today())
    return see("game.page", game_id=store().games.rematch(g.game_id, fresh, author()))
