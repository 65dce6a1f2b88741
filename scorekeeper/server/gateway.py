"""The way of one request from uvicorn to the Flask app, and on to the `Broadcaster` if its answer is to stay open."""

import asyncio
from collections.abc import Callable, Mapping
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi.asgi_typing import Receive, Send

from scorekeeper.web.guards import LARGEST_BACKUP, LARGEST_FORM
from scorekeeper.web.live import KEEP_OPEN, PASS_ON, DrawnPage, Subscription

from .broadcaster import Broadcaster
from .threads import AppAnswer, AppThreads

_SECONDS_TO_GIVE_WAY = 0.05
_MOST_AT_ONCE = 16
"""Of one group's requests, so that it cannot take every thread. Fewer than this can be waiting for workers."""


def asks_for_a_stream(scope: Any) -> bool:
    return any(name == b"accept" and b"event-stream" in value.lower() for name, value in scope["headers"])


def is_from_a_script(scope: Any) -> bool:
    """As a tap is, and whatever keeps a page up to date."""
    return (b"x-background", b"1") in scope["headers"] or asks_for_a_stream(scope)


class Gateway:
    """That of one group."""

    def __init__(self, threads: AppThreads, broadcaster: Broadcaster) -> None:
        self.broadcaster = broadcaster
        self._threads = threads
        self._room = asyncio.Semaphore(_MOST_AT_ONCE)
        self._one_update = asyncio.Lock()
        self._for_people: set[asyncio.Future[AppAnswer | None]] = set()

    async def handle(self, for_the_environ: Mapping[str, object], scope: Any, receive: Receive, send: Send) -> float:
        """Returns the processor time that the app took."""
        subscriptions: list[Subscription] = []
        pages: list[DrawnPage] = []

        async def write(text: str) -> None:
            await send({"type": "http.response.body", "body": text.encode(), "more_body": True})

        with SpooledTemporaryFile(LARGEST_FORM) as body:
            if not await _receive_body(receive, body):
                return 0
            # After the body, the only thing left to receive is that the connection has ended.
            hung_up: asyncio.Future[object] = asyncio.ensure_future(receive())
            is_whole = body.tell() <= LARGEST_BACKUP
            for_the_environ = {
                **for_the_environ,
                KEEP_OPEN: subscriptions.append,
                PASS_ON: pages.append,
                "wsgi.input": body,
                "CONTENT_LENGTH": str(body.tell()),
                "HTTP_TRANSFER_ENCODING": "",
            }
            body.seek(0)
            answer = await self._in_its_turn(scope, for_the_environ, lambda: is_whole and hung_up.done())
        if answer is None:
            return 0
        if scope["method"] == "POST":
            self.broadcaster.note_write(scope["path"], pages[0] if pages else None)
        await _send_all_but_the_end(answer, send, hung_up)
        if subscriptions:
            await self.broadcaster.follow(scope["path"], subscriptions[0], write, hung_up)
        await send({"type": "http.response.body", "body": b""})
        return answer.seconds

    async def _in_its_turn(
        self, scope: Any, for_the_environ: Mapping[str, object], has_given_up: Callable[[], bool]
    ) -> AppAnswer | None:
        """Pages that update themselves go one at a time, and give way to whatever a person is waiting for."""

        async def answer() -> AppAnswer | None:
            async with self._room:
                if is_from_a_script(scope):
                    return await self._threads.answer_in_turn(scope, for_the_environ, has_given_up)
                return await self._threads.answer(scope, for_the_environ)

        if scope["method"] == "GET" and is_from_a_script(scope):
            async with self._one_update:
                if self._for_people:
                    await asyncio.wait(self._for_people, timeout=_SECONDS_TO_GIVE_WAY)
                return await answer()
        answering = asyncio.ensure_future(answer())
        self._for_people.add(answering)
        try:
            await asyncio.wait([answering], timeout=_SECONDS_TO_GIVE_WAY)
        finally:
            self._for_people.remove(answering)
        return await answering


async def _send_all_but_the_end(answer: AppAnswer, send: Send, hung_up: asyncio.Future[object]) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    await send({"type": "http.response.body", "body": bytes(answer.body), "more_body": True})
    if answer.rest:
        while not hung_up.done() and (piece := await asyncio.to_thread(next, answer.rest, b"")):
            await send({"type": "http.response.body", "body": piece, "more_body": True})
        answer.rest.close()


async def _receive_body(receive: Receive, body: IO[bytes]) -> bool:
    """Returns False if the sender hung up first. Until it is all here, a phone that lost the Wi-Fi holds no thread.

    It stops once the body is larger than any page takes, which the app then refuses by its length.
    """
    while body.tell() <= LARGEST_BACKUP:
        message = await receive()
        if message["type"] != "http.request":
            return False
        body.write(message["body"])
        if not message.get("more_body"):
            break
    return True
