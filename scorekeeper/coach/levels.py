"""The four computer players."""

from collections.abc import Sequence
from enum import StrEnum

from scorekeeper.engine.cards import Card
from scorekeeper.engine.rules.bids import Bid
from scorekeeper.engine.rules.table import Table

from .bidding.hard_bid import hard_bid
from .bidding.simple_bids import easy_bid, medium_bid
from .bidding.suggestion import Situation, Suggestion, beside_blind_number, bid_context
from .playing.player import easy_card, hard_card, medium_card
from .playing.reasons import reason_to_play
from .search.bids import expert_bid, values_of_bids
from .search.cards import expert_card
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


def choose_card(view: SeatView, level: Level = Level.HARD) -> Choice:
    choice = _CARD[level](view)
    return Choice(choice.card, view.table.word.put_in(choice.reason))


def choose_bid(table: Table, cards: Sequence[Card], situation: Situation, level: Level = Level.HARD) -> Suggestion:
    context = bid_context(table, cards, situation)
    return beside_blind_number(context) or _BID[level](context, cards)


def suggest_bid(table: Table, cards: Sequence[Card], situation: Situation = _NO_GAME) -> Suggestion:
    return choose_bid(table, cards, situation)


def bid_values(table: Table, cards: Sequence[Card], situation: Situation, also: Bid | None = None) -> dict[Bid, float]:
    """The points to expect, ours less theirs, from each legal bid that is not blind, and from `also`."""
    return values_of_bids(bid_context(table, cards, situation), cards, also)
