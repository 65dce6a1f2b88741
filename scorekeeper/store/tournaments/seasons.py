"""Seasons and a club's regulars, read from the summaries of club nights."""

import datetime
from dataclasses import dataclass, replace
from functools import partial

from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import alphabetical
from scorekeeper.store.codec import decode_night
from scorekeeper.store.database.connection import Connections
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.streams import new_id
from scorekeeper.tournaments.seasons import NightSummary, Season
from scorekeeper.tournaments.stages import EventError

from .events import Change, Events

_NIGHTS_TO_BE_A_REGULAR = 20
"""Somebody who has come to none of the last so many is no longer offered."""


@dataclass(frozen=True)
class ClubNight:
    id: str
    title: str
    day: datetime.date | None
    is_over: bool
    summary: NightSummary


class Seasons:
    def __init__(self, connections: Connections, events: Events) -> None:
        self._db = connections
        self._events = events

    def _nights(self, condition: str, parameters: list[object]) -> list[ClubNight]:
        """The latest first."""
        sql = f"""SELECT id, title, day, finished, night FROM events WHERE night != '' AND NOT binned AND {condition}
            ORDER BY day DESC, number DESC LIMIT ?"""
        nights = []
        for event_id, title, day, finished, night in self._db.rows(sql, parameters):
            date = datetime.date.fromisoformat(day) if day else None
            nights.append(ClubNight(event_id, title, date, bool(finished), decode_night(night)))
        return nights

    def latest_night(self, title: str = "") -> ClubNight | None:
        """With a title, the latest that has it."""
        nights = self._nights("true", [_NIGHTS_TO_BE_A_REGULAR if title else 1])
        return next((night for night in nights if not title or name_key(night.title) == name_key(title)), None)

    def nights_of(self, name: str) -> list[ClubNight]:
        """Returns a season's nights in the order of play. The last one's settings are the season's."""
        return self._nights("season = ? AND season != ''", [name_key(name), -1])[::-1]

    def named(self, name: str) -> Season | None:
        latest = self._nights("season = ?", [name_key(name), 1])
        return latest[0].summary.season if latest else None

    def listed(self) -> list[Season]:
        """The latest first."""
        sql = """SELECT season FROM events WHERE season != '' AND NOT binned
            GROUP BY season ORDER BY max(day) DESC, max(number) DESC"""
        return [season for (key,) in self._db.rows(sql) if (season := self.named(key))]

    def regulars(self) -> list[str]:
        """Returns the names of those who have played lately, in alphabetical order."""
        names: dict[str, str] = {}
        for night in reversed(self._nights("true", [_NIGHTS_TO_BE_A_REGULAR])):
            names |= {name_key(name): name for name in night.summary.players}
        return sorted(names.values(), key=alphabetical)

    def change(self, name: str, season: Season, author: str) -> None:
        """Gives each of the season's nights these settings."""
        with self._db.writing():
            if name_key(season.name) != name_key(name) and self.named(season.name):
                raise EventError(f"There is already a season called {season.name}.")
            for night in self.nights_of(name):
                self._events.change(night.id, new_id(), author, partial(in_season, season))


def in_season(season: Season | None, stored: StoredEvent) -> Change:
    text = f"This night counts for {season.name}" if season else "This night counts for no season"
    return Change(replace(stored.event, season=season), text)
