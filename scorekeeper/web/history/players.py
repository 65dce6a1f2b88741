"""Players and partnerships: the standings, each one's card, and renaming."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import alphabetical, count
from scorekeeper.stats.career import Career
from scorekeeper.stats.form import form_chart
from scorekeeper.store import Store
from scorekeeper.store.circles import Circle
from scorekeeper.store.summaries import PARTNERS, PLAYER, side_key
from scorekeeper.web.access import Role, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import store

from .group import asked_circle, group_word, in_an_address
from .jobs import in_the_reader

blueprint = Blueprint("players", __name__)


@blueprint.get("/players")
@needs(Role.FOLLOWER)
def page() -> str:
    careers = store().careers
    circle = asked_circle()
    return render_template(
        "history/players.html",
        players=careers.ranking(PLAYER, circle),
        partners=careers.ranking(PARTNERS, circle),
        circle=in_an_address(circle),
        has_tournaments=careers.has_tournament_players(),
        has_ratings=store().ratings.are_offered(),
    )


def _side() -> tuple[str, str]:
    return side_key(request.values.getlist("name"))


def _found() -> tuple[Career, Circle]:
    """An address with no circle also finds somebody who has only played in tournaments."""
    for circle in (asked_circle(), Circle.TOURNAMENTS):
        if found := store().careers.of(*_side(), circle):
            return found, circle
    raise NotFound


@blueprint.get("/players/statistics")
@needs(Role.FOLLOWER)
def career() -> str:
    found, circle = _found()
    word = group_word(store().careers.latest_game(*_side(), circle))
    return render_template(
        "history/career.html",
        career=found,
        figures=found.figures(word),
        form_chart=form_chart,
        circle=in_an_address(circle),
        is_player=_side()[0] == PLAYER,
        has_ratings=store().ratings.are_offered(),
    )


@blueprint.get("/players/picture")
@needs(Role.FOLLOWER)
def picture() -> str:
    found, circle = _found()
    return render_template("pictures/career.html", career=found, form_chart=form_chart, circle=in_an_address(circle))


@blueprint.get("/players/rename")
@needs(Role.MEMBER)
def names(error: str = "", same_as: str = "") -> str:
    found, circle = _found()
    if _side()[0] != PLAYER:
        raise NotFound
    at_their_table = {found.who, *(other.who for other in found.partners + found.opponents)}
    others = [name for name in store().players.recent_names(circle) if name_key(name) not in at_their_table]
    return render_template(
        "history/rename.html",
        career=found,
        others=sorted(others, key=alphabetical),
        same_as=same_as,
        circle=in_an_address(circle),
        error=error,
    )


@blueprint.post("/players/rename")
@needs(Role.MEMBER)
def rename() -> ResponseReturnValue:
    who = _side()[1]
    circle = asked_circle()
    name = field("new_name")
    other = name_key(name) != who and store().careers.name_of(PLAYER, name_key(name), circle)
    try:
        # A merge cannot be told apart again afterwards, so it is the one thing that asks first.
        if other and name_key(field("merge")) != name_key(name):
            in_the_reader(_check_rename, who, other, circle)
            return names(same_as=other)
        changed = in_the_reader(_rename, who, name, circle)
    except ScorekeeperError as error:
        return names(str(error)), status_of(error)
    message = f"{'Merged' if other else 'Renamed'} in {count(changed, 'game')}."
    return redirect_to("players.career", message, name=name, circle=in_an_address(circle))


def _check_rename(own: Store, who: str, name: str, circle: Circle) -> None:
    own.players.check_rename(who, name, circle)


def _rename(own: Store, who: str, name: str, circle: Circle) -> int:
    return own.players.rename(who, name, circle)
