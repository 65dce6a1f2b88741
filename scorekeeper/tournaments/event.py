"""A tournament as it stands. Every draw is kept in it, so that none depends on the code that made it."""

import datetime
import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from scorekeeper.engine.rules.table import LONGEST_NAME, check_text
from scorekeeper.engine.typed import did_you_mean, name_key
from scorekeeper.engine.words import quoted

from .stages import EventError, Stage, StageKind

MOST_PLAYERS = 6
"""Of one team. Those beyond its seats are reserves."""
LONGEST_TITLE = 80
NOBODY = ""
"""In a bracket, the opponent of a team with a bye. Also the winner of a match for which neither team showed."""
_AFTER_EVERY_ROUND = 1000
_MOST_SWAPS = 200


@dataclass(frozen=True)
class Team:
    key: str
    """What matches know it by. It outlasts a change of name."""
    name: str
    players: tuple[str, ...] = ()
    left_in: int | None = None
    """The stage in which it withdrew."""

    def __post_init__(self) -> None:
        for name in (self.name, *self.players):
            if not name_key(name):
                raise EventError("A team or a player has an empty name.")
            check_text(name, "A name", LONGEST_NAME, "team")
        if len(self.players) > MOST_PLAYERS:
            raise EventError(f"A team can list {MOST_PLAYERS} players at most. Give each team a line of its own.")
        if len(set(map(name_key, self.players))) < len(self.players):
            raise EventError(f"{self.name} has two players of one name. Add an initial to tell them apart.")


class BracketSide(StrEnum):
    """Only double elimination has the last two."""

    MAIN = "round"
    LOSERS = "losers"
    FINAL = "final"


@dataclass(frozen=True)
class MatchPlace:
    side: BracketSide
    round: int
    number: int

    @property
    def wave(self) -> int:
        """Rises with the order of play, in which the two sides of a bracket take turns."""
        if self.side == BracketSide.MAIN:
            return 2 * self.round - 2
        return self.round + (1 if self.side == BracketSide.LOSERS else _AFTER_EVERY_ROUND)


@dataclass(frozen=True)
class MatchResult:
    winner: str
    """`NOBODY` if neither team showed."""
    scores: tuple[int, ...] = (0, 0)
    """In the order of the match's teams."""

    @property
    def was_played(self) -> bool:
        """If not, it is a bye or a forfeit."""
        return any(self.scores)


NEITHER_SHOWED = MatchResult(NOBODY)


@dataclass(frozen=True)
class Match:
    key: str
    """The same whenever these teams are drawn to meet at this point, so a game outlasts a redraw that keeps them."""
    stage: int
    place: MatchPlace
    teams: tuple[str, ...]
    """One alone has a Swiss bye."""
    table: int | None = None
    result: MatchResult | None = None
    is_unlocked: bool = False
    """The result stands while the table corrects its game."""
    kept_in: str | None = None
    """The team that goes on in a bracket despite a correction, if the organizer let the draw stand."""

    @property
    def is_bye(self) -> bool:
        return len(self.teams) == 1

    @property
    def is_locked(self) -> bool:
        return self.result is not None and not self.is_unlocked

    @property
    def was_played(self) -> bool:
        return self.result is not None and self.result.was_played

    @property
    def goes_on(self) -> str | None:
        return self.kept_in or (self.result.winner if self.result else None)

    @property
    def losers(self) -> tuple[str, ...]:
        """Both teams, if neither showed."""
        if self.result is None:
            return ()
        return tuple(team for team in self.teams if team != self.result.winner)

    @property
    def round_key(self) -> str:
        return f"{self.stage} {self.place.side} {self.place.round}"

    def other(self, team: str) -> str:
        return self.teams[0] if team == self.teams[-1] else self.teams[-1]

    def score_of(self, team: str) -> int:
        return self.result.scores[self.teams.index(team)] if self.result else 0


Line = tuple[MatchPlace, int]
"""The upper (0) or lower (1) line of a match in a bracket."""


@dataclass(frozen=True)
class Field:
    """The teams of a stage that has begun, and how they were seeded."""

    seeds: tuple[str, ...]
    """Best first. In a bracket, a late team may leave `NOBODY` in the places before its own."""
    swaps: tuple[tuple[Line, Line], ...] = ()
    is_closed: bool = False
    """Nothing more is drawn in it."""
    waiting: tuple[str, ...] = ()
    """In most wins, the teams without a match, in the order in which they stood up."""
    has_old_wiring: bool = False
    """In double elimination, losers drop where the first release put them. A stage that it began keeps its bracket."""

    @property
    def teams(self) -> tuple[str, ...]:
        return tuple(filter(None, self.seeds))

    def with_swap(self, one: Line, other: Line) -> "Field":
        if len(self.swaps) == _MOST_SWAPS:
            raise EventError(f"A bracket takes {_MOST_SWAPS} swaps at most.")
        return replace(self, swaps=(*self.swaps, (one, other)))


@dataclass(frozen=True)
class Clock:
    """Times are seconds since 1970."""

    ends: Mapping[str, float] = field(default_factory=dict)
    """By the key of a match, or of a stage that stops at a set hour."""
    called: frozenset[str] = frozenset()
    rounds: Mapping[str, int] = field(default_factory=dict)
    """The seconds that a match of each timed round gets, from when it has a table."""
    paused_at: float | None = None


