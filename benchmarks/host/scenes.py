"""What else happens while the tables play."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from urllib.parse import urlencode

from .browser import Browser
from .groups import StoredGroup, forget_file
from .site import Site
from .tables import Tables, spread

_FLOODING_AT_ONCE = 8
"""Of each kind of request."""
_SECONDS_AFTER_A_REFUSAL = 0.1
_LONG_LISTS = "/history", "/players", "/players/statistics?name=ann", "/review?period=2020"


async def owner_of(site: Site, group: StoredGroup) -> Browser:
    """Returns a browser that has the group's cookie, and no connection."""
    browser = site.browser()
    await browser.fetch(group.owner_link)
    browser.hang_up()
    return browser


async def wake(sleepers: dict[StoredGroup, Browser], seconds: int) -> str:
    """Each owner opens the group's home page, over a new connection."""
    times = defaultdict[int, list[float]](list)
    megabytes = {}

    async def visit(group: StoredGroup, browser: Browser, due: float) -> None:
        await asyncio.sleep(due - time.perf_counter())
        reply = await browser.fetch(f"{group.root}/")
        times[group.games].append(time.perf_counter() - due)
        browser.hang_up()
        if reply.status != 200 or group.game not in reply.text:
            raise RuntimeError(f"A sleeping group answered {reply.status}.")

    for group in sleepers:
        await asyncio.to_thread(forget_file, group)
        megabytes[group.games] = group.database.stat().st_size / 2**20
    now = time.perf_counter()
    await asyncio.gather(*(visit(*sleeper, now + random.uniform(0, seconds)) for sleeper in sleepers.items()))
    lines = []
    for games in sorted(times):
        size = f"{games:,} games, {megabytes[games]:.1f} MB"
        lines.append(f"  {len(times[games])} woke with {size}: {spread(times[games])}")
    return "\n".join(lines)


async def flood(browser: Browser, paths: list[str], seconds: int) -> str:
    """Asks for each of them many times at once, and again as soon as it is answered."""
    statuses = Counter[int]()
    end = time.perf_counter() + seconds

    async def keep_asking(path: str) -> None:
        while time.perf_counter() < end:
            reply = await browser.fetch(path)
            statuses[reply.status] += 1
            if reply.status != 200:
                await asyncio.sleep(_SECONDS_AFTER_A_REFUSAL)

    await asyncio.gather(*map(keep_asking, paths * _FLOODING_AT_ONCE))
    browser.hang_up()
    return "  the flood's answers: " + ", ".join(f"{number} of {status}" for status, number in sorted(statuses.items()))


def pdfs_and_searches(group: StoredGroup) -> list[str]:
    """The claim has 13 cards each, so its search runs to the limit."""
    cards = [rank + suit for rank in "23456789TJQKA" for suit in "SHCD"]
    random.Random(1).shuffle(cards)
    hands = {f"h{seat}": " ".join(cards[seat::4]) for seat in range(4)}
    claim = urlencode({**hands, "claimer": 0, "lead": 0, "do": "judge"})
    return [f"{group.game}/scorecard.pdf", f"{group.root}/settle/claim?{claim}"]


def long_lists(group: StoredGroup) -> list[str]:
    return [group.root + path for path in _LONG_LISTS]


async def restart(site: Site, tables: Tables, after: float) -> str:
    await asyncio.sleep(after)
    stopped = time.perf_counter()
    await asyncio.to_thread(site.restart_the_app)
    listening = time.perf_counter() - stopped
    await tables.until_live(since=stopped)
    return (
        f"  listening again after {listening:.1f} s, and every phone live after {time.perf_counter() - stopped:.1f} s"
    )
