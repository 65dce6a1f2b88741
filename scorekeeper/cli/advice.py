"""The coach's commands: suggest and hint."""

import sys
from collections.abc import Sequence

import click

from scorekeeper.engine.cards import card_name, parse_cards
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.presets import preset_named
from scorekeeper.engine.rules.table import Table
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.text import LARGEST_FILE, decode

from .files import warn
from .terminal import files_argument, for_each_game, json_option, say, say_json


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option("--rules", default="standard", metavar="PRESET", show_default=True)
@json_option
def suggest(cards: tuple[str, ...], rules: str, as_json: bool) -> None:
    """Suggest a bid for a hand, given as cards like AS KS 10H."""
    from scorekeeper.coach import suggest_bid

    try:
        text = decode(sys.stdin.buffer.read(LARGEST_FILE + 1)) if cards == ("-",) else " ".join(cards)
        suggestion = suggest_bid(Table(rules=preset_named(rules).rules), parse_cards(text))
    except ScorekeeperError as error:
        if as_json:
            say_json({"error": {"line": 1, "message": str(error)}})
        raise
    if as_json:
        say_json({"bid": suggestion.bid, "nil": suggestion.is_nil, "reasons": suggestion.reasons})
        return
    _say_bid(suggestion.bid, suggestion.is_nil, suggestion.reasons)


@click.command()
@files_argument
@click.option("--level", default="expert", metavar="LEVEL", show_default=True, help="easy, medium, hard or expert.")
@json_option
def hint(files: tuple[str, ...], level: str, as_json: bool) -> None:
    """Suggest a bid or a card for the seat on turn in a record's last hand."""
    from scorekeeper.coach.hints import hint_view

    def work(name: str, reading: Reading) -> None:
        with reading.naming_the_line():
            result = hint_view(reading.game, level)
        if as_json:
            say_json(result)
            return
        if len(files) > 1:
            say(name)
        if "card" in result:
            say(f"Play the {card_name(result['card'])}.")
            say(f"  {result['reason']}")
        else:
            _say_bid(result["bid"], result["nil"], result["reasons"])
        warn(name, reading.warnings)

    for_each_game(files, as_json, work)


def _say_bid(bid: int, is_nil: bool, reasons: Sequence[str]) -> None:
    say(f"Bid {'Nil' if is_nil else bid}.")
    for reason in reasons:
        say(f"  {reason}")


COMMANDS = (suggest, hint)
