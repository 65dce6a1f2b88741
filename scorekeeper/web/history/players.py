"""Players and partnerships, with their statistics."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import count
from scorekeeper.store.summaries import PARTNERS, PLAYER, side_key
from scorekeeper.web.access import Role, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import store

blueprint = Blueprint("players", __name__)


@blueprint.get("/players")
@needs(Role.HOST)
def page() -> str:
    ranking = store().players.ranking
    return render_template("history/players.html", players=ranking(PLAYER), partners=ranking(PARTNERS))


def _who() -> tuple[str, str]:
    return side_key(request.values.getlist("name"))


@blueprint.get("/players/statistics")
@needs(Role.HOST)
def career(error: str = "", merging: dict[str, str] | None = None) -> str:
    kind, who = _who()
    found = store().players.career(kind, who) or abort(404)
    word = store().games.load(store().players.latest_game(kind, who)).game.table.word
    return render_template(
        "history/career.html", career=found, who=who, word=word, is_player=kind == PLAYER, error=error, merging=merging
    )


@blueprint.post("/players/rename")
@needs(Role.HOST)
def rename() -> ResponseReturnValue:
    who = _who()[1]
    name = field("new_name")
    players = store().players
    other = name_key(name) != who and players.name_of(PLAYER, name_key(name))
    try:
        # A merge cannot be told apart again afterwards, so it is the one thing that asks first.
        if other and field("merge") != name_key(name):
            players.check_rename(who, other)
            return career(merging={"name": other, "who": name_key(other)})
        changed = players.rename(who, name)
    except ScorekeeperError as error:
        return career(str(error)), status_of(error)
    return redirect_to("players.career", f"{'Merged' if other else 'Renamed'} in {count(changed, 'game')}.", name=name)
