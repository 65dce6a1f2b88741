"""Uvicorn on the laptop's socket, and on a second for phones that can come and go while it runs.

Both run on one event loop in a thread of its own, which leaves signals to the main thread.
"""

import asyncio
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, wait
from contextlib import nullcontext
from dataclasses import replace
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import uvicorn
from flask import Flask

from scorekeeper.web.hosting import ENTRANCE, Entrance
from scorekeeper.web.services import services_of

from .broadcaster import Broadcaster
from .gateway import Gateway
from .network import Network
from .proxies import is_forwarded
from .sockets import BACKLOG, ListeningSocket
from .threads import AppThreads

_THREADS = 12
_IDLE_SECONDS = 5 if sys.platform == "win32" else 120
"""How long a connection is kept for its next request. Windows has few to spare."""
_SECONDS_TO_FINISH = 2
"""For the requests under way at the end. Windows allows five in all, and the last backup comes after."""


def uvicorn_config(app: Any, proxies: Sequence[str] = ()) -> uvicorn.Config:
    """Only the `proxies`, which are addresses or networks, are believed when they say whom a request is from.

    Behind one, httptools reads the requests if it is installed. It is quicker than h11, but puts no limit on headers.
    """
    return uvicorn.Config(
        app,
        interface="asgi3",
        http="auto" if proxies else "h11",
        ws="none",
        lifespan="off",
        workers=1,
        backlog=BACKLOG,
        timeout_keep_alive=_IDLE_SECONDS,
        h11_max_incomplete_event_size=64 * 1024,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=list(proxies),
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        # The path of a link is a secret.
        access_log=False,
        log_config=None,
        log_level="error",
    )


def _with_proxies_noticed(app: Flask, network: Network) -> WSGIApplication:
    """Whoever comes through a proxy needs a link, even where this computer needs none."""
    by_proxy = Entrance(replace(network, needs_links=True))

    def call(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ[ENTRANCE].addresses.needs_links and is_forwarded(environ):
            environ[ENTRANCE] = by_proxy
        return app(environ, start_response)

    return call


class _Listener:
    def __init__(self, socket: ListeningSocket, entrance: Entrance, gateway: Gateway) -> None:
        self.socket = socket
        self.entrance = entrance
        self._gateway = gateway
        self._server = uvicorn.Server(uvicorn_config(self._handle))

    async def _handle(self, scope: Any, receive: Any, send: Any) -> None:
        await self._gateway.handle({ENTRANCE: self.entrance}, scope, receive, send)

    async def serve(self) -> None:
        await self._server.serve([self.socket])

    def stop(self) -> None:
        self._server.should_exit = True
        self.socket.hang_up()


class Listeners:
    def __init__(self, app: Flask, first: ListeningSocket, network: Network) -> None:
        self.first_socket = first
        self._broadcaster = Broadcaster(lambda: nullcontext(services_of(app)), has_other_writers=True)
        self._gateway = Gateway(AppThreads(_with_proxies_noticed(app, network), _THREADS), self._broadcaster)
        self._first = _Listener(first, Entrance(network), self._gateway)
        self._second: _Listener | None = None
        # Windows's usual loop would not ask a `ListeningSocket` whom to accept.
        self._loop = asyncio.SelectorEventLoop()
        self._running: list[Future[None]] = []

    def run(self) -> None:
        """Serves until this thread is interrupted."""
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        serving = self._start(self._first.serve())
        while not serving.done():
            time.sleep(0.2)
        serving.result()

    def set_first_entrance(self, entrance: Entrance) -> None:
        self._first.entrance = entrance
        self._loop.call_soon_threadsafe(self._broadcaster.end_all)

    def open_second(self, socket: ListeningSocket, entrance: Entrance) -> None:
        self._second = _Listener(socket, entrance, self._gateway)
        self._start(self._second.serve())

    def close_second(self) -> None:
        """Returns once it, and every connection that came by it, is closed."""
        if self._second:
            self._loop.call_soon_threadsafe(self._second.stop)
            self._second.socket.closed.wait()
            self._second = None

    def close(self) -> None:
        """Hangs up on everybody, and lets the requests that are under way finish."""
        self._loop.call_soon_threadsafe(self._broadcaster.close)
        for listener in (self._first, self._second):
            if listener:
                self._loop.call_soon_threadsafe(listener.stop)
        wait(self._running, _SECONDS_TO_FINISH)

    def _start(self, work: Any) -> Future[None]:
        running: Future[None] = asyncio.run_coroutine_threadsafe(work, self._loop)
        self._running.append(running)
        return running
