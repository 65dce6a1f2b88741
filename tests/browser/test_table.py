"""The table on the game page: who sits where, who deals, whose turn it is, and a hand's moments."""

import math

import pytest
from playwright.sync_api import expect

from tests.support.screens import SHAPES, SIZES


def is_clockwise_from_the_bottom(page):
    boxes = [seat.bounding_box() for seat in page.locator(".card-table > div").all()]
    table = page.locator(".card-table").bounding_box()
    angles = []
    for box in boxes:
        across = box["x"] + box["width"] / 2 - table["x"] - table["width"] / 2
        down = box["y"] + box["height"] / 2 - table["y"] - table["height"] / 2
        angles.append(round(math.degrees(math.atan2(-across, down))) % 360)
    return angles[0] == 0 and angles == sorted(set(angles))


def test_every_table_is_seated_clockwise_and_new_game_shows_the_same_one(new_phone, start):
    page = new_phone().page
    names = ["Ann", "Ben", "Cal", "Dee", "Eve", "Fay"]
    for players, rules, _, _ in SHAPES.values():
        page.goto(start(header=f"Players: {', '.join(names[:players])}", **rules))
        assert is_clockwise_from_the_bottom(page), players
        page.goto(f"{page.url}/details")
        assert is_clockwise_from_the_bottom(page), players


def test_an_empty_seat_says_whose_it_is(new_phone):
    boxes = new_phone("/games/new").page.locator(".card-table input[placeholder]").all()
    assert [box.get_attribute("placeholder") for box in boxes] == [
        "You",
        "On your left",
        "Your partner",
        "On your right",
    ]


@pytest.mark.parametrize("is_offline", [False, True])
def test_the_deal_and_the_first_bid_move_on_with_each_hand(new_phone, start, is_offline):
    phone = new_phone(start())
    page = phone.page
    dealer = page.locator(".bidders > div:has(i:visible) .fit")
    lit = page.locator('.chip[aria-current="true"] .fit')
    page.context.set_offline(is_offline)
    expect(dealer).to_have_text("Dee")
    phone.tap(4)
    expect(page.locator(".prompt:not(.first)")).to_have_text("Bid for Ben")
    phone.tap(3, 3, 2, 7)
    expect(page.locator(".prompt.first")).to_have_text("First bid: Ben")
    expect(dealer).to_have_text("Ann")
    expect(lit).to_have_text("Ben")


@pytest.mark.parametrize("size", ["small", "phone", "sideways"])
def test_no_seat_or_key_moves_during_a_hand(new_phone, start, size):
    width, height = SIZES[size]
    phone = new_phone(start(), viewport={"width": width, "height": height})
    places = "all => all.map(each => each.getBoundingClientRect().y)"
    controls = phone.page.locator(".chip, .keys button")
    before = controls.evaluate_all(places)
    phone.tap(4, 3, 3, 2)
    phone.sees("12 of 13 bid")
    assert controls.evaluate_all(places) == before


def test_a_moment_shows_on_every_phone_until_the_next_bid_and_holds_up_no_tap(new_phone, start):
    game = start()
    phone = new_phone(game)
    other = new_phone(game)
    phone.tap(4, 3, "Nil", 5, 6, 0)
    for each in (other, phone):
        expect(each.page.locator("#moments p")).to_have_text(["Cal made Nil! +100", "Ben & Dee got set −80"])
    phone.tap(3)
    expect(other.page.locator("#moments p")).to_have_count(0)
    expect(phone.page.locator("#rows strong")).to_have_text("Nil made")


def test_nothing_moves_for_somebody_who_asked_for_less_motion(new_phone, start):
    moving = """document.getAnimations().flatMap(each => each.effect.getKeyframes()).some(at => "transform" in at)"""
    pages = ("/", start("4 3 nil 5/6 3 0 4"), start("7 6/7 6", hands=1))
    for wish, moves in (("no-preference", True), ("reduce", False)):
        page = new_phone(reduced_motion=wish).page
        # Stopped, so that none is over before it is looked for.
        page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
        for path in pages:
            page.goto(path)
            assert page.evaluate(moving) == moves, path
