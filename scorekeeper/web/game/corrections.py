"""A hand's explanation, and correcting, removing or inserting one."""

from collections.abc import Callable

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.log import changes, players
from scorekeeper.engine.log.game_log import Entry
from scorekeeper.engine.scoring.comparison import under_other_presets
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game
from scorekeeper.engine.typed import parse_number
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field, number_field
from scorekeeper.web.forms.hand import ForgottenHandForm, HandForm
from scorekeeper.web.save import save_and_return
from scorekeeper.web.services import stored

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<game_id>")


def up_to_hand(number: int) -> Callable[[Game], object]:
    """What a change to that hand rests on. Later taps may have come in meanwhile."""
    return lambda game: (game.table, game.hands[:number], game.dealer, game.start)


@blueprint.get("/hands/<int:number>")
@needs(Role.WATCHER)
def hand(number: int, error: str = "") -> str:
    game = stored().game
    sheet = stored().sheet
    if number == game.open_number > len(game.hands):
        sheet = score_game(game.with_hand(number, Hand()), sheet)
    if not 1 <= number <= len(sheet.rows):
        abort(404)
    row = sheet.rows[number - 1]
    # Withdrawing a ruling posts to this address too, without the hand's fields.
    correcting = "dealer" in request.form
    form = HandForm(game, number, formdata=request.form if correcting else None)
    context = {"form": form, "correcting": correcting, "can_remove": number <= len(game.hands), "error": error}
    return render_template("game/hand.html", sheet=sheet, row=row, others=under_other_presets(row), **context)


@blueprint.post("/hands/<int:number>")
@needs(Role.TABLE)
def correct_hand(number: int) -> ResponseReturnValue:
    def entry(current: StoredGame) -> Entry:
        game = current.game
        if "remove" in request.form:
            return changes.remove_hand(game, number, was_dealt=field("remove") == "dealt")
        if field("withdraw") == "substitutes":
            return players.withdraw_substitutes(game, number)
        if "withdraw" in request.form:
            return changes.withdraw_ruling(game, number, parse_number(field("withdraw")))
        return changes.correct_hand(game, number, HandForm(game, number).corrected(game, number))

    if not 1 <= number <= stored().game.open_number:
        abort(404)
    return save_and_return(entry, lambda error: hand(number, error), up_to_hand(number))


@blueprint.get("/hands/<int:number>/remove")
@needs(Role.TABLE)
def removing(number: int) -> str:
    def without(was_dealt: bool) -> Scoresheet:
        return stored().sheet_after(changes.remove_hand(stored().game, number, was_dealt=was_dealt))

    if not 1 <= number <= len(stored().game.hands):
        abort(404)
    try:
        ways = {"dealt": without(True), "never dealt": without(False)}
    except ScorekeeperError as error:
        return hand(number, str(error))
    return render_template("game/remove.html", number=number, before=stored().sheet, ways=ways)


def _place() -> int:
    last = stored().game.open_number
    return number_field("before", range(1, last + 1), default=max(1, last - 1))


@blueprint.get("/insert")
@needs(Role.TABLE)
def inserting(error: str = "") -> str:
    game = stored().game
    return render_template(
        "game/insert.html", game=game, number=_place(), form=ForgottenHandForm(game, _place()), error=error
    )


@blueprint.post("/insert")
@needs(Role.TABLE)
def insert() -> ResponseReturnValue:
    if field("do") == "refresh":
        return inserting()
    number = _place()

    def entry(current: StoredGame) -> Entry:
        form = ForgottenHandForm(current.game, number)
        return changes.insert_hand(current.game, number, form.hand(), keep_dealers=form.keep_dealers.data)

    return save_and_return(entry, inserting, up_to_hand(number))
