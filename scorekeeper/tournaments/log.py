"""An event is an append-only list of patches. Replaying them runs no pairing code, and Undo is one patch more."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any

from .event import Event
from .match import Match
from .stages import EventError

_PARTS = [each.name for each in fields(Event) if each.name != "matches"]


class PatchKind(StrEnum):
    CHANGE = "change"
    UNDO = "undo"


@dataclass(frozen=True)
class Patch:
    parts: Mapping[str, Any] = field(default_factory=dict)
    """New values for the event's other fields."""
    matches: Mapping[str, Match | None] = field(default_factory=dict)
    step: PatchKind = PatchKind.CHANGE

    @classmethod
    def between(cls, old: Event, new: Event, step: PatchKind = PatchKind.CHANGE) -> "Patch":
        parts = {name: getattr(new, name) for name in _PARTS if getattr(new, name) != getattr(old, name)}
        changed = {key: match for key, match in new.matches.items() if _differs(match, old.matches.get(key))}
        return cls(parts, {**dict.fromkeys(sorted(old.matches.keys() - new.matches.keys())), **changed}, step)

    def applied_to(self, event: Event) -> Event:
        matches = {**event.matches, **{key: match for key, match in self.matches.items() if match}}
        for key in (key for key, match in self.matches.items() if match is None):
            del matches[key]
        return replace(event, **self.parts, matches=matches)

    def way_back(self, before: Event) -> "Patch":
        """The clock has controls of its own, and Undo leaves it running."""
        parts = {name: getattr(before, name) for name in self.parts if name != "clock"}
        return Patch(parts, {key: before.matches.get(key) for key in self.matches})


def _differs(match: Match, old: Match | None) -> bool:
    return match is not old and match != old


@dataclass(frozen=True)
class TournamentEntry:
    change: Patch
    text: str


@dataclass(frozen=True, eq=False, repr=False)
class Undoable:
    version: int
    text: str
    way_back: Patch
    before: "Undoable | None"


@dataclass(frozen=True, eq=False)
class TournamentLog:
    event: Event = field(default_factory=Event)
    version: int = 0
    latest: Undoable | None = None

    def add(self, entry: TournamentEntry) -> "TournamentLog":
        latest = self.latest
        back = entry.change.way_back(self.event)
        if entry.change.step == PatchKind.UNDO:
            latest = latest and latest.before
        elif self.version and (back.parts or back.matches):
            latest = Undoable(self.version + 1, entry.text, back, latest)
        return TournamentLog(entry.change.applied_to(self.event), self.version + 1, latest)

    def undone(self) -> Event:
        if self.latest is None:
            raise EventError("There is nothing to undo.")
        return self.latest.way_back.applied_to(self.event)
