"""A tournament as it stands. Every draw is kept in it, so that none depends on the code that made it."""

import datetime
import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from scorekeeper.engine.rules.table import LONGEST_NAME, check_text
from scorekeeper.engine.typed import did_you_mean, name_key
from scorekeeper.engine.words import quoted

from .match import Appointment, BracketSide, Match, MatchPlace, MatchResult, entrants_in, side_made_of
from .seasons import Season
from .stages import EventError, Stage, StageKind

MOST_PLAYERS = 6
"""Of one team. Those beyond its seats are reserves."""
LONGEST_TITLE = 80
CLUB_NIGHT = "club night"
_MOST_SWAPS = 200


@dataclass(frozen=True)
class Team:
    """In a mixer, one person."""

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


class _Names(dict[str, str]):
    """Lists the teams, and also answers for a mixer's sides."""

    def __missing__(self, side: str) -> str:
        if len(entrants_in(side)) == 1:
            raise KeyError(side)
        return " & ".join(self[person] for person in entrants_in(side))


@dataclass(frozen=True)
class Couple:
    """Two people in a mixer who always play as partners, or never do."""

    players: tuple[str, str]
    is_together: bool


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
    usual: Appointment = field(default_factory=Appointment)
    """The hour and the venue of a league's matches."""
    couples: tuple[Couple, ...] = ()
    season: Season | None = None
    is_signing_up: bool = False
    adds_tables: bool = False
    """Until the start, there is a table for every two teams, however many sign up."""
    here: frozenset[str] = frozenset()
    """Those who have checked in. If any have, only they are drawn."""
    paid: frozenset[str] = frozenset()
    agrees_by_team: bool = False
    """A table's link cannot agree to a result. Each team does that from its own link."""

    @property
    def is_mixer(self) -> bool:
        return bool(self.stages) and self.stages[0].kind == StageKind.MIXER

    @property
    def is_league(self) -> bool:
        """Whether the stage in play has dates in place of tables."""
        return bool(self.stages) and self.stage.every is not None

    @property
    def noun(self) -> str:
        """What its players call it."""
        if self.is_mixer:
            return CLUB_NIGHT
        return "league" if self.stages and self.stages[0].every else "tournament"

    @property
    def entrant(self) -> str:
        """What one of its `teams` is called."""
        return "player" if self.is_mixer else "team"

    @property
    def title(self) -> str:
        return self.name or self.noun.capitalize()

    @property
    def size(self) -> int:
        """How many teams it has, without any that never came."""
        return len(self.fields[0].teams if self.fields else self.teams)

    @property
    def tables_for_all(self) -> int:
        playing = sum(team.left_in is None for team in self.teams)
        return max(1, playing // (4 if self.is_mixer else 2))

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
        return _Names({team.key: team.name for team in self.teams})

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
    def _games(self) -> Mapping[str, list[Match]]:
        """By the key of each match's first."""
        games: dict[str, list[Match]] = {}
        for match in self.in_order:
            games.setdefault(match.first_game, []).append(match)
        return games

    def games_of(self, match: Match) -> list[Match]:
        """Returns the games that have been drawn of its match, in order."""
        return self._games.get(match.first_game, [match])

    def meetings(self, stage: int) -> list[Match]:
        """Returns each of the stage's matches once, as its latest game."""
        return [games[-1] for games in self._games.values() if games[0].stage == stage]

    @cached_property
    def at_tables(self) -> Mapping[int, Match]:
        return dict(sorted((match.table, match) for match in self.unfinished if match.table))

    @property
    def free_tables(self) -> list[int]:
        if self.is_league:
            return []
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
            for team in match.teams if match.game == 1 else ():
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
        return [match for match in self.in_order if match.stage == stage and team in match.entrants]

    def of_stage(self, stage: int) -> list[Match]:
        return [match for match in self.in_order if match.stage == stage]

    def still_in(self, stage: int) -> list[str]:
        """The stage's teams, without those that withdrew from it."""
        return [team for team in self.fields[stage].teams if self.by_key[team].left_in != stage]

    def team_named(self, name: str) -> Team:
        if team := self._by_name.get(name_key(name)):
            return team
        raise EventError(f"No {self.entrant} is called {quoted(name)}.{did_you_mean(name, self.names.values())}")

    def side_of(self, entrants: Sequence[str]) -> str:
        return side_made_of(sorted(entrants, key=self._seeding.__getitem__))

    def drawn(self, place: MatchPlace, *teams: str) -> Match:
        """Returns a new match between these teams, in the stage in play."""
        teams = tuple(sorted(teams, key=lambda side: self._seeding[entrants_in(side)[0]]))
        meets_once = self.stage.kind.is_knockout or (self.stage.kind == StageKind.ROUND_ROBIN and not self.stage.twice)
        may_meet_again = not meets_once or place.side == BracketSide.FINAL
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
