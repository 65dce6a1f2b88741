"""Players that exist only to be measured against."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from scorekeeper.coach import SeatView, Situation
from scorekeeper.coach.view import partner_of
from scorekeeper.engine.cards import SPADES, Card
from scorekeeper.engine.play.legal import legal_after
from scorekeeper.engine.rules.bids import Bid
from scorekeeper.engine.rules.passing import cards_traded
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.table import Table
from tests.support.computer_games import Computer


@dataclass(frozen=True)
class Shifted(Computer):
    """Hard, in a team whose contract is `by` more. The later partner to bid moves, so the other cannot undo it."""

    by: int = 0

    def bid(self, table: Table, cards: Sequence[Card], situation: Situation) -> Bid:
        bid = super().bid(table, cards, situation)
        if bid.is_nil or situation.bids[partner_of(situation.seat)] is None:
            return bid
        return Bid("number", min(table.tricks, max(1, bid.tricks + self.by)))


class RandomPlayer(Computer):
    """Bids as Hard does, and plays any legal card."""

    def card(self, view: SeatView) -> Card:
        return random.Random(f"{view.held}{view.trick}").choice(_legal(view))


class CheapWinner(Computer):
    """Bids as Hard does. Wins as cheaply as it can, else plays lowest; a lead wins if it is its suit's highest."""

    def card(self, view: SeatView) -> Card:
        deck = view.table.deck
        cards = sorted(_legal(view), key=lambda card: (deck.suit[card] == SPADES, deck.rank[card]))
        if view.trick:
            rivals = [view.trick[deck.winning_place(view.trick)]]
            winners = [card for card in cards if deck.beats(card, rivals[0])]
        else:
            gone = {card for trick in view.finished for card in trick.cards}.union(view.held)
            rivals = [card for card in deck.cards if card not in gone]
            winners = [
                card
                for card in cards
                if not any(deck.suit[rival] == deck.suit[card] and deck.beats(rival, card) for rival in rivals)
            ]
        return (winners or cards)[0]


class RandomPasser(Computer):
    """Hard, but it passes any cards."""

    def passes(self, view: SeatView) -> tuple[Card, ...]:
        size = cards_traded(view.table, view.bids, view.seat)
        return tuple(random.Random(f"{view.held}").sample(view.held, size))


class Uncounting(Computer):
    """Bids as its level does, but plays its cards as if the bids said nothing about spades."""

    def card(self, view: SeatView) -> Card:
        return super().card(replace(view, table=_with_free_bids(view.table)))


@cache
def _with_free_bids(table: Table) -> Table:
    return replace(table, rules=replace(table.rules.in_force, bid_rule=BidRule.FREE))


def _legal(view: SeatView) -> list[Card]:
    return legal_after(view.table, view.finished, view.held, view.trick)
