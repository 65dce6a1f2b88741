"""Refuses piles that fit no order of play, and names the book that is likeliest to be misplaced."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.table import Table

from .books import Book, Books, fact_text
from .histories import Histories
from .tricks import Play

SECONDS_TO_FIT = 2.0


class Misfit(GameError):
    book: int
    """The index of the one that the message names."""


class _Correction(NamedTuple):
    books: Books
    book: int
    hint: str


def check_fit(table: Table, dealer: int, play: Play) -> None:
    """Raises Misfit if there is no history. Piles too large to tell in time pass."""
    histories = Histories(table, dealer, play, time.monotonic() + SECONDS_TO_FIT)
    books = histories.books
    search = histories.clearing(())
    try:
        if search.exists():
            return
    except TimeoutError:
        return
    stuck = _Correction(books, search.stuck_at, "it can't come next. Check its cards, and the piles before it")
    _, index, hint = _likeliest_repair(histories, dealer) or stuck
    book = f"{books.name_of(table, index)} ({' '.join(books.all[index].cards)})"
    misfit = Misfit(f"These books can't have been played this way. Look at {book}: {hint}.", *books.part_of(index))
    misfit.book = index
    raise misfit


def _likeliest_repair(histories: Histories, dealer: int) -> _Correction | None:
    """Of the single changes that give a history, the first that leaves the fewest players reneging."""
    table = histories.table
    best = None
    fewest = histories.table.size + 1
    with suppress(TimeoutError):
        for repair in _repairs(histories):
            tried = Histories(table, dealer, replace(histories.play, books=repair.books), histories.deadline)
            if (history := next(iter(tried.clearing(())), None)) is None:
                continue
            if repair.books.facts != histories.books.facts or tried.clearing(range(table.size)).exists():
                return repair
            if len(tried.renegers(history)) < fewest:
                best = repair
                fewest = len(tried.renegers(history))
    return best


def _repairs(histories: Histories) -> Iterator[_Correction]:
    table = histories.table
    books = histories.books
    for fact in reversed(books.facts):
        others = tuple(other for other in books.facts if other != fact)
        index = next(index for index, book in enumerate(books.all) if fact.card in book.cards)
        yield _Correction(replace(books, facts=others), index, f"it can't be true that {fact_text(table, fact)}")
    if books.are_loose:
        return
    if histories.first_leader is not None:
        yield from _other_leaders(histories)
    for index, book in enumerate(books.all):
        home, place = books.place_of(index)
        without = _with_books(books, home, place, 1)
        for at, pile in enumerate(without.piles):
            where = "elsewhere in that pile" if at == home else "in another team's pile"
            for other in range(len(pile.books) + 1):
                yield _Correction(_with_books(without, at, other, 0, book), index, f"it would fit {where}")
        if book.in_order:
            shuffled = _with_books(books, home, place, 1, replace(book, in_order=False))
            yield _Correction(shuffled, index, "it would fit with its cards in another order")


def _other_leaders(histories: Histories) -> Iterator[_Correction]:
    table = histories.table
    books = histories.books
    for seat, name in enumerate(table.players):
        led = replace(books, first_leader=seat)
        tried = Histories(table, 0, replace(histories.play, books=led), histories.deadline)
        if history := next(iter(tried.clearing(())), None):
            yield _Correction(led, history[0].book, f"it would fit as the first book, if {name} led it")


def _with_books(books: Books, at: int, place: int, taken: int, *put: Book) -> Books:
    pile = books.piles[at]
    pile = replace(pile, books=(*pile.books[:place], *put, *pile.books[place + taken :]))
    return replace(books, piles=(*books.piles[:at], pile, *books.piles[at + 1 :]))
