"""Judges books over all their histories: this player reneged, this team did, somebody did, or they cannot show it.

A proof is the fewest books that still show the renege.
"""

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from scorekeeper.engine.cards import SUIT_NAMES, Card, card_name
from scorekeeper.engine.play.books import fact_text
from scorekeeper.engine.play.histories import SHOWN, Histories, History, HistorySearch, RenegeFilter, bits
from scorekeeper.engine.play.misfits import check_fit
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.referee.claims import SECONDS_ALLOWED
from scorekeeper.engine.referee.false_bids import FalseBid, false_bids, false_bids_in_books
from scorekeeper.engine.referee.findings import (
    NOT_PROVEN,
    Conclusion,
    Finding,
    FindingKind,
    Review,
    review_play,
    with_false_bids,
    with_spades_explained,
)
from scorekeeper.engine.rules.bids import Bids
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.engine.words import count, listing

from .questions import PileQuestion, best_question

_SECONDS_TO_EXPLAIN = 1.0
"""For shortening the proof, and again for choosing a question."""
_BY_THE_COUNT = (
    "If these books are right, the cards still out only add up if somebody didn't follow suit. "
    "A card still in hand, or what the table remembers, can show who."
)


@dataclass(frozen=True)
class Proof:
    seats: tuple[int, ...]
    """The accused."""
    suits: tuple[str, ...]
    failed_in: tuple[int, ...]
    """In every history, one of the accused fails to follow one of the suits in one of these books,"""
    seen_in: tuple[int, ...]
    """and later plays that suit in one of these."""
    card: Card | None
    """The card that did not follow, if it is always the same."""

    @property
    def books(self) -> set[int]:
        return {*self.failed_in, *self.seen_in} - {SHOWN}

    def sentence(self, who: str) -> str:
        suits = listing([f"{SUIT_NAMES[suit]}s" for suit in self.suits], "or")
        failed = f"played the {card_name(self.card)} when {suits} were led" if self.card else f"didn't follow {suits}"
        verbs = ["played"] if set(self.seen_in) - {SHOWN} else []
        if SHOWN in self.seen_in:
            verbs.append("held")
        seen = f"a {SUIT_NAMES[self.suits[0]]}" if len(self.suits) == 1 else "the suit that was led"
        return f"Any way these books were played, {who} {failed}, and later {listing(verbs, 'or')} {seen}."


def proof_against(histories: Histories, seats: Sequence[int]) -> Proof:
    """Leaves out whatever the proof stands without. Out of time, it is longer but still sound."""
    suits = list(SUIT_NAMES)
    books = range(len(histories.all))
    watch = RenegeFilter(bits(seats), unseen=frozenset(() if histories.shown else [SHOWN]))

    def proves(narrower: RenegeFilter) -> bool:
        return not HistorySearch(histories, narrower).exists()

    with suppress(TimeoutError):
        for suit in SUIT_NAMES:
            if proves(narrower := replace(watch, bits=watch.bits & ~bits(seats, suit))):
                watch = narrower
                suits.remove(suit)
        for index in reversed(books):
            if proves(narrower := replace(watch, excused=watch.excused | {index})):
                watch = narrower
        for index in (*reversed(books), SHOWN):
            if proves(narrower := replace(watch, unseen=watch.unseen | {index})):
                watch = narrower
    failed_in = tuple(index for index in books if index not in watch.excused)
    seen_in = tuple(index for index in (*books, SHOWN) if index not in watch.unseen)
    suit_of = histories.table.deck.suit
    strays = {card for index in failed_in for card in histories.all[index].cards if [suit_of[card]] != suits}
    return Proof(tuple(seats), tuple(suits), failed_in, seen_in, strays.pop() if len(strays) == 1 else None)


@dataclass(frozen=True)
class Guilt:
    """Who reneges in every history. None for what the search could not settle in time."""

    renege: bool | None = None
    teams: tuple[int, ...] | None = None
    seats: tuple[int, ...] | None = None


@dataclass(frozen=True)
class BooksVerdict:
    guilt: Guilt
    review: Review
    note: str
    """What the books leave open."""
    proof: tuple[int, ...]
    """The books that prove it; in the order played, where that is known."""
    assumes: str
    doubts: tuple[str, ...]
    """Signs that the piles are not as they were won."""
    replay: Play | None
    """The only history,"""
    order: tuple[int, ...]
    """and which book each of its tricks is."""
    proofs: tuple[Proof, ...]
    """With several histories, one for each finding."""
    question: PileQuestion | None = None


