"""Runs inside Pyodide, under Node.js: starts the app once, then turns what a launch reads into bytecode.

Bytecode suits only the Python that made it, and from source a launch takes three times as long.
"""

import marshal
import sys
import zipfile
from collections.abc import Container
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# A hash that is never checked, since there is no source to check it against.
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
_WITHOUT_DOCSTRINGS = 2
_FOR_PROGRAMMERS = (
    "_pyrepl/ bdb.py cProfile.py cmd.py compileall.py doctest.py modulefinder.py pdb.py pickletools.py profile.py "
    "pstats.py pyclbr.py pydoc.py symtable.py tabnanny.py timeit.py trace.py unittest/ zipapp.py"
)
_FOR_OTHER_APPS = (
    "ftplib.py imaplib.py mailbox.py multiprocessing/ optparse.py plistlib.py poplib.py smtplib.py tarfile.py "
    "tomllib/ wave.py xmlrpc/"
)
LEFT_OUT = (*_FOR_PROGRAMMERS.split(), *_FOR_OTHER_APPS.split())
"""Parts of the standard library that the app never reaches, to keep the download small."""


def _compile(archive: Path, place: str, more: dict[str, bytes], only: Container[object] | None = None) -> None:
    with zipfile.ZipFile(archive) as old:
        files = {name: old.read(name) for name in old.namelist() if not name.startswith(LEFT_OUT)} | more
    with zipfile.ZipFile(archive, "w") as new:
        for name, content in sorted(files.items()):
            path = f"{place}/{name}"
            if name.endswith(".py") and (only is None or path in only):
                code = compile(content, path, "exec", dont_inherit=True, optimize=_WITHOUT_DOCSTRINGS)
                name = f"{name}c"
                content = _HEADER + marshal.dumps(code)
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=9)


def main(site: Path) -> None:
    from scorekeeper.pocket.bridge import COMPILED_TEMPLATES, Bridge

    COMPILED_TEMPLATES.mkdir()
    bridge = Bridge("/data", "https://site.invalid/")
    if bridge.answer("GET", "https://site.invalid/", [], b"", 0)[0] != 200:
        raise RuntimeError("The home page failed.")
    for name in bridge.app.jinja_env.list_templates():
        bridge.app.jinja_env.get_template(name)
    templates = {str(path.relative_to("/app")): path.read_bytes() for path in COMPILED_TEMPLATES.iterdir()}
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    standard = next(place for place in sys.path if place.startswith("/lib/python"))

    _compile(site / "app.zip", "/app", templates)
    _compile(site / "libraries.zip", "/libraries.zip", {})
    _compile(site / "pyodide/python_stdlib.zip", standard, {}, only=imported)
