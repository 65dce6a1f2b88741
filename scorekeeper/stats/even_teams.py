"""The three ways to split four players into partnerships, and each side's chance."""

from collections.abc import Sequence
from dataclasses import dataclass

from .ratings import RatedPlayer
from .skill import Skill, chance_of_winning, skill_of

# The most that the favorites' chance can be, in percent, for each description.
_VERDICTS = ((53, "A toss-up"), (60, "Close"), (75, "One side has the edge"), (100, "Lopsided"))


@dataclass(frozen=True)
class Matchup:
    favorites: list[RatedPlayer]
    underdogs: list[RatedPlayer]
    chance: float
    """That the favorites win."""

    @property
    def percent(self) -> int:
        """No game of cards is certain."""
        return min(round(100 * self.chance), 99)

    @property
    def verdict(self) -> str:
        return next(words for most, words in _VERDICTS if self.percent <= most)

    @property
    def seating(self) -> list[RatedPlayer]:
        """Clockwise, so that partners face each other."""
        return [self.favorites[0], self.underdogs[0], self.favorites[1], self.underdogs[1]]


def matchups(four: Sequence[RatedPlayer]) -> list[Matchup]:
    """Returns the most even first."""
    first, *others = four
    found = []
    for place, partner in enumerate(others):
        team = [first, partner]
        rest = others[:place] + others[place + 1 :]
        chance = chance_of_winning(list(map(_skill, team)), list(map(_skill, rest)))
        found.append(Matchup(team, rest, chance) if chance >= 0.5 else Matchup(rest, team, 1 - chance))
    return sorted(found, key=lambda matchup: matchup.chance)


def _skill(player: RatedPlayer) -> Skill:
    """By the rating that is shown, so that the side with the higher ratings is always the favorite."""
    return skill_of(float(player.rating), player.progress.sigmas[-1]) if player.rated_games else skill_of()
