"""Goes through games in the order of play, and notes everybody's skill after each."""

from collections.abc import Iterable
from typing import NamedTuple

from .ratings import Progress, RatingHistory
from .skill import Skill, after_a_game, skill_of


class FinishedGame(NamedTuple):
    """All that a rating depends on."""

    day: str
    seats: int
    """At the whole table."""
    totals: list[int]
    winner: int | None
    hands: int
    players: list[tuple[int, str]]
    """The team and the name's key of each named player, substitutes too."""

    @property
    def was_played(self) -> bool:
        """False for a forfeit with no hand and no score."""
        return bool(self.hands) or any(self.totals)


def rate_games(games: Iterable[FinishedGame], earlier: RatingHistory, kept: int) -> RatingHistory:
    """Returns the history of the first `kept` games of `earlier`, followed by these. `earlier` stays as it is."""
    history = RatingHistory(earlier.days[:kept])
    skills = {}
    for who, whole in earlier.players.items():
        progress = whole.before(kept)
        if progress.games:
            history.players[who] = progress
            skills[who] = skill_of(progress.mus[-1], progress.sigmas[-1])
    for game in games:
        if game.was_played:
            _rate(game, history, skills)
        history.days.append(game.day)
    return history


def _rate(game: FinishedGame, history: RatingHistory, skills: dict[str, Skill]) -> None:
    order, places = _finishing_order(game)
    names: list[list[str]] = [[] for _ in order]
    teams: list[list[Skill]] = [[] for _ in order]
    for team, who in game.players:
        if who not in skills:
            skills[who] = skill_of()
            history.players[who] = Progress()
        place = order.index(team)
        names[place].append(who)
        teams[place].append(skills[who])
    number = len(history.days)
    for place, rated in enumerate(after_a_game(teams, game.seats // len(teams), places)):
        for who, skill in zip(names[place], rated, strict=True):
            skills[who] = skill
            progress = history.players[who]
            progress.games.append(number)
            progress.mus.append(skill.mu)
            progress.sigmas.append(skill.sigma)


def _finishing_order(game: FinishedGame) -> tuple[list[int], list[float] | None]:
    """Returns the teams, the winner first and the rest by score. If any can have tied, also their places."""
    if len(game.totals) == 2 and game.winner is not None:
        return [game.winner, 1 - game.winner], None
    merits = [(team == game.winner, total) for team, total in enumerate(game.totals)]
    best_first = sorted(merits, reverse=True)
    order = sorted(range(len(merits)), key=merits.__getitem__, reverse=True)
    return order, [float(best_first.index(merit)) for merit in best_first]
