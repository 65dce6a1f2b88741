"""The Python that goes into the site: this app, and the libraries installed beside it."""

import io
import re
import zipfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

import scorekeeper
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.resources import TEMPLATES

_NOT_IN_A_PHONE = {
    "a2wsgi",
    "icalendar",
    "ifaddr",
    "limits",
    "pip",
    "segno",
    "tabulate",
    "tzdata",
    "uvicorn",
    "weasyprint",
}
UNUSED_FILES = re.compile(
    r"snowballstemmer/(?!english)\w+_stemmer|sqlite_utils/cli|werkzeug/(debug/|_reloader|testapp)"
)
"""Other languages, and the libraries' own tools for programmers."""
_ONLY_ON_A_COMPUTER = (
    "scorekeeper/cli/",
    "scorekeeper/host/",
    "scorekeeper/server/",
    "scorekeeper/pocket/builder/",
    "scorekeeper/templates/host/",
)


def files_under(folder: Path, prefix: str, pattern: str = "*") -> dict[str, bytes]:
    found = (path for path in folder.rglob(pattern) if path.is_file() and not path.name.startswith("."))
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def app_files() -> dict[str, bytes]:
    """Laid out as in a wheel."""
    package = Path(scorekeeper.__file__).parent
    files = files_under(package, "scorekeeper/", "*.py") | files_under(TEMPLATES, "scorekeeper/templates/")
    files |= files_under(package / "pocket/templates", "scorekeeper/pocket/templates/")
    return {name: content for name, content in files.items() if not name.startswith(_ONLY_ON_A_COMPUTER)}


def libraries() -> list[metadata.Distribution]:
    """All that the app requires, however indirectly. Those with a marker are for other systems, or are extras."""
    names = ["scorekeeper"]
    try:
        for name in names:
            required = (re.split(r"[^\w.-]", line)[0] for line in metadata.requires(name) or () if ";" not in line)
            names += {each.lower().replace("_", "-") for each in required} - {*names, *_NOT_IN_A_PHONE}
    except metadata.PackageNotFoundError as error:
        raise ScorekeeperError(
            f"{error.name} is not installed. Install Scorekeeper with pip, then try again."
        ) from None
    return [metadata.distribution(name) for name in sorted(names[1:])]


def library_files(distributions: list[metadata.Distribution]) -> dict[str, bytes]:
    """Their Python, and chardet's `.bin` tables. Those with a part in C run without it."""
    files = {}
    for distribution in distributions:
        for file in distribution.files or ():
            if file.suffix in (".py", ".bin") and file.parts[0] != ".." and not UNUSED_FILES.match(file.as_posix()):
                files[file.as_posix()] = file.read_binary()
    files["snowballstemmer/__init__.py"] = b""  # Its own imports every language.
    return files


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes, so that phones fetch only what has changed."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return content.getvalue()
