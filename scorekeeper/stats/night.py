"""A running tally of wins over several games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.engine.typed import name_key

from .sides import sides_of


@dataclass(frozen=True)
class Night:
    sheets: Sequence[Scoresheet]
    names: list[str]
    """Named players, most wins first."""
    played: list[int]
    running: list[list[int]]
    """Each player's wins after each game."""

    def wins_after(self, game: int) -> str:
        return ", ".join(f"{name} {wins}" for name, wins in zip(self.names, self.running[game], strict=True) if wins)


def night_of(sheets: Sequence[Scoresheet]) -> Night:
    names: dict[str, str] = {}
    wins, played, after_each = Counter[str](), Counter[str](), []
    for sheet in sheets:
        for side in sides_of(sheet):
            if len(side.names) == 1:
                key = name_key(side.names[0])
                names.setdefault(key, side.names[0])
                if sheet.outcome:
                    played[key] += 1
                    wins[key] += 1 if sheet.outcome.winner == side.team else 0
        after_each.append(wins.copy())
    order = sorted(names, key=lambda key: (-wins[key], played[key], key))
    running = [[so_far[key] for key in order] for so_far in after_each]
    return Night(sheets, [names[key] for key in order], [played[key] for key in order], running)
