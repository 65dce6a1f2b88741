"""History, the players' cards and the review, for a group that has played for a while."""

import random

from scorekeeper.formats.record.reader import read_record
from scorekeeper.store import Store
from tests.support.records import record
from tests.support.screen import Screen, pressing

REGULARS = ("Loretta", "Marcus", "Denise", "Ray", "Grandma Josephine")
_HANDS = (
    *("4 3 3 3/4 3 3 3", "3 4 3 3/3 4 3 3", "4 4 2 3/3 4 2 4", "4 3 4 3/5 2 4 2", "2 3 3 3/4 3 3 3"),
    *("5 3 nil 4/5 4 0 4", "3 nil 4 5/4 0 4 5", "nil 4 5 3/1 4 5 3", "3 5 4 nil/3 6 4 0"),
)
_NIGHTS = ("2019-11-08", "2019-11-22", "2019-12-13", "2019-12-27")


def history_screens(store: Store) -> list[Screen]:
    """Sixteen games on four nights, and an earlier one with a guest."""
    rng = random.Random(4)
    for day in _NIGHTS:
        for _ in range(4):
            header = f"Date: {day}\nPlayers: {', '.join(rng.sample(REGULARS, 4))}"
            text = record(*rng.choices(_HANDS, k=4), header=header, hands=4, target="off", floor="off")
            store.games.import_game(read_record(text).game)
    guest = "Date: 2018-06-01\nPlayers: Wilhelmina, Marcus, Denise, Ray"
    store.games.import_game(read_record(record("7 6/7 6", header=guest, hands=1)).game)
    night = f"?day={_NIGHTS[2]}"
    return [
        Screen("history, a group's games", "/history?q=2019"),
        Screen("history, the Trash", "/history?bin"),
        Screen("history, a night", f"/night{night}"),
        Screen("history, a night's picture", f"/night/picture{night}"),
        Screen("history, tournament players", "/players?circle=tournaments"),
        Screen("history, a card", "/players/statistics?name=loretta"),
        Screen("history, a pair's card", "/players/statistics?name=grandma+josephine&name=marcus"),
        Screen("history, a card's picture", "/players/picture?name=loretta"),
        Screen("history, renaming", "/players/rename?name=ray"),
        Screen("history, merging", "/players/rename?name=ray", pressing("Rename", typed={"new_name": "Ann"})),
        Screen("ratings", "/ratings"),
        Screen("ratings, in tournaments", "/ratings?circle=tournaments"),
        Screen("ratings, one player", "/ratings/player?name=grandma+josephine"),
        Screen("ratings, a new player", "/ratings/player?name=wilhelmina"),
        Screen("ratings, picking four", "/ratings/teams"),
        Screen("ratings, even teams", "/ratings/teams?name=loretta&name=grandma+josephine&name=marcus&name=seat+4"),
        Screen("history, a month", "/review?period=2019-12"),
        Screen("history, a year's picture", "/review/picture?period=2019"),
    ]
