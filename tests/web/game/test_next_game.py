import datetime
import re

import pytest

from scorekeeper.store import entries
from tests.support.pages import words


def test_winners_stay_the_losers_queue_and_the_streak_grows_from_a_scorekeepers_phone(person, start, store, loaded):
    game = start("7 6/7 6", hands=1)
    keeper = person(store.links.of_game(game.split("/")[2])["keep"])
    keeper.post(f"{game}/next", names="Eve and Fay, Gus")
    assert "Winners stay, Eve and Fay sit down" in keeper.read(game)
    second, again = (keeper.post(f"{game}/rematch", game, how="winners stay").location for _ in range(2))
    assert (second, loaded(second).game.table.players) == (again, ("Ann", "Eve", "Cal", "Fay"))
    assert "1. Gus Remove 2. Ben First Remove 3. Dee" in keeper.read(f"{second}/next")
    for key in "33337":
        keeper.post(f"{second}/tap", second, key=key)
    assert "2 wins in a row. " in keeper.read(second)
    assert "Winners stay, Gus and Ben sit down" in keeper.read(second)


def test_the_tables_wins_are_told_by_team_where_partners_have_won_as_many(host, start):
    game = start("7 6/7 6", hands=1)
    assert "Wins so far" not in host.read(game)
    for how, wins in (("", "Ann & Cal 1, Ben & Dee 1"), ("change partners", "")):
        game = host.post(f"{game}/rematch", game, how=how).location
        for key in "33330":
            host.post(f"{game}/tap", game, key=key)
        assert f"Wins so far: {wins}" in host.read(game)
    assert re.search(r"Wins so far: \w+ & \w+ 2, Ann & \w+ 1\. Game night", host.read(game))
    game = host.post(f"{game}/rematch", game, how="change partners").location
    assert re.search(r"Wins so far: \w+ 2, \w+ 2, Ann 1, \w+ 1\.", host.read(game))


def test_changing_partners_twice_pairs_everybody_with_everybody(host, start, loaded):
    game, partners = start("7 6/7 6", hands=1), {"Cal"}
    for _ in range(2):
        game = host.post(f"{game}/rematch", game, how="change partners").location
        partners.add(loaded(game).game.table.players[2])
    assert partners == {"Ben", "Cal", "Dee"}


def test_the_list_can_be_reordered_and_refuses_somebody_who_is_playing(host, start):
    game = start()
    for change in ({"names": "Eve, Fay, eve, Gus"}, {"first": "Gus"}, {"remove": "Eve"}):
        host.post(f"{game}/next", **change)
    assert "1. Gus Remove 2. Fay First Remove Winners" in host.read(f"{game}/next")
    assert "ann is at the table" in words(host.post(f"{game}/next", names="ann", refused=422))


def test_the_wrong_button_can_be_put_right_until_play_begins(host, start, loaded, store):
    game = start("7 6/7 6", hands=1)
    host.post(f"{game}/next", names="Eve, Fay")
    second = host.post(f"{game}/rematch", game).location
    host.post(f"{second}/next", names="Gus")
    assert "Choose again" in host.read(second)
    assert "Winners stay, Eve and Fay sit down" in host.read(f"{second}/next")
    for how, players, waiting in (
        ("winners stay", "Ann Eve Cal Fay", "Ben Dee Gus"),
        ("", "Ann Ben Cal Dee", "Eve Fay Gus"),
    ):
        host.post(f"{second}/start-again", f"{second}/next", how=how)
        assert " ".join(loaded(second).game.table.players) == players
        assert " ".join(store.games.status(second.split("/")[2]).waiting) == waiting
    host.post(f"{second}/tap", second, key="3")
    assert "has begun" in words(host.post(f"{second}/start-again", f"{second}/next", how="winners stay", refused=422))


def test_choosing_again_does_not_seat_somebody_who_has_left_the_list(host, start, loaded):
    game = start("7 6/7 6", hands=1)
    host.post(f"{game}/next", names="Eve, Fay, Gus")
    second = host.post(f"{game}/rematch", game).location
    host.post(f"{second}/next", remove="Eve")
    host.post(f"{second}/start-again", f"{second}/next", how="winners stay")
    assert loaded(second).game.table.players == ("Ann", "Fay", "Cal", "Gus")


@pytest.mark.parametrize(
    ("hands", "hours_ago", "waiting"),
    [(1, 0, ("Fay", "Gus")), (2, 0, ()), (1, 5, ())],
    ids=["just finished", "another table, still playing", "an earlier night"],
)
def test_new_game_takes_the_list_over(host, start, store, monkeypatch, hands, hours_ago, waiting):
    with monkeypatch.context() as earlier:
        at = datetime.datetime.now(datetime.UTC) - datetime.timedelta(hours=hours_ago)
        earlier.setattr(entries, "now", at.isoformat)
        game = start(hands=hands)
        for key in "43337":
            host.post(f"{game}/tap", game, key=key)
    host.post(f"{game}/next", names="Eve, Fay, Gus")
    new = host.post("/games/new", player1="Eve").location
    assert store.games.status(new.split("/")[2]).waiting == waiting


def start_by_hand(host, names):
    return host.post("/games/new", **{f"player{seat}": name for seat, name in enumerate(names)}).location


@pytest.mark.parametrize(
    ("before", "after", "is_offered"),
    [
        ("Ann, Ben, Cal, Dee", ["ann", "Cal", "Ben", "Dee"], True),
        ("Ann, Ben, Cal, Dee", ["Ann", "Ben", "Cal", "Eve"], False),
        ("Seat 1, Seat 2, Seat 3, Seat 4", [], False),
    ],
)
def test_an_ending_leads_to_a_new_game_of_the_same_players(host, start, before, after, is_offered):
    finished = start("7 6/7 6", hands=1, header=f"Players: {before}")
    fresh = start_by_hand(host, after)
    page = host.page(finished)
    assert (f'href="{fresh}">Go to the next game' in page.text) == is_offered
    assert ("Change partners" in words(page)) != is_offered


def test_a_link_to_one_game_is_not_led_to_a_game_that_it_does_not_open(host, person, start, store):
    finished = start("7 6/7 6", hands=1)
    keeper = person(store.links.of_game(finished.split("/")[2])["keep"])
    fresh = start_by_hand(host, ["Ann", "Ben", "Cal", "Dee"])
    assert fresh not in keeper.page(finished).text
