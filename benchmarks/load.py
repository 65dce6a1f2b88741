"""50 tables and 200 phones polling, with ten entries a second and scorecards printing, for a minute."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.support.serving import Server
from tests.support.visitor import ENDLESS, Reply, Visitor, nth_tap

from .measuring import megabytes, on_a_beat, p95

TABLES, ENTRIES_A_SECOND, SECONDS = 50, 10, 60
_LINKS_AT_A_TABLE = ("keep", "watch", "watch", "watch")
_HEAD_START = 35
"""Taps already in each game, so that the pages are those of mid-game."""


def _follow(visitor: Visitor, game: str) -> list[float]:
    seen = b""

    def poll(beat: int) -> Reply:
        nonlocal seen
        reply = visitor.get(f"{game}/version")
        changed, seen = reply.body != seen, reply.body
        return visitor.get(game, in_the_background=True) if changed and reply.status == 200 else reply

    return on_a_beat(0.9, SECONDS, poll)


def _enter(visitor: Visitor, game: str, beat: int) -> Reply:
    index = _HEAD_START + beat
    reply = visitor.send_taps(game, index + 1, [nth_tap(index)])
    if reply.status == 200 and reply.json["done"] != 1:
        raise RuntimeError("An entry was not saved.")
    return reply


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), "--lan") as server:
        host = Visitor(server.port, server.host_path)
        games = [host.new_game(**ENDLESS) for _ in range(TABLES)]
        links = {game: host.links(game) for game in games}
        keepers = [Visitor(server.port, links[game]["keep"]) for game in games]
        for keeper, game in zip(keepers, games, strict=True):
            keeper.send_taps(game, 1, [nth_tap(index) for index in range(_HEAD_START)])
        phones = [(Visitor(server.port, links[game][role]), game) for game in games for role in _LINKS_AT_A_TABLE]
        with ThreadPoolExecutor(len(phones) + TABLES + 1) as pool:
            polls = [pool.submit(_follow, *phone) for phone in phones]
            entries = [
                pool.submit(on_a_beat, TABLES / ENTRIES_A_SECOND, SECONDS, partial(_enter, *table))
                for table in zip(keepers, games, strict=True)
            ]
            prints = pool.submit(on_a_beat, 1, SECONDS, lambda beat: host.get(f"{games[beat % TABLES]}/scorecard.pdf"))
            memory = 0.0
            for _ in range(SECONDS):
                time.sleep(1)
                memory = max(memory, megabytes(server.process.pid))
        entered, polled = ([taken for job in jobs for taken in job.result()] for jobs in (entries, polls))
        print(
            f"Load: {len(entered)} entries, {len(polled)} polls and {len(prints.result())} scorecards, with no errors"
        )
        print(f"  entry median {statistics.median(entered):.0f} ms, p95 {p95(entered):.0f} ms")
        print(f"  poll p95 {p95(polled):.0f} ms; peak memory, PDF worker included: {memory:.0f} MB")


if __name__ == "__main__":
    main()
