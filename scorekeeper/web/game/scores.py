"""Scores that are taken on trust: where a game on paper had got to, and a hand that nobody remembers."""

from dataclasses import replace

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.log import changes
from scorekeeper.engine.log.game_log import Entry
from scorekeeper.engine.scoring.checks import check_start_is_playable
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.scores import PointsForm, StartForm
from scorekeeper.web.save import save_and_return
from scorekeeper.web.services import stored

from .corrections import up_to_hand

blueprint = Blueprint("scores", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/start")
@needs(Role.KEEPER)
def start(error: str = "") -> str:
    return render_template("game/start.html", game=stored().game, form=StartForm(stored().game), error=error)


@blueprint.post("/start")
@needs(Role.KEEPER)
def set_start() -> ResponseReturnValue:
    def entry(current: StoredGame) -> Entry:
        typed = StartForm(current.game).start()
        check_start_is_playable(replace(current.game, start=typed))
        return changes.start_from(current.game, typed)

    return save_and_return(entry, start, up_to_hand(0))


@blueprint.get("/hands/<int:number>/points")
@needs(Role.TABLE)
def points(number: int, error: str = "") -> str:
    game = stored().game
    if not 1 <= number <= game.open_number:
        abort(404)
    context = {"number": number, "hand": game.hand(number), "form": PointsForm(game, number)}
    return render_template("game/points.html", error=error, **context)


@blueprint.post("/hands/<int:number>/points")
@needs(Role.TABLE)
def set_points(number: int) -> ResponseReturnValue:
    def entry(current: StoredGame) -> Entry:
        game = current.game
        return changes.correct_hand(game, number, PointsForm(game, number).with_points(game.hand(number)))

    if not 1 <= number <= stored().game.open_number:
        abort(404)
    return save_and_return(entry, lambda error: points(number, error), up_to_hand(number))
