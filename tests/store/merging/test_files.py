"""Old, newer and damaged backups, saved rules, and the backup that is made first."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.store.database.folder import Reason
from tests.store.merging.devices import Device, settle, spoil_an_entry
from tests.support import FIXTURES

OLD = [*sorted(FIXTURES.glob("database-*.db")), FIXTURES / "releases/1/data/scorekeeper.db"]


@pytest.mark.parametrize("fixture", OLD, ids=lambda path: path.name)
def test_a_backup_of_any_version_merges_as_it_would_open_and_is_not_changed(here, tmp_path, fixture):
    file = shutil.copy(fixture, tmp_path / "scorekeeper.db")
    here.shelf.merge_file(file)
    assert (here.shelf.merge_file(file).changes_anything, file.read_bytes()) == (False, fixture.read_bytes())
    with closing(Device(tmp_path)) as upgraded:
        for sql in ("SELECT * FROM entries", "SELECT * FROM results", "SELECT id, origin, summary FROM games"):
            assert here.connections.rows(sql) == upgraded.connections.rows(sql) != []
        assert here.house_rules.all() == upgraded.house_rules.all()


@pytest.mark.parametrize("change", ["{", "[]", '{"kind":"new"}', '{"kind":"hand","number":1,"took":[99]}'])
def test_an_unreadable_entry_changes_nothing(here, there, change):
    there.start("Sound"), there.play(there.start(), "7 6/7 6")
    spoil_an_entry(file := there.file(), change)
    before = here.everything()
    with pytest.raises(ScorekeeperError, match="cannot be read"):
        here.shelf.merge_file(file)
    assert here.everything() == before


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("INSERT INTO _sqlite_migrations (migration_set, name, applied_at) VALUES ('scorekeeper', '999', '')", "newer"),
        ("DROP TABLE entries", "damaged"),
        ("DROP TABLE house_rules", "cannot be read"),
        ("UPDATE games SET version = 9", "cannot be read"),
    ],
)
def test_a_newer_or_damaged_backup_changes_nothing(here, there, sql, message):
    there.start()
    with closing(sqlite3.connect(file := there.file())) as db, db:
        db.execute(sql)
    before = here.everything()
    with pytest.raises(ScorekeeperError, match=message):
        here.shelf.merge_file(file)
    assert here.everything() == before


def test_what_was_here_is_backed_up_only_when_something_changes(here, there):
    mine = here.start()
    there.start()
    here.take(there), here.take(there)
    (kept,) = here.folder.backups(Reason.ADDING)
    here.shelf.restore(kept.name)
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
