import io

from pypdf import PdfReader

from scorekeeper.web.history import night
from tests.support.records import PLAYERS


def printed_night(host):
    pages = PdfReader(io.BytesIO(host.page("/night.pdf").data)).pages
    return [" ".join(page.extract_text().split()) for page in pages]


def test_the_printed_night_has_the_tally_and_every_scorecard(host, start):
    for hand in ("7 6/7 6", "8 5/8 5"):
        start(hand, hands=1, header=f"Date: 2026-01-09\n{PLAYERS}")
    tally, *scorecards = printed_night(host)
    assert "Ann & Cal won Ann 2, Cal 2" in tally
    assert len(scorecards) == 2


def test_a_night_tallies_every_one_of_its_games(host, start, monkeypatch):
    for number, hand in enumerate(["6 7/6 7"] * 20 + ["7 6/7 6"] * 25):
        start(hand, hands=1, header=f"Title: Game {number}\nDate: 2026-01-09\n{PLAYERS}")
    page = host.read("/night")
    assert "1 Ann 25–20 won 56% 1 Cal 25–20 won 56% 3 Ben 20–25 won 44% 3 Dee 20–25 won 44%" in page
    assert "Game 44" in page
    monkeypatch.setattr(night, "_MOST_SCORECARDS", 2)
    printed = " ".join(printed_night(host))
    assert "Ann 25, Cal 25, Ben 20, Dee 20" in printed
    assert "The first 2 scorecards follow" in printed


def test_the_running_tally_of_a_crowd_names_only_its_leaders(host, start):
    for table in range(6):
        players = ", ".join(f"{seat}{table}" for seat in "NESW")
        start("7 6/7 6", hands=1, header=f"Date: 2026-01-09\nPlayers: {players}")
    assert host.read("/night").endswith("S3 1 and 2 more")


def test_head_to_head_has_every_opponent(host, start):
    for table in range(16):
        start("7 6/7 6", hands=1, header=f"Players: Ann, East {table}, Cal, West {table}")
    page = host.read("/players/statistics", name="Ann")
    assert page.count("East") + page.count("West") == 32
