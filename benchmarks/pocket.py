"""The pocket edition: its download, its launch, a tap, a picture, leaving a search, and being killed."""

import argparse
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import closing
from pathlib import Path

from playwright.sync_api import BrowserType, Frame, sync_playwright

from scorekeeper.formats.reader import read_game
from scorekeeper.pocket.builder import runtime
from scorekeeper.store import Store
from tests.support.pocket.device import LAUNCH_MS, Device
from tests.support.pocket.kills import kill_while_tapping
from tests.support.pocket.searches import FOLLOW, long_claim
from tests.support.pocket.site import Host, build_site
from tests.support.serving import Server

from .measuring import played_record
from .painting import last_tap_of_a_hand, slowed, tap_on_share

_PARTS = ("table", "picture", "search", "kills")
_LAUNCHES, _HANDS, _KILLS = 7, 25, 50
# Each from the start of the navigation, to the frame after it appears.
_WATCH_LAUNCH = """if (window === top) {
  const when = (selector) => new Promise((done) => new MutationObserver((_, observer) => {
    if (!document.querySelector(selector)) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now())));
  }).observe(document, { childList: true, subtree: true, attributes: true }));
  Object.assign(window, { score: when("#glance:not([hidden]) td"), ready: when("iframe:not(.arriving), #started") });
}"""
_TIME_GOING_BACK = """() => new Promise((done) => {
  const old = document.querySelector("iframe");
  const started = performance.now();
  new MutationObserver(() => {
    if (!old.isConnected) requestAnimationFrame(() => setTimeout(() => done(performance.now() - started)));
  }).observe(old.parentNode, { childList: true });
  old.contentDocument.querySelector("a.back").click();
})"""
# Installed and served like the app's own files, so that only Python's start differs.
_BARE = {
    "bare/index.html": b'<body><script type="module" src="page.js"></script>',
    "bare/page.js": b"""new Worker(`${location.search.slice(1)}.js`, {type: "module"})
        .onmessage = () => document.body.id = "started";""",
    "bare/stock.js": b'import {loadPyodide} from "./pyodide.mjs"; await loadPyodide(); postMessage(1);',
    "bare/compiled.js": b'import {loadPyodide} from "../pyodide/pyodide.mjs"; await loadPyodide(); postMessage(1);',
}


def _stored_games(folder: Path, games: int) -> tuple[Path, str]:
    """The database, and a five-hand game in it that has no end."""
    with closing(Store(folder)) as store:
        for seed in range(games - 1):
            store.games.import_game(read_game(played_record(seed, 10)).game)
        game = store.games.import_game(read_game(played_record(0, 5).replace("Rule: hands = 5", "")).game)[0]
    return store.folder.database, f"/games/{game}"


def _timed_launch(device: Device, path: str) -> tuple[float, float]:
    """In a browser that has only just started. Milliseconds to the last score, and until it is ready."""
    device.close()
    device.start()
    device.context.add_init_script(_WATCH_LAUNCH)
    tab = device.context.pages[0]
    tab.wait_for_timeout(1000)
    tab.goto(device.url + path, timeout=LAUNCH_MS)
    ready = tab.evaluate("window.ready")
    return (0 if path else tab.evaluate("window.score")), ready


def _launches(few: Device, many: Device) -> None:
    turns = {kind: (few, f"bare/index.html?{kind}") for kind in ("stock", "compiled")}
    turns |= {"10 games": (few, ""), "1,000 games": (many, "")}
    times = defaultdict(list)
    for _ in range(_LAUNCHES):
        for name, (device, path) in turns.items():
            times[name].append(_timed_launch(device, path))
            device.close()
    bare, compiled = (statistics.median(ready for _, ready in times.pop(kind)) for kind in ("stock", "compiled"))
    print(f"Bare Pyodide: {bare / 1000:.2f} s; with the site's compiled standard library, {compiled / 1000:.2f} s")
    for name, taken in times.items():
        score, ready = map(statistics.median, zip(*taken, strict=True))
        compared = f"{ready / bare:.2f}x bare Pyodide, {ready / compiled:.2f}x compiled"
        print(f"Launch with {name}: last score {score / 1000:.2f} s; keypad {ready / 1000:.2f} s, {compared}")


