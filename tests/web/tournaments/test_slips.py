"""A slip that cannot be right is shown back before it is saved, and an honest one is saved at once."""

import re

import pytest

from scorekeeper.printing.bracket import bracket_sections
from scorekeeper.tournaments.match import NEITHER_SHOWED
from tests.support.events import match_of
from tests.support.pages import words


def press(night, page, label, **retyped):
    """Sends the form that has this button."""
    (form,) = (form for form in re.findall(r"<form.*?</form>", page.text, re.DOTALL) if label in form)
    fields = dict(re.findall(r'name="([^"]+)" value="([^"]*)"', form))
    return night.organizer.client.post(page.request.path, data=fields | retyped)


def result(night):
    return match_of(night.event, "Aces", "Jacks").result


@pytest.mark.parametrize(
    ("rules", "aces", "jacks", "doubt"),
    [
        ("standard", 52, 310, "Neither team reached 500"),
        ("standard", 5200, 310, "5200 is too high for a game to 500"),
        ("standard", 520, 3100, "3100 is too high for a game to 500"),
        ("standard", 520, -3100, "−3100 is too low"),
        ("tournament", 36, 210, "36 does not end in 0"),
    ],
)
def test_a_slip_that_cannot_be_right_is_saved_only_after_a_yes(hall, rules, aces, jacks, doubt):
    night = hall(rules=rules)
    asked = night.slip("Aces", aces, "Jacks", jacks)
    assert (doubt in words(asked), f'value="{aces}"' in asked.text, result(night)) == (True, True, None)
    assert press(night, asked, "Yes, save it").status_code == 303
    assert result(night).scores == (aces, jacks)


def test_a_retyped_slip_is_checked_afresh(hall):
    night = hall(rules="standard")
    asked = night.slip("Aces", 52, "Jacks", 310)
    asked = press(night, asked, "Yes, save it", score0=5200)
    assert "5200 is too high" in words(asked)
    press(night, asked, "Yes, save it", score0=520)
    assert result(night).scores == (520, 310)


@pytest.mark.parametrize(
    ("setup", "aces", "jacks", "more"),
    [
        ({"rules": "standard"}, 503, 560, {}),
        ({"rules": "standard"}, 140, -210, {}),
        ({"rules": "standard"}, 52, 310, {"winner": "Aces"}),
        ({"rules": "tournament"}, 120, -30, {}),
        # The organizer times the round without the app's clock.
        ({"rules": "standard", "minutes": "40"}, 52, 310, {}),
    ],
)
def test_an_honest_slip_takes_no_extra_tap(hall, setup, aces, jacks, more):
    night = hall(**setup)
    night.slip("Aces", aces, "Jacks", jacks, **more)
    assert result(night).scores == (aces, jacks)


def test_a_short_score_is_doubted_only_while_the_clock_runs(hall, wait):
    night = hall(rules="standard", minutes="30")
    night.do("clock", do="start", minutes="30")
    assert "Neither team reached 500" in words(night.slip("Aces", 52, "Jacks", 310))
    wait(31)
    assert "too high" in words(night.slip("Aces", 5200, "Jacks", 310))
    night.slip("Aces", 52, "Jacks", 310)
    assert result(night).scores == (52, 310)


def test_time_called_at_one_table_is_known(hall):
    night = hall()
    night.organizer.post(f"{night.phone_at(1).game}/stop", team="last hand")
    night.slip("Aces", 120, "Jacks", 60)
    assert result(night).scores == (120, 60)


def test_what_the_tables_phone_has_is_not_doubted(hall):
    night = hall()
    phone = night.phone_at(1)
    phone.tap("4", "3", "3", "3", "7")
    night.organizer.post(f"{phone.game}/stop", team="1")
    night.slip("Aces", 70, "Jacks", 60)
    assert result(night).scores == (70, 60)


def test_a_doubtful_correction_is_asked_about_and_then_previewed(hall):
    night = hall()
    night.slip("Aces", 260, "Jacks", 100)
    preview = press(night, night.slip("Aces", 2700, "Jacks", 100), "Yes, save it")
    assert result(night).scores == (260, 100)
    night.go_ahead(preview)
    assert result(night).scores == (2700, 100)


def test_neither_team_showed(hall):
    night = hall()
    page = night.organizer.page(f"{night.path}/{night.match('Aces', 'Jacks')}")
    press(night, page, "Neither team showed")
    assert result(night) == NEITHER_SHOWED
    assert "Neither Aces nor Jacks showed" in night.organizer.read(page.request.path)
    night.slip("Kings", 250, "Queens", 100)
    assert "Champions Kings" in night.read("tables")
    preview = night.slip("Aces", 250, "Jacks", 100)
    assert "keep the draw" not in words(preview).lower()
    night.go_ahead(preview)
    assert night.playing() == {1: "Aces vs Kings"}


@pytest.mark.parametrize("kind", ["single", "double"])
def test_a_bracket_keeps_its_numbers_when_neither_team_showed(hall, kind):
    night = hall(7, format=kind)

    def boxes():
        return [box for section in bracket_sections(night.event, 0) for box in section.boxes]

    before = [(box.number, box.column, box.middle) for box in boxes()]
    night.do(night.match("Jacks", "Tens"), do="neither showed")
    assert [(box.number, box.column, box.middle) for box in boxes()] == before
    assert ["Aces", "Nobody"] in [[entrant.text for entrant in box.entrants] for box in boxes()]
