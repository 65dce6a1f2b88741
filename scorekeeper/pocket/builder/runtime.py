"""Gets the pinned Pyodide, from npm or from a folder."""

import base64
import hashlib
import json
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from scorekeeper.engine.errors import ScorekeeperError

VERSION = "314.0.7"
"""Before changing it, check the parts in `licenses.py`, what `browser/disk.js` and `turns.js` use, and an iPhone.

WebAssembly's garbage collection crashes Safari in iOS 18 (https://github.com/pyodide/pyodide/issues/5428, and 5670 for
the iPad). This version has a guard against using it there, and 314.0.8 has none. The guard reads `navigator`, so the
page hands the worker its own values. `tests/browser/pocket/test_starting.py` checks that.
"""
_SHA512 = "0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A=="
FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
_PACKAGE = f"pyodide@{VERSION}"
_OR_A_FOLDER = f"unpack npm's package {_PACKAGE} elsewhere, and name its folder with --pyodide"


def from_folder(folder: Path) -> dict[str, bytes]:
    if not folder.is_dir():
        raise ScorekeeperError(f"{folder} is not a folder. --pyodide needs an unpacked Pyodide {VERSION}.")
    if missing := [name for name in (*FILES, "package.json") if not (folder / name).is_file()]:
        raise ScorekeeperError(f"{folder} is not a whole Pyodide {VERSION}. It lacks {', '.join(missing)}.")
    try:
        version = json.loads((folder / "package.json").read_bytes())["version"]
    except (ValueError, KeyError, TypeError):
        version = "of no known version"
    if version != VERSION:
        raise ScorekeeperError(f"{folder} has Pyodide {version}, and Scorekeeper needs {VERSION}.")
    return {name: (folder / name).read_bytes() for name in FILES}


def from_npm() -> dict[str, bytes]:
    """Only the first time needs the internet, as npm keeps what it has fetched."""
    npm = shutil.which("npm")
    if npm is None:
        raise ScorekeeperError(
            f"npm is missing, and it is needed to fetch Pyodide. Install Node.js from nodejs.org, or {_OR_A_FOLDER}."
        )
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", _PACKAGE, "--prefer-offline", "--loglevel=error"]
        fetching = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
        archive = next(Path(folder).glob("*.tgz"), None)
        if archive is None:
            said = "\n".join(fetching.stderr.strip().splitlines()[:3])
            raise ScorekeeperError(f"npm could not fetch Pyodide. Check the connection, or {_OR_A_FOLDER}.\n{said}")
        if hashlib.sha512(archive.read_bytes()).digest() != base64.b64decode(_SHA512):
            raise ScorekeeperError(f"What npm fetched is not the published {_PACKAGE}. Check which registry it uses.")
        with tarfile.open(archive) as package:
            return {name: file.read() for name in FILES if (file := package.extractfile(f"package/{name}"))}
