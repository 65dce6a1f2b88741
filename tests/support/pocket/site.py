"""A built site, on a plain static host on loopback."""

import json
import shutil
import subprocess
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from scorekeeper.pocket.builder.preview import preview_server
from scorekeeper.pocket.builder.site import RELEASE, write_site
from tests.support.serving import SCOREKEEPER


def build_site(folder: Path) -> Path:
    subprocess.run([*SCOREKEEPER, "pocket", "-o", folder], check=True, stdout=subprocess.DEVNULL)
    return folder


def listed_files(site: Path) -> dict[str, bytes]:
    return {name: (site / name).read_bytes() for name in json.loads((site / RELEASE).read_bytes())["files"]}


class Host:
    """Serves a copy of `site` from `top`, under `path`."""

    def __init__(self, site: Path, top: Path, path: str = "") -> None:
        self.top, self.folder, self.port = top, top / path, 0
        shutil.copytree(site, self.folder, dirs_exist_ok=True)
        self.start()
        self.url = f"http://127.0.0.1:{self.port}/{path}"

    def start(self) -> None:
        self._server = preview_server(self.top, self.port)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def publish(self, changed: Mapping[str, bytes]) -> None:
        """A new release, which differs in these files."""
        write_site(listed_files(self.folder) | dict(changed), self.folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.stop()
