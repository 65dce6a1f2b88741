from playwright.sync_api import expect


def test_enter_moves_through_the_names_and_never_starts_the_game(new_phone):
    phone = new_phone("/games/new")
    phone.page.get_by_label("Name in seat 1").focus()
    phone.page.keyboard.type("Ann\nBen\nCal\nDee\n")
    phone.page.locator("summary", has_text="Start from a score").click()
    figures = {"Points for Ann & Cal": "237", "Bags for Ann & Cal": "7", "Points for Ben & Dee": "-40"}
    for name, figure in figures.items():
        phone.page.get_by_role("spinbutton" if "Points" in name else "textbox", name=name).fill(figure)
    phone.tap("Start the game")
    phone.totals_are(237, -40)
    phone.tap(2, 3, 2, 2, 8)
    phone.totals_are(181, 10)


def test_the_rules_open_in_view_are_saved_by_enter_and_name_the_game(new_phone, store):
    phone = new_phone("/games/new")
    phone.tap("See or change the rules")
    expect(phone.page.get_by_label("What score wins?")).to_be_in_viewport()
    phone.page.get_by_label("What score wins?").fill("300")
    phone.page.get_by_label("Keep these rules as").fill("smith family")
    phone.page.keyboard.press("Enter")
    expect(phone.page.get_by_text("Saved as “smith family”")).to_be_in_viewport()
    phone.tap("Start the game")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("smith family")
    assert store.house_rules.all()["smith family"].target == 300


def test_a_bad_value_in_a_closed_section_is_named_and_back_never_asks_to_resend(new_phone):
    phone = new_phone("/games/new?edit=1")
    page = phone.page
    for heading in ("Less common rules", "Ending the game"):
        page.locator("summary", has_text=heading).click()
    page.get_by_label("What score loses?").fill("2.5")
    page.locator("summary", has_text="Less common rules").click()
    phone.tap("Start the game")
    expect(page.get_by_role("alert").filter(has_text="What score loses?")).to_be_in_viewport()
    page.get_by_label("What score loses?").fill("200")
    phone.tap("Start the game")
    phone.sees("out at −200")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("New game")
