"""Two copies of a game, as they are put to the host."""

from dataclasses import dataclass, replace

from scorekeeper.engine.entry.telling import hand_text
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.formats.record.writer import end_line, extra_lines, header_lines

from .likeness import figures


@dataclass(frozen=True)
class Version:
    sheet: Scoresheet
    other: Game

    @property
    def own_lines(self) -> list[str]:
        """What it says that the other does not."""
        game, other = self.sheet.game, self.other
        shared = set(header_lines(other))
        lines = [line for line in header_lines(game) if line not in shared]
        for number, hand in enumerate(game.hands, 1):
            if figures(game, number) != figures(other, number):
                lines.append(hand_text(game, number))
            shared = set(extra_lines(other.hand(number), other.table_at(number - 1)))
            extras = extra_lines(replace(hand, points=(), bags=(), thrown_in=False), game.table_at(number - 1))
            lines += (f"Hand {number}, {line}" for line in extras if line not in shared)
        return [*lines, end_line(game)] if game.stop and game.stop != other.stop else lines


@dataclass(frozen=True)
class Difference:
    their_id: str
    """The game's id in the backup, under which a choice is given."""
    here: Version
    there: Version
    is_kept: bool
    """Whether the copy here is the one that counts."""
    corrections: list[str]
    """Those that only one copy had, and that both versions include."""


@dataclass(frozen=True)
class Update:
    """A game in History that changes without a question."""

    before: Scoresheet
    after: Version


def side_by_side(one: Scoresheet, other: Scoresheet) -> tuple[Version, Version]:
    return Version(one, other.game), Version(other, one.game)
