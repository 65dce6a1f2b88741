import json
import os
import re
import socket
import subprocess
import sys

import pytest

from tests.support import FIXTURES, ROOT
from tests.support.forked import ForkedServer, run_forked
from tests.support.records import record
from tests.support.serving import SCOREKEEPER
from tests.support.sheets import SIDE_BY_SIDE, typed_in, with_columns, workbook
from tests.support.terminal import in_a_terminal
from tests.support.visitor import Visitor


@pytest.fixture
def run(tmp_path):
    (tmp_path / "good.spades").write_text(record("4 3 nil 5/5 3 0 5"))
    (tmp_path / "bad.spades").write_text(record("7 6/7 7"))
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "SCOREKEEPER_DATA": str(tmp_path / "data"), "PYTHONUTF8": "1"}

    def command(*arguments, stdin="", program=None, **variables):
        """Name a `program` to test how a new Python starts it."""
        given = environment | variables
        if program:
            options = {"capture_output": True, "encoding": "utf-8", "cwd": tmp_path, "env": given, "timeout": 60}
            done = subprocess.run([*program, *arguments], input=stdin, **options)
        else:
            done = run_forked([*map(str, arguments)], stdin, tmp_path, given)
        assert "Traceback" not in done.stderr
        return done

    return command


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_score_does_every_file_and_names_the_bad_line(run):
    done = run("score", "bad.spades", "missing.spades", "-", "good.spades", "--json", stdin=record("7 6/7 6"))
    assert [line.get("totals") or line["error"]["line"] for line in lines(done)] == [4, 1, [70, 60], [141, 80]]
    assert (done.returncode, done.stderr.splitlines()[0]) == (2, "bad.spades:4: That makes 14 tricks; a hand has 13.")


def test_check_exits_1_only_where_the_piles_prove_a_renege(run):
    piles = "//Pile Ann: KH 5H 9H 3S | AH 3H 6H 2H"
    proved, unproved = (run("check", "-", stdin=record(hand)) for hand in (f"{piles}/Played Cal: 3S", piles))
    assert (proved.returncode, unproved.returncode) == (1, 0)
    assert all(part in proved.stdout for part in ("Cal reneged.", "This assumes that"))


def test_score_explains_itself_without_flask_or_weasyprint(run):
    done = run("score", "good.spades", program=(sys.executable, "-X", "importtime", "-m", "scorekeeper"))
    assert "+100  Cal made Nil" in done.stdout
    assert "scorekeeper.engine" in done.stderr
    assert not any(name in done.stderr for name in ("flask", "weasyprint", "sqlite_utils"))


def test_text_cannot_steer_the_terminal(run):
    done = run("score", "-", stdin="Players: A, B, C, D\n\x1b]0;title\x07")
    assert ("\x1b" in done.stderr, "\\x1b" in done.stderr) == (False, True)


def test_check_exits_1_on_a_finding_or_a_failed_claim(run):
    shows = "//Shows Ann: AH/Shows Ben: 2S/Shows Cal: 4H/Shows Dee: 3H/Lead: Ann/Claim: "
    hands = ["//Trick: AH 2H 5H 6H", "//Trick: AH 2C 5H 6H/Shows Ben: 3H", shows + "Ann", shows + "Ben"]
    assert [run("check", "-", stdin=record(hand)).returncode for hand in hands] == [0, 1, 1, 0]


def test_pdf(run, tmp_path):
    assert run("pdf", str(ROOT / "tests/fixtures/typed.csv"), "-o", "card.pdf", "--paper", "A4").returncode == 0
    assert (tmp_path / "card.pdf").read_bytes().startswith(b"%PDF")
    assert (run("pdf", "bad.spades", "-o", "no.pdf").returncode, (tmp_path / "no.pdf").exists()) == (2, False)


def test_import_export_backup_and_restore(run, tmp_path):
    done = run("import", "bad.spades", "good.spades", "good.spades", "--json")
    bad, first, again = lines(done)
    assert (done.returncode, "error" in bad, again["id"], again["duplicate"]) == (2, True, first["id"], True)
    with ForkedServer(tmp_path / "data", "--lan") as server:
        assert Visitor(server.port, first["watch"]).landed == f"/games/{first['id']}"
        assert ("/join/" in server.banner, "█" in server.banner) == (True, True)
    run("backup", "-o", "all.db")
    run("restore", "all.db", "--data", "elsewhere")
    run("export", "--data", "elsewhere", "-o", "out")
    (exported,) = (tmp_path / "out").iterdir()
    assert f"already stored as {first['id']}" in run("import", str(exported)).stdout


def test_a_backup_is_merged_once(run, tmp_path):
    (tmp_path / "other.spades").write_text(record("7 6/7 6"))
    run("import", "good.spades", "--data", "phone")
    run("backup", "-o", "phone.db", "--data", "phone")
    run("import", "other.spades")
    assert "1 game stored" in run("restore", "phone.db", "--merge").stdout
    assert run("restore", "phone.db", "--merge").stdout == "1 game already stored.\n"
    assert "Wrote 2 games" in run("export", "-o", "out").stdout


def test_a_mistyped_command_is_named_and_does_not_start_the_app(run):
    done = run("scroe", "good.spades")
    assert (done.returncode, "No such command 'scroe'" in done.stderr) == (2, True)


