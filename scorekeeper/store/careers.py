"""Reads the records of players and partnerships from the results, without loading a game."""

import datetime

from scorekeeper.stats.career import Career, Support
from scorekeeper.stats.records import Record, ranked
from scorekeeper.stats.tallies import Tally
from scorekeeper.tournaments.event import CLUB_NIGHT

from .circles import Circle
from .database.connection import Connections
from .summaries import LETTER, PARTNERS, PLAYER, TALLY_COLUMNS

_SUMS = ", ".join(f"{'max' if column == 'comeback' else 'sum'}({column})" for column in TALLY_COLUMNS)
_SUPPORT = "sum(hands > 0), sum(contracts > 0), sum(bids > 0), sum(counts > 0), sum(nils + blind_nils > 0)"
# It hops from each side to the next, where DISTINCT would read all of their games.
_EVERY_SIDE = """WITH RECURSIVE sides (who) AS (
    SELECT min(who) FROM results WHERE kind = ?1
    UNION ALL SELECT (SELECT min(who) FROM results WHERE kind = ?1 AND who > sides.who) FROM sides WHERE who NOT NULL)
    SELECT who FROM sides WHERE who NOT NULL"""


class Careers:
    """`kind` and `who` are what `side_key` gives."""

    def __init__(self, connections: Connections) -> None:
        self._db = connections

    def has_tournament_players(self) -> bool:
        sql = """SELECT 1 FROM events CROSS JOIN event_games ON event = events.id CROSS JOIN games ON games.id = game
            WHERE noun != ? AND EXISTS (SELECT 1 FROM results WHERE results.game = games.number) LIMIT 1"""
        return bool(self._db.value(sql, [CLUB_NIGHT]))

    def ranking(self, kind: str, circle: Circle = Circle.FAMILY) -> list[Record]:
        """Of those who have finished a game, or played a hand that was bid."""
        sql = f"""SELECT who, sum(finished), sum(won), sum(lost) FROM results
            WHERE kind = ? AND (finished OR hands) AND {circle.holds("game")} GROUP BY who"""
        return ranked(self._named(kind, circle, self._db.rows(sql, [kind])))

    def name_of(self, kind: str, who: str, circle: Circle = Circle.FAMILY) -> str:
        """As it was spelled in the latest game; empty if there is no such side."""
        sql = f"""SELECT name FROM results WHERE kind = ? AND who = ? AND {circle.holds_one("results.game")}
            ORDER BY game DESC LIMIT 1"""
        return self._db.value(sql, [kind, who]) or ""

    def latest_game(self, kind: str, who: str, circle: Circle) -> str:
        sql = f"""SELECT id FROM results CROSS JOIN games ON number = game
            WHERE kind = ? AND who = ? AND {circle.holds_one("results.game")} ORDER BY game DESC LIMIT 1"""
        return str(self._db.value(sql, [kind, who]))

    def of(self, kind: str, who: str, circle: Circle = Circle.FAMILY) -> Career | None:
        name = self.name_of(kind, who, circle)
        if not name:
            return None
        (sums,) = self._db.rows(f"SELECT {_SUMS}, {_SUPPORT} FROM results AS us WHERE {_is_ours(circle)}", [kind, who])
        # Games from a backup are numbered as they arrived, which need not be the order of play.
        in_order = f"""SELECT {LETTER}, dated FROM results AS us CROSS JOIN games ON number = game
            WHERE {_is_ours(circle)} AND us.finished ORDER BY us.day, created, number"""
        games = self._db.rows(in_order, [kind, who])
        return Career(
            who,
            name,
            Tally(*sums[: len(TALLY_COLUMNS)]),
            Support(*sums[len(TALLY_COLUMNS) :]),
            results="".join(letter for letter, _ in games),
            first_day=_date(games[0][1]) if games else None,
            last_day=_date(games[-1][1]) if games else None,
            partners=self._partners(who, circle) if kind == PLAYER else [],
            opponents=self._opponents(kind, who, circle),
        )

    def _opponents(self, kind: str, who: str, circle: Circle) -> list[Record]:
        sql = f"""SELECT them.who, count(*), sum(us.won), sum(them.won)
            FROM results AS us CROSS JOIN results AS them INDEXED BY results_by_game
            WHERE {_is_ours(circle)} AND us.finished AND them.game = us.game AND them.kind = us.kind
            AND them.team != us.team GROUP BY them.who"""
        return _most_games_first(self._named(kind, circle, self._db.rows(sql, [kind, who])))

    def _partners(self, who: str, circle: Circle) -> list[Record]:
        """They are read from the partnerships, since a substitute shares a team with somebody they never sat with."""
        partners_and_teams = []
        for (team,) in self._db.rows(_EVERY_SIDE, [PARTNERS]):
            members = set(team.split("\n"))
            for partner in members - {who} if who in members else ():
                partners_and_teams += [partner, team]
        if not partners_and_teams:
            return []
        values = ", ".join(["(?, ?)"] * (len(partners_and_teams) // 2))
        # Two players can be in two teams of three in one game, if the third was replaced.
        sql = f"""WITH teams (partner, team_key) AS (VALUES {values})
            SELECT partner, count(*), sum(won), sum(lost) FROM (
                SELECT partner, won, lost FROM teams CROSS JOIN results
                WHERE kind = ? AND who = team_key AND finished AND {circle.holds("game")} GROUP BY partner, game)
            GROUP BY partner"""
        return _most_games_first(self._named(PLAYER, circle, self._db.rows(sql, [*partners_and_teams, PARTNERS])))

    def _named(self, kind: str, circle: Circle, rows: list[tuple[str, int, int, int]]) -> list[Record]:
        return [Record(who, self.name_of(kind, who, circle), games, won, lost) for who, games, won, lost in rows]


def _is_ours(circle: Circle) -> str:
    """Returns the condition on `results AS us` that picks one side's rows. It takes a kind and a who."""
    return f"us.kind = ? AND us.who = ? AND {circle.holds('us.game')}"


def _most_games_first(records: list[Record]) -> list[Record]:
    return sorted(ranked(records), key=lambda record: -record.games)


def _date(dated: str) -> datetime.date | None:
    return datetime.date.fromisoformat(dated) if dated else None
