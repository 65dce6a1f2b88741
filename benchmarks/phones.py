"""Phones for the load benchmarks. Each does what a page's script does, without a browser."""

import html
import re
import threading
import time
from http.client import RemoteDisconnected

from tests.support.serving import EventStream
from tests.support.visitor import Reply, Visitor

_LONGEST_SILENCE = 20


class OpenPage:
    """Holds the page's event stream, and fetches the page again when a new mark comes without it."""

    def __init__(self, port: int, link: str, path: str = "") -> None:
        self._visitor = Visitor(port, link)
        reply = self._visitor.get(path or self._visitor.landed)
        while reply.location:
            reply = self._visitor.get(reply.location)
        self._address = _attribute("live-url", reply.text)
        self._shown_mark = _attribute("mark", reply.text)
        self._latest_mark = self._shown_mark
        self._stream = EventStream(self._visitor, _attribute("version-url", reply.text), _LONGEST_SILENCE)
        self._has_news = threading.Event()
        self._failure: Exception | None = None
        self._fetch_times: list[float] = []
        threading.Thread(target=self._listen, daemon=True).start()
        threading.Thread(target=self._redraw, daemon=True).start()

    def fetch_times(self) -> list[float]:
        """Returns the milliseconds that each fetch took. Raises if one failed, or if the page is out of date."""
        if self._failure:
            raise self._failure
        if self._shown_mark != _attribute("mark", self._get().text):
            raise RuntimeError(f"{self._address} was left out of date.")
        return self._fetch_times

    def _listen(self) -> None:
        try:
            for news in self._stream:
                self._latest_mark = news["mark"]
                if "page" in news:
                    self._shown_mark = news["mark"]
                self._has_news.set()
            raise RuntimeError(f"The stream of {self._address} ended.")
        except Exception as error:
            self._failure = error

    def _redraw(self) -> None:
        try:
            while self._has_news.wait():
                self._has_news.clear()
                if self._latest_mark != self._shown_mark:
                    self._fetch()
        except Exception as error:
            self._failure = error

    def _fetch(self) -> None:
        started = time.perf_counter()
        reply = self._get()
        if reply.status != 200:
            raise RuntimeError(f"The server answered {reply.status}: {reply.text[:200]}")
        self._fetch_times.append(1000 * (time.perf_counter() - started))
        self._shown_mark = _attribute("mark", reply.text)

    def _get(self) -> Reply:
        try:
            return self._visitor.get(self._address, in_the_background=True)
        except RemoteDisconnected:
            # As a browser does when the server has closed a connection that was long idle.
            return self._visitor.get(self._address, in_the_background=True)


def _attribute(name: str, page: str) -> str:
    return html.unescape(re.findall(f'data-{name}="([^"]+)', page)[0])
