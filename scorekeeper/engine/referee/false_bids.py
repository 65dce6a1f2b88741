"""In Whiz and Mirrors, finds the bids that cannot be the number of spades that the bidder was dealt.

Only who held which card counts. A player who shows out of spades may have reneged, so that proves no bid false.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.engine.cards import SPADES, Card
from scorekeeper.engine.play.histories import Histories
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.bid_rules import spades_bid
from scorekeeper.engine.rules.bids import Bids
from scorekeeper.engine.rules.passing import cards_traded
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count, listing


@dataclass(frozen=True)
class FalseBid:
    seat: int
    text: str
    spades: tuple[Card, ...] | None = None
    """The player's own, where they are enough to show it: too many, or else all that the player had."""


def false_bids(table: Table, bids: Bids, play: Play) -> Iterator[FalseBid]:
    """From tricks and cards shown, where it is known whose each card is."""
    for seat in _counters(table, bids):
        own = [card for trick in play.tricks for player, card in trick.seats(table) if player == seat]
        own += play.shown_by(seat)
        spades = table.deck.sorted([card for card in own if table.deck.suit[card] == SPADES])
        possible = _possible_spades(table, [len(spades)], len(own), play.cards)
        if story := _story(table, bids, seat, possible):
            are_enough = possible == [len(spades)] or len(spades) > _true_counts(table, bids, seat)[-1]
            yield FalseBid(seat, story, spades if are_enough else None)


def false_bids_in_books(histories: Histories, bids: Bids) -> Iterator[FalseBid]:
    """Those that are false in every order of play that fits the books."""
    table = histories.table
    play = histories.play
    whole_books = [book for book in histories.all if len(book.cards) == table.size]
    placed = [card for book in whole_books for card in book.cards]
    placed += [card for shown in play.shows for card in shown.cards]
    search = histories.clearing(())
    for seat in _counters(table, bids):
        shown = play.shown_by(seat)
        seen = [played + table.deck.spades_in(shown) for played in search.times_played(seat, SPADES)]
        possible = _possible_spades(table, seen, len(whole_books) + len(shown), placed)
        if story := _story(table, bids, seat, possible):
            yield FalseBid(seat, f"Any way these books were played, {story}")


def _counters(table: Table, bids: Bids) -> list[int]:
    """The seats whose bids say how many spades they have."""
    return [seat for seat in range(table.size) if spades_bid(table, bids, seat) is not None]


def _true_counts(table: Table, bids: Bids, seat: int) -> range:
    """How many spades an honest bidder can hold in play. Each card passed or received may be one."""
    said = spades_bid(table, bids, seat) or 0
    traded = cards_traded(table, bids, seat)
    return range(said - traded, said + traded + 1)


def _possible_spades(table: Table, seen: Collection[int], known: int, placed: Sequence[Card]) -> list[int]:
    """How many a seat can have had, if one of `seen` is the number among its `known` cards.

    The rest of its cards come from those of the deck that are not `placed`.
    """
    spades_out = table.deck.spades - table.deck.spades_in(placed)
    others_out = table.deck.size - len(placed) - spades_out
    unknown = table.tricks - known
    more = range(max(0, unknown - others_out), min(unknown, spades_out) + 1)
    return sorted({spades + extra for spades in seen for extra in more})


def _story(table: Table, bids: Bids, seat: int, possible: Sequence[int]) -> str:
    """Why the bid is false, or "" if it may be true."""
    true_counts = _true_counts(table, bids, seat)
    if not possible or any(spades in true_counts for spades in possible):
        return ""
    if possible == [0]:
        had = "no spades"
    elif len(possible) == 1:
        had = count(possible[0], "spade")
    elif possible[0] > true_counts[-1]:
        had = f"at least {count(possible[0], 'spade')}"
    elif possible[-1] < true_counts[0]:
        had = f"at most {count(possible[-1], 'spade')}"
    else:
        had = f"{listing([str(spades) for spades in possible], 'or')} spades"
    story = f"{table.players[seat]} bid {bids[seat]}, but had {had}."
    traded = cards_traded(table, bids, seat)
    return f"{story} Passing {count(traded, 'card')} can't account for that." if traded else story
