import datetime

from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.words import signed
from scorekeeper.practice import daily
from tests.support.practicing import after_bids, keep


def test_the_daily_deal_survives_a_restart_and_expert_plays_it_as_under_cpython(device):
    phone = device.launch()
    for link in ("Learn", "Daily deal"):
        phone.follow(link)
    today = datetime.date.fromisoformat(phone.tab.evaluate("new Date().toLocaleDateString('sv')"))
    phone.tap("Play today's deal")
    phone.practice(until='.tools [value="show:last"]:enabled')
    device.kill()
    device.start()
    phone = device.launch()
    phone.go("/practice/daily/table")
    assert phone.page.locator('.tools [value="show:last"]').is_enabled()
    phone.practice()
    phone.follow("See your streak")
    par = daily.DailyResult.of(daily.with_par(daily.daily_deal(today))).par
    phone.sees(f"Expert {signed(par)}, no hints. Streak: 1 day.")


def test_cards_are_passed_on_a_nil_in_suicide(device, store):
    keep(store, "quick", after_bids(Rules(bid_rule=BidRule.SUICIDE, nil_pass=2), "? nil 5 4"))
    phone = device.launch(store.folder.database)
    phone.go("/practice/quick/table")
    phone.tap("Bid Nil")
    phone.sees("Pick 2 cards below")
    phone.tap("Hint", "Pass 2 cards to Ruth")
    phone.sees("Gus and Ida traded 2 cards.")
    assert phone.page.locator(".fan .new").count() == 2
