"""Pages and import with 1,000 and 10,000 stored games."""

import contextlib
import os
import statistics
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil

from scorekeeper.store import Store
from scorekeeper.store.summaries import rebuild_summaries
from tests.support import ROOT
from tests.support.serving import SCOREKEEPER, Server
from tests.support.visitor import Visitor

from .measuring import first_draw, medians, megabytes, milliseconds, played_record

SIZES = (1_000, 10_000)
PAGES = {
    "home": "/",
    "history": "/history",
    "history, searched": "/history?q=ann+2020&page=3",
    "all players": "/players",
    "one player": "/players/statistics?name=ann",
    "one partnership": "/players/statistics?name=ann&name=cal",
    "a month's review": "/review?period=2020-03",
    "a year's review": "/review?period=2020",
    "new game": "/games/new",
}


def _record(seed: int) -> str:
    """One game in fifty is left unfinished, so that the home page lists as many at either size."""
    record = played_record(seed, 10)
    return record.rpartition("Took")[0] if seed % 50 == 49 else record


def _import(folder: Path, games: int) -> None:
    command = [*SCOREKEEPER, "import", "--data", f"data{games}", *(f"{seed}.spades" for seed in range(games))]
    started, memory = time.perf_counter(), 0.0
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                memory = max(memory, megabytes(process.pid))
            time.sleep(0.1)
    if process.returncode:
        raise RuntimeError("The import failed.")
    seconds = time.perf_counter() - started
    print(f"Importing {games:,} games: {seconds:.1f} s ({1000 * seconds / games:.1f} ms a game), peak {memory:.0f} MB")


def _upgrade(data: Path) -> None:
    with contextlib.closing(Store(data)) as store, store.connections.writing() as db:
        print(f"  the rebuild that ends an upgrade: {milliseconds(partial(rebuild_summaries, db)) / 1000:.1f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, contextlib.ExitStack() as stack:
        folder, visitors = Path(name), {}
        for seed in range(max(SIZES)):
            (folder / f"{seed}.spades").write_text(_record(seed))
        for games in SIZES:
            _import(folder, games)
            _upgrade(folder / f"data{games}")
        # Only now, as a connection left idle through the long import would be closed.
        for games in SIZES:
            started = time.perf_counter()
            visitors[games] = Visitor(stack.enter_context(Server(folder / f"data{games}")).port)
            print(f"Start to first page with {games:,} games: {time.perf_counter() - started:.2f} s")
        time.sleep(5)  # The backup made at start would slow the larger one alone.
        for page, path in PAGES.items():
            jobs = {str(games): partial(visitors[games].get, path) for games in SIZES}
            if any(job().status != 200 for job in jobs.values()):
                raise RuntimeError(f"The {page} page failed.")
            _report(page, *medians(300 if page == "home" else 20, jobs).values())
        # Last, because each turn adds a game.
        turns = [[first_draw(visitors[games]) for games in SIZES] for _ in range(100)]
        _report("game page, first after an entry", *map(statistics.median, zip(*turns, strict=True)))


def _report(page: str, small: float, large: float) -> None:
    print(f"{page.capitalize()}: {small:.1f} ms, then {large:.1f} ms ({large / small:.2f}x)")


if __name__ == "__main__":
    main()
