"""Tournaments for tests: small tidy ones, and whole disorderly nights from a seed."""

import datetime
import random
import re
import time
from collections.abc import Iterator
from contextlib import suppress

from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.formats.tournament.view import event_view
from scorekeeper.tournaments import plans, results, roster, swaps
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import NEITHER_SHOWED, Match, MatchResult
from scorekeeper.tournaments.stages import EventError, StageKind

FORMATS = {
    "round robin": ["round robin"],
    "swiss": ["swiss, 4 rounds"],
    "points": ["swiss, 3 rounds, by points"],
    "most wins": ["most wins"],
    "single": ["single elimination"],
    "double": ["double elimination"],
    "swiss then single": ["swiss, 3 rounds", "single elimination, top 4"],
    "three stages": ["most wins", "swiss, 2 rounds, top 6", "double elimination, top 3"],
}
CLUB_FORMATS = {
    "pools": ["round robin, 2 pools", "single elimination, top 4, third place, final best of 3"],
    "twice": ["round robin, twice"],
    "league": ["round robin, twice, best of 3\nEvery: 7 days", "single elimination, top 4\nEvery: 7 days"],
    "long swiss": ["swiss, 3 rounds, best of 3", "double elimination, top 5, one final, best of 3"],
    "long most wins": ["most wins, best of 3"],
    "long single": ["single elimination, third place, best of 5"],
    "long double": ["double elimination, final best of 3"],
    "mixer": ["mixer, 6 rounds"],
    "two mixers": ["mixer, 3 rounds, best of 3", "mixer, 3 rounds, top 4"],
}
PEOPLE = ["Ann", "Ben", "Cal", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Joe", "Kim", "Lou", "Meg"]
NAMES = ["Aces", "Kings", "Queens", "Jacks", "Tens", "Nines", "Eights", "Sevens", "Sixes", "Fives", "Fours", "Threes"]


def record_of(stages: list[str], teams: int, *more: str) -> str:
    names = NAMES[:teams] if teams <= len(NAMES) else [f"Team {number + 1}" for number in range(teams)]
    entrants = [f"Team: {name}" for name in names]
    if stages[0].startswith("mixer"):
        people = [*PEOPLE, *(f"Guest {number + 1}" for number in range(len(PEOPLE), teams))]
        entrants = [f"Player: {name}" for name in people[:teams]]
    lines = [*(f"Stage: {stage}" for stage in stages), *entrants, *more]
    return "\n".join(["Event: Lodge night", *lines])


def event_of(stages: str | list[str], teams: int, *more: str) -> Event:
    return read_event(record_of([stages] if isinstance(stages, str) else stages, teams, *more)).under_way


def match_of(event: Event, one: str, other: str) -> Match:
    """Their latest."""
    return next(match for match in reversed(event.in_order) if set(match.teams) == {one, other})


def won(event: Event, winner: str, loser: str, scores: tuple[int, int] = (300, 200)) -> Event:
    match = match_of(event, winner, loser)
    return results.with_result(event, match, MatchResult(winner, scores if match.teams[0] == winner else scores[::-1]))


def hour_in(minutes: int) -> str:
    """The time of day that many minutes from now, as a form takes it."""
    return f"{datetime.datetime.fromtimestamp(time.time() + 60 * minutes):%H:%M}"


def any_result(rng: random.Random, match: Match) -> MatchResult:
    scores = tuple(rng.sample(range(-100, 560, 10), 2))
    if rng.random() < 0.1:
        return MatchResult(rng.choice(match.teams), rng.choice([scores, (0, 0)]))
    return MatchResult(match.teams[scores[1] > scores[0]], scores)


def play_one(rng: random.Random, event: Event) -> Event:
    """A stage of most wins has its hour come after about three games each."""
    if event.stage.kind == StageKind.MOST_WINS and plans.may_close(event):
        has_had_enough = len(event.of_stage(event.current)) > 1.5 * len(event.fields[-1].teams)
        if has_had_enough:
            return plans.closed(event)
    match = rng.choice(event.unfinished if event.is_league else list(event.at_tables.values()))
    return results.with_result(event, match, any_result(rng, match))


def _upset(rng: random.Random, event: Event) -> Event:
    one, other = rng.sample(event.teams, 2)
    done = [match for match in event.in_order if match.result and not match.is_bye]
    match = rng.choice(done) if done else None
    upsets = [
        lambda: roster.without_team(event, one),
        lambda: roster.with_team_back(event, one),
        lambda: swaps.with_teams_swapped(event, one, other),
        lambda: roster.with_new_team(event, f"Late {len(event.teams)}"),
        lambda: plans.with_details(event, event.name, rng.randint(1, 8)),
    ]
    if match:
        upsets += [
            lambda: results.with_result(event, match, any_result(rng, match)),
            lambda: results.with_result(event, match, None),
            lambda: results.with_result(event, match, NEITHER_SHOWED),
            lambda: results.with_the_draw_kept(event, match, any_result(rng, match)),
        ]
    with suppress(EventError):
        return rng.choice(upsets)()
    return event


def night(rng: random.Random, event: Event, upsets: int = 0) -> Iterator[Event]:
    """Every state on the way to a champion."""
    yield event
    while not event.is_over:
        if upsets and rng.random() < 0.3:
            event, upsets = _upset(rng, event), upsets - 1
        else:
            event = play_one(rng, event)
        yield event


def without_what_came_later(record: str, kept: str) -> str:
    """An event record without the Id lines and the settings that did not exist when `kept` was written."""
    lines = []
    for line in record.splitlines(keepends=True):
        rule = re.match(r"(?:\| )?(Rule: \w+ =)", line)
        if not re.match(r"(\| )?Id: ", line) and not (rule and rule[1] not in kept):
            lines.append(line)
    return "".join(lines)


def view_of(stages: str | list[str], teams: int, *more: str) -> dict:
    """What `scorekeeper event --json` prints."""
    return event_view(event_of(stages, teams, *more))