def judge_books(
    table: Table, dealer: int, hand: Hand, passed: Collection[str] | None = None, seconds: float = SECONDS_ALLOWED
) -> BooksVerdict:
    """With `passed`, the questions to leave out, it also finds one to ask. Raises Misfit if there is no history."""
    histories = Histories(table, dealer, hand.play, time.monotonic() + seconds - 2 * _SECONDS_TO_EXPLAIN)
    check_fit(table, dealer, hand.play)
    guilt = Guilt()
    only = None
    fails_the_count = False
    proved_false: list[FalseBid] = []
    with suppress(TimeoutError):
        only = histories.only()
        guilt = _guilt(histories)
        proved_false = _false_bids(histories, hand.bids, only)
        fails_the_count = not (guilt.renege or proved_false) and _fails_the_count(histories)
    histories.deadline = time.monotonic() + _SECONDS_TO_EXPLAIN
    replay = histories.as_tricks(only) if only else None
    proofs: tuple[Proof, ...] = ()
    if only and replay:
        review, proof = _by_the_one_history(table, replace(hand, play=replay), only, guilt)
    else:
        proofs = tuple(proof_against(histories, seats) for seats in _accused(table, guilt))
        review, proof = _over_all_histories(histories, guilt, proofs)
    review = with_false_bids(table, review, proved_false)
    question = None
    if passed is not None and not (only or guilt.seats):
        histories.deadline = time.monotonic() + _SECONDS_TO_EXPLAIN
        question = best_question(histories, passed)
    doubts = tuple(_doubts(histories, hand, guilt))
    note = _note(guilt, review)
    order = tuple(step.book for step in only or ())
    if fails_the_count:
        review = replace(review, headline=f"{NOT_PROVEN} yet", detail="")
        note = _BY_THE_COUNT
    return BooksVerdict(guilt, review, note, proof, _assumes(histories), doubts, replay, order, proofs, question)


def _guilt(histories: Histories) -> Guilt:
    table = histories.table
    if histories.clearing(range(table.size)).exists():
        return Guilt(False, (), ())
    teams = seats = None
    with suppress(TimeoutError):
        teams = tuple(team for team, members in enumerate(table.teams) if not histories.clearing(members).exists())
        suspects = (seat for seat in range(table.size) if table.team_of(seat) in teams)
        seats = tuple(seat for seat in suspects if not histories.clearing([seat]).exists())
    return Guilt(True, teams, seats)


def _false_bids(histories: Histories, bids: Bids, only: History | None) -> list[FalseBid]:
    if only:
        return list(false_bids(histories.table, bids, histories.as_tricks(only)))
    return list(false_bids_in_books(histories, bids))


def _fails_the_count(histories: Histories) -> bool:
    """In mid-hand, every history that looks innocent may leave cards that nobody could be holding."""
    table = histories.table
    books = histories.books
    if books.are_loose or books.are_whole(table):
        return False
    return not HistorySearch(histories, RenegeFilter(bits(range(table.size)), counts_the_rest=True)).exists()


def _accused(table: Table, guilt: Guilt) -> list[Sequence[int]]:
    """Groups of seats, each as small as it can be, in each of which somebody reneged."""
    seats = guilt.seats or ()
    teams = [table.teams[team] for team in guilt.teams or () if set(table.teams[team]).isdisjoint(seats)]
    everybody = [range(table.size)] if guilt.renege else []
    return [*((seat,) for seat in seats), *teams] or [*everybody]


def one_of(table: Table, seats: Sequence[int]) -> str:
    """Names whichever of these players it was: "Ann", "Ann or Cal" or "somebody"."""
    return "somebody" if len(seats) == table.size else listing([table.players[seat] for seat in seats], "or")


def _headline(table: Table, guilt: Guilt) -> str:
    if guilt.renege is None:
        return "Not settled"
    if not guilt.renege:
        return NOT_PROVEN
    if not guilt.teams:
        return "Somebody reneged"
    return ". ".join(f"{one_of(table, seats)} reneged" for seats in _accused(table, guilt))


