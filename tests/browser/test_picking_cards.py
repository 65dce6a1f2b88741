import random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from scorekeeper.engine.rules.table import Table
from scorekeeper.formats.record.cards import write_play
from tests.support.deals import random_play
from tests.support.screens import SIZES

WHOLE_HAND = random_play(random.Random(1), Table(), 3)


def sized(size):
    return {"viewport": dict(zip(("width", "height"), SIZES[size], strict=True))}


def touch(phone, cards):
    """Without waiting for any answer."""
    for card in cards.split():
        phone.page.locator(f'.suit [value="add:{card}"]').tap()


def cards_of(phone):
    return phone.page.locator('#picker [name="cards"]')


def test_cards_tapped_while_the_laptop_is_away_reach_the_right_seats(new_phone, server, start):
    phone = new_phone(f"{start('7 6/7 6')}/settle/replay", **sized("short"))
    phone.pick("AH")
    server.kill()
    touch(phone, "KH 2S 3S")
    phone.tap("Undo")
    expect(phone.page.locator(".picker h2")).to_have_text("Dee to play")
    touch(phone, "TH AH QD")
    expect(phone.page.locator(".tray li")).to_contain_text(["A♥", "K♥", "2♠", "10♥", "Q♦"])
    expect(phone.page.get_by_text("your cards wait on this phone")).to_be_in_viewport(ratio=1)
    server.start()
    expect(cards_of(phone)).to_have_value("Trick 1 (Seat 1): AH KH 2S TH\nTrick 2 (Seat 3): QD")
    phone.no_longer_sees(phone.page.locator(".floating"))


def test_waiting_cards_and_a_change_of_pile_outlast_a_closed_page(new_phone, server, start):
    piles = f"{start('7 6/7 6')}/settle/piles"
    phone = new_phone(piles)
    server.kill()
    touch(phone, "KH 5H 9H 3S")
    phone.page.get_by_role("button", name="Ben & Dee").tap()
    touch(phone, "AD 2D")
    phone.page.goto("about:blank")
    server.start()
    phone.page.goto(piles)
    expect(phone.page.locator('[name="p1"]').first).to_have_value("AD 2D/")
    expect(phone.page.locator('[name="p0"]').first).to_have_value("KH 5H 9H 3S/")


def test_an_answer_that_arrives_under_a_pressed_finger_loses_no_card(new_phone):
    phone, asked = new_phone("/settle/replay"), []
    phone.page.route("**/settle/replay?*", lambda route: asked.append(route), times=1)
    phone.page.locator('[value="add:AH"]').click()
    phone.page.locator('[value="add:KH"]').hover()
    phone.page.mouse.down()
    # The answer is parsed just before it would be drawn.
    phone.page.evaluate("""() => {
        const parse = DOMParser.prototype.parseFromString;
        DOMParser.prototype.parseFromString = function (...given) {
            window.isParsed = true;
            return parse.apply(this, given);
        };
    }""")
    asked[0].continue_()
    phone.page.wait_for_function("() => window.isParsed")
    expect(phone.page.locator("main")).to_have_attribute("aria-busy", "true")
    phone.page.mouse.up()
    expect(cards_of(phone)).to_have_value("Trick 1 (Seat 1): AH KH")


def test_a_replay_left_by_the_header_is_there_again_until_it_is_cleared(new_phone, start):
    phone = new_phone(f"{start('7 6/7 6', '7 6/7 6')}/settle/replay")
    phone.pick("AH KH")
    phone.follow("Settle it")
    phone.follow("Replay the hand")
    phone.sees("Dee to play")
    phone.sees("Picked up where you left off")
    phone.pick("2S")
    phone.page.go_back()
    phone.page.go_back()
    phone.sees("Ann to play")
    phone.page.goto(phone.page.url.split("?")[0] + "?hand=1")
    phone.sees("Ann to lead")
    phone.follow("Settle it")
    phone.follow("Replay the hand")
    phone.sees("Ann to play")
    phone.page.get_by_role("button", name="Clear").first.click()
    phone.sees("Ben to lead")
    phone.follow("Settle it")
    phone.follow("Replay the hand")
    phone.sees("Ben to lead")


def test_cards_left_under_another_hand_are_listed_in_settle_it(new_phone, start):
    phone = new_phone(f"{start('7 6/7 6', '7 6')}/settle/replay?hand=1")
    phone.pick("AH KH")
    phone.follow("Settle it")
    phone.follow("A replay (hand 1)")
    phone.sees("Cal to play")


def test_a_players_own_cards_are_not_kept_on_the_phone(new_phone):
    phone = new_phone("/coach")
    phone.pick("AS KS 4D")
    phone.pick("KS")
    phone.sees("2 of 13")
    assert (phone.page.evaluate("localStorage.length"), "?" in phone.page.url) == (0, False)


@pytest.mark.parametrize("size", ["small", "short", "small-sideways"])
def test_every_card_is_in_view_with_its_prompt_and_stays_under_the_thumb(new_phone, start, size):
    game = start("/7 6", header="Rules: jokers\nPlayers: Christopher, Michelle, Michael, Jacqueline")
    phone = new_phone(**sized(size))
    for page in ("settle/trick", "settle/piles", "settle/claim", "settle/replay", "coach"):
        phone.page.goto(f"{game}/{page}")
        for part in (".picker h2", '[value="add:BJ"]', '[value="add:3D"]'):
            expect(phone.page.locator(part), page).to_be_in_viewport(ratio=0.98)
        before = phone.page.locator('[value="add:3D"]').bounding_box()
        phone.pick("AH KH 4S")
        assert phone.page.locator('[value="add:3D"]').bounding_box() == pytest.approx(before, abs=1), page


