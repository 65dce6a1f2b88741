"""Hints from the cards on record: for a replay, and for the `hint` command."""

from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.engine.cards import Card
from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.play.legal import first_leader
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.bids import Bids
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import ScoreRow, score_game
from scorekeeper.engine.typed import tidy
from scorekeeper.engine.words import count, listing, quoted

from .bidding.suggestion import UNCOVERED, Situation
from .levels import Level, choose_bid, choose_card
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


def hint_view(game: Game, level_name: str) -> dict[str, Any]:
    """The result of `scorekeeper hint --json`. A GameError's part is the keyword of the line at fault."""
    level = _level_named(str(level_name))
    row = _open_row(game)
    table = row.table
    bids = row.hand.bids
    play = row.hand.play
    standing = row.before
    if row.hand.is_bid or play.tricks or game.bids_itself(row.number):
        seat = _seat_to_play(table, row.dealer, play)
        finished = tuple(trick for trick in play.tricks if trick.is_finished(table))
        trick = play.tricks[-1].cards if len(finished) < len(play.tricks) else ()
        held = _held(table, play, seat)
        choice = choose_card(
            SeatView(table, seat, held, finished, trick, bids, standing.bags, standing.totals, standing.sets), level
        )
        return {"card": choice.card, "reason": choice.reason}
    seat = next(seat for seat in table.in_turn_after(row.dealer) if not bids or bids[seat] is None)
    situation = Situation(seat, bids, standing.totals, standing.bags, row.dealer, standing.sets)
    suggestion = choose_bid(table, _held(table, play, seat), situation, level)
    return {"bid": suggestion.bid, "nil": suggestion.is_nil, "reasons": list(suggestion.reasons)}


def _level_named(name: str) -> Level:
    levels = [level.value for level in Level]
    key = tidy(name).lower()
    if key not in levels:
        raise ScorekeeperError(f"There is no level called {quoted(name)}; use {listing(levels, 'or')}.")
    return Level(key)


def _open_row(game: Game) -> ScoreRow:
    if not covers(game.table):
        raise GameError(UNCOVERED, "players")
    sheet = score_game(game)
    if not sheet.rows:
        raise GameError("A hint needs a hand in progress, with the cards of the seat on turn under Shows.", "players")
    row = sheet.rows[-1]
    if row.hand.is_finished or row.hand.play.is_complete(row.table):
        raise GameError(f"Hand {row.number} is over, so nobody is on turn.", "hand")
    if sheet.outcome:
        raise GameError("The game is over, so nobody is on turn.", "hand")
    if row.hand.play.books:
        raise GameError(f"A hint needs each {row.table.word} so far on a Trick line, and not in piles.", "hand")
    return row


def _seat_to_play(table: Table, dealer: int, play: Play) -> int:
    for index, trick in enumerate(play.tricks):
        if trick.number != index + 1:
            message = f"A hint needs every {table.word} so far, and {table.word} {index + 1} is not on record."
            raise GameError(message, "trick", index)
    if play.tricks:
        last = play.tricks[-1]
        return last.winner(table) if last.is_finished(table) else table.left_of(last.leader, len(last.cards))
    if play.lead is not None:
        return play.lead
    club = table.deck.lowest_club(table.deck.cards)
    if table.rules.first_lead != "lowest_club" or club is None:
        return table.left_of(dealer)
    # Whoever shows that club is on turn, so this reads no other seat's cards.
    for shown in play.shows:
        if club in shown.cards:
            return shown.seat
    raise GameError("The lowest club leads, and nobody shows it. Give its holder's Shows, or a Lead line.", "hand")


def _held(table: Table, play: Play, seat: int) -> tuple[Card, ...]:
    name = table.players[seat]
    held = play.shown_by(seat)
    due = play.most_held(table, seat)
    lines = [index for index, shown in enumerate(play.shows) if shown.seat == seat]
    if not lines:
        raise GameError(f'{name} is on turn, so a hint needs "Shows {name}:" with {count(due, "card")}.', "hand")
    if len(held) < due:
        message = f"{name} holds {count(due, 'card')} and shows {len(held)}. A hint needs them all."
        raise GameError(message, "shows", lines[-1])
    return held
