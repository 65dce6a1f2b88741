"""Timing, and games to time things on."""

import random
import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import product

import psutil

from tests.support.visitor import ENDLESS, Reply, Visitor, nth_tap

REGULARS = ("Ann", "Ben", "Cal", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou")


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def medians(rounds: int, work: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """The jobs take turns, after one round to warm up, so that a busy moment slows them all alike."""
    times: dict[str, list[float]] = {name: [] for name in work}
    for _, (name, job) in product(range(rounds + 1), work.items()):
        times[name].append(milliseconds(job))
    return {name: statistics.median(taken[1:]) for name, taken in times.items()}


def first_draw(visitor: Visitor) -> float:
    """Milliseconds for the page of a new 15-hand game, asked for straight after its last entry.

    Earlier hands have been drawn, as at a table. That entry is a plain post, which draws nothing itself.
    """
    game = visitor.new_game(**ENDLESS)
    visitor.send_taps(game, [nth_tap(index) for index in range(74)])
    entered = visitor.post(f"{game}/tap", version=75, key=7)
    started = time.perf_counter()
    page = visitor.get(game)
    taken = 1000 * (time.perf_counter() - started)
    if (entered.status, page.status) != (303, 200) or "Hand 16" not in page.text:
        raise RuntimeError("The game page was not drawn.")
    return taken


def on_a_beat(every: float, seconds: float, work: Callable[[int], Reply]) -> list[float]:
    """Milliseconds for each beat, counted from when it was due. A failed request raises."""
    first = time.perf_counter() + random.uniform(0, every)
    times = []
    for beat in range(int(seconds / every)):
        due = first + beat * every
        time.sleep(max(0, due - time.perf_counter()))
        reply = work(beat)
        if reply.status not in (200, 303):
            raise RuntimeError(f"The server answered {reply.status}: {reply.text[:200]}")
        times.append(1000 * (time.perf_counter() - due))
    return times


def p95(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


def megabytes(pid: int) -> float:
    """Resident memory of a process and its workers."""
    return _sum_with_workers(pid, lambda process: process.memory_info().rss / 1e6)


def cpu_seconds(pid: int) -> float:
    """Of a process and its workers, finished or not."""

    def seconds(process: psutil.Process) -> float:
        times = process.cpu_times()
        return times.user + times.system + times.children_user + times.children_system

    return _sum_with_workers(pid, seconds)


def _sum_with_workers(pid: int, measure: Callable[[psutil.Process], float]) -> float:
    process = psutil.Process(pid)
    total = 0.0
    for each in (process, *process.children(recursive=True)):
        # A worker runs short-lived programs of its own while it looks for Pango.
        with suppress(psutil.NoSuchProcess):
            total += measure(each)
    return total


@dataclass(frozen=True)
class Usage:
    cores: float
    peak_megabytes: float

    def __str__(self) -> str:
        return f"{self.cores:.2f} of a core and at most {self.peak_megabytes:.0f} MB, PDF worker included"


def usage_during(pid: int, jobs: Sequence[Future[list[float]]]) -> Usage:
    """Returns what a server and its workers use from now until the jobs are done."""
    started = time.perf_counter()
    cpu_before = cpu_seconds(pid)
    peak = 0.0
    while not all(job.done() for job in jobs):
        time.sleep(0.5)
        peak = max(peak, megabytes(pid))
    return Usage((cpu_seconds(pid) - cpu_before) / (time.perf_counter() - started), peak)


def played_record(seed: int, hands: int) -> str:
    """A finished game among regulars, with a Nil in about one hand in five."""
    rng = random.Random(seed)
    lines = [f"Title: Game {seed}", f"Date: {date(2020, 1, 1) + timedelta(seed // 4)}"]
    lines += [f"Players: {', '.join(rng.sample(REGULARS, 4))}", f"Rule: hands = {hands}"]
    lines += ["Rule: target = off", "Rule: floor = off"]
    for number in range(1, hands + 1):
        winners = rng.choices(range(4), k=13)
        took = [winners.count(seat) for seat in range(4)]
        bids = [
            "nil" if tricks < 2 and rng.random() < 0.4 else max(1, tricks + rng.choice((-1, -1, 0, 1)))
            for tricks in took
        ]
        lines += [f"Hand {number}", f"Bids: {' '.join(map(str, bids))}", f"Took: {' '.join(map(str, took))}"]
    return "\n".join(lines)
