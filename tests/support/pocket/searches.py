"""A search that takes as long as the app allows."""

import random
from urllib.parse import urlencode

from scorekeeper.engine.play.position import deal
from scorekeeper.engine.rules.table import Table

FOLLOW = "href => document.body.appendChild(Object.assign(document.createElement('a'), { href })).click()"
"""Follows a link to this address, as if the page had one."""


def long_claim() -> str:
    """Returns the path, under a game, that judges a claim made before the first card."""
    hands = deal(random.Random(1), Table())
    fields = {f"h{seat}": " ".join(cards) for seat, cards in enumerate(hands)}
    return "/settle/claim?" + urlencode(fields | {"claimer": 0, "lead": 0, "done": 1, "judged": 1})
