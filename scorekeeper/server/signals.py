"""Makes closing the window, or being told to end, stop the app as Ctrl+C does: with a last backup."""

import ctypes
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

_CTRL_CLOSE_EVENT = 2
_handlers_in_use: list[Any] = []
"""Windows holds only a pointer to a handler, so Python must never free one."""


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Interrupts the block when the app is told to stop. Whatever must be closed first belongs inside it."""
    stopped = threading.Event()
    for number in _signals():
        # One that is already ignored, as under nohup, stays so.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt_once)
    if hasattr(ctypes, "windll"):
        _delay_closing_the_window(until=stopped)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        stopped.set()


def _signals() -> list[signal.Signals]:
    return [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def _interrupt_once(*_: object) -> None:
    """A second Ctrl+C, or the SIGHUP that a shell sends after its terminal's, must not cut the backup short."""
    for number in _signals():
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _delay_closing_the_window(until: threading.Event) -> None:
    """Windows calls the handler in a new thread, and ends the process when it returns, or after five seconds."""

    def handler(event: int) -> bool:
        if event != _CTRL_CLOSE_EVENT:
            return False
        signal.raise_signal(signal.SIGTERM)
        until.wait()
        return True

    windows: Any = ctypes
    callback = windows.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handler)
    _handlers_in_use.append(callback)
    windows.windll.kernel32.SetConsoleCtrlHandler(callback, True)
