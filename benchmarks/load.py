"""50 tables and 200 open pages, with ten entries a second and scorecards printing, for a minute."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path

from tests.support.serving import Server
from tests.support.visitor import ENDLESS, Reply, Visitor, nth_tap

from .measuring import on_a_beat, p95, usage_during
from .phones import OpenPage

TABLES = 50
ENTRIES_A_SECOND = 10
SECONDS = 60
_LINKS_AT_A_TABLE = ("keep", "watch", "watch", "watch")
_HEAD_START = 35
"""Taps already in each game, so that the pages are those of mid-game."""


def _enter(visitor: Visitor, game: str, beat: int) -> Reply:
    index = _HEAD_START + beat
    reply = visitor.send_taps(game, [nth_tap(index)])
    if reply.status == 200 and reply.json["clash"]:
        raise RuntimeError("An entry was not saved.")
    return reply


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), "--lan") as server:
        host = Visitor(server.port, server.host_path)
        games = [host.new_game(**ENDLESS) for _ in range(TABLES)]
        links = {game: host.links(game) for game in games}
        keepers = [Visitor(server.port, links[game]["keep"]) for game in games]
        for keeper, game in zip(keepers, games, strict=True):
            keeper.send_taps(game, [nth_tap(index) for index in range(_HEAD_START)])
        pages = []
        for game in games:
            pages += [OpenPage(server.port, links[game][role]) for role in _LINKS_AT_A_TABLE]
        with ThreadPoolExecutor(TABLES + 1) as pool:
            entries = [
                pool.submit(on_a_beat, TABLES / ENTRIES_A_SECOND, SECONDS, partial(_enter, keeper, game))
                for keeper, game in zip(keepers, games, strict=True)
            ]
            prints = pool.submit(on_a_beat, 1, SECONDS, lambda beat: host.get(f"{games[beat % TABLES]}/scorecard.pdf"))
            usage = usage_during(server.process.pid, entries)
        time.sleep(1)
        entered = list(chain.from_iterable(job.result() for job in entries))
        fetched = list(chain.from_iterable(page.fetch_times() for page in pages))
        print(f"Load: {len(entered)} entries, {len(fetched)} redraws and {len(prints.result())} scorecards, no errors")
        print(f"  entry median {statistics.median(entered):.0f} ms, p95 {p95(entered):.0f} ms")
        print(f"  redraw p95 {p95(fetched):.0f} ms; {usage}")


if __name__ == "__main__":
    main()
