"""What reading a file gives."""

from dataclasses import dataclass

from scorekeeper.engine.scoring.game import Game

from .audit import Audit


@dataclass(frozen=True)
class Reading:
    game: Game
    warnings: tuple[str, ...] = ()
    audit: Audit | None = None
    """Present when the file was a sheet with running totals of its own."""

    @property
    def audit_warnings(self) -> tuple[str, ...]:
        return (self.audit.text,) if self.audit and self.audit.hand else ()
