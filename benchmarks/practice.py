"""A real table's taps while guests practice against Expert, and how long the guests wait."""

import re
import statistics
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.pocket.device import Device, Pocket
from tests.support.pocket.site import Host, build_site
from tests.support.serving import Server
from tests.support.visitor import ENDLESS, Reply, Visitor, nth_tap

from .measuring import megabytes, milliseconds, p95

ROUNDS, TAPS_A_ROUND = 5, 60
_BETWEEN_TAPS, _WHEN_BUSY = 0.1, 2
"""In seconds. The second is how long the practice table waits before it asks again."""
_HANDS_IN_A_POCKET = 5
_TABLE, _REVIEW = "/practice/quick/table", "a hand's review"
_FETCH = """async ([url, fields]) => {
    const reply = await fetch(url, fields ? { method: "POST", body: new URLSearchParams(fields) } : {});
    return [reply.status, await reply.text()];
}"""
_A_CHOICE = re.compile(r'value="(look|bid:3|card:\w+)"(?![^>]*(?:barred|disabled))')

Times = defaultdict[str, list[float]]


class _InAPocket:
    """A visitor whose requests are the pocket edition's own."""

    def __init__(self, phone: Pocket, root: str) -> None:
        self._phone, self._root = phone, root.rstrip("/")

    def get(self, path: str) -> Reply:
        return self._ask(path, None)

    def post(self, path: str, **fields: object) -> Reply:
        return self._ask(path, fields)

    def _ask(self, path: str, fields: object) -> Reply:
        status, text = self._phone.frame.evaluate(_FETCH, [self._root + path, fields])
        return Reply(status, text.encode(), "")


def _timed(times: Times, name: str, ask: Callable[[], Reply]) -> Reply:
    started, reply = time.perf_counter(), ask()
    if reply.status == 200:
        times[name].append(1000 * (time.perf_counter() - started))
    else:
        time.sleep(_WHEN_BUSY)
    return reply


def _practice(guest: Visitor | _InAPocket, is_done: Callable[[], bool], times: Times) -> None:
    """With three Experts and no pause between moves, which is faster than any pace on offer."""
    while not is_done():
        guest.post("/practice/quick", opponents="expert", partner="expert", rules="standard", length="hand")
        page = guest.get(_TABLE).text
        while "ways-on" not in page and not is_done():
            choice, version = _A_CHOICE.search(page), re.findall(r'name="version" value="(\d+)', page)[0]
            action = choice[1] if choice and "data-waiting" not in page else "step"
            name = "an Expert's move" if action == "step" else "the learner's move"
            page = _timed(times, name, partial(guest.post, _TABLE, version=version, do=action)).text
        if not is_done():
            _timed(times, _REVIEW, partial(guest.get, "/practice/quick/review"))


def _taps(host: Visitor) -> list[float]:
    game, times = host.new_game(**ENDLESS), []
    for index in range(TAPS_A_ROUND):
        time.sleep(_BETWEEN_TAPS)
        times.append(milliseconds(partial(host.send_taps, game, [nth_tap(index)])))
    if host.get(f"{game}/version").json["version"] != TAPS_A_ROUND + 1:
        raise RuntimeError("A tap was not saved.")
    return times


def _report(name: str, times: list[float]) -> None:
    print(f"  {name}: median {statistics.median(times):.0f} ms, p95 {p95(times):.0f} ms ({len(times)} times)")


def _beside_a_real_table() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), "--lan") as server:
        host = Visitor(server.port, server.host_path)
        link = host.links(host.new_game())["watch"]
        taps: dict[int, list[float]] = {guests: [] for guests in (0, 1, 6)}
        waits: dict[int, Times] = {guests: defaultdict(list) for guests in taps}
        # In turns, so that a busy moment slows them all alike.
        for guests in list(taps) * ROUNDS:
            stop = threading.Event()
            with ThreadPoolExecutor(guests + 1) as pool:
                jobs = [
                    pool.submit(_practice, Visitor(server.port, link), stop.is_set, waits[guests])
                    for _ in range(guests)
                ]
                try:
                    taps[guests] += _taps(host)
                finally:
                    stop.set()
            for job in jobs:
                job.result()
        print(f"Practice against three Experts; memory with their worker: {megabytes(server.process.pid):.0f} MB")
        for guests, times in taps.items():
            _report(f"a real table's tap, with {guests} practicing", times)
        for name, times in waits[1].items():
            _report(f"{name}, with 1 practicing", times)


def _in_a_pocket() -> None:
    times: Times = defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as name,
        Host(build_site(Path(name, "site")), Path(name, "www")) as host,
        sync_playwright() as playwright,
        closing(Device(playwright.chromium, Path(name, "phone"), host.url)) as device,
    ):
        _practice(_InAPocket(device.launch(), host.url), lambda: len(times[_REVIEW]) == _HANDS_IN_A_POCKET, times)
    print("The same in the pocket edition")
    for what, taken in times.items():
        _report(what, taken)


def main() -> None:
    _beside_a_real_table()
    _in_a_pocket()


if __name__ == "__main__":
    main()
