"""The usual slips in tapping cards in, and which of them would clear an accused player."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play import replay
from scorekeeper.engine.play.books import Books
from scorekeeper.engine.play.checks import check_play
from scorekeeper.engine.play.histories import Histories
from scorekeeper.engine.play.tricks import Play, Trick
from scorekeeper.engine.referee.false_bids import false_bids, false_bids_in_books
from scorekeeper.engine.referee.findings import FindingKind, review_hand
from scorekeeper.engine.rules.bids import Bids
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.engine.words import Word

from .questions import Cards, YesOrNo, code_of, first_lead_question, is_from_the_start, order_question, word_for

_SECONDS_ALLOWED = 3.0

Seats = tuple[int, ...]


class SlipKind(Enum):
    NEIGHBORS_SWAPPED = auto()
    PILES_UPSIDE_DOWN = auto()
    WRONG_FIRST_LEAD = auto()
    """It gives every card to another player. That only moves a renege, so the cards cannot show the slip."""


@dataclass(frozen=True)
class Slip:
    kind: SlipKind
    code: str
    supposing: str
    """What really happened, to follow "if" in a sentence."""
    question: YesOrNo
    """If the slip was made, the answer is no."""
    answer: str
    """That no, in words that say what is to be put right."""
    corrected: Play
    instead: YesOrNo
    """The question that the corrected cards would raise, and which that answer settles."""


def slips_of(table: Table, dealer: int, play: Play) -> list[Slip]:
    """Every slip that can have led to these piles or tricks, whether or not it would change the verdict."""
    if play.books:
        slips = [*_piles_upside_down(table, play, play.books), *_other_first_leads(table, dealer, play)]
        slips += _books_swapped(table, play, play.books)
    else:
        slips = [*_other_first_leads(table, dealer, play), *_tricks_swapped(table, play)]
    possible = []
    for slip in slips:
        with suppress(GameError):
            check_play(table, dealer, slip.corrected)
            possible.append(slip)
    return possible


def _order_slip(word: Word, earlier: Cards, later: Cards, corrected: Play, supposing: str) -> Slip:
    question = order_question(word, earlier, later)
    instead = order_question(word, later, earlier)
    code = code_of("swap", question.code)
    return Slip(SlipKind.NEIGHBORS_SWAPPED, code, supposing, question, "No, that one came first", corrected, instead)


def _piles_upside_down(table: Table, play: Play, books: Books) -> Iterator[Slip]:
    """The last book won lies on top, and is the first to hand."""
    piles = [at for at, pile in enumerate(books.piles) if len(pile.books) > 1]
    if len(piles) > 1:
        every = "both piles" if len(piles) == 2 else "all the piles"
        yield _turned_over(play, books, piles, f"{every} were tapped from the top book down", f"No, turn {every} over")
    for at in piles:
        label = table.labels[table.team_of(books.piles[at].seat or 0)]
        yield _turned_over(
            play, books, [at], f"the pile of {label} was tapped from the top book down", "No, turn this pile over"
        )


def _turned_over(play: Play, books: Books, turned: Sequence[int], supposing: str, answer: str) -> Slip:
    piles = list(books.piles)
    for at in turned:
        piles[at] = replace(piles[at], books=piles[at].books[::-1])
    corrected = replace(play, books=replace(books, piles=tuple(piles)))
    first, *_, last = books.piles[turned[0]].books
    slip = _order_slip(Word.BOOK, first.cards, last.cards, corrected, supposing)
    return replace(slip, kind=SlipKind.PILES_UPSIDE_DOWN, code=code_of("turn", *turned), answer=answer)


def _books_swapped(table: Table, play: Play, books: Books) -> Iterator[Slip]:
    for at, pile in enumerate(books.piles):
        if len(pile.books) == 2:
            continue  # That is the pile upside down.
        label = table.labels[table.team_of(pile.seat or 0)]
        for place in range(len(pile.books) - 1):
            supposing = f"books {place + 1} and {place + 2} of {label} were won the other way around"
            yield _neighbors_swapped(play, books, at, place, supposing)


def _neighbors_swapped(play: Play, books: Books, at: int, place: int, supposing: str) -> Slip:
    stack = list(books.piles[at].books)
    earlier, later = stack[place : place + 2]
    stack[place : place + 2] = [later, earlier]
    piles = list(books.piles)
    piles[at] = replace(piles[at], books=tuple(stack))
    corrected = replace(play, books=replace(books, piles=tuple(piles)))
    return _order_slip(Word.BOOK, earlier.cards, later.cards, corrected, supposing)


def _tricks_swapped(table: Table, play: Play) -> Iterator[Slip]:
    word = word_for(table, play)
    if is_from_the_start(play):
        for index in range(len(play.tricks) - 1):
            cards = [trick.cards for trick in play.tricks]
            earlier, later = cards[index : index + 2]
            cards[index : index + 2] = [later, earlier]
            supposing = f"{word.plural} {index + 1} and {index + 2} were played the other way around"
            yield _order_slip(word, earlier, later, replay.with_trick_cards(table, play, cards), supposing)
    elif len(play.tricks) == 2:
        first, second = play.tricks
        corrected = replace(play, tricks=(Trick(second.leader, second.cards), Trick(first.leader, first.cards)))
        yield _order_slip(word, first.cards, second.cards, corrected, "the two books were played the other way around")


def _other_first_leads(table: Table, dealer: int, play: Play) -> Iterator[Slip]:
    leader = _first_leader(table, dealer, play)
    if leader is None:
        return
    by_the_deal = table.rules.first_lead != "lowest_club" and (bool(play.books) or leader == table.left_of(dealer))
    question = first_lead_question(table, leader, by_the_deal=by_the_deal)
    for steps in range(1, table.size):
        other = table.left_of(leader, steps)
        if play.books:
            corrected = replace(play, books=replace(play.books, first_leader=other))
        else:
            corrected = replay.moved_round(table, play, steps)
        what = (
            f"{table.players[table.left_of(other, -1)]} dealt" if by_the_deal else f"{table.players[other]} led first"
        )
        instead = first_lead_question(table, other, by_the_deal=by_the_deal)
        yield Slip(SlipKind.WRONG_FIRST_LEAD, instead.code, what, question, f"No, {what}", corrected, instead)


def _first_leader(table: Table, dealer: int, play: Play) -> int | None:
    """None where the cards were entered with no word of who led the hand's first trick."""
    if not play.books:
        return play.tricks[0].leader if play.tricks and play.tricks[0].follows else None
    if play.books.first_leader is None and table.rules.first_lead == "dealers_left":
        return table.left_of(dealer)
    return play.books.first_leader


