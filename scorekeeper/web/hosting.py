"""What the app needs from whatever runs it: a laptop's server, a host of many groups or a phone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ParamSpec, Protocol, TypeVar

from scorekeeper.engine.errors import ScorekeeperError

_P = ParamSpec("_P")
_T = TypeVar("_T")

ENTRANCE = "scorekeeper.entrance"
"""The WSGI key for a request's `Entrance`. Without it, the request came by the `Hosting`'s own addresses."""
SERVICES = "scorekeeper.services"
"""The WSGI key for the `Services` of a request's group. Without it, the request is for the app's own."""


class Busy(ScorekeeperError):
    """A runner cannot take the job now, or gave it up. Asking again is harmless."""


class TooMany(Busy):
    """A visitor's address has used up what a host allows it for now."""


class Runner(Protocol):
    """Does slow work without holding up a tap."""

    def call(self, function: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T: ...


class RightHere:
    """A `Runner` with no process of its own."""

    def call(self, function: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        return function(*args, **kwargs)


class Addresses(Protocol):
    """How the app is reached."""

    @property
    def needs_links(self) -> bool: ...

    @property
    def is_https(self) -> bool: ...

    def answers_to(self, host_header: str) -> bool: ...

    def phone_addresses(self, port: int) -> list[str]: ...


class Switch(Protocol):
    """Lets phones in, or shuts them out, while the app runs. A failure is a `ScorekeeperError`."""

    def turn_on(self) -> None: ...

    def turn_off(self) -> None: ...


@dataclass(frozen=True)
class Entrance:
    """The way that one request came in. It holds for the whole request, whatever is switched meanwhile."""

    addresses: Addresses
    switch: Switch | None = None
    """Only at the computer itself, and only if the way that it was started leaves a choice."""


@dataclass(frozen=True)
class Edition:
    """What the pages offer and say. Unless told otherwise, they are on a computer."""

    parts: str = "computer.html"
    """A template of the pieces that differ, which every page knows as `edition`."""
    without: tuple[str, ...] = ()
    """The names of the blueprints to leave out."""
    is_hosted: bool = False
    """It is on the internet, where visitors are strangers and there is no laptop or Wi-Fi to speak of."""


@dataclass(frozen=True)
class Hosting:
    """The argument of `create_app`: how the app is reached, and where its slow jobs run."""

    addresses: Addresses
    printer: Runner
    """Makes PDFs."""
    searcher: Runner
    """Judges claims and piles."""
    thinker: Runner
    """Plays for Expert. It is apart from the searcher so that practice never holds up a real table's ruling."""
    reader: Runner
    """Reads files that people bring, and does whatever else goes through all of a group's games."""
    edition: Edition = Edition()
