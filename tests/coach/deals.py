"""Tables, hands and views for the coach's tests."""

import random
from dataclasses import replace

from scorekeeper.coach import Level, SeatView, choose_card
from scorekeeper.engine.cards import parse_cards
from scorekeeper.engine.play.legal import first_leader
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.play.tricks import Trick
from scorekeeper.engine.rules.bids import parse_bid
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.table import Table

NAMES = ("Ann", "Ben", "Cal", "Dee")
BIDS = ("", "3 3 3 3", "nil 4 3 2", "nil nil 5 5", "nil 1 bn 1", "1 1 1 1")


def table_with(**settings):
    return variant("standard", **settings)


def variant(preset, **settings):
    rules = PRESETS[preset].rules
    settings["bid_rule"] = BidRule(settings.get("bid_rule", rules.bid_rule))
    return Table(NAMES, replace(rules, **settings))


STANDARD = table_with()
SUICIDE = variant("suicide")
WHIZ = variant("whiz")
MIRRORS = variant("mirrors")
TABLES = {name: Table(NAMES, preset.rules) for name, preset in PRESETS.items()} | {
    "spare cards": table_with(top_trumps=("BJ", "LJ"), board=4, double_nil="off"),
    "no trumps": table_with(removed=tuple(rank + "S" for rank in "23456789TJQKA")),
    "two tricks": table_with(removed=tuple(r + s for r in "23456789TJQ" for s in "SHCD"), board=2),
    "one trick": table_with(removed=tuple(r + s for r in "23456789TJQK" for s in "SHCD")),
    "all clubs": table_with(first_lead="all_clubs", failed_nil_tricks="ignored", nil_together=True, even_bids=False),
    "lowest club": table_with(
        first_lead="lowest_club", removed=("2H",), set_scoring="zero", bag_points=-10, target=None
    ),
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


def moments(table, seed, bids=None, level=Level.HARD):
    """Each position of a hand that is played at one level, with the view of the seat on turn."""
    hands, bids = deal(table, seed), bids_of(BIDS[seed % len(BIDS)] if bids is None else bids)
    position = Position(table, hands, first_leader(table, seed % 4, hands))
    while not position.is_over:
        view = SeatView.of(position, bids, (seed % 10, 0), (seed * 70 % 500, 250))
        yield position, view
        position = position.after(choose_card(view, level).card)
