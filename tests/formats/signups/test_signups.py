import csv
import io
import json
import random

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper import FormatError, score
from scorekeeper.cli import commands
from scorekeeper.formats.signups.reader import read_signups
from scorekeeper.formats.signups.writer import team_line, write_list
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.formats.tournament.writer import write_event
from scorekeeper.tournaments.event import Team
from tests.support import ROOT
from tests.support.records import record
from tests.support.sheets import workbook

CASES = [
    json.loads(line)
    for name in ("signups", "typed")
    for line in (ROOT / f"tests/cases/{name}.jsonl").read_text("utf-8").splitlines()
]
NAMED = ["Aces: Ann, Cal", "Kings: Ben, Dee"]
IN_FULL = ["Aces: Ann Lee, Cal Ray", "Kings: Ben Fox, Dee Kim"]
PAIRS = ["Ann & Cal: Ann, Cal", "Ben & Dee: Ben, Dee"]
FORM = """\
Timestamp,Email Address,What is your name?,Do you have a partner?,"If so, what is your partner's name?",\
Partner's phone number,What do you want to call your team?,Anything else we should know?
2026/12/01 6:04:11 PM EST,ann@example.org,Ann,Yes,Cal,555-0101,Aces,"See you,
and thanks"
2026/12/02 9:15:40 AM EST,ben@example.org,Ben,Yes,Dee,,Kings,
2026/12/02 9:19:00 AM EST,eve@example.org,Eve,No,I need one,,N/A,Vegan
"""
TICKETS = """\
Order #,Order Date,Event Name,Buyer First Name,Buyer Last Name,Attendee First Name,Attendee Last Name,Attendee #,\
Ticket Type,Attendee Status,Team Name,Emergency Contact Name
1001,2026-12-01 18:04:11,Lodge night,Ann,Lee,Ann,Lee,5001,Player,Attending,Aces,Joe
1002,2026-12-01 18:09:00,Lodge night,Ben,Fox,Ben,Fox,5002,Player,Attending,Kings,Joe
1001,2026-12-01 18:04:11,Lodge night,Ann,Lee,Cal,Ray,5003,Player,Attending,aces,Joe
1003,2026-12-02 08:00:00,Lodge night,Gus,Orr,Gus,Orr,5004,Player,Refunded,Kings,Joe
1004,2026-12-02 08:10:00,Lodge night,Dee,Kim,Dee,Kim,5005,Player,Attending,Kings,Joe
"""
SLOTS = """\
Sign Up,Start Date/Time (mm/dd/yyyy),Location,Qty,Item,First Name,Last Name,Email,Sign Up Comment
Lodge night,12/18/2026 7:00 PM,Hall,1,Aces,Ann,Lee,ann@example.org,
Lodge night,12/18/2026 7:00 PM,Hall,1,Aces,Cal,Ray,cal@example.org,Bringing chips
Lodge night,12/18/2026 7:00 PM,Hall,1,Kings,Ben,Fox,ben@example.org,
Lodge night,12/18/2026 7:00 PM,Hall,1,Kings,Dee,Kim,dee@example.org,
"""
SHEETS = {
    "whole questions": (FORM, [*NAMED, "Eve"]),
    "tickets": (TICKETS, IN_FULL),
    "a slot for each team": (SLOTS, IN_FULL),
    "one slot for all": (
        SLOTS.replace("Aces", "Player").replace("Kings", "Player"),
        ["Ann Lee", "Cal Ray", "Ben Fox", "Dee Kim"],
    ),
    "titles and a total": (
        "Lodge night,,,\nDecember 18,,,\n,,,\n#,Team,Captain,Partner\n1,Aces,Ann,Cal\n2,Kings,Ben,Dee\n3,,,\n,Total,2,",
        NAMED,
    ),
    "first and last names": (
        "Team Name,Player 1 First Name,Player 1 Last Name,Player 1 Email,Player 2 (First),Player 2 (Last)\n"
        "Aces,Ann,Lee,a@example.org,Cal,Ray\nKings,Ben,Fox,,Dee,Kim",
        IN_FULL,
    ),
    "players in one cell": ('Team,Team members\nAces,"Ann, Cal"\nKings,Ben and Dee', NAMED),
    "the team under Name": ("Name,Player 1,Player 2\nAces,Ann,Cal\nKings,Ben,Dee", NAMED),
    "numbered teams": ("Team #,Name\n1,Ann\n2,Ben\n1,Cal\n2,Dee", ["Team 1: Ann, Cal", "Team 2: Ben, Dee"]),
    "a list of orders": ("Order #,Buyer First Name,Buyer Last Name\n1,Ann,Lee\n2,Ben,Fox", ["Ann Lee", "Ben Fox"]),
    "a yes or a no": ("Team,1st player,Partner?,2nd player\nAces,Ann,Y,Cal\nNo team,Eve,N,", ["Aces: Ann, Cal", "Eve"]),
    "merged cells": ("Team,Player\nAces,Ann\n,Cal\nKings,Ben\n,Dee", NAMED),
    "each names the other": ("Name,Partner\nAnn,Cal\nBen,Dee\ncal,ann\nDee,", PAIRS),
    "each gives their own name in full": (
        "Your name,Your partner,Team name (optional)\nAnn Lee,Cal,Aces\nCal Ray,Ann,\n"
        "Ben Fox,Dee,Kings\nDee Kim,Ben,Kings",
        IN_FULL,
    ),
    "sent twice": ("Team,Player 1,Player 2\nAces,Ann,Cal\nKings,Ben,Dee\nAces,Ann,Cal", NAMED),
    "a partner to come": ("Team,Player 1,Player 2\nAces,Ann,TBD\n,Eve,?", ["Aces: Ann", "Eve"]),
    "details beside names": (
        "Team,Name and phone,Partner\nAces,Ann (555) 555-0101,Cal <cal@example.org>\n"
        "Kings,Ben - cell 555.0102,Dee (paid)",
        NAMED,
    ),
    "no headings": ("12/1/2026 18:04:11,Aces,Ann,Cal,555-0101,Y\n12/2/2026 9:15:40,Kings,Ben,Dee,,N", NAMED),
    "no headings, a row each": ("Aces,Ann\nKings,Ben\nAces,Cal\nKings,Dee", NAMED),
    "no headings, tickets": (
        "1,Ann,Lee,a@example.org,Aces\n2,Ben,Fox,b@example.org,Kings\n3,Cal,Ray,,Aces\n4,Dee,Kim,,Kings",
        IN_FULL,
    ),
    "no headings, pairs": ("Ann,Cal,paid\nEve,,\nBen,Dee,\nCal,Ann,paid", [*PAIRS, "Eve"]),
    "teams that sound like headings": (
        "The A Team,Ann,Cal,paid\nTeam 2,Ben,Dee,paid",
        ["The A Team: Ann, Cal", "Team 2: Ben, Dee"],
    ),
}


