"""Kills the server at random moments in a stream of taps, and checks that what it acknowledged is there, once."""

import http.client
import random
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from scorekeeper.store import Store
from tests.support.forked import ForkedServer
from tests.support.hosted import ForkedHost, GroupVisitor
from tests.support.visitor import ENDLESS, Visitor, nth_tap

_TAPS_A_ROUND = 2000


def kill_while_tapping(folder: Path, kills: int) -> Counter[str]:
    rng, tally = random.Random(1), Counter[str]()
    with ForkedServer(folder) as server:
        for _ in range(kills):
            visitor = Visitor(server.port)
            game = visitor.new_game(**ENDLESS)
            visitor.get(game)
            killer = threading.Timer(rng.uniform(0.02, 0.25), server.kill)
            killer.start()
            acknowledged = _tap_until_it_dies(visitor, game)
            killer.join()
            server.start()
            _check_after_a_kill(folder, Visitor(server.port), game, acknowledged, tally)
    return tally


def kill_host_while_tapping(data: Path, kills: int, groups: int) -> Counter[str]:
    """All the groups tap at once. Their phones keep their cookies through every kill."""
    rng = random.Random(1)
    tally = Counter[str]()
    with ForkedHost(data) as server, ThreadPoolExecutor(groups) as pool:
        visitors = [GroupVisitor(server.port) for _ in range(groups)]
        for visitor in visitors:
            visitor.get(visitor.new_group(**ENDLESS))
        for _ in range(kills):
            games = [visitor.new_game(**ENDLESS) for visitor in visitors]
            tapping = pool.map(_tap_until_it_dies, visitors, games)
            time.sleep(rng.uniform(0.05, 0.4))
            server.kill()
            counts = list(tapping)
            server.start()
            for visitor, game, acknowledged in zip(visitors, games, counts, strict=True):
                visitor.connection.close()
                folder = data / "groups" / visitor.root.removeprefix("/g/")
                _check_after_a_kill(folder, visitor, game, acknowledged, tally)
    return tally


def _check_after_a_kill(folder: Path, visitor: Visitor, game: str, acknowledged: int, tally: Counter[str]) -> None:
    # The server is the first to open what the kill left.
    visitor.get(game)
    survived = _stored_taps(folder, game)
    tally.update(acknowledged=acknowledged, lost=max(0, acknowledged - len(survived)))
    tally.update(saved_but_unacknowledged=len(survived) > acknowledged)
    # The phone resends the tap that was in flight, as it cannot know whether that arrived.
    visitor.send_taps(game, [nth_tap(acknowledged)])
    expected = [f"tap:t{index}" for index in range(acknowledged + 1)]
    tally.update(doubled_or_missing=_stored_taps(folder, game) != expected)
    with closing(sqlite3.connect(folder / "scorekeeper.db")) as db:
        tally.update(damaged=db.execute("PRAGMA integrity_check").fetchall() != [("ok",)])


def _tap_until_it_dies(visitor: Visitor, game: str) -> int:
    for index in range(_TAPS_A_ROUND):
        try:
            if visitor.send_taps(game, [nth_tap(index)]).json["clash"]:
                raise RuntimeError("A tap was refused.")
        except (OSError, http.client.HTTPException):
            return index
    return _TAPS_A_ROUND


def _stored_taps(folder: Path, game: str) -> list[str]:
    with closing(sqlite3.connect(folder / "scorekeeper.db")) as db:
        sql = "SELECT key FROM entries WHERE game = ? AND version > 1 ORDER BY version"
        return [key for (key,) in db.execute(sql, [game.rpartition("/")[2]])]


def kill_while_drawing(folder: Path, kills: int, teams: int) -> Counter[str]:
    """Each kill falls at a random moment while a round's last slip is being saved, and the next round drawn."""
    rng, tally = random.Random(1), Counter[str]()
    with ForkedServer(folder) as server:
        event = Visitor(server.port).new_event(teams, format="games", rounds=min(50, kills + 2))
        longest = 0.0
        for kill in range(kills + 1):
            visitor = Visitor(server.port)
            *others, last = visitor.matches_at_tables(event)
            for match in others:
                visitor.post(match, score0=500, score1=rng.randrange(400))
            before, began = _state_of(folder, event), time.perf_counter()
            if kill == 0:
                visitor.post(last, score0=500, score1=1)
                longest = time.perf_counter() - began
                continue
            killer = threading.Timer(rng.uniform(0, 2 * longest), server.kill)
            killer.start()
            is_acknowledged = False
            with suppress(OSError, http.client.HTTPException):
                is_acknowledged = visitor.post(last, score0=500, score1=1).status == 303
            killer.join()
            server.start()
            after, whole = _state_of(folder, event), (before[0] + teams // 2, teams // 2, before[2] + 1)
            outcome = "whole" if after == whole else "none" if after == before and not is_acknowledged else "broken"
            tally.update([outcome])
    return tally


def _state_of(folder: Path, event: str) -> tuple[int, int, int]:
    """Its matches, those of them at tables, and the games that are stored."""
    with closing(Store(folder)) as store:
        now = store.events.load(event.rpartition("/")[2]).event
        return len(now.matches), len(now.at_tables), len(store.listings.all_ids())
