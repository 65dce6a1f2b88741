"""Kills the server at random moments in a stream of taps, and checks that what it acknowledged is there, once."""

import http.client
import random
import sqlite3
import threading
from collections import Counter
from contextlib import closing
from pathlib import Path

from tests.support.serving import Server
from tests.support.visitor import ENDLESS, Visitor, nth_tap

_TAPS_A_ROUND = 2000


def kill_while_tapping(folder: Path, kills: int) -> Counter[str]:
    rng, tally = random.Random(1), Counter[str]()
    with Server(folder) as server:
        for _ in range(kills):
            visitor = Visitor(server.port)
            game = visitor.new_game(**ENDLESS)
            visitor.get(game)
            killer = threading.Timer(rng.uniform(0.02, 0.25), server.kill)
            killer.start()
            acknowledged = _tap_until_it_dies(visitor, game)
            killer.join()
            server.start()

            survived = _stored_taps(folder, game)
            tally.update(acknowledged=acknowledged, lost=max(0, acknowledged - len(survived)))
            tally.update(saved_but_unacknowledged=len(survived) > acknowledged)
            # The phone resends the tap that was in flight, as it cannot know whether that arrived.
            Visitor(server.port).send_taps(game, acknowledged + 1, [nth_tap(acknowledged)])
            expected = [f"tap:t{index}" for index in range(acknowledged + 1)]
            tally.update(doubled_or_missing=_stored_taps(folder, game) != expected)
            with closing(sqlite3.connect(folder / "scorekeeper.db")) as db:
                tally.update(damaged=db.execute("PRAGMA integrity_check").fetchall() != [("ok",)])
    return tally


def _tap_until_it_dies(visitor: Visitor, game: str) -> int:
    for index in range(_TAPS_A_ROUND):
        try:
            if visitor.send_taps(game, index + 1, [nth_tap(index)]).json["done"] != 1:
                raise RuntimeError("A tap was refused.")
        except (OSError, http.client.HTTPException):
            return index
    return _TAPS_A_ROUND


def _stored_taps(folder: Path, game: str) -> list[str]:
    with closing(sqlite3.connect(folder / "scorekeeper.db")) as db:
        sql = "SELECT key FROM entries WHERE game = ? AND version > 1 ORDER BY version"
        return [key for (key,) in db.execute(sql, [game.rpartition("/")[2]])]
