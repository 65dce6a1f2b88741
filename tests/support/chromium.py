"""The browser. Only the browser tests and the benchmarks need Playwright."""

import shutil
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserType, Playwright

from tests.support.serving import PLAIN_HTTP_NAME, WI_FI

PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


def launch_options(chromium: BrowserType) -> dict[str, Any]:
    """Playwright's own Chromium if it has one, or else the system's. It can resolve no outside name."""
    own = Path(chromium.executable_path).exists()
    names = ("chromium", "chromium-browser", "google-chrome")
    return {
        "executable_path": None if own else next(filter(None, map(shutil.which, names)), None),
        "args": [
            f"--host-resolver-rules=MAP {PLAIN_HTTP_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, "
            f"EXCLUDE {WI_FI}",
            "--no-proxy-server",
            "--disable-background-networking",
        ],
    }


def launch_chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(**launch_options(playwright.chromium))
