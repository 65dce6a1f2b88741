import re
from contextlib import ExitStack

import pytest

from scorekeeper.server.network import Network
from scorekeeper.server.serving import on_this_computer
from scorekeeper.web.app import create_app
from tests.support.pages import words
from tests.support.records import game_of


class Person:
    """A test client that fills in hidden fields as a browser would."""

    def __init__(self, app, link=None):
        self.client = app.test_client()
        self.get = self.client.get
        if link:
            self.get(f"/join/{link}")

    def read(self, path, **query):
        response = self.get(path, query_string=query or None, follow_redirects=True)
        assert response.status_code == 200, response.text
        return words(response)

    def form(self, page):
        fields = re.findall(
            r'<input type="hidden" name="(csrf_token|nonce|version)" value="([^"]*)"', self.get(page).text
        )
        return dict(fields)

    def post(self, path, page=None, **fields):
        return self.client.post(path, data={**self.form(page or path), **fields})


@pytest.fixture
def make_app(store):
    with ExitStack() as stack:
        yield lambda network: create_app(store, stack.enter_context(on_this_computer(network)))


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
