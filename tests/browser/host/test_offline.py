"""A host's pages when it cannot be reached."""

import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support import ROOT
from tests.support.hosted import GroupVisitor, HostServer
from tests.support.no_signal import (
    IS_KEPT,
    KEPT_PAGES,
    OFFLINE,
    empty_the_browsers_own_cache,
    hung,
    in_airplane_mode,
    stopped,
    stopped_behind_a_proxy,
    wait_until,
)
from tests.support.phone import Phone
from tests.support.visitor import taps_of_hand


@pytest.fixture
def owner(host_server):
    """Has no browser. Its game is at `owner.game`."""
    visitor = GroupVisitor(host_server.port)
    visitor.game = visitor.new_group()
    return visitor


@pytest.fixture
def member(new_phone, owner):
    """At the keypad of the owner's game, which has been kept."""
    phone = new_phone(owner.group_links()["member"])
    phone.sees("Continue")
    phone.page.goto(owner.game)
    until_kept(phone)
    return phone


class NextRelease(HostServer):
    """Takes the place of a host that was stopped. One script differs, so every static file has a new address."""

    def __init__(self, earlier, folder):
        shutil.copytree(ROOT / "static", folder / "static")
        for name in ("scorekeeper", "templates"):
            (folder / name).symlink_to(ROOT / name)
        with (folder / "static/js/keypad.js").open("a") as script:
            script.write("document.body.dataset.release = 'next';")
        self._folder = folder
        super().__init__(earlier.data, port=earlier.port)

    def start(self):
        self._cwd = self._folder
        super().start()


def until_kept(phone):
    wait_until(phone.page, IS_KEPT)
    empty_the_browsers_own_cache(phone.page)


def until_nothing_is_kept(phone):
    wait_until(phone.page, f"async () => !(await ({KEPT_PAGES})()).length")


def until_live(phone):
    phone.no_longer_sees(phone.page.locator("#offline"))
    phone.no_longer_sees(phone.page.locator(".stale"))


def version_of(phone):
    return phone.page.request.get(f"{phone.page.url}/version").json()["version"]


@pytest.mark.parametrize("out_of_reach", [in_airplane_mode, stopped, stopped_behind_a_proxy, hung])
def test_a_first_game_reloads_with_its_last_score_and_its_taps_arrive_once(new_group, host_server, out_of_reach):
    phone = new_group()
    game = phone.page.url
    context = phone.page.context
    before = version_of(phone)
    phone.tap(3, 3, 3, 3, 7)
    phone.totals_are(61, 60)
    until_kept(phone)

    with out_of_reach(host_server, context):
        phone.page.reload()
        phone.sees(OFFLINE)
        phone.sees("This score may be out of date")
        phone.totals_are(61, 60)
        phone.tap(4, 2)
        phone.sees("2 taps are kept on this phone")
        phone.page.close()

        phone = Phone(context.new_page())
        phone.page.goto(game)
        phone.sees("2 taps are kept on this phone")
        phone.tap(4, 2, 5)
        phone.sees("not yet saved")
        phone.sees("No score until these are saved")

    until_live(phone)
    phone.totals_are(102, 140)
    assert version_of(phone) == before + 10


def test_the_score_that_another_phone_entered_is_kept(member, owner, host_server):
    owner.send_taps(owner.game, taps_of_hand(1, "33337", "owner"))
    member.totals_are(61, 60)
    until_kept(member)
    with stopped(host_server):
        member.page.reload()
        member.sees(OFFLINE)
        member.totals_are(61, 60)
    until_live(member)


def test_a_kept_page_is_marked_even_before_its_scripts_run(member, host_server):
    html = member.page.evaluate("async () => (await caches.match(location.pathname)).text()")
    assert 'class="game out-of-date"' in html
    assert f'role="alert">{OFFLINE}' in html
    host_server.kill()
    assert "script-src 'self'" in member.page.reload().headers["content-security-policy"]


def test_a_kept_page_outlasts_a_new_release(member, owner, host_server, tmp_path):
    member.page.add_init_script("navigator.standalone = true")
    host_server.kill()
    member.tap(3, 3, 3, 3, 7)
    with NextRelease(host_server, tmp_path / "next") as release:
        until_live(member)
        member.totals_are(61, 60)
        until_kept(member)
        with stopped(release):
            member.page.reload()
            member.totals_are(61, 60)
            member.tap(4, 2, 4, 2, 5)
        until_live(member)
        member.totals_are(102, 140)
        # The host no longer has these, which are loaded on demand.
        script = "name => import(new URL(name, document.querySelector('script[type=module]').src)).then(() => true)"
        assert all(member.page.evaluate(script, name) for name in ("files.js", "picture.js"))

        member.page.reload()
        until_kept(member)
        release.kill()
        member.page.reload()
        member.sees(OFFLINE)
        expect(member.page.locator("body")).to_have_attribute("data-release", "next")


