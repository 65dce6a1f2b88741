"""However the app is told to stop, it leaves a last backup and one whole database file."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from scorekeeper.store.database.folder import DataFolder
from tests.support.serving import SCOREKEEPER, EventStream, Server
from tests.support.visitor import Visitor

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals to send")

# Tests that run under nohup, or in the background, would pass on signals that are ignored.
IN_A_TERMINAL = """
import signal
from scorekeeper.cli import main

signal.signal(signal.SIGHUP, signal.SIG_DFL)
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""

# Windows calls the handler in a thread of its own, and ends the process as soon as the handler returns.
WITH_A_WINDOWS_CONSOLE = """
import ctypes, os, signal, threading, types
from scorekeeper.cli import main

def set_handler(handler, add):
    def close_the_window():
        handler(2)
        os._exit(0)
    signal.signal(signal.SIGUSR1, lambda *_: threading.Thread(target=close_the_window).start())

ctypes.WINFUNCTYPE = ctypes.CFUNCTYPE
ctypes.windll = types.SimpleNamespace(kernel32=types.SimpleNamespace(SetConsoleCtrlHandler=set_handler))
main()
"""


def games_in(database):
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as db:
        return db.execute("SELECT count(*) FROM games").fetchone()[0]


def assert_stops_cleanly(server, data, sent):
    host = Visitor(server.port)
    stream = EventStream(host, f"{host.new_game()}/version")
    next(stream)
    # A closing terminal and its shell each send the signal, so it can come again at any moment.
    for _ in range(3000):
        server.process.send_signal(sent)
        try:
            server.process.communicate(timeout=0.01)
            break
        except subprocess.TimeoutExpired:
            continue
    assert list(stream) == []
    folder = DataFolder(data)
    assert not list(data.glob("*-wal"))
    assert games_in(folder.database) == 1
    assert games_in(folder.latest_backup()) == 1


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_a_signal_stops_it_cleanly(tmp_path, name):
    with Server(tmp_path, program=(sys.executable, "-c", IN_A_TERMINAL)) as server:
        assert_stops_cleanly(server, tmp_path, signal.Signals[name])


def test_windows_is_kept_waiting_until_it_has_stopped(tmp_path):
    with Server(tmp_path, program=(sys.executable, "-c", WITH_A_WINDOWS_CONSOLE)) as server:
        assert_stops_cleanly(server, tmp_path, signal.SIGUSR1)


def test_it_outlives_its_window_under_nohup(tmp_path):
    with Server(tmp_path, program=("nohup", *SCOREKEEPER)) as server:
        server.process.send_signal(signal.SIGHUP)
        assert Visitor(server.port).new_game().startswith("/games/")
        assert server.process.poll() is None