def _taps(pages: Mapping[str, Frame]) -> None:
    times = defaultdict(list)
    for hand in range(_HANDS):
        for name, page in pages.items():
            last_tap_of_a_hand(page, 500 + 47 * (hand % 20))
            times[name].append(page.evaluate("window.painted")[0])
    served, few, many = map(statistics.median, times.values())
    print(f"Last tap to new score painted: {few:.0f} ms, {few / served:.2f}x the served app's ({served:.0f} ms)")
    print(f"  with 1,000 games: {many:.0f} ms, {many / few:.2f}x that with 10")


def _at_the_table(chromium: BrowserType, host: Host, folder: Path) -> None:
    devices: dict[int, Device] = {}
    for games in (10, 1000):
        database, game = _stored_games(folder / f"data{games}", games)
        with closing(devices.setdefault(games, Device(chromium, folder / f"phone{games}", host.url))) as device:
            phone = device.launch(database)
            phone.go(game)
            phone.tab.wait_for_timeout(500)
    host.stop()
    _launches(*devices.values())
    host.start()

    served_game = _stored_games(folder / "served", 10)[1]
    with (
        Server(folder / "served") as server,
        closing(Device(chromium, folder / "phone", f"http://127.0.0.1:{server.port}")) as on_wi_fi,
    ):
        pages = {"served": on_wi_fi.tab(served_game).tab.main_frame}
        for games, device in devices.items():
            device.start()
            pages[f"{games} games"] = device.launch().frame
        _taps(pages)
    for device in devices.values():
        device.close()


def _picture(device: Device, folder: Path) -> None:
    """Each is the first since a launch. Chromium slows the page, but not the worker that Python runs in."""
    with closing(Store(folder)) as store:
        game = store.games.import_game(read_game(played_record(1, 15)).game)[0]
    phone = device.launch(store.folder.database)
    phone.go(f"/games/{game}")
    times = []
    for _ in range(_LAUNCHES):
        phone.tab.reload()
        with slowed(phone.ready().tab):
            times.append(tap_on_share(phone.frame))
    median = statistics.median(times)
    print(f"Share to the picture shown, page slowed 4x: median {median:.0f} ms, slowest {max(times):.0f} ms")


def _leaving_a_search(device: Device, folder: Path) -> None:
    database, game = _stored_games(folder, 1)
    phone = device.launch(database)
    times = []
    for _ in range(_LAUNCHES):
        phone.go(f"{game}/settle")
        phone.frame.evaluate(FOLLOW, device.url + game[1:] + long_claim())
        time.sleep(1)
        times.append(phone.tab.evaluate(_TIME_GOING_BACK))
    median = statistics.median(times)
    print(f"Back to the game in the middle of a search: median {median:.0f} ms, slowest {max(times):.0f} ms")


def _kills(device: Device, folder: Path) -> None:
    tally = kill_while_tapping(device, folder, _KILLS)
    print(f"{_KILLS} kills:", ", ".join(f"{number} {name.replace('_', ' ')}" for name, number in tally.items()))


def main(parts: Collection[str] = _PARTS) -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        site = build_site(folder / "site")
        print(f"The download: {sum(path.stat().st_size for path in site.rglob('*') if path.is_file()):,} bytes")
        with Host(site, folder / "www") as host:
            host.publish(_BARE | {f"bare/{name}": content for name, content in runtime.from_npm().items()})
            if "table" in parts:
                _at_the_table(playwright.chromium, host, folder)
            for part, measure in (("picture", _picture), ("search", _leaving_a_search), ("kills", _kills)):
                if part in parts:
                    (folder / part).mkdir()
                    with closing(Device(playwright.chromium, folder / f"{part}-phone", host.url)) as device:
                        measure(device, folder / part)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    main(parser.parse_args().only)
