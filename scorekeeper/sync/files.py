"""Games and tournaments that arrive in files."""

from dataclasses import dataclass

from scorekeeper.engine.scoring.game import Game
from scorekeeper.formats.tournament.reader import EventReading
from scorekeeper.store import Store
from scorekeeper.store.database.folder import Reason

from .arrival import Arrival, Choice
from .games import GameArrival
from .tournaments import TournamentArrival


@dataclass(frozen=True)
class Imported:
    arrival: Arrival
    stored_id: str
    outcome: str


def arrival_of(store: Store, found: Game | EventReading) -> Arrival:
    """Returns how a file's game or tournament stands to what is stored. Nothing is changed."""
    return GameArrival.find(store, found) if isinstance(found, Game) else TournamentArrival(store, found)


def import_one(store: Store, found: Game | EventReading, chosen: Choice | None = None) -> Imported:
    with store.connections.writing():
        arrival = arrival_of(store, found)
        choice = arrival.decide(chosen)
        stored_id = arrival.carry_out(choice)
        if isinstance(arrival, TournamentArrival) and arrival.is_different and choice == Choice.TAKE:
            # Undo takes back the tournament and each of its games apart. This takes back all of them.
            store.shelf.back_up_before(Reason.ADDING)
        return Imported(arrival, stored_id, arrival.outcome(choice))
