"""A real server, a plain HTTP visitor and a browser, for the benchmarks and the tests alike."""

import http.client
import json
import os
import re
import secrets
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlencode

from playwright.sync_api import Browser, Playwright

ROOT = Path(__file__).parent.parent
SCOREKEEPER = (sys.executable, "-m", "scorekeeper")
PLAIN_HTTP_NAME = "table.test"
"""Browsers treat 127.0.0.1 as secure, which would hide what a phone on plain http lacks."""
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


class Server:
    def __init__(
        self, data: Path, *options: str, port: int = 0, program: Sequence[str] = SCOREKEEPER, cwd: Path = ROOT
    ) -> None:
        self._command = [*program, "serve", "--host", "127.0.0.1", "--no-browser", "--data", str(data), *options]
        self._cwd = cwd
        self.port = port
        self.start()

    def start(self) -> None:
        """Also after a kill, on the same port."""
        self.process = subprocess.Popen(
            [*self._command, "--port", str(self.port)],
            cwd=self._cwd,
            env={
                **os.environ,
                "PYTHONUTF8": "1",
                "PYTHONDONTWRITEBYTECODE": "",
                "SCOREKEEPER_ALLOW_HOST": PLAIN_HTTP_NAME,
            },
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        assert self.process.stdout
        self.banner = ""
        while "Ctrl+C" not in self.banner and (line := self.process.stdout.readline()):
            self.banner += line
        address = re.search(r"127\.0\.0\.1:(\d+)", self.banner)
        if not address:
            raise RuntimeError(f"The server did not start: {self.banner}")
        self.port = int(address[1])
        link = re.search(r"/join/\S+", self.banner)
        self.host_path = link[0] if link else "/"

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        if self.process.returncode is None:
            self.kill()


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

    def __init__(self, port: int, link: str = "/") -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        self._cookie = self._csrf = ""
        self.landed = self.get(link).location

    def get(self, path: str) -> Reply:
        return self._request("GET", path, None)

    def post(self, path: str, **fields: object) -> Reply:
        if not self._csrf:
            self.get("/coach")
        return self._request("POST", path, urlencode({"csrf_token": self._csrf, **fields}))

    def new_game(self, **fields: object) -> str:
        return self.post("/games/new", nonce=secrets.token_hex(8), **fields).location

    def send_taps(self, game: str, version: int, taps: Sequence[Mapping[str, object]]) -> Reply:
        return self.post(f"{game}/taps", version=version, taps=json.dumps(taps))

    def _request(self, method: str, path: str, body: str | None) -> Reply:
        headers = {"Cookie": self._cookie, "Content-Type": "application/x-www-form-urlencoded"}
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        reply = Reply(response.status, response.read(), response.getheader("Location", ""))
        self._cookie = response.getheader("Set-Cookie", self._cookie).partition(";")[0]
        if not self._csrf and (token := re.search(rb'name="csrf_token" value="([^"]+)"', reply.body)):
            self._csrf = token[1].decode()
        return reply


def nth_tap(index: int) -> dict[str, object]:
    """Tap number `index` (from 0) of an endless standard game in which the last seat dealt first."""
    hand, step = divmod(index, 5)
    if step == 4:
        return {"id": f"t{index}", "hand": hand + 1, "kind": "tricks", "seats": [0, 2], "key": str(6 + hand % 2)}
    return {"id": f"t{index}", "hand": hand + 1, "kind": "bid", "seats": [(hand + step) % 4], "key": "3"}


ENDLESS = {"editing": "standard", "rule.target": "", "rule.floor": ""}


def launch_chromium(playwright: Playwright) -> Browser:
    """Playwright's own Chromium if it has one, or else the system's. It can resolve no outside name."""
    own = Path(playwright.chromium.executable_path).exists()
    names = ("chromium", "chromium-browser", "google-chrome")
    return playwright.chromium.launch(
        executable_path=None if own else next(filter(None, map(shutil.which, names)), None),
        args=[
            f"--host-resolver-rules=MAP {PLAIN_HTTP_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--no-proxy-server",
            "--disable-background-networking",
        ],
    )
