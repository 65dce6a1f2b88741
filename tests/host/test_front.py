import datetime
import re
from zoneinfo import ZoneInfo

import pytest

from scorekeeper.host import ids
from scorekeeper.host.context import HostOptions
from tests.support.pages import Fields, words

WON = ["7 6/7 6"] * 8


def listed(somebody):
    return re.findall(r'a-group" href="([^"]+)/"><span><b>([^<]*)', somebody.page("/").text)


def test_only_start_the_game_makes_a_group(app, person):
    visitor = person()
    assert "New game" in visitor.read("/")
    for action in ("refresh", "edit", "enter"):
        assert "Save rules" not in words(visitor.post("/games/new", do=action))
    visitor.post("/games/new", player0="Ann", player1="Ann", refused=422)
    assert app.host.folders.ids() == []

    game = visitor.new_group()
    assert app.host.folders.ids() == [visitor.group_id]
    assert "Ann, Ben, Cal, Dee" in visitor.get(f"{game}/record.spades").text


def test_the_front_stores_nothing_for_the_next_stranger(person):
    person().post("/games/new", do="save", save_as="Hush", refused=507)
    person().new_group("Quentin Ben Cal Dee")
    assert not re.search("Hush|Quentin", person().page("/games/new").text)


def test_a_form_sent_twice_makes_one_group_and_one_game(app, person, using):
    visitor = person()
    form = visitor.form("/games/new")
    first, second = (visitor.client.post("/games/new", data=form).location for _ in range(2))
    assert first == second
    assert len(app.host.folders.ids()) == 1
    assert visitor.new_group() != first


def test_sending_it_again_does_not_win_back_a_replaced_owner_link(person):
    maker = person()
    form = maker.form("/games/new")
    game = maker.client.post("/games/new", data=form).location
    maker.root = game.partition("/games")[0]
    heir = person(maker.group_links()["owner"])
    heir.post(f"{heir.root}/group/recovery/replace", f"{heir.root}/group/recovery")
    assert maker.client.post("/games/new", data=form).status_code == 422
    assert maker.get(game).status_code == 403


def test_back_from_the_first_game_stays_in_its_group(owner):
    page = owner.page("/games/new", back=1)
    assert Fields(page).of("player0", "replaces") == ["Ann", owner.game.rpartition("/")[2]]
    assert f'action="{owner.root}/games/new"' in page.text


def test_the_front_page_lists_this_browsers_groups(person, owner):
    first = owner.root
    owner.new_group("Eve Flo Gus Hal")
    owner.post(f"{owner.root}/group", name="<b>Día; de “Spades”")
    owner.page(f"{owner.root}/")
    assert listed(owner) == [(owner.root, "&lt;b&gt;Día; de “Spades”"), (first, "Ann, Ben, Cal and Dee")]
    assert "starts a new group" in owner.read("/games/new")
    assert listed(person()) == []


def test_a_guest_finds_the_group_there_until_they_are_shut_out(person, owner):
    guest = person(owner.links(f"{owner.game}/share")["keep"])
    assert listed(guest) == [(owner.root, "Ann, Ben, Cal and Dee")]
    owner.post(f"{owner.game}/share", role="keep")
    assert guest.get(f"{owner.game}/version", headers={"X-Background": "1"}).status_code == 403
    assert listed(guest) == []


def test_being_refused_one_page_leaves_the_group_listed(person, owner):
    member = person(owner.group_links()["member"])
    for path in ("/group/recovery", "/join/old"):
        assert member.get(owner.root + path).status_code == 403
    assert len(listed(member)) == 1


def test_a_deleted_group_is_marked_until_it_is_back(owner):
    form = owner.form(f"{owner.root}/group")
    for action, label in (("delete", "Deleted: Ann, Ben, Cal and Dee"), ("bring-back", "Ann, Ben, Cal and Dee")):
        owner.client.post(f"{owner.root}/group/{action}", data=form, follow_redirects=True)
        owner.get(f"{owner.root}/")
        assert listed(owner) == [(owner.root, label)]
        assert ("Play again" in owner.read("/")) == (action == "bring-back")


def test_a_new_member_sees_the_group_by_its_first_players(person, owner):
    owner.post(f"{owner.root}/games/new", player0="Ben", player1="Eve", player2="Ann", player3="Cal")
    assert listed(person(owner.group_links()["member"])) == [(owner.root, "Ann, Ben, Cal and Dee")]


@pytest.mark.parametrize("options", [HostOptions("https://localhost")])
def test_a_groups_cookie_goes_to_that_group_alone(person):
    visitor = person()
    cookies = visitor.post("/games/new").headers.getlist("Set-Cookie")
    (own,) = (cookie for cookie in cookies if cookie.startswith("scorekeeper="))
    assert re.search(r"Path=/g/\w{8};", own)
    assert all("Secure" in cookie and "HttpOnly" in cookie and "SameSite=Lax" in cookie for cookie in cookies)


