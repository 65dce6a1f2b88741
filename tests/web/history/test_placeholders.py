"""Who is a person, and who is only a name that a tournament made up."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from scorekeeper.formats.reader import read_game
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.store import Store
from scorekeeper.store.circles import Circle
from scorekeeper.store.database import backups
from scorekeeper.sync.files import import_one
from tests.support import ROOT
from tests.support.pages import Fields
from tests.support.records import game_of

TEAMS = "Title: Lodge night, Round 1\nTeams: Aces, Kings"
FROM_A_TOURNAMENT = f"Players: Ann, Kings · 1, Cal, Kings · 2\n{TEAMS}"


def known_players(store):
    return sorted(store.players.recent_names() + store.players.recent_names(Circle.TOURNAMENTS))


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
    import_one(store, read_event(record))
    assert known_players(store) == ["Aces · 1", "Bob"]


def test_a_tournament_exported_before_placeholders_were_listed_keeps_them_out(store):
    import_one(store, read_event((ROOT / "tests/fixtures/event-1.event").read_bytes()))
    assert "Ann" in known_players(store)
    assert [name for name in known_players(store) if "·" in name] == []


def test_a_tournament_stored_before_placeholders_were_listed_keeps_them_out(store):
    backups.restore(store.folder, ROOT / "tests/fixtures/database-7.db")
    assert "Ann" in known_players(store)
    assert [name for name in known_players(store) if "·" in name] == []


def test_a_game_stored_before_placeholders_were_listed_keeps_them_though_its_team_was_renamed(tmp_path):
    file = shutil.copy(ROOT / "tests/fixtures/database-7.db", tmp_path / "scorekeeper.db")
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("DROP TRIGGER entries_stay")
        db.execute("UPDATE entries SET change = json_replace(change, '$.teams[1]', 'Emperors')")
        db.execute("CREATE TRIGGER entries_stay BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'no'); END")
    with closing(Store(tmp_path)) as store:
        assert "Ann" in known_players(store)
        assert [name for name in known_players(store) if "·" in name] == []
