"""Keeps one group's slow pages, such as the lists of thousands of games, from slowing the other groups."""

import asyncio
import time
from collections.abc import Awaitable, Callable

_FREE_SECONDS = 0.005
"""Of the processor's time, for each page. Most take less."""
_SHARE = 0.1
"""Of the processor, for what they take beyond that."""
_SECONDS_AHEAD = 5
"""A group may use this much of its share early, so that one person who reads its lists does not wait."""
_LONGEST_TURN = 0.25
"""A page that takes longer is most likely waiting for a worker."""


class Pace:
    """One group's pages start one after another, and wait while the group is past its share."""

    def __init__(self) -> None:
        self._used_until = 0.0
        self._turn = asyncio.Lock()

    async def keep(self, answer: Callable[[], Awaitable[float]]) -> None:
        """`answer` returns the processor time that it took."""
        async with self._turn:
            await asyncio.sleep(self._used_until - _SECONDS_AHEAD - time.monotonic())
            answering = asyncio.ensure_future(self._count(answer()))
            await asyncio.wait([answering], timeout=_LONGEST_TURN)
        await answering

    async def _count(self, answering: Awaitable[float]) -> None:
        extra = max(0, await answering - _FREE_SECONDS)
        self._used_until = max(self._used_until, time.monotonic()) + extra / _SHARE