def _detail(table: Table, guilt: Guilt) -> str:
    if guilt.renege is None:
        return "There are too many ways these books could have gone to check them all."
    if guilt.renege:
        return ""
    if table.rules.bid_rule.counts_spades:
        # Each has an order of play that explains it, but that need not be the same order.
        return "These books don't prove a renege or a false bid."
    return "These books fit a clean hand too."


def _note(guilt: Guilt, review: Review) -> str:
    if guilt.renege is None:
        return "Anything the table agrees on narrows it down."
    if not guilt.renege:
        return "That doesn't clear anybody." if review.verdict == Conclusion.NOTHING_PROVEN else ""
    if guilt.seats is None:
        return "Who did it is not settled: there are too many ways these books could have gone."
    if guilt.seats:
        return ""
    return "It's a team renege: the books don't show which partner." if guilt.teams else "The books don't show who."


def _over_all_histories(histories: Histories, guilt: Guilt, proofs: Sequence[Proof]) -> tuple[Review, tuple[int, ...]]:
    table = histories.table
    findings = []
    books = set[int]()
    for proof in proofs:
        seats = proof.seats
        seat = seats[0] if len(seats) == 1 else None
        cited = [card for index in proof.books for card in histories.all[index].cards]
        if SHOWN in proof.seen_in:
            cited += [card for shower in seats for card in histories.play.shown_by(shower)]
        text = with_spades_explained(proof.sentence(one_of(table, seats)), table, cited)
        findings.append(Finding(FindingKind.RENEGE, text, seat=seat, card=proof.card))
        books |= proof.books
    verdict = Conclusion.FAULTS if findings else Conclusion.NOTHING_PROVEN
    review = Review(
        False, (), (0,) * table.size, tuple(findings), verdict, _headline(table, guilt), _detail(table, guilt)
    )
    return review, tuple(sorted(books))


def _by_the_one_history(table: Table, hand: Hand, history: History, guilt: Guilt) -> tuple[Review, tuple[int, ...]]:
    """A whole hand is judged like any replay. Of part of one, only reneges are asked about."""
    # The table may have named a first leader that the deal does not.
    review = review_play(table, table.left_of(history[0].way.trick.leader, -1), hand)
    if not review.complete:
        reneges = tuple(found for found in review.findings if found.kind == FindingKind.RENEGE)
        review = replace(review, findings=reneges, verdict=Conclusion.FAULTS if reneges else Conclusion.NOTHING_PROVEN)
    if guilt.renege or not review.complete:
        review = replace(review, headline=_headline(table, guilt), detail=_detail(table, guilt))
    cited = {(found.seat, card) for found in review.findings for card in (found.card, found.proof)}
    return review, tuple(book for book, way in history if not cited.isdisjoint(way.trick.seats(table)))


def _assumes(histories: Histories) -> str:
    table = histories.table
    books = histories.books
    if books.are_loose:
        points = ["the books came in this order"] if len(books.all) > 1 else []
        for index, book in enumerate(books.all):
            name = books.name_of(table, index)
            points += [] if book.leader is None else [f"{table.players[book.leader]} led {name}"]
            points += [f"{name}'s cards lie as played"] if book.in_order else []
    else:
        points = [] if books.are_whole(table) else [f"only {count(len(books.all), 'book')} had been played"]
        points += ["each pile is in the order won", _opening(histories), "each winner led next"]
        points += ["each book's cards lie as played"] if any(book.in_order for book in books.all) else []
    points += (fact_text(table, fact) for fact in books.facts)
    return f"This assumes that {listing(points)}." if points else ""


def _opening(histories: Histories) -> str:
    if histories.first_leader is not None:
        return f"{histories.table.players[histories.first_leader]} led first"
    is_led = histories.table.rules.first_lead == "lowest_club"
    return "the lowest club was led first" if is_led else "the highest club won the first book"


def _doubts(histories: Histories, hand: Hand, guilt: Guilt) -> Iterator[str]:
    table = histories.table
    if len(guilt.seats or ()) > 1:
        yield "Several players reneging is rare. Check that no book is out of place, and who led first."
    if hand.took and not (histories.books.are_loose or histories.books.are_whole(table)):
        some = len(histories.all)
        yield f"Only {some} of this hand's {table.tricks} books are in. This only holds if they came first."
    for team, seats in enumerate(table.teams):
        won = histories.books.won_by(table, team)
        written = hand.tricks_of(seats)
        if hand.took and won > written:
            yield f"The pile of {table.labels[team]} has {count(won, 'book')}, but the score has {written}."
