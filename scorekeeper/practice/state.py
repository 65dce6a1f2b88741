"""A game against the computer, as it stands. It is an ordinary `Game`, whose last hand has every card on record."""

from dataclasses import dataclass, fields
from enum import Enum, auto
from functools import cached_property, reduce
from typing import Any

from scorekeeper.coach import Level, Situation
from scorekeeper.coach.view import SEATS, SeatView, partner_of
from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.legal import first_leader
from scorekeeper.engine.play.position import Deal, Position
from scorekeeper.engine.rules.bids import Bid, Bids, may_bid_blind
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import MOST_HANDS, Game, Hand
from scorekeeper.engine.scoring.scoresheet import ScoreRow, Scoresheet, broken_bids, score_game

from .allowed_bids import allowed_bids
from .trades import Handover, handovers_of, hands_after, hands_before

LEARNER = 0
PARTNER = 2
US = 0
THEM = 1


class Phase(Enum):
    BIDDING = auto()
    BIDS_BREAK_A_RULE = auto()
    """As at a table, the hand may be thrown in or played anyway."""
    PASSING = auto()
    PLAYING = auto()
    SCORED = auto()


@dataclass(frozen=True)
class Practice:
    """The fields are stored by name: they may be added to, but never change meaning."""

    game: Game
    partner: Level = Level.HARD
    opponents: Level = Level.HARD
    is_one_hand: bool = True
    lesson: str = ""
    par: tuple[int, ...] = ()
    """Of a daily deal: each team's points with Expert in the learner's seat."""
    has_looked: bool = False
    is_bid_given: bool = False
    """A lesson made the learner's bid."""
    plays_anyway: bool = False
    reasons: tuple[str, ...] = ()
    """One for each card of the last hand; empty for the learner's."""
    hinted: tuple[int, ...] = ()
    """How many cards the learner held at each hint of the last hand; 0 for the bid, and -1 for a pass."""
    slips: int = 0
    """Cards of the last hand that were tried and refused."""
    passed: tuple[Card, ...] = ()
    """The cards passed on a Nil in the last hand, in order. Its record shows the deal until all are passed."""

    @property
    def details(self) -> dict[str, Any]:
        """All but the game, ready for JSON."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.name != "game"}

    @classmethod
    def of(cls, game: Game, details: dict[str, Any]) -> "Practice":
        values: dict[str, Any] = {name: Level(details[name]) for name in ("partner", "opponents")}
        values |= {name: tuple(each) for name, each in details.items() if isinstance(each, list)}
        return cls(game, **details | values)

    @property
    def table(self) -> Table:
        return self.game.table

    @cached_property
    def sheet(self) -> Scoresheet:
        return score_game(self.game)

    @property
    def row(self) -> ScoreRow:
        return self.sheet.rows[-1]

    @property
    def hand(self) -> Hand:
        return self.game.hands[-1]

    @property
    def bids(self) -> Bids:
        return self.hand.bids or (None,) * SEATS

    @property
    def bids_itself(self) -> bool:
        return self.game.bids_itself(self.row.number)

    @property
    def bidders(self) -> list[int]:
        return self.table.in_turn_after(self.row.dealer)

    @cached_property
    def played(self) -> list[tuple[int, Card]]:
        """Each card so far, with its seat."""
        return [move for trick in self.hand.play.tricks for move in trick.seats(self.table)]

    @cached_property
    def handovers(self) -> list[Handover]:
        return handovers_of(self.table, self.hand.bids, self.passed)

    @property
    def next_handover(self) -> Handover | None:
        return next((each for each in self.handovers if not each.cards), None)

    def passed_by(self, seat: int) -> tuple[Card, ...]:
        return next((each.cards for each in self.handovers if each.giver == seat), ())

    @cached_property
    def _on_record(self) -> Deal:
        gone = [[card for player, card in self.played if player == seat] for seat in range(SEATS)]
        return tuple(self.table.deck.sorted([*gone[seat], *self.hand.play.shown_by(seat)]) for seat in range(SEATS))

    @cached_property
    def dealt(self) -> Deal:
        """The cards that each seat bid on."""
        if self.next_handover:
            return self._on_record
        return hands_before(self.table, self._on_record, self.handovers)

    @cached_property
    def hands(self) -> Deal:
        """Each seat's cards after the passes so far, with those that it has played."""
        return hands_after(self.table, self.dealt, self.handovers)

    def position_at(self, cards: int) -> Position:
        start = Position(self.table, self.hands, first_leader(self.table, self.row.dealer, self.hands))
        return reduce(Position.after, (card for _, card in self.played[:cards]), start)

    @cached_property
    def position(self) -> Position:
        return self.position_at(len(self.played))

    @property
    def phase(self) -> Phase:
        if self.hand.is_scored:
            return Phase.SCORED
        if not (self.hand.is_bid or self.bids_itself):
            return Phase.BIDDING
        if broken_bids(self.table, self.hand) and not self.plays_anyway:
            return Phase.BIDS_BREAK_A_RULE
        return Phase.PASSING if self.next_handover else Phase.PLAYING

    @property
    def is_over(self) -> bool:
        is_last = self.is_one_hand or self.sheet.outcome is not None or self.row.number >= MOST_HANDS
        return self.phase == Phase.SCORED and is_last

    @property
    def turn(self) -> int:
        """The seat that moves next. Anything that is not a computer player's to decide is the learner's."""
        if self.phase == Phase.PLAYING:
            return self.position.turn
        if self.phase == Phase.PASSING and self.next_handover:
            return self.next_handover.giver
        # A blind number is the whole team's bid, so it is settled before the partner looks.
        if self.phase != Phase.BIDDING or any(bid.kind == "blind" for bid in self.open_bids):
            return LEARNER
        return next(seat for seat in self.bidders if self.bids[seat] is None)

    @cached_property
    def _allowed_bids(self) -> list[Bid]:
        if self.phase != Phase.BIDDING or self.bids[LEARNER]:
            return []
        return allowed_bids(self.table, self.bids, LEARNER, self.dealt[LEARNER])

    @property
    def is_face_down(self) -> bool:
        may_gamble = may_bid_blind(self.table.rules, self.row.before.totals, US) and not self.has_looked
        return may_gamble and any(bid.is_blind for bid in self._allowed_bids)

    @property
    def open_bids(self) -> list[Bid]:
        """What the learner may bid now: blind bids before looking, and the others after."""
        is_face_down = self.is_face_down
        return [bid for bid in self._allowed_bids if bid.is_blind == is_face_down]

    def level_of(self, seat: int) -> Level:
        return self.partner if seat == PARTNER else self.opponents

    @property
    def adviser(self) -> Level:
        """Who gives the hints. A lesson teaches a rule of thumb, which Expert would sometimes break."""
        return Level.HARD if self.lesson else Level.EXPERT

    def view_at(self, position: Position) -> SeatView:
        """All that the seat on turn is told."""
        before = self.row.before
        passed = self.passed_by(position.turn)
        received = self.passed_by(partner_of(position.turn))
        return SeatView.of(
            position, self.hand.bids, before.bags, before.totals, before.sets, passed=passed, received=received
        )

    def situation_of(self, seat: int) -> Situation:
        """What the seat had heard when its turn came to bid."""
        earlier = self.bidders[: self.bidders.index(seat)]
        before = self.row.before
        heard = tuple(
            bid if other in earlier or (bid and bid.is_blind) else None for other, bid in enumerate(self.bids)
        )
        return Situation(seat, heard, before.totals, before.bags, self.row.dealer, before.sets)
