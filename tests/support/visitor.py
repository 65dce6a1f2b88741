"""A phone without a browser: plain HTTP, and the taps of an endless game."""

import html
import http.client
import json
import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    location: str

    @property
    def text(self) -> str:
        return self.body.decode()

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Visitor:
    """Keeps one connection and one cookie, as a phone does."""

    root = ""

    def __init__(self, port: int, link: str = "/", address: str = "127.0.0.1") -> None:
        self.connection = http.client.HTTPConnection(address, port, timeout=30)
        self._cookie = self._csrf = ""
        self.landed = self.get(link).location

    def get(self, path: str, *, in_the_background: bool = False) -> Reply:
        return self._request("GET", path, None, {"X-Background": "1"} if in_the_background else {})

    def post(self, path: str, **fields: object) -> Reply:
        return self._request("POST", path, self._form(fields), {})

    def new_game(self, **fields: object) -> str:
        return self.post(f"{self.root}/games/new", nonce=secrets.token_hex(8), **fields).location

    def new_event(self, teams: int, **fields: object) -> str:
        """Sets it up and starts it."""
        names = "\n".join(f"Team {number}: North {number}, South {number}" for number in range(1, teams + 1))
        event = self.post(
            f"{self.root}/events/new", nonce=secrets.token_hex(8), teams=names, do="save", **fields
        ).location
        self.post(f"{event}/start")
        return event

    def matches_at_tables(self, event: str) -> list[str]:
        return re.findall(r'href="([^"]+/matches/\w+)"', self.get(event).text)

    def links(self, game: str) -> dict[str, str]:
        """The game's own links by role, as its Share page shows them."""
        return dict(re.findall(r'id="link-(\w+)">\w+://[^/]+([^<]+)', self.get(f"{game}/share").text))

    def send_taps(self, game: str, taps: Sequence[Mapping[str, object]]) -> Reply:
        return self._request("POST", f"{game}/taps", self._form({"outbox": outbox_of(taps)}), {"X-Background": "1"})

    def _form(self, fields: Mapping[str, object]) -> str:
        if not self._csrf:
            self.get(f"{self.root}/coach")
        return urlencode({"csrf_token": self._csrf, **fields})

    def _request(self, method: str, path: str, body: str | None, more: Mapping[str, str]) -> Reply:
        headers = {"Cookie": self._cookie, "Content-Type": "application/x-www-form-urlencoded", **more}
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        reply = Reply(response.status, response.read(), response.getheader("Location", ""))
        if reply.status == 500:
            raise RuntimeError(f"{path} crashed.")
        for cookie in response.headers.get_all("Set-Cookie", []):
            if cookie.startswith("scorekeeper"):
                self._cookie = cookie.partition(";")[0]
                break  # A new group's own comes before the front page's.
        if not self._csrf and (token := re.search(rb'name="csrf_token" value="([^"]+)"', reply.body)):
            self._csrf = token[1].decode()
        return reply


def nth_tap(index: int) -> dict[str, object]:
    """Tap number `index` (from 0) of an endless standard game in which the last seat dealt first."""
    hand, step = divmod(index, 5)
    return taps_of_hand(hand + 1, f"3333{6 + hand % 2}", "t")[step]


def taps_of_hand(number: int, keys: str, phone: str) -> list[dict[str, object]]:
    """The taps of a hand of that game with up to five keys of one digit, as static/js/keypad.js makes them."""
    taps: list[dict[str, object]] = []
    figures: dict[str, str] = {}
    for step, key in enumerate(keys):
        kind, seats = ("tricks", [0, 2]) if step == 4 else ("bid", [(number - 1 + step) % 4])
        after = figures | {f"{kind}:{','.join(map(str, seats))}": key}
        ask = {"hand": number, "known": "", "ahead": number, "kind": kind, "seats": seats}
        taps.append({"id": f"{phone}{5 * (number - 1) + step}", **ask, "key": key, "before": figures, "after": after})
        figures = after
    return taps


def outbox_of(taps: Sequence[Mapping[str, object]]) -> str:
    """What a phone posts as `outbox`. Names that are not the game's leave each figure with its seat."""
    return json.dumps({"players": ["1", "2", "3", "4"], "taps": taps})


def choice_in(question: str, label: str) -> str:
    """What a phone posts as `choice` when the question's button with this label is pressed."""
    return html.unescape(re.findall(rf'data-choice="([^"]*)">{label}', question)[0])


ENDLESS = {"editing": "standard", "rule.target": "", "rule.floor": ""}
