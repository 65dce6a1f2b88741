"""Pushes news to open pages. A stream is a coroutine, so it holds no thread.

While any is open, one task reads the news of each channel, however many pages follow it. It looks straight after a
write to the channel's own address, such as a tap, and within half a second for whatever else may have changed.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.web.access import dead_tokens
from scorekeeper.web.live import Channel, DrawnPage, News, Subscription, stream_message
from scorekeeper.web.services import Services

_SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_BETWEEN_PINGS = 15
_PAGES_AT_ONCE = 6
_SECONDS_BETWEEN_PAGES = 0.04
"""A page may fetch itself when it hears news. The first six are told at once and the rest in turn, to spare taps."""
_PING = "event: ping\ndata: {}\n\n"


@dataclass(eq=False)
class _OpenStream:
    address: str
    """Of what it follows, like /games/ID/."""
    subscription: Subscription
    news: News
    page: DrawnPage | None = None
    has_ended: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, news: News) -> None:
        if news != self.news:
            self.news = news
            self.woken.set()

    def message(self) -> str:
        news = self.news
        if self.page and self.page.mark == news["mark"]:
            news = {**news, "page": self.page.packed}
        return stream_message(self.subscription.channel, news)

    def end(self) -> None:
        self.has_ended = True
        self.woken.set()


class Broadcaster:
    """That of one group. Every method is for the event loop's thread."""

    def __init__(self, services: Callable[[], AbstractContextManager[Services]], *, has_other_writers: bool) -> None:
        """`services` opens the group. If other programs may write to it, it is looked at even when nothing happens."""
        self._services = services
        self._has_other_writers = has_other_writers
        self._has_unseen_write = False
        self._watching: asyncio.Task[None] | None = None
        self._open: set[_OpenStream] = set()
        self._due: set[_OpenStream] = set()
        self._woken = asyncio.Event()
        self._next_turns: dict[Channel, float] = {}
        self._last_state: object = None
        self._is_closed = False

    async def follow(
        self,
        path: str,
        subscription: Subscription,
        write: Callable[[str], Awaitable[None]],
        hung_up: asyncio.Future[object],
    ) -> None:
        """Writes news and pings until the page has hung up or the stream is ended."""
        stream = _OpenStream(path.removesuffix("version"), subscription, subscription.first_news)
        hung_up.add_done_callback(lambda _: stream.end())
        self._open.add(stream)
        # Something may have changed since the first message.
        self._due.add(stream)
        self._woken.set()
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            while not self._is_closed:
                has_news = await _wait(stream.woken, _SECONDS_BETWEEN_PINGS)
                if has_news and not stream.has_ended:
                    await self._wait_for_a_turn(subscription.channel)
                if stream.has_ended:
                    break
                stream.woken.clear()
                await write(stream.message() if has_news else _PING)
        finally:
            self._open.remove(stream)
            self._woken.set()

    def note_write(self, path: str, page: DrawnPage | None) -> None:
        """Looks now at whatever a request to this path is likely to have changed, and soon at the rest."""
        likely = {stream for stream in self._open if path.startswith(stream.address)}
        for stream in likely:
            if page and page.role == stream.subscription.page_role:
                stream.page = page
        self._due |= likely
        if likely != self._open:
            self._has_unseen_write = True
        self._woken.set()

    def end_all(self) -> None:
        """Pages reconnect by themselves, and their access is then checked afresh."""
        for stream in self._open:
            stream.end()

    def close(self) -> None:
        self._is_closed = True
        self._woken.set()
        self.end_all()

    def _may_have_changed(self) -> bool:
        has_a_clock = any(stream.subscription.channel.tournament_id for stream in self._open)
        return self._has_other_writers or self._has_unseen_write or has_a_clock

    async def _watch(self) -> None:
        next_look = 0.0
        while self._open and not self._is_closed:
            await _wait(self._woken, next_look - time.monotonic() if self._may_have_changed() else None)
            self._woken.clear()
            due = self._due
            self._due = set()
            try:
                await self._update(due)
                if time.monotonic() >= next_look and self._may_have_changed():
                    self._has_unseen_write = False
                    next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
                    await self._update_all()
            except Exception as error:
                # Each page then asks for itself, and is told what is wrong.
                self.end_all()
                if not isinstance(error, ScorekeeperError):
                    logging.getLogger(__name__).exception("Failed to update the open pages")

    async def _update_all(self) -> None:
        channels = {stream.subscription.channel for stream in self._open}
        self._next_turns = {channel: turn for channel, turn in self._next_turns.items() if channel in channels}
        if not channels:
            return
        state = await asyncio.to_thread(self._keep_time_and_read_state, channels)
        if state != self._last_state:
            self._last_state = state
            await self._update(set(self._open))

    async def _update(self, streams: set[_OpenStream]) -> None:
        if not streams:
            return
        subscriptions = [stream.subscription for stream in streams]
        news, dead = await asyncio.to_thread(self._read, subscriptions)
        for stream in streams:
            if stream.subscription.channel in news and not stream.subscription.tokens & dead:
                stream.tell(news[stream.subscription.channel])
            else:
                stream.end()

    async def _wait_for_a_turn(self, channel: Channel) -> None:
        now = time.monotonic()
        earliest = now - (_PAGES_AT_ONCE - 1) * _SECONDS_BETWEEN_PAGES
        turn = max(earliest, self._next_turns.get(channel, earliest))
        self._next_turns[channel] = turn + _SECONDS_BETWEEN_PAGES
        await asyncio.sleep(turn - now)

    def _keep_time_and_read_state(self, channels: set[Channel]) -> object:
        """Calls time where a clock has run out. Returns a value that differs whenever any news or link may."""
        with self._services() as services:
            store = services.store
            for tournament_id in {channel.tournament_id for channel in channels if channel.tournament_id}:
                with suppress(ScorekeeperError):
                    store.events.on_time(store.events.load(tournament_id))
            return store.listings.last_change(), store.connections.is_in_place, services.group_links()

    def _read(self, subscriptions: list[Subscription]) -> tuple[dict[Channel, News], set[str]]:
        """Returns the news of each channel that is still there, and the links that no longer work."""
        tokens: set[str] = set()
        for subscription in subscriptions:
            tokens |= subscription.tokens
        news = {}
        with self._services() as services:
            for channel in {subscription.channel for subscription in subscriptions}:
                with suppress(ScorekeeperError):
                    news[channel] = channel.news(services.store)
            return news, dead_tokens(services, tokens)


async def _wait(event: asyncio.Event, seconds: float | None) -> bool:
    """Returns whether the event was set in time."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
