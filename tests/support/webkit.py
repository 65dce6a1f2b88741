"""WebKitGTK, the nearest thing to Safari that runs on Linux, on a virtual screen of its own."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from selenium.webdriver import Proxy, Remote, WebKitGTKOptions
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 60
# The pipe closes even when the tests are killed, and the whole process group goes with it.
_UNTIL_STDIN_CLOSES = '{ "$@"; kill 0; } & read -r _; kill 0'


@contextmanager
def _running(*command: str, **environment: str) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        ["sh", "-c", _UNTIL_STDIN_CLOSES, "sh", *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **environment},
        start_new_session=True,
        text=True,
    ) as process:
        yield process


def _driver_port(shell: psutil.Process) -> int | None:
    for child in shell.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if child.name() == "WebKitWebDriver":
                return next((listening.laddr.port for listening in child.net_connections("tcp")), None)
    return None


@contextmanager
def webkit_driver(home: Path) -> Iterator[str]:
    """Gives the driver's address. The system picks the screen's number and the port, so that workers cannot clash."""
    with _running("Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp", "-noreset") as screen:
        assert screen.stdout
        number = screen.stdout.readline().strip()
        assert number, "Xvfb did not start."
        environment = {
            "DISPLAY": f":{number}",
            "GDK_BACKEND": "x11",
            "HOME": str(home),
            **{f"XDG_{kind}_HOME": str(home / kind) for kind in ("CACHE", "CONFIG", "DATA")},
            # There is no graphics card.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with _running("dbus-run-session", "WebKitWebDriver", "--host=127.0.0.1", "--port=0", **environment) as driver:
            port = WebDriverWait(psutil.Process(driver.pid), PATIENCE_SECONDS, 0.05).until(_driver_port)
            yield f"http://127.0.0.1:{port}"


def open_webkit(driver: str, proxy_port: int | None = None) -> Remote:
    """A proxy to the server lets it use a name that is not a secure context, and reach nothing else."""
    options = WebKitGTKOptions()
    if proxy_port:
        options.proxy = Proxy({"httpProxy": f"127.0.0.1:{proxy_port}"})
    return Remote(RemoteConnection(client_config=ClientConfig(driver)), options=options)