@pytest.mark.parametrize("keeps_cookies", [True, False])
def test_a_links_preview_has_no_names_and_uses_nothing_up(person, owner, keeps_cookies):
    owner.post(f"{owner.root}/group", name="Hush")
    for link in [*owner.group_links().values(), *owner.links(f"{owner.game}/share").values()]:
        crawler = person()
        landing = crawler.get(link).location
        page = (crawler if keeps_cookies else person()).page(landing)
        assert not re.search(r"Hush|\bAnn\b", page.text)
        assert 'property="og:title"' in page.text
        image = re.search(r'"og:image" content="http://localhost([^"]+)', page.text)[1]
        assert person().get(image).mimetype == "image/png"
        assert "Ann" in person(link).read(owner.game)


@pytest.mark.parametrize("to", ["//elsewhere.test", "https://elsewhere.test", "/g/bbbbbbbb/", "ROOT/../..", "ROOT/\\x"])
def test_the_welcome_page_leads_only_into_its_group(owner, to):
    page = owner.page(f"{owner.root}/welcome", to=to.replace("ROOT", owner.root))
    assert page.headers["Refresh"] == f"0; url={owner.root}/"


def test_the_owner_is_offered_the_recovery_link_after_the_first_finished_game(person, owner, start):
    member = person(owner.group_links()["member"])
    offer = "/group/recovery"
    assert offer not in owner.page(f"{owner.root}/").text
    finished = start(owner, *WON)
    for page in (finished, f"{owner.root}/"):
        assert [offer in each.page(page).text for each in (owner, member)] == [True, False]
    owner.post(f"{owner.root}{offer}/saved", owner.root + offer)
    assert offer not in owner.page(finished).text + owner.page(f"{owner.root}/").text


def test_saving_the_link_leads_back_to_the_game_that_offered_it(owner, start):
    finished = start(owner, *WON)
    offer = re.search(r'href="([^"]+/group/recovery)"', owner.page(finished).text)[1]
    saving = re.search(r'action="([^"]+/saved)"', owner.page(offer).text)[1]
    assert owner.post(saving, offer).location == finished


def test_the_owners_entries_are_not_called_the_hosts(owner):
    assert re.findall(r"· (owner|host)\b", owner.read(f"{owner.game}/history")) == ["owner"]


def code_of(somebody):
    return " ".join(re.findall(r"<span>(\w{4})</span>", somebody.page(f"{somebody.root}/group/device").text))


@pytest.mark.parametrize("typing", [str, str.lower, lambda code: f" {code.replace(' ', '-')}\n"])
def test_a_code_gives_another_device_the_same_role(person, owner, typing):
    for somebody, status in ((owner, 200), (person(owner.group_links()["member"]), 403)):
        device = person()
        device.join(device.get("/code", query_string={"code": typing(code_of(somebody))}).location)
        assert device.get(owner.game).status_code == 200
        assert device.get(f"{owner.root}/group/recovery").status_code == status


@pytest.mark.parametrize(("minutes", "status"), [(15, 200), (30, 403)])
def test_a_code_lasts_a_quarter_of_an_hour(person, owner, monkeypatch, minutes, status):
    monkeypatch.setattr(ids, "time", Clock(1_800_000_899))
    code = code_of(owner)
    ids.time.now += 60 * minutes
    assert person().get("/code", query_string={"code": code}, follow_redirects=True).status_code == status


class Clock:
    def __init__(self, now):
        self.now = now

    def time(self):
        return self.now


def test_the_box_for_a_code_takes_a_pasted_link_and_explains_anything_else(person, owner):
    link = owner.group_links()["member"]
    assert person().get("/code", query_string={"code": f"Join us! http://localhost{link}"}).location == link
    refusal = person().get("/code", query_string={"code": "https://elsewhere.test/x"})
    assert (refusal.status_code, "16 letters and numbers" in words(refusal)) == (422, True)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_dates_and_times_are_the_groups_own(person, zone):
    """These two are 25 hours apart, so their dates always differ."""
    visitor = person()
    before = datetime.datetime.now(ZoneInfo(zone))
    game = visitor.new_group(zone=zone)
    second = visitor.post(f"{visitor.root}/games/new", player0="Eve").location
    moments = before, datetime.datetime.now(ZoneInfo(zone))
    for each in (game, second):
        assert any(f"Date: {at.date()}" in visitor.get(f"{each}/record.spades").text for at in moments)
    assert any(f"{at.day}, {at.year}, {at.hour % 12 or 12}" in visitor.read(f"{game}/history") for at in moments)


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "../../etc/passwd"])
def test_a_zone_that_is_none_gives_eastern_time(person, zone):
    visitor = person()
    visitor.new_group(zone=zone)
    visitor.post(f"{visitor.root}/group", zone=zone)
    assert Fields(visitor.page(f"{visitor.root}/group")).of("zone") == ["America/New_York"]


def test_a_closed_sign_up_stops_only_new_groups(app, person, owner):
    visitor = person()
    form = visitor.form("/games/new")
    app.host.folders.set_sign_up(is_open=False)
    assert "No new groups" in visitor.read("/")
    assert visitor.client.post("/games/new", data=form).status_code == 403
    owner.post(f"{owner.root}/games/new")
    assert person(owner.group_links()["member"]).get(owner.game).status_code == 200
    assert app.host.folders.ids() == [owner.group_id]


def test_no_page_of_a_host_speaks_of_a_laptops_wifi(person, owner):
    pages = [owner.get(f"{owner.game}/share"), person().get(owner.game), person().get(f"{owner.root}/join/x")]
    assert not any(re.search("laptop|Wi-Fi|firewall", page.text) for page in pages)
