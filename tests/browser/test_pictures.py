"""Share, from the winning screen."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.support.screens import SIZES

WON = ("7 6/6 7", "4 3 nil 5/5 3 0 5", "7 6/8 5")
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  window.sent = [...(window.sent ?? []), [file.name, file.type]];
  throw new DOMException("closed", "AbortError");
};"""


def saved_picture(phone):
    with phone.page.expect_download() as download:
        phone.page.get_by_role("link", name="Save").click()
    return download.value.suggested_filename, Image.open(io.BytesIO(download.value.path().read_bytes()))


def test_on_plain_http_the_picture_is_shown_and_can_be_saved(new_phone, start):
    width, height = SIZES["small"]
    phone = new_phone(start(*WON, hands=3), viewport={"width": width, "height": height})
    phone.follow("Share")
    shown = phone.page.locator("dialog img")
    expect(shown).to_have_accessible_name("Ann & Cal win. Ann & Cal 142. Ben & Dee 81.")
    for each in (shown, phone.page.get_by_role("link", name="Save"), phone.page.get_by_role("button", name="Close")):
        expect(each).to_be_in_viewport(ratio=0.99)
    expect(phone.page.get_by_role("button", name="Send")).to_have_count(0)
    name, picture = saved_picture(phone)
    assert (name, picture.format, picture.width) == ("spades-ann-cal-vs-ben-dee.png", "PNG", 1080)
    assert len(picture.getcolors(10**6)) > 100
    phone.tap("Close")
    expect(phone.page.locator("dialog")).to_have_count(0)
    phone.tap("Rematch")
    phone.totals_are(0, 0)


def test_one_tap_opens_the_share_sheet_and_the_picture_stays_if_that_is_closed(new_phone, start):
    phone = new_phone(start(*WON, hands=3))
    phone.page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    phone.follow("Share")
    phone.tap("Send")
    assert phone.page.evaluate("window.sent") == [["spades-ann-cal-vs-ben-dee.png", "image/png"]] * 2
    expect(phone.page.locator("dialog img")).to_be_visible()


def test_any_name_stays_text_and_inside_the_border(new_phone, start):
    names = f'{"W" * 30}, "<b>&amp;</b>", "]]><script>", Zoë 王'
    phone = new_phone(start(*WON, hands=3, header=f"Players: {names}") + "/picture")
    _, picture = saved_picture(phone)
    assert "]]><script>" in phone.page.locator("#picture img").get_attribute("alt")
    for left, right in ((0, 20), (30, 56), (1024, 1050), (1060, 1080)):
        assert len(picture.crop((left, 70, right, picture.height - 70)).getcolors()) == 1


def test_without_scripts_share_leads_to_the_drawing(new_phone, start):
    phone = new_phone(start(*WON, hands=3), java_script_enabled=False)
    phone.follow("Share")
    expect(phone.page.get_by_role("img", name="Ann & Cal win")).to_be_visible()
