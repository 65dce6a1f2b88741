"""A table's phone keeps score only for a match that it was scanned for, or that somebody chose on it by name."""

import re

import pytest

from tests.support.events import match_of
from tests.support.pages import words


def may_keep_score(person, game):
    """Without a form's token, a tap that is let through is refused as unsigned."""
    return person.client.post(f"{game}/tap").status_code != 403


def choose(person, page, label):
    text = person.page(page).text
    button = re.search(rf'<button[^>]*formaction="([^"]+)" name="match" value="([^"]+)">{label}<', text)
    return person.post(button[1], page, match=button[2])


@pytest.fixture
def after_a_game(hall):
    """Aces have beaten Jacks at the only table, where Kings and Queens are next."""
    night = hall(4, tables="1")
    phone = night.phone_at(1)
    phone.win()
    phone.agree(0, 1)
    return night, phone


def test_no_link_leads_a_phone_to_the_keypad_of_another_match(after_a_game):
    night, phone = after_a_game
    next_game = night.phone_at(1).game
    for page in (phone.game, night.path, f"{night.path}?show=matches", f"{night.path}/tables/1"):
        for link in set(re.findall(r'href="(/(?:events|games)/[^".]+)"', phone.person.page(page).text)):
            phone.person.get(link, follow_redirects=True)
    assert not may_keep_score(phone.person, next_game)
    assert "to bid" in phone.person.read(next_game)


def test_a_phone_that_stays_on_the_table_chooses_the_next_match_by_name(after_a_game):
    night, phone = after_a_game
    assert ("Staying at table 1?" in phone.read(), "Keep score" in phone.read()) == (True, False)
    next_game = choose(phone.person, f"{night.path}/tables/1", "Keep score for Kings vs Queens").location
    assert (next_game, may_keep_score(phone.person, next_game)) == (night.phone_at(1).game, True)


def test_scanning_the_code_again_opens_the_next_match(after_a_game):
    night, phone = after_a_game
    landed = phone.person.page(f"/join/{night.token(1)}").request.path
    assert (landed, may_keep_score(phone.person, landed)) == (night.phone_at(1).game, True)


def test_the_team_that_stays_takes_one_tap_and_the_one_that_moves_is_told_to_scan(hall):
    night = hall(4, format="games", rounds="2")
    phone = night.phone_at(1)
    phone.win()
    phone.agree(0, 1)
    night.slip("Kings", 250, "Jacks", 100)
    assert "Queens Table 2, vs Jacks. Scan the code there." in phone.read()
    next_game = choose(phone.person, phone.game, "Keep score for Aces").location
    assert (next_game, may_keep_score(phone.person, next_game)) == (night.phone_at(1).game, True)


def test_a_phone_that_scanned_before_the_draw_is_asked_first(hall):
    night = hall(start=False)
    phone = night.phone_at(1)
    night.do("start")
    page = phone.person.page(f"{night.path}/tables/1")
    assert ("Keep score for Aces vs Jacks" in words(page), "data-follow" in page.text) == (True, False)


def test_a_stale_button_does_not_open_the_match_that_came_after(after_a_game):
    night, phone = after_a_game
    table = f"{night.path}/tables/1"
    shown = match_of(night.event, "Kings", "Queens").key
    night.slip("Kings", 250, "Queens", 100)
    assert phone.person.post(table, match=shown).location == table
    assert not may_keep_score(phone.person, night.phone_at(1).game)


def test_only_that_tables_code_can_choose_its_match(hall):
    night = hall()
    phone, other = night.phone_at(1), night.phone_at(2)
    key = night.event.at_tables[2].key
    phone.person.post(f"{night.path}/tables/2", phone.game, match=key, refused=403)
    assert not may_keep_score(phone.person, other.game)


def test_a_phone_that_joined_under_an_older_version_keeps_its_game(hall):
    phone = hall().phone_at(1)
    with phone.person.client.session_transaction() as cookie:
        del cookie["matches"]
    assert may_keep_score(phone.person, phone.game)
