"""Adding a backup's games, from this version or any other."""

import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from scorekeeper.engine.log import changes
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.store.database.folder import Reason
from scorekeeper.store.summaries import PLAYER
from tests.support import FIXTURES
from tests.support.records import game_of
from tests.sync.devices import Device, settle, spoil_an_entry

OLD = [*sorted(FIXTURES.glob("database-*.db")), FIXTURES / "releases/1/data/scorekeeper.db"]
_WHOLE = (
    "SELECT * FROM entries",
    "SELECT * FROM event_entries",
    "SELECT * FROM event_games",
    "SELECT id, kind, who, won, tricks FROM results JOIN games ON number = game",
    "SELECT id, identity, origin, rematch_of, binned, waiting, summary FROM games",
)


@pytest.mark.parametrize("fixture", OLD, ids=lambda path: path.name)
def test_a_backup_of_any_version_merges_as_it_would_open_and_is_not_changed(here, tmp_path, fixture):
    file = shutil.copy(fixture, tmp_path / "scorekeeper.db")
    here.run("restore", file, "--merge")
    once = here.everything()
    here.run("restore", file, "--merge")
    assert (here.everything(), file.read_bytes()) == (once, fixture.read_bytes())
    with closing(Device(tmp_path)) as upgraded:
        for sql in _WHOLE:
            assert sorted(here.connections.rows(sql)) == sorted(upgraded.connections.rows(sql))
        assert here.stored()
        assert here.house_rules.all() == upgraded.house_rules.all()


@pytest.mark.parametrize("change", ["{", "[]", '{"kind":"new"}', '{"kind":"hand","number":1,"hand":{"took":[99]}}'])
def test_an_unreadable_entry_changes_nothing(here, there, change):
    there.start("Sound"), there.play(there.start(), "7 6/7 6")
    spoil_an_entry(file := there.file(), change)
    before = here.everything()
    assert "cannot be read" in here.run("restore", file, "--merge")
    assert here.everything() == before


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("INSERT INTO _sqlite_migrations (migration_set, name, applied_at) VALUES ('scorekeeper', '999', '')", "newer"),
        ("DROP TABLE entries", "damaged"),
        ("DROP TABLE house_rules", "damaged"),
        ("UPDATE games SET version = 9", "cannot be read"),
    ],
)
def test_a_newer_or_damaged_backup_changes_nothing(here, there, sql, message):
    there.start()
    with closing(sqlite3.connect(file := there.file())) as db, db:
        db.execute(sql)
    before = here.everything()
    assert message in here.run("restore", file, "--merge")
    assert here.everything() == before


def test_what_was_here_is_backed_up_only_when_something_changes(here, there):
    mine = here.start()
    there.start()
    here.take(there), here.take(there)
    (kept,) = here.folder.backups(Reason.ADDING)
    here.backups.restore(kept.name)
    assert here.listings.all_ids() == [mine]


@pytest.mark.parametrize("name", ["Lake", "L" * 40])
def test_rules_that_share_a_name_are_both_kept_once(here, there, name):
    here.house_rules.save(name, Rules(target=300))
    there.house_rules.save(name.lower(), Rules(target=400))
    there.house_rules.save("Work", Rules(target=200))
    settle(here, there)
    for side, own in ((here, 300), (there, 400)):
        saved = {name.lower(): rules.target for name, rules in side.house_rules.all().items()}
        assert saved == {name.lower(): own, f"{name.lower()[:34]} (2)": 700 - own, "work": 200}


def test_a_game_goes_back_and_forth_with_its_history(here, there):
    game = here.play(here.start(), "7 6/7 6")
    there.take(here)
    there.play(game, "5 6/6 7", "4 8/4 9")
    there.undo(game)
    there.next_games.add_waiting(game, ["Eve"])
    assert here.take(there) == "1 game brought up to date.\n"
    assert (here.games.rows(game), here.games.status(game).waiting) == (there.games.rows(game), ("Eve",))
    here.undo(game)
    here.take(there)
    assert here.hands() == [1]


