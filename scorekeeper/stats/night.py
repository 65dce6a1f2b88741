"""A running tally of wins over several games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.rules.table import is_unnamed
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.engine.typed import name_key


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
        for seat, name in enumerate(sheet.table.players):
            if not is_unnamed(name):
                key = name_key(name)
                names.setdefault(key, name)
                if sheet.outcome:
                    played[key] += 1
                    wins[key] += 1 if sheet.outcome.winner == sheet.table.team_of(seat) else 0
        after_each.append(wins.copy())
    order = sorted(names, key=lambda key: (-wins[key], played[key], key))
    running = [[so_far[key] for key in order] for so_far in after_each]
    return Night(sheets, [names[key] for key in order], [played[key] for key in order], running)