@pytest.mark.parametrize("arguments", [["scroe"], ["score"], ["--port", "many"]])
def test_the_help_that_a_mistake_points_to_can_be_run(run, arguments):
    usage, suggested = re.search(r"Usage: (\S+)(?s:.*)Try '(.*)' for help", run(*arguments).stderr).groups()
    helped = subprocess.run(suggested, shell=True, cwd=ROOT, env={"PATH": os.defpath}, capture_output=True, text=True)
    assert (helped.returncode, suggested.startswith(usage), "Options:" in helped.stdout) == (0, True, True)


def test_the_version_is_given_under_the_programs_own_name(run):
    assert run("--version").stdout.startswith("scorekeeper, version ")


def test_redirected_output_keeps_its_minus_signs_under_a_windows_code_page(run):
    assert "−80" in run("score", "-", stdin=record("8 5/7 6"), program=SCOREKEEPER, PYTHONIOENCODING="cp1252").stdout


def test_wildcards_are_expanded_where_the_shell_does_not(run):
    as_windows = "import click.core, os, types; click.core.os = types.SimpleNamespace(**{**vars(os), 'name': 'nt'})"
    program = (sys.executable, "-c", f"{as_windows}; import scorekeeper.__main__")
    assert [line["totals"] for line in lines(run("score", "g*.spades", "--json", program=program))] == [[141, 80]]


def test_suggest(run):
    cards = ["AS", "KS", "3S", "AH", "2H", "5H", "7C", "8C", "2C", "3D", "4D", "9D", "6D"]
    assert lines(run("suggest", *cards, "--json"))[0]["bid"] == 3
    refused = run("suggest", *cards, "--rules", "jokers")
    assert (refused.returncode, "2 of" in refused.stderr) == (2, True)


def test_hint(run):
    text = record("5 5 nil nil//Trick 1 (Ben): 4C 2C TC/Shows Ann: AC JC 9C AS KS QS 7S AH KH 5H AD 6D 3D")
    answered = run("hint", "-", "good.spades", "--json", stdin=text)
    card, refused = lines(answered)
    assert (card["card"], refused["error"]["line"], answered.returncode) == ("9C", 2, 2)
    assert run("hint", "-", "--level", "easy", stdin=text).stdout.startswith("Play the ace of clubs.\n")


def test_a_busy_port_and_an_unusable_folder_get_plain_messages(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = run("--no-browser", "--port", str(taken.getsockname()[1]))
    assert (busy.returncode, "already in use" in busy.stderr) == (2, True)
    unusable = run("serve", "--no-browser", "--port", "0", "--data", "good.spades/data")
    assert (unusable.returncode, "Cannot keep games in" in unusable.stderr) == (2, True)


def test_without_pango_there_is_a_printable_page_that_names_the_fix(tmp_path, monkeypatch):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with ForkedServer(tmp_path / "data") as server:
        visitor = Visitor(server.port)
        page = visitor.get(f"{visitor.new_game(player0='Ann')}/scorecard.pdf").text
    assert all(part in page for part in ("Pango", "install", "Ann"))


def test_a_long_import_shows_a_progress_bar_in_a_terminal(tmp_path):
    (tmp_path / "game.spades").write_text(record("7 6/7 6"))
    with in_a_terminal("import", "--data", tmp_path, *[tmp_path / "game.spades"] * 50) as terminal:
        assert "50/50" in terminal.read()


def test_a_workbook_is_imported_whole_and_all_games_export_as_one_csv(run, tmp_path):
    slip = with_columns(SIDE_BY_SIDE, "Us total,Them total", "81,50", "232,120", "152,172")
    (tmp_path / "book.xlsx").write_bytes(workbook(One=typed_in(slip), Two=typed_in(SIDE_BY_SIDE)[:3]))
    for is_again in (False, True):
        (result,) = lines(run("import", "book.xlsx", "--json"))
        assert [each["duplicate"] for each in (result, *result["more"])] == [is_again, is_again]
    assert len(run("export", "--csv", "-o", "-").stdout.splitlines()) == 1 + 2 * (3 + 2)
    run("export", "-o", "out")
    assert sum("the sheet has 81" in path.read_text("utf-8") for path in (tmp_path / "out").iterdir()) == 1


def test_a_backup_given_as_a_game_names_the_restore_command(run):
    run("import", "good.spades")
    run("backup", "-o", "copy.db")
    done = run("import", "copy.db")
    assert (done.returncode, "is a backup" in done.stderr, "-m scorekeeper restore" in done.stderr) == (2, True, True)


def test_event_gives_a_line_a_file(run):
    text = "Stage: single elimination\nTeam: Aces\nTeam: Kings\nResult: Kings, 350, Aces, 220"
    done = run("event", "-", "good.spades", "--json", stdin=text)
    first, second = lines(done)
    assert (first["champion"], first["next"], first["standings"][0]["points_for"]) == ("Kings", [], 350)
    assert (done.returncode, second["error"]["line"]) == (2, 1)
    assert "Champions: Kings" in run("event", "-", stdin=text).stdout


def test_a_tournament_is_exported_and_imported_with_each_game_once(run, tmp_path):
    (first,) = lines(run("import", str(FIXTURES / "event-1.event"), "--json"))
    assert (first["duplicate"], len(first["tables"])) == (False, 2)
    written = run("export", "-o", "out").stdout
    assert "games and 1 tournament" in written
    files = sorted(map(str, (tmp_path / "out").iterdir()))
    assert all(each["duplicate"] for each in lines(run("import", *files, "--json")))
    assert run("import", *files, "--data", "other").returncode == 0
    assert run("export", "-o", "out", "--data", "other").stdout == written