def understood(text):
    listed = read_signups(text)
    return [f"{team.name}: {', '.join(team.players)}".rstrip() for team in listed.teams] + list(listed.singles)


def run(tmp_path, command, data, *options):
    path = tmp_path / "file"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return CliRunner().invoke(commands, [command, str(path), *options]).stdout


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_case(tmp_path, case):
    result = json.loads(run(tmp_path, case["command"], case["record"], "--json"))
    assert {key: result.get(key) for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("kind", SHEETS)
def test_a_sheet_with_any_separator(kind, separator):
    text, expected = SHEETS[kind]
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(csv.reader(io.StringIO(text)))
    assert understood(saved.getvalue()) == expected


@pytest.mark.parametrize("text", [FORM, TICKETS, SLOTS], ids=["form", "tickets", "slots"])
def test_the_order_of_the_columns_does_not_matter(text):
    rows = list(csv.reader(io.StringIO(text)))
    rng = random.Random(1)

    def teams(listed):
        return [(team.name, set(team.players)) for team in listed.teams], listed.singles

    for _ in range(20):
        order = rng.sample(range(len(rows[0])), len(rows[0]))
        saved = io.StringIO()
        csv.writer(saved).writerows([row[index] for index in order] for row in rows)
        assert teams(read_signups(saved.getvalue())) == teams(read_signups(text))


@pytest.mark.parametrize(
    "line",
    [
        *("Aces: Ann, Cal", "Aces: Ann & Cal", "Aces (Ann and Cal)", "Aces - Ann/Cal", "Aces, Ann, Cal"),
        *("Aces\tAnn\tCal", "Aces, Ann, Cal # paid", "Aces: Ann, Cal (paid)", "Aces, Ann, Cal, paid"),
        *("Aces: Ann 555-0101, Cal cal@example.org", "Aces (Ann & Cal) +1 555 555 0101", "Aces, Ann, Cal,,,"),
    ],
)
def test_the_box_and_a_team_line_read_a_team_alike(line):
    assert understood(line) == understood(f"1. {line}") == understood(f"• {line}") == NAMED[:1]
    event = read_event(f"Stage: round robin\nTeam: {line}\nTeam: Kings").event
    assert event.teams[0] == Team("Aces", "Aces", ("Ann", "Cal"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Ben & Dee\nEve, Fay\n\nBooks & Crooks:\nTeam 7",
            [PAIRS[1], "Eve & Fay: Eve, Fay", "Books & Crooks:", "Team 7:"],
        ),
        ("Ann\nBen\nCal", ["Ann:", "Ben:", "Cal:"]),
        ("Ann & Cal paid\nBen & Dee - not paid\nCal and Ann", PAIRS),
        ("Lodge night\n\nAces: Ann, Cal\nKings: Ben, Dee", NAMED),
        ("Lodge night\t\t\nAces\tAnn\tCal\nKings\tBen\tDee", NAMED),
        ("Players\nAnn\nBen", ["Ann", "Ben"]),
        ("Spades tournament sign-ups\n\nTeams:\nAces: Ann, Cal\nKings: Ben, Dee", NAMED),
        ("1. Aces\n2) 2 Legit\n3 Cut Throats\n4. Kings\n5.", ["Aces:", "2 Legit:", "Cut Throats:", "Kings:"]),
        ("3\tAces\tAnn & Cal", NAMED[:1]),
        ("Team    Player 1    Player 2\nAces    Ann    Cal\nKings   Ben   Dee", NAMED),
        ("Team 1: Player 1, Player 2", ["Team 1: Player 1, Player 2"]),
        ("Paid in Full\nClass of 1998-2002\nWe're #1", ["Paid in Full:", "Class of 1998-2002:", "We're #1:"]),
    ],
)
def test_a_typed_list(text, expected):
    assert understood(text) == expected


