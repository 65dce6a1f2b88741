"""The largest tournament: a hall of phones, the time that a draw takes, and kills in the middle of one."""

import json
import random
import re
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.support.kills import kill_while_drawing
from tests.support.serving import Server
from tests.support.visitor import Reply, Visitor, nth_tap

from .measuring import megabytes, milliseconds, on_a_beat, p95

TEAMS, TABLES, PHONES_AT_A_TABLE = 128, 64, 4
QUICKEST, SLOWEST = 50, 100
"""The seconds in which a table makes its entries. That is over twelve entries a second while all are playing."""
_POLL_MS = 900
_HEAD_START, _TAPS_TO_WIN, _AGREEMENTS = 28, 40, 2
"""Every table finishes its game, so the next round is drawn under the load."""


class Phone:
    """It polls as the page's script does, and fetches the page again whenever that has changed."""

    def __init__(self, port: int, link: str) -> None:
        self.visitor, self._mark = Visitor(port, link), ""
        self.open(self.visitor.landed)

    def open(self, path: str) -> Reply:
        reply = self.visitor.get(path)
        if reply.location:
            return self.open(reply.location)
        self.page, self._polled = (
            re.findall(f'data-{name}-url="([^"]+)', reply.text)[0] for name in ("live", "version")
        )
        self._mark = re.findall(r'data-mark="([^"]+)', reply.text)[0]
        self.seconds = int(next(iter(re.findall(r'data-poll-ms="(\d+)', reply.text)), _POLL_MS)) / 1000
        return reply

    def poll(self, beat: int) -> Reply:
        reply = self.visitor.get(self._polled)
        if reply.status != 200 or reply.json["mark"] == self._mark:
            return reply
        self._mark = reply.json["mark"]
        return self.visitor.get(self.page, in_the_background=True)


class Table:
    """The hand that taps: bids and tricks, and then both teams' agreement."""

    def __init__(self, port: int, link: str, done: Counter[str]) -> None:
        self._phone, self._done = Phone(port, link), done
        receipt = self._phone.visitor.send_taps(self._phone.page, 1, [_tap(index) for index in range(_HEAD_START)])
        self._taps, self._version, self._agreed = _HEAD_START, receipt.json["version"], 0

    def enter(self, beat: int) -> Reply:
        visitor, game = self._phone.visitor, self._phone.page
        if self._taps < _TAPS_TO_WIN:
            taps = json.dumps([_tap(self._taps)])
            reply = visitor.post(f"{game}/taps", version=self._version, taps=taps, parts=1)
            if reply.json["done"] != 1:
                raise RuntimeError("An entry was not saved.")
            self._taps, self._version = self._taps + 1, reply.json["version"]
            self._done.update(["taps"])
            return reply
        reply = visitor.post(f"{game}/agree", version=self._version, team=self._agreed)
        if reply.status == 303:
            self._agreed += 1
            self._done.update(["agreements"])
        return visitor.get(game) if reply.status == 303 else reply


def _tap(index: int) -> dict[str, object]:
    """The first team makes seven in each hand."""
    tap = nth_tap(index)
    return tap | {"key": "7" if tap["kind"] == "tricks" else "4" if tap["seats"] == [0] else "3"}


def _link(host: Visitor, event: str, table: int) -> str:
    link: str = re.findall(r"/join/[\w-]+", host.get(f"{event}/share?table={table}").text)[0]
    return link


def hall() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), "--lan") as server:
        host, done = Visitor(server.port, server.host_path), Counter[str]()
        event = host.new_event(TEAMS, format="games then knockout", rounds=5, top=8)
        host.post(f"{event}/clock", do="start", minutes=40)
        watch, *links = (_link(host, event, table) for table in range(TABLES + 1))
        tables = [Table(server.port, link, done) for link in links]
        # At each table, three phones came in by its code and one by the watch link.
        phones = [Phone(server.port, each) for link in links for each in [link] * (PHONES_AT_A_TABLE - 1) + [watch]]
        screens = [Phone(server.port, watch), Phone(server.port, watch)]
        screens[0].open(f"{event}/tv")
        screens[1].open(f"{event}?show=standings")
        to_make = _TAPS_TO_WIN - _HEAD_START + _AGREEMENTS
        paces = [(QUICKEST + (SLOWEST - QUICKEST) * number / TABLES) / to_make for number in range(TABLES)]
        with ThreadPoolExecutor(len(phones) + len(screens) + TABLES + 1) as pool:
            polls = [pool.submit(on_a_beat, phone.seconds, SLOWEST + 5, phone.poll) for phone in (*phones, *screens)]
            entries = [
                pool.submit(on_a_beat, pace, pace * (to_make + 0.5), table.enter)
                for table, pace in zip(tables, paces, strict=True)
            ]
            prints = pool.submit(on_a_beat, QUICKEST, SLOWEST, lambda beat: host.get(f"{event}/slips.pdf"))
            memory = 0.0
            while not all(job.done() for job in polls):
                time.sleep(1)
                memory = max(memory, megabytes(server.process.pid))
        entered, polled = ([taken for job in jobs for taken in job.result()] for jobs in (entries, polls))
        if "Round 2 of 5" not in Visitor(server.port, watch).get(event).text:
            raise RuntimeError("The second round was not drawn.")
        print(f"{TEAMS} teams, {TABLES} tables, {len(phones)} phones and {len(screens)} screens, with no errors")
        print(
            f"  {done['taps']} taps, {done['agreements']} agreements, {len(polled)} polls, {len(prints.result())} PDFs"
        )
        median = statistics.median(entered)
        print(f"  entry median {median:.0f} ms, p95 {p95(entered):.0f} ms, worst {max(entered):.0f} ms")
        print(f"  poll p95 {p95(polled):.0f} ms; peak memory, PDF worker included: {memory:.0f} MB")


def draws(rounds: int = 12) -> None:
    """The request that saves a round's last slip also ranks the teams, draws the next round and stores it."""
    rng = random.Random(1)
    for teams in (TEAMS, TEAMS - 1):
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
            host, times = Visitor(server.port), []
            event = host.new_event(teams, format="games", rounds=rounds)
            for _ in range(rounds - 1):
                for match in host.matches_at_tables(event):
                    scores = rng.sample([rng.randrange(500, 600), rng.randrange(500)], 2)
                    taken = milliseconds(partial(host.post, match, score0=scores[0], score1=scores[1]))
                times.append(taken)
            if f"Round {rounds} of {rounds}" not in host.get(event).text:
                raise RuntimeError("A round was not drawn.")
            print(f"Swiss draws for {teams}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


def main() -> None:
    hall()
    draws()
    with tempfile.TemporaryDirectory() as folder:
        tally = kill_while_drawing(Path(folder), 40, TEAMS)
    print(f"40 kills in a draw: {tally['whole']} whole rounds, {tally['none']} not begun, {tally['broken']} broken")


if __name__ == "__main__":
    main()
