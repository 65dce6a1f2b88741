"""A knockout's bracket: where each winner and loser goes, and who has got where.

Records and stored events name places in it, so a stage must keep the wiring that it began with.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from .event import Event, Line
from .match import NOBODY, BracketSide, Match, MatchPlace
from .stages import StageKind

FINAL = MatchPlace(BracketSide.FINAL, 1, 1)
DECIDER = MatchPlace(BracketSide.FINAL, 2, 1)


@dataclass(frozen=True)
class Feed:
    """Where a match gets one of its teams: a seed, from 0, or the winner or loser of an earlier place."""

    source: int | MatchPlace
    is_loser: bool = False


@dataclass(frozen=True)
class BracketSlot:
    place: MatchPlace
    feeds: tuple[Feed, ...]
    teams: tuple[str | None, ...]
    """None until it is known."""
    match: Match | None

    @property
    def is_bye(self) -> bool:
        return NOBODY in self.teams

    @property
    def winner(self) -> str | None:
        if self.is_bye:
            return self.teams[1] if self.teams[0] == NOBODY else self.teams[0]
        return self.match.goes_on if self.match else None

    @property
    def loser(self) -> str | None:
        """The team that may drop to the losers' side. If neither showed, neither does."""
        if self.is_bye or self.winner == NOBODY:
            return NOBODY
        return self.match.other(self.winner) if self.match and self.winner else None


def rounds_for(teams: int) -> int:
    """Returns how many rounds the winners' side has."""
    return max(1, (teams - 1).bit_length())


def is_final(event: Event, stage: int, place: MatchPlace) -> bool:
    if event.stages[stage].kind == StageKind.SINGLE:
        return place.side == BracketSide.MAIN and place.round == rounds_for(len(event.fields[stage].seeds))
    return place.side == BracketSide.FINAL


def seed_order(rounds: int) -> list[int]:
    """Returns the seeds as they stand down the first round, so that the best meet last and have the byes."""
    order = [0]
    for _ in range(rounds):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


# Without the cache, each result in a bracket of 128 takes twice as long to work out.
@lru_cache(maxsize=32)
def wiring(
    rounds: int,
    kind: StageKind,
    swaps: tuple[tuple[Line, Line], ...] = (),
    *,
    is_old: bool = False,
    third_place: bool = False,
    one_final: bool = False,
) -> Mapping[MatchPlace, tuple[Feed, ...]]:
    """Returns the two feeds of each place in the bracket, in the order of play."""
    feeds: dict[MatchPlace, list[Feed]] = {}

    def play(side: BracketSide, number: int, entrants: list[Feed]) -> list[Feed]:
        places = [MatchPlace(side, number, each + 1) for each in range(len(entrants) // 2)]
        feeds.update((place, entrants[2 * each : 2 * each + 2]) for each, place in enumerate(places))
        return [Feed(place) for place in places]

    winners = [Feed(seed) for seed in seed_order(rounds)]
    losers = list[Feed]()
    for number in range(1, rounds + 1):
        winners = play(BracketSide.MAIN, number, winners)
        beaten = [Feed(each.source, is_loser=True) for each in winners]
        if third_place and number == rounds - 1:
            play(BracketSide.THIRD, rounds, beaten)
        if number == 1:
            losers = beaten
        elif kind == StageKind.DOUBLE:
            losers = play(BracketSide.LOSERS, 2 * number - 3, losers)
            beaten = beaten[::-1] if is_old else _on_the_far_side(beaten, number)
            mixed = [feed for pair in zip(beaten, losers, strict=True) for feed in pair]
            losers = play(BracketSide.LOSERS, 2 * number - 2, mixed)
    if kind == StageKind.DOUBLE:
        play(BracketSide.FINAL, 1, winners + losers)
    if kind == StageKind.DOUBLE and not one_final:
        play(BracketSide.FINAL, 2, [Feed(FINAL), Feed(FINAL, is_loser=True)])
    for (one, line), (other, other_line) in swaps:
        feeds[one][line], feeds[other][other_line] = feeds[other][other_line], feeds[one][line]
    return {place: tuple(feeds[place]) for place in sorted(feeds, key=lambda place: place.wave)}


def _on_the_far_side(beaten: list[Feed], round_number: int) -> list[Feed]:
    """The losers of a winners' round, from round 2, in the order in which they go down the losers' side.

    Four orders take turns, so that a team lands away both from those it beat and from those that dropped before it.
    """
    half = len(beaten) // 2
    upper = beaten[:half]
    lower = beaten[half:]
    orders = (beaten[::-1], upper[::-1] + lower[::-1], lower + upper, beaten)
    return orders[(round_number - 2) % len(orders)]


def bracket_of(event: Event, stage: int) -> dict[MatchPlace, BracketSlot]:
    """Returns the stage's bracket. A match is in it, as its latest game, only while its teams reach its place."""
    field = event.fields[stage]
    slots = dict[MatchPlace, BracketSlot]()
    plan = event.stages[stage]
    own = (match for match in event.matches.values() if match.stage == stage)
    matches = {match.place: match for match in sorted(own, key=lambda match: match.game)}

    def team_from(feed: Feed) -> str | None:
        if isinstance(feed.source, int):
            return field.seeds[feed.source] if feed.source < len(field.seeds) else NOBODY
        return slots[feed.source].loser if feed.is_loser else slots[feed.source].winner

    wired = wiring(
        rounds_for(len(field.seeds)),
        plan.kind,
        field.swaps,
        is_old=field.has_old_wiring,
        third_place=plan.third_place,
        one_final=plan.one_final,
    )
    for place, feeds in wired.items():
        teams = tuple(map(team_from, feeds))
        if place == DECIDER and teams[0] and teams[0] == slots[FINAL].teams[0]:
            teams = teams[0], NOBODY
        match = matches.get(place)
        slots[place] = BracketSlot(place, feeds, teams, match if match and set(match.teams) == set(teams) else None)
    return slots


def _without_third_place(slots: Mapping[MatchPlace, BracketSlot]) -> dict[MatchPlace, BracketSlot]:
    return {place: slot for place, slot in slots.items() if place.side != BracketSide.THIRD}


def third_place_match(slots: Mapping[MatchPlace, BracketSlot]) -> Match | None:
    return next((slot.match for place, slot in slots.items() if place.side == BracketSide.THIRD), None)


def knocked_out(slots: Mapping[MatchPlace, BracketSlot]) -> dict[str, MatchPlace]:
    """Where each team that can no longer win lost its last chance to. It may still play for third place."""
    slots = _without_third_place(slots)
    second_chances = {
        feed.source
        for slot in slots.values()
        for feed, team in zip(slot.feeds, slot.teams, strict=True)
        if feed.is_loser and team != NOBODY
    }
    out: dict[str, MatchPlace] = {}
    for place, slot in slots.items():
        if slot.match and slot.match.result and place not in second_chances:
            out |= {team: place for team in slot.match.teams if team != slot.winner}
    return out


def last_place_earned(slots: Mapping[MatchPlace, BracketSlot], team: str) -> MatchPlace:
    """For a team that is out, the first place at which it could have gone out after the last game that it played.

    A bye or a walkover may carry a team further than that while it is no longer there.
    """
    own = [slot for slot in _without_third_place(slots).values() if team in slot.teams]
    earned = own[-1].place
    for slot in reversed(own):
        if slot.match and slot.match.was_played:
            break
        has_a_second_chance = FINAL in slots and slot.place.side == BracketSide.MAIN
        if not has_a_second_chance:
            earned = slot.place
    return earned