@dataclass(frozen=True)
class Event:
    name: str = ""
    stages: tuple[Stage, ...] = ()
    teams: tuple[Team, ...] = ()
    """In seeding order."""
    tables: int = 1
    date: datetime.date | None = None
    draws_seeds: bool = False
    """Whether the teams are shuffled at the start."""
    fields: tuple[Field, ...] = ()
    matches: Mapping[str, Match] = field(default_factory=dict)
    clock: Clock = field(default_factory=Clock)

    @property
    def title(self) -> str:
        return self.name or "Tournament"

    @property
    def has_started(self) -> bool:
        return bool(self.fields)

    @property
    def is_over(self) -> bool:
        return self.has_started and not self.unfinished

    @property
    def current(self) -> int:
        """The number of the stage in play, from 0."""
        return max(0, len(self.fields) - 1)

    @property
    def stage(self) -> Stage:
        return self.stages[self.current]

    @cached_property
    def by_key(self) -> Mapping[str, Team]:
        return {team.key: team for team in self.teams}

    @cached_property
    def names(self) -> Mapping[str, str]:
        return {team.key: team.name for team in self.teams}

    @cached_property
    def _by_name(self) -> Mapping[str, Team]:
        return {name_key(team.name): team for team in self.teams}

    @cached_property
    def namesakes(self) -> Counter[str]:
        """How many players have each name, by its key."""
        return Counter(name_key(name) for team in self.teams for name in team.players)

    @cached_property
    def _seeding(self) -> Mapping[str, int]:
        return {team.key: place for place, team in enumerate(self.teams)}

    @cached_property
    def in_order(self) -> tuple[Match, ...]:
        return tuple(sorted(self.matches.values(), key=_turn))

    @cached_property
    def unfinished(self) -> tuple[Match, ...]:
        return tuple(sorted((match for match in self.matches.values() if match.result is None), key=_turn))

    @cached_property
    def at_tables(self) -> Mapping[int, Match]:
        return dict(sorted((match.table, match) for match in self.unfinished if match.table))

    @property
    def free_tables(self) -> list[int]:
        return [table for table in range(1, self.tables + 1) if table not in self.at_tables]

    @cached_property
    def withdrawn(self) -> frozenset[str]:
        return frozenset(team.key for team in self.teams if team.left_in is not None)

    @cached_property
    def _struck(self) -> frozenset[tuple[int, str]]:
        """The stage and key of each team that left a round robin with under half of its games played."""
        left_in = {team.key: team.left_in for team in self.teams if team.left_in is not None}
        drawn = Counter[tuple[int, str]]()
        played = Counter[tuple[int, str]]()
        for match in self.matches.values():
            for team in match.teams:
                if left_in.get(team) == match.stage and self.stages[match.stage].kind == StageKind.ROUND_ROBIN:
                    drawn[match.stage, team] += 1
                    played[match.stage, team] += match.was_played
        return frozenset(leaver for leaver in drawn if 2 * played[leaver] < drawn[leaver])

    def is_struck(self, stage: int, team: str) -> bool:
        """Whether it left so early that its results in that stage count for nobody."""
        return (stage, team) in self._struck

    def counts(self, match: Match) -> bool:
        """Whether the match counts in the standings."""
        return not any(self.is_struck(match.stage, team) for team in match.teams)

    def worth_listing(self, matches: Iterable[Match]) -> list[Match]:
        """Leaves out the matches that a struck team never played."""
        return [match for match in matches if match.was_played or self.counts(match)]

    def of_team(self, stage: int, team: str) -> list[Match]:
        return [match for match in self.in_order if match.stage == stage and team in match.teams]

    def of_stage(self, stage: int) -> list[Match]:
        return [match for match in self.in_order if match.stage == stage]

    def still_in(self, stage: int) -> list[str]:
        """The stage's teams, without those that withdrew from it."""
        return [team for team in self.fields[stage].teams if self.by_key[team].left_in != stage]

    def team_named(self, name: str) -> Team:
        if team := self._by_name.get(name_key(name)):
            return team
        raise EventError(f"No team is called {quoted(name)}.{did_you_mean(name, self.names.values())}")

    def drawn(self, place: MatchPlace, *teams: str) -> Match:
        """Returns a new match between these teams, in the stage in play."""
        teams = tuple(sorted(teams, key=self._seeding.__getitem__))
        may_meet_again = self.stage.kind in (StageKind.SWISS, StageKind.MOST_WINS) or place.side == BracketSide.FINAL
        meeting = self.current, place.side.value, place.round if may_meet_again else 0, teams
        key = hashlib.sha256(ascii(meeting).encode()).hexdigest()[:12]
        return Match(key, self.current, place, teams, result=MatchResult(teams[0]) if len(teams) == 1 else None)

    def with_matches(self, matches: Iterable[Match]) -> "Event":
        return replace(self, matches={**self.matches, **{match.key: match for match in matches}})

    def without(self, matches: Iterable[Match]) -> "Event":
        gone = {match.key for match in matches}
        return replace(self, matches={key: match for key, match in self.matches.items() if key not in gone})

    def with_team(self, team: Team) -> "Event":
        return replace(self, teams=tuple({**self.by_key, team.key: team}.values()))

    def with_field(self, current: Field) -> "Event":
        return replace(self, fields=(*self.fields[:-1], current))


def _turn(match: Match) -> tuple[int, int, str, int, str]:
    return match.stage, match.place.wave, match.place.side, match.place.number, match.key
