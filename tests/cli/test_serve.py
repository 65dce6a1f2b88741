"""Starting the app in a terminal."""

import re
import subprocess

import pytest
import segno

from scorekeeper.store.database.backups import back_up_automatically
from tests.support import ROOT
from tests.support.records import game_of
from tests.support.serving import SCOREKEEPER
from tests.support.terminal import in_a_terminal
from tests.support.visitor import Visitor

SERVE = ("serve", "--host", "127.0.0.1", "--port", "0", "--no-browser", "--data")
QUESTION, RUNNING = "[Y/n]", "Ctrl+C"


def test_the_qr_code_is_black_on_white_whatever_the_terminals_colors(tmp_path):
    with in_a_terminal(*SERVE, tmp_path, "--lan") as terminal:
        shown = terminal.read(RUNNING)
    lines = re.findall(r"\x1b\[38;5;16m\x1b\[48;5;231m([ ▀▄█]+)\x1b\[0m", shown)
    drawn = [[int(block in inked) for block in line] for line in lines for inked in ("▀█", "▄█")]
    code = [list(row) for row in segno.make(re.search(r"http\S+/join/\S+", shown)[0]).matrix_iter(border=4)]
    assert drawn == [*code, [0] * len(code)]


@pytest.fixture
def damaged(store):
    """A folder with a backup of one game, a later one of two, and a damaged database."""
    for hand in ("7 6/7 6", "6 7/6 7"):
        store.games.import_game(game_of(hand))
        back_up_automatically(store.folder)
    store.close()
    store.folder.database.write_bytes(b"damaged" * 999)
    return store.folder


@pytest.mark.parametrize(("spoilt_backups", "games"), [(0, 2), (1, 1)])
def test_the_latest_sound_backup_is_offered_and_the_app_starts(damaged, spoilt_backups, games):
    for backup in damaged.backups()[2 - spoilt_backups :]:
        backup.write_bytes(b"damaged too")
    with in_a_terminal(*SERVE, damaged.path) as terminal:
        assert re.search(rf"(?s)is damaged.* {games} game.*\[Y/n\]", terminal.read(QUESTION))
        terminal.enter("")
        port = int(re.search(r"127\.0\.0\.1:(\d+)", terminal.read(RUNNING))[1])
        assert len(set(re.findall(r'href="/games/(?!new)([\w-]+)"', Visitor(port).get("/").text))) == games
    assert [kept.read_bytes()[:7] for kept in damaged.backups("damaged")] == [b"damaged"]


def test_a_refused_offer_changes_nothing(damaged):
    with in_a_terminal(*SERVE, damaged.path) as terminal:
        terminal.read(QUESTION)
        terminal.enter("n")
        assert "start over" in terminal.read(RUNNING)
        assert terminal.process.wait() == 2
    assert damaged.database.read_bytes().startswith(b"damaged")


def test_without_a_backup_nothing_is_asked(damaged):
    for backup in damaged.backups():
        backup.unlink()
    with in_a_terminal(*SERVE, damaged.path) as terminal:
        shown = terminal.read(QUESTION, RUNNING)
    assert (QUESTION in shown, "start over" in shown) == (False, True)


def test_without_a_terminal_nothing_is_asked_and_the_named_command_works(damaged):
    command = [*SCOREKEEPER, *SERVE, damaged.path]
    done = subprocess.run(command, cwd=ROOT, input="y\n", capture_output=True, text=True, timeout=60)
    assert (done.returncode, QUESTION in done.stdout) == (2, False)
    subprocess.run(re.search("run: (.*)", done.stderr)[1], shell=True, cwd=ROOT, check=True)
    assert damaged.database.read_bytes().startswith(b"SQLite")
