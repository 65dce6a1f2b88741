"""The cards that a Nil bidder and their partner trade once all the bids are in."""

from dataclasses import dataclass

from .bids import BLIND_NIL, Bids, nil_seats
from .table import Table


@dataclass(frozen=True)
class Exchange:
    """The bidder passes first. The partner looks at those cards, and then passes as many back."""

    bidder: int
    partner: int
    """In a team of three, the next partner to the bidder's left."""
    cards: int


def exchanges(table: Table, bids: Bids) -> list[Exchange]:
    """Returns those that these bids call for, team by team. There are none until everybody has bid."""
    rules = table.rules
    if not (rules.has_partners and bids and all(bids)):
        return []
    found = []
    for seats in table.teams:
        nils = nil_seats(bids, seats)
        if len(nils) != 1:
            continue
        bidder = nils[0]
        cards = rules.blind_nil_pass if bids[bidder] == BLIND_NIL else rules.nil_pass
        if cards:
            found.append(Exchange(bidder, table.left_of(bidder, len(table.teams)), min(cards, table.tricks)))
    return found


def cards_traded(table: Table, bids: Bids, seat: int) -> int:
    """Returns how many cards the seat passes, which is also how many it gets."""
    return sum(each.cards for each in exchanges(table, bids) if seat in (each.bidder, each.partner))
