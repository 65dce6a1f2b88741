"""The real server, as a process of its own on loopback, and a page's event stream from it."""

import http.client
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any, Self

from tests.support import ROOT
from tests.support.visitor import Visitor

SCOREKEEPER = (sys.executable, "-m", "scorekeeper")
PLAIN_HTTP_NAME = "table.test"
"""Browsers treat 127.0.0.1 as secure, which would hide what a phone on plain http lacks."""
WI_FI = "127.0.0.2"
"""Stands for the address that phones use, and is still loopback."""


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
        environment = {
            **os.environ,
            "PYTHONUTF8": "1",
            "PYTHONDONTWRITEBYTECODE": "",
            "SCOREKEEPER_ALLOW_HOST": PLAIN_HTTP_NAME,
        }
        output = self._launch([*self._command, "--port", str(self.port)], environment)
        self.banner = ""
        while "Ctrl+C" not in self.banner and (line := output.readline()):
            self.banner += line
        address = re.search(r"127\.0\.0\.1:(\d+)", self.banner)
        if not address:
            raise RuntimeError(f"The server did not start: {self.banner}")
        self.port = int(address[1])
        link = re.search(r"/join/\S+", self.banner)
        self.host_path = link[0] if link else "/"

    def _launch(self, command: list[str], environment: dict[str, str]) -> IO[str]:
        """Starts the process, and returns its output."""
        self.process = subprocess.Popen(
            command, cwd=self._cwd, env=environment, stdout=subprocess.PIPE, encoding="utf-8"
        )
        assert self.process.stdout
        return self.process.stdout

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        if self.process.returncode is None:
            self.kill()


class EventStream:
    """What a page's `EventSource` holds: a connection of its own, with the visitor's cookie."""

    def __init__(self, visitor: Visitor, path: str, seconds_of_silence: float = 10) -> None:
        host, port = visitor.connection.host, visitor.connection.port
        self.connection = http.client.HTTPConnection(host, port, timeout=seconds_of_silence)
        self.connection.request("GET", path, headers={"Accept": "text/event-stream", "Cookie": visitor._cookie})
        self.response = self.connection.getresponse()

    def next_event(self) -> dict[str, str]:
        """Returns its fields, or none once the stream has ended."""
        fields = {}
        while line := self.response.readline().decode().strip():
            name, _, value = line.partition(": ")
            fields[name] = value
        return fields

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        """Returns the JSON of the next message that is not a ping."""
        while event := self.next_event():
            if "event" not in event:
                return json.loads(event["data"])
        raise StopIteration
