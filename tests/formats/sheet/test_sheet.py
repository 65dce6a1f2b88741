import csv
import io
import random
from dataclasses import replace

import pytest

import scorekeeper
from scorekeeper import FormatError
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.sheet.writer import write_all_games, write_csv, write_template
from scorekeeper.formats.summaries import chat_text
from tests.support import ROOT
from tests.support.records import PLAYERS, sheet_of

TYPED = (ROOT / "tests/fixtures/typed.csv").read_text("utf-8")
ROWS = TYPED.partition("\n")[2]


@pytest.mark.parametrize(
    "data",
    [
        TYPED.replace(",", ";").encode("cp1252"),
        TYPED.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "sep=|\n" + TYPED.replace(",", " | "),
        TYPED.upper(),
        "Friday, at the lake,,\n,,,\n\n" + TYPED.replace("\n", ",,\n,,,\n"),
        "".join(",".join(f'"{cell}"' for cell in line.split(",")) + "\n" for line in TYPED.splitlines()),
        "".join(line.partition(",")[2] + "\n" for line in TYPED.splitlines()),
        TYPED.replace(" tricks", "'s books").replace(" bid", " (bid)").replace(",5,", ",5.0,")
        + "4\n5,,,\nTotal,,,,,,,,,131,160",
        ",Ann,,Ben,,Cal,,Zoë,,Ann & Cal,Ben & Zoë\nHand" + ",Bid,Tricks" * 4 + ",Total,Total\n" + ROWS,
        "Rules,standard\nPlayers: Ann, Ben, Cal, Zoë\n" + TYPED,
    ],
)
def test_sheets_as_people_save_them(data):
    result = scorekeeper.score(data)
    assert [label.title() for label in result["teams"]] == ["Ann & Cal", "Ben & Zoë"]
    assert (result["totals"], len(result["hands"]), result["audit"]["hand"]) == ([131, 160], 3, None)


@pytest.mark.parametrize(
    ("text", "teams", "totals"),
    [
        ("Us bid,Them bid,Us took,Them took\n7,6,8,5", ["Us", "Them"], [71, -60]),
        (
            "Ann & Cal bid,Ann & Cal tricks,Ben and Dee bid,Ben and Dee tricks\n7,8,6,5",
            ["Ann & Cal", "Ben & Dee"],
            [71, -60],
        ),
        ("Rule,teams,solo\nA bid,A won,B bid,B won,C bid,C won\n5,7,6,10,N,0", ["A", "B", "C"], [52, 64, 100]),
        ("A bid,A won,B bid,B won,C bid,C won\n5,7,6,10,1,0", ["A", "B", "C"], [52, 64, -10]),
        ("A bid,A won,B bid,B won,C bid,C won\n3,3,2,3,2,2", ["A", "B", "C"], [30, 21, 20]),
        ("Team,Bid,Tricks\nAces,7,8\nKings,5,5\nKings,7,7\nAces,5,6", ["Aces", "Kings"], [122, 120]),
        ("Team,1,2,3,Total\nUs,71,51,-80,42\nThem,50,70,52,172", ["Us", "Them"], [42, 172]),
        (",Aces,,,Kings\nRound,A bid,C bid,Won,B bid,D bid,Won\n1,4,3,8,3,2,5", ["Aces", "Kings"], [71, 50]),
        ("| Us bid | Us won | Them bid | Them won |\n|---|---|---|---|\n| 7 | 8 | 5 | 5 |", ["Us", "Them"], [71, 50]),
        ("Where,A,C,Us won,B,D,Them won\nLake,4,3,8,3,2,5", ["A & C", "B & D"], [71, 50]),
        ("Hand,A hand,B hand,C hand,D hand\n1,31,31,40,30", ["A", "B", "C", "D"], [31, 31, 40, 30]),
        ("Rules: tournament\nUs bid,Them bid,Us took,Them took\n7,6,8,5", ["Us", "Them"], [70, -60]),
    ],
)
def test_columns_by_team_or_player(text, teams, totals):
    result = scorekeeper.score(text)
    assert (result["teams"], result["totals"]) == (teams, totals)


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        (TYPED.replace("2,2,5,2", "2,2,6,2"), 3, "That makes 14 tricks"),
        (TYPED.replace("2,2,5,2", "2,,5,2"), 3, '"Ann bid" is empty'),
        (TYPED.replace("2,2,5,2", "2,two,5,2"), 3, 'In "Ann bid": "two" is not a bid'),
        (TYPED.replace("\n3,", "\n4,"), 4, "hand 3 comes next"),
        (TYPED.replace("\n3,", "\n#REF!,"), 4, "not a hand number"),
        (TYPED.replace("Cal tricks", "Cal trix"), 1, "no tricks column for Cal"),
        (TYPED.replace("Ann & Cal", "Ann & Ben"), 1, "do not sit across"),
        (TYPED.replace("186,120", "186,120,7"), 3, "no heading"),
        (TYPED.replace("186", "lots"), 3, "not a whole number"),
        ("Rulez: classic\n" + TYPED, 1, "Did you mean"),
        ("A bid,A won,B bid,B won,C bid,C won\n5,7,6,9,1,0", 2, "That makes 16 tricks"),
        (ROWS, 1, "headings"),
        ("Hand,Who knows,What\n1,Aces,7", 2, "headings"),
        ("Us hand,Us bags,Them hand,Them bags\n71,one,50,0", 2, "not a whole number"),
        ("Us won,Them won\n8,5", 1, "no columns for the bids"),
    ],
)
def test_anything_ambiguous_names_the_row_and_the_cause(text, row, cause):
    with pytest.raises(FormatError, match=f"Row {row}: .*{cause}") as refusal:
        read_game(text)
    assert refusal.value.line == row


