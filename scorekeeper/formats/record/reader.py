"""Reads a .spades record. It forgives spelling and never guesses."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.checks import checked_hand
from scorekeeper.engine.scoring.game import MOST_HANDS, End, Game, Hand, Stop
from scorekeeper.formats.errors import FormatError, at_line
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.text import decode, is_our_own

from .hand import read_hand
from .heading import read_heading
from .lines import CARD_KEYWORDS, HEADER_KEYWORDS, REPORTED_LOST, Line, check_alone, split_lines
from .partners import with_partners_opposite
from .values import as_typed, split_fields

ONE_GAME = "If a second game starts here, give it a file or a worksheet of its own."
_MOST_HANDS_FROM_PILES = 100
_MOST_HANDS_FROM_LARGE_PILES = 15
"""Working out the tricks from piles is a search, which takes far longer with five or six cards in a book."""
_REPEATABLE = ("rule", "sub", "penalty", "adjust", "evidence", "note", *CARD_KEYWORDS)


def read_record(data: bytes | str, *, for_scoring: bool = True) -> Reading:
    text = decode(data)
    lines, warnings = split_lines(as_typed(text))
    if not is_our_own(text):
        for line in lines:
            check_alone(line)
        lines, doubts = with_partners_opposite(lines)
        warnings += doubts
    game = read_lines(lines, for_scoring=for_scoring)
    header, blocks, _ = _sections(lines)
    places = tuple((line.keyword, line.number) for section in (header, *blocks[-1:]) for line in section)
    return Reading(game, tuple(warnings), lines=places)


def read_lines(lines: Sequence[Line], *, for_scoring: bool = True) -> Game:
    header, blocks, end = _sections(lines)
    game = read_heading(header)
    searches_left = _MOST_HANDS_FROM_PILES if game.table.size <= 4 else _MOST_HANDS_FROM_LARGE_PILES
    for number, block in enumerate(blocks, 1):
        # An empty hand stands in for those still to come, so that only the true last may be unfinished.
        game = game.with_hand(number, read_hand(game, number, block))
        if game.hand(number).play.books and game.hand(number).is_bid and not game.hand(number).is_finished:
            if not searches_left:
                raise FormatError("Too many hands have only piles. Give this one a Took line.", block[0].number)
            searches_left -= 1
        lookahead = game.with_hand(number + 1, Hand()) if number < len(blocks) else game
        try:
            game = game.with_hand(number, checked_hand(lookahead, number, for_scoring=for_scoring))
        except GameError as error:
            keywords = ("penalty", "adjust") if error.part == "ruling" else (error.part,)
            places = [line.number for line in block if line.keyword in keywords] or [block[0].number]
            raise FormatError(str(error), places[error.index]) from None
    if end:
        with at_line(end.number):
            game = replace(game, stop=_read_stop(end.value, game.latest_table))
    return game


def _sections(lines: Sequence[Line]) -> tuple[list[Line], list[list[Line]], Line | None]:
    """The header, each hand's lines from its "Hand" line on, and the End line."""
    header: list[Line] = []
    blocks: list[list[Line]] = []
    end = None
    for line in lines:
        with at_line(line.number):
            if end:
                raise GameError(f"Nothing can follow the End on line {end.number}.")
            if line.keyword == "end":
                end = line
            elif line.keyword == "hand":
                if len(blocks) == MOST_HANDS:
                    raise GameError(f"A record can have {MOST_HANDS} hands at most.")
                if blocks and int(line.value) == 1:
                    raise GameError(f"This is hand 1 again, where hand {len(blocks) + 1} comes next. {ONE_GAME}")
                if int(line.value) != len(blocks) + 1:
                    raise GameError(f"This is hand {line.value}, but hand {len(blocks) + 1} comes next.")
                blocks.append([line])
            else:
                _add_line(blocks[-1] if blocks else header, line, in_hand=bool(blocks))
    return header, blocks, end


def _add_line(section: list[Line], line: Line, in_hand: bool) -> None:
    name = line.keyword.capitalize()
    if in_hand and line.keyword in HEADER_KEYWORDS and line.keyword != "dealer":
        raise GameError(f"{name} belongs above the first hand. A record holds one game.")
    if not in_hand and line.keyword not in HEADER_KEYWORDS:
        raise GameError(f'{name} belongs in a hand. Put "Hand 1" above it.')
    if line.keyword not in _REPEATABLE:
        for earlier in section:
            if earlier.keyword == line.keyword:
                raise GameError(f"{name} was already given on line {earlier.number}.")
    section.append(line)


def _read_stop(text: str, table: Table) -> Stop:
    how, *who = split_fields(text, most=2)
    if how.lower() == End.CALLED and not who:
        return Stop()
    if how.lower() in (End.CONCEDED, REPORTED_LOST) and who:
        return Stop(table.seat_named(who[0]), is_reported=how.lower() == REPORTED_LOST)
    raise GameError('A game is stopped with "End: called" or "End: conceded, NAME".')
