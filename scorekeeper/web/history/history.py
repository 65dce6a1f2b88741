"""History: every game, and the Trash."""

from typing import Any

from flask import Blueprint, Response, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.log.texts import hand_text
from scorekeeper.formats.sheet.writer import write_all_games
from scorekeeper.store import Store
from scorekeeper.store.listings import Search
from scorekeeper.store.summaries import side_key
from scorekeeper.web.access import Role, needs
from scorekeeper.web.downloads import download
from scorekeeper.web.forms.fields import field, number_field
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import store

from .group import asked_circle
from .jobs import in_the_reader

blueprint = Blueprint("history", __name__)


def _place() -> dict[str, Any]:
    """Which games are listed, and which page of them, as an address gives it."""
    return {
        "q": field("q") or None,
        "player": request.values.getlist("player"),
        "circle": field("circle") or None,
        "event": field("event") or None,
        "bin": 1 if "bin" in request.values else None,
        "page": number_field("page", range(1, 100_001), default=0) or None,
    }


@blueprint.get("/history")
@needs(Role.FOLLOWER)
def page() -> str:
    place = _place()
    if (place["bin"] or field("deleted")) and g.role < Role.MEMBER:
        abort(403)
    listings = store().listings
    side = place["player"]
    search = Search(field("q"), bool(place["bin"]), side, asked_circle(), field("event"))
    return render_template(
        "history/history.html",
        found=listings.search(search, place["page"] or 1),
        has_binned_tournaments=search.binned and bool(store().events.listed(binned=True)),
        whose=side and (store().careers.name_of(*side_key(side), search.circle) or " & ".join(side)),
        deleted=listings.with_ids([field("deleted")]),
        place=place,
    )


@blueprint.get("/history/games.csv")
@needs(Role.FOLLOWER)
def all_games() -> Response:
    return download(in_the_reader(_csv_of_all_games), "spades-games.csv", "text/csv")


def _csv_of_all_games(own: Store) -> bytes:
    return write_all_games(own.games.load(game_id).sheet for game_id in own.listings.all_ids())


@blueprint.post("/games/<game_id>/delete")
@needs(Role.MEMBER)
def delete() -> ResponseReturnValue:
    store().games.set_binned(g.game_id, True)
    return redirect_to("history.page", deleted=g.game_id, **_place())


@blueprint.get("/games/<game_id>/restore")
@needs(Role.MEMBER)
def binned() -> ResponseReturnValue:
    if not g.status.binned:
        return redirect_to("game.page")
    sheet = store().games.load(g.game_id).sheet
    return render_template(
        "history/binned.html",
        sheet=sheet,
        hands=[hand_text(sheet.game, row.number) for row in sheet.rows],
        place=_place(),
    )


@blueprint.post("/games/<game_id>/restore")
@needs(Role.MEMBER)
def take_out() -> ResponseReturnValue:
    store().games.set_binned(g.game_id, False)
    return redirect_to("history.page", "The game is back.", **_place())
