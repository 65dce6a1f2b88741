"""A search that takes as long as the app allows."""

import random
from urllib.parse import urlencode

from scorekeeper.engine.play.position import deal
from scorekeeper.engine.rules.table import Table

from .site import Host


def long_claim() -> str:
    """Returns the path, under a game, that judges a claim made before the first card."""
    hands = deal(random.Random(1), Table())
    fields = {f"h{seat}": " ".join(cards) for seat, cards in enumerate(hands)}
    return "/settle/claim?" + urlencode(fields | {"claimer": 0, "lead": 0, "done": 1, "judged": 1})


def stop_the_clock(host: Host) -> None:
    """Python's time limits then never come, so whatever waits behind a long search waits in vain."""
    host.publish({"worker.js": b"performance.now = () => 0;\n" + (host.folder / "worker.js").read_bytes()})
