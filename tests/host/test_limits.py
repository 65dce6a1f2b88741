import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from limits import parse

from scorekeeper.host import limits
from scorekeeper.host.limits import household_of
from scorekeeper.web.hosting import Busy
from tests.support.pages import words
from tests.support.visitor import ENDLESS, nth_tap, outbox_of

HALL = "203.0.113.1"
ELSEWHERE = "203.0.113.2"
RATES = [rate for rate in vars(limits).values() if isinstance(rate, limits.Rate)]


def use_up(app, rate, leaving=0, *scope):
    for _ in range(parse(rate.allowed).amount - leaving):
        app.host.rates.count(rate, HALL, *scope)


@pytest.mark.parametrize("rate", RATES, ids=lambda rate: rate.what)
def test_every_phone_in_a_hall_may_do_each_thing_at_once(app, rate):
    for _ in range(256):
        app.host.rates.count(rate, HALL)
    app.host.rates.check(rate, HALL)


def test_a_hall_that_scans_an_old_code_three_times_still_gets_in(person, owner):
    link = owner.group_links()["watch"]
    phone = person()
    assert {phone.get(f"{owner.root}/join/old").status_code for _ in range(3 * 256)} == {403}
    assert {phone.get(link).status_code for _ in range(256)} == {303}


def test_new_groups_are_limited_for_each_address(app, person):
    use_up(app, limits.NEW_GROUPS, 1)
    person().new_group()
    refusal = person().post("/games/new", player0="Quentin", refused=429)
    assert "too many new groups" in words(refusal)
    assert "Quentin" in refusal.text
    person(address=ELSEWHERE).new_group()
    assert len(app.host.folders.ids()) == 2


@pytest.mark.parametrize("way_in", ["join", "code"])
def test_guessing_is_stopped_for_that_address_and_group_alone(app, person, owner, way_in):
    other = person()
    other.new_group()
    link = owner.group_links()["member"]
    use_up(app, limits.WRONG_LINKS, 1, owner.group_id)
    guesser = person()
    assert [guesser.get(f"{owner.root}/{way_in}/guess").status_code for _ in range(2)] == [403, 429]
    assert guesser.get(link).status_code == 429
    owner.post(f"{owner.game}/tap", owner.game, key="3")
    person(link, address=ELSEWHERE)
    person(other.group_links()["member"])


def test_guessing_at_groups_is_limited_too(app, person):
    use_up(app, limits.WRONG_LINKS, 1, "")
    assert [person().get(f"/g/abcdefg{last}/code/x").status_code for last in "12"] == [404, 429]


def test_pdfs_and_searches_are_limited_and_taps_are_not(app, owner):
    for rate in set(RATES) - {limits.NEW_GROUPS}:
        use_up(app, rate)
    refusal = owner.get(f"{owner.game}/scorecard.pdf")
    assert (refusal.status_code, "Try again in 10 minutes" in words(refusal)) == (429, True)
    owner.post("/games/new", do="blank", refused=429)
    owner.post(f"{owner.game}/tap", owner.game, key="3")


def test_an_ipv6_network_counts_as_one_address():
    assert household_of("2001:db8::1") == household_of("2001:db8::ffff:2") != household_of("2001:db8:0:1::1")
    assert household_of("::ffff:203.0.113.1") == HALL


def test_a_full_group_refuses_more_and_loses_nothing(app, person, using):
    owner = person()
    game = owner.new_group(**ENDLESS)
    with using(owner) as group:
        connections = group.store.connections
        connections.largest = connections.value("SELECT page_count * 4096 FROM pragma_page_count") + 8192
    form = owner.form(game)
    for stored in range(500):
        answer = owner.client.post(f"{game}/taps", data={**form, "outbox": outbox_of([nth_tap(stored)])})
        if answer.status_code != 200:
            break
    assert (answer.status_code, "Its games are safe" in words(answer)) == (507, True)
    assert owner.get(f"{game}/version").json["version"] == stored + 1
    assert owner.get(f"{game}/record.spades").status_code == 200

    connections.largest = 0
    owner.post(f"{owner.root}/group/invite", role="member")
    owner.post(f"{owner.root}/group/delete", f"{owner.root}/group")


def test_a_group_with_many_jobs_waits_for_itself(app, person, owner, using, monkeypatch):
    """Its line is full, yet another group's job goes ahead of it."""
    other = person()
    other.new_group()
    done = []
    may_finish = threading.Event()

    def exchange(worker, request):
        may_finish.wait(10)
        done.append(request[2][0])

    def print_for(somebody):
        with app.groups_app.test_request_context(), using(somebody) as group:
            group.printer.call(print, somebody)

    monkeypatch.setattr("scorekeeper.server.worker.Worker._exchange", exchange)
    with ThreadPoolExecutor(8) as pool:
        jobs = [pool.submit(print_for, owner) for _ in range(7)]
        while not any(job.done() for job in jobs):
            time.sleep(0.01)
        pool.submit(print_for, other)
        time.sleep(0.3)
        owner.post(f"{owner.game}/tap", owner.game, key="3")
        may_finish.set()
    assert [type(job.exception()) for job in jobs].count(Busy) == 1
    # It is nearly always second, but a lock does not promise to go to whoever has waited longest.
    assert done.index(other) <= 3 < len(done) - 1
