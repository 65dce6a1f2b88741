"""A sentence or two that answer one question."""

from dataclasses import dataclass
from enum import IntEnum

from scorekeeper.engine.rules.declaring import Topic


class Shown(IntEnum):
    """The first place in which a passage is shown. It is shown in the later ones too."""

    ON_THE_CARD = 1
    IN_THE_BOOK = 2
    WHEN_ASKED = 3


@dataclass(frozen=True)
class Passage:
    topic: Topic
    text: str
    cues: str
    """What people say when they want it, between commas. A question has a cue if it has its words, in any order."""
    shown: Shown = Shown.ON_THE_CARD
