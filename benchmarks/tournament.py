"""The largest tournament: a hall of phones, the time that a draw takes, and kills in the middle of one."""

import random
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path

from tests.support.kills import kill_while_drawing
from tests.support.serving import Server
from tests.support.visitor import Reply, Visitor, taps_of_hand

from .measuring import milliseconds, on_a_beat, p95, usage_during
from .phones import OpenPage

TEAMS = 128
TABLES = 64
PHONES_AT_A_TABLE = 4
_HEAD_START = 28
_TAPS_TO_WIN = 40
_ENTRIES = _TAPS_TO_WIN - _HEAD_START + 2
"""Every table finishes its game and both teams agree to it, so the next round is drawn under the load."""
_SECONDS_TO_CATCH_UP = 5


class Scorer:
    """The hand that taps at one table: bids and tricks, and then both teams' agreement."""

    def __init__(self, port: int, link: str) -> None:
        self._visitor = Visitor(port, link)
        self._game = self._visitor.get(self._visitor.landed).location
        self._visitor.send_taps(self._game, [_tap(index) for index in range(_HEAD_START)])
        self._page = ""
        self.finished_at = 0.0

    def enter(self, beat: int) -> Reply:
        index = _HEAD_START + beat
        if index >= _TAPS_TO_WIN:
            return self._agree(team=index - _TAPS_TO_WIN)
        reply = self._visitor.send_taps(self._game, [_tap(index)])
        if reply.json["clash"]:
            raise RuntimeError("An entry was not saved.")
        self._page = reply.json["page"]
        return reply

    def _agree(self, team: int) -> Reply:
        version = re.findall(r'name="version" value="(\d+)"', self._page)[0]
        reply = self._visitor.post(f"{self._game}/agree", version=version, team=team)
        if reply.status == 303:
            reply = self._visitor.get(self._game)
        self.finished_at = time.perf_counter()
        return reply


def _tap(index: int) -> dict[str, object]:
    """The first team makes seven in each hand."""
    hand, step = divmod(index, 5)
    bids = "".join("4" if (hand + turn) % 4 == 0 else "3" for turn in range(4))
    return taps_of_hand(hand + 1, f"{bids}7", "t")[step]


def _link(host: Visitor, event: str, table: int) -> str:
    link: str = re.findall(r"/join/[\w-]+", host.get(f"{event}/share?table={table}").text)[0]
    return link


def _open_pages(port: int, event: str, watch: str, table_links: list[str]) -> list[OpenPage]:
    """At each table, three phones came in by its code and one by the watch link. The hall has two screens."""
    pages = [OpenPage(port, watch, f"{event}/tv"), OpenPage(port, watch, f"{event}?show=standings")]
    for link in table_links:
        pages += [OpenPage(port, link) for _ in range(PHONES_AT_A_TABLE - 1)]
        pages.append(OpenPage(port, watch))
    return pages


def hall(quickest: float, slowest: float) -> None:
    """The tables take from `quickest` to `slowest` seconds over their entries."""
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), "--lan") as server:
        host = Visitor(server.port, server.host_path)
        event = host.new_event(TEAMS, format="games then knockout", rounds=5, top=8)
        host.post(f"{event}/clock", do="start", minutes=40)
        watch, *links = (_link(host, event, table) for table in range(TABLES + 1))
        scorers = [Scorer(server.port, link) for link in links]
        pages = _open_pages(server.port, event, watch, links)
        with ThreadPoolExecutor(TABLES + 1) as pool:
            entries = []
            for number, scorer in enumerate(scorers):
                pace = (quickest + (slowest - quickest) * number / TABLES) / _ENTRIES
                entries.append(pool.submit(on_a_beat, pace, pace * (_ENTRIES + 0.5), scorer.enter))
            prints = pool.submit(on_a_beat, quickest, slowest, lambda beat: host.get(f"{event}/slips.pdf"))
            usage = usage_during(server.process.pid, entries)
        time.sleep(_SECONDS_TO_CATCH_UP)
        entered = list(chain.from_iterable(job.result() for job in entries))
        fetched = list(chain.from_iterable(page.fetch_times() for page in pages))
        if "Round 2 of 5" not in Visitor(server.port, watch).get(event).text:
            raise RuntimeError("The second round was not drawn.")
        ends = [scorer.finished_at for scorer in scorers]
        median = statistics.median(entered)
        print(f"{TABLES} tables that finished within {max(ends) - min(ends):.1f} s, and {len(pages)} open pages")
        print(f"  {len(entered)} entries, {len(fetched)} redraws and {len(prints.result())} PDFs, with no errors")
        print(f"  entry median {median:.0f} ms, p95 {p95(entered):.0f} ms, worst {max(entered):.0f} ms")
        print(f"  redraw p95 {p95(fetched):.0f} ms; {usage}")


def halls() -> None:
    """Tables that finish one by one, and then all at once. Both make over twelve entries a second."""
    hall(50, 100)
    hall(70, 70)


def draws(rounds: int = 12) -> None:
    for teams in (TEAMS, TEAMS - 1):
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
            host = Visitor(server.port)
            times = _later_draws(host, host.new_event(teams, format="games", rounds=rounds), rounds)
            print(f"Swiss draws for {teams}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


def mixer_draws(rounds: int = 12) -> None:
    """For the largest club night, the largest whist design, and sizes that have to plan ahead."""
    for people in (TEAMS, TEAMS - 1, 24, 14, 31):
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
            host = Visitor(server.port)
            names = "\n".join(f"Player {number}" for number in range(people))
            host.get("/events/club-night")
            began = time.perf_counter()
            event = host.post("/events/club-night", guests=names, rounds=rounds, ends="target", target=500).location
            times = [1000 * (time.perf_counter() - began), *_later_draws(host, event, rounds)]
            print(f"Mixer draws for {people}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


def _later_draws(host: Visitor, event: str, rounds: int) -> list[float]:
    """Times the request that saves each round's last slip. It also draws the next round, and stores it."""
    rng = random.Random(1)
    times = []
    for _ in range(rounds - 1):
        for match in host.matches_at_tables(event):
            scores = rng.sample([rng.randrange(500, 600), rng.randrange(500)], 2)
            taken = milliseconds(partial(host.post, match, score0=scores[0], score1=scores[1]))
        times.append(taken)
    if f"Round {rounds} of {rounds}" not in host.get(event).text:
        raise RuntimeError("A round was not drawn.")
    return times


def main() -> None:
    halls()
    draws()
    mixer_draws()
    with tempfile.TemporaryDirectory() as folder:
        tally = kill_while_drawing(Path(folder), 40, TEAMS)
    print(f"40 kills in a draw: {tally['whole']} whole rounds, {tally['none']} not begun, {tally['broken']} broken")


if __name__ == "__main__":
    main()
