"""A sentence or two that answer one question, in a table's own words."""

from dataclasses import dataclass
from enum import IntEnum

from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.rules.topics import Topic

_WITHOUT_PARTNERS = (("team that", "player who"), ("team", "player"), ("its bid", "their bid"))


class Placement(IntEnum):
    """The first place in which a passage is shown. It is shown in the later ones too."""

    ON_THE_CARD = 1
    IN_THE_RULEBOOK = 2
    WHEN_ASKED = 3


@dataclass(frozen=True)
class Passage:
    topic: Topic
    text: str
    cues: str
    """What people say when they want it, between commas. A question has a cue if it has its words, in any order."""
    shown: Placement = Placement.ON_THE_CARD


def as_said_at(table: Table, text: str) -> str:
    """Our own text, with "book" where the table says that, and "player" for "team" where nobody has a partner."""
    if not table.rules.has_partners:
        for usual, alone in _WITHOUT_PARTNERS:
            text = text.replace(usual, alone)
    return table.word.put_in(text)