def test_a_hint_is_shown_where_the_eye_is_and_its_card_can_be_tapped(new_phone):
    phone = new_phone("/settle/replay", **sized("short"))
    phone.pick("5H")
    phone.tap("What would the coach play?")
    phone.sees("13 to go")
    phone.pick("2H 4H 9H 2D 5D 9D KD 3C 8C JC 4S 9S QS")
    expect(phone.page.get_by_text("the coach would play")).to_be_in_viewport(ratio=1)
    phone.page.locator(".suit .suggested").click()
    phone.sees("Seat 3 to play")


@pytest.mark.parametrize("gap", [80, 250, 450])
def test_a_double_tap_on_the_last_card_scores_nothing(new_phone, start, games, gap):
    game = start("3 3 3 3")
    cards, _, last = "\n".join(write_play(WHOLE_HAND, Table())).rpartition(" ")
    phone = new_phone(f"{game}/settle/replay?{urlencode({'cards': cards})}")
    box = phone.page.locator(f'[value="add:{last}"]').bounding_box()
    # The worst case, on any screen: the button that scores the hand is wherever the finger is.
    phone.page.evaluate(
        """() => new MutationObserver(() => {
            const score = document.querySelector("form[action$='/cards'] button");
            if (score) Object.assign(score.style, {position: "fixed", inset: 0, width: "100%"});
        }).observe(document.querySelector("main"), {childList: true, subtree: true})"""
    )
    for wait in (gap, 0):
        phone.page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
        phone.page.wait_for_timeout(wait)
    phone.sees("Score hand 1")
    assert games.load(game.split("/")[2]).game.hands[0].took == ()


def test_a_renege_is_settled_from_the_piles_and_moved_to_the_right_hand(new_phone, start):
    game = start("7 6/7 6")
    phone = new_phone(game, **sized("small"))
    phone.follow("Settle it")
    phone.follow("Check the piles")
    phone.pick("KH 5H 9H 3S AH 3H 6H 2H")
    phone.tap("Done", "No, or not sure")
    phone.sees("Not proven")
    first = phone.page.locator(".asking h2").inner_text()
    phone.tap("We don't agree, or don't know")
    expect(phone.page.locator(".asking h2")).not_to_have_text(first)
    phone.page.locator("#book-0").click()
    phone.page.get_by_role("group", name="Who played the 3 of spades?").get_by_text("Cal").click()
    expect(phone.page.get_by_role("heading", name="Was this book played before that one?")).to_be_in_viewport()
    for question in ("Did Dee deal, and Ann lead first?", "Did Cal play the 3 of spades when hearts were led?"):
        phone.tap("Yes, we agree")
        expect(phone.page.get_by_role("heading", name=question)).to_be_in_viewport()
    phone.tap("Yes, we agree")
    expect(phone.page.get_by_role("heading", name="Cal reneged")).to_be_in_viewport()
    phone.page.get_by_role("group", name="Who dealt?").get_by_text("Dee").click()
    phone.idle()
    phone.page.get_by_role("combobox").select_option("2")
    phone.sees("It counts once hand 2 is played out")
    phone.tap("Apply the penalty", 4, 3, 3, 3, 7)
    phone.totals_are(10, 130)


def test_a_renege_in_mid_replay_is_checked_without_moving_the_cards(new_phone, start):
    phone = new_phone(f"{start('7 6')}/settle/replay", **sized("small"))
    phone.pick("KH 2S 8H 9H AH")
    phone.pick("3H")
    expect(phone.page.locator('[value="add:4H"]')).to_be_in_viewport()
    phone.follow("Check it")
    phone.tap("No, Cal dealt")
    for heading in ("Did Ann play the 2 of spades when hearts were led?", "Did Ann play the ace of hearts after"):
        expect(phone.page.get_by_role("heading", name=heading)).to_be_in_viewport()
        phone.tap("Yes, we agree")
    expect(phone.page.get_by_role("heading", name="Ann reneged")).to_be_in_viewport()


def test_an_earlier_card_of_a_replay_is_changed_in_two_taps(new_phone):
    phone = new_phone("/settle/replay", **sized("small"))
    phone.pick("5H 2H 3H 4H KD 2D")
    phone.page.locator(".trick-list").get_by_role("button", name="Change the 2 of hearts").click()
    expect(phone.page.locator('[value="add:AH"]')).to_be_in_viewport()
    phone.pick("AH")
    expect(phone.page.get_by_text("The 2 of hearts is now the ace of hearts.")).to_be_in_viewport()
    expect(cards_of(phone)).to_have_value("Trick 1 (Seat 1): 5H AH 3H 4H\nTrick 2 (Seat 2): KD 2D")


def test_a_claims_verdict_is_still_there_after_a_reload(new_phone):
    phone = new_phone("/settle/claim?h0=AH&h1=2H&h2=4H&h3=3H&claimer=0&lead=0&done=1")
    phone.tap("Judge the claim")
    phone.sees("claim holds")
    phone.page.reload()
    phone.sees("claim holds")


def test_picking_with_scripts_off(new_phone):
    phone = new_phone("/settle/trick", java_script_enabled=False)
    phone.pick("KH 5H 9H 3S")
    phone.tap("Change the 3 of spades", "3 of clubs")
    phone.sees("The king of hearts wins")
