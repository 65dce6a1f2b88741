"""How fast whole hands are checked and claims are judged."""

import os
import random
import statistics
from functools import partial

import scorekeeper
from scorekeeper.engine.play.position import deal
from scorekeeper.engine.referee.claims import judge_claim
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.formats.record.writer import write_record
from tests.support.deals import claim_of, random_play

from .measuring import megabytes, milliseconds, p95


def main() -> None:
    rng, table = random.Random(1), Table()
    games = [
        Game(table, 3, tuple(Hand(play=random_play(rng, table, (3 + n) % 4)) for n in range(20))) for _ in range(100)
    ]
    records = [write_record(game) for game in games]
    taken = milliseconds(lambda: [scorekeeper.check(record) for record in records])
    print(f"Whole hands read and checked: {2000 / taken * 1000:,.0f} a second")

    for each, endings in ((8, 300), (13, 5)):
        claims = [
            claim_of(deal(rng, table, each), rng.randrange(4), (), each < 13 and rng.random() < 0.7, rng.randrange(4))
            for _ in range(endings)
        ]
        times = [milliseconds(partial(judge_claim, table, (claim.lead or 0) - 1, claim)) / 1000 for claim in claims]
        spread = f"median {statistics.median(times):.2f} s, p95 {p95(times):.2f} s, " if endings > 20 else ""
        print(f"Claims with {each} cards each, {endings} endings: {spread}slowest {max(times):.2f} s")
    print(f"  memory after those searches: {megabytes(os.getpid()):.0f} MB")


if __name__ == "__main__":
    main()
