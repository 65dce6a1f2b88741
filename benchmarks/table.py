"""What the players feel: starting up, loading the game, a tap, another phone following, a picture and the scorecard."""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Collection
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path

from playwright.sync_api import Browser, Page, Request, sync_playwright

from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.formats.reader import read_game
from scorekeeper.printing.documents import scorecard
from scorekeeper.printing.pdf import load_library, render_pdf
from tests.support.chromium import PHONE, launch_chromium
from tests.support.serving import PLAIN_HTTP_NAME, Server
from tests.support.visitor import ENDLESS, Visitor, nth_tap

from .measuring import first_draw, medians, megabytes, milliseconds, played_record
from .painting import last_tap_of_a_hand, slowed, tap_on_share
from .yardstick import COMMIT, earlier_game, earlier_server

_PARTS = ("start", "page", "weight", "tap", "picture", "idle", "printing")
_ABOUT_HANDS = (5, 45)
_IDLE_SECONDS = 45


def _compared(name: str, taken: float, yardstick: str, its_time: float) -> str:
    return f"{name}: {taken:.2f} ms, {taken / its_time:.2f}x {yardstick} ({its_time:.2f} ms)"


def _after_hands(visitor: Visitor, hands: int) -> str:
    game = visitor.new_game(**ENDLESS)
    visitor.send_taps(game, [nth_tap(index) for index in range(5 * hands)])
    return game


def _start_up(folder: Path) -> None:
    times = []
    for run in range(5):
        started = time.perf_counter()
        with Server(folder / f"start{run}") as server:
            visitor = Visitor(server.port)
            times.append(time.perf_counter() - started)
            visitor.get(_after_hands(visitor, 15))
            memory = megabytes(server.process.pid)
    print(f"Start to first page: median {statistics.median(times):.2f} s; {memory:.0f} MB after a game, before any PDF")


def _page_time(server: Server, folder: Path) -> None:
    visitor = Visitor(server.port, server.host_path)
    with Server(folder, program=(sys.executable, "-m", "benchmarks.bare")) as bare:
        yardstick = partial(Visitor(bare.port).get, "/")
        turns = [(first_draw(visitor), milliseconds(yardstick)) for _ in range(200)]
    fresh, bare_time = map(statistics.median, zip(*turns, strict=True))
    print(_compared("15-hand game page, first after an entry", fresh, "a bare route", bare_time))


def _phone(browser: Browser, server: Server) -> Page:
    context = browser.new_context(**PHONE, base_url=f"http://{PLAIN_HTTP_NAME}:{server.port}")
    page = context.new_page()
    page.goto(server.host_path)
    return page


def _open_with_no_cache(page: Page, path: str) -> None:
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(path)


def _weight(browser: Browser, server: Server) -> None:
    visitor = Visitor(server.port, server.host_path)
    with _phone(browser, server) as page:
        _open_with_no_cache(page, _after_hands(visitor, 45))
        page.wait_for_timeout(1000)
        loaded = page.evaluate("performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)")
    extras = ("icon.svg", "icon-192.png", "icon-512.png", "app.webmanifest")
    icons = sum(len(visitor.get(f"/static/{name}").body) for name in extras)
    print(f"First load of a 45-hand game page, icons included: {(loaded + icons) / 1000:.1f} KB")


class _TwoPhones:
    """One keeps the score, and the other follows it."""

    def __init__(self, browser: Browser, server: Server, new_game: Callable[[Visitor, int], str]) -> None:
        self._server = server
        self._new_game = new_game
        self.pages = [_phone(browser, server), _phone(browser, server)]
        self.paints: dict[int, list[float]] = {middle: [] for middle in _ABOUT_HANDS}
        self.lags: list[float] = []

    def open_a_game(self, hands: int) -> None:
        game = self._new_game(Visitor(self._server.port, self._server.host_path), hands)
        for page in self.pages:
            page.goto(game)

    def time_a_hand(self, middle: int, pause: int) -> None:
        page, other = self.pages
        with slowed(page):
            last_tap_of_a_hand(page.main_frame, pause, other.main_frame)
            paint, shown_at = page.evaluate("window.painted")
        self.paints[middle].append(paint)
        self.lags.append(other.evaluate("window.painted")[1] - shown_at + paint)

    def close(self) -> None:
        for page in self.pages:
            page.close()


