"""Puts the site together, and writes it to a folder."""

import hashlib
import json
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.resources import STATIC

from . import sources
from .licenses import licenses

RELEASE = "release.json"
"""Lists every other file with its hash. A phone installs them all or none."""
_HERE = Path(__file__).parent
# The phone serves each file as this, whatever its host called it.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


def site_files(pyodide: Mapping[str, bytes], node: str | None, laptop_url: str = "") -> dict[str, bytes]:
    """Without `node`, the Python stays as source."""
    libraries = sources.libraries()
    files = sources.files_under(STATIC, "static/") | sources.files_under(_HERE.parent / "browser", "")
    del files["static/preview.png"]  # What a chat shows for a host's links.
    files |= {f"pyodide/{name}": content for name, content in pyodide.items()}
    files |= {
        "pyodide/pyodide-lock.json": _without_packages(pyodide["pyodide-lock.json"]),
        "app.zip": sources.zipped(sources.app_files()),
        "libraries.zip": sources.zipped(sources.library_files(libraries)),
        "licenses.txt": licenses(libraries),
        "app.webmanifest": _manifest(files.pop("static/app.webmanifest")),
        "settings.json": json.dumps({"laptopUrl": laptop_url}).encode(),
    }
    return files | _compiled(files, node) if node else files


def _without_packages(lock_file: bytes) -> bytes:
    """Pyodide lists hundreds that it could download, and the app asks for none."""
    return json.dumps(json.loads(lock_file) | {"packages": {}}).encode()


def _manifest(on_a_computer: bytes) -> bytes:
    manifest = json.loads(on_a_computer)
    shared = {"files": [{"name": "files", "accept": ["text/*", "application/*", ".spades", ".csv", ".xlsx", ".db"]}]}
    manifest |= {
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "icons": [icon | {"src": f"static/{icon['src']}"} for icon in manifest["icons"]],
        "share_target": {"action": "shared", "method": "POST", "enctype": "multipart/form-data", "params": shared},
    }
    return json.dumps(manifest, indent=2).encode()


def _compiled(files: Mapping[str, bytes], node: str) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Node.js takes a file for a module only by this ending.
        try:
            _write_all({**files, "unpack.mjs": files["unpack.js"]}, folder)
        except OSError as error:
            raise ScorekeeperError(f"Cannot build the site in {folder.parent}: {error.strerror}.") from None
        run = subprocess.run([node, _HERE / "compile.mjs", name], capture_output=True, encoding="utf-8")
        if run.returncode:
            said = "\n".join(line[:200] for line in run.stderr.strip().splitlines()[-6:])
            raise ScorekeeperError(f"The app did not start under Pyodide, which needs Node.js 18 or newer.\n{said}")
        return {name: (folder / name).read_bytes() for name in files if name.endswith(".zip")}


def check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ScorekeeperError(f"{folder} is a file. Name a folder for the site.")
    if (folder / "index.html").exists() and not (folder / RELEASE).exists():
        raise ScorekeeperError(f"{folder} holds another site, which this would overwrite. Name another folder.")


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    """Other files in the folder, such as a CNAME, are left alone."""
    listed = {
        name: {
            "size": len(content),
            "sha256": hashlib.sha256(content).hexdigest(),
            "type": _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
        }
        for name, content in sorted(files.items())
    }
    release = {"version": hashlib.sha256(json.dumps(listed).encode()).hexdigest()[:12], "files": listed}
    try:
        _replace_all({RELEASE: json.dumps(release, indent=1).encode(), **files}, folder)
    except OSError as error:
        raise ScorekeeperError(f"Cannot write the site to {folder}: {error.strerror}.") from None


def _replace_all(files: Mapping[str, bytes], folder: Path) -> None:
    """Moves the files into place only once all are written, so that a full disk leaves the earlier site whole."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as waiting:
        _write_all(files, Path(waiting))
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for name in files:
            Path(waiting, name).replace(folder / name)


def _write_all(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
