"""What the bids so far say about each hand, and so how many tricks each seat should take."""

import math

from scorekeeper.coach.view import SEATS, partner_of
from scorekeeper.engine.cards import SPADES
from scorekeeper.engine.rules.bid_rules import spades_bid
from scorekeeper.engine.rules.bids import WITH_PARTNER, Bids, contract_of, nil_seats
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.table import Table

from .holding import holding_of
from .suggestion import BidContext

CUSHION = 0.5
"""How many tricks more than its bid a hand is taken to be worth."""
WORTH_OF_A_PASSED_CARD = 0.6
"""In tricks, to the partner of a Nil."""
# A hand that has not bid is this many times as uncertain as one that has.
_DOUBT_WITHOUT_A_BID = 6
_DOUBT_WITH_A_COUNT_OF_SPADES = 3
_WORTH_OF_A_SPADE = 0.72

# In Suicide a number is for the whole team: it is this far under the team's tricks, and over its own hand's count.
_TEAMS_CUSHION = 1.0
_LENT_BY_A_NIL = 1.3
# The first of a pair takes the Nil on a hand that is weaker than most, by this many tricks.
_WEAKNESS_OF_A_NIL = 0.7
_TRUST_IN_THEIR_BID = 0.4


def tricks_promised(table: Table, bids: Bids, seat: int) -> float | None:
    """What a seat's bid says its hand is worth. A blind or forced bid says nothing, and a team's figure is shared."""
    rules = table.rules.in_force
    bid = bids[seat]
    partners = bids[partner_of(seat)]
    if bid is None or bid.is_blind or rules.bid_rule == BidRule.MIRRORS:
        return None
    if rules.bid_rule == BidRule.WHIZ and not bid.is_nil:
        return None
    if rules.bid_rule == BidRule.SUICIDE:
        return bid.tricks - _LENT_BY_A_NIL if bid.tricks > rules.board else None
    if bid == WITH_PARTNER:
        return partners.tricks / 2 + CUSHION if partners and partners.kind == "number" else None
    return (bid.tricks / 2 if partners == WITH_PARTNER else bid.tricks) + CUSHION


def expected_spades(context: BidContext) -> list[float]:
    """For each seat. Those who have not said share the rest, and counts that cannot all be true are not believed."""
    table = context.table
    own = table.deck.spades_in(context.cards)
    known = {context.seat: own} | _spades_said(context)
    left = table.deck.spades - sum(known.values())
    room = (SEATS - len(known)) * table.tricks + table.spare_cards
    if not 0 <= left <= room:
        known = {context.seat: own}
        left = table.deck.spades - own
        room = table.deck.size - table.tricks
    return [known[seat] if seat in known else left * table.tricks / room for seat in range(SEATS)]


def _spades_said(context: BidContext) -> dict[int, int]:
    said = {seat: spades_bid(context.table, context.bids, seat) for seat in range(SEATS)}
    return {seat: spades for seat, spades in said.items() if spades is not None}


def expected_tricks(context: BidContext, count: float) -> list[float]:
    """For each seat, if it bids a number. `count` is the bidder's own.

    Tricks that nobody claims, or that are claimed twice, go mostly to the hands of which least is known.
    """
    if context.rules.bid_rule == BidRule.SUICIDE:
        ours = _team_tricks_in_suicide(context, count)
        return [ours if seat % 2 == context.team else context.table.tricks - ours for seat in range(SEATS)]
    claims, doubts = zip(*(_claim(context, seat, count) for seat in range(SEATS)), strict=True)
    unclaimed = context.table.tricks - math.fsum(claims)
    return [max(0.0, claim + unclaimed * doubt / sum(doubts)) for claim, doubt in zip(claims, doubts, strict=True)]


def _claim(context: BidContext, seat: int, count: float) -> tuple[float, int]:
    """A seat's tricks by its own showing, and how uncertain they are."""
    if seat == context.seat:
        return count, 1
    if nil_seats(context.bids, [seat]):
        return 0.0, 0
    if (promised := tricks_promised(context.table, context.bids, seat)) is not None:
        return promised, 1
    # The count already allows for average cards in the other hands.
    average = (context.table.tricks - count) / (SEATS - 1)
    if not context.rules.bid_rule.counts_spades:
        return average, _DOUBT_WITHOUT_A_BID
    spades = expected_spades(context)
    usual = (math.fsum(spades) - spades[context.seat]) / (SEATS - 1)
    return max(0.0, average + _WORTH_OF_A_SPADE * (spades[seat] - usual)), _DOUBT_WITH_A_COUNT_OF_SPADES


def team_tricks(table: Table, count: float) -> float:
    """What a hand of this count takes together with an average partner."""
    return count + (table.tricks - count) / (SEATS - 1)


def _team_tricks_in_suicide(context: BidContext, count: float) -> float:
    """The partner who bids the number takes nearly all of them. They are never fewer than its sure spades."""
    table = context.table
    ours = team_tricks(table, count) - (_WEAKNESS_OF_A_NIL if context.partner_is_nil else 0)
    opponents = table.teams[1 - context.team]
    theirs = table.tricks - ours
    if their_bid := contract_of(context.bids, opponents):
        claimed = their_bid + _TEAMS_CUSHION
        theirs = claimed if their_bid > context.rules.board else min(claimed, theirs)
    elif nil_seats(context.bids, opponents):
        theirs -= _WEAKNESS_OF_A_NIL
    ours += _TRUST_IN_THEIR_BID * (table.tricks - ours - theirs)
    return min(table.tricks, max(holding_of(table.deck, SPADES, context.cards).sure_tricks, ours))
