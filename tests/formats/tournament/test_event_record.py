import pytest

from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.formats.tournament.view import event_view
from scorekeeper.formats.tournament.writer import write_event
from tests.support import FIXTURES
from tests.support.events import record_of, without_what_came_later

FOUR = record_of(["single elimination"], 4)
CLEAN = f"{FOUR}\nResult: Aces, 350, Jacks, -20\n"


def view(text):
    return event_view(read_event(text).under_way)


def test_a_result_may_name_its_teams_in_either_order_and_a_winner_with_fewer_points():
    result = view(f"{FOUR}\nResult: Jacks, 200, Aces, 350\nResult: Queens, 100, Kings, 300, Queens")
    assert (result["next"], result["champion"]) == ([["Aces", "Queens"]], None)
    assert result["standings"][1] == {
        **{"team": "Queens", "wins": 1, "losses": 0},
        **{"points_for": 100, "points_against": 300, "byes": 0},
    }


def test_a_rule_under_a_stage_belongs_to_it():
    text = (
        "Rules: tournament\nStage: round robin\nStage: double elimination, top 2\nRule: target = 500\nTeam: A\nTeam: B"
    )
    assert [(each.table.rules.target, each.table.rules.board) for each in read_event(text).event.stages] == [
        (350, 4),
        (500, 4),
    ]


def test_format_1_reads_the_same_whatever_the_pairing_code_would_draw(monkeypatch):
    text = (FIXTURES / "event-1.event").read_text("utf-8")
    monkeypatch.setattr("scorekeeper.tournaments.pairings.swiss.best_pairing", lambda *given: 1 / 0)
    reading = read_event(text)
    assert without_what_came_later(write_event(reading.event, reading.games), text) == text


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.upper()
        .replace("ACES", "Aces")
        .replace("KINGS", "Kings")
        .replace("QUEENS", "Queens")
        .replace("JACKS", "Jacks"),
        "Friday at the lodge\n\n" + CLEAN.replace("\n", "  \n\n"),
        CLEAN.replace("-20", "−20").replace("Result: Aces", "- Result 1: aces"),
        CLEAN.replace("single elimination", "Single-Elimination"),
    ],
)
def test_a_record_as_people_type_it(saved):
    assert view(saved) == view(CLEAN)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Result: Aces, 350, Kings, 220", "Aces and Kings are not due to meet: Aces play Jacks next"),
        ("Result: Aces, 350, Jaks, 220", 'Did you mean "Jacks"'),
        ("Result: Aces, 350, Jacks, 350", "tied"),
        ("Result: Aces, 350, Jacks, 220, Kings", "must be Aces or Jacks"),
        ("Result: Aces 350 Jacks 220", "A result is written like"),
        ("Result: Aces, 350, Aces, 220", "cannot play themselves"),
        ("Reslt: Aces, 350, Jacks, 220", 'Did you mean "Result:"'),
        ("Team: aces", "Two teams are called"),
        ("Stage: swiss", "needs its number of rounds"),
        ("Stage: ladder", "is not a stage"),
        ("Stage: round robin, top 1", "from 2 to 128"),
        ("Rule: target = lots", "lots"),
        ("Format: 2", "newer Scorekeeper"),
    ],
)
def test_a_bad_line_is_named(line, message):
    with pytest.raises(FormatError, match=message) as error:
        read_event(f"{FOUR}\n{line}")
    assert error.value.line == 7


def test_neither_reader_takes_the_others_file():
    with pytest.raises(FormatError, match="tournament's record"):
        read_game(CLEAN)
    with pytest.raises(FormatError, match="one game's record"):
        read_event((FIXTURES / "format-1.spades").read_bytes())
