"""Runs the Flask app in threads, for the event loop."""

import asyncio
import contextvars
import time
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ

_TAPS_AT_ONCE = 4
"""Each spends some of its time waiting for the disk."""
_UPDATES_AT_ONCE = 2
_LONGEST_TURN = 0.05
_PIECE = 256 * 1024
"""Of a download, which would otherwise wait whole in memory for a slow phone."""


@dataclass
class AppAnswer:
    status: int = 500
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    body: bytearray = field(default_factory=bytearray)
    rest: Generator[bytes, None, None] | None = None
    """What follows the body of a large download. Reading it may wait for the disk."""
    seconds: float = 0
    """Of the processor's time."""

    def start(self, status: str, headers: list[tuple[str, str]], error: object = None) -> Callable[[bytes], None]:
        """WSGI's `start_response`."""
        self.status = int(status.partition(" ")[0])
        self.headers = [(name.lower().encode("latin1"), value.strip().encode("latin1")) for name, value in headers]
        return self.body.extend


class AppThreads:
    """All groups share them. A thread is started only when all the others are busy.

    A thread hands over a page whole, so a slow phone holds none. a2wsgi's own adapter goes back to the event loop
    for each part, and waits there three times for every page.
    """

    def __init__(self, app: WSGIApplication, most: int) -> None:
        self._app = app
        self._pool = ThreadPoolExecutor(most)
        self._taps = asyncio.Semaphore(_TAPS_AT_ONCE)
        self._updates = asyncio.Semaphore(_UPDATES_AT_ONCE)

    def answer(self, scope: Any, for_the_environ: Mapping[str, object]) -> asyncio.Future[AppAnswer]:
        # Else the phones' socket would hand every request the `g` of the one that opened it.
        context = contextvars.Context()
        return asyncio.get_running_loop().run_in_executor(self._pool, context.run, self._run, scope, for_the_environ)

    async def answer_in_turn(
        self, scope: Any, for_the_environ: Mapping[str, object], has_given_up: Callable[[], bool]
    ) -> AppAnswer | None:
        """For a script, which asks again if it must wait long. Answering the first asking too would never catch up.

        Python runs one thread at a time, so more at once would only slow them all. A slow one gives up its turn and
        carries on, so that it holds up no other group.
        """
        async with self._taps if scope["method"] == "POST" else self._updates:
            if has_given_up():
                return None
            answering = self.answer(scope, for_the_environ)
            await asyncio.wait([answering], timeout=_LONGEST_TURN)
        return await answering

    def _run(self, scope: Any, for_the_environ: Mapping[str, object]) -> AppAnswer:
        started = time.thread_time()
        environ = {**build_environ(scope, None), **for_the_environ}  # type: ignore[arg-type]
        answer = AppAnswer()
        pieces = _in_pieces(self._app(environ, answer.start))
        answer.body += next(pieces)
        if len(answer.body) >= _PIECE:
            answer.rest = pieces
        else:
            pieces.close()
        answer.seconds = time.thread_time() - started
        return answer


def _in_pieces(parts: Iterable[bytes]) -> Generator[bytes, None, None]:
    """Only the last is smaller than `_PIECE`."""
    piece = bytearray()
    try:
        for part in parts:
            piece += part
            if len(piece) >= _PIECE:
                yield bytes(piece)
                piece.clear()
        yield bytes(piece)
    finally:
        if hasattr(parts, "close"):
            parts.close()
