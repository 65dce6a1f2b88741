"""A pasted list is shown as it was understood before anything is stored."""

import re
from html import unescape

from tests.support.pages import words

SHEET = """\
Timestamp\tTeam name\tYour name\tPartner\tPhone\tEmail
12/1/2026 18:04:11\tAces\tAnn\tCal\t555-0101\tann@example.org
12/1/2026 18:05:00\tKings\tBen\t\t555-0102\t
12/1/2026 18:06:00\t\tEve\t\t555-0103\t
12/1/2026 18:07:00\t\t<b>Fay\tn/a\t555-0104\t
"""
THIRTEEN = "Ann Ben Cal Dee Eve Fay Gus Hal Ida Joe Kim Lou Max".split()  # noqa: SIM905


def paste(organizer, text, **fields):
    return organizer.post("/events/new", teams=text, name="Lodge night", format="single", **fields)


def press(organizer, page, label):
    """Sends the page's form, as its button does."""
    fields = dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page.text))
    (fields["do"],) = re.findall(rf'value="(\w+)">{label}<', page.text)
    return organizer.client.post(page.request.path, data={name: unescape(value) for name, value in fields.items()})


def stored_teams(store):
    (listed,) = store.events.listed()
    return {team.name: team.players for team in store.events.load(listed.id).event.teams}


def test_a_sheet_is_shown_first_and_its_singles_are_paired(organizer, store, tmp_path):
    page = paste(organizer, SHEET)
    for shown in (
        "Aces Ann, Cal",
        "Kings Ben 1 player",
        "2 players with no partner Eve,",
        "Continue without 2 players",
    ):
        assert shown in words(page)
    assert not re.search("555-01|example.org|<b>Fay", page.text)
    paired = press(organizer, page, "Pair them in this order")
    assert store.events.listed() == []

    path = press(organizer, paired, "See the plan").location
    assert stored_teams(store) == {"Aces": ("Ann", "Cal"), "Kings": ("Ben",), "Eve & <b>Fay": ("Eve", "<b>Fay")}
    assert "Lodge night" in organizer.read(path)
    files = [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    assert any(b"Kings" in data for data in files)
    assert not any(b"555-01" in data or b"example.org" in data for data in files)


def test_thirteen_names_may_be_people(organizer, store):
    page = paste(organizer, "\n".join(THIRTEEN))
    assert "Are these teams, or people?" in words(page)
    drawn = press(organizer, press(organizer, page, "They are people"), "Draw partners at random")
    left_out = re.search(r"Continue without (\w+)", drawn.text)[1]
    press(organizer, drawn, f"Continue without {left_out}")
    players = [name for pair in stored_teams(store).values() for name in pair]
    assert (len(stored_teams(store)), sorted([*players, left_out])) == (6, THIRTEEN)


def test_thirteen_names_may_be_teams(organizer, store):
    press(organizer, paste(organizer, "\n".join(THIRTEEN)), "They are teams")
    assert stored_teams(store) == dict.fromkeys(THIRTEEN, ())


def test_the_size_of_a_team_follows_the_form(organizer, store):
    people = "Name,Email\n" + "\n".join(f"{name},x@example.org" for name in THIRTEEN[:6])
    threes = press(organizer, paste(organizer, people, shape="trios"), "Group them in this order")
    assert "2 teams Ann & Ben & Cal Dee & Eve & Fay" in words(threes)
    press(organizer, paste(organizer, people, shape="solo"), "See the plan")
    assert stored_teams(store) == {name: (name,) for name in THIRTEEN[:6]}


def test_changing_the_list_keeps_the_other_answers(organizer):
    page = press(organizer, paste(organizer, SHEET, tables="3"), "Change the list")
    assert "Aces: Ann, Cal\nKings: Ben\nPlayer: Eve" in page.text
    assert 'value="Lodge night"' in page.text and 'value="3"' in page.text


def test_a_new_list_for_a_tournament_is_shown_first_too(hall, store):
    night = hall(4, start=False)
    page = night.do("teams", teams=SHEET)
    assert len(night.event.teams) == 4
    assert "Kings: Ben" in press(night.organizer, page, "Change the list").text
    press(night.organizer, press(night.organizer, page, "Pair them in this order"), "Save the teams")
    assert list(stored_teams(store)) == ["Aces", "Kings", "Eve & <b>Fay"]


def test_a_late_team_keeps_no_phone_number(hall, store):
    hall(3).do("teams", do="add", name="Jacks", players="Gus 555-0101, Hal")
    assert stored_teams(store)["Jacks"] == ("Gus", "Hal")
