"""Slow work runs in a process of its own, so that it never holds up a tap.

The process ends when its input closes, so it cannot outlive even a killed server.
"""

import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

from scorekeeper.engine.errors import ScorekeeperError

_P = ParamSpec("_P")
_T = TypeVar("_T")
_START = "import sys; sys.path.append(sys.argv[1]); from scorekeeper.server.worker import work; work()"


class Busy(ScorekeeperError):
    pass


class Worker:
    def __init__(self, job: str, most_in_line: int, seconds: float) -> None:
        self._job = job
        self._seconds = seconds
        # Each caller in line holds a server thread, and taps need the rest.
        self._line = threading.BoundedSemaphore(most_in_line)
        self._turn = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        if not self._line.acquire(blocking=False):
            raise Busy(f"The laptop is busy {self._job}. Try again in a few seconds.")
        try:
            with self._turn:
                result: _T | ScorekeeperError = pickle.loads(self._exchange(pickle.dumps((function, args, kwargs))))
        finally:
            self._line.release()
        if isinstance(result, ScorekeeperError):
            raise result
        return result

    def _exchange(self, request: bytes) -> bytes:
        if self._process is None or self._process.poll() is not None:
            command = [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2])]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        process = self._process
        assert process.stdin and process.stdout
        watchdog = threading.Timer(self._seconds, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            reply: bytes = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            raise Busy(f"The laptop had to give up {self._job}. No score is affected. Please try again.") from None
        finally:
            watchdog.cancel()
        return reply

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.communicate()


def work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    while True:
        try:
            function, args, kwargs = pickle.loads(pickle.load(requests))
        except EOFError:
            return
        try:
            result = function(*args, **kwargs)
        except ScorekeeperError as error:
            result = error
        pickle.dump(pickle.dumps(result), replies)
        replies.flush()
