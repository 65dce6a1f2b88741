"""What the app is handed by whatever runs it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ParamSpec, Protocol, TypeVar

from scorekeeper.engine.errors import ScorekeeperError

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Busy(ScorekeeperError):
    """A runner cannot take the job now, or gave it up. Asking again is harmless."""


class Runner(Protocol):
    """Does slow work without holding up a tap."""

    def call(self, function: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T: ...


class Addresses(Protocol):
    """How the app is reached."""

    @property
    def needs_links(self) -> bool: ...

    @property
    def is_https(self) -> bool: ...

    def answers_to(self, host_header: str) -> bool: ...

    def phone_addresses(self, port: int) -> list[str]: ...


@dataclass(frozen=True)
class Hosting:
    addresses: Addresses
    printer: Runner
    searcher: Runner
