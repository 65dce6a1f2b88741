from dataclasses import replace

import pytest
from flask.testing import FlaskClient

from scorekeeper.server.network import Network
from scorekeeper.server.server import on_this_computer
from scorekeeper.web.app import create_app
from tests.support.pages import Fields, words
from tests.support.records import game_of


class Client(FlaskClient):
    """A crash fails the test, whatever the test goes on to look at."""

    def open(self, *args, **kwargs):
        response = super().open(*args, **kwargs)
        assert response.status_code != 500, f"{response.request.path} crashed"
        return response


class Person:
    """A test client that fills in hidden fields as a browser would."""

    def __init__(self, app, link=None):
        self.client = Client(app, app.response_class, use_cookies=True)
        self.get = self.client.get
        if link:
            assert self.get(f"/join/{link}").status_code == 303

    def page(self, path, **query):
        response = self.get(path, query_string=query or None, follow_redirects=True)
        assert response.status_code == 200, words(response)
        return response

    def read(self, path, **query):
        return words(self.page(path, **query))

    def form(self, page):
        fields = Fields(self.page(page)).values
        return {name: fields[name] for name in ("csrf_token", "nonce", "version") if name in fields}

    def post(self, path, page=None, refused=None, **fields):
        """It must be accepted, unless `refused` gives the status to expect."""
        response = self.client.post(path, data={**self.form(page or path), **fields})
        assert response.status_code in ((refused,) if refused else (200, 303)), words(response)
        return response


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
