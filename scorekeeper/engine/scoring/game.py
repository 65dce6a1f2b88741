"""A game as it was reported at the table. Scores are derived from it and never stored in it."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.bids import Bids, nil_seats
from scorekeeper.engine.rules.prices import TEAM_RENEGE, Offence
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.typed import name_key

MOST_HANDS = 500
LONGEST_NOTE = 500
MOST_RULINGS = 50
"""For one hand. Each log entry stores the whole hand, so without a limit the log grows quadratically."""
MOST_BAGS = 100
"""In a hand of which only the points are known."""

Took = tuple[int | None, ...]
"""One for each seat; None where a partner's figure includes that seat's tricks."""


class End(StrEnum):
    FORFEIT = "forfeit"
    BOSTON = "boston"
    DOUBLE_BLIND_NIL = "double_blind_nil"
    FIRST_HAND = "first_hand"
    SETS = "sets"
    TARGET = "target"
    FLOOR = "floor"
    HANDS = "hands"
    CALLED = "called"
    CONCEDED = "conceded"
    REPORTED = "reported"


@dataclass(frozen=True)
class Penalty:
    seat: int
    offence: Offence
    evidence: Play = field(default_factory=Play)
    by_team: bool = False
    """True if the seat only stands for its team, as nobody knows which partner reneged. It fails no Nil."""

    @property
    def is_renege(self) -> bool:
        return self.offence == Offence.RENEGE

    @property
    def ground(self) -> str:
        """The offence, as records and forms name it."""
        return TEAM_RENEGE if self.by_team else self.offence.value


@dataclass(frozen=True)
class Adjustment:
    seat: int
    points: int
    reason: str
    evidence: Play = field(default_factory=Play)


Ruling = Penalty | Adjustment


@dataclass(frozen=True)
class Sub:
    """A substitute."""

    seat: int
    name: str


@dataclass(frozen=True)
class Hand:
    """One deal, as far as it has been entered."""

    bids: Bids = ()
    """Empty until somebody bids."""
    took: Took = ()
    """Empty until every trick is accounted for."""
    thrown_in: bool = False
    dealer: int | None = None
    """Set only where the deal did not simply pass to the left."""
    rulings: tuple[Ruling, ...] = ()
    notes: tuple[str, ...] = ()
    play: Play = field(default_factory=Play)
    counts: tuple[int | None, ...] = field(default=(), compare=False)
    """Trick counts tapped so far, while the keypad still has more to ask. `TrickCounts` says whose each is."""
    points: tuple[int, ...] = ()
    """For each team, in place of bids and tricks that nobody remembers."""
    bags: tuple[int, ...] = ()
    """Each team's bags, given with `points`; empty for none."""
    subs: tuple[Sub, ...] = ()
    """Who has a seat from this hand on."""
    time_called: bool = False
    """The game ends once this hand, or a redeal of it, is scored and the lead is not tied."""
    id: str = field(default="", compare=False)
    """Stays with the hand when it is corrected, or when a hand above it comes or goes. The log gives it one."""

    @property
    def is_scored(self) -> bool:
        return bool(self.took or self.points)

    @property
    def is_finished(self) -> bool:
        return self.thrown_in or self.is_scored

    @property
    def is_begun(self) -> bool:
        """Whether anything is entered, beyond a dealer, a substitute or the call of time."""
        return bool(self.bids or self.counts or self.is_finished or self.rulings or self.play or self.notes)

    @property
    def is_blank(self) -> bool:
        return self == Hand() and not self.counts

    def seated(self, table: Table) -> Table:
        """Returns the table with this hand's substitutes in their seats."""
        return with_subs(table, self.subs)

    @property
    def is_bid(self) -> bool:
        return bool(self.bids) and None not in self.bids

    def nils(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        return nil_seats(self.bids, seats) if self.bids else ()

    def tricks_of(self, seats: tuple[int, ...]) -> int:
        """Returns the tricks that these seats took between them."""
        return sum(self.took[seat] or 0 for seat in seats) if self.took else 0

    def own_tricks(self, table: Table, seat: int) -> int | None:
        """One player's tricks, or None when only a figure shared with a partner is known."""
        if not self.took:
            return None
        team = table.teams[table.team_of(seat)]
        shared = any(self.took[member] is None for member in team)
        return None if shared and seat not in self.nils(team) else self.took[seat]


@dataclass(frozen=True)
class Stop:
    """The table stopped: time was called, or the team of seat `conceded_by` gave up."""

    conceded_by: int | None = None
    is_reported: bool = False
    """True if that team's loss was typed in as a match's result, and it did not concede."""


@dataclass(frozen=True)
class Start:
    """Where each team stood when a game was carried in from paper."""

    totals: tuple[int, ...]
    bags: tuple[int, ...]
    sets: tuple[int, ...]


@dataclass(frozen=True)
class Game:
    table: Table
    """As it was first seated."""
    dealer: int
    hands: tuple[Hand, ...] = ()
    title: str = ""
    date: datetime.date | None = None
    stop: Stop | None = None
    tricks_by_player: bool = False
    """Whether the keypad asks for each player's tricks instead of each team's."""
    start: Start | None = None
    id: str = field(default="", compare=False)
    """The same on every device that has this game. Empty until it is stored, or read from a file."""

    def table_at(self, number: int) -> Table:
        """Returns the table with whoever played that hand."""
        return with_subs(self.table, [sub for hand in self.hands[:number] for sub in hand.subs])

    @cached_property
    def latest_table(self) -> Table:
        return self.table_at(len(self.hands))

    @property
    def everybody(self) -> list[str]:
        """All who have had a seat, once each."""
        names = (*self.table.players, *(sub.name for hand in self.hands for sub in hand.subs))
        return list({name_key(name): name for name in names}.values())

    @property
    def was_called_off(self) -> bool:
        """Whether the table has stopped it, or has called time on it."""
        return self.stop is not None or any(hand.time_called for hand in self.hands)

    @property
    def open_number(self) -> int:
        """The number of the hand being played, or about to be."""
        in_play = self.hands and not self.hands[-1].is_finished
        return len(self.hands) if in_play else len(self.hands) + 1

    def hand(self, number: int) -> Hand:
        """Returns a hand by its number, from 1. One that has not begun is blank."""
        return self.hands[number - 1] if number <= len(self.hands) else Hand()

    def with_hand(self, number: int, hand: Hand) -> "Game":
        return replace(self, hands=(*self.hands[: number - 1], hand, *self.hands[number:]))

    def dealer_of(self, number: int) -> int:
        for earlier in range(min(number, len(self.hands)), 0, -1):
            if (dealer := self.hands[earlier - 1].dealer) is not None:
                return self.table.left_of(dealer, number - earlier)
        return self.table.left_of(self.dealer, number - 1)

    def bids_itself(self, number: int) -> bool:
        """Whether this hand is played with no bids, under `first_hand_bids_itself`."""
        if self.start or not self.table.rules.first_hand_bids_itself:
            return False
        return all(hand.thrown_in for hand in self.hands[: number - 1])


def with_subs(table: Table, subs: Sequence[Sub]) -> Table:
    if not subs:
        return table
    names = dict(enumerate(table.players)) | {sub.seat: sub.name for sub in subs}
    return replace(table, players=tuple(names.values()))