def test_a_game_that_went_two_ways_is_replaced_only_on_request(here, there):
    game = here.play(here.start("Lake"), "7 6/7 6")
    there.take(here)
    here.play(game, "5 6/6 7")
    there.play(game, "4 8/4 9", "4 8/4 9")
    before = here.everything()
    assert "--replace" in here.take(there)
    assert here.everything() == before
    here.take(there, "--replace")
    assert here.record(game) == there.record(game)
    here.undo(game)
    assert here.games.load(game).game.hand(2) == game_of("5 6/6 7").hand(1)


def test_games_that_were_deleted_here_come_back(here, there):
    games = [here.play(here.start(), "7 6/7 6") for _ in range(2)]
    there.take(here)
    for game in games:
        here.games.set_binned(game, True)
    assert here.take(there) == "2 games taken out of the Trash.\n"
    assert here.listings.all_ids() == games


def test_a_game_in_the_backups_bin_changes_none_here(here, there):
    game = here.play(here.start(), "7 6/7 6")
    there.take(here)
    there.games.set_binned(there.play(game, "5 6/6 7"), True)
    here.take(there)
    assert (here.hands(), here.hands(binned=True)) == ([1], [])


def test_two_games_that_were_each_started_in_the_app_are_never_one(here, there):
    for device in (here, there):
        device.play(device.start(), "7 6/7 6")
    settle(here, there)
    assert here.hands() == there.hands() == [1, 1]


def test_a_game_keeps_one_next_game(here, there):
    game = here.play(here.start(hands=1), "7 6/7 6")
    there.take(here)
    own = here.rematch(game)
    other = there.rematch(game)
    here.take(there)
    assert (here.games.status(own).previous, here.games.status(other).previous) == (game, None)


def test_streaks_follow_the_order_of_play(here, there):
    here.play(here.start(hands=1), "7 6/7 6")
    there.play(there.start(hands=1), "6 7/6 7")
    here.play(here.start(hands=1), "7 6/7 6")
    here.take(there)
    assert here.careers.of(PLAYER, "ann").results == "WLW"


def test_a_merged_misspelling_does_not_come_back_from_the_waiting_list(here):
    for name in ("Eve", "Evee"):
        here.games.create(game_of("7 6/7 6", header=f"Players: Ann, Ben, Cal, {name}"), name, "host")
    game = here.start()
    here.next_games.add_waiting(game, ["Evee", "Gus", "Eve"])
    here.players.rename("evee", "Eve")
    assert here.games.status(game).waiting == ("Eve", "Gus")


@pytest.mark.parametrize("seed", range(6))
def test_however_games_travel_none_is_doubled_or_lost(here, there, seed):
    rng = random.Random(seed)
    identities = set()
    for _ in range(30):
        one, other = rng.sample([here, there], 2)
        if not one.stored() or rng.random() < 0.1:
            identities.add(one.games.load(one.start()).game.id)
        stored = rng.choice(one.stored())
        what = rng.choice(["play", "play", "correct", "record", "csv", "backup"])
        if what == "play":
            one.play(stored.id, rng.choice(["7 6/7 6", "5 6/6 7", "4 8/4 9"]))
        elif what == "correct":
            one.enter(stored.id, lambda each: changes.set_up(each.game, replace(each.game, title=f"{each.version}")))
        elif what == "backup":
            other.take(one)
        else:
            other.take_file(getattr(one, what)(stored.id))
    here.take(there)
    there.take(here, "--replace")
    here.take(there)
    records = [sorted(device.record(stored.id) for stored in device.stored()) for device in (here, there)]
    assert records[0] == records[1]
    assert sorted(stored.game.id for stored in here.stored()) == sorted(identities)


def test_nor_does_it_come_back_on_a_list_from_another_device(here, there):
    for name in ("Eve", "Evee"):
        here.games.create(game_of("7 6/7 6", header=f"Players: Ann, Ben, Cal, {name}"), name, "host")
    game = here.start()
    there.take(here)
    there.next_games.add_waiting(there.play(game, "7 6/7 6"), ["Evee"])
    here.players.rename("evee", "Eve")
    here.take(there)
    assert here.games.status(game).waiting == ("Eve",)
