"""What reading a file gives."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.scoring.game import Game

from .audit import Audit
from .errors import FormatError, at_line


@dataclass(frozen=True)
class Reading:
    game: Game
    warnings: tuple[str, ...] = ()
    audit: Audit | None = None
    """Present when the file was a sheet with figures of its own to check."""
    worksheet: str = ""
    worksheets: tuple["Reading", ...] = ()
    """Where a workbook has several games: each of them, this one first."""
    lines: tuple[tuple[str, int], ...] = field(default=(), compare=False)
    """In a record, the keyword and number of each line of the header and of the last hand."""

    @contextmanager
    def naming_the_line(self) -> Iterator[None]:
        """Gives a line number to a refusal that is about the header or the last hand."""
        with at_line(1):
            try:
                yield
            except GameError as error:
                numbers = [number for keyword, number in self.lines if keyword == error.part]
                raise FormatError(str(error), numbers[error.index] if numbers else 1) from None

    @property
    def audit_warnings(self) -> tuple[str, ...]:
        return (self.audit.text,) if self.audit and self.audit.hand else ()

    @property
    def game_to_store(self) -> Game:
        return self.audit.noted_in(self.game) if self.audit else self.game

    def each_game(self, file_name: str) -> list[tuple[str, "Reading"]]:
        """With what to call it."""
        return [(f"{file_name}, {each.worksheet}", each) for each in self.worksheets] or [(file_name, self)]

    def with_warnings(self, *more: str) -> "Reading":
        return replace(self, warnings=self.warnings + more)
