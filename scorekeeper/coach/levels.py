"""The four computer players."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from scorekeeper.engine.cards import Card, card_name
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.bids import NIL, Bid, Bids, nil_seats
from scorekeeper.engine.rules.passing import cards_traded
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import listing

from .bidding.forced_bid import forced_bid
from .bidding.hard_bid import hard_bid
from .bidding.passes import Pass, easy_pass, explained, hard_pass, medium_pass
from .bidding.simple_bids import easy_bid, medium_bid
from .bidding.suggestion import Situation, Suggestion, bid_context
from .playing.player import easy_card, hard_card, medium_card
from .playing.reasons import reason_to_play
from .search.bids import expert_bid, values_of_bids
from .search.cards import expert_card
from .search.passes import expert_pass
from .view import Choice, SeatView

_NO_GAME = Situation()


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


def _medium_choice(view: SeatView) -> Choice:
    card = medium_card(view)
    return Choice(card, reason_to_play(view, card))


_CARD = {Level.EASY: easy_card, Level.MEDIUM: _medium_choice, Level.HARD: hard_card, Level.EXPERT: expert_card}
_BID = {Level.EASY: easy_bid, Level.MEDIUM: medium_bid, Level.HARD: hard_bid, Level.EXPERT: expert_bid}
_PASS_BY_RULE_OF_THUMB = {Level.EASY: easy_pass, Level.MEDIUM: medium_pass, Level.HARD: hard_pass}


def choose_card(view: SeatView, level: Level = Level.HARD) -> Choice:
    choice = _CARD[level](view)
    return Choice(choice.card, view.table.word.put_in(choice.reason))


def choose_bid(table: Table, cards: Sequence[Card], situation: Situation, level: Level = Level.HARD) -> Suggestion:
    context = bid_context(table, cards, situation)
    return forced_bid(context) or _BID[level](context, cards)


def choose_pass(
    table: Table, seat: int, held: Sequence[Card], bids: Bids, level: Level, received: Sequence[Card] = ()
) -> Pass:
    """For a Nil bidder, or for the partner who passes back, whose `held` includes what it `received`."""
    size = cards_traded(table, bids, seat)
    if not size:
        raise ScorekeeperError("With these bids, this seat has no cards to pass.")
    is_bidder = bool(nil_seats(bids, [seat]))
    if level == Level.EXPERT:
        cards = expert_pass(SeatView(table, seat, tuple(held), bids=bids, received=tuple(received)), size, is_bidder)
    else:
        cards = _PASS_BY_RULE_OF_THUMB[level](table.deck, held, size, is_bidder)
    return explained(table.deck, cards, is_bidder)


def suggest_bid(table: Table, cards: Sequence[Card], situation: Situation = _NO_GAME) -> Suggestion:
    """Hard's bid. With a Nil that will pass cards, the first reason says which."""
    suggestion = choose_bid(table, cards, situation)
    size = bid_context(table, cards, situation).cards_traded(NIL) if suggestion.is_nil else 0
    if not size:
        return suggestion
    names = [f"the {card_name(card)}" for card in hard_pass(table.deck, cards, size, is_bidder=True)]
    advice = f"Once everybody has bid, pass your partner {listing(names)}."
    return replace(suggestion, reasons=(advice, *suggestion.reasons))


def bid_values(table: Table, cards: Sequence[Card], situation: Situation, also: Bid | None = None) -> dict[Bid, float]:
    """The points to expect, ours less theirs, from each legal bid that is not blind, and from `also`."""
    return values_of_bids(bid_context(table, cards, situation), cards, also)