@dataclass(frozen=True)
class ClearingSlip:
    slip: Slip
    cleared: Seats
    """Empty if the search ran out of time. The slip may then clear anybody."""
    offenders: int
    """How many would still be at fault: 0, 1, or 2 for any more."""


def clearing_slips(table: Table, dealer: int, play: Play, accused: Sequence[Seats]) -> list[ClearingSlip]:
    """Those after which any of the accused players or teams may be innocent, the fewest renegers first."""
    histories = Histories(table, dealer, play, time.monotonic() + _SECONDS_ALLOWED)
    found = []
    for slip in slips_of(table, dealer, play):
        try:
            clearing = _clearing(histories, dealer, slip, accused)
        except TimeoutError:
            clearing = ClearingSlip(slip, (), 2)
        if clearing:
            found.append(clearing)
    return sorted(found, key=lambda clearing: clearing.offenders)


def slips_that_clear_bids(table: Table, dealer: int, hand: Hand, accused: Seats) -> list[ClearingSlip]:
    """Those after which the bid of any of the accused may be true, the fewest false bids first."""
    entered = Histories(table, dealer, hand.play, time.monotonic() + _SECONDS_ALLOWED)
    found = []
    for slip in slips_of(table, dealer, hand.play):
        try:
            still = _false_bidders(entered, dealer, hand.bids, slip.corrected)
        except TimeoutError:
            found.append(ClearingSlip(slip, (), 2))
            continue
        if cleared := tuple(seat for seat in accused if still is not None and seat not in still):
            found.append(ClearingSlip(slip, cleared, min(len(still or ()), 2)))
    return sorted(found, key=lambda clearing: clearing.offenders)


def _false_bidders(entered: Histories, dealer: int, bids: Bids, corrected: Play) -> set[int] | None:
    """None for books that fit no order of play."""
    if not corrected.books:
        return {each.seat for each in false_bids(entered.table, bids, corrected)}
    histories = entered.rearranged(dealer, corrected)
    if not histories.clearing(()).exists():
        return None
    return {each.seat for each in false_bids_in_books(histories, bids)}


def deals_that_fit_the_score(table: Table, dealer: int, hand: Hand) -> list[Slip]:
    """The other dealers, or first leaders, under whom the hand's cards would agree with its score."""
    entered = Histories(table, dealer, hand.play, time.monotonic() + _SECONDS_ALLOWED)
    found = []
    for slip in slips_of(table, dealer, hand.play):
        if slip.kind != SlipKind.WRONG_FIRST_LEAD:
            continue
        with suppress(TimeoutError):
            play = _as_tricks(entered, dealer, slip.corrected)
            if play and not review_hand(table, dealer, replace(hand, play=play)).disputes_the_score:
                found.append(slip)
    return found


def _as_tricks(entered: Histories, dealer: int, corrected: Play) -> Play | None:
    """None for books that fit no order of play, or several."""
    if not corrected.books:
        return corrected
    histories = entered.rearranged(dealer, corrected)
    only = histories.only()
    return histories.as_tricks(only) if only else None


def _clearing(entered: Histories, dealer: int, slip: Slip, accused: Sequence[Seats]) -> ClearingSlip | None:
    table = entered.table
    histories = entered.rearranged(dealer, slip.corrected)
    findings = review_hand(table, dealer, Hand(play=slip.corrected)).findings
    reneged_in_tricks = {found.seat for found in findings if found.kind == FindingKind.RENEGE}

    def may_be_innocent(seats: Sequence[int]) -> bool:
        if slip.corrected.books:
            return histories.clearing(seats).exists()
        return reneged_in_tricks.isdisjoint(seats)

    cleared: Seats = ()
    for seats in accused:
        if may_be_innocent(seats):
            cleared += seats
    if not cleared:
        return None
    everybody = range(table.size)
    if may_be_innocent(everybody):
        return ClearingSlip(slip, cleared, 0)
    for reneger in everybody:
        if may_be_innocent([seat for seat in everybody if seat != reneger]):
            return ClearingSlip(slip, cleared, 1)
    return ClearingSlip(slip, cleared, 2)
