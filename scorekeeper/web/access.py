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
from scorekeeper.store.event_links import SIGN_UP, VOLUNTEER, EventLink
from scorekeeper.store.games import Status
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import Match

from .services import Services, entrance, services, store

_LINKS_REMEMBERED = 40
_EVENT_LINKS_REMEMBERED = 12
_MATCHES_REMEMBERED = 12
_FOR_BINNED_GAMES = "history.binned", "history.take_out"
_View = TypeVar("_View", bound=Callable[..., object])


class Role(IntEnum):
    STRANGER = 0
    WATCHER = 1
    """Away from any one game, anybody who holds a link."""
    FOLLOWER = 2
    """Watches everything in a group. No page of one game may need it, as that game's own links outrank it there."""
    ENTRANT = 3
    """Holds a team's link, or the one to sign up by. Its pages check which."""
    VOLUNTEER = 4
    """Enters a tournament's slips. In any one game, they only watch."""
    TABLE = 5
    """Keeps the score of a tournament's game, and nothing else about it."""
    KEEPER = 6
    MEMBER = 7
    """Runs all of a group's games and tournaments."""
    OWNER = 8
    """Also decides who is in the group, and whether it is kept. A laptop's host is its owner."""


_BY_GROUP_LINK = {"owner": Role.OWNER, "member": Role.MEMBER, "watch": Role.FOLLOWER}
_BY_EVENT_LINK = {"team": Role.ENTRANT, SIGN_UP: Role.ENTRANT, VOLUNTEER: Role.VOLUNTEER}
_AUTHORS = {Role.MEMBER: "member", Role.TABLE: AT_A_TABLE, Role.VOLUNTEER: "volunteer", Role.ENTRANT: "team link"}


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
    if g.role == Role.OWNER:
        return "owner" if services().edition.is_hosted else "host"
    return _AUTHORS.get(g.role, "scorekeeper link")


def held_tokens() -> list[str]:
    return list(session.get("links", []))


def admit(token: str) -> list[str] | None:
    """Swaps a link for the cookie. Returns the games it opens (none for a group's), or None for a dead link."""
    role, _ = _group_link_with(_digest(token))
    if role:
        # An owner who tries the members' link stays the owner.
        if role >= held_group_link()[0]:
            session.update(cookie_holding(token))
        return []
    games = store().links.games(token)
    if games:
        session["links"] = [*(held for held in held_tokens() if held != token), token][-_LINKS_REMEMBERED:]
    return games or None


def cookie_holding(group_link: str) -> dict[str, str]:
    """Returns what a cookie needs in order to count as having come by that link."""
    return {"host": _digest(group_link)}


def held_group_link() -> tuple[Role, str]:
    """Returns the role that the visitor has in the whole group, and the token that gives it."""
    return _group_link_with(session["host"]) if "host" in session else (Role.STRANGER, "")


def _group_link_with(digest: str) -> tuple[Role, str]:
    for name, token in services().group_links().items():
        if hmac.compare_digest(digest, _digest(token)):
            return _BY_GROUP_LINK[name], token
    return Role.STRANGER, ""


def held_event_links(event_id: str = "") -> list[EventLink]:
    """Returns those for that tournament or, with none named, for any."""
    return [link for token in session.get("events", []) if (link := store().event_links.opened_by(token, event_id))]


def held_table(event_id: str) -> int | None:
    return next((link.table for link in held_event_links(event_id) if link.table), None)


def held_team(event_id: str) -> str | None:
    return next((link.team for link in held_event_links(event_id) if link.team), None)


def holds_link(event_id: str, opens: str) -> bool:
    return EventLink(event_id, opens) in held_event_links(event_id)


def admit_to_event(token: str) -> EventLink | None:
    """A phone holds one table and one team of a tournament: the last of each that it scanned."""
    links = store().event_links
    link = links.opened_by(token)
    if link is None or link.calendar:
        return None
    if not (link.opens == str(WATCHING) and held_event_links(link.event)):
        others = []
        for held in session.get("events", []):
            own = links.opened_by(held)
            # Any other link of the tournament also watches it.
            if own and not (own.event == link.event and own.kind in (link.kind, str(WATCHING))):
                others.append(held)
        session["events"] = [*others, token][-_EVENT_LINKS_REMEMBERED:]
    if link.team:
        session["team"] = link.team
    if link.table:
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
    role, group_link = held_group_link()
    if role >= Role.MEMBER:
        return frozenset([group_link])
    held = frozenset(filter(None, [group_link, *held_tokens(), *session.get("events", [])]))
    return held - dead_tokens(services(), held)


def dead_tokens(services: Services, tokens: Iterable[str]) -> set[str]:
    """Returns those that open nothing: their links were replaced, or what they opened was deleted."""
    dead = set()
    for token in set(tokens) - set(services.group_links().values()):
        if not (services.store.event_links.opened_by(token) or services.store.links.games(token)):
            dead.add(token)
    return dead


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
    if not entrance().addresses.needs_links:
        return Role.OWNER
    in_the_group, _ = held_group_link()
    return in_the_group if in_the_group >= Role.MEMBER else max(in_the_group, _role_by_other_links(status, event))


def _role_by_other_links(status: Status | None, event: StoredEvent | None) -> Role:
    if g.named_game:
        return _role_in_a_match(event, status.match) if status and event else _role_in_a_game()
    if g.named_event:
        roles = [_BY_EVENT_LINK.get(link.kind, Role.WATCHER) for link in held_event_links(g.named_event)]
        return max(roles, default=Role.STRANGER)
    return Role.WATCHER if any(map(store().links.games, held_tokens())) or held_event_links() else Role.STRANGER


def _role_in_a_game() -> Role:
    roles = store().links.roles(g.named_game, tokens) if (tokens := held_tokens()) else set()
    return Role.KEEPER if KEEP in roles else Role.WATCHER if roles else Role.STRANGER


def _role_in_a_match(event: StoredEvent, key: str | None) -> Role:
    by_the_game = min(_role_in_a_game(), Role.TABLE)
    links = held_event_links(event.id)
    match = event.event.matches.get(key or "")
    for link in links:
        is_at_its_table = match and link.table and match.table == link.table and has_joined_match(g.named_game)
        if is_at_its_table or (match and link.team in match.teams):
            return Role.TABLE
    return max(by_the_game, Role.WATCHER) if links else by_the_game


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
