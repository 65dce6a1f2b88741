"""A game that was scored elsewhere, brought in as the game of a match."""

from collections.abc import Callable
from dataclasses import replace

from scorekeeper.engine.log.game_log import Entry, SetGame
from scorekeeper.engine.log.next_game import is_unplayed
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.store import Store
from scorekeeper.store.entries import TOURNAMENT, StoredEvent
from scorekeeper.store.streams import new_id
from scorekeeper.tournaments.games import as_the_game_of, game_for, result_in
from scorekeeper.tournaments.match import Match, MatchResult
from scorekeeper.tournaments.stages import EventError

from .arrival import CopyChoice, Relation
from .games import GameArrival


def check_can_adopt(store: Store, event_id: str, match: Match, game: Game, may_take: Callable[[str], bool]) -> None:
    """`may_take` says of a stored game's id whether whoever brings it in may also change it."""
    outcome = score_game(game).outcome
    if len(game.table.teams) != 2:
        raise EventError("A match's game must have two teams.")
    if outcome is None or outcome.winner is None:
        raise EventError("That game has no winner yet. Finish it first, or type in the result.")
    if match.result:
        raise EventError("That match already has its result.")
    own = store.match_games.of_match(event_id, match.key)
    arrival = GameArrival.find(store, game)
    if own and own.id == arrival.stored_id:
        return
    if own and not is_unplayed(own.game) and not may_take(own.id):
        raise EventError("This match already has a game with hands in it. Ask the organizer to replace it.")
    if arrival.stored_id and store.match_games.event_of(arrival.stored_id):
        raise EventError("That game has already been used for another match.")
    if arrival.stored_id and not may_take(arrival.stored_id):
        raise EventError("Somebody else kept that game's score here, so ask the organizer to bring it in.")
    if arrival.relation in (Relation.DIFFERENT, Relation.BEHIND):
        raise EventError("That game is stored here with other scores. Choose the stored one, or import this first.")


def adopt(store: Store, stored: StoredEvent, match: Match, game: Game, first: str) -> MatchResult:
    """Makes it the match's game, and returns its result. The team `first` was the game's first team.

    The caller has checked it, and holds the write lock. A copy that is already stored becomes the match's, so that
    it never counts twice.
    """
    if first not in match.teams:
        raise EventError("Say which team was which.")
    own = store.match_games.of_match(stored.id, match.key)
    arrival = GameArrival.find(store, game)
    is_its_own = own is not None and own.id == arrival.stored_id
    game_id = own.id if own and is_its_own else arrival.carry_out(CopyChoice.TAKE)
    if own and not is_its_own:
        store.games.set_binned(own.id, True)
    named = as_the_game_of(game, stored.event, (first, match.other(first)))
    named = replace(named, title=game_for(stored.event, match).title)
    entry = Entry(SetGame(named), f"Brought in for {named.title}")
    adopted = store.games.extend(store.games.load(game_id), [entry], new_id(), TOURNAMENT)
    store.match_games.link(stored.id, match, game_id)
    result = result_in(adopted.sheet, stored.event, match)
    assert result is not None
    return result
