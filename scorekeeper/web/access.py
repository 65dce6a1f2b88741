"""Who may do what. Every route is closed until it says which role it needs."""

import hashlib
import hmac
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import IntEnum
from typing import Any, TypeVar

from flask import Flask, abort, current_app, g, request, session

from scorekeeper.store.database.links import KEEP, WATCHING
from scorekeeper.store.entries import AT_A_TABLE, StoredEvent
from scorekeeper.store.errors import NoSuchGame
from scorekeeper.store.games import Status
from scorekeeper.store.links import EventLink
from scorekeeper.tournaments.event import Event, Match

from .services import Services, entrance, services, store

_LINKS_REMEMBERED = 40
_EVENTS_REMEMBERED = 5
_MATCHES_REMEMBERED = 12
_FOR_BINNED_GAMES = "history.binned", "history.take_out"
_View = TypeVar("_View", bound=Callable[..., object])


class Role(IntEnum):
    STRANGER = 0
    WATCHER = 1
    """Away from any one game, anybody who holds a link."""
    TABLE = 2
    """Keeps the score of a tournament's game, and nothing else about it."""
    KEEPER = 3
    HOST = 4


def needs(role: Role) -> Callable[[_View], _View]:
    def mark(view: _View) -> _View:
        view.__dict__["needs"] = role
        return view

    return mark


def install(app: Flask) -> None:
    app.url_value_preprocessor(_take_ids)
    app.url_defaults(_keep_ids)
    app.before_request(check_access)


def author() -> str:
    return {Role.HOST: "host", Role.TABLE: AT_A_TABLE}.get(g.role, "scorekeeper link")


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


def held_event_links() -> list[EventLink]:
    return [link for token in session.get("events", []) if (link := store().event_links.opened_by(token))]


def held_event_link(event_id: str) -> EventLink | None:
    return next((link for link in held_event_links() if link.event == event_id), None)


def admit_to_event(token: str) -> EventLink | None:
    """A phone holds one table of a tournament: the last that it scanned. Scanning the watch link leaves it that."""
    links = store().event_links
    link = links.opened_by(token)
    if link and not (link.table == WATCHING and held_event_link(link.event)):
        others = (
            held for held in session.get("events", []) if (own := links.opened_by(held)) and own.event != link.event
        )
        session["events"] = [*others, token][-_EVENTS_REMEMBERED:]
    if link and link.table != WATCHING:
        session.setdefault("matches", [])
        for match in open_matches(store().events.load(link.event).event, link.table):
            join_match(store().events.game_of(link.event, match.key).id)
    return link


def open_matches(event: Event, table: int) -> list[Match]:
    """Returns the matches whose score a table can enter: any that was unlocked, and the one being played."""
    return [match for match in event.in_order if match.table == table and not match.is_locked]


def join_match(game_id: str) -> None:
    others = [joined for joined in session.get("matches", []) if joined != game_id]
    session["matches"] = [*others, game_id][-_MATCHES_REMEMBERED:]


def has_joined_match(game_id: str) -> bool:
    """Whether this phone scanned the table's code during that game, or chose the game by name.

    Holding the table's link is not enough: its teams may since have moved to another table.
    """
    # An older version's cookie has no list, and its phone may have taps waiting.
    return "matches" not in session or game_id in session["matches"]


def working_tokens() -> frozenset[str]:
    """Returns the tokens of the links that this visitor holds, without those that open nothing any more."""
    if _holds_host_link():
        return frozenset([services().host_token])
    held = frozenset([*held_tokens(), *session.get("events", [])])
    return held - dead_tokens(services(), held)


def dead_tokens(services: Services, tokens: Iterable[str]) -> set[str]:
    """Returns those that open nothing: their links were replaced, or what they opened was deleted."""
    dead = set()
    for token in tokens:
        opens_something = services.store.event_links.opened_by(token) or services.store.links.games(token)
        if not opens_something and token != services.host_token:
            dead.add(token)
    return dead


def _holds_host_link() -> bool:
    return "host" in session and session["host"] == _digest(services().host_token)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


def _take_ids(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.named_game = values.pop("game_id", None) if values else None
    g.named_event = values.pop("event_id", None) if values else None


def _keep_ids(endpoint: str, values: dict[str, Any]) -> None:
    for name in ("game_id", "event_id"):
        if g.get(name) and name not in values and current_app.url_map.is_endpoint_expecting(endpoint, name):
            values[name] = g.get(name)


def _role(status: Status | None, event: StoredEvent | None) -> Role:
    if not entrance().addresses.needs_links or _holds_host_link():
        return Role.HOST
    if g.named_game:
        return _role_in_a_match(event, status.match) if status and event else _role_in_a_game()
    if g.named_event:
        return Role.WATCHER if held_event_link(g.named_event) else Role.STRANGER
    return Role.WATCHER if any(map(store().links.games, held_tokens())) or held_event_links() else Role.STRANGER


def _role_in_a_game() -> Role:
    roles = store().links.roles(g.named_game, tokens) if (tokens := held_tokens()) else set()
    return Role.KEEPER if KEEP in roles else Role.WATCHER if roles else Role.STRANGER


def _role_in_a_match(event: StoredEvent, key: str | None) -> Role:
    by_the_game = min(_role_in_a_game(), Role.TABLE)
    if (link := held_event_link(event.id)) is None:
        return by_the_game
    match = event.event.matches.get(key or "")
    if match and match.table == link.table and has_joined_match(g.named_game):
        return Role.TABLE
    return max(by_the_game, Role.WATCHER)


def _named() -> tuple[Status | None, StoredEvent | None]:
    """The game in the address, and its tournament. Only somebody who could open one is told that it is missing."""
    if g.named_game:
        with suppress(NoSuchGame):
            status = store().games.status(g.named_game)
            return status, store().events.load(status.event) if status.event else None
    return None, None


def check_access() -> None:
    """Refuses a visitor who lacks the route's role. Otherwise puts the role, the game and the tournament in `g`."""
    if request.endpoint in (None, "static"):
        return
    needed = getattr(current_app.view_functions[str(request.endpoint)], "needs", None)
    status, event = _named()
    g.role = _role(status, event)
    if needed is None or g.role < needed:
        abort(403)
    if event or g.named_event:
        g.event = store().events.on_time(event or store().events.load(g.named_event))
        g.event_id = g.event.id
    if g.named_game:
        # A call of time may just have added to the game.
        g.status = status if status and g.get("event") is event else store().games.status(g.named_game)
        if g.status.binned and request.endpoint not in _FOR_BINNED_GAMES:
            raise NoSuchGame
        # Only now may a page show anything of the game.
        g.game_id = g.named_game
