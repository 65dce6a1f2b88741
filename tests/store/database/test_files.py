import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlite_utils import Database, Migrations

import scorekeeper
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.record.writer import write_record
from scorekeeper.store import Store
from scorekeeper.store.database import backups, connection, files, migrations
from scorekeeper.store.errors import NotABackup, StoreError
from tests.support import FIXTURES
from tests.support.records import game_of


def games_in(path):
    with closing(Store(path)) as store:
        return len(store.listings.all_ids())


def test_the_first_database_format_opens_whole(tmp_path):
    shutil.copy(FIXTURES / "database-1.db", tmp_path / "scorekeeper.db")
    with closing(Store(tmp_path)) as store:
        imported, played = map(store.games.load, store.listings.all_ids())
        assert imported.game == read_game((FIXTURES / "format-1.spades").read_bytes()).game
        assert (played.version, played.game.hands[-1].counts) == (17, (5,))
        assert scorekeeper.score(write_record(played.game))["totals"] == [71, -60]
        assert store.house_rules.all()["Lake rules"].target == 300
        assert store.links.games(store.links.of_game(imported.id)["keep"]) == [imported.id, played.id]


def test_the_third_database_format_opens_whole(tmp_path):
    shutil.copy(FIXTURES / "database-3.db", tmp_path / "scorekeeper.db")
    with closing(Store(tmp_path)) as store:
        first, second = map(store.games.load, store.listings.all_ids())
        assert first.game == read_game((FIXTURES / "format-1-disorderly.spades").read_bytes()).game
        assert second.game.table.players == ("Ann", "Faye", "Eve", "Gus")
        assert store.games.status(second.id).waiting == ("Hal", "Ben", "Dee")
        assert store.house_rules.all()["Aunt Jo's rules"] == first.game.table.rules


def test_the_fourth_database_format_opens_whole(tmp_path):
    shutil.copy(FIXTURES / "database-4.db", tmp_path / "scorekeeper.db")
    with closing(Store(tmp_path)) as store:
        (merged,) = map(store.games.load, store.listings.all_ids())
        hands = ("2 2 2 2/9 4", "4 4 4 4/7 6", "5 5 5 5/8 5", "? ? 3 2")
        assert merged.game == game_of(*hands, header="Players: Annie, Ben, Cal, Dee")
        # Its late taps added a hand, replaced one and inserted one.
        assert [len(step.game.hands) for step in merged.log.steps[-1].line()[-6:]] == [1, 2, 2, 3, 4, 4]
        assert "not used" in merged.latest_text


def test_the_fifth_database_format_opens_whole(tmp_path):
    shutil.copy(FIXTURES / "database-5.db", tmp_path / "scorekeeper.db")
    with closing(Store(tmp_path)) as store:
        (ruled,) = map(store.games.load, store.listings.all_ids())
        assert ruled.game == read_game((FIXTURES / "format-1-piles.spades").read_bytes()).game


def test_a_backup_is_made_before_a_migration(store, monkeypatch):
    store.games.import_game(game_of())
    later = Migrations("scorekeeper")
    for known in migrations.migrations.pending(Database(memory=True)):
        later(name=known.name)(known.fn)
    later(name="999_more")(lambda db: db.execute("CREATE TABLE more (id)"))
    for module in (connection, files, migrations):
        monkeypatch.setattr(module, "migrations", later)
    assert games_in(store.folder.path) == 1
    monkeypatch.undo()

    (kept,) = store.folder.backups("before-migration")
    assert files.inspect_file(kept)
    store.close()
    before = store.folder.database.read_bytes()
    with pytest.raises(StoreError, match=r"newer Scorekeeper.*Update"):
        Store(store.folder.path)
    assert store.folder.database.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:9000],
        lambda data: b"",
        lambda data: data[:8192] + b"\xff" * 9000 + data[17192:],
    ],
)
def test_a_damaged_database_is_refused_untouched_and_can_be_restored(store, damage):
    store.games.import_game(game_of())
    backups.back_up_automatically(store.folder)
    store.close()
    damaged = damage(store.folder.database.read_bytes())
    store.folder.database.write_bytes(damaged)
    with pytest.raises(StoreError, match=r"scorekeeper restore .*-auto\.db"):
        Store(store.folder.path)
    assert store.folder.database.read_bytes() == damaged

    kept = backups.restore(store.folder, store.folder.backups("auto")[0])
    assert games_in(store.folder.path) == 1
    assert kept.read_bytes() == damaged or not damaged


def test_restore_keeps_what_it_replaces_and_a_running_app_sees_it(store, tmp_path):
    store.games.import_game(game_of("7 6/7 6"))
    backups.back_up(store.folder, tmp_path / "one.db")
    store.games.import_game(game_of("6 7/6 7"))
    kept = backups.restore(store.folder, tmp_path / "one.db")
    assert len(store.listings.all_ids()) == 1
    backups.restore(store.folder, kept)
    assert len(store.listings.all_ids()) == 2


def test_restore_checks_the_file_first(store, tmp_path):
    store.games.import_game(game_of())
    (tmp_path / "text.db").write_text("hello")
    (tmp_path / "empty.db").touch()
    with closing(sqlite3.connect(tmp_path / "foreign.db")) as foreign:
        foreign.execute("CREATE TABLE recipes (name)")
    for name in ("text.db", "empty.db", "foreign.db", "missing.db"):
        with pytest.raises((NotABackup, StoreError), match=name):
            backups.restore(store.folder, tmp_path / name)
    assert (len(store.listings.all_ids()), store.folder.backups()) == (1, [])
