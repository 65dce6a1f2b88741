"""Runs a host under uvicorn, with a thread that closes idle groups and erases expired ones."""

import asyncio
import gc
import logging
import socket
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import uvicorn

from scorekeeper.server.listeners import uvicorn_config
from scorekeeper.server.sockets import ListeningSocket, OpenFiles

from .app import HostApp
from .context import Host
from .expiry import expire
from .gateway import HostGateway
from .limits import MOST_OPEN_GROUPS, MOST_STREAMS

OPEN_FILES = OpenFiles(connections=2 * MOST_STREAMS, others=6 * MOST_OPEN_GROUPS)
_THREADS_FOR_NEWS = 8
_IDLE_SECONDS = 20 * 60
"""Longer than a hand takes, so that a group stays open while it plays."""
_SECONDS_BETWEEN_ROUNDS = 60
_SECONDS_BETWEEN_EXPIRIES = 6 * 60 * 60
_SECONDS_BETWEEN_GROUPS = 0.05
"""An expiry reads every group. At this pace taps do not feel it."""


class _Uvicorn(uvicorn.Server):
    def __init__(self, gateway: HostGateway, proxies: Sequence[str]) -> None:
        super().__init__(uvicorn_config(gateway, proxies))
        self._gateway = gateway

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS_FOR_NEWS))
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """It waits for the requests under way, and a stream would never finish."""
        self._gateway.close()
        await super().shutdown(sockets)


def serve(app: HostApp, listening: ListeningSocket, proxies: Sequence[str]) -> None:
    """Until the process is told to stop."""
    _tune_python()
    stopping = threading.Event()
    tidying = threading.Thread(target=_tidy, args=[app.host, stopping], daemon=True)
    tidying.start()
    try:
        # Other loops would not ask a `ListeningSocket` whom to accept.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_Uvicorn(HostGateway(app), proxies).serve([listening]))
    finally:
        stopping.set()
        tidying.join()


def _tune_python() -> None:
    # A full collection stops every request, for 0.1 s with a hundred groups open. These make it rare.
    gc.freeze()
    gc.set_threshold(700, 10, 300)
    # After each query, a tap waits this long for a thread that is drawing a slow page. The default is 5 ms.
    sys.setswitchinterval(0.001)


def _tidy(host: Host, stopping: threading.Event) -> None:
    to_look_at: list[str] = []
    next_expiry = 0.0
    while not stopping.is_set():
        try:
            host.open_groups.close_unused(_IDLE_SECONDS)
            if not to_look_at and time.monotonic() >= next_expiry:
                next_expiry = time.monotonic() + _SECONDS_BETWEEN_EXPIRIES
                to_look_at = host.folders.ids()
            if to_look_at:
                expire(host, to_look_at.pop())
        except Exception:
            logging.getLogger(__name__).exception("Failed to tidy the groups")
        stopping.wait(_SECONDS_BETWEEN_GROUPS if to_look_at else _SECONDS_BETWEEN_ROUNDS)
