"""The suggest command."""

import sys

import click

from scorekeeper.engine.cards import parse_cards
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.presets import preset_named
from scorekeeper.engine.rules.table import Table
from scorekeeper.formats.decoding import LARGEST_FILE, decode

from .terminal import json_option, say, say_json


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
    say(f"Bid {'Nil' if suggestion.is_nil else suggestion.bid}.")
    for reason in suggestion.reasons:
        say(f"  {reason}")
