import hashlib
import io
import json
import os
import re
import resource
import subprocess
import sys
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.pocket.builder import bytecode, runtime, sources
from scorekeeper.pocket.builder.site import write_site
from tests.support import ROOT
from tests.support.pocket.site import listed_files
from tests.support.serving import SCOREKEEPER


@pytest.fixture
def pyodide(site, tmp_path):
    folder = tmp_path / "pyodide"
    folder.mkdir()
    for name in runtime.FILES:
        (folder / name).symlink_to(site / "pyodide" / name)
    (folder / "package.json").write_text(json.dumps({"version": runtime.VERSION}))
    return folder


@pytest.fixture
def start(tmp_path):
    """With no program on its path but those in `bin`."""
    (tmp_path / "bin").mkdir()

    def command(*arguments):
        return subprocess.Popen(
            [*SCOREKEEPER, "pocket", "-o", tmp_path / "out", *arguments],
            env={**os.environ, "PATH": str(tmp_path / "bin")},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    return command


def refusal(process):
    said = process.communicate()[0]
    assert (process.returncode, "Traceback" in said) == (2, False)
    return said


def test_the_site_lists_every_file_and_is_small_enough(site):
    files, listed = sources.files_under(site, ""), json.loads((site / "release.json").read_bytes())["files"]
    assert sum(map(len, files.values())) <= 19_791_132
    del files["release.json"]
    assert {name: hashlib.sha256(content).hexdigest() for name, content in files.items()} == {
        name: file["sha256"] for name, file in listed.items()
    }


def test_the_app_imports_nothing_that_the_site_leaves_out():
    modules = [name.removesuffix(".py").replace("/", ".") for name in sources.app_files() if name.endswith(".py")]
    imports = ", ".join(name.removesuffix(".__init__") for name in modules if "__main__" not in name)
    script = f"import sys, openpyxl, {imports}; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    packages = {name.partition(".")[0] for name in imported}
    left_out = {name.removesuffix(".py").removesuffix("/") for name in bytecode.LEFT_OUT} | {"tabulate"}
    assert packages & left_out == set()
    # The site has its own opening for the stemmers, which imports none.
    paths = [f"{name.replace('.', '/')}/" for name in imported if not name.startswith("snowballstemmer")]
    assert [path for path in paths if sources.UNUSED_FILES.match(path)] == []


def test_it_carries_the_license_of_all_that_it_bundles(site):
    text, libraries = (site / "licenses.txt").read_text("utf-8"), sources.libraries()
    assert {"Flask", "Jinja2", "chardet", "openpyxl"} <= {library.name for library in libraries}
    for library in libraries:
        assert re.search(rf"(?m)^{library.name} {library.version}\n=+\n\n\S", text), library.name
    assert "Mozilla Public License" in text
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text


def test_the_manual_names_the_browsers_that_the_scripts_are_checked_against():
    manual = (ROOT / "docs/pocket.md").read_text("utf-8")
    names = {"ios_saf": "iOS", "safari": "Safari", "chrome": "Chrome", "firefox": "Firefox"}
    oldest = dict(re.findall(r"(?m)^(\w+) (\S+)$", (ROOT / ".browserslistrc").read_text("utf-8")))
    assert oldest.keys() == names.keys()
    for browser, version in oldest.items():
        assert f"{names[browser]} {version}" in manual


def test_what_is_missing_is_named_and_nothing_is_written(start, pyodide, tmp_path):
    assert "npm is missing" in refusal(start())
    assert "is not a folder" in refusal(start("--pyodide", tmp_path / "nowhere"))
    assert "must start with https://" in refusal(start("--pyodide", pyodide, "--laptop-url", "javascript:1"))
    (pyodide / "package.json").write_text('{"version": "0.27.1"}')
    assert f"has Pyodide 0.27.1, and Scorekeeper needs {runtime.VERSION}" in refusal(start("--pyodide", pyodide))
    (pyodide / "pyodide.asm.wasm").unlink()
    assert "It lacks pyodide.asm.wasm" in refusal(start("--pyodide", pyodide))
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("script", "why"), [("echo no network >&2; exit 1", "no network"), ("echo 1 > other.tgz", "not the published")]
)
def test_an_npm_that_fails_or_fetches_something_else_is_said(start, tmp_path, script, why):
    (tmp_path / "bin/npm").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "bin/npm").chmod(0o755)
    assert why in refusal(start())


def test_another_site_is_never_overwritten(start, pyodide, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/index.html").write_text("Mine")
    assert "holds another site" in refusal(start("--pyodide", pyodide))
    assert (tmp_path / "out/index.html").read_text() == "Mine"


def test_a_disk_that_fills_up_leaves_the_earlier_site_as_it_was(tmp_path):
    write_site({"index.html": b"old", "app.zip": b"old"}, tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, limits[1]))
    try:
        with pytest.raises(ScorekeeperError, match="Cannot write the site"):
            write_site({"index.html": b"new", "static/new.js": b"new", "app.zip": bytes(2 * 10**6)}, tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_without_node_it_builds_from_a_folder_as_source_and_serves_it(start, pyodide, site, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/CNAME").write_text("example.invalid")
    with start("--pyodide", pyodide, "--serve", "--port", "0") as process:
        try:
            said = "".join(process.stdout.readline() for _ in range(3))
            with build_opener(ProxyHandler({})).open(re.search(r"http://127\S+", said)[0] + "app.zip") as reply:
                names = zipfile.ZipFile(io.BytesIO(reply.read())).namelist()
        finally:
            process.kill()
    assert ("Node.js is missing" in said, "scorekeeper/pocket/bridge.py" in names) == (True, True)
    assert listed_files(tmp_path / "out").keys() == listed_files(site).keys()
    assert (tmp_path / "out/CNAME").exists()
