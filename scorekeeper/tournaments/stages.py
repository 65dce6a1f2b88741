"""What an organizer plans: the kinds of stage, and each one's rules."""

import datetime
from dataclasses import dataclass, field, replace
from enum import StrEnum

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.setting_texts import with_settings
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table, unnamed_seats
from scorekeeper.engine.words import Word

FEWEST_TEAMS = 2
MOST_TEAMS = 128
MOST_TABLES = MOST_TEAMS // 2
MOST_STAGES = 6
MOST_ROUNDS = 50
"""Of a Swiss stage, and the games of one team in a stage of most wins."""
LONGEST_ROUND = 600
"""In minutes."""


class EventError(ScorekeeperError):
    """Something cannot happen in this tournament."""


class StageKind(StrEnum):
    ROUND_ROBIN = "round robin"
    SWISS = "swiss"
    MOST_WINS = "most wins"
    SINGLE = "single elimination"
    DOUBLE = "double elimination"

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

    def __post_init__(self) -> None:
        if self.kind == StageKind.SWISS and self.rounds is None:
            raise EventError('A Swiss stage needs its number of rounds, like "swiss, 5 rounds".')
        for value, applies, what in (
            (self.rounds, self.kind == StageKind.SWISS, "a number of rounds"),
            (self.until, self.kind == StageKind.MOST_WINS, "a time to stop"),
            (self.final_target, self.kind.is_knockout, "a final"),
            (self.by_points or None, not self.kind.is_knockout, "standings by points"),
        ):
            if value is not None and not applies:
                raise EventError(f"A stage of {self.kind} cannot have {what}.")
        check_within(self.rounds, 1, MOST_ROUNDS, "The number of rounds")
        check_within(self.top, FEWEST_TEAMS, MOST_TEAMS, "The number of teams that advance")
        check_within(self.minutes, 1, LONGEST_ROUND, "The minutes in a round")
        self.table_of_the_final()

    def table_of_the_final(self) -> Table:
        if self.final_target is None:
            return self.table
        return replace(self.table, rules=with_settings(self.table.rules, {"target": str(self.final_target)}))


def check_within(number: int | None, least: int, most: int, what: str) -> None:
    if number is not None and not least <= number <= most:
        raise EventError(f"{what} must be from {least} to {most}, not {number}.")
