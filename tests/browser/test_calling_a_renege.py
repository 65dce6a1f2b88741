"""From "Cal cut hearts!" to the penalty, counting the taps."""

import pytest
from playwright.sync_api import expect

from tests.support.screens import SIZES

MOST_TAPS = 10


class Thumb:
    """It taps only what is wholly in view, and counts."""

    def __init__(self, phone):
        self.phone = phone
        self.taps = 0

    def tap(self, role, *names):
        for name in names:
            control = self.phone.page.get_by_role(role, name=name, exact=True)
            expect(control).to_be_in_viewport(ratio=0.98)
            control.click()
            self.phone.idle()
            self.taps += 1


def sized(size):
    return {"viewport": dict(zip(("width", "height"), SIZES[size], strict=True))}


@pytest.mark.parametrize(
    ("size", "cut", "scripts"),
    [
        ("small", ["5 of spades"], True),
        ("short", ["Clubs", "5 of clubs"], True),
        ("phone", ["5 of spades"], False),
        ("sideways", ["5 of spades"], True),
    ],
)
def test_an_ordinary_renege_is_proved_in_ten_taps_with_no_scrolling(new_phone, start, games, size, cut, scripts):
    game = start("7 5/8 5")
    phone = new_phone(game, java_script_enabled=scripts, **sized(size))
    thumb = Thumb(phone)
    thumb.tap("link", "Settle it")
    thumb.tap("radio", "Cal")
    thumb.tap("button", "Hearts", "king of hearts", *cut, "7 of hearts")
    for question in ("did Cal play the 5 of", "Did Cal still have the 7 of hearts"):
        phone.sees(question)
        thumb.tap("button", "Yes, we agree")
    expect(phone.page.get_by_role("heading", name="Cal reneged")).to_be_in_viewport(ratio=1)
    assert thumb.taps == 7 + len(cut) < MOST_TAPS

    thumb.tap("button", "Apply the penalty")
    phone.totals_are(-70, 50)
    assert len(games.load(game.split("/")[2]).game.hands[0].rulings[0].evidence.cards) == 3
    phone.tap("Undo")
    phone.totals_are(71, 50)


def test_a_case_that_waits_for_a_heart_is_picked_up_from_settle_it(new_phone, start):
    game = start("7 5")
    phone = new_phone(f"{game}/settle/renege?who=2&suit=H")
    phone.pick("KH 5S")
    phone.tap("None yet")
    phone.sees("That doesn't clear Cal")
    phone.page.goto(game)
    phone.follow("Settle it")
    phone.follow("Cal's renege (hand 1)")
    phone.tap("A heart turned up", "7 of hearts", "Change the 5 of spades", "6 of spades")
    phone.sees("did Cal play the 6 of spades")


def test_a_verdict_is_shared_as_a_picture(new_phone):
    phone = new_phone("/settle/renege?who=2&suit=H&given=KH+5S+7H")
    for question in ("play the 5 of spades", "still have the 7 of hearts"):
        phone.sees(question)
        phone.tap("Yes, we agree")
    phone.follow("Share")
    picture = phone.page.get_by_role("img", name="Seat 3 reneged")
    expect(phone.page.locator("dialog img")).to_have_js_property("naturalWidth", 1080)
    expect(picture).to_be_in_viewport()
