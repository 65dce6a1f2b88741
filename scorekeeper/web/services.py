"""What the pages work with: the store, and what the app was handed."""

from flask import Flask, current_app, g, request

from scorekeeper.store import Store
from scorekeeper.store.entries import StoredEvent, StoredGame

from .hosting import ENTRANCE, Entrance, Hosting


class Services:
    def __init__(self, store: Store, hosting: Hosting) -> None:
        self.store = store
        self.printer = hosting.printer
        self.searcher = hosting.searcher
        self.thinker = hosting.thinker
        self.usual_entrance = Entrance(hosting.addresses)
        store.folder.secret("host-link")

    @property
    def host_token(self) -> str:
        return self.store.folder.secret("host-link")

    def replace_host_token(self) -> None:
        self.store.folder.secret("host-link", renew=True)


def services_of(app: Flask) -> Services:
    found: Services = app.extensions["scorekeeper"]
    return found


def services() -> Services:
    return services_of(current_app)


def entrance() -> Entrance:
    found: Entrance = request.environ.get(ENTRANCE, services().usual_entrance)
    return found


def store() -> Store:
    return services().store


def stored() -> StoredGame:
    """The game that the address names. Access to it has been checked."""
    game: StoredGame = store().games.load(g.game_id, g.status)
    return game


def stored_or_none() -> StoredGame | None:
    return stored() if g.get("game_id") and not g.status.binned else None


def stored_event() -> StoredEvent:
    """The tournament that the address names, or that its game belongs to."""
    event: StoredEvent = g.event
    return event
