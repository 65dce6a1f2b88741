"""A tournament's stream."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from scorekeeper.tournaments.clock import next_alarm
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.log import Entry, Log

from .entries import Stream

WATCHING = 0
"""In place of a table's number, for the watch link."""


@dataclass(frozen=True, eq=False)
class StoredEvent(Stream):
    TABLE = "events"
    ENTRIES = "event_entries"
    OWNER = "event"

    log: Log = field(default_factory=Log)

    def after(self, changes: Sequence[tuple[Any, str]]) -> Self:
        log = self.log
        for patch, text in changes:
            log = log.add(Entry(patch, text))
        return replace(self, log=log)

    @property
    def event(self) -> Event:
        return self.log.event

    @cached_property
    def alarm(self) -> float | None:
        return next_alarm(self.event)
