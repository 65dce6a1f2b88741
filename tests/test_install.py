"""Installed outside the checkout, the package finds its own pages, prints, and builds the same pocket site."""

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT
from tests.support.pocket.site import listed_files
from tests.support.serving import SCOREKEEPER, Server
from tests.support.visitor import Visitor


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_pages_and_prints(tmp_path, monkeypatch, request, source):
    copy = tmp_path / "copy"
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "docs", "dist", "node_modules")
    )
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", cwd=copy)
        requirement = str(next(copy.glob("dist/*.whl")))
    else:
        if not shutil.which("git"):
            pytest.skip("git is not installed")
        author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
        for step in (("init",), ("add", "."), (*author, "commit", "-m", "Copy")):
            run("git", *step, cwd=copy)
        requirement = f"git+{copy.as_uri()}"
    site = tmp_path / "site"
    options = ("--no-deps", "--no-index", "--no-build-isolation", "--target", str(site))
    run(sys.executable, "-m", "pip", "install", *options, requirement, cwd=tmp_path)

    monkeypatch.setenv("PYTHONPATH", str(site))
    probe = [sys.executable, "-c", "from scorekeeper.resources import STATIC; print(STATIC)"]
    assert subprocess.check_output(probe, cwd=tmp_path, text=True).startswith(str(site))
    with Server(tmp_path / "data", cwd=tmp_path) as server:
        visitor = Visitor(server.port)
        game = visitor.new_game()
        assert "First bid: Seat 1" in visitor.get(game).text
        assert visitor.get("/static/js/keypad.js").status == 200
        assert visitor.get(f"{game}/scorecard.pdf").body.startswith(b"%PDF")
    if source == "wheel":
        run(*SCOREKEEPER, "pocket", "-o", "pocket", cwd=tmp_path)
        monkeypatch.undo()
        assert listed_files(tmp_path / "pocket") == listed_files(request.getfixturevalue("site"))
