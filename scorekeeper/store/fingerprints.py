"""Digests of content. They stand in for the identity of a game or tournament that came in a file with no Id."""

import hashlib
import re

from scorekeeper.engine.scoring.game import Game
from scorekeeper.formats.record.writer import bare_record
from scorekeeper.formats.tournament.writer import write_event
from scorekeeper.tournaments.event import Event

FROM_A_FILE = "file:"
"""Starts the `origin` of whatever was imported."""
_DRAWS = ("Seeds:", "Losers:", "Draw:", "Bye:", "Waiting:", "Here:")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def fingerprint(game: Game) -> str:
    return digest(bare_record(game))


def fingerprints_by_hand(game: Game) -> list[str]:
    """Returns the game's fingerprint, and then the one that it had after each earlier hand, latest first."""
    record = bare_record(game)
    ends = [found.start() for found in re.finditer(r"\n\n(?!Hand 1\n)", record)]
    return [digest(record[:end]) for end in (len(record), *reversed(ends))]


def event_facts(event: Event) -> list[str]:
    """Returns the lines of a tournament's record that stay as they are unless somebody corrects them."""
    return [line for line in write_event(event).splitlines() if line and not line.startswith(_DRAWS)]


def event_fingerprint(event: Event) -> str:
    """It leaves out the draws, and the hands of the tournament's games."""
    return digest("\n".join(event_facts(event)))


def lineup_fingerprint(event: Event) -> str:
    """Returns a digest of the tournament's name, date and teams."""
    return digest(ascii([event.name, str(event.date), sorted(event.names.values())]))
