"""Where the server listens, the names it answers to, and the addresses that phones can use."""

import ipaddress
import socket
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from scorekeeper.engine.errors import ScorekeeperError

from .adapters import likeliest_addresses

EVERY_ADDRESS = "0.0.0.0"


@dataclass(frozen=True)
class Network:
    host: str = "127.0.0.1"
    needs_links: bool = False
    names: frozenset[str] = frozenset()
    public_url: str | None = None
    let_in_at: frozenset[str] | None = None
    """The addresses that this computer had when the switch let phones in. None where there is no such limit."""

    @classmethod
    def choose(cls, host: str | None, lan: bool, names: tuple[str, ...], public_url: str | None) -> "Network":
        host = host or (EVERY_ADDRESS if lan else cls.host)
        if public_url:
            parts = urlsplit(public_url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
                raise ScorekeeperError("--public-url must be an address with no path, like https://spades.example.org")
            names = (*names, parts.hostname)
            public_url = public_url.rstrip("/")
        needs_links = lan or bool(public_url) or not is_loopback(host)
        if needs_links:
            # A router may add its own ending, such as .lan, while phones still find the computer under .local.
            own = socket.gethostname()
            short = own.partition(".")[0]
            names = (*names, host, own, short, f"{short}.local")
        return cls(host, needs_links, frozenset(name.lower() for name in names), public_url)

    @property
    def is_https(self) -> bool:
        return (self.public_url or "").startswith("https:")

    @property
    def is_everywhere(self) -> bool:
        return self.host in (EVERY_ADDRESS, "::")

    def answers_to(self, host_header: str) -> bool:
        """A web page can rebind only a name of its own to this computer, never an address."""
        try:
            name = (urlsplit(f"//{host_header}").hostname or "").rstrip(".")
        except ValueError:
            return False
        return name in self.names or is_loopback(name) or (self.needs_links and _address(name) is not None)

    def own_address(self, port: int) -> str:
        return _url({EVERY_ADDRESS: "127.0.0.1", "::": "::1"}.get(self.host, self.host), port)

    def as_it_is_now(self) -> "Network":
        """The same, for the networks that this computer is on now and no other."""
        return replace(self, let_in_at=frozenset(self._addresses_now()))

    def open_addresses(self) -> list[str]:
        """Those that phones may use, the likeliest first. Empty on no network, and on a new one."""
        addresses = self._addresses_now()
        if self.let_in_at is None:
            return addresses
        # A virtual adapter keeps its address wherever the laptop goes, so only the likeliest says where it is.
        if not self.let_in_at.intersection(addresses[:1]):
            return []
        return [address for address in addresses if address in self.let_in_at]

    def phone_addresses(self, port: int) -> list[str]:
        if self.public_url:
            return [self.public_url]
        return [_url(address, port) for address in self.open_addresses()]

    def _addresses_now(self) -> list[str]:
        return likeliest_addresses() if self.is_everywhere else [self.host]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name.lower() == "localhost"
