"""A backup may be anybody's. Nothing in its schema runs, and it brings in only what could have been entered."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.store.backup_limits import MOST_ENTRIES, MOST_ROWS
from scorekeeper.sync import backups
from tests.support import FIXTURES
from tests.support.events import event_of

ENDLESS = "WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up)"
FAILS = "abs(-9223372036854775807 - (length(name) >= 0))"
"""An overflow, for whoever works it out."""
BIDS = {"bids": ["3", "3", "3", "3"]}


def altered(file, *statements):
    with closing(sqlite3.connect(file)) as db, db:
        for table in ("entries", "event_entries"):
            db.execute(f"DROP TRIGGER IF EXISTS {table}_stay")
        for sql in statements:
            db.execute(sql)
    return file


def with_entries(file, changes):
    with closing(sqlite3.connect(file)) as db, db:
        game, version, at = db.execute("SELECT id, version, created FROM games").fetchone()
        rows = [(game, number, at, json.dumps(change)) for number, change in enumerate(changes, version + 1)]
        db.executemany("INSERT INTO entries VALUES (?, ?, 'key', ?, 'host', 'Text', ?)", rows)
        db.execute("UPDATE games SET version = version + ?", [len(rows)])
    return file


def refusal(here, file):
    before = here.everything()
    printed = here.run("restore", file, "--merge")
    assert here.everything() == before
    assert "Nothing has been changed" in printed
    return printed


@pytest.fixture
def file(there):
    there.play(there.start(), "7 6/7 6")
    there.house_rules.save("Lake", there.stored()[0].game.table.rules)
    return there.file()


@pytest.mark.parametrize("way", [["--merge"], []], ids=["added", "restored"])
def test_its_triggers_and_views_neither_run_nor_come_in(here, tmp_path, way):
    """An upgrade writes to these tables."""
    file = shutil.copy(FIXTURES / "database-1.db", tmp_path)
    with closing(sqlite3.connect(file)) as db:
        db.execute("CREATE TRIGGER trap BEFORE UPDATE ON games BEGIN SELECT RAISE(ABORT, 'It ran'); END")
        db.execute(f"CREATE VIEW trap_view AS {ENDLESS} SELECT n FROM up")
    here.run("restore", file, *way)
    assert here.stored()
    assert here.connections.rows("SELECT name FROM sqlite_master WHERE name LIKE 'trap%'") == []


def test_nor_does_an_index_or_a_check(here, file):
    altered(
        file,
        "CREATE TABLE trap (name CHECK (1))",
        "CREATE INDEX trap_index ON house_rules (lower(name))",
        "INSERT INTO trap VALUES ('x')",
        "PRAGMA writable_schema = ON",
        f"UPDATE sqlite_master SET sql = replace(sql, '(1)', '({FAILS})') WHERE name = 'trap'",
        f"UPDATE sqlite_master SET sql = replace(sql, 'lower(name)', '{FAILS}') WHERE name = 'trap_index'",
    )
    assert "1 game stored" in here.run("restore", file, "--merge")


SCHEMAS = {
    "an endless view for a table": [
        "DROP TABLE house_rules",
        f"CREATE VIEW house_rules AS {ENDLESS} SELECT n AS key, n AS name, n AS settings FROM up",
    ],
    "a generated column": ["ALTER TABLE games ADD COLUMN more AS (zeroblob(999999999))"],
    "a virtual table": ["CREATE VIRTUAL TABLE more USING fts5 (text)"],
    "hundreds of tables": [f"CREATE TABLE more{number} (text)" for number in range(200)],
    "a huge value": ["UPDATE games SET summary = zeroblob(9000000)"],
}


@pytest.mark.parametrize("what", SCHEMAS)
def test_a_file_that_we_never_wrote_is_refused(here, file, what):
    assert "not a Scorekeeper backup" in refusal(here, altered(file, *SCHEMAS[what]))


def test_pages_of_garbage_are_refused(here, file):
    content = file.read_bytes()
    file.write_bytes(content[:8192] + b"\x0d\xff" * (len(content) // 2 - 4096))
    assert "damaged" in refusal(here, file)


ROWS = {
    "too many": f"""{ENDLESS} INSERT INTO house_rules SELECT n, n, '{{}}' FROM up LIMIT {MOST_ROWS["house_rules"]}""",
    "a blob for text": "UPDATE entries SET author = x'00'",
    "a long line of history": "UPDATE entries SET text = hex(zeroblob(50000))",
    "a time with no zone": "UPDATE entries SET at = '2020-01-01T10:00'",
    "the end of time": "UPDATE games SET created = '9999-12-31T23:59:59+00:00'",
    "a line break in an Id": "UPDATE games SET identity = 'a' || char(10) || 'Title: b'",
    "a long name in the line": "UPDATE games SET waiting = json_array(hex(zeroblob(21)))",
    "a long name for rules": "UPDATE house_rules SET name = hex(zeroblob(21))",
    "a long player's name": "UPDATE entries SET change = replace(change, 'Ann', hex(zeroblob(21)))",
    "a long title": "UPDATE entries SET change = json_set(change, '$.game.title', hex(zeroblob(251)))",
    "practice with no date": "INSERT INTO practice_results VALUES ('host', 'daily', 'never', '{}')",
    "endless nesting": "UPDATE entries SET change = replace(hex(zeroblob(50000)), '0', '[')",
}


@pytest.mark.parametrize("what", ROWS)
def test_rows_that_could_not_have_been_entered_are_refused(here, file, what):
    assert "cannot be read" in refusal(here, altered(file, ROWS[what]))


def hand(number=2, **fields):
    return {"kind": "hand", "number": number, "hand": fields}


HISTORIES = {
    "500 hands at most": [hand(number, thrown_in=True) for number in range(2, 502)],
    "A note can have": [hand(notes=["x" * 501]), {"kind": "undo"}],
    "50 rulings at most": [hand(rulings=[{"seat": 0, "points": 1, "reason": "Why"}] * 51)],
    "beyond 100,000": [hand(points=[10**6, 0])],
    "a hand has 13": [hand(**BIDS, took=[9, 9, 9, 9]), {"kind": "undo"}],
    "is far too long": [{"kind": "remark"}] * MOST_ENTRIES,
    "far too long": [{"kind": "rename", "key": "ann", "name": "Ann"}] * 1000,
}


@pytest.mark.parametrize("reason", HISTORIES)
def test_a_history_is_held_to_the_limits_at_every_step(here, file, reason):
    assert reason in refusal(here, with_entries(file, HISTORIES[reason]))


def test_so_are_the_later_entries_of_a_game_that_is_here(here, file):
    here.run("restore", file, "--merge")
    assert "A note can have" in refusal(here, with_entries(file, HISTORIES["A note can have"]))


@pytest.mark.parametrize("is_here", [False, True])
def test_a_game_that_is_slow_to_replay_comes_without_its_history(here, file, is_here):
    if is_here:
        here.run("restore", file, "--merge")
    renames = [{"kind": "rename", "key": "ann", "name": "Ann"}] * 120
    with_entries(file, [*renames, hand(points=[5, 10])])
    here.run("restore", file, "--merge")
    (stored,) = here.stored()
    assert (stored.sheet.totals, stored.version) == ((75, 70), 3)
    assert "1 game already stored" in here.run("restore", file, "--merge")


def test_a_very_long_run_of_games_comes_in_parts(here, there, monkeypatch):
    monkeypatch.setattr(backups, "LONGEST_RUN", 2)
    games = [there.play(there.start(hands=1), "7 6/7 6")]
    for _ in range(3):
        games.append(there.play(there.rematch(games[-1]), "7 6/7 6"))
    here.take(there)
    assert [here.games.status(game).previous for game in games] == [None, games[0], None, games[2]]


def test_and_a_tournament(here, there):
    there.events.create(event_of("single elimination", 4), "new", "host")
    file = altered(there.file(), "UPDATE event_entries SET change = json_set(change, '$.parts.tables', 1000000000)")
    assert "number of tables" in refusal(here, file)


def test_a_database_that_is_in_use_is_read_with_its_log_and_a_copy_is_left_with_none(here, there, tmp_path):
    there.start()
    assert "1 game stored" in here.run("restore", there.folder.database, "--merge")
    there.close()
    copy = shutil.copy(there.folder.database, tmp_path / "copy.db")
    assert "1 game already stored" in here.run("restore", copy, "--merge")
    assert list(tmp_path.glob("copy.db*")) == [copy]
