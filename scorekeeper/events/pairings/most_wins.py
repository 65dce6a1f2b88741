"""No rounds: a team plays again as soon as there is another whose last game went the same way."""

from collections import Counter

from scorekeeper.events.event import Event, Match, Place, Side
from scorekeeper.events.stages import MOST_ROUNDS

from .swiss import top_half_against_bottom


def draws(event: Event) -> list[Match]:
    matches = event.of_stage(event.current)
    last = {team: match for match in matches for team in match.teams}
    played = {team: match.place.round for team, match in last.items()}
    busy = {team for match in event.unfinished for team in match.teams}
    free = [team for team in event.still_in(event.current) if team not in busy and played.get(team, 0) < MOST_ROUNDS]
    free.sort(key=lambda team: last[team].place.number if team in last else 0)
    if not matches:
        free = top_half_against_bottom(free)
    met = Counter(match.teams for match in matches)

    def suit(one: str, other: str) -> bool:
        return one not in last or other not in last or (last[one].goes_on == one) == (last[other].goes_on == other)

    pairs = []
    # Whoever has waited longest chooses first, among those that they have met least.
    for team in list(free):
        if team in free and (others := [other for other in free if other != team and suit(team, other)]):
            other = min(others, key=lambda other: met[team, other] + met[other, team])
            pairs.append((team, other))
            free = [each for each in free if each not in pairs[-1]]
    if not (pairs or busy) and len(free) > 1:
        pairs.append((free[0], free[1]))
    first = 1 + max((match.place.number for match in matches), default=0)
    return [
        event.drawn(Place(Side.MAIN, 1 + max(played.get(team, 0) for team in pair), number), *pair)
        for number, pair in enumerate(pairs, first)
    ]
