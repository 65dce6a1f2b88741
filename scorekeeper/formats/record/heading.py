"""The lines above a record's hands: the table, its rules, and where the game starts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from scorekeeper.engine.errors import GameError, RuleError
from scorekeeper.engine.rules.presets import PRESETS, preset_named
from scorekeeper.engine.rules.setting_texts import setting_named
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table, check_text, implied_placeholders
from scorekeeper.engine.scoring.checks import check_start
from scorekeeper.engine.scoring.game import (
    LONGEST_NOTE,
    Game,
    Start,
)
from scorekeeper.engine.typed import tidy
from scorekeeper.engine.words import Word, quoted
from scorekeeper.formats.errors import FormatError, at_line

from .lines import START_KEYWORDS, Line
from .values import read_by_team, read_date, read_text, split_fields

BY_PLAYER = "tricks by player"
NO_PLACEHOLDERS = "none"
ID_OF_A_SHEET = "sheet-"
"""Starts the id that a sheet with no Id row gets, which is a digest of its cells."""


def read_heading(lines: Sequence[Line]) -> Game:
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
            elif line.keyword == "id":
                game = replace(game, id=read_id(line.value))
            elif line.keyword == "keypad":
                if tidy(line.value).lower() != BY_PLAYER:
                    raise GameError(f'The only keypad option is "{BY_PLAYER}".')
                game = replace(game, tricks_by_player=True)
    game = replace(game, table=replace(table, placeholders=_placeholders(game, lines)))
    return _with_start(game, {line.keyword: line for line in lines if line.keyword in START_KEYWORDS})


def read_id(text: str) -> str:
    """Letter case does not count, since a phone or a spreadsheet may change it."""
    token = tidy(read_text(text)).strip(",; ").lower()
    if not re.fullmatch(r"\S{0,80}", token) or not token.isprintable() or re.search(r'[#",;]', token):
        raise GameError(f"{quoted(text)} is not an Id. Leave the line as Scorekeeper wrote it, or delete it.")
    return token


def _placeholders(game: Game, lines: Sequence[Line]) -> frozenset[str]:
    table = game.table
    line = next((line for line in lines if line.keyword == "placeholders"), None)
    if line is None:
        return implied_placeholders(table, game.title)
    if tidy(line.value).lower() == NO_PLACEHOLDERS:
        return frozenset()
    with at_line(line.number):
        return frozenset(table.players[table.seat_named(name)] for name in split_fields(line.value))


def _with_start(game: Game, lines: Mapping[str, Line]) -> Game:
    if not lines:
        return game
    figures = dict.fromkeys(START_KEYWORDS, (0,) * len(game.table.teams))
    for keyword, line in lines.items():
        with at_line(line.number):
            figures[keyword] = read_by_team(line.value, game.table)
    game = replace(game, start=Start(*figures.values()))
    try:
        check_start(game)
    except GameError as error:
        raise FormatError(str(error), lines[error.part].number) from None
    return game


def read_table(lines: Sequence[Line]) -> Table:
    rules, setting_lines = read_rules(lines)
    names: dict[str, tuple[str, ...]] = {"teams": ()}
    places = {line.keyword: line.number for line in lines}
    word = Word.TRICK
    rules_name = ""
    for line in lines:
        with at_line(line.number):
            if line.keyword in ("players", "teams"):
                names[line.keyword] = tuple(split_fields(line.value))
            elif line.keyword == "words":
                word = read_word(line.value)
            elif line.keyword == "rules name":
                rules_name = read_text(line.value)
    if "players" not in names:
        raise FormatError('A record needs a Players line above the first hand, like "Players: Ann, Ben, Cal, Dee".')
    try:
        return Table(names["players"], rules, names["teams"], word, rules_name)
    except RuleError as error:
        blamed = [setting_lines[name] for name in error.settings if name in setting_lines]
        raise FormatError(str(error), max(blamed, default=places["players"])) from None
    except GameError as error:
        raise FormatError(str(error), places[error.part]) from None


def read_word(text: str) -> Word:
    try:
        return Word(tidy(text).lower().removesuffix("s"))
    except ValueError:
        raise GameError(f'Words must be "books" or "tricks", not {quoted(text)}.') from None


def read_rules(lines: Sequence[Line], rules: Rules = PRESETS["standard"].rules) -> tuple[Rules, dict[str, int]]:
    """With the line on which each setting was given."""
    values = {}
    places = dict[str, int]()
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
                values[setting.name] = setting.read(text)
                places[setting.name] = line.number
    return replace(rules, **values), places
