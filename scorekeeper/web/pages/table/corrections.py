"""A hand's explanation, and putting things right: hands, names, the dealer, and stopping early."""

from dataclasses import replace

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.entry import changes
from scorekeeper.engine.entry.log import Entry
from scorekeeper.engine.scoring.comparison import under_other_presets
from scorekeeper.engine.scoring.game import Hand, Stop
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.engine.typed import parse_number
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.hand import HandForm
from scorekeeper.web.forms.names import DetailsForm
from scorekeeper.web.forms.query import field, number_field
from scorekeeper.web.saving import save_and_return
from scorekeeper.web.services import stored

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/hands/<int:number>")
@needs(Role.WATCHER)
def hand(number: int, error: str = "") -> str:
    game, sheet = stored().game, stored().sheet
    if number == game.open_number > len(game.hands):
        sheet = score_game(game.with_hand(number, Hand()))
    if not 1 <= number <= len(sheet.rows):
        abort(404)
    row = sheet.rows[number - 1]
    # Withdrawing a ruling posts to this address too, without the hand's fields.
    correcting = "dealer" in request.form
    form = HandForm(game, number, formdata=request.form if correcting else None)
    context = {"form": form, "correcting": correcting, "can_remove": number <= len(game.hands), "error": error}
    return render_template("table/hand.html", sheet=sheet, row=row, others=under_other_presets(sheet, row), **context)


@blueprint.post("/hands/<int:number>")
@needs(Role.KEEPER)
def correct_hand(number: int) -> ResponseReturnValue:
    def entry(current: StoredGame) -> Entry:
        game = current.game
        if "remove" in request.form:
            return changes.remove_hand(game, number)
        if "withdraw" in request.form:
            return changes.withdraw_ruling(game, number, parse_number(field("withdraw")))
        return changes.correct_hand(game, number, HandForm(game, number).corrected(game, number))

    if not 1 <= number <= stored().game.open_number:
        abort(404)
    return save_and_return(
        entry, lambda error: hand(number, error), lambda game: (game.table, game.hands[:number], game.dealer)
    )


@blueprint.get("/details")
@needs(Role.KEEPER)
def details(error: str = "") -> str:
    game = stored().game
    dealer_is_fixed = game.hand(1).dealer is not None
    return render_template("table/details.html", form=DetailsForm(game), dealer_is_fixed=dealer_is_fixed, error=error)


@blueprint.post("/details")
@needs(Role.KEEPER)
def correct_details() -> ResponseReturnValue:
    def entry(current: StoredGame) -> Entry:
        return changes.set_up(current.game, DetailsForm(current.game).applied_to(current.game))

    return save_and_return(entry, details, lambda game: replace(game, hands=()))


@blueprint.get("/stop")
@needs(Role.KEEPER)
def stopping(error: str = "") -> str:
    game = stored().game
    ways = [None, *range(len(game.table.teams))]
    outcomes = {way: score_game(replace(game, stop=Stop(way))).outcome for way in ways}
    return render_template("table/stop.html", sheet=stored().sheet, outcomes=outcomes, error=error)


@blueprint.post("/stop")
@needs(Role.KEEPER)
def stop() -> ResponseReturnValue:
    def entry(current: StoredGame) -> Entry:
        if field("team") == "resume":
            return changes.resume(current.game)
        seat = number_field("team", range(len(current.game.table.teams))) if field("team") else None
        return changes.stop(current.game, Stop(seat))

    return save_and_return(entry, stopping)
