import datetime
import os
import shutil
import subprocess
import threading
import time
from contextlib import closing

import pytest

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.host.bucket import Bucket, GroupCopy
from scorekeeper.host.folders import GroupFolders
from scorekeeper.host.replicas import Replica, outdated
from scorekeeper.store import Store
from tests.support import ROOT
from tests.support.records import game_of
from tests.support.serving import SCOREKEEPER

DAY = 24 * 60 * 60
ONE = "a0000001"
TWO = "a0000002"


@pytest.fixture
def data(tmp_path, new_data_folder):
    """Two groups, which last played a month ago."""
    for group in (ONE, TWO):
        shutil.copytree(new_data_folder, tmp_path / "data/groups" / group)
        play(tmp_path / "data", group, seconds_ago=30 * DAY)
    (tmp_path / "data/erased").mkdir()
    return tmp_path / "data"


@pytest.fixture
def start(data, storage):
    """As the command does each time that it starts."""

    def started(folder=data):
        replica = Replica(GroupFolders(folder), Bucket(storage.environment))
        replica.review()
        return replica

    return started


def database(data, group):
    return data / "groups" / group / "scorekeeper.db"


def add_a_game(store):
    store.games.import_game(game_of(*["7 6/7 6"] * (1 + store.connections.value("SELECT count(*) FROM games"))))


def play(data, group, seconds_ago=60):
    with closing(Store(data / "groups" / group)) as store:
        add_a_game(store)
    os.utime(database(data, group), (time.time() - seconds_ago,) * 2)


def games(data):
    counts = {}
    for folder in (data / "groups").iterdir():
        with closing(Store(folder)) as store:
            counts[folder.name] = store.connections.value("SELECT count(*) FROM games")
    return counts


def restored(start, tmp_path):
    replica = start(tmp_path / "new")
    replica.restore()
    assert replica.problems == []
    return games(tmp_path / "new")


def test_only_changed_groups_are_copied_also_after_a_restart_or_a_restore(data, start, tmp_path):
    before = database(data, ONE).read_bytes()
    replica = start()
    assert [replica.copy_changes(), replica.copy_changes()] == [2, 0]
    assert database(data, ONE).read_bytes() == before
    play(data, TWO)
    assert start().copy_changes() == 1
    assert start(tmp_path / "new").restore() == 2
    assert start(tmp_path / "new").copy_changes() == 0
    assert games(tmp_path / "new") == {ONE: 1, TWO: 2}


def test_an_open_group_is_copied_with_its_log_and_without_waiting_for_a_writer(data, start, tmp_path):
    with closing(Store(data / "groups" / ONE)) as store:
        replica = start()
        replica.copy_changes()
        add_a_game(store)
        with store.connections.writing():
            add_a_game(store)
            assert replica.copy_changes() == 1
        assert restored(start, tmp_path) == {ONE: 2, TWO: 1}


def test_a_write_that_had_dated_the_file_but_was_not_yet_readable_is_copied_next_time(data, start, tmp_path):
    replica = start()
    dated = (time.time() + DAY,) * 2
    os.utime(database(data, ONE), dated)
    replica.copy_changes()
    play(data, ONE)
    os.utime(database(data, ONE), dated)
    replica.copy_changes()
    assert restored(start, tmp_path) == {ONE: 2, TWO: 1}


def test_an_empty_or_older_data_folder_takes_nothing_from_the_bucket(data, start, tmp_path):
    older = shutil.copytree(data, tmp_path / "older")
    play(data, ONE)
    start().copy_changes()
    for folder in (tmp_path / "lost", older):
        replica = start(folder)
        assert replica.copy_changes() == 0
        replica.erase()
    assert restored(start, tmp_path) == {ONE: 2, TWO: 1}


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda sound: b"x" * len(sound), lambda sound: sound[:8192] + b"x" * 8192 + sound[16384:]],
    ids=["emptied", "overwritten", "two pages"],
)
def test_a_damaged_group_keeps_its_good_copy_and_stops_no_other(data, start, damage):
    start().copy_changes()
    database(data, ONE).write_bytes(damage(database(data, ONE).read_bytes()))
    play(data, TWO)
    replica = start()
    assert replica.copy_changes() == 1
    assert replica.problems == [f"{ONE} was not copied. It is damaged. Its earlier copies are kept."]
    replica = start()
    assert replica.restore([ONE]) == 0
    assert "somewhere else first" in replica.problems[0]
    database(data, ONE).parent.rename(data / "damaged")
    assert replica.restore([ONE]) == 1
    assert games(data) == {ONE: 1, TWO: 2}


def test_a_damaged_copy_stops_no_other_from_being_restored(start, storage, tmp_path):
    start().copy_changes()
    (stored,) = (storage.folder / ONE).rglob("*.ltx")
    stored.write_bytes(stored.read_bytes()[:-500] + b"x" * 500)
    replica = start(tmp_path / "new")
    assert replica.restore() == 1
    assert [problem.partition(".")[0] for problem in replica.problems] == [f"{ONE} was not restored"]
    assert games(tmp_path / "new") == {TWO: 1}


