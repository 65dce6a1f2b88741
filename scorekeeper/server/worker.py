"""Slow work runs in a process of its own, so that it never holds up a tap.

The process ends when its pipe closes, so it cannot outlive even a killed server. A `concurrent.futures` pool would
outlive it, and cannot stop a job that overruns.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Callable
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.local_time import in_zone, zone_name
from scorekeeper.store import Store
from scorekeeper.web.hosting import Busy

if sys.platform == "linux":
    import resource

_P = ParamSpec("_P")
_T = TypeVar("_T")
_IDLE_SECONDS = 3 * 60
_DATA_IN_STATM = 5


class TooLarge(ScorekeeperError):
    def __init__(self) -> None:
        super().__init__("That is too large for Scorekeeper to work on. Nothing has been changed.")


class Worker:
    def __init__(
        self,
        job: str,
        most_in_line: int,
        seconds: float,
        *,
        gives_way: bool = False,
        megabytes: int | None = None,
        idle_seconds: float = _IDLE_SECONDS,
    ) -> None:
        """One that `gives_way` runs at a low priority, where the system has them.

        On Linux, a job that needs more than `megabytes` of memory raises `TooLarge`. After `idle_seconds` with no
        job, the process is ended to free its memory, and the next job starts another.
        """
        self._gives_way = gives_way
        self.job = job
        self._seconds = seconds
        self._megabytes = megabytes
        self._idle_seconds = idle_seconds
        # Each caller in line holds a server thread, and taps need the rest.
        self._line = threading.BoundedSemaphore(most_in_line)
        self._turn = threading.Lock()
        self._process: BaseProcess | None = None
        self._idle_timer: threading.Timer | None = None
        self._is_closed = False

    def call(self, function: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        if not self._line.acquire(blocking=False):
            raise Busy(f"Scorekeeper is busy {self.job}. Try again in a few seconds.")
        try:
            with self._turn:
                result: _T | ScorekeeperError = self._exchange((zone_name(), function, args, kwargs))
                if isinstance(result, TooLarge):
                    self._kill()
                self._start_idle_timer()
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
        self._process = context.Process(target=_work, args=[far_end, self._gives_way, self._megabytes], daemon=True)
        with far_end:
            self._process.start()

    def _start_idle_timer(self) -> None:
        self._stop_idle_timer()
        self._idle_timer = threading.Timer(self._idle_seconds, self._end_unless_busy)
        self._idle_timer.daemon = True
        self._idle_timer.start()

    def _stop_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()

    def _end_unless_busy(self) -> None:
        with self._turn:
            # A job that got its turn first has started another timer.
            if self._idle_timer is threading.current_thread():
                self._kill()

    def close(self) -> None:
        """Gives up the job in hand, and those in line."""
        self._is_closed = True
        self._stop_idle_timer()
        self._kill()

    def _kill(self) -> None:
        process = self._process
        self._process = None
        if process:
            process.kill()
            process.join()


def _work(pipe: Connection, gives_way: bool, megabytes: int | None) -> None:
    if gives_way and sys.platform != "win32":
        os.nice(10)
    if megabytes:
        _limit_memory(megabytes)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A library's warning, like an exception's message, may quote a player's name. The log must hold none.
    logging.disable()
    warnings.simplefilter("ignore")
    try:
        while True:
            _answer(pipe)
    except (EOFError, ConnectionError):
        return
    except Exception as error:
        print(*traceback.format_tb(error.__traceback__), type(error).__name__, sep="", file=sys.stderr, flush=True)


def _limit_memory(megabytes: int) -> None:
    """Counts from what is set aside already. That grows with the number of cores wherever NumPy is installed."""
    if sys.platform == "linux":
        pages = int(Path("/proc/self/statm").read_text("ascii").split()[_DATA_IN_STATM])
        most = pages * resource.getpagesize() + (megabytes << 20)
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def _answer(pipe: Connection) -> None:
    try:
        pipe.send(_result_of(*pipe.recv()))
    except ScorekeeperError as error:
        pipe.send(error)
    except MemoryError as error:
        traceback.clear_frames(error.__traceback__)  # Frees what the job held, so that there is room to answer.
        pipe.send(TooLarge())


def _result_of(zone: str, function: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, Any]) -> object:
    """A store among the arguments was opened for this job alone, so nothing of one group is left for the next."""
    with ExitStack() as stack, in_zone(zone):
        for argument in args:
            if isinstance(argument, Store):
                stack.callback(argument.close)
        return function(*args, **kwargs)
