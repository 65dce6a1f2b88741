import html
import re

import pytest

from tests.support.pages import words


def rename(host, old, new, **more):
    return host.post("/players/rename", f"/players/rename?name={old}", name=old, new_name=new, **more)


@pytest.mark.parametrize(("side", "titles"), [(["al"], ["Pair", "Foes"]), (["al", "dee"], ["Pair"])])
def test_their_games_are_theirs_alone(host, start, side, titles):
    tables = {"Alley": "Ann, Ben, Cal, Dee", "Foes": "Al, Dee, Eve, Fay", "Pair": "Al, Ben, Dee, Fay"}
    for title, players in tables.items():
        start("7 6/7 6", header=f"Title: {title}\nPlayers: {players}")
    link = re.search(r'href="([^"]+)">See the games', host.page("/players/statistics", name=side).text)[1]
    assert re.findall("Alley|Foes|Pair", host.read(html.unescape(link))) == titles


def test_merging_asks_first_and_keeps_the_other_players_spelling(host, start, loaded, store):
    start("7 6/7 6", hands=1)
    game = start("7 6/7 6", hands=1, header="Players: Benn, Eli, Fay, Gus")
    assert "Ben is already a player" in words(rename(host, "benn", "ben"))
    assert "0 of 1 game" in host.read("/players/statistics", name="Ben")
    assert "1 of 2 games" in host.read(rename(host, "benn", "ben", merge="ben").location)
    assert loaded(game).game.table.players[0] == "Ben"
    assert len(store.folder.backups("before-merge")) == 1


@pytest.mark.parametrize("is_binned", [False, True])
def test_a_merge_that_would_be_refused_is_not_offered(host, start, is_binned):
    game = start("7 6/7 6")
    start(header="Players: Ann, Eli, Fay, Gus"), start(header="Players: Ben, Eli, Fay, Gus")
    if is_binned:
        host.post(f"{game}/delete", "/history")
    page = words(rename(host, "ann", "Ben", refused=422))
    assert ("same table" in page, "merge them" in page) == (True, False)


def test_undo_and_redo_pass_over_a_rename(host, start, loaded):
    game = start("7 6/7 6", "//Sub: Cal, Eve")
    for key in ("3", "4", "undo"):
        host.post(f"{game}/tap", game, key=key)
    rename(host, "eve", "Evie"), rename(host, "ann", "Annie")
    assert "Name Ann" not in host.read(game)
    for key, bids in (("redo", 2), ("undo", 1), ("undo", 0)):
        host.post(f"{game}/tap", game, key=key)
        now = loaded(game).game
        assert (sum(map(bool, now.hand(2).bids)), now.latest_table.players) == (bids, ("Annie", "Ben", "Evie", "Dee"))


def test_a_rename_brings_no_old_game_to_the_top(host):
    host.post("/games/new", title="Abandoned", player0="Old")
    host.post("/games/new", title="Tonight", player0="New")
    rename(host, "old", "Older")
    assert host.read("/").index("Tonight") < host.read("/").index("Abandoned")
