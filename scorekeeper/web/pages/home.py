"""The home page: games in progress, and finished ones."""

from flask import Blueprint, Response, g, jsonify, render_template

from scorekeeper.web.access import Role, held_tokens, needs
from scorekeeper.web.services import store

blueprint = Blueprint("home", __name__)
_LISTED = 8
"""Of each kind. History has the rest."""


@blueprint.get("/")
@needs(Role.WATCHER)
def page() -> str:
    listings = store().listings
    if g.role == Role.HOST:
        games = listings.latest(False, _LISTED) + listings.latest(True, _LISTED)
    else:
        games = listings.with_ids([game for token in held_tokens() for game in store().links.games(token)])
    return render_template("home.html", games=games, changed=listings.last_change())


@blueprint.get("/version")
@needs(Role.WATCHER)
def version() -> Response:
    return jsonify(mark=store().listings.last_change())
