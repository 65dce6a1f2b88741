"""Simulated nights of most wins between equal teams: how level their games end, and who wins."""

import heapq
import random
import statistics
from collections import Counter
from dataclasses import dataclass

from scorekeeper.tournaments import plans, results
from scorekeeper.tournaments.event import Event, Team
from scorekeeper.tournaments.match import MatchResult
from scorekeeper.tournaments.stages import Stage, StageKind
from scorekeeper.tournaments.standings import overall

NIGHTS = 3000
HALLS = (5, 2), (8, 3), (8, 4), (9, 3), (13, 4)
"""Teams and tables."""
_SHORTEST_NIGHT, _LONGEST_NIGHT = 150, 240
_SHORTEST_GAME, _LONGEST_GAME = 20, 50
"""All in minutes."""


@dataclass
class Night:
    event: Event
    """At its end."""
    sat_out_first: set[str]
    share_of_tables_used: float


def play_a_night(teams: int, tables: int, rng: random.Random) -> Night:
    """Each game is a coin toss of random length. At the hour, those at the tables are finished."""
    entered = tuple(Team(f"Team {number + 1}", f"Team {number + 1}") for number in range(teams))
    event = plans.started(Event(stages=(Stage(StageKind.MOST_WINS),), teams=entered, tables=tables), rng=rng)
    sat_out_first = set(event.by_key) - {team for match in event.at_tables.values() for team in match.teams}
    hour = rng.uniform(_SHORTEST_NIGHT, _LONGEST_NIGHT)
    now = minutes_played = 0.0
    ends: list[tuple[float, str]] = []
    while not event.is_over:
        under_way = {key for _, key in ends}
        for match in event.at_tables.values():
            if match.key not in under_way:
                end = now + rng.uniform(_SHORTEST_GAME, _LONGEST_GAME)
                minutes_played += min(end, hour) - now
                heapq.heappush(ends, (end, match.key))
        now, key = heapq.heappop(ends)
        if now >= hour and plans.may_close(event):
            event = plans.closed(event)
        match = event.matches[key]
        scores = rng.sample([rng.randrange(350, 420), rng.randrange(0, 350)], 2)
        event = results.with_result(event, match, MatchResult(match.teams[scores[1] > scores[0]], tuple(scores)))
    return Night(event, sat_out_first, minutes_played / (hour * tables))


def games_played(event: Event) -> dict[str, int]:
    return {team: len(event.of_team(0, team)) for team in event.by_key}


def _report(teams: int, tables: int) -> str:
    rng = random.Random(f"{teams} {tables}")
    titles = Counter[str]()
    # By whether the team sat out first: its games, and whether it won the night.
    starts: dict[bool, list[tuple[int, bool]]] = {False: [], True: []}
    uneven_nights = 0
    tables_used = []
    for _ in range(NIGHTS):
        night = play_a_night(teams, tables, rng)
        played = games_played(night.event)
        winner = overall(night.event)[0]
        titles[winner] += 1
        for team, games in played.items():
            starts[team in night.sat_out_first].append((games, team == winner))
        uneven_nights += max(played.values()) - min(played.values()) > 1
        tables_used.append(night.share_of_tables_used)
    fair = 1 / teams
    noise = 1.96 * (fair * (1 - fair) / NIGHTS) ** 0.5
    shares = [titles[team] / NIGHTS for team in played]
    lines = [
        f"{teams} teams on {tables} tables, in use {statistics.mean(tables_used):.0%} of the time",
        f"  nights that ended two or more games apart: {uneven_nights / NIGHTS:.1%}",
        f"  each team's titles: {min(shares):.1%} to {max(shares):.1%} (fair is {fair:.1%}, give or take {noise:.1%})",
    ]
    for name, group in (("sat down first", starts[False]), ("sat out first", starts[True])):
        if group:
            mean_games = statistics.mean(games for games, _ in group)
            share = statistics.mean(has_won for _, has_won in group)
            lines.append(f"  a team that {name}: {mean_games:.2f} games a night, {share:.1%} of the titles")
    return "\n".join(lines)


def main() -> None:
    print(f"{NIGHTS} nights each")
    for teams, tables in HALLS:
        print(_report(teams, tables), flush=True)


if __name__ == "__main__":
    main()
