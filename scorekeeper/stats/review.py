"""A month or a year in review: its champion, and its other awards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scorekeeper.engine.words import count, figure

from .records import ENOUGH_GAMES, Award, Record, best, best_by_rate, named

_NILS_FOR_A_CROWN = 2
_A_STREAK = 3


@dataclass(frozen=True)
class PlayersPeriod:
    """One player's part in the period."""

    record: Record
    longest_streak: int
    nils: int
    """Blind ones too."""
    nils_made: int


class Win(NamedTuple):
    """A game that somebody with a name won."""

    game: str
    winners: str
    points: int
    margin: int
    """Over the best of the others."""
    comeback: int


@dataclass(frozen=True)
class PeriodReview:
    games: int
    """Those that were finished."""
    seasons: list[PlayersPeriod]
    """In the order of the standings."""
    partnerships: list[Record]
    wins: list[Win]

    @property
    def standings(self) -> list[Record]:
        return [season.record for season in self.seasons]

    @property
    def champions(self) -> list[Record]:
        """Those at the top of the standings, once they have played enough games."""
        leaders = best(self.standings, lambda record: record.merit)
        return [record for record in leaders if record.won and record.games >= ENOUGH_GAMES]

    @cached_property
    def awards(self) -> list[Award]:
        if self.games < ENOUGH_GAMES:
            return []
        # A forfeit can be won from behind, and has no margin.
        on_points = [win for win in self.wins if win.margin > 0]
        awards = [
            _best_pair(self.partnerships),
            _nil_king(self.seasons),
            _biggest_comeback(on_points),
            _biggest_win(on_points),
            _hot_streak(self.seasons),
            _closest_game(on_points),
        ]
        return [award for award in awards if award]


def _best_pair(partnerships: Sequence[Record]) -> Award | None:
    pairs = best_by_rate(partnerships)
    if not pairs:
        return None
    text = f"{'Each won' if pairs[1:] else 'Won'} {pairs[0].won} of {pairs[0].games} together"
    return Award("players", "Best partners", named(pair.name for pair in pairs), text)


def _nil_king(seasons: Sequence[PlayersPeriod]) -> Award | None:
    most = best(seasons, lambda season: (season.nils_made, -season.nils))
    kings = [king for king in most if king.nils_made >= _NILS_FOR_A_CROWN and king.record.games >= ENOUGH_GAMES]
    if not kings:
        return None
    text = f"{'Each made' if kings[1:] else 'Made'} {kings[0].nils_made} of {kings[0].nils} Nils"
    return Award("star", "Nil king", named(king.record.name for king in kings), text)


def _hot_streak(seasons: Sequence[PlayersPeriod]) -> Award | None:
    longest = max((season.longest_streak for season in seasons), default=0)
    if longest < _A_STREAK:
        return None
    names = [season.record.name for season in seasons if season.longest_streak == longest]
    return Award("flame", "Hottest streak", named(names), f"{longest} wins in a row")


def _biggest_comeback(wins: Sequence[Win]) -> Award | None:
    biggest = best([win for win in wins if win.comeback], lambda win: (win.comeback,))
    if not biggest:
        return None
    return _for_games("up", "Biggest comeback", biggest, f"Won from {biggest[0].comeback} down")


def _biggest_win(wins: Sequence[Win]) -> Award | None:
    biggest = best(wins, lambda win: (win.margin,))
    return _for_games("trophy", "Biggest win", biggest, _by_how_much(biggest)) if biggest else None


def _closest_game(wins: Sequence[Win]) -> Award | None:
    closest = best(wins, lambda win: (-win.margin,))
    if len(closest) == len(wins):
        return None
    return _for_games("scales", "Closest win", closest, _by_how_much(closest))


def _by_how_much(wins: Sequence[Win]) -> str:
    win = wins[0]
    if wins[1:]:
        return f"By {count(win.margin, 'point')}"
    return f"{figure(win.points)} to {figure(win.points - win.margin)}"


def _for_games(icon: str, label: str, wins: Sequence[Win], text: str) -> Award:
    if wins[1:]:
        return Award(icon, label, named(win.winners for win in wins), f"{text}, in {len(wins)} games")
    return Award(icon, label, wins[0].winners, text, wins[0].game)
