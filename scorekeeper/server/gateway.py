"""The way of one request from uvicorn to the Flask app, and on to the `Broadcaster` if its answer is to stay open."""

import asyncio
import contextvars
from collections.abc import Iterable, Mapping
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, Send, SendEvent

from scorekeeper.web.guards import LARGEST_BACKUP, LARGEST_FORM
from scorekeeper.web.live import KEEP_OPEN, Subscription

from .broadcaster import Broadcaster

_SECONDS_TO_GIVE_WAY = 0.05
_MOST_AT_ONCE = 16
"""Of one group's requests, so that it cannot take every thread. Fewer than this can be waiting for workers."""
_FOR_THE_ENVIRON = "scorekeeper.environ"


def in_threads(app: WSGIApplication, threads: int) -> WSGIMiddleware:
    """Returns the argument of `Gateway`. A thread is started only when all the others are busy."""

    def call(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ.update(environ["asgi.scope"][_FOR_THE_ENVIRON])
        # Else the phones' socket would hand every request the `g` of the one that opened it.
        return contextvars.Context().run(app, environ, start_response)

    # With no limit on the queue of an answer's parts, a slow phone holds no thread.
    return WSGIMiddleware(call, workers=threads, send_queue_size=0)  # type: ignore[arg-type]


class Gateway:
    """That of one group."""

    def __init__(self, app: WSGIMiddleware, broadcaster: Broadcaster) -> None:
        self.broadcaster = broadcaster
        self._app = app
        self._room = asyncio.Semaphore(_MOST_AT_ONCE)
        self._one_update = asyncio.Lock()
        self._for_people: set[asyncio.Future[None]] = set()

    async def handle(self, for_the_environ: Mapping[str, object], scope: Any, receive: Receive, send: Send) -> None:
        subscriptions: list[Subscription] = []

        async def send_but_keep_streams_open(message: SendEvent) -> None:
            if subscriptions and message["type"] == "http.response.body":
                message["more_body"] = True
            await send(message)

        async def write(text: str) -> None:
            await send({"type": "http.response.body", "body": text.encode(), "more_body": True})

        with SpooledTemporaryFile(LARGEST_FORM) as body:
            if not await _receive_body(receive, body):
                return
            scope[_FOR_THE_ENVIRON] = {
                **for_the_environ,
                KEEP_OPEN: subscriptions.append,
                "wsgi.input": body,
                "CONTENT_LENGTH": str(body.tell()),
                "HTTP_TRANSFER_ENCODING": "",
            }
            body.seek(0)
            await self._in_its_turn(scope, receive, send_but_keep_streams_open)
        if scope["method"] == "POST":
            self.broadcaster.note_write(scope["path"])
        if subscriptions:
            # After the body, the only thing left to receive is that the connection has ended.
            await self.broadcaster.follow(scope["path"], subscriptions[0], write, asyncio.ensure_future(receive()))
            await send({"type": "http.response.body", "body": b""})

    async def _in_its_turn(self, scope: Any, receive: Receive, send: Send) -> None:
        """Pages that update themselves go one at a time, and give way to whatever a person is waiting for."""
        if scope["method"] == "GET" and (b"x-background", b"1") in scope["headers"]:
            async with self._one_update:
                if self._for_people:
                    await asyncio.wait(self._for_people, timeout=_SECONDS_TO_GIVE_WAY)
                await self._in_a_thread(scope, receive, send)
        else:
            answering = asyncio.ensure_future(self._in_a_thread(scope, receive, send))
            self._for_people.add(answering)
            answering.add_done_callback(self._for_people.discard)
            asyncio.get_running_loop().call_later(_SECONDS_TO_GIVE_WAY, self._for_people.discard, answering)
            await answering

    async def _in_a_thread(self, scope: Any, receive: Receive, send: Send) -> None:
        async with self._room:
            await self._app(scope, receive, send)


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
