"""Reads a .spades record. It forgives spelling and never guesses."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.engine.errors import GameError, RuleError
from scorekeeper.engine.rules.presets import PRESETS, preset_named
from scorekeeper.engine.rules.prices import Offence
from scorekeeper.engine.rules.setting_texts import setting_named
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table, check_text
from scorekeeper.engine.scoring.checks import checked_hand
from scorekeeper.engine.scoring.ends import End
from scorekeeper.engine.scoring.game import LONGEST_NOTE, MOST_HANDS, Adjustment, Game, Hand, Penalty, Ruling, Stop
from scorekeeper.engine.typed import did_you_mean, parse_number, tidy
from scorekeeper.engine.words import listing, quoted
from scorekeeper.formats.decoding import decode
from scorekeeper.formats.errors import FormatError, at_line
from scorekeeper.formats.reading import Reading

from .cards import read_play
from .lines import CARD_KEYWORDS, HEADER_KEYWORDS, Line, parse_line, split_lines
from .values import read_bids, read_date, read_text, read_took, split_fields

BY_PLAYER = "tricks by player"
_REPEATABLE = ("rule", "penalty", "adjust", "evidence", "note", *CARD_KEYWORDS)


def read_record(data: bytes | str, *, for_scoring: bool = True) -> Reading:
    lines, warnings = split_lines(decode(data))
    return Reading(read_lines(lines, for_scoring=for_scoring), tuple(warnings))


def read_lines(lines: Sequence[Line], *, for_scoring: bool = True) -> Game:
    header, blocks, end = _sections(lines)
    game = _read_header(header)
    for number, block in enumerate(blocks, 1):
        # An empty hand stands in for those still to come, so that only the true last may be unfinished.
        game = game.with_hand(number, _read_hand(game, number, block))
        lookahead = game.with_hand(number + 1, Hand()) if number < len(blocks) else game
        try:
            game = game.with_hand(number, checked_hand(lookahead, number, for_scoring=for_scoring))
        except GameError as error:
            keywords = ("penalty", "adjust") if error.part == "ruling" else (error.part,)
            places = [line.number for line in block if line.keyword in keywords] or [block[0].number]
            raise FormatError(str(error), places[error.index]) from None
    if end:
        with at_line(end.number):
            game = replace(game, stop=_read_stop(end.value, game.table))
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


def _read_header(lines: Sequence[Line]) -> Game:
    table = read_table(lines)
    game = Game(table, dealer=table.size - 1)
    for line in lines:
        with at_line(line.number):
            if line.keyword == "dealer":
                game = replace(game, dealer=table.seat_named(read_text(line.value)))
            elif line.keyword == "title":
                game = replace(game, title=read_text(line.value))
                check_text(game.title, "A title", LONGEST_NOTE, "title")
            elif line.keyword == "date" and line.value:
                game = replace(game, date=read_date(line.value))
            elif line.keyword == "keypad":
                if tidy(line.value).lower() != BY_PLAYER:
                    raise GameError(f'The only keypad option is "{BY_PLAYER}".')
                game = replace(game, tricks_by_player=True)
    return game


def read_table(lines: Sequence[Line]) -> Table:
    rules, setting_lines = _read_rules(lines)
    names: dict[str, tuple[str, ...]] = {"teams": ()}
    places = {line.keyword: line.number for line in lines}
    for line in lines:
        if line.keyword in ("players", "teams"):
            with at_line(line.number):
                names[line.keyword] = tuple(split_fields(line.value))
    if "players" not in names:
        raise FormatError('A record needs a Players line above the first hand, like "Players: Ann, Ben, Cal, Dee".')
    try:
        return Table(names["players"], rules, names["teams"])
    except RuleError as error:
        blamed = [setting_lines[name] for name in error.settings if name in setting_lines]
        raise FormatError(str(error), max(blamed, default=places["players"])) from None
    except GameError as error:
        raise FormatError(str(error), places[error.part]) from None


def _read_rules(lines: Sequence[Line]) -> tuple[Rules, dict[str, int]]:
    rules, values, places = PRESETS["standard"].rules, {}, dict[str, int]()
    for line in lines:
        with at_line(line.number):
            if line.keyword == "rules":
                rules = preset_named(line.value).rules
            elif line.keyword == "rule":
                name, equals, text = line.value.partition("=")
                if not equals or not text.strip():
                    raise GameError('A rule is written like "Rule: target = 300".')
                setting = setting_named(name.strip())
                if setting.name in places:
                    raise GameError(f"{setting.name} was already set on line {places[setting.name]}.")
                values[setting.name], places[setting.name] = setting.read(text), line.number
    return replace(rules, **values), places


def _read_hand(game: Game, number: int, block: Sequence[Line]) -> Hand:
    table, hand = game.table, Hand()
    notes: list[str] = []
    rulings: list[tuple[Ruling, list[Line]]] = []
    for line in block:
        with at_line(line.number):
            if line.keyword == "bids":
                hand = replace(hand, bids=read_bids(line.value, table))
            elif line.keyword == "took":
                hand = replace(hand, took=read_took(line.value, table))
            elif line.keyword == "thrown in":
                hand = replace(hand, thrown_in=True)
            elif line.keyword == "dealer":
                hand = replace(hand, dealer=table.seat_named(read_text(line.value)))
            elif line.keyword == "note":
                notes.append(read_text(line.value))
            elif line.keyword in ("penalty", "adjust"):
                rulings.append((_read_ruling(line, table), []))
            elif line.keyword == "evidence":
                cards = parse_line(line.number, line.value)
                if not rulings or cards is None or cards.keyword not in CARD_KEYWORDS:
                    raise GameError("Evidence follows a Penalty or Adjust line, and holds a line about cards.")
                rulings[-1][1].append(cards)
    dealer = game.dealer_of(number) if hand.dealer is None else hand.dealer
    return replace(
        hand,
        notes=tuple(notes),
        play=read_play([line for line in block if line.keyword in CARD_KEYWORDS], table, dealer),
        rulings=tuple(replace(ruling, evidence=read_play(cards, table, dealer)) for ruling, cards in rulings),
    )


def _read_ruling(line: Line, table: Table) -> Ruling:
    if line.keyword == "adjust":
        fields = split_fields(line.value, most=3)
        if len(fields) != 3:
            raise GameError('An adjustment needs a name, points and a reason, like "Adjust: Ann, -30, late".')
        if re.match(r"\d{3}\s*[,;]", fields[2]) and f"{fields[1]},{fields[2][:3]}" in line.value:
            raise GameError("Write the points without a thousands comma, like 1000.")
        return Adjustment(table.seat_named(fields[0]), parse_number(fields[1]), fields[2])
    fields = split_fields(line.value, most=2)
    if len(fields) != 2:
        raise GameError('A penalty needs a name and an offence, like "Penalty: Ben, renege".')
    seat, offence = table.seat_named(fields[0]), fields[1].lower().replace(" ", "_").replace("-", "_")
    known = [each.value for each in Offence]
    if offence not in known:
        raise GameError(
            f"{quoted(fields[1])} is not an offence; use {listing(known, 'or')}.{did_you_mean(offence, known)}"
        )
    return Penalty(seat, Offence(offence))


def _read_stop(text: str, table: Table) -> Stop:
    how, *who = split_fields(text, most=2)
    if how.lower() == End.CALLED and not who:
        return Stop()
    if how.lower() == End.CONCEDED and who:
        return Stop(table.seat_named(who[0]))
    raise GameError('A game is stopped with "End: called" or "End: conceded, NAME".')
