"""A real table's taps while guests practise against Expert, and how long the guests wait."""

import re
import statistics
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.support.serving import Server
from tests.support.visitor import ENDLESS, Reply, Visitor, nth_tap

from .measuring import megabytes, milliseconds, p95

ROUNDS, TAPS_A_ROUND = 5, 60
_BETWEEN_TAPS = 0.1
_A_CHOICE = re.compile(r'value="(look|bid:3|card:\w+)"(?![^>]*(?:barred|disabled))')

Times = defaultdict[str, list[float]]


def _timed(times: Times, name: str, ask: Callable[[], Reply]) -> Reply:
    started, reply = time.perf_counter(), ask()
    if reply.status == 200:
        times[name].append(1000 * (time.perf_counter() - started))
    return reply


def _practise(guest: Visitor, stop: threading.Event, times: Times) -> None:
    """With three Experts and no pause at all, which is faster than any pace on offer."""
    while not stop.is_set():
        path = guest.post("/practice/quick", opponents="expert", partner="expert", rules="standard", length="hand")
        page = guest.get(path.location).text
        while "ways-on" not in page and not stop.is_set():
            choice, version = _A_CHOICE.search(page), re.findall(r'name="version" value="(\d+)', page)[0]
            action = choice[1] if choice and "data-waiting" not in page else "step"
            name = "an Expert's move" if action == "step" else "the learner's move"
            page = _timed(times, name, partial(guest.post, path.location, version=version, do=action)).text
        if not stop.is_set():
            _timed(times, "a hand's review", partial(guest.get, "/practice/quick/review"))


def _taps(host: Visitor) -> list[float]:
    game, times = host.new_game(**ENDLESS), []
    for index in range(TAPS_A_ROUND):
        time.sleep(_BETWEEN_TAPS)
        times.append(milliseconds(partial(host.send_taps, game, index + 1, [nth_tap(index)])))
    if host.get(f"{game}/version").json["version"] != TAPS_A_ROUND + 1:
        raise RuntimeError("A tap was not saved.")
    return times


def _report(name: str, times: list[float]) -> None:
    print(f"  {name}: median {statistics.median(times):.0f} ms, p95 {p95(times):.0f} ms ({len(times)} times)")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), "--lan") as server:
        host = Visitor(server.port, server.host_path)
        link = host.links(host.new_game())["watch"]
        taps: dict[int, list[float]] = {guests: [] for guests in (0, 1, 6)}
        waits: dict[int, Times] = {guests: defaultdict(list) for guests in taps}
        # In turns, so that a busy moment slows them all alike.
        for guests in list(taps) * ROUNDS:
            stop = threading.Event()
            with ThreadPoolExecutor(guests + 1) as pool:
                jobs = [pool.submit(_practise, Visitor(server.port, link), stop, waits[guests]) for _ in range(guests)]
                try:
                    taps[guests] += _taps(host)
                finally:
                    stop.set()
            for job in jobs:
                job.result()
        print(f"Practice against three Experts; memory with their worker: {megabytes(server.process.pid):.0f} MB")
        for guests, times in taps.items():
            _report(f"a real table's tap, with {guests} practising", times)
        for name, times in waits[1].items():
            _report(f"{name}, with 1 practising", times)


if __name__ == "__main__":
    main()
