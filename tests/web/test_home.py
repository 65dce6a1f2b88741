"""What leads the home page, and which game it and the pocket edition take for the one in play."""

import datetime

import pytest

from scorekeeper.store import entries
from tests.support.records import PLAYERS, game_of

OLD = f"Date: 2019-05-04\n{PLAYERS}"


@pytest.fixture
def play(store, monkeypatch):
    """Stores a game as if it had been entered at a table so many hours ago."""

    def play(hours_ago, **options):
        at = datetime.datetime.now(datetime.UTC) - datetime.timedelta(hours=hours_ago)
        with monkeypatch.context() as earlier:
            earlier.setattr(entries, "now", at.isoformat)
            return store.games.create(game_of("7 6/7 6", **options), str(at), "host")

    return play


def test_a_first_visit_says_what_the_app_is_for_and_then_the_game_in_play_comes_first(host, play):
    assert "This keeps score. New game Five taps a hand" in host.read("/")
    play(hours_ago=0)
    home = host.read("/")
    assert "This keeps score" not in home
    assert home.index("Ann & Cal 70") < home.index("Continue") < home.index("New game") < home.index("Settle it")


def test_settle_it_is_about_the_game_in_play(host, play):
    assert 'href="/settle"' in host.page("/").text
    game = play(hours_ago=0)
    assert f'href="/games/{game}/settle"' in host.page("/").text


@pytest.mark.parametrize("header", [OLD, PLAYERS])
def test_an_imported_game_is_listed_but_not_in_play_until_somebody_enters_something(host, start, header):
    game = start("7 6/7 6", header=header)
    assert "Continue" not in host.read("/")
    assert "Unfinished" in host.read("/")
    host.post(f"{game}/tap", game, key="3")
    assert "Continue" in host.read("/")


def test_todays_game_is_in_play_when_it_is_brought_from_another_device(host, start):
    start("7 6/7 6", header=f"Date: {datetime.date.today()}\n{PLAYERS}")
    assert "Continue" in host.read("/")


def test_a_game_that_was_left_is_in_play_until_a_later_night_finishes_another(host, play):
    play(hours_ago=200)
    assert "Continue" in host.read("/")
    play(hours_ago=199, hands=1)
    assert "Continue" in host.read("/")
    play(hours_ago=1, hands=1)
    assert "Continue" not in host.read("/")
