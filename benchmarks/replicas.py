"""What copying costs: Litestream left to follow every group, and `scorekeeper replica copy` in rounds."""

import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil

from scorekeeper.formats.reader import read_game
from scorekeeper.store import Store
from tests.support import ROOT
from tests.support.caddy import hosting_path
from tests.support.litestream import Storage
from tests.support.serving import SCOREKEEPER

from .measuring import cpu_seconds, played_record

FOLLOWED = (200, 500)
STORED = 10_000
PLAYING = 500
WRITES_A_SECOND = 50
SECONDS_OF_PLAY = 89
"""The machine dies just before the fourth round, when it has most to lose."""


def _model(folder: Path) -> Path:
    with closing(Store(folder)) as store:
        store.games.import_game(read_game(played_record(0, 10)).game)
        with store.connections.writing() as db:
            db.execute("CREATE TABLE writes (at REAL)")
    os.utime(store.folder.database, (time.time() - 60, time.time() - 60))
    return store.folder.database


def _database(data: Path, number: int) -> Path:
    return data / f"groups/a{number:07}/scorekeeper.db"


def _fill(data: Path, model: Path, groups: int) -> None:
    for number in range(groups):
        _database(data, number).parent.mkdir(parents=True)
        shutil.copy2(model, _database(data, number))


def _megabytes(process: psutil.Process) -> float:
    """With its children, counting the program that they share once."""
    total = 0.0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            total += each.memory_full_info().pss / 1e6
    return total


def _follow(data: Path, model: Path, groups: int) -> None:
    _fill(data, model, groups)
    watched = {"dir": str(data / "groups"), "pattern": "*.db", "recursive": True, "watch": True}
    config = data / "litestream.yml"
    config.write_text(json.dumps({"dbs": [{**watched, "replica": {"path": str(data / "replica")}}]}))
    command = ["litestream", "replicate", "-config", str(config)]
    litestream = psutil.Popen(command, env={"PATH": hosting_path()}, stdout=subprocess.DEVNULL)
    try:
        time.sleep(12)
        before = cpu_seconds(litestream.pid)
        time.sleep(8)
        cores = (cpu_seconds(litestream.pid) - before) / 8
        used = f"{litestream.num_fds():,} open files, {_megabytes(litestream):.0f} MB, {cores:.2f} of a core"
        print(f"Litestream following {groups} idle groups: {used}", flush=True)
    finally:
        litestream.kill()
        litestream.wait()


def _timed(storage: Storage, data: Path, *arguments: str) -> None:
    started = time.perf_counter()
    done = storage.replica(data, *arguments)
    if done.returncode:
        raise RuntimeError(done.stderr)
    print(f"{done.stdout.strip()} That took {time.perf_counter() - started:.1f} s.", flush=True)


def _add_sleepers(data: Path, model: Path, storage: Storage) -> None:
    """They and their copies are hard links, which saves gigabytes and minutes."""
    copied = storage.folder / _database(data, 0).parent.name
    for number in range(PLAYING, STORED):
        database = _database(data, number)
        database.parent.mkdir()
        database.hardlink_to(model)
        shutil.copytree(copied, storage.folder / database.parent.name, copy_function=os.link)
    storage.stop()
    storage.start()


def _play(data: Path, copier: psutil.Process) -> list[list[float]]:
    """Returns the times of each group's writes."""
    writes: list[list[float]] = [[] for _ in range(PLAYING)]
    memory = []
    slowest = 0.0
    cpu_before = cpu_seconds(copier.pid)
    with ExitStack() as stack:
        groups = [stack.enter_context(closing(sqlite3.connect(_database(data, n)))) for n in range(PLAYING)]
        started = time.time()
        for beat in range(SECONDS_OF_PLAY * WRITES_A_SECOND):
            time.sleep(max(0, started + beat / WRITES_A_SECOND - time.time()))
            now = time.time()
            with groups[beat % PLAYING] as group:
                group.execute("INSERT INTO writes VALUES (?)", [now])
            slowest = max(slowest, time.time() - now)
            writes[beat % PLAYING].append(now)
            if beat % 10 == 0:
                memory.append(_megabytes(copier))
        cores = (cpu_seconds(copier.pid) - cpu_before) / SECONDS_OF_PLAY
        for process in (copier, *copier.children()):
            with suppress(psutil.NoSuchProcess):
                process.kill()
    print(f"{STORED:,} groups, {PLAYING} playing: {cores:.2f} of a core, {min(memory):.0f} to {max(memory):.0f} MB")
    print(f"The slowest write took {1000 * slowest:.0f} ms.")
    return writes


def _seconds_lost(database: Path, writes: Sequence[float], died: float) -> float:
    with closing(sqlite3.connect(database)) as restored:
        kept = [at for (at,) in restored.execute("SELECT at FROM writes")]
    if kept != writes[: len(kept)]:
        raise RuntimeError("A restored group has a gap.")
    return died - writes[len(kept)] if len(kept) < len(writes) else 0


def _rounds(folder: Path, model: Path) -> None:
    data = folder / "data"
    _fill(data, model, PLAYING)
    with Storage(folder / "storage") as storage:
        _timed(storage, data, "copy", "--once")
        _add_sleepers(data, model, storage)
        command = [*SCOREKEEPER, "replica", "copy", "--data", str(data)]
        with subprocess.Popen(command, cwd=ROOT, env=storage.environment, stdout=subprocess.PIPE) as copier:
            assert copier.stdout
            started = time.perf_counter()
            copier.stdout.readline()
            print(f"Starting, with a list of every copy, took {time.perf_counter() - started:.0f} s.")
            writes = _play(data, psutil.Process(copier.pid))
        died = max(map(max, writes))
        played = [_database(data, number).parent.name for number in range(PLAYING)]
        _timed(storage, folder / "new", "restore", *played)
    lost = [_seconds_lost(_database(folder / "new", number), writes[number], died) for number in range(PLAYING)]
    print(f"After a kill, a group had lost at most {max(lost):.0f} s of play.")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        model = _model(Path(scratch, "model"))
        print(f"A group is {model.stat().st_size // 1000} KB.")
        for groups in FOLLOWED:
            _follow(Path(scratch, f"followed-{groups}"), model, groups)
        _rounds(Path(scratch), model)


if __name__ == "__main__":
    main()
