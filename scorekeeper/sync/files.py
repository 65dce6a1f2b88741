"""Games and tournaments that arrive in files."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass

from scorekeeper.engine.scoring.game import Game
from scorekeeper.formats.tournament.reader import EventReading
from scorekeeper.store import Store
from scorekeeper.store.database.folder import Reason

from .arrival import Arrival, CopyChoice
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
