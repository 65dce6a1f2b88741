"""What the pages work with: the store, and what the app was handed."""

from flask import Flask, current_app, g, request

from scorekeeper.store import Store
from scorekeeper.store.entries import StoredEvent, StoredGame

from .hosting import ENTRANCE, SERVICES, Entrance, Hosting


class Services:
    """Those of one group. A laptop has a single group, whose only link is its host's."""

    def __init__(self, store: Store, hosting: Hosting) -> None:
        self.store = store
        self.printer = hosting.printer
        self.searcher = hosting.searcher
        self.thinker = hosting.thinker
        self.reader = hosting.reader
        self.edition = hosting.edition
        self.usual_entrance = Entrance(hosting.addresses)

    def group_links(self) -> dict[str, str]:
        """Returns the tokens that open the whole group, under "owner", "member" and "watch"."""
        return {"owner": self.host_token}

    @property
    def host_token(self) -> str:
        return self.store.folder.secret("host-link")

    def replace_host_token(self) -> None:
        self.store.folder.secret("host-link", renew=True)


def services_of(app: Flask) -> Services:
    found: Services = app.extensions["scorekeeper"]
    return found


def services() -> Services:
    found: Services = request.environ.get(SERVICES) or services_of(current_app)
    return found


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
