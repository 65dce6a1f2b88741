"""Opens the sockets to listen on, says plainly why one cannot be, and decides which connections they take."""

import errno
import os
import socket
import sys
import threading
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from scorekeeper.engine.errors import ScorekeeperError

BACKLOG = 1024


@dataclass(frozen=True)
class OpenFiles:
    """How many a server wants. The defaults are a laptop's."""

    connections: int = 2000
    """A phone has one for its event stream, and one or two for its requests."""
    others: int = 128
    """The database files, the workers' pipes, and pages and backups being read or written."""


_ON_A_LAPTOP = OpenFiles()


class PortInUse(ScorekeeperError):
    pass


class ListeningSocket(socket.socket):
    """Hangs up on a caller who comes by the wrong address, or for whom there is no room."""

    def __init__(self, plain: socket.socket, wanted: OpenFiles = _ON_A_LAPTOP) -> None:
        # Asyncio sends small writes without delay only on a socket that names its protocol.
        super().__init__(plain.family, plain.type, socket.IPPROTO_TCP, plain.detach())
        self.only_at: Collection[str] | None = None
        """Those of this computer's addresses that callers may use. None allows them all."""
        self.connections: dict[socket.socket, ListeningSocket] = {}
        """Each with the socket that accepted it. Sockets on one port share this, and so share the room."""
        self.closed = threading.Event()
        self._open_at_last_look = 0
        self._room = _make_room_for_connections(wanted)

    def accept(self) -> tuple[socket.socket, Any]:
        connection, caller = super().accept()
        # Looking through thousands at every call would slow a host just when all its phones come back.
        if len(self.connections) >= min(self._room, 2 * self._open_at_last_look):
            for ended in [each for each in self.connections if each.fileno() == -1]:
                del self.connections[ended]
            self._open_at_last_look = len(self.connections)
        is_welcome = self.only_at is None or connection.getsockname()[0] in self.only_at
        if not is_welcome or len(self.connections) >= self._room:
            connection.close()
            raise ConnectionAbortedError
        self.connections[connection] = self
        return connection, caller

    def hang_up(self) -> None:
        """Cuts every connection that came by this socket, and takes no more."""
        self.only_at = ()
        for connection, accepted_by in self.connections.items():
            if accepted_by is self:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        super().close()
        self.closed.set()


def listen(host: str, port: int, *, reuse_port: bool = False, wanted: OpenFiles = _ON_A_LAPTOP) -> ListeningSocket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        plain = socket.create_server((host, port), family=family, backlog=BACKLOG, reuse_port=reuse_port)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise PortInUse(f"Port {port} is already in use.") from None
        cause = os.strerror(code) if code and code > 0 else "this computer has no such address"
        raise ScorekeeperError(f"Cannot listen on {host}, port {port}: {cause}.") from None
    # Connections inherit this, so the system in time drops that of a phone which left without a word.
    plain.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    return ListeningSocket(plain, wanted)


def listen_beside(first: ListeningSocket, host: str) -> ListeningSocket:
    """On the same port. "Every address" overlaps the first's, which Linux alone forbids unless both sockets agree."""
    if sys.platform == "linux":
        first.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    try:
        second = listen(host, first.getsockname()[1], reuse_port=sys.platform == "linux")
    except PortInUse as error:
        raise PortInUse(f"{error} Close the other program that uses it, then try again.") from None
    second.connections = first.connections
    return second


def _make_room_for_connections(wanted: OpenFiles) -> int:
    """Returns how many there is room for. Each is an open file, and a Mac allows a program 256 until it asks."""
    if sys.platform == "win32":
        return 500  # Its select() takes 512 sockets.
    import resource

    needed = wanted.connections + wanted.others
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = needed if hard == resource.RLIM_INFINITY else min(hard, needed)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(allowed - wanted.others, allowed // 2)
