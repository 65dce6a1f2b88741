"""No rounds: a free table goes to the team that has played fewest games, and of those, has waited longest.

A match is drawn only when it has a table. No team starts a game that would put it two ahead of another, so whenever
the stage ends, all are within a game of each other. Only a late team can be further behind, and it holds nobody up.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import BracketSide, Match, MatchPlace
from scorekeeper.tournaments.stages import MOST_ROUNDS, StageKind

from .swiss import top_half_against_bottom

Pair = tuple[str, str]


class _Night:
    """What each team has done so far in the stage. A game that is under way counts."""

    def __init__(self, event: Event) -> None:
        self._matches = event.meetings(event.current)
        self.teams = event.still_in(event.current)
        self.games = Counter(team for match in self._matches for team in match.teams)
        self.last = {team: match for match in self._matches for team in match.teams}
        self.is_short_of_tables = event.tables < len(self.teams) // 2

    @cached_property
    def lateness(self) -> Counter[str]:
        """The sum of the numbers of each team's matches, which rises with all its sitting out.

        Of two that stand up together the later goes first. That makes up the ground lost by not being seated first.
        """
        sums = Counter[str]()
        for match in self._matches:
            for team in match.teams:
                sums[team] += match.place.number
        return sums

    def was_last_against(self, team: str, opponent: str) -> bool:
        return team in self.last and opponent in self.last[team].teams

    def just_met(self, one: str, other: str) -> bool:
        return self.was_last_against(one, other) and self.was_last_against(other, one)

    def have_met(self, one: str, other: str) -> bool:
        return any(one in match.teams and other in match.teams for match in self._matches)

    def just_won(self, team: str) -> bool:
        return team in self.last and team not in self.last[team].losers

    def stays_level(self, pairs: Sequence[Pair]) -> bool:
        """Whether, with these seated, the teams that are within a game of the most will still be."""
        most = max(self.games[team] for team in self.teams)
        seated = {team for pair in pairs for team in pair}
        after = [self.games[team] + (team in seated) for team in self.teams if self.games[team] >= most - 1]
        return max(after) - min(after) <= 1


def with_teams_waiting(event: Event) -> Event:
    """Brings `Field.waiting` up to date: teams that have just stood up join its end."""
    if event.stage.kind != StageKind.MOST_WINS:
        return event
    field = event.fields[-1]
    busy = {team for match in event.unfinished for team in match.teams}
    free = [] if field.is_closed else [team for team in event.still_in(event.current) if team not in busy]
    if sorted(free) == sorted(field.waiting):
        return event
    night = _Night(event)

    def standing_up(team: str) -> tuple[int, ...]:
        number = night.last[team].place.number if team in night.last else 0
        return number, -night.lateness[team], not night.just_won(team)

    free = sorted(free, key=standing_up) if night.last else top_half_against_bottom(free)
    still_waiting = [team for team in field.waiting if team in free]
    waiting = tuple(dict.fromkeys((*still_waiting, *free)))
    return event.with_field(replace(field, waiting=waiting))


def in_line(event: Event) -> list[str]:
    """The teams that are waiting for a game, in the order in which they get a table."""
    return _in_line(event, _Night(event))


def _in_line(event: Event, night: _Night) -> list[str]:
    may_play = [team for team in event.fields[-1].waiting if night.games[team] < MOST_ROUNDS]
    return sorted(may_play, key=night.games.__getitem__)


def places_in_line(event: Event) -> dict[str, int]:
    """Each waiting team's place, from 1. A team at a table that has played fewer will go ahead, so it is counted."""
    night = _Night(event)
    playing = [team for match in event.at_tables.values() for team in match.teams]
    places = {}
    for place, team in enumerate(_in_line(event, night), 1):
        places[team] = place + sum(night.games[other] < night.games[team] for other in playing)
    return places


def draws(event: Event) -> list[Match]:
    if not event.free_tables:
        return []
    night = _Night(event)
    line = _in_line(event, night)
    most = max((night.games[team] for team in night.teams), default=0)
    if any(night.games[team] == most - 1 for match in event.unfinished for team in match.teams):
        # Those ahead wait for a team that is still on the game before.
        line = [team for team in line if night.games[team] < most]
    unseated = sum(match.table is None for match in event.unfinished)
    pairs = _pairs(night, line, len(event.free_tables) - unseated)
    while pairs and not night.stays_level(pairs):
        pairs.pop()
    if not (pairs or event.unfinished) and len(line) > 1:
        # Nobody else is coming, so a rematch is all there is.
        pairs = [(line[0], line[1])]
    return as_matches(event, pairs) if pairs else []


def as_matches(event: Event, pairs: Sequence[Pair]) -> list[Match]:
    """Each is numbered on from the stage's last match, in the round after either team's last."""
    matches = event.meetings(event.current)
    rounds = {team: match.place.round for match in matches for team in match.teams}
    first = 1 + max((match.place.number for match in matches), default=0)
    return [
        event.drawn(MatchPlace(BracketSide.MAIN, 1 + max(rounds.get(team, 0) for team in pair), number), *pair)
        for number, pair in enumerate(pairs, first)
    ]


def _pairs(night: _Night, line: Sequence[str], tables: int) -> list[Pair]:
    """From the head of the line. It stops at a team that could only play its last opponent again."""
    pairs: list[Pair] = []
    left = list(line)
    while left and len(pairs) < tables:
        opponent = _opponent_of_the_first(night, left)
        if opponent is None:
            break
        pairs.append((left.pop(0), opponent))
        left.remove(opponent)
    return pairs


def _opponent_of_the_first(night: _Night, line: Sequence[str]) -> str | None:
    first, *others = line
    # Including any that are still at a table.
    level = [team for team in night.teams if team != first and night.games[team] == night.games[first]]
    # Two teams that stood up together have waited equally long.
    places: dict[str, int] = {}
    for place, team in enumerate(others):
        is_with_the_one_before = place > 0 and night.just_met(team, others[place - 1])
        places[team] = place - is_with_the_one_before

    def leaves_only_a_rematch(team: str) -> bool:
        return len(level) == 3 and team in level and night.just_met(*(each for each in level if each != team))

    def drawbacks(team: str) -> tuple[int, ...]:
        """The weightiest first. So winners play winners wherever that keeps nobody waiting."""
        return (
            night.games[team],
            night.was_last_against(first, team) or night.was_last_against(team, first),
            leaves_only_a_rematch(team),
            places[team],
            night.is_short_of_tables and night.have_met(first, team),
            -night.lateness[team] if night.is_short_of_tables else 0,
            night.just_won(team) != night.just_won(first),
        )

    return min((team for team in others if not night.just_met(first, team)), key=drawbacks, default=None)
