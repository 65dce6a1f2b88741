import pytest
from playwright.sync_api import expect

from scorekeeper.engine.rules.settings import Rules
from tests.support.records import game_of


def test_enter_moves_through_the_names_and_never_starts_the_game(new_phone):
    phone = new_phone("/games/new")
    phone.page.get_by_label("Name in seat 1").focus()
    phone.page.keyboard.type("Ann\nBen\nCal\nDee\n")
    phone.page.locator("summary", has_text="a score on paper").click()
    figures = {"Points for Ann & Cal": "237", "Bags for Ann & Cal": "7", "Points for Ben & Dee": "-40"}
    for name, figure in figures.items():
        phone.page.get_by_role("spinbutton" if "Points" in name else "textbox", name=name).fill(figure)
    phone.tap("Start the game")
    phone.totals_are(237, -40)
    phone.tap(2, 3, 2, 2, 8)
    phone.totals_are(181, 10)


def test_the_rules_open_in_view_are_saved_by_enter_and_name_the_game(new_phone, store):
    phone = new_phone("/games/new")
    phone.tap("Change the rules")
    expect(phone.page.get_by_label("What score wins?")).to_be_in_viewport()
    phone.page.get_by_label("What score wins?").fill("300")
    phone.page.get_by_label("Save these rules as").fill("smith family")
    phone.page.keyboard.press("Enter")
    expect(phone.page.get_by_text("Saved as “smith family”")).to_be_in_viewport()
    phone.tap("Start the game")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("smith family")
    assert store.house_rules.all()["smith family"].target == 300


def test_a_bad_value_in_a_closed_section_is_named_and_back_never_asks_to_resend(new_phone):
    phone = new_phone("/games/new?edit=1")
    page = phone.page
    for heading in ("More rules", "Ending the game"):
        page.locator("summary", has_text=heading).click()
    page.get_by_label("What score loses?").fill("2.5")
    page.locator("summary", has_text="More rules").click()
    phone.tap("Start the game")
    expect(page.get_by_role("alert").filter(has_text="What score loses?")).to_be_in_viewport()
    page.get_by_label("What score loses?").fill("200")
    phone.tap("Start the game")
    phone.sees("out at −200")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("New game")


def test_a_name_typed_while_the_page_redraws_is_kept(new_phone):
    page, held = new_phone("/games/new").page, []
    page.route("**/games/new", lambda route: held.append(route), times=1)
    with page.expect_request("**/games/new"):
        page.get_by_role("radio", name="Jokers").check()
    page.get_by_label("Name in seat 1").fill("Chris")
    held[0].continue_()
    expect(page.locator("#rules-chosen")).to_contain_text("Jokers")
    page.keyboard.type("topher")
    expect(page.get_by_label("Name in seat 1")).to_have_value("Christopher")


def test_the_last_digit_of_the_points_is_offered_as_the_bags_but_never_over_a_typed_figure(new_phone, start):
    page = new_phone(f"{start()}/hands/1/points").page
    page.get_by_role("textbox", name="Bags for Ben & Dee").fill("0")
    page.get_by_role("spinbutton", name="Points for Ann & Cal").fill("-38")
    page.get_by_role("spinbutton", name="Points for Ben & Dee").fill("71")
    expect(page.get_by_role("textbox", name="Bags for Ann & Cal")).to_have_value("2")
    expect(page.get_by_role("textbox", name="Bags for Ben & Dee")).to_have_value("0")


def test_a_forgotten_hand_keeps_its_figures_when_its_place_changes(new_phone, start, games):
    game = start("7 6/7 6", "6 7/6 7")
    phone = new_phone(f"{game}/insert")
    for name in ("Ann", "Ben", "Cal", "Dee"):
        phone.page.get_by_label(f"Bid for {name}").select_option("3")
    phone.page.get_by_label("Tricks for Ben").fill("5")
    phone.page.get_by_label("It came").select_option("1")
    phone.sees("what is now hand 1")
    phone.tap("Insert it")
    phone.totals_are(192, 70)
    assert games.load(game.split("/")[2]).game == game_of("3 3 3 3/8 5", "7 6/7 6", "6 7/6 7")


@pytest.mark.parametrize("address", ["/games/new", "/games/new?rules=casual", "/games/new?rules=jokers&edit=1"])
def test_back_from_a_game_just_started_keeps_the_changed_rules(new_phone, address):
    phone = new_phone(address)
    page = phone.page
    if "edit" not in address:
        phone.tap("Change the rules")
    page.get_by_label("What score wins?").fill("300")
    page.get_by_label("Name in seat 1").fill("Ann")
    phone.tap("Start the game")
    phone.sees("game to 300")
    rules = page.locator("#pad_top").inner_text()
    page.go_back()
    expect(page.get_by_label("Name in seat 1")).to_have_value("Ann")
    expect(page.get_by_label("What score wins?")).to_have_value("300")
    page.get_by_label("Name in seat 2").fill("Ben")
    phone.tap("Start the game")
    expect(page.locator("#pad_top")).to_have_text(rules)


def test_other_rules_replace_an_answer_that_was_typed_over_the_same_figure(new_phone):
    phone = new_phone("/games/new")
    phone.tap("Change the rules")
    target = phone.page.get_by_label("What score wins?")
    target.fill("300")
    target.press("Tab")
    phone.sees("reaches 300")
    phone.page.get_by_role("radio", name="Jokers").check()
    expect(target).to_have_value("500")


def test_a_rule_is_found_by_its_name_and_turned_on_with_one_tap(new_phone, store):
    phone = new_phone("/games/new?edit=1")
    page = phone.page
    page.get_by_label("Find a rule").fill("ten for two")
    expect(page.locator(".editor [type=checkbox]:visible")).to_have_count(1)
    expect(page.get_by_label("What score wins?")).to_be_hidden()
    page.get_by_role("checkbox", name="10 for 200").check()
    expect(page.get_by_label("What does making a bid of 10 or more score?")).to_have_value("200")
    page.get_by_label("Find a rule").fill("juggling")
    phone.sees("No rule by that name")
    page.get_by_label("Find a rule").fill("")
    two, three = (page.get_by_role("checkbox", name=f"{number} sets and you're out") for number in ("Two", "Three"))
    two.check()
    three.check()
    expect(two).not_to_be_checked()
    page.get_by_role("checkbox", name="Sandbags").uncheck()
    phone.sees("There is no penalty for collecting bags")
    phone.tap("Start the game")
    phone.totals_are(0, 0)
    rules = store.games.load(store.listings.newest().id).game.table.rules
    assert rules == Rules(ten_made=200, sets_to_lose=3, bag_limit=None)


def test_a_way_of_bidding_hides_the_rules_that_it_overrules_and_gives_them_back(new_phone):
    page = new_phone("/games/new?edit=1").page
    whiz = page.get_by_role("checkbox", name="Whiz")
    blind_nil = page.get_by_role("checkbox", name="Blind Nil Nil, bid")
    whiz.check()
    expect(page.locator("#read-back")).to_contain_text("Whiz: each player bids either Nil or")
    expect(blind_nil).to_be_hidden()
    expect(page.get_by_label("What is board?")).to_be_hidden()
    whiz.uncheck()
    expect(blind_nil).to_be_checked()


def test_new_game_says_that_three_players_cannot_play_suicide(new_phone):
    phone = new_phone("/games/new?rules=suicide")
    phone.sees("One partner must bid Nil")
    phone.page.get_by_label("Players").first.select_option("3-solo")
    phone.sees("Suicide needs a partner")