def test_chatter_in_a_numbered_list_is_pointed_out():
    with pytest.raises(FormatError, match="has no number") as error:
        read_signups("1. Aces\n2. Kings\n3. Queens\nthx!!")
    assert error.value.line == 4


def test_whatever_is_left_out_or_doubtful_gets_a_warning(tmp_path):
    text = "Lodge\nTeam,Name,Partner,Status,Snack\n"
    text += "Aces,Ann,Cal,\nAces,Cal,Ann,\nKings,Ann,Dee,\nJacks,Gus,,\n,Eve,,Canceled\n,Dee Kim"
    assert json.loads(run(tmp_path, "teams", text, "--json"))["warnings"] == [
        "Line 1 was taken for a title.",
        'Columns that were not used: "Snack".',
        "Line 7 was left out: Eve, canceled.",
        "Line 4 lists Aces again, and was not counted twice.",
        "Dee Kim has no partner, but may be the Dee of Kings.",
        "Ann is on 2 teams: Aces, Kings.",
        "Jacks has 1 player, not 2.",
    ]


@pytest.mark.parametrize("detail", ["555-0101", "(555) 555-0101", "+44 20 7946 0101", "5555550101", "zed@example.org"])
@pytest.mark.parametrize(
    "text",
    [
        "Aces {0}: Ann {0}, Cal ({0})",
        '"Aces {0}", "Ann {0}", Cal',
        "Ann & Cal {0}",
        "{0}\nAces",
        "Team,Name\n{0},Ann {0}",
    ],
)
def test_no_phone_number_or_address_is_kept(text, detail):
    kept = repr(read_signups(text.format(detail)))
    assert "0101" not in kept and "example" not in kept


