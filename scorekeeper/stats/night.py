"""A running tally of wins over several games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import alphabetical

_LEADERS_NAMED = 10


@dataclass(frozen=True)
class PlayerResult:
    """How one game went for one named player."""

    name: str
    finished: bool
    won: bool


@dataclass(frozen=True)
class Night:
    names: list[str]
    """Named players, most wins first."""
    played: list[int]
    running: list[list[int]]
    """Each player's wins after each game."""

    def wins_after(self, game: int) -> str:
        """Like "Ann 2, Cal 2, Ben 1". Of a crowd, it names the leaders."""
        winners = [(name, wins) for name, wins in zip(self.names, self.running[game], strict=True) if wins]
        winners.sort(key=lambda winner: -winner[1])
        leaders = ", ".join(f"{name} {wins}" for name, wins in winners[:_LEADERS_NAMED])
        others = len(winners) - _LEADERS_NAMED
        return f"{leaders} and {others} more" if others > 0 else leaders


def night_of(games: Sequence[Sequence[PlayerResult]]) -> Night:
    names: dict[str, str] = {}
    wins = Counter[str]()
    played = Counter[str]()
    after_each = []
    for players in games:
        for player in players:
            key = name_key(player.name)
            names.setdefault(key, player.name)
            played[key] += player.finished
            wins[key] += player.won
        after_each.append(wins.copy())
    order = sorted(names, key=lambda key: (-wins[key], not played[key], played[key], alphabetical(key)))
    running = [[so_far[key] for key in order] for so_far in after_each]
    return Night([names[key] for key in order], [played[key] for key in order], running)
