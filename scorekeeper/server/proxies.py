"""Tells a request that a proxy passed on from one that was made at this computer."""

import os
import sys
from pathlib import Path
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

from .network import is_loopback

_HEADERS_OF_PROXIES = ("HTTP_FORWARDED", "HTTP_X_FORWARDED_", "HTTP_X_REAL_IP", "HTTP_VIA")
_ROOT = 0


def is_forwarded(environ: WSGIEnvironment) -> bool:
    """A plain nginx adds no header. Before 1.29.7 it speaks HTTP/1.0; after that, only its account gives it away."""
    return (
        any(name.startswith(_HEADERS_OF_PROXIES) for name in environ)
        or environ["SERVER_PROTOCOL"] == "HTTP/1.0"
        or not _asks_for_this_computer(environ)
        or _comes_from_another_account(environ)
    )


def _asks_for_this_computer(environ: WSGIEnvironment) -> bool:
    try:
        asked = urlsplit(f"//{environ.get('HTTP_HOST', '')}")
        return is_loopback(asked.hostname or "") and asked.port in (None, int(environ["SERVER_PORT"]))
    except ValueError:
        return False


def _comes_from_another_account(environ: WSGIEnvironment) -> bool:
    """Only Linux says whose a connection is. Root could read the games anyway."""
    if sys.platform != "linux":
        return False
    connections = Path("/proc/net/tcp6" if ":" in environ["REMOTE_ADDR"] else "/proc/net/tcp")
    if not os.access(connections, os.R_OK):
        return False
    their_port = f":{int(environ['REMOTE_PORT']):04X}"
    our_port = f":{int(environ['SERVER_PORT']):04X}"
    for line in connections.read_text().splitlines()[1:]:
        _, source, destination, _, _, _, _, account, *_ = line.split()
        if source.endswith(their_port) and destination.endswith(our_port) and int(account) not in (_ROOT, os.getuid()):
            return True
    return False
