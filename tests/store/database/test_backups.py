import datetime
import shlex
import subprocess
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from scorekeeper.store import Store
from scorekeeper.store.database import backups, files
from scorekeeper.store.database.folder import time_of
from scorekeeper.store.errors import StoreError
from tests.support.records import PLAYERS, game_of

EVENING = datetime.datetime(2026, 3, 1, 20)


def play(store, time):
    """Something is entered while the clock says `time`, and then the timer goes off."""
    store.games.import_game(game_of(header=f"Title: {len(store.listings.all_ids())}\n{PLAYERS}"))
    with files.opened(store.folder.database, "rw") as db:
        db.execute("UPDATE last_change SET at = ?", [time.isoformat()]).connection.commit()
    store.backups.keep_up()


def test_the_latest_are_kept_and_the_last_of_each_day_with_play(store):
    for day in range(13):
        for quarter in range(12 if day == 12 else 2):
            play(store, EVENING + datetime.timedelta(days=7 * day, minutes=15 * quarter))
    times = [time_of(backup) for backup in store.folder.backups()]
    assert times[:9] == [EVENING + datetime.timedelta(days=7 * day, minutes=15) for day in range(3, 12)]
    assert len(times) == 9 + backups.KEPT


def test_idle_starts_make_no_backup(store):
    store.backups.keep_up()
    assert store.folder.backups() == []
    play(store, EVENING)
    made = store.folder.backups()
    for _ in range(backups.KEPT + 1):
        with closing(Store(store.folder.path)) as started:
            started.backups.keep_up()
    assert store.folder.backups() == made != []


def test_backups_go_on_after_a_clock_that_was_ahead_is_put_right(store):
    for day in range(backups.KEPT + 1):
        play(store, datetime.datetime(2099, 1, 1 + day))
    play(store, EVENING)
    assert (store.backups.all()[0].time, store.backups.all()[0].games) == (EVENING, backups.KEPT + 2)


def test_a_missing_database_is_said_and_its_last_backup_is_never_pushed_out(store, caplog):
    play(store, EVENING), play(store, EVENING)
    store.close()
    store.folder.database.unlink()
    with closing(Store(store.folder.path)) as empty:
        assert "was missing" in caplog.text
        for day in range(1, backups.KEPT + 2):
            play(empty, EVENING + datetime.timedelta(days=day))
        assert (empty.backups.all()[-1].time, empty.backups.all()[-1].games) == (EVENING, 2)


def test_a_log_left_by_a_deleted_database_does_not_spoil_a_restore(store, tmp_path):
    play(store, EVENING)
    backups.back_up(store.folder, tmp_path / "one.db")
    play(store, EVENING)
    store.folder.database.unlink()
    backups.restore(store.folder, tmp_path / "one.db")
    with closing(Store(store.folder.path)) as restored:
        assert len(restored.listings.all_ids()) == 1


def test_the_command_that_is_named_works_with_nothing_on_the_path(tmp_path):
    with closing(Store(tmp_path / "Ann's games")) as store:
        play(store, EVENING)
    store.folder.database.write_bytes(b"rubbish" * 999)
    with pytest.raises(StoreError) as refusal:
        Store(store.folder.path)
    command = str(refusal.value).partition("run: ")[2].splitlines()[0]
    subprocess.run(shlex.split(command), check=True, cwd=tmp_path, env={"PATH": ""})
    with closing(Store(store.folder.path)) as restored:
        assert len(restored.listings.all_ids()) == 1


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\share\my games\s.db"), "file:////nas/share/my%20games/s.db"),
        (PureWindowsPath(r"C:\Users\Zoë\s.db"), "file:///C:/Users/Zo%C3%AB/s.db"),
        (PurePosixPath("/home/a?b#c/s.db"), "file:///home/a%3Fb%23c/s.db"),
    ],
)
def test_a_path_never_becomes_the_host_of_a_uri(path, uri):
    assert files.sqlite_uri(path) == uri


def test_sqlite_opens_a_share_named_that_way(store):
    """Outside Windows, a share's path is an ordinary one that starts with two slashes."""
    share = PureWindowsPath("/" + store.folder.database.as_posix())
    with closing(files.sqlite3.connect(f"{files.sqlite_uri(share)}?mode=ro", uri=True)) as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (0,)


def test_a_commit_asks_macos_to_flush_the_drive(store):
    assert [store.connections.value(f"PRAGMA {name}") for name in ("fullfsync", "synchronous")] == [1, 2]
