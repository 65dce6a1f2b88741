"""Tables, hands and views for the coach's tests."""

import random

from scorekeeper.coach.view import SeatView
from scorekeeper.engine.cards import parse_cards
from scorekeeper.engine.play.tricks import Trick
from scorekeeper.engine.rules.bids import parse_bid
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table

NAMES = ("Ann", "Ben", "Cal", "Dee")


def table_with(**settings):
    return Table(NAMES, Rules(**settings))


STANDARD = table_with()
TABLES = {name: Table(NAMES, preset.rules) for name, preset in PRESETS.items()} | {
    "spare cards": table_with(top_trumps=("BJ", "LJ"), board=4, double_nil="off"),
    "no trumps": table_with(removed=tuple(rank + "S" for rank in "23456789TJQKA")),
    "two tricks": table_with(removed=tuple(r + s for r in "23456789TJQ" for s in "SHCD"), board=2),
}


def deal(table, seed):
    cards = random.Random(seed).sample(table.deck.cards, 4 * table.tricks)
    return tuple(tuple(cards[seat::4]) for seat in range(4))


def bids_of(text, table=STANDARD):
    """A question mark is a seat that has not bid."""
    return tuple(None if word == "?" else parse_bid(word, table.rules) for word in text.split())


def view_of(held, trick="", bids="", won=(), bags=(), table=STANDARD):
    """Ann's view. `won` lists the finished tricks as (leader, cards)."""
    finished = tuple(Trick(leader, parse_cards(cards)) for leader, cards in won)
    return SeatView(table, 0, parse_cards(held), finished, parse_cards(trick), bids_of(bids, table), bags)
