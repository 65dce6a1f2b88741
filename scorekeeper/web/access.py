"""Who may do what. Every route is closed until it says which role it needs."""

import hashlib
import hmac
from collections.abc import Callable
from enum import IntEnum
from typing import Any, TypeVar

from flask import Flask, abort, current_app, g, request, session

from scorekeeper.store.errors import NoSuchGame
from scorekeeper.store.links import KEEP

from .services import entrance, services, store

_LINKS_REMEMBERED = 40
_FOR_BINNED_GAMES = "history.binned", "history.take_out"
_View = TypeVar("_View", bound=Callable[..., object])


class Role(IntEnum):
    STRANGER = 0
    WATCHER = 1
    """Away from any one game, anybody who holds a link."""
    KEEPER = 2
    HOST = 3


def needs(role: Role) -> Callable[[_View], _View]:
    def mark(view: _View) -> _View:
        view.__dict__["needs"] = role
        return view

    return mark


def install(app: Flask) -> None:
    app.url_value_preprocessor(_take_game_id)
    app.url_defaults(_keep_game_id)
    app.before_request(_check)


def author() -> str:
    return "host" if g.role == Role.HOST else "scorekeeper link"


def held_tokens() -> list[str]:
    return list(session.get("links", []))


def admit(token: str) -> list[str] | None:
    """Swaps a link for the cookie. Returns the games it opens (none for the host's), or None for a dead link."""
    if hmac.compare_digest(_digest(token), _digest(services().host_token)):
        session["host"] = _digest(token)
        return []
    games = store().links.games(token)
    if games:
        session["links"] = [*(held for held in held_tokens() if held != token), token][-_LINKS_REMEMBERED:]
    return games or None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


def _take_game_id(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.named_game = values.pop("game_id", None) if values else None


def _keep_game_id(endpoint: str, values: dict[str, Any]) -> None:
    if g.get("game_id") and "game_id" not in values and current_app.url_map.is_endpoint_expecting(endpoint, "game_id"):
        values["game_id"] = g.game_id


def _role(game_id: str | None) -> Role:
    if not entrance().addresses.needs_links:
        return Role.HOST
    if "host" in session and session["host"] == _digest(services().host_token):
        return Role.HOST
    if game_id is None:
        return Role.WATCHER if any(map(store().links.games, held_tokens())) else Role.STRANGER
    roles = store().links.roles(game_id, held_tokens())
    return Role.KEEPER if KEEP in roles else Role.WATCHER if roles else Role.STRANGER


def _check() -> None:
    if request.endpoint in (None, "static"):
        return
    needed = getattr(current_app.view_functions[str(request.endpoint)], "needs", None)
    g.role = _role(g.named_game)
    if needed is None or g.role < needed:
        abort(403)
    if g.named_game:
        g.status = store().games.status(g.named_game)
        if g.status.binned and request.endpoint not in _FOR_BINNED_GAMES:
            raise NoSuchGame
        # Only now may a page show anything of the game.
        g.game_id = g.named_game
