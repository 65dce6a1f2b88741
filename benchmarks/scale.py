"""Pages and import with 1,000 and 10,000 stored games."""

import contextlib
import os
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil

from scorekeeper.engine.log.changes import add_ruling
from scorekeeper.engine.scoring.game import Adjustment
from scorekeeper.formats.record.reader import read_record
from scorekeeper.store import Store
from scorekeeper.store.streams import new_id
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
    "ratings": "/ratings",
    "one rating": "/ratings/player?name=ann",
    "even teams": "/ratings/teams?name=ann&name=ben&name=cal&name=dee",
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


def _ratings_after_changes(data: Path) -> None:
    """Times the first page of ratings after each kind of change, once in each of several starts of the server."""
    times = defaultdict(list)
    with contextlib.closing(Store(data)) as store:
        oldest = store.connections.value("SELECT id FROM games WHERE finished ORDER BY day, number LIMIT 1")
        for turn in range(7):
            latest = read_record(played_record(max(SIZES) + turn, 10)).game
            changes: dict[str, Callable[[], object]] = {
                "a restart": lambda: None,
                "one more game": partial(store.games.import_game, latest),
                "a correction of the oldest game": partial(_correct, store, oldest, 10 + turn),
            }
            with Server(data) as server:
                visitor = Visitor(server.port)
                time.sleep(5)  # For the backup made at start.
                for name, change in changes.items():
                    change()
                    times[name].append(milliseconds(partial(_get_ratings, visitor)))
    for name, taken in times.items():
        print(f"Ratings, first after {name}: {statistics.median(taken):.0f} ms, at worst {max(taken):.0f}")


def _correct(store: Store, game_id: str, points: int) -> None:
    stored = store.games.load(game_id)
    entry = add_ruling(stored.game, 1, Adjustment(0, points, "Added up wrong"))
    store.games.extend(stored, [entry], new_id(), "host")


def _get_ratings(visitor: Visitor) -> None:
    if visitor.get("/ratings").status != 200:
        raise RuntimeError("The ratings page failed.")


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
        stack.close()
        _ratings_after_changes(folder / f"data{max(SIZES)}")


def _report(page: str, small: float, large: float) -> None:
    print(f"{page.capitalize()}: {small:.1f} ms, then {large:.1f} ms ({large / small:.2f}x)")


if __name__ == "__main__":
    main()
