"""The scripts and the start files, before anything is installed."""

import ast
import os
import runpy
import shutil
import subprocess
import sys
from unittest.mock import MagicMock

import pytest

from tests.support import ROOT

SCRIPTS = ["bootstrap.py", "start.py", "test.py", "lint_js.py"]
# An old Python fails on the annotations of a function as it is defined, so here nothing may be defined.
AS_PYTHON_3_9 = """
import opcode, os, runpy, sys
def watch(frame, event, _):
    frame.f_trace_opcodes = os.path.dirname(frame.f_code.co_filename) == sys.path[0]
    if event == "opcode" and opcode.opname[frame.f_code.co_code[frame.f_lasti]] == "MAKE_FUNCTION":
        raise TypeError("a function was defined")
    return watch
sys.version_info, sys.path[0] = (3, 9, 6), os.path.dirname(sys.argv[1])
sys.settrace(watch)
runpy.run_path(sys.argv[1], run_name="__main__")
"""
with_a_shell = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


@pytest.mark.parametrize("script", SCRIPTS)
def test_an_old_python_is_told_which_it_needs(script):
    path = ROOT / "scripts" / script
    ast.parse(path.read_text("utf-8"), feature_version=(3, 6))
    done = subprocess.run([sys.executable, "-c", AS_PYTHON_3_9, path], capture_output=True, text=True, timeout=60)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "needs Python 3.11 or newer, and this is 3.9" in done.stderr


@pytest.fixture
def run_tests(monkeypatch):
    """Runs scripts/test.py as on a new Debian, and gives what it asked of bootstrap.py. Nothing is installed."""

    def run(*arguments):
        bootstrap = MagicMock(ROOT=ROOT, WEBKIT_PROGRAMS=["WebKitWebDriver"])
        monkeypatch.setitem(sys.modules, "bootstrap", bootstrap)
        monkeypatch.setattr(shutil, "which", lambda name: name == "apt-get")
        monkeypatch.setattr(sys, "argv", ["test.py", *arguments])
        monkeypatch.chdir(ROOT)
        runpy.run_path(str(ROOT / "scripts/test.py"), run_name="__main__")
        return bootstrap

    return run


def test_a_quick_run_leaves_out_the_browsers_and_what_they_need(run_tests):
    full = str(run_tests().mock_calls)
    quick = str(run_tests("--quick").mock_calls)
    for needed in ("ensure_node", "launch_chromium", "WebKit"):
        assert needed in full and needed not in quick
    for folder in ("browser", "webkit"):
        assert f"--ignore=tests/{folder}" in quick
    assert "--ignore" not in full


@pytest.mark.parametrize(
    ("arguments", "in_parallel"),
    [(["-x"], True), (["tests/web"], True), (["tests/test_docs.py"], False), (["tests/test_docs.py::test_a"], False)],
)
def test_other_arguments_go_to_pytest_and_one_file_runs_in_one_process(run_tests, arguments, in_parallel):
    handed_over = run_tests("--quick", *arguments).hand_over.call_args.args
    assert [*handed_over[-len(arguments) :]] == arguments
    assert "--quick" not in handed_over
    assert ("--dist=worksteal" in handed_over) == in_parallel


@pytest.fixture
def double_click(tmp_path):
    """Runs the Mac's start file from elsewhere, with only the given Pythons and a start script of the test's own."""
    folder, programs = tmp_path / "Ann's games (2)", tmp_path / "bin"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    file = shutil.copy(ROOT / "Start on Mac.command", folder)
    programs.mkdir()
    (programs / "dirname").symlink_to(shutil.which("dirname"))

    def run(start_script, *, old=(), new=()):
        (folder / "scripts/start.py").write_text(start_script)
        for name in old:
            (programs / name).symlink_to(shutil.which("false"))
        for name in new:
            (programs / name).symlink_to(os.path.realpath(sys.executable))
        options = {"cwd": tmp_path, "env": {"PATH": str(programs)}, "capture_output": True, "text": True}
        done = subprocess.run([file], input="\n", timeout=60, **options)
        return done.returncode, done.stdout + done.stderr

    return run


@with_a_shell
def test_the_mac_start_file_passes_over_an_old_python(double_click):
    assert double_click("print('Started')", old=["python3"], new=["python3.12"]) == (0, "Started\n")


@with_a_shell
@pytest.mark.parametrize("old", [[], ["python3"]])
def test_the_mac_start_file_says_where_to_get_python_and_waits(double_click, old):
    status, shown = double_click("print('Started')", old=old)
    assert (status, "Started" in shown, "not found" in shown) == (1, False, False)
    assert all(part in shown for part in ("3.11", "python.org", "Press Return"))


@with_a_shell
def test_the_mac_start_file_keeps_a_failure_on_the_screen(double_click):
    status, shown = double_click("raise SystemExit('The port is in use.')", new=["python3"])
    assert (status, "The port is in use." in shown, "Press Return" in shown) == (1, True, True)


def test_each_start_file_has_its_own_systems_line_endings():
    windows, mac = ((ROOT / name).read_bytes() for name in ("Start on Windows.bat", "Start on Mac.command"))
    assert windows.count(b"\r\n") == windows.count(b"\n") > 0
    assert (windows.isascii(), b"\r" in mac) == (True, False)
