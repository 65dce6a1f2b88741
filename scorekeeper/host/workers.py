"""The worker processes, which all groups take turns at."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import ParamSpec, TypeVar

from flask import request

from scorekeeper.server.worker import Worker
from scorekeeper.web.hosting import Addresses, Busy, Edition, Hosting

from . import limits
from .limits import Rate, Rates

_P = ParamSpec("_P")
_T = TypeVar("_T")

THREADS = 128
"""Every job in line holds one of the server's threads. Full lines come to 86, which leaves the rest for taps."""


@dataclass(frozen=True)
class _SharedWorker:
    worker: Worker
    most_of_a_group: int
    rate: Rate


class _GroupsLine:
    """Only its first job is in the worker's own line, so a group with many waits for itself and not the others."""

    def __init__(self, shared: _SharedWorker, rates: Rates) -> None:
        self._shared = shared
        self._rates = rates
        self._places = threading.BoundedSemaphore(shared.most_of_a_group)
        self._turn = threading.Lock()

    def call(self, function: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        if not self._places.acquire(blocking=False):
            raise Busy(f"Scorekeeper is busy {self._shared.worker.job}. Try again in a few seconds.")
        try:
            self._rates.count(self._shared.rate, request.remote_addr or "")
            with self._turn:
                return self._shared.worker.call(function, *args, **kwargs)
        finally:
            self._places.release()


class Workers:
    """Each starts at its first job, and runs at a low priority."""

    def __init__(self, addresses: Addresses, edition: Edition, rates: Rates) -> None:
        self._addresses = addresses
        self._edition = edition
        self._rates = rates
        self._printer = _SharedWorker(_worker("printing", 8, 60), 6, limits.PDFS)
        self._searcher = _SharedWorker(_worker("searching the cards", 3, 9.8), 3, limits.SEARCHES)
        self._thinker = _SharedWorker(_worker("thinking for a computer player", 8, 25), 3, limits.EXPERT_MOVES)
        self._reader = _SharedWorker(_worker("reading files", 3, 120, megabytes=160), 1, limits.FILES)
        self.upgrader = _worker("updating stored games", 2, 300)

    def hosting(self) -> Hosting:
        """Returns one for a group of its own."""
        return Hosting(
            self._addresses,
            printer=_GroupsLine(self._printer, self._rates),
            searcher=_GroupsLine(self._searcher, self._rates),
            thinker=_GroupsLine(self._thinker, self._rates),
            reader=_GroupsLine(self._reader, self._rates),
            edition=self._edition,
        )

    def close(self) -> None:
        for shared in (self._printer, self._searcher, self._thinker, self._reader):
            shared.worker.close()
        self.upgrader.close()


def _worker(job: str, most_groups_in_line: int, seconds: float, megabytes: int | None = None) -> Worker:
    return Worker(job, most_groups_in_line, seconds, gives_way=True, megabytes=megabytes)
