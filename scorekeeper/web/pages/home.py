"""The home page: the game in play, the tools, and then the latest games."""

from flask import Blueprint, Response, g, jsonify, render_template

from scorekeeper.web.access import Role, held_tokens, needs
from scorekeeper.web.services import store

blueprint = Blueprint("home", __name__)
_RECENT = 4
"""Of each kind. History has the rest."""


@blueprint.get("/")
@needs(Role.WATCHER)
def page() -> str:
    listings = store().listings
    if g.role == Role.HOST:
        games = listings.latest(False, _RECENT) + listings.latest(True, _RECENT)
    else:
        games = listings.with_ids([game for token in held_tokens() for game in store().links.games(token)])
    current = next((game for game in games if not game.finished), None)
    others = [game for game in games if game is not current]
    return render_template("home.html", current=current, others=others, changed=listings.last_change())


@blueprint.get("/version")
@needs(Role.WATCHER)
def version() -> Response:
    return jsonify(mark=store().listings.last_change())
