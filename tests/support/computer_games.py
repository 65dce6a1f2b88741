"""The bidding round, a hand and a whole game between computer players, at a table that the coach covers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from scorekeeper.coach import Level, SeatView, Situation, choose_bid, choose_card, choose_pass
from scorekeeper.coach.view import partner_of
from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.legal import first_leader
from scorekeeper.engine.play.position import Deal, Position
from scorekeeper.engine.rules.bids import Bid, Bids
from scorekeeper.engine.rules.passing import exchanges
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import MOST_HANDS, Game, Hand
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game


class Player(Protocol):
    """It is shown its own cards and what is public, and never the deal."""

    def bid(self, table: Table, cards: Sequence[Card], situation: Situation) -> Bid: ...

    def passes(self, view: SeatView) -> tuple[Card, ...]: ...

    def card(self, view: SeatView) -> Card: ...


@dataclass(frozen=True)
class Computer:
    level: Level = Level.HARD

    def bid(self, table: Table, cards: Sequence[Card], situation: Situation) -> Bid:
        return choose_bid(table, cards, situation, self.level).as_bid

    def passes(self, view: SeatView) -> tuple[Card, ...]:
        return choose_pass(view.table, view.seat, view.held, view.bids, self.level, view.received).cards

    def card(self, view: SeatView) -> Card:
        return choose_card(view, self.level).card


FOUR_HARD = (Computer(),) * 4


def bid_round(sheet: Scoresheet, hands: Deal, players: Sequence[Player] = FOUR_HARD) -> Bids:
    """Each seat bids in turn for the game's next hand, hearing the earlier bids."""
    game, table, standing = sheet.game, sheet.table, sheet.standing
    if game.bids_itself(game.open_number):
        return ()
    dealer = game.dealer_of(game.open_number)
    situation = Situation(totals=standing.totals, bags=standing.bags, dealer=dealer, sets=standing.sets)
    bids: list[Bid | None] = [None] * table.size
    for seat in table.in_turn_after(dealer):
        bids[seat] = players[seat].bid(table, hands[seat], replace(situation, seat=seat, bids=tuple(bids)))
    return tuple(bids)


def passing_round(table: Table, hands: Deal, bids: Bids, players: Sequence[Player] = FOUR_HARD) -> tuple[Deal, Deal]:
    """The hands once every exchange is over, and what each seat passed."""
    held = list(hands)
    passed: list[tuple[Card, ...]] = [()] * table.size
    for exchange in exchanges(table, bids):
        for giver, taker in ((exchange.bidder, exchange.partner), (exchange.partner, exchange.bidder)):
            passed[giver] = players[giver].passes(
                SeatView(table, giver, held[giver], bids=bids, received=passed[taker])
            )
            held[giver] = tuple(card for card in held[giver] if card not in passed[giver])
            held[taker] += passed[giver]
    return tuple(held), tuple(passed)


def play_hand(sheet: Scoresheet, hands: Deal, players: Sequence[Player] = FOUR_HARD) -> Hand:
    """The game's next hand, with its bids, tricks and cards."""
    game, table, standing = sheet.game, sheet.table, sheet.standing
    bids = bid_round(sheet, hands, players)
    hands, passed = passing_round(table, hands, bids, players)

    def next_card(now: Position) -> Card:
        given = passed[now.turn]
        received = passed[partner_of(now.turn)]
        view = SeatView.of(now, bids, standing.bags, standing.totals, standing.sets, given, received)
        return players[now.turn].card(view)

    start = Position(table, hands, first_leader(table, game.dealer_of(game.open_number), hands))
    play = start.played_out(next_card)
    return Hand(bids, play.taken(table), play=play)


def play_game(game: Game, deal_for: Callable[[int], Deal], players: Sequence[Player] = FOUR_HARD) -> Scoresheet:
    """Plays on until the game ends, or can hold no more hands. `deal_for` is given each hand's number."""
    sheet = score_game(game)
    while sheet.outcome is None and (number := sheet.game.open_number) <= MOST_HANDS:
        sheet = score_game(sheet.game.with_hand(number, play_hand(sheet, deal_for(number), players)), sheet)
    return sheet
