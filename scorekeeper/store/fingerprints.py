"""How a game is known again, so that importing it twice stores it once."""

import hashlib
import secrets

from scorekeeper.engine.scoring.game import Game
from scorekeeper.formats.record.writer import bare_record

FROM_A_FILE = "file:"
"""Starts the `origin` of an imported game. The rest is its fingerprint as it was imported."""
IMPORTER = "import"
"""The author of the entries that a file brought."""
ANOTHER_COPY = "+"
"""Follows an origin that a merge found taken, before some random letters."""


def fingerprint(game: Game) -> str:
    return hashlib.sha256(bare_record(game).encode()).hexdigest()[:32]


def another_origin(origin: str) -> str:
    return origin.partition(ANOTHER_COPY)[0] + ANOTHER_COPY + secrets.token_hex(6)
