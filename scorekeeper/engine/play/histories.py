"""Searches for the histories of some books: the orders of play that could have left them lying as they do.

A seat and a suit make one bit, so that "Cal played a heart" and "Cal failed to follow hearts" meet in one `&`.
"""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, combinations, islice, permutations, product
from typing import NamedTuple

from scorekeeper.engine.cards import SUIT_NAMES
from scorekeeper.engine.rules.table import Table

from .books import Book, Books, Fact, LedTo, Played
from .legal import opening_club
from .tricks import Play, Trick

_SUIT_PLACES = {suit: place for place, suit in enumerate(SUIT_NAMES)}
SHOWN = -1
"""Stands for the cards shown, beside the indexes of the books."""


def bit(seat: int, suit: str) -> int:
    return 1 << (seat * len(_SUIT_PLACES) + _SUIT_PLACES[suit])


def bits(seats: Iterable[int], suits: Iterable[str] = SUIT_NAMES) -> int:
    return sum({bit(seat, suit) for seat in seats for suit in suits})


class WayPlayed(NamedTuple):
    """One order in which a book's cards can have been played."""

    trick: Trick
    winner: int
    plays: int
    """The suit that each seat played."""
    fails: int
    """The suit led, for each seat that did not follow it."""
    meets: int
    """A bit for each of the facts that it bears out."""


def ways_of(table: Table, book: Book, leader: int, opens: bool, facts: Sequence[Fact]) -> list[WayPlayed]:
    suit = table.deck.suit
    concerned = [(1 << place, fact) for place, fact in enumerate(facts) if fact.card in book.cards]
    ways = []
    for cards in (book.cards,) if book.in_order else dict.fromkeys(permutations(book.cards)):
        trick = Trick(leader, cards, 1 if opens else None)
        led = trick.led(table)
        plays = 0
        fails = 0
        for seat, card in trick.seats(table):
            plays |= bit(seat, suit[card])
            if suit[card] != led:
                fails |= bit(seat, led)
        meets = sum(flag for flag, fact in concerned if _holds(table, trick, fact))
        ways.append(WayPlayed(trick, trick.winner(table), plays, fails, meets))
    return ways


def _holds(table: Table, trick: Trick, fact: Fact) -> bool:
    match fact:
        case Played(card, seat):
            return (seat, card) in trick.seats(table)
        case LedTo(suit=suit):
            return trick.led(table) == suit
    return trick.cards[0] == fact.card


class PlayedBook(NamedTuple):
    book: int
    way: WayPlayed


History = tuple[PlayedBook, ...]


@dataclass(frozen=True)
class RenegeFilter:
    """Which reneges a search rules out."""

    bits: int = 0
    """Whose, and in which suits."""
    excused: frozenset[int] = frozenset()
    """Books in which failing to follow does not count."""
    unseen: frozenset[int] = frozenset()
    """Books whose cards prove nothing against an earlier one."""
    counts_the_rest: bool = False
    """Also those that the cards not yet seen would show, whoever holds them."""


