"""The game page, and the forms on it: taps without scripts, undo, throwing in and agreeing to a result."""

from flask import Blueprint, Response, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.log import changes, keypad
from scorekeeper.engine.log.game_log import Entry
from scorekeeper.engine.scoring.outlook import outlook
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.access import Role, author, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field, number_field
from scorekeeper.web.live import version_response
from scorekeeper.web.matches import GameChannel, sides_to_agree_for
from scorekeeper.web.save import redirect_to, save
from scorekeeper.web.services import store, stored, stored_event

from .keypad_view import keypad_of
from .next_game import upcoming
from .notices import recent_corrections
from .screen import draw_game_page, page_role

blueprint = Blueprint("game", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
@needs(Role.WATCHER)
def page(error: str = "") -> str:
    ask = _aim()
    aim = field("aim") if ask else ""
    return draw_game_page(stored(), ask, aim, error)


def _aim() -> keypad.Ask | None:
    """Without scripts, a chip reloads the page with the question that it stands for."""
    kind, _, seat = field("aim").partition(":")
    game = stored().game
    if kind not in list(keypad.AskKind) or seat not in map(str, range(game.table.size)):
        return None
    ask = keypad.aimed(game, keypad.AskKind(kind), int(seat))
    return ask if keypad.may_be_asked(game, ask) else None


@blueprint.get("/version")
@needs(Role.WATCHER)
def version() -> Response:
    return version_response(GameChannel(g.game_id, g.status.event), page_role() if "page" in request.args else None)


@blueprint.get("/strip")
@needs(Role.WATCHER)
def strip() -> str:
    """The score alone, which is all that changes under somebody who is filling in a form."""
    return render_template("layout.html", title="The score")


@blueprint.get("/board")
@needs(Role.WATCHER)
def board() -> ResponseReturnValue:
    game = stored()
    context = {"sheet": game.sheet, "keypad": keypad_of(game), "outlook": outlook(game.sheet)}
    return render_template("game/board.html", upcoming=upcoming(), corrections=recent_corrections(game), **context)


@blueprint.get("/history")
@needs(Role.WATCHER)
def history() -> str:
    return render_template("game/history.html", stored=stored())


def _in_play(game: StoredGame) -> StoredGame:
    if game.sheet.outcome:
        raise GameError("The game is over. Undo or fix a hand to keep playing.")
    if store().next_games.current(game.id) != game.id:
        raise GameError("The table is playing another game, so that was not saved.")
    return game


@blueprint.post("/tap")
@needs(Role.TABLE)
def tap() -> ResponseReturnValue:
    def entry(game: StoredGame) -> Entry:
        if field("key") == "undo":
            return game.log.undo()
        if field("key") == "redo":
            return game.log.redo()
        if field("key") == "throw in":
            return changes.throw_in(_in_play(game).game)
        return keypad.tap(_in_play(game).game, _aim() or keypad.next_ask(game.game), field("key"))

    taken_back = stored().log.steps[-1].aim if field("key") == "undo" else ""
    try:
        save(entry)
    except ScorekeeperError as error:
        return page(str(error)), status_of(error)
    return redirect_to("game.page", aim=taken_back or None)


@blueprint.post("/agree")
@needs(Role.TABLE)
def agree() -> ResponseReturnValue:
    if not g.status.event:
        abort(404)
    seen = request.form.get("version", -1, type=int)
    try:
        team = number_field("team", range(2))
        if g.status.match in stored_event().event.matches and team not in sides_to_agree_for(stored()):
            abort(403)
        store().agreements.agree(g.event_id, g.game_id, seen, team, author())
    except ScorekeeperError as error:
        return page(str(error)), status_of(error)
    return redirect_to("game.page")
