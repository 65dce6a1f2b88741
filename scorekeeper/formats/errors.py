"""Refusals that name the line."""

from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.engine.errors import ScorekeeperError


class FormatError(ScorekeeperError):
    """A file cannot be read. `line` counts from 1."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line

    @property
    def with_place(self) -> str:
        return f"Line {self.line}: {self}"


class SheetError(FormatError):
    """The message names the spreadsheet's row, which a cell with line breaks makes differ from the line."""

    @classmethod
    def at(cls, row: int, line: int, message: str) -> "SheetError":
        return cls(f"Row {row}: {message}", line)

    @property
    def with_place(self) -> str:
        return str(self)


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Gives a line number to any refusal that has none yet."""
    try:
        yield
    except FormatError:
        raise
    except ScorekeeperError as error:
        raise FormatError(str(error), line) from None
