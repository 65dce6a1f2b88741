"""What the pages work with: the store, the network's rules and the two workers."""

from flask import Flask, current_app, g

from scorekeeper.server.network import Network
from scorekeeper.server.worker import Worker
from scorekeeper.store import Store
from scorekeeper.store.entries import StoredGame


class Services:
    def __init__(self, store: Store, network: Network) -> None:
        self.store = store
        self.network = network
        self.host_token = store.folder.secret("host-link")
        self.printer = Worker("printing", most_in_line=6, seconds=120)
        self.searcher = Worker("judging a claim", most_in_line=1, seconds=9.8)

    def replace_host_token(self) -> None:
        self.host_token = self.store.folder.secret("host-link", renew=True)

    def close(self) -> None:
        self.printer.close()
        self.searcher.close()


def services_of(app: Flask) -> Services:
    found: Services = app.extensions["scorekeeper"]
    return found


def services() -> Services:
    return services_of(current_app)


def store() -> Store:
    return services().store


def stored() -> StoredGame:
    """The game that the address names. Access to it has been checked."""
    game: StoredGame = store().games.load(g.game_id, g.status)
    return game


def stored_or_none() -> StoredGame | None:
    return stored() if g.get("game_id") else None
