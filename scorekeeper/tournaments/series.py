"""Best of N. Each game of such a match is a `Match` of its own, drawn when the one before leaves it undecided."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from .bracket import is_final
from .event import Event
from .match import Match


def best_of(event: Event, match: Match) -> int:
    stage = event.stages[match.stage]
    if match.is_bye:
        return 1
    if stage.final_best_of and is_final(event, match.stage, match.place):
        return stage.final_best_of
    return stage.best_of or 1


def games_won(games: Sequence[Match]) -> Counter[str]:
    return Counter(game.result.winner for game in games if game.result)


def _is_decided(event: Event, games: Sequence[Match]) -> bool:
    """The winner of the last game is then the winner of the match. A team that does not show forfeits all of it."""
    last = games[-1]
    if last.result is None:
        return False
    return not last.was_played or 2 * games_won(games)[last.result.winner] > best_of(event, last)


def decides(event: Event, game: Match) -> bool:
    """Whether this game's result is its match's."""
    if best_of(event, game) == 1:
        return game.result is not None
    return _is_decided(event, event.games_of(game)[: game.game])


def next_game(event: Event) -> Match | None:
    """Returns one that is due. It stays at its match's table, unless the night has moved on since."""
    if not event.stage.has_longer_matches or event.fields[-1].is_closed:
        return None
    busy = {entrant for match in event.at_tables.values() for entrant in match.entrants}
    for last in event.meetings(event.current):
        if last.result and not decides(event, last):
            may_stay = last.table in event.free_tables and busy.isdisjoint(last.entrants)
            return replace(last.next_game(), table=last.table if may_stay else None)
    return None


def games_not_needed(event: Event) -> list[Match]:
    """After a correction, those that follow a game which has no result, or which decides the match."""
    found = []
    for game in event.matches.values():
        if game.game > 1 and game.stage == event.current:
            earlier = event.games_of(game)[: game.game - 1]
            if any(each.result is None or decides(event, each) for each in earlier):
                found.append(game)
    return found
