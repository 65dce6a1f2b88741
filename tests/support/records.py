"""Short ways to make games in tests."""

import json

import pytest

from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.formats.record.reader import read_record
from tests.support import ROOT

PLAYERS = "Players: Ann, Ben, Cal, Dee"


def cases(*names):
    lines = [line for name in names for line in (ROOT / f"tests/cases/{name}.jsonl").read_text("utf-8").splitlines()]
    return [pytest.param(case["record"], case["expect"], id=case["name"]) for case in map(json.loads, lines)]


def record(*hands, header=PLAYERS, **settings):
    """Each hand is "bids / tricks", then any other lines, also after slashes."""
    lines = [header, *(f"Rule: {name} = {value}" for name, value in settings.items())]
    for number, hand in enumerate(hands, 1):
        bids, took, *extras = (part.strip() for part in (hand + "/").split("/"))
        lines += [f"Hand {number}", bids and f"Bids: {bids}", took and f"Took: {took}", *extras]
    return "\n".join(filter(None, lines)) + "\n"


def game_of(*hands, **options):
    return read_record(record(*hands, **options)).game


def sheet_of(*hands, **options):
    return score_game(game_of(*hands, **options))
