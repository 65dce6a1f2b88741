"""The licenses of all that the site bundles, as one text."""

import re
from importlib import metadata
from pathlib import Path

from scorekeeper.resources import STATIC

from .runtime import VERSION

_SOURCE = f"https://github.com/pyodide/pyodide/tree/{VERSION}"
_STANDARD_TEXTS = Path(__file__).parent / "license_texts"
"""From the SPDX License List, since npm's package of Pyodide carries no license."""
_LICENSE_FILE = re.compile("LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)
# Each part, its makers, and its license. Check them before moving to a new Pyodide.
_IN_PYODIDE = (
    ("Pyodide", "the Pyodide contributors and Mozilla", "MPL-2.0"),
    (
        "Python, whose standard library is here abridged and partly as bytecode",
        "the Python Software Foundation",
        "Python-2.0",
    ),
    ("Emscripten", "the Emscripten authors", "MIT"),
    ("musl", "Rich Felker and others", "MIT"),
    ("libc++ and compiler-rt", "the LLVM project", "Apache-2.0"),
    ("libffi", "Anthony Green, Red Hat and others", "MIT"),
    ("Expat", "the Thai Open Source Software Center, Clark Cooper and the Expat maintainers", "MIT"),
    ("HACL*", "INRIA, CMU, Microsoft and the HACL* contributors", "MIT"),
    ("hiwire", "Hood Chatham", "MPL-2.0"),
    ("mpdecimal", "Stefan Krah", "BSD-2-Clause"),
    ("Zstandard", "Meta Platforms", "BSD-3-Clause"),
    ("zlib", "Jean-loup Gailly and Mark Adler", "Zlib"),
    ("bzip2", "Julian Seward", "bzip2-1.0.6"),
)


def licenses(libraries: list[metadata.Distribution]) -> bytes:
    """Returns the site's `licenses.txt`: for Pyodide, these Python libraries, and any library under `static/`."""
    parts = "".join(f"- {part}: copyright {makers}; {license}\n" for part, makers, license in _IN_PYODIDE)
    sections = {
        f"Pyodide {VERSION}": f"Its source is at {_SOURCE}. It holds:\n\n{parts}- SQLite and liblzma: public domain\n"
    }
    for _, _, license in _IN_PYODIDE:
        sections[license] = (_STANDARD_TEXTS / f"{license}.txt").read_text("utf-8")
    for library in libraries:
        sections[f"{library.name} {library.version}"] = _own_text(library)
    for path in sorted(STATIC.rglob("*")):
        if path.is_file() and _LICENSE_FILE.search(path.name):
            sections[f"static/{path.relative_to(STATIC).as_posix()}"] = path.read_text("utf-8")
    text = "".join(f"{title}\n{'=' * len(title)}\n\n{body.strip()}\n\n\n" for title, body in sections.items())
    return f"This site bundles the software below, each under its own license.\n\n\n{text}".encode()


def _own_text(library: metadata.Distribution) -> str:
    files = (file for file in library.files or () if file.parts[0].endswith(".dist-info"))
    return "\n".join(file.read_text("utf-8") for file in files if _LICENSE_FILE.match(file.name))