PIECES = [
    "Ann",
    "Team",
    "1.",
    "2",
    "&",
    "and",
    ",",
    ":",
    '"',
    "(",
    ")",
    "#",
    "-",
    "paid",
    "Name",
    "Player",
    "teams",
    "|",
]
AWKWARD = (
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map(" ".join).filter(lambda name: "paid" not in name)
)


@given(
    st.lists(AWKWARD, min_size=2, max_size=4, unique_by=str.lower), st.lists(AWKWARD, max_size=3, unique_by=str.lower)
)
def test_what_is_written_reads_back_the_same(names, players):
    teams = tuple(Team(name, name, tuple(players)) for name in names)
    assert read_signups(write_list(teams, ["Zed"])).teams == teams
    event = read_event("\n".join(["Stage: round robin", *map(team_line, teams)])).event
    assert event.teams == teams == read_event(write_event(event)).event.teams


def test_a_written_list_has_no_more_marks_than_it_needs():
    teams = [Team(name, name) for name in ("2 Legit", "Books & Crooks")]
    assert write_list(teams, ["Eve"]) == "2 Legit\nBooks & Crooks:\nPlayer: Eve"


def test_the_command_prints_lines_for_a_record_and_takes_a_workbook(tmp_path):
    printed = "Team: Aces, Ann, Cal\nTeam: Kings, Ben, Dee\nPlayer: Eve\n"
    assert run(tmp_path, "teams", FORM) == printed
    assert (
        run(
            tmp_path,
            "teams",
            workbook(Blank=[], About=[["Exported by Jo"]], Answers=list(csv.reader(io.StringIO(FORM)))),
        )
        == printed
    )
    assert run(tmp_path, "teams", printed) == printed


EVENT = "Event: Lodge night\nStage: round robin\nTables: 1\n"
EVENT += "Team: Aces, Ann, Cal\nTeam: Kings\nResult: Aces, 350, Kings, 200"


@pytest.mark.parametrize("text", [EVENT, write_event(read_event(EVENT).event)], ids=["typed", "exported"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("cells", [lambda line: [line], lambda line: line.split(", ")], ids=["a cell", "cells"])
def test_an_event_record_saved_from_a_spreadsheet(text, separator, cells):
    saved = io.StringIO()
    for line in text.splitlines():
        row = cells(line) if line.startswith(("Team", "Result")) else [line]
        csv.writer(saved, delimiter=separator).writerow([*row, "", ""])
    assert write_event(read_event(saved.getvalue()).event) == write_event(read_event(EVENT).event)


def test_a_comment_may_end_any_line_of_an_event_record():
    assert read_event(EVENT.replace("\n", " # checked\n") + " # close").event == read_event(EVENT).event


def test_a_game_record_takes_comments_and_empty_cells_too():
    clean = record("7 6/7 6")
    assert score(clean.replace("\n", " # checked\n")) == score(clean.replace("\n", ",,\n")) == score(clean)


def test_a_text_message_with_everybody_on_one_line():
    names = ["Ann", "Ben", "Cal", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida"]
    assert read_signups(", ".join(names[:-1]) + " and Ida\n").singles == tuple(names)

    pairs = read_signups("Ann & Cal, Ben & Dee, Eve & Fay, Gus & Hal").teams
    assert [team.players for team in pairs] == [("Ann", "Cal"), ("Ben", "Dee"), ("Eve", "Fay"), ("Gus", "Hal")]
