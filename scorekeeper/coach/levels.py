"""The four computer players."""

from collections.abc import Sequence
from enum import StrEnum

from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.legal import legal_after
from scorekeeper.engine.rules.bids import Bid, bids_on_offer, team_bid_problem
from scorekeeper.engine.rules.table import Table

from .bidding.situation import Situation
from .bidding.suggestion import Suggestion, suggest_bid
from .playing import player
from .view import SEATS, Choice, SeatView


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


def choose_card(view: SeatView, level: Level = Level.HARD) -> Choice:
    choice = player.choose_card(view)
    return Choice(choice.card, view.table.word.put_in(choice.reason))


def choose_bid(table: Table, cards: Sequence[Card], situation: Situation, level: Level = Level.HARD) -> Suggestion:
    return suggest_bid(table, cards, situation)


def card_values(view: SeatView) -> dict[Card, float]:
    best = choose_card(view).card
    return {card: 10.0 * (card == best) for card in legal_after(view.table, view.finished, view.held, view.trick)}


def bid_values(table: Table, cards: Sequence[Card], situation: Situation, also: Bid | None = None) -> dict[Bid, float]:
    best, seat, bids = suggest_bid(table, cards, situation), situation.seat, situation.bids or (None,) * SEATS
    legal = [
        bid
        for bid in bids_on_offer(table)
        if not bid.is_blind and not team_bid_problem(table, (*bids[:seat], bid, *bids[seat + 1 :]), table.team_of(seat))
    ]
    return {bid: -10.0 * abs(bid.tricks - best.bid) for bid in (*legal, also) if bid}


def reason_for(view: SeatView, card: Card) -> str:
    choice = choose_card(view)
    return choice.reason if choice.card == card else "It keeps the better cards for later."