def test_what_was_said_once_is_not_said_again(member, owner, host_server):
    member.page.locator("#tap").evaluate("""form => {
        form.append(Object.assign(document.createElement("input"), {name: "key", value: "99"}));
        form.submit();
    }""")
    expect(member.page.locator(".notice.bad[data-passing]")).to_be_visible()
    refused_at = member.page.locator("#tap [name=nonce]").input_value()
    wait_until(member.page, f"async () => (await (await caches.match('{owner.game}')).text()).includes('{refused_at}')")
    host_server.kill()
    member.page.goto(owner.game)
    member.sees(OFFLINE)
    expect(member.page.locator("[data-passing]")).to_have_count(0)


def test_a_rounds_clock_has_run_on_while_its_page_was_kept(member, owner, host_server):
    event = owner.new_event(4, format="games", rounds=2)
    owner.post(f"{event}/clock", do="start", minutes=40)
    member.page.goto(f"{event}/tables/1")
    until_kept(member)
    host_server.kill()
    member.page.clock.install()
    member.page.clock.fast_forward("20:00")
    member.page.reload()
    expect(member.page.get_by_role("timer")).to_have_text(re.compile(r"^1\d:"))


def test_the_front_page_and_a_groups_home_lead_to_the_games(new_group, host_server):
    phone = new_group()
    until_kept(phone)
    first = urlsplit(phone.page.url).path
    new_group(phone)
    phone.tap(3, 3, 3, 3, 7)
    phone.totals_are(61, 60)
    until_kept(phone)
    host_server.kill()

    phone.page.goto(first.partition("games")[0])
    expect(phone.page.get_by_role("link", name="Last seen")).to_have_attribute("href", first)
    phone.page.goto("/")
    expect(phone.page.get_by_role("link", name="Last seen")).to_have_count(2)
    phone.follow("Last seen")
    phone.totals_are(61, 60)


def test_any_other_page_says_no_signal_and_comes_back_by_itself(member, owner, host_server):
    member.page.goto(f"{owner.game}/share")
    member.page.goto(f"{owner.root}/group/invite")
    assert member.page.evaluate(KEPT_PAGES) == [owner.game]
    with stopped(host_server):
        member.page.clock.install()
        member.page.goto(f"{owner.game}/share")
        member.sees("No signal")
        expect(member.page.get_by_role("link", name="Back")).to_have_attribute("href", owner.game)
    member.page.clock.fast_forward(20_000)
    expect(member.page.locator("#link-keep")).to_be_attached()


def test_a_slow_home_page_gives_way_to_the_games_and_can_still_be_waited_for(member, owner, host_server):
    with hung(host_server):
        member.page.goto(f"{owner.root}/")
        member.sees("Last seen")
        with member.page.expect_request("**/?again"):
            member.page.get_by_role("button", name="Try again").click(no_wait_after=True)
    member.sees("Continue")


def test_files_still_download(member, owner):
    member.page.goto(f"{owner.game}/print")
    with member.page.expect_download() as waiting:
        member.follow("Text record")
    assert waiting.value.suggested_filename.endswith(".spades")


def test_being_refused_the_owners_page_forgets_nothing(member, owner):
    assert member.page.goto(f"{owner.root}/group/recovery").status == 403
    member.page.goto("/")
    assert member.page.evaluate(KEPT_PAGES) == [owner.game]


def test_an_open_page_that_is_shut_out_forgets_the_group(member, owner):
    owner.post(f"{owner.root}/group/invite", role="member")
    member.sees("Your link may have been replaced")
    until_nothing_is_kept(member)


@pytest.mark.parametrize("status", [403, 404, 410])
def test_a_refusal_forgets_that_group_alone(member, owner, host_server, new_group, status):
    until_kept(new_group(member))
    own = urlsplit(member.page.url).path
    if status == 403:
        owner.post(f"{owner.root}/group/invite", role="member")
    elif status == 410:
        owner.post(f"{owner.root}/group/delete")
    else:
        with stopped(host_server):
            shutil.rmtree(host_server.data / "groups" / owner.root.removeprefix("/g/"))
    assert member.page.goto(owner.game).status == status
    wait_until(member.page, f"async () => String(await ({KEPT_PAGES})()) === '{own}'")


def test_only_the_last_dozen_games_are_kept(member, owner):
    games = [f"{owner.root}/games/{number}" for number in range(13)]
    member.page.evaluate(
        """async paths => {
            const {active} = await navigator.serviceWorker.ready;
            for (const path of paths) active.postMessage({game: {path, title: "A game", html: ""}});
        }""",
        games,
    )
    wait_until(member.page, f"async () => (await ({KEPT_PAGES})()).includes('{games[-1]}')")
    kept = member.page.evaluate(KEPT_PAGES)
    assert (len(kept), owner.game in kept) == (12, False)


def test_taps_and_streams_do_not_go_through_the_worker(member):
    answers = []
    member.page.on("response", answers.append)
    member.page.reload()
    member.tap(3)
    member.sees("bid 3")
    member.totals_are(0, 0)
    ways = {urlsplit(answer.url).path.rpartition("/")[2]: answer.from_service_worker for answer in answers}
    assert (ways["keypad.js"], ways["taps"], ways["version"]) == (True, False, False)