@pytest.mark.parametrize(
    ("right", "wrong", "hand", "why"),
    [
        ("131,", "231,", 3, "the bag penalty was left out"),
        ("141,", "-59,", 1, "“Cal made Nil” was counted the wrong way"),
        ("186,120", "120,186", 2, "each other's columns"),
        ("186,", "168,", 2, "look swapped"),
        (",160", ",167", 3, "mistake in the math"),
    ],
)
def test_the_audit_says_where_and_why_the_totals_part(right, wrong, hand, why):
    result = scorekeeper.score(TYPED.replace(right, wrong))
    assert result["audit"]["hand"] == hand
    assert why in result["audit"]["text"]
    assert (result["totals"], result["warnings"]) == ([131, 160], [result["audit"]["text"]])


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("name", ["=A1", "+B", "-C", "@D", "x;=1+1", "x; @y", 'x;"=1', "x;'=1", "a|+b", "＝1"])
def test_names_never_become_formulas(name, separator):
    game = sheet_of("7 6/7 6/Note: x").game
    table = replace(game.table, players=(name, "B", "C", "D"), team_names=("Us", name))
    sheet = score_game(replace(game, table=table, title=name, hands=(replace(game.hands[0], notes=(name,)),)))
    for data in (write_csv(sheet), write_all_games([sheet])):
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator)
        assert [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))] == []
    assert read_game(write_csv(sheet)).game == sheet.game


def test_an_export_reads_back_when_its_names_are_the_words_of_a_sheet():
    names = ("Team", "Total", "Hand", "Us", "Tricks", "1", "Final", "Winner", "Ann & Cal", "Rule: x", "Points", "Al's")
    rng = random.Random(0)
    for teams in ("pairs", "solo") * 10:
        game = sheet_of("4 3 nil 5/5 3 0 5", "//Points: 5 6" + " 7 8" * (teams == "solo"), teams=teams).game
        labels = tuple(rng.sample(names, len(game.table.teams)))
        game = replace(game, table=replace(game.table, players=tuple(rng.sample(names, 4)), team_names=labels))
        assert read_game(write_csv(score_game(game))).game == game


def test_an_export_has_its_id_above_the_hands_and_keeps_it():
    game = replace(sheet_of("7 6/7 6").game, id="0123456789ab")
    data = write_csv(score_game(game))
    assert (data.decode("utf-8-sig").startswith("Id: 0123456789ab\r\nHand,"), data.count(b"Id:")) == (True, 1)
    reading = read_game(data)
    assert (reading.game, reading.game.id, reading.warnings) == (game, game.id, ())


def test_all_games_are_one_table_with_a_row_for_each_team_in_each_hand():
    won = sheet_of("4 3 nil 5/5 3 0 5", "//Points: -80 10", hands=2, header=f"Date: 2026-01-09\n{PLAYERS}")
    data = write_all_games([won, sheet_of()])
    assert data.startswith(b"\xef\xbb\xbfGame,")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    shown = ("Game", "Date", "Team", "Result", "Hand", "Bid", "Tricks", "Nils made", "Points", "Total", "Bags")
    assert ["|".join(row[heading] for heading in shown) for row in rows] == [
        "1|2026-01-09|Ann & Cal|lost|1|4|5|1|141|141|1",
        "1|2026-01-09|Ben & Dee|won|1|8|8|0|80|80|0",
        "1|2026-01-09|Ann & Cal|lost|2||||-80|61|1",
        "1|2026-01-09|Ben & Dee|won|2||||10|90|0",
        "2||Ann & Cal|unfinished||||||0|0",
        "2||Ben & Dee|unfinished||||||0|0",
    ]
    with pytest.raises(FormatError, match="list of all games"):
        read_game(data)


def test_an_export_with_its_columns_moved_reads_the_same():
    game = read_game((ROOT / "tests/fixtures/format-1.spades").read_bytes()).game
    moved = io.StringIO()
    csv.writer(moved).writerows(
        row[::-1] for row in csv.reader(io.StringIO(write_csv(score_game(game)).decode("utf-8-sig")))
    )
    assert read_game(moved.getvalue()).game == game


def test_the_template_imports_as_it_is():
    reading = read_game(write_template())
    assert (score_game(reading.game).totals, reading.warnings, reading.audit.hand) == ((141, 80), (), None)


def test_text_for_the_group_chat():
    assert chat_text(sheet_of("6 7/6 7", hands=1)).splitlines()[1:4] == [
        "Ben & Dee won. The game ends after 1 hand.",
        "Ben & Dee: 70",
        "Ann & Cal: 60",
    ]