def test_a_group_taken_back_to_an_earlier_day_stays_so(data, start, tmp_path):
    start().copy_changes()
    play(data, ONE)
    start().copy_changes()
    shutil.rmtree(data / "groups" / ONE)
    replica = start()
    assert replica.restore([ONE], datetime.date.today() - datetime.timedelta(3)) == 1
    replica.copy_changes()
    assert restored(start, tmp_path) == {ONE: 1, TWO: 1}


def test_an_erased_group_is_not_restored_and_its_marker_stays_until_the_bucket_has_answered(data, start, storage):
    replica = start()
    replica.copy_changes()
    shutil.rmtree(data / "groups" / ONE)
    for marker in (ONE, "aneverin", "*"):
        (data / "erased" / marker).touch()
    assert replica.restore() == 0
    storage.environment["REPLICA_SECRET"] = "wrong"
    refused = Replica(GroupFolders(data), Bucket(storage.environment))
    refused.erase()
    assert len(refused.problems) == 2
    assert (data / "erased" / ONE).exists()
    replica.erase()
    assert replica.problems == []
    assert storage.groups() == [TWO]
    assert [marker.name for marker in (data / "erased").iterdir()] == ["*"]


def test_what_the_bucket_refused_is_copied_in_the_next_round(start, storage, tmp_path):
    replica = start()
    storage.stop()
    storage.folder.parent.rename(tmp_path / "away")
    storage.start()
    assert replica.copy_changes() == 0
    assert "litestream failed" in replica.problems[0]
    storage.stop()
    (tmp_path / "away").rename(storage.folder.parent)
    storage.start()
    assert replica.copy_changes() == 2


def test_a_sleeping_group_ends_with_one_copy_and_other_files_are_left_alone(data, start, storage):
    replica = start()
    replica.copy_changes()
    play(data, ONE, seconds_ago=20 * DAY)
    replica.copy_changes()
    assert storage.groups() == [ONE, ONE, TWO]
    (storage.folder / ONE / "notes.txt").touch()
    assert start().problems == []
    assert storage.groups() == [ONE, TWO]
    assert (storage.folder / ONE / "notes.txt").exists()


def test_the_last_copy_of_a_day_is_kept_for_a_week_after_the_next():
    def at(day, hour):
        return datetime.datetime(2020, 1, day, hour, tzinfo=datetime.UTC)

    copies = [GroupCopy(ONE, time) for time in (at(1, 9), at(2, 9), at(20, 8), at(20, 9), at(21, 9))]
    assert outdated([*copies, GroupCopy(TWO, at(1, 9))], at(22, 9)) == [copies[0], copies[2]]


def test_the_command_copies_once_more_when_it_is_stopped(data, start, storage, tmp_path):
    command = [*SCOREKEEPER, "replica", "copy", "--data", data]
    with subprocess.Popen(command, cwd=ROOT, env=storage.environment, stdout=subprocess.PIPE) as copier:
        while copier.poll() is None and len(storage.groups()) < 2:
            time.sleep(0.05)
        play(data, ONE)
        copier.terminate()
        copier.communicate()
    assert copier.returncode == 0
    assert restored(start, tmp_path) == {ONE: 2, TWO: 1}


def test_the_command_names_a_group_that_it_could_not_copy_and_fails(data, storage):
    database(data, ONE).write_text("not a database")
    done = storage.replica(data, "copy", "--once")
    assert (done.returncode, done.stdout) == (2, "Copied 1 group.\n")
    assert f"{ONE} was not copied" in done.stderr


def test_restoring_from_the_wrong_folder_is_an_error(storage, tmp_path):
    storage.environment["REPLICA_PATH"] += "-mistyped"
    done = storage.replica(tmp_path / "new", "restore")
    assert done.returncode == 2
    assert "Check REPLICA_PATH" in done.stderr


@pytest.mark.parametrize(
    ("name", "value"), [("REPLICA_SECRET", ""), ("REPLICA_ENDPOINT", "127.0.0.1"), ("REPLICA_PATH", "s3://bucket")]
)
def test_a_bad_setting_is_named(storage, name, value):
    with pytest.raises(ScorekeeperError, match=name):
        Bucket({**storage.environment, name: value})


def test_the_command_can_copy_beside_the_service(start, tmp_path):
    service = start()
    assert [start().copy_changes(), service.copy_changes()] == [2, 2]
    assert restored(start, tmp_path) == {ONE: 1, TWO: 1}


def test_a_copy_that_was_on_its_way_does_not_outlive_an_erasure_by_another_copier(data, start, storage):
    command = start()
    erasing = threading.Thread(target=command.erase)

    class SlowBucket(Bucket):
        def send(self, databases):
            GroupFolders(data).erase(ONE)
            erasing.start()
            erasing.join(1)
            super().send(databases)

    assert Replica(GroupFolders(data), SlowBucket(storage.environment)).copy_changes() == 2
    erasing.join()
    assert storage.groups() == [TWO]
