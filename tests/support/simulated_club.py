"""A club whose players' true skills are known, and short ways to store its games."""

import datetime
import random
import statistics

from scorekeeper.store import Store
from tests.support.records import game_of

FIRST_WINS = "7 6/7 6"
SECOND_WINS = "6 7/6 7"
LUCK = 2
"""The spread of one game's luck, where that of the players' skills is 1. A team's skill is the sum of its players'."""
_FIRST_DAY = datetime.date(2020, 1, 1)


def play(store: Store, names: str, hand: str = FIRST_WINS, day: int | None = None, **rules: object) -> str:
    """Stores a game of one hand, and returns its id. The names go clockwise. Without a day, it is the latest."""
    number = store.connections.value("SELECT count(*) FROM games")
    date = _FIRST_DAY + datetime.timedelta(number if day is None else day)
    header = f"Title: Game {number}\nDate: {date}\nPlayers: {names}"
    return store.games.import_game(game_of(hand, header=header, hands=1, **rules))[0]


def play_a_season(store: Store, seed: int, players: int, games: int, among_equals: float) -> dict[str, float]:
    """Returns each player's true skill. `among_equals` is the share of games between players of about one level."""
    rng = random.Random(seed)
    levels = sorted(rng.gauss(0, 1) for _ in range(players))
    skills = {f"Player {number}": level for number, level in enumerate(levels)}
    names = list(skills)
    with store.connections.writing():
        for _ in range(games):
            pool = names
            if rng.random() < among_equals:
                weakest = rng.randrange(players - players // 3 + 1)
                pool = names[weakest : weakest + players // 3]
            seated = rng.sample(pool, 4)
            first, second, third, fourth = (skills[name] for name in seated)
            lead = first + third - second - fourth + rng.gauss(0, LUCK)
            play(store, ", ".join(seated), FIRST_WINS if lead > 0 else SECOND_WINS)
    return skills


def correlations(store: Store, skills: dict[str, float]) -> tuple[float, float]:
    """Returns how well the ratings follow true skill, and how well the shares of wins do."""
    players = store.ratings.players()
    truth = [skills[player.record.name] for player in players]
    ratings = [player.rating for player in players]
    shares = [player.record.won / player.record.games for player in players]
    return statistics.correlation(truth, ratings), statistics.correlation(truth, shares)
