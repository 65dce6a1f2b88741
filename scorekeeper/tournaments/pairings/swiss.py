"""A set number of rounds, in each of which a team meets the nearest in the standings that it has not yet met."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from scorekeeper.tournaments.event import NOBODY, Event, Match, Place, Side
from scorekeeper.tournaments.standings import standings

from .matching import best_pairing


def draws(event: Event, order: Sequence[str] = ()) -> list[Match]:
    """The next round, if it is due. `order` ranks the teams in place of the standings."""
    matches, teams = event.of_stage(event.current), event.still_in(event.current)
    done, planned = matches[-1].place.round if matches else 0, event.stage.rounds or 0
    if event.unfinished or done >= planned or len(teams) < 2:
        return []
    if matches:
        ranked = list(order) or [rank.team for rank in standings(event, event.current) if rank.team in teams]
    else:
        ranked = top_half_against_bottom(teams)
    entrants = [NOBODY, *ranked] if len(ranked) % 2 else ranked
    pairs = best_pairing(_fresh_opponents(entrants, matches), entrants[0] == NOBODY, planned - done - 1)
    named = sorted(([entrants[each] for each in pair if entrants[each]] for pair in pairs), key=len, reverse=True)
    return [event.drawn(Place(Side.MAIN, done + 1, number), *pair) for number, pair in enumerate(named, 1)]


def top_half_against_bottom(seeds: Sequence[str]) -> list[str]:
    """An order in which neighbours meet. An odd one out is the lowest seed."""
    half = len(seeds) // 2
    return [*(team for pair in zip(seeds[:half], seeds[half:], strict=False) for team in pair), *seeds[2 * half :]]


def _fresh_opponents(entrants: Sequence[str], matches: Sequence[Match]) -> list[int]:
    """For each, a bit for everybody whom it may meet. Once all have met, that is those who have met least."""
    teams = [team for team in entrants if team]
    met = Counter(frozenset(match.teams) for match in matches)
    least = min(met[frozenset(pair)] for pair in combinations(teams, 2))
    # A round that a late team missed counts as its bye.
    drawn = Counter(team for match in matches if not match.is_bye for team in match.teams)
    most = max(drawn[team] for team in teams)

    def may_meet(one: str, other: str) -> bool:
        return met[frozenset((one, other))] == least if one and other else drawn[one or other] == most

    return [
        sum(1 << place for place, other in enumerate(entrants) if other != one and may_meet(one, other))
        for one in entrants
    ]
