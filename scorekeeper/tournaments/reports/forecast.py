"""How long an event will take."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.words import count, listing
from scorekeeper.tournaments.bracket import DECIDER, bracket_of
from scorekeeper.tournaments.event import Event, Field
from scorekeeper.tournaments.match import MatchPlace
from scorekeeper.tournaments.plans import to_be_drawn
from scorekeeper.tournaments.pools import number_of_pools
from scorekeeper.tournaments.stages import Stage, StageKind

_POINTS_A_HAND = 50
"""About what the winners average, with their sets and bags."""
_MINUTES_A_HAND = 5
_MINUTES_TO_CHANGE_TABLES = 5
_HANDS_IF_UNKNOWN = 10


@dataclass(frozen=True)
class Forecast:
    stage: Stage
    teams: int
    games_by_round: tuple[int, ...]
    """Of matches. It is empty where the hour decides, and leaves out a deciding final."""
    tables: int

    @property
    def sittings(self) -> int:
        """At most, as a table that comes free early starts on the next round."""
        return sum(math.ceil(games / self.tables) for games in self.games_by_round)

    @property
    def minutes(self) -> int:
        """If every match goes to its last game."""
        stage = self.stage
        usual = minutes_a_game(stage.table.rules, stage.minutes) + _MINUTES_TO_CHANGE_TABLES
        total = self.sittings * usual * (stage.best_of or 1)
        if stage.kind.is_knockout and self.sittings:
            final = minutes_a_game(stage.table_of_the_final().rules, stage.minutes) + _MINUTES_TO_CHANGE_TABLES
            total += final * (stage.final_best_of or stage.best_of or 1) - usual * (stage.best_of or 1)
        return total

    @property
    def text(self) -> str:
        if self.stage.kind == StageKind.MIXER:
            return self._mixer_text()
        if self.teams < 2:
            return "Waiting for teams."
        if not self.games_by_round:
            return f"{count(self.teams, 'team')} play as many games as there is time for."
        rounds = len(self.games_by_round)
        games = games_or_matches(sum(self.games_by_round), self.stage)
        parts = [f"{count(self.teams, 'team')}, {count(rounds, 'round')}, {games}."]
        if self.stage.pools:
            sizes = sorted(set(_pool_sizes(self.stage, self.teams)))
            parts.append(f"Each pool has {listing([str(size) for size in sizes], 'or')} teams.")
        if self.stage.kind == StageKind.DOUBLE and not self.stage.one_final:
            parts.append("One more if the final has to be played twice.")
        if self.stage.third_place:
            parts.append("The losing semifinalists play for third place.")
        if self.stage.final_best_of and self.stage.final_best_of != (self.stage.best_of or 1):
            parts.append(f"The final is best of {self.stage.final_best_of}.")
        if self.stage.every:
            parts.append(f"A round every {count(self.stage.every, 'day')}.")
        elif self.sittings > rounds:
            parts.append(f"On {count(self.tables, 'table')}, that is up to {self.sittings} games back to back.")
        if self.stage.kind == StageKind.SWISS and self.teams % 2:
            parts.append("Each round one team has a bye, which counts as a win.")
        if self.stage.kind == StageKind.SWISS and rounds > self.teams - 1 + self.teams % 2:
            parts.append("Some teams will meet twice.")
        return " ".join(parts)

    def _mixer_text(self) -> str:
        text = f"{count(self.teams, 'player')} at {count(self.teams // 4, 'table')}."
        if out := self.teams % 4:
            text += f" Each round, {out} {'sits' if out == 1 else 'sit'} out."
        return text


def games_or_matches(number: int, stage: Stage) -> str:
    if not (stage.best_of or stage.every):
        return count(number, "game")
    return "1 match" if number == 1 else f"{number} matches"


def minutes_a_game(rules: Rules, on_the_clock: int | None = None) -> int:
    """An estimate. When time is called, the hand in play is still finished."""
    to_the_target = max(1, round(rules.target / _POINTS_A_HAND)) if rules.target else None
    hands = min(filter(None, (rules.hands, to_the_target)), default=_HANDS_IF_UNKNOWN)
    if on_the_clock and not (rules.hands or rules.target):
        return on_the_clock
    return min(filter(None, (hands * _MINUTES_A_HAND, on_the_clock)))


def duration(minutes: int) -> str:
    """Like "3 h 30 min"."""
    hours, minutes = divmod(minutes, 60)
    return " ".join(f"{number} {unit}" for number, unit in ((hours, "h"), (minutes, "min")) if number)


def how_long(plan: list[Forecast]) -> str:
    """Like "about 3 h 30 min". Empty for a league, or where the hour decides."""
    if any(each.stage.every or not each.games_by_round for each in plan):
        return ""
    return f"about {duration(sum(each.minutes for each in plan))}"


def forecasts(event: Event) -> list[Forecast]:
    teams = len(to_be_drawn(event))
    found = []
    for number, stage in enumerate(event.stages):
        teams = len(event.fields[number].teams) if number < len(event.fields) else min(teams, stage.top or teams)
        found.append(Forecast(stage, teams, _games_by_round(stage, teams), event.tables))
    return found


def forecasts_for(stages: Sequence[Stage], teams: int, tables: int) -> list[Forecast]:
    """For a plan that has no teams yet."""
    found = []
    for stage in stages:
        teams = min(teams, stage.top or teams)
        found.append(Forecast(stage, teams, _games_by_round(stage, teams), tables))
    return found


def in_all(plan: list[Forecast]) -> str:
    if not all(each.games_by_round for each in plan):
        return ""
    rounds = [games for each in plan for games in each.games_by_round]
    text = f"{count(len(rounds), 'round')} and {games_or_matches(sum(rounds), plan[0].stage)}"
    return ", ".join(filter(None, [text, how_long(plan)]))


def games_if_ended_now(event: Event) -> str:
    """Only in most wins, where a game more can decide the title."""
    if event.stage.kind != StageKind.MOST_WINS or not event.unfinished:
        return ""
    games_of = Counter(team for match in event.meetings(event.current) for team in match.teams)
    teams_with = Counter(games_of[team] for team in event.still_in(event.current))
    if len(teams_with) == 1:
        return f"Ending now leaves every team with {count(max(teams_with), 'game')}."
    groups = []
    for games in sorted(teams_with, reverse=True):
        groups.append(f"{count(teams_with[games], 'team')} with {count(games, 'game')}")
    return f"Ending now leaves {listing(groups)}. It is fairest to end when all have the same."


def _pool_sizes(stage: Stage, teams: int) -> list[int]:
    pools = number_of_pools(stage.pools, teams)
    return [len(range(pool, teams, pools)) for pool in range(pools)]


def _games_by_round(stage: Stage, teams: int) -> tuple[int, ...]:
    if teams < 2:
        return ()
    if stage.kind == StageKind.ROUND_ROBIN:
        by_round = Counter[int]()
        for size in _pool_sizes(stage, teams):
            for number in range((size - 1 + size % 2) * (2 if stage.twice else 1)):
                by_round[number] += size // 2
        return tuple(by_round.values())
    if not stage.kind.is_knockout:
        return (teams // (4 if stage.kind == StageKind.MIXER else 2),) * (stage.rounds or 0)
    empty = Event(stages=(replace(stage, top=None),), fields=(Field(tuple(map(str, range(teams)))),))
    rounds_played = dict[MatchPlace, int]()
    games = Counter[int]()
    for place, slot in bracket_of(empty, 0).items():
        sources = (
            feed.source
            for feed, team in zip(slot.feeds, slot.teams, strict=True)
            if team is None and isinstance(feed.source, MatchPlace)
        )
        rounds_played[place] = max((rounds_played[source] for source in sources), default=0) + (not slot.is_bye)
        games[rounds_played[place]] += not slot.is_bye and place != DECIDER
    return tuple(games[number] for number in sorted(games) if games[number])
