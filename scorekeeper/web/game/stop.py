"""Calling time, conceding, and playing on."""

from dataclasses import replace

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.log import changes
from scorekeeper.engine.log.game_log import Entry
from scorekeeper.engine.scoring.game import Stop
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field, number_field
from scorekeeper.web.save import save_and_return
from scorekeeper.web.services import stored

blueprint = Blueprint("stop", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/stop")
@needs(Role.KEEPER)
def page(error: str = "") -> str:
    game = stored().game
    sheet = stored().sheet
    ways = [None, *range(len(game.table.teams))]
    outcomes = {way: score_game(replace(game, stop=Stop(way)), sheet).outcome for way in ways}
    return render_template("game/stop.html", sheet=sheet, outcomes=outcomes, error=error)


@blueprint.post("/stop")
@needs(Role.KEEPER)
def stop() -> ResponseReturnValue:
    def entry(current: StoredGame) -> Entry:
        if field("team") == "resume":
            is_held = current.log.last_hand and not current.game.stop
            return changes.hold_to_last_hand(None) if is_held else changes.resume(current.game)
        if field("team") == "last hand":
            if current.sheet.outcome:
                raise GameError("The game is already over.")
            if g.status.event:
                return changes.hold_to_last_hand(current.game.open_number)
            return changes.call_last_hand(current.game)
        seat = number_field("team", range(len(current.game.table.teams))) if field("team") else None
        return changes.stop(current.game, Stop(seat))

    # Bids may come in while time is called, and it is still the same hand that is finished.
    return save_and_return(entry, page, (lambda game: game.open_number) if field("team") == "last hand" else None)
