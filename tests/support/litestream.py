"""S3-style storage on loopback, and `scorekeeper replica` with the real Litestream and rclone."""

import os
import socket
import subprocess
import time
from pathlib import Path
from typing import Self

from tests.support import ROOT
from tests.support.caddy import DEPLOY, hosting_path
from tests.support.hosted import free_port
from tests.support.serving import SCOREKEEPER

_PATIENCE_SECONDS = 60


def _shipped_settings() -> dict[str, str]:
    settings = {}
    for line in (DEPLOY / "replica.env").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            name, _, value = line.partition("=")
            settings[name] = value
    return settings


class Storage:
    """rclone's S3 server. `folder` holds the copies as plain files."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._port = free_port()
        self.environment = {
            **os.environ,
            **_shipped_settings(),
            "PATH": hosting_path(),
            "REPLICA_ENDPOINT": f"http://127.0.0.1:{self._port}",
            "REPLICA_KEY_ID": "dummy-id",
            "REPLICA_SECRET": "dummy-secret",
        }
        self.folder = root / self.environment["REPLICA_PATH"]
        self.folder.mkdir(parents=True)
        self.start()

    def start(self) -> None:
        options = ["--addr", f"127.0.0.1:{self._port}", "--auth-key", "dummy-id,dummy-secret", "--config", os.devnull]
        self.process = subprocess.Popen(
            ["rclone", "serve", "s3", self._root, *options], env=self.environment, stderr=subprocess.DEVNULL
        )
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self._port)).close()
                return
            except OSError:
                time.sleep(0.02)
        self.stop()
        raise RuntimeError("rclone did not serve S3. That needs version 1.65 or newer.")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def groups(self) -> list[str]:
        """The group of each stored file."""
        return sorted(path.relative_to(self.folder).parts[0] for path in self.folder.rglob("*.ltx"))

    def replica(self, data: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [*SCOREKEEPER, "replica", *arguments, "--data", str(data)]
        return subprocess.run(command, cwd=ROOT, env=self.environment, capture_output=True, encoding="utf-8")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.stop()
