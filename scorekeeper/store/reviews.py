"""Reads a month's or a year's review from the summaries and results. A game with no date is in none."""

import datetime
import json

from scorekeeper.stats.periods import Period
from scorekeeper.stats.records import Record, longest_streak, ranked
from scorekeeper.stats.review import PeriodReview, PlayersPeriod, Win

from .circles import Circle
from .database.connection import Connections
from .summaries import PARTNERS, PLAYER

# With max() in a query, SQLite takes the name from the latest game.
_RECORD = "who, name, count(*), sum(won), sum(lost), max(game)"
# Fetching a row for each player of each game takes twice as long as fetching these lists.
_SEASON = f"""{_RECORD}, sum(nils + blind_nils), sum(nils_made + blind_nils_made),
    group_concat(game) FILTER (WHERE won), group_concat(comeback) FILTER (WHERE won),
    group_concat(game) FILTER (WHERE NOT won)"""


class Reviews:
    def __init__(self, connections: Connections) -> None:
        self._db = connections

    def last_day(self, circle: Circle, until: datetime.date) -> datetime.date | None:
        """Returns the date of the last game that was finished by then."""
        return self._nearest(circle, "dated <= ?", "DESC", until)

    def earlier(self, circle: Circle, period: Period) -> Period | None:
        """Returns the nearest before it that has a finished game."""
        day = self._nearest(circle, "dated < ?", "DESC", period.first)
        return period.moved_to(day) if day else None

    def later(self, circle: Circle, period: Period) -> Period | None:
        day = self._nearest(circle, "dated > ?", "ASC", period.last)
        return period.moved_to(day) if day else None

    def of(self, circle: Circle, period: Period) -> PeriodReview:
        """Only finished games count, also for their Nils."""
        sql = f"""SELECT number, id, summary FROM games INDEXED BY games_by_night
            WHERE binned = 0 AND finished AND dated BETWEEN ? AND ? AND {circle.holds("number")}
            ORDER BY dated, created, number"""
        games = self._db.rows(sql, [period.first.isoformat(), period.last.isoformat()])
        places = {str(game[0]): place for place, game in enumerate(games)}
        # The plus has the results read in the table's own order, which is by side.
        results = f"FROM results WHERE kind = ? AND +game IN ({', '.join(places)}) GROUP BY who"
        partnerships = [Record(*row[:5]) for row in self._db.rows(f"SELECT {_RECORD} {results}", [PARTNERS])]

        seasons = {}
        comebacks: dict[int, int] = {}
        for *figures, _, nils, made, won, deficits, not_won in self._db.rows(f"SELECT {_SEASON} {results}", [PLAYER]):
            record = Record(*figures)
            wins = [places[game] for game in _items(won)]
            others = [places[game] for game in _items(not_won)]
            seasons[record] = PlayersPeriod(record, _best_run(len(games), wins, others), nils, made)
            for place, deficit in zip(wins, _items(deficits), strict=True):
                comebacks[place] = max(int(deficit), comebacks.get(place, 0))
        found = [_win(games[place][1], games[place][2], comeback) for place, comeback in comebacks.items()]
        return PeriodReview(
            len(games), [seasons[record] for record in ranked(seasons)], partnerships, [*filter(None, found)]
        )

    def _nearest(self, circle: Circle, condition: str, order: str, day: datetime.date) -> datetime.date | None:
        sql = f"""SELECT dated FROM games INDEXED BY games_by_night
            WHERE binned = 0 AND finished AND dated != '' AND {condition} AND {circle.holds_one("games.number")}
            ORDER BY dated {order} LIMIT 1"""
        dated = self._db.value(sql, [day.isoformat()])
        return datetime.date.fromisoformat(dated) if dated else None


def _items(concatenated: str | None) -> list[str]:
    return concatenated.split(",") if concatenated else []


def _best_run(games: int, wins: list[int], others: list[int]) -> int:
    """`wins` and `others` are the places of a player's games among all `games`. Sitting one out ends no streak."""
    letters = [""] * games
    for place in wins:
        letters[place] = "W"
    for place in others:
        letters[place] = "L"
    return longest_streak("".join(letters))


def _win(game_id: str, text: str, comeback: int) -> Win | None:
    summary = json.loads(text)
    if summary["winner"] is None:
        return None  # It was a draw until just now, between our two queries.
    totals = summary["totals"]
    points = totals.pop(summary["winner"])
    return Win(game_id, summary["labels"][summary["winner"]], points, points - max(totals), comeback)
