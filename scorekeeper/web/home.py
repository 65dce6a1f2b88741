"""The home page: the game in play, the places to go, and then the latest games."""

from dataclasses import dataclass

from flask import Blueprint, Response, g, render_template

from scorekeeper.store import Store
from scorekeeper.store.database.startup import games_went_missing
from scorekeeper.store.summaries import Summary
from scorekeeper.store.tournaments.events import EventSummary

from .access import Role, held_event_links, held_tokens, needs
from .live import News, version_response
from .services import store

blueprint = Blueprint("home", __name__)
_RECENT = 3
"""Of each kind. History has the rest."""


@blueprint.get("/")
@needs(Role.WATCHER)
def page() -> str:
    listings = store().listings
    if g.role >= Role.FOLLOWER:
        games = listings.latest(False, _RECENT) + listings.latest(True, _RECENT)
        current = listings.in_play()
    else:
        games = listings.with_ids([game for token in held_tokens() for game in store().links.games(token)])
        current = next((game for game in games if not game.finished), None)
    others = [game for game in games if game != current]
    missing = games_went_missing(store().folder)
    return render_template(
        "home.html",
        current=current,
        others=others,
        event=_event_to_offer(others),
        changed=_mark(store()),
        is_taken_away=not store().connections.is_in_place,
        went_missing=missing,
        last_backup=next((backup for backup in store().backups.all() if backup.games), None) if missing else None,
    )


def _event_to_offer(games: list[Summary]) -> EventSummary | None:
    """For a guest, the last that they joined. For the host the latest, until newer results crowd it out."""
    events = store().events.listed()
    if g.role < Role.FOLLOWER:
        return next((event for link in held_event_links()[-1:] for event in events if event.id == link.event), None)
    if not events:
        return None
    latest = events[0]
    newer = [game for game in games if game.finished and (latest.day is None or game.day > latest.day)]
    return None if latest.finished and len(newer) == _RECENT else latest


def _mark(store: Store) -> str:
    return store.listings.last_change() + ("" if store.connections.is_in_place else ", taken away")


@dataclass(frozen=True)
class _HomeChannel:
    tournament_id: None = None

    def news(self, store: Store) -> News:
        return {"mark": _mark(store)}


@blueprint.get("/version")
@needs(Role.WATCHER)
def version() -> Response:
    return version_response(_HomeChannel())
