"""The lines of a record that give books as they lie, and what the table agrees about them."""

import re
from collections.abc import Iterator, Sequence

from scorekeeper.engine.cards import SUIT_NAMES, SUIT_SYMBOLS, Card, parse_card, parse_cards
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.books import Book, Books, Fact, Led, LedTo, Pile, Played
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.typed import name_key, tidy
from scorekeeper.engine.words import quoted
from scorekeeper.formats.errors import FormatError, at_line

from .lines import Line, keyword_in
from .values import read_text, write_name

FACT_KEYWORDS = ("led", "led to", "played")
_IN_ORDER = "in order"
_ORDERS = {
    **dict.fromkeys((_IN_ORDER, "as played", "in the order played"), True),
    **dict.fromkeys(("shuffled", "not in order", "out of order", "any order", "unknown"), False),
}
_SUITS = {word: suit for suit, name in SUIT_NAMES.items() for word in (name, f"{name}s", SUIT_SYMBOLS[suit])}
_LOOSE_SUBJECT = re.compile(r"(?s)(1)?\s*+(?:\((.*)\))?")


def read_books(lines: Sequence[Line], table: Table) -> tuple[Books, list[int]]:
    """The books, unchecked, and the line of each fact."""
    given = {line.keyword: line for line in reversed(lines)}
    _check_they_go_together(given, lines[0])
    in_order = False
    first_leader = None
    if line := given.get("piles"):
        with at_line(line.number):
            in_order = _read_order(line.value)
    piles: list[Pile] = []
    loose: list[Book] = []
    facts: dict[Fact, int] = {}
    for line in lines:
        with at_line(line.number):
            if line.keyword == "pile":
                books = tuple(Book(cards, in_order) for cards in _read_pile(line.value, table))
                piles.append(Pile(_read_owner(line.subject, table), books))
            elif line.keyword == "loose book":
                loose.append(_read_loose_book(line, table))
            elif line.keyword == "first lead":
                first_leader = table.seat_named(read_text(line.value))
            elif line.keyword in FACT_KEYWORDS:
                facts |= dict.fromkeys(read_facts(line, table), line.number)
    return Books(tuple(piles) or (Pile(None, tuple(loose)),), tuple(facts), first_leader), list(facts.values())


def _check_they_go_together(given: dict[str, Line], first: Line) -> None:
    if "pile" not in given and "loose book" not in given:
        message = f'{first.keyword.capitalize()} goes with the books, in lines like "Pile Ann: KH 5H 9H 3S / ...".'
        raise FormatError(message, first.number)
    for keyword in ("pile", "piles", "first lead"):
        if "loose book" in given and keyword in given:
            raise FormatError(f"{keyword.capitalize()} does not go with loose books.", given[keyword].number)


def _read_order(text: str) -> bool:
    if (order := keyword_in(text).rstrip(".")) not in _ORDERS:
        raise GameError(f'Write "Piles: {_IN_ORDER}" if each book\'s cards lie as played, or leave the line out.')
    return _ORDERS[order]


def _read_owner(subject: str, table: Table) -> int:
    """A player, or their team."""
    name = read_text(re.sub(r"(?s)^\((.*)\)$", r"\1", subject.strip()))
    if not name:
        raise GameError(f'Say whose pile it is, like "Pile {table.players[0]}:".')
    if name_key(name) not in map(name_key, table.players):
        for label, seats in zip(table.labels, table.teams, strict=True):
            if name_key(name) in (name_key(label), name_key(table.names(seats))):
                return seats[0]
    return table.seat_named(name)


def _read_pile(text: str, table: Table) -> Iterator[tuple[Card, ...]]:
    if tidy(text).lower() in ("none", "-"):
        return
    for part in re.split(r"[/|]", text):
        cards = parse_cards(part)
        # Whole books need no stroke between them.
        size = len(cards) if len(cards) % table.size else table.size
        yield from (cards[start : start + size] for start in range(0, len(cards), size))


def _read_loose_book(line: Line, table: Table) -> Book:
    found = _LOOSE_SUBJECT.fullmatch(line.subject.strip())
    if not found:
        raise GameError(f'{quoted(line.subject.strip())} is not a leader. Write it like "Loose book (Ben):".')
    value = tidy(line.value).lower()
    leader = None if found[2] is None else table.seat_named(read_text(found[2]))
    return Book(parse_cards(value.removesuffix(_IN_ORDER)), value.endswith(_IN_ORDER), leader, bool(found[1]))


def read_facts(line: Line, table: Table) -> list[Fact]:
    if line.keyword == "led to":
        if (suit := tidy(line.value).lower()) not in _SUITS:
            raise GameError(f'{quoted(suit)} is not a suit. Write it like "Led to 3S: hearts".')
        return [LedTo(parse_card(line.subject.strip()), _SUITS[suit])]
    if line.keyword == "led" and tidy(line.value).lower() in _SUITS:
        raise GameError('Name the card that was led, or else a card of its book, like "Led to 3S: hearts".')
    cards = parse_cards(line.value)
    if not cards:
        raise GameError(f"{line.keyword.capitalize()} needs a card.")
    if line.keyword == "led":
        return [Led(card) for card in cards]
    if not line.subject.strip():
        raise GameError(f'Say who played it, like "Played {table.players[0]}: {cards[0]}".')
    return [Played(card, table.seat_named(read_text(line.subject))) for card in cards]


def write_books(books: Books, table: Table) -> Iterator[str]:
    names = [write_name(name) for name in table.players]
    for pile in books.piles:
        if pile.seat is not None:
            yield f"Pile {names[pile.seat]}: {' / '.join(' '.join(book.cards) for book in pile.books)}".rstrip()
            continue
        for book in pile.books:
            subject = (" 1" if book.opens else "") + ("" if book.leader is None else f" ({names[book.leader]})")
            yield f"Loose book{subject}: {' '.join(book.cards)}" + (f", {_IN_ORDER}" if book.in_order else "")
    if not books.are_loose and any(book.in_order for book in books.all):
        yield f"Piles: {_IN_ORDER}"
    if books.first_leader is not None:
        yield f"First lead: {names[books.first_leader]}"
    yield from (write_fact(fact, table) for fact in books.facts)


def write_fact(fact: Fact, table: Table) -> str:
    match fact:
        case Played(card, seat):
            return f"Played {write_name(table.players[seat])}: {card}"
        case LedTo(card, suit):
            return f"Led to {card}: {SUIT_NAMES[suit]}s"
    return f"Led: {fact.card}"
