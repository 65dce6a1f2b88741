"""What one game says of its players' skill, by openskill's Thurstone-Mosteller model.

Import this only where it is needed, so that nothing else waits for openskill to load.
"""

from collections.abc import Sequence

from openskill.models import ThurstoneMostellerFull, ThurstoneMostellerFullRating

from .ratings import FIRST_RATING

Skill = ThurstoneMostellerFullRating
"""Its `mu` is the best guess, and its `sigma` is how far off that may be."""

# Beta is the luck in one game. It is twice openskill's usual share of sigma, since the cards decide so much.
# Tau is how far skill may drift from game to game, and epsilon is the margin that counts as a draw.
_MODEL = ThurstoneMostellerFull(mu=float(FIRST_RATING), sigma=200.0, beta=200.0, tau=2.0, epsilon=2.0)


class _NotCopied(list[list[Skill]]):
    """Teams that openskill may change in place. Copying them first takes two thirds of its time."""

    def __deepcopy__(self, memo: object) -> "_NotCopied":
        return self


def skill_of(mu: float | None = None, sigma: float | None = None) -> Skill:
    """With no figures, it is that of somebody who has never played."""
    return _MODEL.rating(mu, sigma)


def after_a_game(teams: Sequence[list[Skill]], seats: int, places: list[float] | None) -> list[list[Skill]]:
    """Returns each team's new skills, and may change the old ones. Each team has this many `seats`.

    The teams come best first. `places` is needed only if some of them tied.
    """
    for team in teams:
        if len(team) != seats:
            return _after_an_uneven_game(teams, seats, places)
    return _MODEL.rate(_NotCopied(teams), places)


def _after_an_uneven_game(teams: Sequence[list[Skill]], seats: int, places: list[float] | None) -> list[list[Skill]]:
    """An unnamed seat holds a newcomer. With a substitute, a team's players share its seats equally."""
    seated = []
    for team in teams:
        newcomers = [skill_of() for _ in range(seats - len(team))]
        players = team + newcomers
        seated.append(_scaled(players, seats / len(players)))
    result = []
    for team, players in zip(teams, _MODEL.rate(seated, places), strict=True):
        result.append(_scaled(players[: len(team)], len(players) / seats))
    return result


def _scaled(skills: list[Skill], factor: float) -> list[Skill]:
    return [skill_of(skill.mu * factor, skill.sigma * factor) for skill in skills]


def chance_of_winning(team: list[Skill], other_team: list[Skill]) -> float:
    return _MODEL.predict_win([team, other_team])[0]
