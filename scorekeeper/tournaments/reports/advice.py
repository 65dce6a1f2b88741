"""Suggests a format from what an organizer knows: the teams, the tables and the time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.engine.rules.table import Table
from scorekeeper.tournaments.stages import MOST_POOLS, Stage, StageKind

from .forecast import forecasts_for

_CLOCKS = None, 40, 30
"""The minutes in a round. A clock cuts games short, so one is suggested only if nothing fits without."""
_MOST_FOR_A_ROUND_ROBIN = 8
_POOL_SIZES = 5, 4
_GAMES_EACH = 5, 4, 3


def suggested_stages(table: Table, teams: int, tables: int, minutes: int) -> Sequence[Stage]:
    """Returns the fullest plan that fits. If none gives every team three games, they play until time is called."""
    for clock in _CLOCKS:
        for stages in _plans(table, teams):
            timed = [replace(stage, minutes=clock) for stage in stages]
            if sum(each.minutes for each in forecasts_for(timed, teams, tables)) <= minutes:
                return timed
    return [Stage(StageKind.MOST_WINS, table)]


def _plans(table: Table, teams: int) -> Iterator[list[Stage]]:
    """The fullest first."""
    if teams <= _MOST_FOR_A_ROUND_ROBIN:
        yield [Stage(StageKind.ROUND_ROBIN, table)]
    for size in _POOL_SIZES:
        pools = teams // size
        if 2 <= pools <= MOST_POOLS:
            # A full bracket, with room for every pool's winner and no more than two from each.
            places = 2 ** ((2 * pools).bit_length() - 1)
            yield [Stage(StageKind.ROUND_ROBIN, table, pools=pools), Stage(StageKind.SINGLE, table, top=places)]
    for top in (8, 4, None):
        for games in _GAMES_EACH:
            if games < teams and (top is None or 2 * top <= teams):
                playoffs = [Stage(StageKind.SINGLE, table, top=top)] if top else []
                yield [Stage(StageKind.SWISS, table, rounds=games), *playoffs]
