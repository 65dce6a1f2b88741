"""A page in Chromium, used as a player would use it."""

from playwright.sync_api import expect

PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)

IS_SAVING = """localStorage.getItem(
    `${document.documentElement.dataset.storage ?? ""}scorekeeper:${document.body.dataset.game}`)
  && !document.body.classList.contains("out-of-date")"""
# A tap on the cloth ends the pause before a computer player's move.
_HURRY = "cloth => setInterval(() => cloth.click(), 20)"


class Phone:
    def __init__(self, page):
        self.page = page

    def tap(self, *names):
        for name in names:
            self.page.get_by_role("button", name=str(name), exact=True).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def pick(self, cards):
        for card in cards.split():
            self.page.locator(f'[value="add:{card}"]').click()
        self.idle()

    def idle(self):
        expect(self.page.locator("main")).not_to_have_attribute("aria-busy", "true")

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def no_longer_sees(self, locator):
        """It must still be there: Playwright calls an element hidden when nothing matches at all."""
        expect(locator).to_be_attached()
        expect(locator).to_be_hidden()

    def totals_are(self, *totals):
        """A hand's score shows before the server has its last tap, so this waits for that too."""
        expect(self.page.locator(".total .score")).to_have_text([str(total).replace("-", "−") for total in totals])
        wait = f"async () => {{ while ({IS_SAVING}) await new Promise(done => setTimeout(done, 20)); }}"
        self.page.locator("body").evaluate(wait)

    def practice(self, until=".ways-on .primary"):
        """Looks, bids 3 and plays the first card allowed, hurrying the others, until that is on the practice table."""
        self.page.locator('[value="pace"]').wait_for()
        if self.page.get_by_role("button", name="Pace Steady").count():
            self.tap("Pace Steady")
        ways = self.page.locator('[value="look"], [value="bid:3"], .fan button:enabled:not(.barred)')
        done = self.page.locator(until)
        cloth = self.page.locator(".cloth")
        hurrying = cloth.evaluate(_HURRY)
        while True:
            expect(ways.or_(done).first).to_be_visible(timeout=3 * PATIENCE_MS)
            if done.count():
                cloth.evaluate("(_, timer) => clearInterval(timer)", hurrying)
                return
            tapped = f'[value="{ways.first.get_attribute("value")}"]'
            self.page.locator(tapped).click()
            expect(self.page.locator(tapped)).to_have_count(0)
