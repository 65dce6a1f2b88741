"""Set-up shared by start.py and test.py. It uses the standard library alone, as nothing is installed yet."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

# Before any definition, as an older Python fails on their annotations. The syntax here must stay that of 3.6.
if sys.version_info < (3, 11):  # noqa: UP036
    _found = ".".join(map(str, sys.version_info[:2]))
    sys.exit(f"Scorekeeper needs Python 3.11 or newer, and this is {_found}. Get it from python.org/downloads.")

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_INSTALL = {
    "apt-get": ["apt-get", "install", "-y", "--no-install-recommends"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--noconfirm", "--needed"],
    "brew": ["brew", "install"],
}
PANGO = {
    "apt-get": "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core fonts-liberation",
    "dnf": "pango dejavu-sans-fonts",
    "pacman": "pango ttf-dejavu",
    "brew": "pango",
}
_PANGO_BY_HAND = {
    "darwin": "Install Homebrew from brew.sh, then start Scorekeeper again.",
    "win32": "Install MSYS2 from msys2.org, then in its UCRT64 shell run: pacman -S mingw-w64-ucrt-x86_64-pango",
}
CHROMIUM = {"apt-get": "chromium", "dnf": "chromium", "pacman": "chromium"}
TEST_FONTS = {
    "apt-get": "fontconfig fonts-dejavu-core fonts-liberation fonts-urw-base35",
    "dnf": "fontconfig dejavu-fonts-all liberation-sans-fonts urw-base35-p052-fonts",
    "pacman": "fontconfig ttf-dejavu ttf-liberation gsfonts",
}
NODE = {"apt-get": "nodejs npm", "dnf": "nodejs npm", "pacman": "nodejs npm", "brew": "node"}
WEBKIT = {"apt-get": "webkit2gtk-driver xvfb dbus-x11"}
WEBKIT_PROGRAMS = ("WebKitWebDriver", "Xvfb", "dbus-run-session")
HOSTING_PROGRAMS = {"caddy": "2.11.2", "litestream": "0.5.10", "rclone": "1.73.3"}
"""With their versions on conda-forge."""


def succeeds(*command: object, quiet: bool = False, seconds: float | None = None) -> bool:
    try:
        return subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=quiet, timeout=seconds).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def install_python_packages(extra: str = "") -> None:
    """Only when the requirements have changed, so that later starts need no internet."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes() + bytes(ROOT)
    stamp = VENV / f"installed-{hashlib.sha256(wanted).hexdigest()[:12]}{extra}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Setting up. This needs the internet once, and takes a minute or so.", flush=True)
    create = (sys.executable, "-m", "venv", VENV)
    if not (succeeds(PYTHON, "-m", "pip", "--version", quiet=True) or succeeds(*create)):
        install_system_packages("Python's venv module", {"apt-get": "python3-venv"})
        if not succeeds(*create):
            sys.exit(f"Could not make {VENV}. Check that this folder can be written to.")
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", f".{extra}"):
        sys.exit("The Python packages could not be installed. Check the internet connection, then run this again.")
    stamp.touch()


def install_system_packages(what: str, packages: dict[str, str], elsewhere: str = "") -> bool:
    """Installs them if that needs no password, and otherwise prints the command to run."""
    manager = next((name for name in packages if shutil.which(name)), None)
    if manager is None:
        print(f"{what} is missing. {elsewhere or 'Install it with your package manager.'}", flush=True)
        return False
    command = [*_INSTALL[manager], *packages[manager].split()]
    sudo = [] if manager == "brew" or (sys.platform != "win32" and os.geteuid() == 0) else ["sudo", "-n"]
    print(f"Installing {what}.", flush=True)
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    if manager == "apt-get":
        succeeds(*sudo, "apt-get", "update", quiet=True, seconds=120)
    if succeeds(*sudo, *command, quiet=True, seconds=900):
        return True
    print(f"{what} could not be installed. To do it yourself, run: {' '.join(sudo[:1] + command)}", flush=True)
    return False


def ensure_pango() -> bool:
    stamp = VENV / "has-pango"
    found = (
        stamp.exists()
        or succeeds(PYTHON, "-c", "from scorekeeper.printing.pdf import load_library; load_library()", quiet=True)
        or install_system_packages("Pango (for PDFs)", PANGO, _PANGO_BY_HAND.get(sys.platform, ""))
    )
    if found:
        stamp.touch()
    return found


def ensure_node() -> bool:
    return bool(shutil.which("npm")) or install_system_packages("Node.js", NODE, "Get it from nodejs.org.")


def hand_over(*arguments: str) -> None:
    """Becomes the project's Python, so that Ctrl+C and the exit status pass straight through."""
    sys.stdout.flush()
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    # Ctrl+C reaches both. Interrupted, `call` would kill the app before its last backup.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call([str(PYTHON), *arguments]))