def _taps(browser: Browser, server: Server, folder: Path, games: int) -> None:
    """The two servers take turns, hand by hand, so that a busy moment slows both alike."""
    with (
        earlier_server(folder / COMMIT) as earlier,
        closing(_TwoPhones(browser, earlier, earlier_game)) as then,
        closing(_TwoPhones(browser, server, _after_hands)) as now,
    ):
        for game, middle in product(range(games), _ABOUT_HANDS):
            then.open_a_game(middle - 3)
            now.open_a_game(middle - 3)
            for hand, phones in product(range(5), (then, now)):
                # The earlier pages poll, and a steady pause could keep in step with that.
                phones.time_a_hand(middle, 500 + 37 * ((5 * game + hand) % 12))
    for middle in _ABOUT_HANDS:
        name = f"Last tap to new score painted, CPU slowed 4x, about hand {middle}"
        print(_compared(name, statistics.median(now.paints[middle]), COMMIT, statistics.median(then.paints[middle])))
    lag = statistics.median(now.lags)
    print(f"Last tap to another phone showing it: median {lag:.0f} ms, slowest {max(now.lags):.0f} ms")


def _picture(browser: Browser, server: Server) -> None:
    """Each time with an empty cache, as for a phone's first picture."""
    visitor = Visitor(server.port, server.host_path)
    game = visitor.new_game(**ENDLESS, **{"rule.hands": 15})
    visitor.send_taps(game, [nth_tap(index) for index in range(5 * 15)])
    times = []
    with _phone(browser, server) as page:
        for _ in range(7):
            _open_with_no_cache(page, game)
            with slowed(page):
                times.append(tap_on_share(page.main_frame))
    median = statistics.median(times)
    print(f"Share to the picture shown, CPU slowed 4x: median {median:.0f} ms, slowest {max(times):.0f} ms")


def _requests_while_idle(browser: Browser, server: Server) -> None:
    """Counts the requests of pages that nobody touches, for long enough that each must have needed a ping."""
    requests: list[Request] = []
    with closing(_TwoPhones(browser, server, _after_hands)) as phones:
        phones.open_a_game(45)
        phones.pages[0].wait_for_timeout(1000)
        for page in phones.pages:
            page.on("request", lambda request: requests.append(request))
        phones.pages[0].wait_for_timeout(1000 * _IDLE_SECONDS)
    print(f"Requests from two idle pages in {_IDLE_SECONDS} s: {len(requests)}")


def _printing() -> None:
    weasyprint, *_ = load_library()

    game = read_game(played_record(1, 15)).game
    rows = "".join(f"<tr>{f'<td>{hand * 37}</td>' * 11}</tr>" for hand in range(15))
    found = medians(
        25,
        {
            "plain": lambda: weasyprint.HTML(string=f"<table>{rows}</table>").write_pdf(),
            "card": lambda: render_pdf(scorecard(score_game(game)).html(), "letter"),
        },
    )
    print(_compared("Warm scorecard", found["card"], "a plain table", found["plain"]))


def main(parts: Collection[str] = _PARTS, games: int = 5) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "start" in parts:
            _start_up(folder)
        with Server(folder / "data", "--lan") as server, sync_playwright() as playwright:
            if "page" in parts:
                _page_time(server, folder)
            with launch_chromium(playwright) as browser:
                if "weight" in parts:
                    _weight(browser, server)
                if "tap" in parts:
                    _taps(browser, server, folder, games)
                if "picture" in parts:
                    _picture(browser, server)
                if "idle" in parts:
                    _requests_while_idle(browser, server)
    if "printing" in parts:
        _printing()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--games", type=int, default=5, help="how many times to play five hands, early and late")
    options = parser.parse_args()
    main(options.only, options.games)
