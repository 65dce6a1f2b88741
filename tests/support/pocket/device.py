"""Chromium with a profile on disk, as a phone has: it can be closed or killed, and started again."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil
from playwright.sync_api import BrowserType, ConsoleMessage, Error, Frame, Page, Request, expect

from tests.support.chromium import PHONE, launch_options
from tests.support.phone import Phone

from .storage import put_database

LAUNCH_MS = 90_000
SHOWN = "iframe:not(.arriving)"


class Pocket(Phone):
    """`page` is the app's page, and `tab` the shell that holds it."""

    def __init__(self, tab: Page) -> None:
        super().__init__(tab.frame_locator(SHOWN))
        self.tab, self.shell = tab, Phone(tab)

    def ready(self) -> Self:
        expect(self.tab.locator(SHOWN)).to_be_visible(timeout=LAUNCH_MS)
        return self

    @property
    def frame(self) -> Frame:
        frame = self.tab.locator(SHOWN).element_handle().content_frame()
        assert frame
        return frame

    def go(self, path: str) -> None:
        """To a page of the app, as if its address were typed."""
        self.tab.evaluate(f"document.querySelector('{SHOWN}').dataset.left = ''")
        self.tab.evaluate(
            "path => { history.pushState(null, '', `#${path}`); dispatchEvent(new Event('popstate')); }", path
        )
        expect(self.tab.locator(f"{SHOWN}:not([data-left]), body > main").first).to_be_visible(timeout=LAUNCH_MS)

    def relaunch(self) -> None:
        """Returns once it has looked for an update."""
        with self.tab.context.expect_event("request", lambda asked: "release.json?" in asked.url, timeout=LAUNCH_MS):
            self.tab.reload()
        self.tab.evaluate("navigator.locks.request(`scorekeeper ${location.pathname} download`, () => {})")

    def new_game(self) -> None:
        self.follow("New game")
        self.tap("Start the game")
        self.totals_are(0, 0)

    def play_to_the_end(self) -> None:
        """Of a new game, which the first team wins by 520 to -80."""
        for hand in range(1, 5):
            self.tap(*((7, 1, 6, 1) if hand % 2 else (1, 7, 1, 6)), 13)
            self.totals_are(130 * hand, -20 * hand)


class Device:
    """`faults` gathers script errors, breaches of the content security policy, and requests to any other site."""

    def __init__(self, chromium: BrowserType, profile: Path, url: str, **options: Any) -> None:
        self._chromium, self._profile, self._options = chromium, profile, PHONE | options
        self.url = url
        self.faults: list[str] = []
        self.start()

    def start(self) -> None:
        options = launch_options(self._chromium) | self._options
        self.context = self._chromium.launch_persistent_context(self._profile, **options)
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("console", self._check_message)
        self.context.on("request", self._check_request)

    def _check_message(self, message: ConsoleMessage) -> None:
        if "Content Security" in message.text or "Traceback" in message.text:
            self.faults.append(message.text)

    def _check_request(self, request: Request) -> None:
        if not request.url.startswith((self.url, "blob:")):
            self.faults.append(request.url)

    def tab(self, path: str = "") -> Pocket:
        tab = self.context.new_page()
        tab.goto(self.url + path)
        return Pocket(tab)

    def launch(self, database: Path | None = None) -> Pocket:
        """With `database`, as if those games had been stored here earlier."""
        if database:
            plain = self.tab("licenses.txt").tab
            put_database(plain, database)
            plain.close()
        return self.tab().ready()

    def kill(self) -> None:
        """Every process at once, with no chance to tidy up."""
        mark = f"--user-data-dir={self._profile}"
        found = [each for each in psutil.process_iter(["cmdline"]) if mark in " ".join(each.info["cmdline"] or ())]
        doomed = {process for each in found for process in (each, *each.children(recursive=True))}
        for stop in (psutil.Process.suspend, psutil.Process.kill):
            for process in doomed:
                with suppress(psutil.NoSuchProcess):
                    stop(process)
        self.close()

    def close(self) -> None:
        with suppress(Error):
            self.context.close()
