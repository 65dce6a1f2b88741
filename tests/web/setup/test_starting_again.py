"""Back from a game just started, and Start again, leaves one game."""

import pytest

from scorekeeper.store.summaries import PARTNERS, PLAYER
from tests.support.pages import Fields
from tests.support.visitor import nth_tap, outbox_of

NAMES = {"player0": "Ann", "player1": "Bne", "player2": "Cal", "player3": "Dee"}


@pytest.fixture
def first(host):
    return host.post("/games/new", **NAMES).location


def back(host, **changed):
    return Fields(host.page("/games/new", back=1)).values | changed


def test_starting_again_keeps_the_address_that_phones_have_joined(host, first, loaded, store):
    for name in ("Bem", "Ben"):
        fields = back(host, player1=name, title="Friday")
        assert [host.post("/games/new", **fields).location for _ in range(2)] == [first, first]
    assert loaded(first).game.table.players == ("Ann", "Ben", "Cal", "Dee")
    assert (loaded(first).game.title, loaded(first).version) == ("Friday", 3)
    assert sorted(store.players.recent_names()) == ["Ann", "Ben", "Cal", "Dee"]


@pytest.mark.parametrize("keys", [["3"], ["3", "undo"]])
def test_a_game_with_any_entry_is_left_alone_though_it_came_after_going_back(host, first, loaded, keys):
    fields = back(host, player1="Ben")
    for key in keys:
        host.post(f"{first}/tap", first, key=key)
    assert host.post("/games/new", **fields).location != first
    assert loaded(first).version == 1 + len(keys)


def test_a_deleted_game_stays_deleted(host, first, loaded, store):
    fields = back(host)
    store.games.set_binned(loaded(first).id, True)
    assert host.post("/games/new", **fields).location != first


def test_new_game_itself_takes_the_place_of_nothing(host, first):
    assert host.post("/games/new", **Fields(host.page("/games/new")).values).location != first


def test_a_table_of_another_size_is_a_new_game_and_the_first_goes_to_the_bin(host, first, store):
    fields = back(host, shape="6-pairs")
    second, resent = (host.post("/games/new", **fields).location for _ in range(2))
    assert first != second == resent
    assert [store.games.status(game.split("/")[2]).binned for game in (first, second)] == [True, False]


def test_a_hand_that_waited_on_a_phone_arrives_in_the_game_that_was_started_again(host, first, loaded):
    host.post("/games/new", **back(host, player1="Ben"))
    host.post(f"{first}/taps", first, outbox=outbox_of([nth_tap(index) for index in range(5)]))
    assert (loaded(first).game.table.players[1], loaded(first).sheet.totals) == ("Ben", (60, 61))


def test_somebody_who_has_played_no_hand_is_not_listed(host, first, store):
    assert store.careers.ranking(PLAYER) == store.careers.ranking(PARTNERS) == []
    assert store.nights.tally(store.nights.of_game(first.split("/")[2])).names == []
    assert "Bne & Dee" in host.read("/night")


def test_a_player_with_no_finished_game_ranks_below_those_who_lost(host, start, first, store):
    start("7 6/7 6", hands=1)
    for key in "33337":
        host.post(f"{first}/tap", first, key=key)
    assert [each.name for each in store.careers.ranking(PLAYER)] == ["Ann", "Cal", "Ben", "Dee", "Bne"]