class Histories:
    """The histories of some books. A search raises TimeoutError once `time.monotonic()` passes the deadline."""

    def __init__(self, table: Table, dealer: int, play: Play, deadline: float) -> None:
        self.table = table
        self.play = play
        self.deadline = deadline
        self.books = play.books or Books(())
        self.all = self.books.all
        self.shown = sum({bit(shown.seat, table.deck.suit[card]) for shown in play.shows for card in shown.cards})
        self.first_leader = self.books.first_leader
        if self.first_leader is None and table.rules.first_lead == "dealers_left" and not self.books.are_loose:
            self.first_leader = table.left_of(dealer)
        self._first_card = None
        if table.rules.first_lead == "lowest_club" and not self.books.are_loose:
            self._first_card = opening_club(table, play)
        self._owners = [pile.seat for pile in self.books.piles for _ in pile.books]
        self._ways: dict[tuple[Book, int | None, int | None, bool], list[WayPlayed]] = {}

    def rearranged(self, dealer: int, play: Play) -> "Histories":
        """Returns the histories of the same books in another order, sharing the deadline and the work done."""
        histories = Histories(self.table, dealer, play, self.deadline)
        histories._ways = self._ways
        return histories

    def ways(self, index: int, leader: int | None, is_first: bool) -> list[WayPlayed]:
        """Returns the ways in which the book goes to its own pile. With no `leader`, anybody may have led it."""
        book = self.all[index]
        owner = self._owners[index]
        key = (book, owner, leader, is_first)
        if key not in self._ways:
            self.check_time()
            table = self.table
            known = book.leader if leader is None else leader
            opens = book.opens if owner is None else is_first
            self._ways[key] = [
                way
                for seat in (range(table.size) if known is None else (known,))
                for way in ways_of(table, book, seat, opens, self.books.facts)
                if owner is None or table.team_of(way.winner) == table.team_of(owner)
                if not opens or self._first_card in (None, way.trick.cards[0])
            ]
        return self._ways[key]

    def check_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise TimeoutError

    def clearing(self, seats: Sequence[int]) -> "HistorySearch":
        """The histories in which none of these seats reneges."""
        return HistorySearch(self, RenegeFilter(bits(seats)))

    def only(self) -> History | None:
        """The history, if there is just one."""
        found = list(islice(self.clearing(()), 2))
        return found[0] if len(found) == 1 else None

    def renegers(self, history: History) -> frozenset[int]:
        failed = reneged = 0
        for _, way in history:
            reneged |= failed & way.plays
            failed |= way.fails
        reneged |= failed & self.shown
        return frozenset(seat for seat in range(self.table.size) if reneged & bits([seat]))

    def can_hold_the_rest(self, out: int) -> bool:
        """Whether the cards not yet seen fit the hands, with nobody holding a suit that they have shown out of."""
        table = self.table
        deck = self.table.deck
        unseen = Counter(deck.suit[card] for card in deck.cards * deck.packs)
        unseen.subtract(deck.suit[card] for card in self.play.cards)
        room = [self.play.unshown(table, seat) for seat in range(table.size)]
        # They fit if every group of suits fits the hands that may hold any of them.
        return all(
            sum(unseen[suit] for suit in suits)
            <= table.spare_cards + sum(free for seat, free in enumerate(room) if bits([seat], suits) & ~out)
            for size in range(1, len(unseen) + 1)
            for suits in combinations(unseen, size)
        )

    def as_tricks(self, history: History) -> Play:
        tricks = [step.way.trick for step in history]
        if not self.books.are_loose:
            tricks = [replace(trick, number=number, follows=True) for number, trick in enumerate(tricks, 1)]
        return replace(self.play, tricks=tuple(tricks), books=None)


class _WayGroup(NamedTuple):
    """Ways of playing a book that are all the same to one search."""

    book: int
    ways: list[WayPlayed]
    next_leader: int | None
    plays: int
    fails: int
    meets: int


class _Rest(NamedTuple):
    """What the books that are still to come can do."""

    may_play: int
    must_play: int
    """Where a book is all of one suit, everybody played that suit."""
    may_meet: int


