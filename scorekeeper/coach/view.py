"""What one seat can know. The computer player is given this and nothing else."""

from dataclasses import dataclass

from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.play.tricks import Play, Trick
from scorekeeper.engine.rules.bids import Bids
from scorekeeper.engine.rules.setting_types import TeamShape
from scorekeeper.engine.rules.table import Table

SEATS = 4


def covers(table: Table) -> bool:
    return table.size == SEATS and table.rules.teams == TeamShape.PAIRS and table.rules.decks == 1


def partner_of(seat: int) -> int:
    return (seat + 2) % SEATS


@dataclass(frozen=True)
class SeatView:
    table: Table
    seat: int
    held: tuple[Card, ...]
    finished: tuple[Trick, ...] = ()
    trick: tuple[Card, ...] = ()
    """The cards already played to the trick in progress, from the leader on."""
    bids: Bids = ()
    """Empty or incomplete bids mean that the hand is played for tricks."""
    bags: tuple[int, ...] = ()
    """What each team carried into this hand. Empty outside a game, like the totals and sets."""
    totals: tuple[int, ...] = ()
    sets: tuple[int, ...] = ()
    passed: tuple[Card, ...] = ()
    """What this seat gave its partner on a Nil. Empty where that is not known, like what it received."""
    received: tuple[Card, ...] = ()

    @classmethod
    def of(
        cls,
        position: Position,
        bids: Bids = (),
        bags: tuple[int, ...] = (),
        totals: tuple[int, ...] = (),
        sets: tuple[int, ...] = (),
        passed: tuple[Card, ...] = (),
        received: tuple[Card, ...] = (),
    ) -> "SeatView":
        """For the seat on turn."""
        seat = position.turn
        held = position.hands[position.turn]
        finished = position.finished
        return cls(position.table, seat, held, finished, position.trick, bids, bags, totals, sets, passed, received)

    @property
    def is_bid(self) -> bool:
        return len(self.bids) == SEATS and all(self.bids)

    @property
    def partner_holds(self) -> list[Card]:
        """The cards that were passed to the partner, and have been neither passed back nor played."""
        if not self.passed:
            return []
        seen = {*self.held, *self.trick, *Play(self.finished).cards}
        return [card for card in self.passed if card not in seen]

    @property
    def current(self) -> Trick:
        """The trick in progress, which may have no cards yet."""
        return Trick((self.seat - len(self.trick)) % SEATS, self.trick, len(self.finished) + 1)


@dataclass(frozen=True)
class Choice:
    card: Card
    reason: str
    """One sentence with no "you" and no name, so that it serves as a hint and as a player's explanation."""
