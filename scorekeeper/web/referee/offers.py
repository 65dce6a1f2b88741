"""What the cards prove, and a ruling before it is applied: what it would do to the score."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from scorekeeper.engine.log import changes
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.referee.claims import Verdict, judge_claim
from scorekeeper.engine.referee.confirmation.charges import Charge, charges_of
from scorekeeper.engine.referee.confirmation.hearing import Answer, Hearing, hearing_of, hearing_on_the_score
from scorekeeper.engine.referee.confirmation.slips import (
    ClearingSlip,
    Seats,
    clearing_slips,
    deals_that_fit_the_score,
    slips_that_clear_bids,
)
from scorekeeper.engine.referee.exhibits import Exhibit, exhibits_of
from scorekeeper.engine.referee.findings import Review, review_hand
from scorekeeper.engine.referee.piles.verdict import BooksVerdict, judge_books
from scorekeeper.engine.rules.prices import Offence
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import MOST_RULINGS, Hand, Penalty, Ruling
from scorekeeper.engine.scoring.penalties import cost_text, is_cancelled, prices_of, when_it_counts
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.services import services

from .dispute import Dispute
from .pickers.renege import RenegePicker

_MOST_SLIPS_SHOWN = 2
_T = TypeVar("_T")


@dataclass(frozen=True)
class Offer:
    ruling: Ruling
    price: str
    after: Scoresheet
    waits: str
    """When it will count, if the hand is unfinished."""
    repeats: bool
    is_idle: bool
    """It would cost nothing, as the hand has no tricks to take."""


def offer_of(stored: StoredGame, number: int, ruling: Ruling) -> Offer:
    table = stored.game.table
    earlier = stored.game.hand(number).rulings
    after = stored.sheet_after(changes.add_ruling(stored.game, number, ruling))
    hand = after.game.hand(number)
    repeats = ruling in earlier
    if isinstance(ruling, Penalty):
        repeats = any(isinstance(old, Penalty) and _overlap(table, old, ruling) for old in earlier)
    price = prices_of(after.game, number)[len(earlier)]
    return Offer(
        ruling,
        price=cost_text(table, hand, price) if price else "",
        after=after,
        waits="" if hand.is_finished else when_it_counts(price, number),
        repeats=repeats,
        is_idle=is_cancelled(price, hand),
    )


def _overlap(table: Table, one: Penalty, other: Penalty) -> bool:
    by_team = (one.by_team or other.by_team) and table.team_of(one.seat) == table.team_of(other.seat)
    return one.offence == other.offence and (by_team or one.seat == other.seat)


@dataclass(frozen=True)
class Judgement:
    review: Review
    cards: str
    offers: list[Offer]
    books: BooksVerdict | None
    hearing: Hearing | None
    """What the table is asked before the verdict stands. None if there is nothing to ask."""
    exhibits: list[Exhibit]

    @property
    def stands(self) -> bool:
        return self.hearing is None or self.hearing.answer == Answer.YES

    @property
    def may_be_kept(self) -> bool:
        """Not while the cards are in question, or once the table has said that they are wrong.

        Keeping them can score the hand, so cards that dispute the score must have been confirmed.
        """
        if self.review.disputes_the_score:
            return self.stands
        return self.hearing is None or (self.hearing.step is None and self.hearing.answer != Answer.NO)


def search_books(table: Table, dealer: int, hand: Hand, passed: Collection[str] | None = None) -> BooksVerdict:
    return services().searcher.call(judge_books, table, dealer, hand, passed)


def search_claim(table: Table, dealer: int, play: Play) -> Verdict:
    return services().searcher.call(judge_claim, table, dealer, play)


def judge(picker: RenegePicker, passed: Collection[str] = ()) -> Judgement:
    """What the cards prove. A penalty is on offer for each renege or false bid, once the table confirms it."""
    dispute = picker.dispute
    table = dispute.table
    play = picker.play
    hand = Hand(dispute.hand.bids, dispute.hand.took, play=play)
    books = search_books(table, dispute.dealer, hand, passed) if play.books else None
    review = books.review if books else review_hand(table, dispute.dealer, hand)
    charges = charges_of(table, hand.bids, play, review, books)
    exhibits = exhibits_of(table, play, review, books)
    if not charges:
        on_the_score = _hearing_on_the_score(picker, hand) if review.disputes_the_score else None
        return Judgement(review, dispute.text_of(play), [], books, on_the_score, exhibits)
    hearing = _hearing(picker, hand, charges)
    offers = []
    for charge in charges if hearing.answer == Answer.YES else ():
        offers += penalty_offers(dispute, charge.seats, charge.offence, play)
    return Judgement(review, dispute.text_of(play), offers, books, hearing, exhibits)


def penalty_offers(dispute: Dispute, seats: Seats, offence: Offence, evidence: Play) -> list[Offer]:
    """The penalty for a player or a team. There is none away from a game, and "somebody" cannot pay one."""
    if not dispute.stored or len(dispute.hand.rulings) >= MOST_RULINGS or len(seats) == dispute.table.size:
        return []
    penalty = Penalty(seats[0], offence, evidence, by_team=len(seats) > 1)
    return [offer_of(dispute.stored, dispute.number, penalty)]


def _hearing(picker: RenegePicker, hand: Hand, charges: Sequence[Charge]) -> Hearing:
    table = picker.dispute.table
    dealer = picker.dispute.dealer
    play = hand.play
    clearings = []
    if renegers := [charge.seats for charge in charges if charge.offence == Offence.RENEGE]:
        clearings += _search(play, clearing_slips, table, dealer, play, renegers)
    if bidders := tuple(charge.seats[0] for charge in charges if charge.offence == Offence.FALSE_BID):
        clearings += _search(play, slips_that_clear_bids, table, dealer, hand, bidders)
    return hearing_of(table, dealer, play, charges, clearings, picker.answers)


def _hearing_on_the_score(picker: RenegePicker, hand: Hand) -> Hearing | None:
    """None if the cards dispute the score whoever dealt."""
    table = picker.dispute.table
    dealer = picker.dispute.dealer
    fitting = _search(hand.play, deals_that_fit_the_score, table, dealer, hand)
    return hearing_on_the_score(table, dealer, hand.play, fitting, picker.answers) if fitting else None


def likely_slips(dispute: Dispute, play: Play) -> list[ClearingSlip]:
    """For books that fit no order of play: the slips without which they fit a hand with one reneger at most."""
    each_player = [(seat,) for seat in range(dispute.table.size)]
    clearings = _search(play, clearing_slips, dispute.table, dispute.dealer, play, each_player)
    return [clearing for clearing in clearings if clearing.offenders <= 1][:_MOST_SLIPS_SHOWN]


def _search(play: Play, work: Callable[..., _T], *arguments: object) -> _T:
    """Only books need a search, which is kept away from other people's taps."""
    return services().searcher.call(work, *arguments) if play.books else work(*arguments)
