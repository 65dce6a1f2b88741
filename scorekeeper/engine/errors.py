"""Every error that is meant for a person to read."""


class ScorekeeperError(Exception):
    """Something was refused. The message says why, in plain words."""

    def __reduce__(self) -> tuple[object, ...]:
        """Comes back whole from a worker, whatever arguments its own class takes."""
        return _rebuilt, (type(self), self.args), vars(self)


def _rebuilt(kind: type[ScorekeeperError], args: tuple[object, ...]) -> ScorekeeperError:
    return kind.__new__(kind, *args)


class RuleError(ScorekeeperError):
    """A setting has a value that cannot be played."""

    def __init__(self, message: str, *settings: str) -> None:
        super().__init__(message)
        self.settings = settings


class GameError(ScorekeeperError):
    """Something in a game cannot have happened.

    `part`, `index` and `hand` say where, so that a reader can name the line.
    """

    def __init__(self, message: str, part: str = "", index: int = 0, hand: int | None = None) -> None:
        super().__init__(message)
        self.part = part
        self.index = index
        self.hand = hand
