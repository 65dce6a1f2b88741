"""Serves a built site to this computer alone. Browsers trust that address as they do HTTPS."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from scorekeeper.engine.errors import ScorekeeperError


class _Files(SimpleHTTPRequestHandler):
    # Windows's registry can call a script plain text.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}  # noqa: RUF012

    def log_message(self, format: str, *args: object) -> None:
        """Nobody reads it."""


def preview_server(folder: Path, port: int) -> ThreadingHTTPServer:
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(_Files, directory=folder))
    except OSError as error:
        raise ScorekeeperError(f"Cannot serve on port {port}: {error.strerror}. Choose another with --port.") from None
