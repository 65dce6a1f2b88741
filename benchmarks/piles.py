"""How fast piles are judged, how much they prove, and how much the questions help."""

import os
import random
import statistics
from dataclasses import replace
from functools import partial

from scorekeeper.engine.play.books import Books
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.referee.findings import FindingKind
from scorekeeper.engine.referee.piles.verdict import BooksVerdict, judge_books
from scorekeeper.engine.rules.bid_rules import true_bids
from scorekeeper.engine.rules.bids import Bid
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.setting_types import TeamShape
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table, unnamed_seats
from scorekeeper.engine.scoring.game import Hand
from tests.support.deals import cards_dealt, piles_of, play_with_a_renege, random_play, true_answer

from .measuring import megabytes, milliseconds, p95

_DEALER = 0


def _judged(table: Table, piles: Play) -> BooksVerdict:
    """As the page does it: the verdict, its proof and the next question."""
    return judge_books(table, _DEALER, Hand(play=piles), ())


def _report(name: str, table: Table, hands: list[Play]) -> None:
    verdicts: list[BooksVerdict] = []

    def judge(piles: Play) -> None:
        verdicts.append(_judged(table, piles))

    times = [milliseconds(partial(judge, piles)) / 1000 for piles in hands]
    spread = f"p95 {p95(times):.2f} s, " if len(hands) > 20 else ""
    print(f"{name}, {len(hands)} hands: median {statistics.median(times):.2f} s, {spread}slowest {max(times):.2f} s")
    guilts = [verdict.guilt for verdict in verdicts]
    proved = [sum(bool(getattr(guilt, part)) for guilt in guilts) for part in ("renege", "teams", "seats")]
    unsettled = sum(guilt.seats is None for guilt in guilts)
    print(f"  proved: a renege {proved[0]}, its team {proved[1]}, its seat {proved[2]}; not settled {unsettled}")


def _questions_needed(table: Table, play: Play, piles: Play) -> int:
    books = piles.books or Books(())
    while question := _judged(table, replace(piles, books=books)).question:
        books = replace(books, facts=(*books.facts, true_answer(table, play, books, question)))
    if not _judged(table, replace(piles, books=books)).guilt.seats:
        raise RuntimeError("The questions ran out before the player was named.")
    return len(books.facts)


def _report_false_bids(name: str, rng: random.Random, *, is_shuffled: bool) -> None:
    """In each hand of Whiz one player bids one spade too many or too few, and the others bid truly."""
    table = Table(rules=PRESETS["whiz"].rules)
    accused: list[list[int | None]] = []
    liars = []
    times = []

    def judge(hand: Hand) -> None:
        findings = judge_books(table, _DEALER, hand, ()).review.findings
        accused.append([found.seat for found in findings if found.kind == FindingKind.FALSE_BID])

    for _ in range(300):
        play = random_play(rng, table, _DEALER)
        bids = [true_bids(table, cards)[0] for cards in cards_dealt(table, play)]
        liar = rng.randrange(table.size)
        spades = bids[liar].tricks
        bids[liar] = Bid("number", spades + (rng.choice([-1, 1]) if spades > 1 else 1))
        liars.append(liar)
        piles = piles_of(table, play.tricks, rng if is_shuffled else None)
        times.append(milliseconds(partial(judge, Hand(tuple(bids), play=piles))) / 1000)
    proved = sum(liar in seats for liar, seats in zip(liars, accused, strict=True))
    innocent = sum(map(len, accused)) - proved
    print(f"{name}, a bid off by one, 300 hands: p95 {p95(times):.2f} s; proved {proved}; innocent accused {innocent}")


def main() -> None:
    rng, table = random.Random(2), Table()
    cheated = [play_with_a_renege(rng, table, _DEALER)[0] for _ in range(300)]
    shuffled = [piles_of(table, play.tricks, rng) for play in cheated]
    clean = [piles_of(table, random_play(rng, table, _DEALER).tricks, rng) for _ in range(300)]
    _report("Shuffled, one renege", table, shuffled)
    _report("Shuffled, clean", table, clean)
    _report("In order, one renege", table, [piles_of(table, play.tricks) for play in cheated])
    needed = [_questions_needed(table, play, piles) for play, piles in zip(cheated[:100], shuffled, strict=False)]
    print(f"True answers until the player is named, 100 hands: median {statistics.median(needed)}, most {max(needed)}")
    _report_false_bids("In order", random.Random(3), is_shuffled=False)
    _report_false_bids("Shuffled", random.Random(3), is_shuffled=True)

    largest = Table(unnamed_seats(6), Rules(teams=TeamShape.SOLO, decks=2))
    plays = [play_with_a_renege(rng, largest, _DEALER)[0] for _ in range(10)]
    _report("Six alone with two decks, shuffled", largest, [piles_of(largest, play.tricks, rng) for play in plays])
    print(f"  memory after those searches: {megabytes(os.getpid()):.0f} MB")


if __name__ == "__main__":
    main()
