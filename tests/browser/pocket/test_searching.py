"""One Python does everything, so a search has to give way."""

from playwright.sync_api import expect

from tests.support.pocket.searches import FOLLOW, long_claim
from tests.support.records import game_of

COUNT_SEARCHES = """window.searches = 0;
Worker.prototype.postMessage = new Proxy(Worker.prototype.postMessage, {
  apply(real, worker, [message]) {
    if (message.request?.url.includes("claimer=")) window.searches += 1;
    return real.call(worker, message);
  },
});"""
IN_ORDER_OF_ANSWER = """async (addresses) => {
  const answers = [];
  await Promise.all(addresses.map(async (address) => {
    const response = await fetch(address);
    answers.push([address, response.status]);
  }));
  return answers;
}"""


def test_a_hand_is_scored_while_a_search_is_on_and_after_leaving_one(device, host, store):
    game = "games/" + store.games.import_game(game_of())[0]
    device.context.add_init_script(COUNT_SEARCHES)
    phone = device.launch(store.folder.database)
    host.stop()
    working = phone.tab.locator("#working")
    phone.go(f"/{game}")
    phone.frame.evaluate(FOLLOW, device.url + game + long_claim())
    expect(working).to_be_visible()
    phone.tap(2, 3, 4, 3, 7)
    phone.totals_are(61, 60)

    phone.follow("Settle it")
    expect(working).to_be_hidden()
    phone.sees("Back to the game")
    phone.frame.evaluate("address => void fetch(address)", device.url + game + long_claim())
    phone.follow("Back to the game")
    phone.tap(2, 3, 4, 3, 7)
    phone.totals_are(122, 120)
    begun = phone.tab.evaluate("searches")
    phone.tab.wait_for_timeout(2000)
    assert phone.tab.evaluate("searches") == begun

    device.kill()
    device.start()
    device.launch().totals_are(122, 120)
    host.start()


def test_a_search_that_gave_way_still_answers_the_page_that_waits_for_it(device, store):
    game = device.url + "games/" + store.games.import_game(game_of())[0]
    phone = device.launch(store.folder.database)
    quick, slow = phone.frame.evaluate(IN_ORDER_OF_ANSWER, [game + long_claim(), game])
    assert quick == [game, 200]
    assert slow == [game + long_claim(), 200]
