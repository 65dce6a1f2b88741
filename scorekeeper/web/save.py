"""Saving a form so that a resent or stale one never doubles or overwrites an entry."""

import hashlib
from collections.abc import Callable

from flask import flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.log.game_log import Entry
from scorekeeper.engine.scoring.game import Game
from scorekeeper.store.entries import StoredGame

from .access import author
from .errors import status_of
from .services import store


def form_key() -> str:
    """The same for a form sent twice, and different if anything in it or the page it came from differs."""
    fields = sorted((name, value) for name, value in request.form.items(multi=True) if name != "csrf_token")
    return hashlib.sha256(ascii((request.path, fields)).encode()).hexdigest()[:20]


def save(make: Callable[[StoredGame], Entry], concerns: Callable[[Game], object] | None = None) -> None:
    seen = request.form.get("version", -1, type=int)
    games = store().games
    try:
        with store().connections.writing():
            before = games.load(g.game_id)
            games.append(g.game_id, seen, form_key(), author(), make, concerns)
            store().next_games.tell_of_change(before, games.load(g.game_id))
    finally:
        g.status = store().games.status(g.game_id)


def save_and_return(
    make: Callable[[StoredGame], Entry],
    again: Callable[[str], str],
    concerns: Callable[[Game], object] | None = None,
) -> ResponseReturnValue:
    """Saves and goes back to the game, or shows the same page `again` with the reason and what was typed."""
    try:
        save(make, concerns)
    except ScorekeeperError as error:
        return again(str(error)), status_of(error)
    return redirect_to("game.page")


def redirect_to(endpoint: str, message: str = "", **values: object) -> ResponseReturnValue:
    if message:
        flash(message)
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]
