"""Installs what the tests need, then runs them.

With --quick, it leaves out the tests that need a browser. Other arguments go to pytest.
"""

import ctypes.util
import os
import shutil
import sys

import bootstrap
from bootstrap import PYTHON, succeeds

_FONTS = ("P052", "Liberation Sans", "DejaVu Serif", "DejaVu Sans", "DejaVu Sans Mono")
_WITHOUT_BROWSERS = ("--ignore=tests/browser", "--ignore=tests/webkit")
_MOST_PROCESSES = 6
_LAUNCH = """
from playwright.sync_api import sync_playwright
from tests.support.chromium import launch_chromium
with sync_playwright() as playwright:
    launch_chromium(playwright).close()
"""


def has_chromium() -> bool:
    return succeeds(PYTHON, "-c", _LAUNCH, quiet=True)


def ensure_chromium() -> bool:
    if has_chromium():
        return True
    print("Fetching Chromium for the browser tests.", flush=True)
    if succeeds(PYTHON, "-m", "playwright", "install", "chromium", quiet=True, seconds=180) and has_chromium():
        return True
    by_hand = f"Run: {PYTHON} -m playwright install --with-deps chromium"
    return bootstrap.install_system_packages("Chromium", bootstrap.CHROMIUM, by_hand) and has_chromium()


def ensure_fonts() -> bool:
    """On Linux, the tests see only the fonts that tests/support/fonts.conf names."""
    if sys.platform != "linux" or all(succeeds("fc-list", "--quiet", family) for family in _FONTS):
        return True
    return bootstrap.install_system_packages("P052, DejaVu or Liberation (fonts)", bootstrap.TEST_FONTS)


def ensure_font_subsetter() -> None:
    """Debian packages it apart from Pango. Without it, WeasyPrint takes nearly twice as long over a PDF."""
    if shutil.which("apt-get") and not ctypes.util.find_library("harfbuzz-subset"):
        bootstrap.install_system_packages("HarfBuzz's subsetter", {"apt-get": "libharfbuzz-subset0"})


def ensure_webkit() -> None:
    """Only Debian and its kin are known to package the driver. Elsewhere its tests are skipped, and say why."""
    if shutil.which("apt-get") and not all(map(shutil.which, bootstrap.WEBKIT_PROGRAMS)):
        bootstrap.install_system_packages("WebKit", bootstrap.WEBKIT)


def ensure_hosting_programs() -> None:
    """From conda-forge, since Debian has no Litestream, and its Caddy starts a public web server when installed."""
    folder = bootstrap.VENV / "hosting"
    if sys.platform != "linux" or all((folder / "bin" / name).exists() for name in bootstrap.HOSTING_PROGRAMS):
        return
    if shutil.which("micromamba"):
        print("Installing Caddy, Litestream and rclone.", flush=True)
        pinned = [f"{name}={version}" for name, version in bootstrap.HOSTING_PROGRAMS.items()]
        create = ("micromamba", "create", "--yes", "--quiet", "--prefix", folder)
        succeeds(*create, "--override-channels", "--channel", "conda-forge", *pinned, seconds=600)


def pytest_arguments(given: list[str]) -> list[str]:
    """The tests run in parallel unless a file is named, since one file is over before more processes would start."""
    arguments = [argument for argument in given if argument != "--quick"]
    processes = os.cpu_count() or 1
    if "--quick" in given:
        arguments = [*_WITHOUT_BROWSERS, *arguments]
    else:
        processes += 1  # A browser test spends much of its time waiting.
    if not any(argument.partition("::")[0].endswith(".py") for argument in given):
        arguments = [f"--numprocesses={min(processes, _MOST_PROCESSES)}", "--dist=worksteal", *arguments]
    return arguments


if __name__ == "__main__":
    bootstrap.install_python_packages("[dev]")
    if not all([bootstrap.ensure_pango(), ensure_fonts()]):
        sys.exit("The tests need Pango and fonts. Install what is named above, then run this again.")
    ensure_font_subsetter()
    if "--quick" not in sys.argv:
        if not all([bootstrap.ensure_node(), ensure_chromium()]):
            sys.exit("The tests need Node.js and Chromium. Install what is named above, or run this with --quick.")
        ensure_webkit()
        ensure_hosting_programs()
    os.chdir(bootstrap.ROOT)
    bootstrap.hand_over("-m", "pytest", *pytest_arguments(sys.argv[1:]))
