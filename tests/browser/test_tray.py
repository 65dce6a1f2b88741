import pytest


@pytest.mark.parametrize("width", [320, 390])
def test_all_thirteen_chosen_cards_show_whole(new_phone, width):
    phone = new_phone("/coach", viewport={"width": width, "height": 700})
    phone.pick("AS KS TS QH TH 2H KC TC 3C 2C QD TD 3D")
    phone.sees("the hand is worth")
    overflowing = "parts => parts.filter(part => part.scrollWidth > part.clientWidth).length"
    assert phone.page.locator(".tray .mini").count() == 13
    assert phone.page.locator(".tray, .tray .mini").evaluate_all(overflowing) == 0
