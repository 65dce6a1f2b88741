"""Who is a person, and who is only a name that a tournament made up."""

import json
from dataclasses import replace

import pytest

from scorekeeper.engine.entry.log import SetUp
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.store import codec
from scorekeeper.store.database import backups
from tests.support import ROOT
from tests.support.pages import Fields
from tests.support.records import game_of

TEAMS = "Title: Lodge night, Round 1\nTeams: Aces, Kings"
FROM_A_TOURNAMENT = f"Players: Ann, Kings · 1, Cal, Kings · 2\n{TEAMS}"


def known_players(store):
    return sorted(store.players.recent_names())


def test_a_player_typed_in_is_somebody_however_the_name_is_spelt(host, store):
    host.post("/games/new", player0="Aces · 1", player1="Ben", title="Friday", team0="Aces", team1="Kings")
    assert known_players(store) == ["Aces · 1", "Ben"]
    assert Fields(host.page("/games/new")).values["player0"] == "Aces · 1"


def test_a_player_in_a_typed_record_is_somebody(start, store):
    start("7 6/7 6", header="Players: Aces · 1, Ben, Cal, Dee")
    assert known_players(store) == ["Aces · 1", "Ben", "Cal", "Dee"]


@pytest.mark.parametrize("file", ["record.spades", "scores.csv"])
@pytest.mark.parametrize("placeholders", [(), ("Kings · 2",), ("Kings · 1", "Kings · 2")])
@pytest.mark.parametrize("title", ["", "Friday"])
def test_a_file_keeps_who_is_somebody(host, store, file, placeholders, title):
    game = game_of("7 6/7 6", header=FROM_A_TOURNAMENT)
    game = replace(game, title=title, table=replace(game.table, placeholders=frozenset(placeholders)))
    game_id, _ = store.games.import_game(game)
    assert read_game(host.get(f"/games/{game_id}/{file}").data).game.table == game.table


def test_a_tournament_knows_the_names_that_it_made_up(store):
    record = "Team: Aces, Aces · 1, Bob\nTeam: Kings\nStage: round robin\nResult: Aces, 510, Kings, 300\n"
    store.event_records.store(read_event(record))
    assert known_players(store) == ["Aces · 1", "Bob"]


def test_a_tournament_exported_before_placeholders_were_listed_keeps_them_out(store):
    store.event_records.store(read_event((ROOT / "tests/fixtures/event-1.event").read_bytes()))
    assert "Ann" in known_players(store)
    assert [name for name in known_players(store) if "·" in name] == []


def test_a_tournament_stored_before_placeholders_were_listed_keeps_them_out(store):
    backups.restore(store.folder, ROOT / "tests/fixtures/database-7.db")
    assert "Ann" in known_players(store)
    assert [name for name in known_players(store) if "·" in name] == []


def test_a_game_stored_before_placeholders_were_listed_keeps_them_though_its_team_was_renamed():
    stored = json.loads(codec.encode(SetUp(game_of(header=FROM_A_TOURNAMENT))))
    del stored["placeholders"]
    stored["teams"] = ["Aces", "Emperors"]
    assert codec.decode(json.dumps(stored)).game.table.placeholders == {"Kings · 1", "Kings · 2"}


def test_naming_one_placeholder_asks_nothing_and_leaves_the_other(host, start, store, loaded):
    game = start("7 6/7 6", header=FROM_A_TOURNAMENT)
    fields = Fields(host.page(f"{game}/details")).values
    host.post(f"{game}/details", **{**fields, "player1": "Ben"})
    assert loaded(game).game.table.players == ("Ann", "Ben", "Cal", "Kings · 2")
    assert known_players(store) == ["Ann", "Ben", "Cal"]


def test_renaming_a_player_passes_over_a_placeholder_that_is_spelt_alike(start, store, loaded):
    start("7 6/7 6", header="Players: Kings · 1, Ben, Cal, Dee")
    game = start("7 6/7 6", header=FROM_A_TOURNAMENT)
    store.games.set_binned(loaded(game).id, True)
    assert store.players.rename("kings · 1", "Kim") == 1
