"""The replay's table as it is drawn at one moment, and what its picker asks for next."""

from dataclasses import dataclass
from functools import cached_property

from scorekeeper.engine.cards import Card
from scorekeeper.engine.play import replay
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.referee.findings import Finding
from scorekeeper.engine.rules.table import Table


def needs_a_leader(table: Table, play: Play) -> bool:
    """Where the lowest club is led, the deal does not say by whom."""
    return table.rules.first_lead == "lowest_club" and not play.tricks


@dataclass(frozen=True)
class ReplayView:
    table: Table
    dealer: int
    play: Play
    findings: tuple[Finding, ...]
    position: int
    holder: int | None
    """The seat whose remaining cards are being entered, if not the trick's."""
    leader: int | None
    """Who really leads the next trick, if that has been said."""

    @property
    def total(self) -> int:
        return replay.cards_played(self.play)

    @property
    def at_the_end(self) -> bool:
        return self.position == self.total

    @property
    def awaits_a_lead(self) -> bool:
        return self.total % self.table.size == 0

    @property
    def asks_who_led(self) -> bool:
        return needs_a_leader(self.table, self.play)

    @cached_property
    def moment(self) -> replay.Moment:
        return replay.moment_at(self.table, self.dealer, self.play, self.position)

    @property
    def turn(self) -> int | None:
        if self.asks_who_led:
            return self.leader
        return self.leader if self.leader is not None and self.at_the_end and self.awaits_a_lead else self.moment.turn

    @property
    def on_table(self) -> dict[int, Card]:
        return dict(self.moment.trick.seats(self.table)) if self.moment.trick else {}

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

    @property
    def gone(self) -> list[Card]:
        """The cards that are accounted for, less those that the seat on turn has shown and can now play."""
        playable = self.play.shown_by(self.turn) if self.holder is None and self.turn is not None else ()
        return [card for card in self.play.cards if card not in playable]

    @property
    def prompt(self) -> str:
        if self.holder is not None:
            return f"Cards {self.table.players[self.holder]} still holds"
        if self.turn is None:
            return "Say who led" if self.asks_who_led else f"That was the last {self.table.word}"
        return f"{self.table.players[self.turn]} to {'lead' if self.awaits_a_lead else 'play'}"
