import pytest

from scorekeeper.host.app import HostApp
from scorekeeper.host.context import HostOptions
from tests.support.person import HostedPerson
from tests.support.records import game_of


@pytest.fixture
def options():
    return HostOptions("http://localhost")


@pytest.fixture
def app(tmp_path, options):
    """A host with no server around it."""
    running = HostApp(tmp_path / "host", options)
    yield running
    running.close()


@pytest.fixture
def person(app):
    return lambda link=None, **options: HostedPerson(app, link, **options)


@pytest.fixture
def owner(person):
    """Has made a group. Its first game is at `owner.game`."""
    made = person()
    made.game = made.new_group()
    return made


@pytest.fixture
def using(app):
    """Opens the group that somebody is in."""
    return lambda somebody: app.host.open_groups.using(somebody.group_id)


@pytest.fixture
def start(using):
    """Stores a game in somebody's group, and gives its path."""

    def store(somebody, *hands, **options):
        with using(somebody) as group:
            return f"{somebody.root}/games/{group.store.games.import_game(game_of(*hands, **options))[0]}"

    return store
