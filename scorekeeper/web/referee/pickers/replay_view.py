"""The replay's table as it is drawn at one moment."""

from dataclasses import dataclass
from functools import cached_property

from scorekeeper.engine.cards import Card
from scorekeeper.engine.play import replay
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.referee.findings import Finding
from scorekeeper.engine.rules.table import Table


@dataclass(frozen=True)
class ReplayView:
    table: Table
    dealer: int
    play: Play
    findings: tuple[Finding, ...]
    position: int
    last_turn: int | None
    """Whose turn it is after the last card, which the user may have said."""

    @property
    def total(self) -> int:
        return replay.cards_played(self.play)

    @property
    def at_the_end(self) -> bool:
        return self.position == self.total

    @cached_property
    def moment(self) -> replay.Moment:
        return replay.moment_at(self.table, self.dealer, self.play, self.position)

    @property
    def turn(self) -> int | None:
        return self.last_turn if self.at_the_end else self.moment.turn

    @property
    def on_table(self) -> dict[int, Card]:
        return dict(self.moment.trick.seats(self.table)) if self.moment.trick else {}

    def place_of(self, seat: int) -> int:
        """Where the seat's card on the table is in `play.cards`."""
        return self.moment.index * self.table.size + list(self.on_table).index(seat)

    def places_held(self, seat: int) -> list[int]:
        """Where the cards that the seat shows are in `play.cards`."""
        holders = [shown.seat for shown in self.play.shows for _ in shown.cards]
        return [place for place, holder in enumerate(holders, self.total) if holder == seat]

    @property
    def winner(self) -> int | None:
        trick = self.moment.trick
        return trick.winner(self.table) if trick and trick.is_finished(self.table) else None

    @property
    def faults(self) -> list[Finding]:
        """Those made with the cards that are on the table."""
        return [found for found in self.findings if found.index == self.moment.index and found.seat in self.on_table]

    def is_at_fault(self, seat: int) -> bool:
        return any(found.seat == seat for found in self.faults)

    def has_a_fault(self, index: int) -> bool:
        return any(found.index == index for found in self.findings)
