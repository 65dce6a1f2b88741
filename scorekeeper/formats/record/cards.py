"""The lines of a record that are about cards: Trick, Shows, Claim, Lead and Broken, or piles for the tricks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.engine.cards import parse_cards
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.checks import check_play
from scorekeeper.engine.play.tricks import Play, Shown, Trick
from scorekeeper.engine.rules.setting_types import YesNo
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.typed import tidy
from scorekeeper.engine.words import quoted
from scorekeeper.formats.errors import FormatError, at_line
from scorekeeper.formats.text import decode

from .lines import BOOK_KEYWORDS, CARD_KEYWORDS, Line, split_lines
from .piles import FACT_KEYWORDS, read_books, write_books
from .values import read_text, write_name

_TRICK_SUBJECT = re.compile(r"(?s)#?\s*+([0-9]{1,6}|\?)?\s*+(?:\((.*)\))?")
_REPEATABLE = ("trick", "shows", "pile", "loose book", *FACT_KEYWORDS)


def read_play(lines: Sequence[Line], table: Table, dealer: int) -> Play:
    play = Play()
    places: dict[str, list[int]] = {keyword: [] for keyword in CARD_KEYWORDS}
    for line in lines:
        with at_line(line.number):
            if places[line.keyword] and line.keyword not in _REPEATABLE:
                raise GameError(f"{line.keyword.capitalize()} was already given on line {places[line.keyword][0]}.")
            places[line.keyword].append(line.number)
            if line.keyword not in BOOK_KEYWORDS:
                play = _with_line(play, line, table, dealer)
        if not _can_go_on(play, table):
            _check(play, table, dealer, places)
    if about_books := [line for line in lines if line.keyword in BOOK_KEYWORDS]:
        if play.tricks:
            message = f"{about_books[0].keyword.capitalize()} does not go with Trick lines, which say who played what."
            raise FormatError(message, max(about_books[0].number, places["trick"][0]))
        books, places["fact"] = read_books(about_books, table)
        play = replace(play, books=books)
    _check(play, table, dealer, places)
    return play


def _can_go_on(play: Play, table: Table) -> bool:
    """Whether the next leader can be read from the last trick. If not, the full check says why."""
    last = play.tricks[-1].cards if play.tricks else table.deck.cards[:1]
    in_bounds = len(play.tricks) <= table.tricks and len(play.shows) <= table.deck.size + table.size
    return in_bounds and 0 < len(last) <= table.size and all(card in table.deck.suit for card in last)


def read_card_lines(text: str, table: Table, dealer: int) -> Play:
    """Lines about cards on their own, for a table that is already known."""
    lines, _ = split_lines(decode(text), headings=False)
    for line in lines:
        if line.keyword not in CARD_KEYWORDS:
            raise FormatError("Only lines about cards belong here, such as Trick, Pile, Shows and Claim.", line.number)
    return read_play(lines, table, dealer)


def _check(play: Play, table: Table, dealer: int, places: dict[str, list[int]]) -> None:
    try:
        check_play(table, dealer, play)
    except GameError as error:
        raise FormatError(str(error), places[error.part][error.index]) from None


def _with_line(play: Play, line: Line, table: Table, dealer: int) -> Play:
    if line.keyword == "trick":
        if play.shows:
            raise GameError("Shows lists the cards held after the last trick, so it must come after every trick.")
        return Play((*play.tricks, _read_trick(line, play, table, dealer)), (), play.claimer, play.lead, play.broken)
    if line.keyword == "shows":
        shown = Shown(table.seat_named(read_text(line.subject)), parse_cards(line.value))
        if any(not earlier.cards for earlier in play.shows if earlier == shown):
            raise GameError("This line repeats an earlier one, and has no cards.")
        return replace(play, shows=(*play.shows, shown))
    if line.keyword == "broken":
        return replace(play, broken=YesNo().read(tidy(line.value)))
    seat = table.seat_named(read_text(line.value))
    return replace(play, claimer=seat) if line.keyword == "claim" else replace(play, lead=seat)


def _read_trick(line: Line, play: Play, table: Table, dealer: int) -> Trick:
    found = _TRICK_SUBJECT.fullmatch(line.subject.strip())
    if not found:
        raise GameError(f'{quoted(line.subject.strip())} is not a trick number and leader. Write "Trick 2 (Ben):".')
    last = play.tricks[-1] if play.tricks else None
    next_number = 1 if last is None else last.number and last.number + 1
    number = next_number if found[1] is None else None if found[1] == "?" else int(found[1])
    follows = found[1] is None or (number is not None and number == next_number)
    if found[2] is not None:
        leader = table.seat_named(read_text(found[2]))
    elif number == 1 and table.rules.first_lead == "lowest_club":
        raise GameError(f'Whoever held the lowest club led, so say who that was, like "Trick 1 ({table.players[0]}):".')
    elif follows:
        leader = last.winner(table) if last else table.left_of(dealer)
    else:
        example = f"Trick {found[1]} ({table.players[0]}):"
        raise GameError(f'The trick before this one is not on record, so say who led, like "{example}".')
    return Trick(leader, parse_cards(line.value), number, follows)


def write_play(play: Play, table: Table) -> Iterator[str]:
    if not play:
        return
    names = [write_name(name) for name in table.players]
    for trick in play.tricks:
        number = f" {trick.number}" if trick.number else "" if trick.follows else " ?"
        yield f"Trick{number} ({names[trick.leader]}): {' '.join(trick.cards)}"
    if play.books:
        yield from write_books(play.books, table)
    for shown in play.shows:
        yield f"Shows {names[shown.seat]}: {' '.join(shown.cards)}"
    if play.lead is not None:
        yield f"Lead: {names[play.lead]}"
    if play.broken is not None:
        yield f"Broken: {YesNo().write(play.broken)}"
    if play.claimer is not None:
        yield f"Claim: {names[play.claimer]}"
