"""Refuses cards that cannot have been dealt or played. Faults of play are the referee's business."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.engine.cards import Card, card_name
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import capitalised, count, listing

from .books import Books
from .endgame import endgame_of
from .tricks import Play, place_name


class CardPlace(NamedTuple):
    """Where a card is on record: in words, and as the `part` and `index` of an error."""

    card: Card
    where: str
    part: str
    at: int


def check_play(table: Table, dealer: int, play: Play) -> None:
    check_cards(table, play)
    if play.books:
        _check_books(table, play.books)
    _check_tricks(table, play)
    for index, shown in enumerate(play.shows):
        holds = len(play.shown_by(shown.seat))
        most = play.most_held(table, shown.seat)
        if holds > most:
            name = table.players[shown.seat]
            extra = card_name(play.shown_by(shown.seat)[most])
            message = f"{name} shows {count(holds, 'card')} but can hold only {most} by then."
            raise GameError(f"{message} The {extra} is one too many.", "shows", index)
    if play.claimer is not None:
        endgame_of(table, dealer, play)


def places(table: Table, play: Play) -> Iterator[CardPlace]:
    for index, trick in enumerate(play.tricks):
        name = place_name(table, play.tricks, index)
        for seat, card in trick.seats(table):
            yield CardPlace(card, f"played by {table.players[seat]} in {name}", "trick", index)
    if books := play.books:
        for index, book in enumerate(books.all):
            yield from (
                CardPlace(card, f"in {books.name_of(table, index)}", *books.part_of(index)) for card in book.cards
            )
    for index, shown in enumerate(play.shows):
        yield from (CardPlace(card, f"shown by {table.players[shown.seat]}", "shows", index) for card in shown.cards)


def check_cards(table: Table, play: Play) -> None:
    """Every card is in the deck, and appears no more often than the deck holds it."""
    cards = play.cards
    if len(table.deck.suit.keys() & cards) == len(cards):
        return
    seen: dict[Card, list[str]] = {}
    for card, where, part, index in places(table, play):
        if card not in table.deck.suit:
            raise GameError(f"The {card_name(card)} ({card}), {where}, is not in this deck.", part, index)
        seen.setdefault(card, []).append(where)
        if len(seen[card]) > table.deck.packs:
            times = "twice" if table.deck.packs == 1 else "three times"
            raise GameError(
                f"The {card_name(card)} ({card}) appears {times}: {listing([*dict.fromkeys(seen[card])])}.", part, index
            )


def _check_books(table: Table, books: Books) -> None:
    """Whether they have a history depends on the dealer, and is checked apart."""
    teams = [None if pile.seat is None else table.team_of(pile.seat) for pile in books.piles]
    for at, team in enumerate(teams):
        if team is not None and team in teams[:at]:
            message = f"{table.labels[team]} have two piles. Give a team's books as one, in the order won."
            raise GameError(message, "pile", at)
    every = books.all
    for index, book in enumerate(every):
        if index == table.tricks:
            raise GameError(f"That makes {len(every)} books; a hand has {table.tricks}.", *books.part_of(index))
        may_be_short = books.are_loose and index == len(every) - 1 and 0 < len(book.cards) < table.size
        if len(book.cards) != table.size and not may_be_short:
            size = f"{capitalised(books.name_of(table, index))} has {count(len(book.cards), 'card')}"
            raise GameError(f"{size}; it needs {table.size}.", *books.part_of(index))
    cards = books.cards
    for index, fact in enumerate(books.facts):
        if fact.card not in cards:
            raise GameError(f"The {card_name(fact.card)} ({fact.card}) is in none of the books.", "fact", index)


def _check_tricks(table: Table, play: Play) -> None:
    gone = 0
    for index, trick in enumerate(play.tricks):
        if not trick.is_finished(table):
            _check_odd_size(table, play, index)
        if trick.number is not None and trick.number <= gone:
            message = f"Trick {trick.number} is out of order: the next can be trick {gone + 1} at the earliest."
            raise GameError(table.word.put_in(message), "trick", index)
        gone = trick.number or gone + 1
        if gone > table.tricks:
            raise GameError(f"That would be {table.word} {gone}; a hand has {table.tricks}.", "trick", index)


def _check_odd_size(table: Table, play: Play, index: int) -> None:
    cards = play.tricks[index].cards
    size = f"{place_name(table, play.tricks, index).capitalize()} has {count(len(cards), 'card')}"
    if len(cards) > table.size:
        extra = card_name(cards[table.size])
        raise GameError(f"{size} for {table.size} players. The {extra} is one too many.", "trick", index)
    if not cards or index < len(play.tricks) - 1:
        raise GameError(f"{size}; it needs {table.size}. Only the last may be unfinished.", "trick", index)