class HistorySearch:
    """Depth first, over the books used from each pile, the leader, and the suits that each seat has shown out of."""

    def __init__(self, histories: Histories, watch: RenegeFilter) -> None:
        self._histories = histories
        self._watch = watch
        sizes = [len(pile.books) for pile in histories.books.piles]
        self._ends = tuple(accumulate(sizes))
        self._starts = tuple(end - size for end, size in zip(self._ends, sizes, strict=True))
        self._own = [self._rest_of(index) for index in range(len(histories.all))]
        self._rests: dict[tuple[int, ...], _Rest] = {}
        self._moves: dict[tuple[int, int | None, bool], list[_WayGroup]] = {}
        self._dead_ends: dict[tuple[tuple[int, ...], int | None, int], list[int]] = defaultdict(list)
        self._furthest = self._starts

    def __iter__(self) -> Iterator[History]:
        for moves in self._paths(None):
            for ways in product(*(move.ways for move in moves)):
                yield tuple(PlayedBook(move.book, way) for move, way in zip(moves, ways, strict=True))

    def exists(self) -> bool:
        return next(self._paths(None), None) is not None

    def sample(self, chance: random.Random) -> History | None:
        moves = next(self._paths(chance), None)
        return None if moves is None else tuple(PlayedBook(move.book, chance.choice(move.ways)) for move in moves)

    def times_played(self, seat: int, suit: str) -> set[int]:
        """To how many of the whole books the seat can have played the suit. The search must rule out no renege."""
        size = self._histories.table.size

        @cache
        def from_here(at: tuple[int, ...], leader: int | None, owed: int) -> set[int]:
            if at == self._ends:
                return {0}
            self._histories.check_time()
            times = set()
            for move, after, _ in self._choices(at, leader, 0, owed):
                later = from_here(after, move.next_leader, owed & ~move.meets)
                for does in {len(way.trick.cards) == size and way.plays & bit(seat, suit) > 0 for way in move.ways}:
                    times |= {does + each for each in later}
            return times

        return from_here(self._starts, self._histories.first_leader, self._every_fact)

    @property
    def _every_fact(self) -> int:
        return (1 << len(self._histories.books.facts)) - 1

    @property
    def stuck_at(self) -> int:
        """A book that could not come next, where a failed search got furthest."""
        return next((at for at, end in zip(self._furthest, self._ends, strict=True) if at < end), self._ends[-1] - 1)

    def _paths(self, chance: random.Random | None) -> Iterator[tuple[_WayGroup, ...]]:
        return self._from(self._starts, self._histories.first_leader, 0, self._every_fact, chance)

    def _from(
        self, at: tuple[int, ...], leader: int | None, out: int, owed: int, chance: random.Random | None
    ) -> Iterator[tuple[_WayGroup, ...]]:
        """`at` has each pile's next book, `out` the suits shown out of, and `owed` the facts not yet borne out."""
        dead_ends = self._dead_ends[at, leader, owed]
        # Having shown out of more can only make it harder.
        for dead in dead_ends:
            if dead & out == dead:
                return
        if at == self._ends and (not self._watch.counts_the_rest or self._histories.can_hold_the_rest(out)):
            yield ()
            return
        self._histories.check_time()
        self._furthest = max(self._furthest, at, key=sum)
        choices = list(self._choices(at, leader, out, owed))
        if chance and len(choices) > 1:
            choices.sort(key=lambda choice: chance.expovariate(len(choice[0].ways)))
        is_dead = True
        for move, after, now_out in choices:
            for path in self._from(after, move.next_leader, now_out, owed & ~move.meets, chance):
                is_dead = False
                yield (move, *path)
        if is_dead:
            dead_ends.append(out)

    def _choices(
        self, at: tuple[int, ...], leader: int | None, out: int, owed: int
    ) -> Iterator[tuple[_WayGroup, tuple[int, ...], int]]:
        """Each move that is not already doomed, with the `at` and `out` that it leaves."""
        for pile, index in enumerate(at):
            if index == self._ends[pile]:
                continue
            after = (*at[:pile], index + 1, *at[pile + 1 :])
            may_play, must_play, may_meet = self._rest(after)
            for move in self._moves_of(index, leader, at == self._starts):
                if not (move.plays & out or move.fails & must_play or owed & ~(move.meets | may_meet)):
                    yield move, after, (out | move.fails) & may_play

    def _moves_of(self, index: int, leader: int | None, is_first: bool) -> list[_WayGroup]:
        key = (index, leader, is_first)
        watch = self._watch
        if key not in self._moves:
            plays, fails = (0 if index in ignored else watch.bits for ignored in (watch.unseen, watch.excused))
            are_loose = self._histories.books.are_loose
            alike: dict[tuple[int | None, int, int, int], list[WayPlayed]] = defaultdict(list)
            for way in self._histories.ways(*key):
                alike[None if are_loose else way.winner, way.plays & plays, way.fails & fails, way.meets].append(way)
            moves = (_WayGroup(index, ways, *effect) for effect, ways in alike.items())
            self._moves[key] = sorted(moves, key=lambda move: move.fails.bit_count())
        return self._moves[key]

    def _rest_of(self, index: int) -> _Rest:
        table = self._histories.table
        cards = self._histories.all[index].cards
        suits = {table.deck.suit[card] for card in cards}
        plays = 0 if index in self._watch.unseen else bits(range(table.size), suits)
        facts = enumerate(self._histories.books.facts)
        meets = sum(1 << place for place, fact in facts if fact.card in cards)
        return _Rest(plays, plays if len(suits) == 1 and len(cards) == table.size else 0, meets)

    def _rest(self, at: tuple[int, ...]) -> _Rest:
        if at not in self._rests:
            may_play = must_play = 0 if SHOWN in self._watch.unseen else self._histories.shown
            may_play |= self._watch.bits if self._watch.counts_the_rest else 0
            may_meet = 0
            for start, end in zip(at, self._ends, strict=True):
                for own in self._own[start:end]:
                    may_play |= own.may_play
                    must_play |= own.must_play
                    may_meet |= own.may_meet
            self._rests[at] = _Rest(may_play, must_play, may_meet)
        return self._rests[at]
