"""A running tally of wins over several games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.typed import name_key

from .records import Record, best, ranked

_LEADERS_NAMED = 10


@dataclass(frozen=True)
class PlayerResult:
    """How one game went for one named player."""

    name: str
    finished: bool
    won: bool
    lost: bool


@dataclass(frozen=True)
class Night:
    standings: list[Record]
    """Named players, most wins first."""
    running: list[list[int]]
    """Each player's wins after each game."""

    @property
    def names(self) -> list[str]:
        return [record.name for record in self.standings]

    @property
    def played(self) -> list[int]:
        return [record.games for record in self.standings]

    @property
    def leaders(self) -> list[Record]:
        """All who have the most wins, however many games it took."""
        return best([record for record in self.standings if record.won], lambda record: (record.won,))

    def wins_after(self, game: int) -> str:
        """Like "Ann 2, Cal 2, Ben 1". Of a crowd, it names the leaders."""
        winners = [(name, wins) for name, wins in zip(self.names, self.running[game], strict=True) if wins]
        winners.sort(key=lambda winner: -winner[1])
        named = ", ".join(f"{name} {wins}" for name, wins in winners[:_LEADERS_NAMED])
        others = len(winners) - _LEADERS_NAMED
        return f"{named} and {others} more" if others > 0 else named


def night_of(games: Sequence[Sequence[PlayerResult]]) -> Night:
    names: dict[str, str] = {}
    wins = Counter[str]()
    losses = Counter[str]()
    played = Counter[str]()
    after_each = []
    for players in games:
        for player in players:
            key = name_key(player.name)
            names.setdefault(key, player.name)
            played[key] += player.finished
            wins[key] += player.won
            losses[key] += player.lost
        after_each.append(wins.copy())
    standings = ranked(Record(key, name, played[key], wins[key], losses[key]) for key, name in names.items())
    running = []
    for so_far in after_each:
        running.append([so_far[record.who] for record in standings])
    return Night(standings, running)
