"""Who sits where in a table's next game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.setting_types import TeamShape
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import listing

from .changes import set_game
from .game_log import Entry


@dataclass(frozen=True)
class NextGame:
    game: Game
    waiting: tuple[str, ...]
    newcomers: tuple[str, ...] = ()
    giving_way: tuple[str, ...] = ()
    """Who gets up after a draw, when it does not go without saying."""


def rematch(sheet: Scoresheet, waiting: Sequence[str]) -> NextGame:
    return NextGame(_fresh(sheet, sheet.game.latest_table), tuple(waiting))


def change_partners(sheet: Scoresheet, waiting: Sequence[str]) -> NextGame | None:
    """One player stays and the rest move round, so that pairs meet every partner before any twice."""
    table = sheet.game.latest_table
    teams = len(table.teams)
    if not table.rules.has_partners:
        return None
    ring = list(range(1, table.size))
    if table.rules.teams == TeamShape.PAIRS:
        ring = [*range(1, teams), *reversed(range(teams, table.size))]
    came_from = dict(zip(ring, ring[-1:] + ring[:-1], strict=True))
    players = tuple(table.players[came_from.get(seat, seat)] for seat in range(table.size))
    return NextGame(_fresh(sheet, replace(table, players=players, team_names=())), tuple(waiting))


def winners_stay(sheet: Scoresheet, waiting: Sequence[str], games_sat: Mapping[str, int]) -> NextGame | None:
    """Those waiting replace those who did not win, who join the end of the list. After a draw, that is everybody.

    If too few are waiting, the lowest team gives way first. Of teams that are level, and within a team, it is whoever
    has sat through the most games.
    """
    table = sheet.game.latest_table
    waiting = still_waiting(table, waiting)
    if sheet.outcome is None or not waiting:
        return None
    winner = sheet.outcome.winner
    sat = [games_sat.get(name_key(name), 0) for name in table.players]

    def turn_to_give_way(seat: int) -> tuple[int, ...]:
        team = table.team_of(seat)
        longest_in_team = max(sat[member] for member in table.teams[team])
        return sheet.totals[team], -longest_in_team, team, -sat[seat]

    others = [seat for seat in range(table.size) if table.team_of(seat) != winner]
    taken = dict(zip(sorted(others, key=turn_to_give_way), waiting, strict=False))
    players = tuple(taken.get(seat, name) for seat, name in enumerate(table.players))
    broken_up = {table.team_of(seat) for seat in taken}
    names = tuple("" if team in broken_up else name for team, name in enumerate(table.team_names))
    got_up = [table.players[seat] for seat in taken if not table.is_nobody(table.players[seat])]
    seated = replace(table, players=players, team_names=names if any(names) else ())
    giving_way = tuple(table.players[seat] for seat in taken) if winner is None else ()
    return NextGame(_fresh(sheet, seated), (*waiting[len(taken) :], *got_up), tuple(taken.values()), giving_way)


def is_unplayed(game: Game) -> bool:
    return not (game.start or game.stop or any(hand.is_begun for hand in game.hands))


def seat_again(game: Game, chosen: Game) -> Entry:
    """For a game that was started with the wrong button."""
    if not is_unplayed(game):
        raise GameError("This game has begun. Change who is playing under Names and options.")
    table = replace(game.table, players=chosen.table.players, team_names=chosen.table.team_names)
    return set_game(replace(game, table=table, hands=(), dealer=chosen.dealer), f"Seated {listing(table.players)}")


def still_waiting(table: Table, waiting: Sequence[str]) -> tuple[str, ...]:
    """Somebody on the list may have sat down as a substitute."""
    seated = set(map(name_key, table.players))
    return tuple(name for name in waiting if name_key(name) not in seated)


def _fresh(sheet: Scoresheet, table: Table) -> Game:
    last = max((row.number for row in sheet.rows if row.counted), default=0)
    return replace(sheet.game, table=table, hands=(), stop=None, start=None, dealer=sheet.game.dealer_of(last + 1))
