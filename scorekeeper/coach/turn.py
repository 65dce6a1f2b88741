"""A hint for whoever is on turn in a game's last hand. Only that seat's Shows are read."""

from typing import Any

from scorekeeper.engine.cards import Card
from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import Row, score_game
from scorekeeper.engine.typed import tidy
from scorekeeper.engine.words import count, listing, quoted

from .bidding.situation import Situation
from .bidding.suggestion import UNCOVERED
from .levels import Level, choose_bid, choose_card
from .view import SeatView, covers


def hint_view(game: Game, level_name: str) -> dict[str, Any]:
    """The result of `scorekeeper hint --json`. A GameError's part is the keyword of the line at fault."""
    level, row = _level_named(str(level_name)), _open_row(game)
    table, bids, play, standing = row.table, row.hand.bids, row.hand.play, row.before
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
    levels, key = [level.value for level in Level], tidy(name).lower()
    if key not in levels:
        raise ScorekeeperError(f"There is no level called {quoted(name)}; use {listing(levels, 'or')}.")
    return Level(key)


def _open_row(game: Game) -> Row:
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
    name, held, due = table.players[seat], play.shown_by(seat), play.most_held(table, seat)
    lines = [index for index, shown in enumerate(play.shows) if shown.seat == seat]
    if not lines:
        raise GameError(f'{name} is on turn, so a hint needs "Shows {name}:" with {count(due, "card")}.', "hand")
    if len(held) < due:
        message = f"{name} holds {count(due, 'card')} and shows {len(held)}. A hint needs them all."
        raise GameError(message, "shows", lines[-1])
    return held
