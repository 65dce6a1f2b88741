"""A phone with a game's page open. It does what static/js/live.js and outbox.js do, with the same patience."""

import asyncio
import base64
import json
import random
import re
import time
import zlib
from collections import Counter
from typing import Any
from urllib.parse import urlencode

from tests.support.visitor import Reply, nth_tap, outbox_of

from .browser import Answer, Browser

_PATIENCE = 4
_SILENCE = 20
_RETRY = 1
_LONGEST_WAIT = 60
_CSRF = 'name="csrf_token" value="'
_IN_THE_BACKGROUND = {"accept": "application/json", "x-background": "1"}


class Phone:
    def __init__(self, browser: Browser, game: str, troubles: Counter[str]) -> None:
        """Whatever fails is counted in `troubles`, and tried again."""
        self.browser = browser
        self.game = game
        self.version = 0
        """Of the game, as the page shows it."""
        self.drawn: list[tuple[int, float]] = []
        """Each version that it has shown, and when."""
        self.live_since: float | None = None
        """When its present stream first spoke."""
        self._troubles = troubles
        self._shown_mark = ""
        self._csrf = ""
        self._spread = 0.0
        self._turn = asyncio.Lock()
        self._outbox: list[dict[str, object]] = []
        self._sending = asyncio.Lock()

    async def join(self, link: str) -> None:
        await self.browser.fetch(link)
        page = _checked(await self.browser.fetch(self.game)).text
        self._spread = int(_after('data-spread-ms="', page)) / 1000
        self._draw(page)

    async def follow(self) -> None:
        """Until it is canceled."""
        while True:
            try:
                await self._listen()
            except OSError as error:
                self._note("stream", error)
            self.live_since = None
            await asyncio.sleep(random.uniform(0, self._spread))
            try:
                await self._take_status((await self._request(f"{self.game}/version")).json)
            except OSError as error:
                self._note("status", error)
            await asyncio.sleep(_RETRY + random.uniform(0, self._spread))

    async def tap(self, index: int) -> None:
        """Returns once the server has it, and the page that came with the answer is drawn."""
        self._outbox.append(nth_tap(index))
        give_up = time.perf_counter() + _LONGEST_WAIT
        async with self._sending:
            while self._outbox:
                if time.perf_counter() > give_up:
                    raise RuntimeError(f"A tap never arrived: {self._troubles}")
                try:
                    await self._send(list(self._outbox))
                except OSError as error:
                    self._note("tap", error)
                    await asyncio.sleep(_RETRY)

    async def is_up_to_date(self) -> bool:
        return bool(self._shown_mark == (await self._request(f"{self.game}/version")).json["mark"])

    async def _send(self, taps: list[dict[str, object]]) -> None:
        form = urlencode({"csrf_token": self._csrf, "outbox": outbox_of(taps), "choice": ""})
        async with self._turn:
            receipt = (await self._request(f"{self.game}/taps", form)).json
            self._draw(receipt["page"])
        if receipt["clash"]:
            raise RuntimeError("A tap was not saved.")
        del self._outbox[: len(taps)]

    async def _listen(self) -> None:
        async with self.browser.asking(f"{self.game}/version?page", {"accept": "text/event-stream"}) as stream:
            while True:
                text = await _next_events(stream, _SILENCE if self.live_since else _PATIENCE)
                self.live_since = self.live_since or time.perf_counter()
                if statuses := re.findall(r"(?m)^data: (\{.+\})$", text):
                    await self._take_status(json.loads(statuses[-1]))

    async def _take_status(self, status: dict[str, Any]) -> None:
        async with self._turn:
            if "page" in status and status["version"] > self.version:
                self._draw(zlib.decompress(base64.b64decode(status["page"])).decode())
            elif status["mark"] != self._shown_mark:
                self._draw((await self._request(self.game)).text)

    async def _request(self, path: str, form: str = "") -> Reply:
        async with asyncio.timeout(_PATIENCE):
            return _checked(await self.browser.fetch(path, _IN_THE_BACKGROUND, form))

    def _draw(self, page: str) -> None:
        self._shown_mark = _after('data-mark="', page)
        if _CSRF in page:
            self._csrf = _after(_CSRF, page)
        self.version = int(_after('data-version="', page))
        self.drawn.append((self.version, time.perf_counter()))

    def _note(self, what: str, error: OSError) -> None:
        self._troubles[f"{what} {str(error) or type(error).__name__}"] += 1


async def _next_events(stream: Answer, seconds: float) -> str:
    text = b""
    async with asyncio.timeout(seconds):
        while not text.endswith(b"\n\n"):
            part = await stream.next_part()
            if not part:
                raise ConnectionError("ended")
            text += part
    return text.decode()


def _checked(reply: Reply) -> Reply:
    if reply.status != 200:
        raise ConnectionError(f"answered {reply.status}")
    return reply


def _after(opening: str, page: str) -> str:
    start = page.index(opening) + len(opening)
    return page[start : page.index('"', start)]
