"""What an organizer plans: the kinds of stage, and each one's rules."""

import datetime
from dataclasses import dataclass, field, replace
from enum import StrEnum

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.setting_texts import with_settings
from scorekeeper.engine.rules.setting_types import TeamShape
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table, unnamed_seats
from scorekeeper.engine.words import Word

FEWEST_TEAMS = 2
MOST_TEAMS = 128
MOST_TABLES = MOST_TEAMS // 2
MOST_STAGES = 6
MOST_ROUNDS = 50
"""Of a Swiss stage or a mixer, and the games of one team in a stage of most wins."""
LONGEST_ROUND = 600
"""In minutes."""
MOST_POOLS = 26
LONGEST_MATCH = 9
"""In games."""
LONGEST_GAP = 366
"""In days, between a league's rounds."""


class EventError(ScorekeeperError):
    """Something cannot happen in this tournament."""


class StageKind(StrEnum):
    ROUND_ROBIN = "round robin"
    SWISS = "swiss"
    MOST_WINS = "most wins"
    SINGLE = "single elimination"
    DOUBLE = "double elimination"
    MIXER = "mixer"

    @property
    def has_set_rounds(self) -> bool:
        """Its rounds are drawn one at a time, as many as the organizer says."""
        return self in (StageKind.SWISS, StageKind.MIXER)

    @property
    def is_knockout(self) -> bool:
        return self in (StageKind.SINGLE, StageKind.DOUBLE)


def table_for(rules: Rules, word: Word = Word.TRICK, rules_name: str = "") -> Table:
    """Two teams, not yet named."""
    return Table(unnamed_seats(2 * rules.teams.size), rules, word=word, rules_name=rules_name)


@dataclass(frozen=True)
class Stage:
    kind: StageKind
    table: Table = field(default_factory=Table)
    """The rules, and what they are called."""
    rounds: int | None = None
    top: int | None = None
    """How many come from the stage before. With fewer left than that, or with None, all do."""
    by_points: bool = False
    until: datetime.time | None = None
    final_target: int | None = None
    minutes: int | None = None
    """What the round clock is set to."""
    pools: int | None = None
    twice: bool = False
    """Each pair of a round robin meets twice."""
    best_of: int | None = None
    final_best_of: int | None = None
    third_place: bool = False
    one_final: bool = False
    every: int | None = None
    """The days between rounds. They make it a league, which has dates in place of tables."""

    def __post_init__(self) -> None:
        if self.kind.has_set_rounds and self.rounds is None:
            name = "A mixer" if self.kind == StageKind.MIXER else "A Swiss stage"
            raise EventError(f'{name} needs its number of rounds, like "{self.kind}, 5 rounds".')
        if self.kind == StageKind.MIXER and self.table.rules.teams != TeamShape.PAIRS:
            raise EventError("A mixer is played in pairs.")
        for value, applies, what in (
            (self.rounds, self.kind.has_set_rounds, "a number of rounds"),
            (self.pools, self.kind == StageKind.ROUND_ROBIN, "pools"),
            (self.twice or None, self.kind == StageKind.ROUND_ROBIN, "its teams meet twice"),
            (self.final_best_of, self.kind.is_knockout, "a final"),
            (self.third_place or None, self.kind == StageKind.SINGLE, "a game for third place"),
            (self.one_final or None, self.kind == StageKind.DOUBLE, "one final in place of two"),
            (self.every, self.kind not in (StageKind.MOST_WINS, StageKind.MIXER), "days between its rounds"),
            (self.until, self.kind == StageKind.MOST_WINS, "a time to stop"),
            (self.final_target, self.kind.is_knockout, "a final"),
            (self.by_points or None, not self.kind.is_knockout, "standings by points"),
        ):
            if value is not None and not applies:
                raise EventError(f"A stage of {self.kind} cannot have {what}.")
        check_within(self.rounds, 1, MOST_ROUNDS, "The number of rounds")
        check_within(self.top, FEWEST_TEAMS, MOST_TEAMS, "The number of teams that advance")
        check_within(self.minutes, 1, LONGEST_ROUND, "The minutes in a round")
        check_within(self.pools, 2, MOST_POOLS, "The number of pools")
        check_within(self.every, 1, LONGEST_GAP, "The days between rounds")
        for games in (self.best_of, self.final_best_of):
            if games is not None and games not in range(1, LONGEST_MATCH + 1, 2):
                raise EventError(f"A match is the best of an odd number of games, up to {LONGEST_MATCH}, not {games}.")
        self.table_of_the_final()

    @property
    def has_longer_matches(self) -> bool:
        return max(self.best_of or 1, self.final_best_of or 1) > 1

    def table_of_the_final(self) -> Table:
        if self.final_target is None:
            return self.table
        return replace(self.table, rules=with_settings(self.table.rules, {"target": str(self.final_target)}))


def check_within(number: int | None, least: int, most: int, what: str) -> None:
    if number is not None and not least <= number <= most:
        raise EventError(f"{what} must be from {least} to {most}, not {number}.")
