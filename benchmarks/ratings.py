"""How well ratings follow true skill in simulated clubs. `scale` times their pages."""

import statistics
import tempfile
from contextlib import closing
from pathlib import Path

from scorekeeper.store import Store
from tests.support.simulated_club import correlations, play_a_season

CLUBS = 10
PLAYERS = 24


def _club(seed: int, games: int, among_equals: float) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        return correlations(store, play_a_season(store, seed, PLAYERS, games, among_equals))


def main() -> None:
    for among_equals in (0, 0.9):
        for games in (200, 2000):
            clubs = [_club(seed, games, among_equals) for seed in range(CLUBS)]
            of_ratings, of_wins = map(statistics.mean, zip(*clubs, strict=True))
            print(f"{games:,} games, {among_equals:.0%} among equals: ratings {of_ratings:.2f}, wins {of_wins:.2f}")


if __name__ == "__main__":
    main()
