"""A tournament's links: for watching, for each table and team, for a volunteer, and for signing up.

A club's nights all have the links of the first, so that its printed cards and its TV work every week.
"""

from dataclasses import dataclass

from .database.connection import Connections
from .database.links import new_token, note_links

VOLUNTEER = "volunteer"
SIGN_UP = "sign-up"
_TEAM = "team "
_CALENDAR = "calendar "


def for_team(key: str) -> str:
    return _TEAM + key


def for_calendar(key: str) -> str:
    """It is apart from the team's own link, since a calendar's address is handed to other services."""
    return _CALENDAR + key


@dataclass(frozen=True)
class EventLink:
    event: str
    opens: str
    """A table's number, `VOLUNTEER`, `SIGN_UP`, or what `for_team` or `for_calendar` gives. Table 0 only watches."""

    @property
    def table(self) -> int | None:
        return int(self.opens) or None if self.opens.isdigit() else None

    @property
    def team(self) -> str | None:
        return self.opens.removeprefix(_TEAM) if self.opens.startswith(_TEAM) else None

    @property
    def calendar(self) -> str | None:
        """The team whose calendar it is."""
        return self.opens.removeprefix(_CALENDAR) if self.opens.startswith(_CALENDAR) else None

    @property
    def kind(self) -> str:
        """A phone holds one link of each kind for a tournament."""
        return "table" if self.table else "team" if self.team else self.opens


class EventLinks:
    def __init__(self, connections: Connections) -> None:
        self._db = connections

    def of_event(self, event_id: str) -> dict[int, str]:
        """Returns the tokens of its tables, and that for watching."""
        rows = self._db.rows("SELECT opens, token FROM event_links WHERE event = ?", [self._holder(event_id)])
        return dict(sorted((int(opens), token) for opens, token in rows if opens.isdigit()))

    def token(self, event_id: str, opens: str) -> str:
        """A link that is not a table's is made when it is first asked for."""
        sql = "SELECT token FROM event_links WHERE event = ? AND opens = ?"
        event_id = self._holder(event_id)
        if not self._db.value(sql, [event_id, opens]):
            with self._db.writing(is_news=False, is_limited=False) as db:
                db.table("event_links").insert({"token": new_token(), "event": event_id, "opens": opens}, ignore=True)
        return str(self._db.value(sql, [event_id, opens]))

    def opened_by(self, token: str, event_id: str = "") -> EventLink | None:
        """Returns what the token is to that tournament. With none named, to the latest that it opens."""
        sql = """SELECT id, opens FROM event_links JOIN events ON (id = event OR links_of = event)
            WHERE token = ?1 AND NOT binned AND ?2 IN ('', id) ORDER BY number DESC LIMIT 1"""
        return next((EventLink(*row) for row in self._db.rows(sql, [token, event_id])), None)

    def share(self, event_id: str, earlier: str) -> None:
        """Gives a new club night the links of an earlier one."""
        with self._db.writing() as db:
            db.execute("UPDATE events SET links_of = ?1 WHERE id = ?2 AND id != ?1", [self._holder(earlier), event_id])

    def later_night(self, event_id: str) -> str | None:
        """Returns the club's latest night, unless that is this one."""
        sql = "SELECT id FROM events WHERE links_of = ? AND NOT binned ORDER BY number DESC LIMIT 1"
        latest: str | None = self._db.value(sql, [self._holder(event_id)])
        return latest if latest != event_id else None

    def _holder(self, event_id: str) -> str:
        return self._db.value("SELECT links_of FROM events WHERE id = ?", [event_id]) or event_id

    def replace(self, event_id: str, opens: str) -> None:
        """A team's calendar goes with its link."""
        team = EventLink(event_id, opens).team
        with self._db.writing() as db:
            for each in (opens, for_calendar(team)) if team else (opens,):
                sql = "UPDATE event_links SET token = ? WHERE event = ? AND opens = ?"
                db.execute(sql, [new_token(), self._holder(event_id), each])
            note_links(self._db.folder, db)
