"""The coach in a replay: a hint for the seat on turn, or the rest of the hand."""

from dataclasses import dataclass, replace

from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.legal import first_leader
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.bids import Bids
from scorekeeper.engine.rules.table import Table

from .levels import choose_card
from .playing.player import play_rest
from .view import SEATS, SeatView, covers


@dataclass(frozen=True)
class Hint:
    seat: int
    card: Card
    reason: str


def hint_at(
    table: Table, dealer: int, play: Play, position: int, bids: Bids = (), bags: tuple[int, ...] = ()
) -> Hint | None:
    """What the coach would play after `position` cards, if the cards of the seat on turn are known."""
    now = _position_at(table, dealer, play, position)
    if now is None or not now.hands[now.turn]:
        return None
    choice = choose_card(SeatView.of(now, bids, bags))
    return Hint(now.turn, choice.card, choice.reason)


def play_out(
    table: Table, dealer: int, play: Play, position: int, bids: Bids = (), bags: tuple[int, ...] = ()
) -> Play | None:
    """The first `position` cards as recorded, then the coach in every seat."""
    now = _position_at(table, dealer, play, position)
    if now is None or not _all_known(now, position):
        return None
    return play_rest(now, bids, bags)


def can_play_out(table: Table, dealer: int, play: Play, position: int) -> bool:
    """Whether cards remain to be played after `position`, and every one of them is known."""
    now = _position_at(table, dealer, play, position)
    return now is not None and _all_known(now, position)


def _all_known(now: Position, played: int) -> bool:
    return sum(map(len, now.hands)) == SEATS * now.table.tricks - played


def _position_at(table: Table, dealer: int, play: Play, position: int) -> Position | None:
    if not covers(table):
        return None
    moves = [(trick.leader, card) for trick in play.tricks for card in trick.cards]
    hands = _hands_as_dealt(table, play)
    if not any(hands) or not 0 <= position <= len(moves):
        return None
    leader = play.lead if play.lead is not None and not play.tricks else first_leader(table, dealer, hands)
    is_a_guess = (
        table.rules.first_lead == "lowest_club" and table.deck.lowest_club(table.deck.cards) not in hands[leader]
    )
    if is_a_guess and not position and not all(hands):
        return None
    now = Position(table, hands, leader)
    for leader, card in moves[:position]:
        # The record's leader stands even when out of turn, as it does at a table.
        now = replace(now, leader=leader).after(card)
    return None if now.is_over else now


def _hands_as_dealt(table: Table, play: Play) -> tuple[tuple[Card, ...], ...]:
    """Each seat's whole hand, or nothing for a seat whose hand is not all on record.

    A missing trick hides one card of every seat, so a single whole hand proves that none is missing.
    """
    seen = [list(play.shown_by(seat)) for seat in range(SEATS)]
    for trick in play.tricks:
        for seat, card in trick.seats(table):
            seen[seat].append(card)
    partial = [cards for cards in seen if len(cards) < table.tricks]
    if len(partial) == 1 and table.deck.size == SEATS * table.tricks:
        placed = {card for cards in seen for card in cards}
        partial[0].extend(card for card in table.deck.cards if card not in placed)
    return tuple(tuple(cards) if len(cards) == table.tricks else () for cards in seen)
