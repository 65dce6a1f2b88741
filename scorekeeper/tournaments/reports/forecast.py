"""How long an event will take."""

import math
from collections import Counter
from dataclasses import dataclass, replace

from scorekeeper.engine.words import count, listing
from scorekeeper.tournaments.bracket import DECIDER, bracket_of
from scorekeeper.tournaments.event import Event, Field, MatchPlace
from scorekeeper.tournaments.stages import Stage, StageKind


@dataclass(frozen=True)
class Forecast:
    stage: Stage
    teams: int
    games_by_round: tuple[int, ...]
    """Empty where the hour decides. It leaves out a deciding final."""
    tables: int

    @property
    def sittings(self) -> int:
        """At most, as a table that comes free early starts on the next round."""
        return sum(math.ceil(games / self.tables) for games in self.games_by_round)

    @property
    def text(self) -> str:
        if not self.games_by_round:
            return f"{count(self.teams, 'team')} play as many games as there is time for."
        rounds = len(self.games_by_round)
        parts = [f"{count(self.teams, 'team')}, {count(rounds, 'round')}, {count(sum(self.games_by_round), 'game')}."]
        if self.stage.kind == StageKind.DOUBLE:
            parts.append("One more if the final has to be played twice.")
        if self.sittings > rounds:
            parts.append(f"On {count(self.tables, 'table')}, that is up to {self.sittings} games back to back.")
        if self.stage.kind == StageKind.SWISS and self.teams % 2:
            parts.append("Each round one team has a bye, which counts as a win.")
        if self.stage.kind == StageKind.SWISS and rounds > self.teams - 1 + self.teams % 2:
            parts.append("Some teams will meet twice.")
        return " ".join(parts)


def forecasts(event: Event) -> list[Forecast]:
    teams = sum(team.left_in is None for team in event.teams)
    found = []
    for number, stage in enumerate(event.stages):
        teams = len(event.fields[number].teams) if number < len(event.fields) else min(teams, stage.top or teams)
        found.append(Forecast(stage, teams, _games_by_round(stage, teams), event.tables))
    return found


def in_all(plan: list[Forecast]) -> str:
    if not all(each.games_by_round for each in plan):
        return ""
    rounds = [games for each in plan for games in each.games_by_round]
    text = f"{count(len(rounds), 'round')} and {count(sum(rounds), 'game')}"
    if not all(each.stage.minutes for each in plan):
        return text
    hours, minutes = divmod(sum(each.sittings * (each.stage.minutes or 0) for each in plan), 60)
    return f"{text}, with {' '.join(f'{n} {unit}' for n, unit in ((hours, 'h'), (minutes, 'min')) if n)} on the clock"


def games_if_ended_now(event: Event) -> str:
    """Only in most wins, where a game more can decide the title."""
    if event.stage.kind != StageKind.MOST_WINS or not event.unfinished:
        return ""
    games_of = Counter(team for match in event.of_stage(event.current) for team in match.teams)
    teams_with = Counter(games_of[team] for team in event.still_in(event.current))
    if len(teams_with) == 1:
        return f"Ending now leaves every team with {count(max(teams_with), 'game')}."
    groups = []
    for games in sorted(teams_with, reverse=True):
        groups.append(f"{count(teams_with[games], 'team')} with {count(games, 'game')}")
    return f"Ending now leaves {listing(groups)}. It is fairest to end when all have the same."


def _games_by_round(stage: Stage, teams: int) -> tuple[int, ...]:
    if not stage.kind.is_knockout:
        rounds = teams - 1 + teams % 2 if stage.kind == StageKind.ROUND_ROBIN else stage.rounds or 0
        return (teams // 2,) * rounds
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
