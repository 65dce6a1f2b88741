import json
import subprocess
import sys

from click.testing import CliRunner

from scorekeeper.cli import commands
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.sync.files import import_one
from tests.support import ROOT
from tests.support.simulated_club import play

LODGE = "Event: Lodge\nStage: round robin\nTeam: Aces, Al, Zed\nTeam: Kings, Kim, Ken\nResult: Aces, 510, Kings, 300\n"


def listed(store, *options):
    done = CliRunner().invoke(commands, ["players", "--data", str(store.folder.path), *options])
    assert done.exit_code == 0, done.output
    return done.stdout.splitlines()


def test_a_line_a_player_with_the_best_first(store):
    for _ in range(9):
        play(store, "Ann, Ben, Cal, Dee")
    play(store, "Ann, Ben, Zoë, Cal")
    players = [json.loads(line) for line in listed(store, "--json")]
    ratings = [player["rating"] for player in players]
    assert ratings == sorted(ratings, reverse=True)
    assert players[0] == {"name": "Ann", "games": 10, "wins": 10, "rating": ratings[0], "settled": True}
    assert {player["name"] for player in players if not player["settled"]} == {"Dee", "Zoë"}
    lines = listed(store)
    assert (len(lines), lines[0]) == (5, f"{ratings[0]}  Ann: won 10 of 10 games")
    assert sum(line.endswith(", still new") for line in lines) == 2


def test_the_tournaments_players_are_listed_apart(store):
    import_one(store, read_event(LODGE))
    assert listed(store, "--json") == listed(store) == []
    assert [json.loads(line)["name"] for line in listed(store, "--json", "--tournaments")] == [
        "Al",
        "Zed",
        "Ken",
        "Kim",
    ]


def test_starting_does_not_load_openskill():
    program = "import sys, scorekeeper.cli, scorekeeper.pocket.bridge; sys.exit('openskill' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT, timeout=60).returncode == 0
