import datetime

from scorekeeper.engine.words import signed
from scorekeeper.practice import daily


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
