"""What the players feel: starting up, loading the game, a tap, another phone following, and the scorecard."""

import statistics
import sys
import tempfile
import time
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
from .painting import last_tap_of_a_hand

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


def _phone(browser: Browser, server: Server, game: str, slowed: int) -> tuple[Page, int]:
    """The game's page with an empty cache, and the bytes that it took."""
    context = browser.new_context(**PHONE, base_url=f"http://{PLAIN_HTTP_NAME}:{server.port}")
    page = context.new_page()
    page.goto(server.host_path)
    session = context.new_cdp_session(page)
    session.send("Network.clearBrowserCache")
    page.goto(game)
    extras = ("icon.svg", "icon-192.png", "icon-512.png", "app.webmanifest")
    sizes = "performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"
    icons = sum(len(Visitor(server.port).get(f"/static/{name}").body) for name in extras)
    session.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    return page, page.evaluate(sizes) + icons


def _timed_hand(page: Page, other: Page) -> tuple[float, float]:
    """Plays a hand, and gives the milliseconds until its score shows on this phone and on the other."""
    last_tap_of_a_hand(page.main_frame, 500, other.main_frame)
    paint, shown_at = page.evaluate("window.painted")
    return paint, other.evaluate("window.painted")[1] - shown_at + paint


def _requests_while_idle(pages: list[Page]) -> int:
    """Counts the requests of pages that nobody touches, for long enough that each must have needed a ping."""
    requests: list[Request] = []
    for page in pages:
        page.on("request", lambda request: requests.append(request))
    pages[0].wait_for_timeout(1000 * _IDLE_SECONDS)
    return len(requests)


def _in_the_browser(server: Server) -> None:
    visitor = Visitor(server.port, server.host_path)
    paints: dict[int, list[float]] = {5: [], 45: []}
    lags: list[float] = []
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        game = _after_hands(visitor, 45)
        (page, weight), (other, _) = (_phone(browser, server, game, slowed) for slowed in (4, 1))
        for _, middle in product(range(5), paints):
            game = _after_hands(visitor, middle - 3)
            for phone in (page, other):
                phone.goto(game)
            for _ in range(5):
                paint, lag = _timed_hand(page, other)
                paints[middle].append(paint)
                lags.append(lag)
        idle_requests = _requests_while_idle([page, other])
        browser.close()
    print(f"First load of a 45-hand game page, icons included: {weight / 1000:.0f} KB")
    for middle, times in paints.items():
        print(f"Last tap to new score painted, CPU slowed 4x, about hand {middle}: {statistics.median(times):.0f} ms")
    print(f"Last tap to another phone showing it: median {statistics.median(lags):.0f} ms, slowest {max(lags):.0f} ms")
    print(f"Requests from two idle pages in {_IDLE_SECONDS} s: {idle_requests}")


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


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _start_up(folder)
        with Server(folder / "data", "--lan") as server:
            _page_time(server, folder)
            _in_the_browser(server)
    _printing()


if __name__ == "__main__":
    main()
