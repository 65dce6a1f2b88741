"""A real host of many groups, as a process of its own on loopback, and a phone without a browser in one of them."""

import re
import socket
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from tests.support import ROOT
from tests.support.forked import ForkedServer
from tests.support.serving import SCOREKEEPER, Server
from tests.support.visitor import Visitor


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port: int = taken.getsockname()[1]
        return port


class HostServer(Server):
    def __init__(self, data: Path, *options: str, port: int = 0, public_url: str = "") -> None:
        self.data = data
        self.port = port or free_port()
        self.url = public_url or f"http://127.0.0.1:{self.port}"
        self._command = [*SCOREKEEPER, "host", "--public-url", self.url, "--data", str(data), *options]
        self._cwd = ROOT
        self.start()


class ForkedHost(HostServer, ForkedServer):
    """Quicker to start. Use `HostServer` to test starting and stopping."""


class GroupVisitor(Visitor):
    """Is in one group at a time, whose addresses start with `root`."""

    def __init__(self, port: int, link: str = "/", address: str = "127.0.0.1") -> None:
        super().__init__(port, link, address)
        if self.landed:
            self.root = _root_of(link)
            self.landed = parse_qs(urlsplit(self.landed).query)["to"][0]

    def new_group(self, **fields: object) -> str:
        """Starts a game from the front page, and returns its address."""
        self.root = self._csrf = self._cookie = ""
        self.get("/games/new")
        game = self.new_game(**fields)
        self.root = _root_of(game)
        self._csrf = ""
        return game

    def group_links(self) -> dict[str, str]:
        """The paths of the owner's, the member's and the watch link, as the owner's pages show them."""
        pages = self.get(f"{self.root}/group/invite").text + self.get(f"{self.root}/group/recovery").text
        return dict(re.findall(r'id="link-(\w+)">[^<]*(/g/\w+/join/[^<]+)', pages))


def _root_of(path: str) -> str:
    root: str = re.findall(r"^/g/\w+", path)[0]
    return root
