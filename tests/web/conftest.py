from dataclasses import replace

import pytest

from scorekeeper.server.network import Network
from scorekeeper.server.server import on_this_computer
from scorekeeper.web.app import create_app
from tests.support.person import Person
from tests.support.records import game_of


@pytest.fixture(scope="session")
def hosting():
    """The worker processes keep nothing from one job to the next, so every test may use the same ones."""
    with on_this_computer(Network()) as running:
        yield running


@pytest.fixture
def make_app(store, hosting):
    return lambda network: create_app(store, replace(hosting, addresses=network))


@pytest.fixture
def host(make_app):
    return Person(make_app(Network()))


@pytest.fixture
def lan(make_app):
    return make_app(Network.choose("127.0.0.1", True, (), None))


@pytest.fixture
def person(lan):
    return lambda link=None: Person(lan, link)


@pytest.fixture
def start(store):
    """Stores a game, and gives its path."""
    return lambda *hands, **options: "/games/" + store.games.import_game(game_of(*hands, **options))[0]


@pytest.fixture
def loaded(store):
    return lambda path: store.games.load(path.split("/")[2])
