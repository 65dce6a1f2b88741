"""Groups at play: four phones each, which take turns to tap."""

import asyncio
import random
import statistics
import time
from collections import Counter
from dataclasses import dataclass

from benchmarks.measuring import p95

from .groups import StoredGroup
from .phone import Phone
from .site import Site

_PHONES = 4
_SECONDS_BETWEEN_TAPS = 10
"""In one group, so 500 make 50 taps a second."""
_TAPS_A_HAND = 5
_JOINING_AT_ONCE = 4
_SECONDS_TO_SETTLE = 1


@dataclass(frozen=True)
class _TimedTap:
    version: int
    due: float
    answered: float
    others: list[Phone]

    def seen(self) -> float:
        """When the last of the other phones showed it."""
        moments = []
        for phone in self.others:
            moments.append(next((at for version, at in phone.drawn if version >= self.version), float("inf")))
        return max(moments)


class Tables:
    def __init__(self, site: Site, groups: list[StoredGroup]) -> None:
        self.troubles = Counter[str]()
        self.phones: list[Phone] = []
        self._site = site
        self._groups = groups
        self._tables: list[list[Phone]] = []
        self._following: list[asyncio.Task[None]] = []

    async def sit_down(self) -> None:
        waiting = list(self._groups)

        async def seat_some() -> None:
            while waiting:
                await self._seat(waiting.pop())

        await asyncio.gather(*(seat_some() for _ in range(_JOINING_AT_ONCE)))
        await self.until_live(since=0)

    async def until_live(self, since: float) -> None:
        """Waits until every phone has a stream that began after that moment."""
        while not all(phone.live_since and phone.live_since > since for phone in self.phones):
            await asyncio.sleep(0.1)

    async def play(self, seconds: int) -> str:
        """Returns a report. Every time is counted from when the tap was due."""
        self.troubles.clear()
        taps = []
        for own in await asyncio.gather(*(_play(table, seconds) for table in self._tables)):
            taps += own
        await asyncio.sleep(_SECONDS_TO_SETTLE)
        troubles = ", ".join(f"{number} of {kind}" for kind, number in self.troubles.most_common())
        return (
            f"  {len(taps):,} taps; errors: {troubles or 'none'}\n"
            f"  tap: {spread([tap.answered - tap.due for tap in taps])}\n"
            f"  on all three other phones: {spread([tap.seen() - tap.due for tap in taps])}"
        )

    async def out_of_date(self) -> int:
        """Returns how many pages are."""
        stale = 0
        for phone in self.phones:
            stale += not await phone.is_up_to_date()
        return stale

    def leave(self) -> None:
        for task in self._following:
            task.cancel()
        for phone in self.phones:
            phone.browser.hang_up()

    async def _seat(self, group: StoredGroup) -> None:
        source = self._site.new_address()
        table = [Phone(self._site.browser(source), group.game, self.troubles) for _ in range(_PHONES)]
        for place, phone in enumerate(table):
            await phone.join(group.member_link if place else group.owner_link)
            self._following.append(asyncio.create_task(phone.follow()))
        # Some taps are more work than others, and real tables do not all make the same one at the same moment.
        for _ in range(len(self._tables) % _TAPS_A_HAND):
            await table[0].tap(table[0].version - 1)
        self._tables.append(table)
        self.phones += table


def spread(seconds: list[float]) -> str:
    times = [1000 * each for each in seconds]
    tail = f"p95 {p95(times):.0f} ms, " if len(times) >= 20 else ""
    return f"median {statistics.median(times):.0f} ms, {tail}slowest {max(times):.0f} ms"


async def _play(table: list[Phone], seconds: int) -> list[_TimedTap]:
    """One phone keeps the score for the whole spell, and never waits for an answer before its next tap."""
    keeper, *others = random.sample(table, len(table))
    before = max(phone.version for phone in table)
    first = time.perf_counter() + random.uniform(0, _SECONDS_BETWEEN_TAPS)

    async def tap(beat: int) -> _TimedTap:
        due = first + beat * _SECONDS_BETWEEN_TAPS
        await asyncio.sleep(due - time.perf_counter())
        # The game's first entry is no tap.
        await keeper.tap(before - 1 + beat)
        return _TimedTap(before + beat + 1, due, time.perf_counter(), others)

    taps = await asyncio.gather(*map(tap, range(seconds // _SECONDS_BETWEEN_TAPS)))
    if keeper.version != before + len(taps):
        raise RuntimeError("A tap was lost or doubled.")
    return taps
