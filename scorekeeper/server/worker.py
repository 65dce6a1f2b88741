"""Slow work runs in a process of its own, so that it never holds up a tap.

The process ends when its pipe closes, so it cannot outlive even a killed server. A `concurrent.futures` pool would
outlive it, and cannot stop a job that overruns.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, ParamSpec, TypeVar

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.local_time import in_zone, zone_name
from scorekeeper.web.hosting import Busy

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Worker:
    def __init__(self, job: str, most_in_line: int, seconds: float, *, gives_way: bool = False) -> None:
        """One that `gives_way` runs at a low priority, where the system has them."""
        self._gives_way = gives_way
        self.job = job
        self._seconds = seconds
        # Each caller in line holds a server thread, and taps need the rest.
        self._line = threading.BoundedSemaphore(most_in_line)
        self._turn = threading.Lock()
        self._process: BaseProcess | None = None
        self._is_closed = False

    def call(self, function: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        if not self._line.acquire(blocking=False):
            raise Busy(f"Scorekeeper is busy {self.job}. Try again in a few seconds.")
        try:
            with self._turn:
                result: _T | ScorekeeperError = self._exchange((zone_name(), function, args, kwargs))
        finally:
            self._line.release()
        if isinstance(result, ScorekeeperError):
            raise result
        return result

    def _exchange(self, request: object) -> Any:
        if self._is_closed:
            raise Busy("Scorekeeper is stopping.")
        if self._process is None or not self._process.is_alive():
            self._start()
        with suppress(OSError, EOFError):
            self._pipe.send(request)
            if self._pipe.poll(self._seconds):
                return self._pipe.recv()
        self._kill()
        raise Busy(f"Scorekeeper had to give up {self.job}. No score is affected. Please try again.")

    def _start(self) -> None:
        self._pipe, far_end = multiprocessing.Pipe()
        # A fork would copy the server's locks and its listening socket.
        context = multiprocessing.get_context("spawn")
        self._process = context.Process(target=_work, args=[far_end, self._gives_way], daemon=True)
        with far_end:
            self._process.start()

    def close(self) -> None:
        """Gives up the job in hand, and those in line."""
        self._is_closed = True
        self._kill()

    def _kill(self) -> None:
        process = self._process
        self._process = None
        if process:
            process.kill()
            process.join()


def _work(pipe: Connection, gives_way: bool) -> None:
    if gives_way and sys.platform != "win32":
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError):
        while True:
            zone, function, args, kwargs = pipe.recv()
            try:
                with in_zone(zone):
                    pipe.send(function(*args, **kwargs))
            except ScorekeeperError as error:
                pipe.send(error)
