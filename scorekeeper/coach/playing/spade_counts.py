"""How many spades each seat still holds, as far as the bids of Whiz and Mirrors tell.

A count is a range, since a Whiz Nil hides its spades and other seats' passes are face down. There is one for each
seat, and a last one for the cards that were not dealt.
"""

from collections.abc import Collection

from scorekeeper.coach.view import SEATS, SeatView, partner_of
from scorekeeper.engine.cards import SPADES, SUIT_NAMES, Card
from scorekeeper.engine.rules.bid_rules import spades_bid
from scorekeeper.engine.rules.bids import nil_seats
from scorekeeper.engine.rules.passing import cards_traded

Counts = list[range]
Voids = Collection[tuple[int, str]]
"""Seats, each with a suit of which it holds no card."""


def spade_counts(view: SeatView, voids: Voids = ()) -> Counts | None:
    """None where the bids say nothing of spades, or where they cannot all be true."""
    if not view.table.rules.in_force.bid_rule.counts_spades:
        return None
    deck = view.table.deck
    played = _played_by_each(view)
    own = deck.spades_in([*view.held, *played[view.seat]])
    dealt = _adding_up_to(deck.spades, [*(_as_dealt(view, seat, own) for seat in range(SEATS)), _spare(view)])
    if dealt is None:
        return None
    counts = []
    for seat, cards in enumerate(played):
        gone = deck.spades_in(cards)
        at_first = _after_passing(view, seat, dealt[seat])
        by_the_bid = _between(at_first[0] - gone, at_first[-1] - gone)
        counts.append(_overlap(by_the_bid, _by_the_cards(view, seat, len(cards), voids)))
    return _adding_up_to(deck.spades - sum(map(deck.spades_in, played)), [*counts, dealt[SEATS]])


def _played_by_each(view: SeatView) -> list[list[Card]]:
    played: list[list[Card]] = [[] for _ in range(SEATS)]
    for trick in (*view.finished, view.current):
        for seat, card in trick.seats(view.table):
            played[seat].append(card)
    return played


def _as_dealt(view: SeatView, seat: int, own: int) -> range:
    """`own` is how many spades the view's seat had for the first trick. It trusts those more than its own bid."""
    table = view.table
    if seat == view.seat and (gained := _spades_gained(view, seat)) is not None:
        return _between(own - gained, own - gained)
    said = spades_bid(table, view.bids, seat)
    if said is None:
        return _between(0, table.tricks)
    may_stand_for_nil = said == 1 and table.rules.double_nil == "off" and nil_seats(view.bids, [partner_of(seat)])
    return _between(0 if may_stand_for_nil else said, said)


def _spare(view: SeatView) -> range:
    return _between(0, view.table.spare_cards)


def _spades_gained(view: SeatView, seat: int) -> int | None:
    """From the seat's exchange, if it had one. None where the view's seat did not see the cards."""
    if not cards_traded(view.table, view.bids, seat):
        return 0
    if not view.passed or seat not in (view.seat, partner_of(view.seat)):
        return None
    deck = view.table.deck
    gained = deck.spades_in(view.received) - deck.spades_in(view.passed)
    return gained if seat == view.seat else -gained


def _after_passing(view: SeatView, seat: int, dealt: range) -> range:
    gained = _spades_gained(view, seat)
    if gained is not None:
        return _between(dealt[0] + gained, dealt[-1] + gained)
    traded = cards_traded(view.table, view.bids, seat)
    return _between(dealt[0] - traded, dealt[-1] + traded)


def _by_the_cards(view: SeatView, seat: int, played: int, voids: Voids) -> range:
    """What is possible now, whatever the seat bid."""
    deck = view.table.deck
    if seat == view.seat:
        return _between(deck.spades_in(view.held), deck.spades_in(view.held))
    left = view.table.tricks - played
    least = deck.spades_in(view.partner_holds) if seat == partner_of(view.seat) else 0
    if all((seat, suit) in voids for suit in SUIT_NAMES if suit != SPADES):
        least = left
    return _between(least, 0 if (seat, SPADES) in voids else left)


def _adding_up_to(total: int, counts: Counts) -> Counts | None:
    """Narrows each count by what the others leave."""
    if not all(counts):
        return None
    least = sum(count[0] for count in counts)
    most = sum(count[-1] for count in counts)
    if not least <= total <= most:
        return None
    return [_overlap(count, _between(total - most + count[-1], total - least + count[0])) for count in counts]


def _between(least: int, most: int) -> range:
    return range(least, most + 1)


def _overlap(first: range, second: range) -> range:
    return range(max(first.start, second.start), min(first.stop, second.stop))
