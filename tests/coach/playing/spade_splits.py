"""Every way that the spades may lie in Whiz or Mirrors, found by trying them all. It uses none of the coach's code."""

from itertools import product

from scorekeeper.engine.rules.bid_rules import spades_bid
from scorekeeper.engine.rules.passing import cards_traded


def played_by(view, seat):
    tricks = (*view.finished, view.current)
    return [card for trick in tricks for player, card in trick.seats(view.table) if player == seat]


def cards_left(view, seat):
    return view.table.tricks - len(played_by(view, seat))


def splits_of_the_spades(view, voids, with_partner):
    """Each is every seat's spades now. It is for a deck with no spare cards, and a seat that knows its own pass."""
    deck = view.table.deck
    if not view.table.rules.bid_rule.counts_spades:
        return []
    gone = [deck.spades_in(played_by(view, seat)) for seat in range(4)]
    options = [_spades_by_the_cards(view, seat, voids, with_partner) for seat in range(4)]
    splits = [split for split in product(*options) if sum(split) + sum(gone) == deck.spades]
    return [
        split for split in splits if _fits_the_bids(view, [now + out for now, out in zip(split, gone, strict=True)])
    ]


def _spades_by_the_cards(view, seat, voids, with_partner):
    deck = view.table.deck
    if seat == view.seat:
        return [deck.spades_in(view.held)]
    if (seat, "S") in voids:
        return [0]
    if all((seat, suit) in voids for suit in "HCD"):
        return [cards_left(view, seat)]
    least = deck.spades_in(with_partner) if seat == (view.seat + 2) % 4 else 0
    return range(least, cards_left(view, seat) + 1)


def _fits_the_bids(view, after_passing):
    deck = view.table.deck
    ours = deck.spades_in(view.received) - deck.spades_in(view.passed)
    traded = cards_traded(view.table, view.bids, (view.seat + 1) % 4)
    for theirs in range(-traded, traded + 1):
        gains = (ours, theirs, -ours, -theirs)
        dealt = [after_passing[seat] - gains[(seat - view.seat) % 4] for seat in range(4)]
        if all(_may_have_bid_on(view, seat, spades) for seat, spades in enumerate(dealt)):
            return True
    return False


def _may_have_bid_on(view, seat, spades):
    said = spades_bid(view.table, view.bids, seat)
    cannot_bid_nil = view.table.rules.double_nil == "off" and view.bids[(seat + 2) % 4].is_nil
    return spades >= 0 and (said in (None, spades) or (cannot_bid_nil and (said, spades) == (1, 0)))
