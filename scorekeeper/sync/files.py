"""Games and tournaments that arrive in files."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass

from scorekeeper.engine.scoring.game import Game
from scorekeeper.formats.record.reader import read_record
from scorekeeper.formats.tournament.reader import EventReading, read_event
from scorekeeper.store import Store
from scorekeeper.store.database.folder import Reason

from .arrival import Arrival, ChangedMeanwhile, CopyChoice, has_changed_since
from .games import GameArrival
from .tournaments import TournamentArrival


@dataclass(frozen=True)
class ImportResult:
    arrival: Arrival
    choice: CopyChoice
    stored_id: str

    @property
    def outcome(self) -> str:
        return self.arrival.outcome(self.choice)

    @property
    def is_left_in_the_bin(self) -> bool:
        return self.arrival.is_binned and self.choice == CopyChoice.KEEP


def arrival_of(store: Store, found: Game | EventReading) -> Arrival:
    """Returns how a file's game or tournament stands to what is stored. Nothing is changed."""
    return GameArrival.find(store, found) if isinstance(found, Game) else TournamentArrival(store, found)


@dataclass(frozen=True)
class Imported:
    """What a page needs of an `ImportResult`."""

    noun: str
    outcome: str
    stored_id: str
    is_left_in_the_bin: bool


def import_records(
    store: Store,
    events: Sequence[str],
    games: Sequence[str],
    choices: Mapping[str, CopyChoice],
    seen: Mapping[str, str],
) -> list[Imported]:
    """Stores all of them or none. `choices` go by identity, and so do the marks of the copies that were `seen`."""
    found: list[Game | EventReading] = [read_event(text) for text in events]
    found += [read_record(text).game for text in games]
    with store.connections.writing():
        if has_changed_since(seen, (arrival_of(store, each) for each in found)):
            raise ChangedMeanwhile
        done = [import_one(store, each, choices) for each in found]
    return [Imported(each.arrival.noun, each.outcome, each.stored_id, each.is_left_in_the_bin) for each in done]


def import_one(
    store: Store,
    found: Game | EventReading,
    choices: Mapping[str, CopyChoice] | None = None,
    otherwise: CopyChoice | None = None,
) -> ImportResult:
    """`choices` go by identity."""
    with store.connections.writing():
        arrival = arrival_of(store, found)
        choice = arrival.decide((choices or {}).get(arrival.identity, otherwise))
        # Undo takes back a tournament and each of its games apart. A backup takes back all of them.
        needs_a_backup = isinstance(arrival, TournamentArrival) and arrival.is_different and choice == CopyChoice.TAKE
        with store.backups.backed_up(Reason.ADDING) if needs_a_backup else nullcontext():
            return ImportResult(arrival, choice, arrival.carry_out(choice))
