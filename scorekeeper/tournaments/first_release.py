"""The draws of the first release, where they differ. They serve only to read the records that were typed for it."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace

from .advance import advance, qualifiers, seated
from .event import Event, Field
from .pairings import swiss
from .pairings.most_wins import Pair, as_matches
from .pairings.swiss import top_half_against_bottom
from .stages import MOST_ROUNDS, Stage, StageKind
from .standings import tallies


def was_in_the_first_release(stage: Stage) -> bool:
    came_later = stage.pools, stage.twice, stage.has_longer_matches, stage.third_place, stage.one_final, stage.every
    return stage.kind != StageKind.MIXER and not any(came_later)


def advance_as_first_released(before: Event, settled: Container[str]) -> Event:
    """Like `advance`. Any match of the stage in play whose key is not in `settled` is drawn again, the old way."""
    event = advance(before)
    if not event.has_started or event.fields[-1].is_closed:
        return event
    if _has_just_been_seeded(event, settled):
        field = Field(tuple(_old_order(event, event.current - 1))[: event.stage.top])
        event = advance(event.without(event.of_stage(event.current)).with_field(field))
    if event.stage.kind == StageKind.DOUBLE:
        return advance(event.with_field(replace(event.fields[-1], has_old_wiring=True)))
    if event.stage.kind == StageKind.SWISS:
        event = event.without(match for match in event.of_stage(event.current) if match.key not in settled)
        return seated(event.with_matches(swiss.draws(event, _old_order(event, event.current))))
    if event.stage.kind == StageKind.MOST_WINS:
        event = event.without(match for match in event.unfinished if match.key not in settled)
        # A match that was waiting competed for a free table with the new ones.
        event = event.with_matches(before.matches.get(match.key, match) for match in event.unfinished)
        return seated(event.with_matches(as_matches(event, _winners_with_winners(event))))
    return event


def _has_just_been_seeded(event: Event, settled: Container[str]) -> bool:
    """Whether the stage in play took its teams from today's standings of the one before, and has settled nothing."""
    before = event.current - 1
    if before < 0 or event.stages[before].kind.is_knockout:
        return False
    has_begun = any(match.key in settled for match in event.of_stage(event.current))
    return not has_begun and event.fields[-1].seeds == qualifiers(event, before)


def _old_order(event: Event, stage: int) -> list[str]:
    """The teams still in, best first. Forfeits did not count, and head to head only between exactly two."""
    teams = event.still_in(stage)
    # In an event without teams, nobody's results are struck.
    figures = tallies(replace(event, teams=()), event.of_stage(stage))
    by_points = event.stages[stage].by_points
    records = {team: (figures[team].points_with_free_wins if by_points else 0, figures[team].wins) for team in teams}

    def strength(team: str) -> tuple[int, ...]:
        level = [other for other in teams if other != team and records[other] == records[team]]
        head_to_head = figures[team].beaten[level[0]] if len(level) == 1 else 0
        return *records[team], head_to_head, figures[team].margin, 0 if by_points else figures[team].points_for

    return sorted(teams, key=strength, reverse=True)


def _winners_with_winners(event: Event) -> list[Pair]:
    """Pairs the free teams whose last games went the same way, whether or not there is a table for them."""
    matches = event.of_stage(event.current)
    last = {team: match for match in matches for team in match.teams}
    met = Counter(frozenset(match.teams) for match in matches)
    busy = {team for match in event.unfinished for team in match.teams}
    busy |= {team for team, match in last.items() if match.place.round >= MOST_ROUNDS}
    free = [team for team in event.still_in(event.current) if team not in busy]
    free.sort(key=lambda team: last[team].place.number if team in last else 0)
    if not matches:
        free = top_half_against_bottom(free)

    def suit(one: str, other: str) -> bool:
        return one not in last or other not in last or (last[one].goes_on == one) == (last[other].goes_on == other)

    pairs = []
    for team in list(free):
        others = [other for other in free if other != team and suit(team, other)]
        if team in free and others:
            pairs.append((team, min(others, key=lambda other: met[frozenset((team, other))])))
            free = [each for each in free if each not in pairs[-1]]
    if not (pairs or event.unfinished) and len(free) > 1:
        pairs.append((free[0], free[1]))
    return pairs
