"""The real Caddy with the shipped Caddyfile, on loopback, under a certificate of its own making."""

import http.client
import os
import re
import socket
import ssl
import subprocess
import time
from pathlib import Path
from typing import Self

from tests.support import ROOT
from tests.support.hosted import free_port

DEPLOY = ROOT / "deploy"
_PATIENCE_SECONDS = 60
# So that it asks nobody for a certificate, installs none, and listens on one loopback port.
_ON_LOOPBACK = """
admin unix/admin.socket
local_certs
skip_install_trust
default_bind 127.0.0.1
auto_https disable_redirects
"""


def hosting_path() -> str:
    """A PATH on which the programs that scripts/test.py installed come first."""
    return os.pathsep.join([str(ROOT / ".venv/hosting/bin"), os.environ.get("PATH", os.defpath)])


def _service_environment() -> dict[str, str]:
    """What systemd would set for Caddy, such as its memory settings."""
    unit = (DEPLOY / "caddy.conf").read_text("utf-8")
    return dict(re.findall(r"(?m)^Environment=(\w+)=(.*)$", unit))


class Caddy:
    """Start the app with `--public-url` set to `url`, on `app_port`, before or after this.

    `servers` is a file to use in place of deploy/servers.caddy.
    """

    def __init__(self, folder: Path, app_port: int, servers: Path = DEPLOY / "servers.caddy") -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.root_certificate = folder / "caddy/pki/authorities/local/root.crt"
        self.log = folder / "caddy.log"
        self._folder = folder
        self._environment = {
            **os.environ,
            **_service_environment(),
            "PATH": hosting_path(),
            "XDG_CONFIG_HOME": str(folder),
            "XDG_DATA_HOME": str(folder),
            "SCOREKEEPER_URL": self.url,
            "SCOREKEEPER_APP": f"127.0.0.1:{app_port}",
            "SCOREKEEPER_SERVERS": str(servers),
            "SCOREKEEPER_CADDY_OPTIONS": _ON_LOOPBACK,
        }
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self._command("run"), cwd=folder, env=self._environment, stdout=log, stderr=log
            )
        self.tls = self._wait_for_https()

    def _command(self, verb: str) -> list[str]:
        return ["caddy", verb, "--config", str(DEPLOY / "Caddyfile")]

    def _wait_for_https(self) -> ssl.SSLContext:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                tls = ssl.create_default_context(cafile=self.root_certificate)
                with socket.create_connection(("127.0.0.1", self.port), _PATIENCE_SECONDS) as plain:
                    tls.wrap_socket(plain, server_hostname="127.0.0.1").close()
                return tls
            except OSError:
                time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"Caddy did not start: {self.log.read_text('utf-8')}")

    def connect(self, source: str = "127.0.0.1") -> http.client.HTTPSConnection:
        """A connection that checks the certificate. Another loopback `source` stands for another visitor's address."""
        return http.client.HTTPSConnection(
            "127.0.0.1", self.port, timeout=_PATIENCE_SECONDS, source_address=(source, 0), context=self.tls
        )

    def reload(self) -> None:
        subprocess.run(
            self._command("reload"), cwd=self._folder, env=self._environment, check=True, capture_output=True
        )

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.stop()
