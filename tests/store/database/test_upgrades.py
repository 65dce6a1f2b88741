"""What happens to stored games when a later version adds a setting."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from sqlite_utils import Database

from scorekeeper.engine.rules.settings import SETTINGS, Rules
from scorekeeper.formats.reader import read_game
from scorekeeper.store import Store, codec
from scorekeeper.store.database import backups, migrations
from scorekeeper.store.errors import StoreError
from scorekeeper.store.summaries import PLAYER
from scorekeeper.sync.files import arrival_of
from tests.store.database.stored_form import KEPT, stored_form
from tests.support import FIXTURES
from tests.support.events import without_what_came_later
from tests.support.records import game_of

RELEASE = FIXTURES / "releases/1"
EVENT = (FIXTURES / "event-1.event").read_text("utf-8")
DATABASE = RELEASE / "data/scorekeeper.db"


@pytest.fixture
def add_a_setting(monkeypatch):
    def add():
        monkeypatch.setitem(SETTINGS, "newfangled", replace(SETTINGS["board"], name="newfangled"))
        monkeypatch.setattr(Rules, "newfangled", 0, raising=False)
        make = Rules.__init__
        monkeypatch.setattr(Rules, "__init__", lambda self, newfangled=0, **settings: make(self, **settings))

    return add


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(DATABASE.parent, tmp_path / "released")


def copy_in(store, game):
    return arrival_of(store, game).stored_id


def run_sql(folder, sql):
    with closing(sqlite3.connect(folder / "scorekeeper.db")) as db, db:
        return db.execute(sql).fetchall()


def test_the_stored_form_changes_only_with_a_migration():
    advice = (
        "Add a migration, so that older versions refuse the file. Then run: python -m tests.store.database.stored_form"
    )
    assert KEPT.exists(), advice
    assert stored_form() == json.loads(KEPT.read_text("utf-8")), advice


def test_a_new_setting_changes_the_stored_form(add_a_setting):
    before = stored_form()
    add_a_setting()
    assert [part for part, form in stored_form().items() if form != before[part]] == ["settings", "entries"]


def test_a_game_is_known_again_after_a_setting_is_added(store, add_a_setting):
    game_id = store.games.create(game_of("7 6/7 6", target=300), "new", "host")
    add_a_setting()
    assert arrival_of(store, game_of("7 6/7 6", target=300)).stored_id == game_id


def test_games_that_differ_in_any_one_rule_are_not_copies(store):
    store.games.import_game(game_of("7 6/7 6", target=300))
    assert [arrival_of(store, game_of("7 6/7 6", **rules)).stored_id for rules in ({}, {"target": 301})] == [None, None]


@pytest.mark.parametrize("upgraded_before", [False, True])
def test_what_the_release_imported_or_exported_is_known_after_a_setting_is_added(
    released, add_a_setting, upgraded_before
):
    if upgraded_before:
        Store(released).close()
    add_a_setting()
    files = [RELEASE / "typed/lake.spades", *RELEASE.glob("files/*")]
    with closing(Store(released)) as store:
        copies = {file.name: copy_in(store, read_game(file.read_bytes()).game) for file in files}
        assert copy_in(store, read_game(files[0].read_bytes()).game) == copies["lake.csv"]
    assert (None in copies.values(), len(set(copies.values()))) == (False, 6)


def test_the_same_rules_can_be_saved_again_after_a_setting_is_added(store, add_a_setting):
    store.house_rules.save("Lake", Rules(target=300))
    add_a_setting()
    store.house_rules.save("Lake", Rules(target=300))
    assert store.connections.value("SELECT count(*) FROM house_rules") == 1


def test_a_setting_written_by_a_newer_version_while_this_one_runs_is_refused_in_words(
    store, add_a_setting, monkeypatch
):
    add_a_setting()
    with closing(Store(store.folder.path)) as newer:
        game_id = newer.games.create(game_of(), "new", "host")
        newer.house_rules.save("Lake", Rules())
    monkeypatch.undo()
    for read in (lambda: store.games.load(game_id), store.house_rules.all):
        with pytest.raises(StoreError, match="newer Scorekeeper"):
            read()


def test_a_migration_rebuilds_every_summary_from_the_entries(released, tmp_path):
    summaries = "SELECT id, day, finished, search, summary FROM games ORDER BY number"
    # The release counted other hands in its averages, so the results are those of an unspoilt upgrade.
    unspoilt = shutil.copytree(released, tmp_path / "unspoilt")
    Store(unspoilt).close()
    outcomes = "SELECT kind, who, game, finished, won, lost, comeback, contracts, made, nils, nils_made FROM results"
    assert run_sql(unspoilt, outcomes) == run_sql(released, outcomes)
    before = run_sql(released, summaries), run_sql(unspoilt, "SELECT * FROM results")
    run_sql(released, "UPDATE games SET day = '', finished = 0, search = '', summary = ''")
    run_sql(released, "UPDATE results SET won = 9")
    Store(released).close()
    assert (run_sql(released, summaries), run_sql(released, "SELECT * FROM results")) == before


def test_an_upgrade_that_fails_changes_nothing(released, monkeypatch):
    before = run_sql(released, "SELECT * FROM games"), run_sql(released, "SELECT * FROM _sqlite_migrations")
    with monkeypatch.context() as patched:
        patched.setattr(migrations, "rebuild_summaries", lambda db: db.execute("UPDATE games SET day = ''") and 1 / 0)
        with pytest.raises(ZeroDivisionError):
            Store(released)
    assert (run_sql(released, "SELECT * FROM games"), run_sql(released, "SELECT * FROM _sqlite_migrations")) == before


def test_an_old_backup_restored_under_a_running_app_is_upgraded(store, released):
    backups.restore(store.folder, released / "scorekeeper.db")
    assert copy_in(store, read_game((RELEASE / "files/ruled.spades").read_bytes()).game)
    assert store.careers.of(PLAYER, "ann").tally.won == 3
    assert (released / "scorekeeper.db").read_bytes() == DATABASE.read_bytes()


def test_rules_saved_under_a_curly_apostrophe_can_still_be_changed_and_deleted(released):
    run_sql(released, "DELETE FROM house_rules")
    for name, target in (("Gran’s", 300), ("Gran's", 400), ("Pop’s", 250)):
        settings = json.dumps({"target": str(target)})
        run_sql(released, f"INSERT INTO house_rules VALUES ({name.lower()!r}, {name!r}, {settings!r})")
    with closing(Store(released)) as store:
        store.house_rules.delete("Pop’s")
        assert {name: rules.target for name, rules in store.house_rules.all().items()} == {
            "Gran's": 400,
            "Gran’s (2)": 300,
        }


def test_saved_rules_with_the_name_of_a_new_preset_are_kept_beside_it(released, store):
    run_sql(released, "DELETE FROM house_rules")
    for name, target in (("Whiz", 300), ("whiz (2)", 400), ("suicide", 250)):
        settings = json.dumps({"target": str(target)})
        run_sql(released, f"INSERT INTO house_rules VALUES ({name.lower()!r}, {name!r}, {settings!r})")
    with closing(Store(released)) as upgraded:
        saved = upgraded.house_rules.all()
    assert {name: rules.target for name, rules in saved.items()} == {
        "Whiz (3)": 300,
        "whiz (2)": 400,
        "suicide (2)": 250,
    }
    for name, rules in saved.items():
        store.house_rules.save(name, rules)


def test_a_migration_works_out_each_tournaments_state_again(tmp_path):
    shutil.copy(FIXTURES / "database-7.db", tmp_path / "scorekeeper.db")
    run_sql(tmp_path, "UPDATE events SET state = 'Champions: by the old tie-breaks'")
    Store(tmp_path).close()
    assert run_sql(tmp_path, "SELECT state FROM events") == [("Double elimination for the top 4",)]


def test_the_database_that_first_held_absences_opens_whole(store):
    backups.restore(store.folder, FIXTURES / "database-8.db")
    events = {listed.title: store.events.load(listed.id).event for listed in store.events.listed()}
    assert events["Twice out"].in_order[0].losers == ("Aces", "Jacks")
    assert not events["Twice out"].fields[0].has_old_wiring
    assert events["One table"].fields[0].waiting == ("Tens", "Aces", "Queens")
    assert store.careers.of(PLAYER, "aces · 1").tally.hands == 1


@pytest.mark.parametrize("number", range(1, len(migrations.migrations.pending(Database(memory=True))) + 1))
def test_every_format_has_a_fixture_that_opens_whole(tmp_path, number):
    shutil.copy(FIXTURES / f"database-{number}.db", tmp_path / "scorekeeper.db")
    assert run_sql(tmp_path, "SELECT count(*) FROM _sqlite_migrations") == [(number,)]
    written = run_sql(tmp_path, "SELECT id, version, json_extract(summary, '$.totals') FROM games")
    assert written
    with closing(Store(tmp_path)) as store:
        for game_id, version, totals in written:
            stored = store.games.load(game_id)
            assert (stored.version, list(stored.sheet.totals)) == (version, json.loads(totals))
            assert stored.game.id


def test_the_ninth_format_keeps_identities_and_the_ids_of_hands(store):
    backups.restore(store.folder, FIXTURES / "database-9.db")
    stored = store.games.load(store.games.with_identity("lake-2026"))
    assert stored.game == read_game((FIXTURES / "format-1-piles.spades").read_bytes()).game
    assert codec.decode(store.games.rows(stored.id)[1].change).hand.id == "first"
    (listed,) = store.events.listed()
    assert without_what_came_later(store.events.record_of(listed.id), EVENT) == EVENT


def test_a_backup_that_the_first_release_named_is_still_offered(released):
    (released / "backups").mkdir()
    shutil.copy(DATABASE, released / "backups/2026-01-02-030405-000000-auto.db")
    with closing(Store(released)) as store:
        assert [(backup.reason, backup.games) for backup in store.backups.all()] == [
            ("before-migration", 5),
            ("auto", 5),
        ]
