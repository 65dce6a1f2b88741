import logging
import re
import time
from contextlib import closing

import pytest
from itsdangerous import TimestampSigner

from scorekeeper.engine.log.changes import add_ruling
from scorekeeper.engine.scoring.game import Adjustment
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.server.network import Network
from scorekeeper.store import Store
from scorekeeper.store.database import backups
from scorekeeper.web.services import services_of
from tests.support.access import (
    ADVICE,
    FOR_A_TABLE,
    FOR_A_TEAM,
    FOR_A_VOLUNTEER,
    FOR_ANY_LINK,
    FOR_KEEPERS,
    FOR_SIGNING_UP,
    FOR_THE_ROOM,
    routes,
)
from tests.support.pages import words

PRIVATE = "Title: Hush\nPlayers: Quentin, Ben, Cal, Dee"


@pytest.fixture
def game(start):
    return start("7 6/7 6/Penalty: Ben, renege", header=PRIVATE)


@pytest.fixture
def links(store, game):
    return store.links.of_game(game.split("/")[2])


@pytest.mark.parametrize("role", ["stranger", "neighbour", "watch", "keep", "host"])
def test_every_route_with_every_role(lan, person, store, start, game, links, role):
    other = store.links.of_game(start("6 7/6 7").split("/")[2])["keep"]
    visitor = person({**links, "host": services_of(lan).host_token, "neighbour": other}.get(role))
    walked = [route for route in routes(lan, game) if not re.match("/events/(/|$)", route[2])]
    for endpoint, method, path in walked:
        allowed = {
            "stranger": False,
            "neighbour": endpoint in FOR_ANY_LINK and game not in path,
            "watch": endpoint in FOR_ANY_LINK,
            "keep": endpoint in FOR_ANY_LINK | FOR_KEEPERS,
            "host": True,
        }[role]
        response = visitor.client.open(path, method=method)
        # No CSRF token is sent, so a write that gets past the access check must stop there.
        is_undealt = path.startswith("/practice/quick/")
        has_nothing_to_show = ("players.career", "players.names", "players.picture", "night.picture", "reviews.picture")
        has_nothing_to_show += ("ratings.player", "seasons.page", "seasons.pdf")
        read = 404 if endpoint in has_nothing_to_show else 303 if is_undealt or endpoint == "history.binned" else 200
        expected = 403 if not allowed else 400 if method == "POST" else read
        assert response.status_code == expected, f"{method} {path}. {ADVICE.format(endpoint)}"
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert response.headers["Referrer-Policy"] == "no-referrer"
        if role in ("stranger", "neighbour"):
            assert not re.search(b"Quentin|Hush", response.data)
        if role in ("stranger", "neighbour", "watch"):
            assert links["keep"].encode() not in response.data
    assert len(walked) > 60


@pytest.mark.parametrize("role", ["stranger", "elsewhere", "game's link", "watch", "table 2", "table 1", "host"])
def test_every_route_with_every_link_of_a_tournament(lan, person, store, role):
    event = read_event("Stage: knockout\nTeam: Hush, Quentin\nTeam: B\nTeam: C\nTeam: D").under_way
    here, elsewhere = (store.events.create(event, origin, "host") for origin in ("here", "elsewhere"))
    match, tokens = event.at_tables[1].key, store.event_links.of_event(here)
    stored = store.events.game_of(here, match)
    store.games.extend(stored, [add_ruling(stored.game, 1, Adjustment(0, 10, "A gift"))], "ruled", "host")
    game = f"/games/{stored.id}"
    held = {
        **{"watch": tokens[0], "table 1": tokens[1], "table 2": tokens[2], "host": services_of(lan).host_token},
        **{
            "elsewhere": store.event_links.of_event(elsewhere)[1],
            "game's link": store.links.of_game(stored.id)["keep"],
        },
    }
    visitor = person(held.get(role))
    for endpoint, method, path in routes(lan, game, here, match):
        allowed = {
            "stranger": False,
            "elsewhere": endpoint in FOR_ANY_LINK and game not in path,
            "game's link": endpoint in FOR_ANY_LINK | FOR_A_TABLE,
            "watch": endpoint in FOR_ANY_LINK | FOR_THE_ROOM,
            "table 2": endpoint in FOR_ANY_LINK | FOR_THE_ROOM,
            "table 1": endpoint in FOR_ANY_LINK | FOR_THE_ROOM | FOR_A_TABLE,
            "host": True,
        }[role]
        response = visitor.client.open(path, method=method)
        expected = (403,) if not allowed else (400,) if method == "POST" else (200, 303, 404)
        assert response.status_code in expected, f"{method} {path}. {ADVICE.format(endpoint)}"
        if role in ("stranger", "elsewhere"):
            assert not re.search(b"Quentin|Hush", response.data)
        if role != "host":
            assert not any(token.encode() in response.data for table, token in tokens.items() if table)
            assert held["game's link"].encode() not in response.data
    if role != "host":
        assert tokens[2].encode() not in visitor.get(f"/events/{here}/share?table=2").data


@pytest.mark.parametrize("opens", ["team Hush", "team B", "volunteer", "sign-up"])
def test_every_route_with_the_links_of_a_league(lan, person, store, opens):
    event = read_event("Stage: knockout\nEvery: 7 days\nTeam: Hush\nTeam: B\nTeam: C\nTeam: D").under_way
    here = store.events.create(event, "here", "host")
    match = next(match.key for match in event.unfinished if "Hush" in match.teams)
    stored = store.events.game_of(here, match)
    store.games.extend(stored, [add_ruling(stored.game, 1, Adjustment(0, 10, "A gift"))], "ruled", "host")
    tokens = {each: store.event_links.token(here, each) for each in ("team Hush", "team D", "volunteer", "1", opens)}
    visitor = person(tokens.pop(opens))
    own = {
        "team Hush": FOR_A_TEAM | FOR_A_TABLE,
        "team B": {"team_pages.page"},
        "volunteer": FOR_A_VOLUNTEER,
        "sign-up": FOR_SIGNING_UP,
    }[opens]
    stamp = visitor.form(f"/games/{stored.id}") | {"csrf_token": visitor.form("/practice")["csrf_token"]}
    for endpoint, method, path in routes(lan, f"/games/{stored.id}", here, match):
        if endpoint in FOR_ANY_LINK | FOR_THE_ROOM | own and method == "POST":
            continue
        response = visitor.client.open(path, method=method, data=stamp if method == "POST" else None)
        expected = (200, 303, 404) if endpoint in FOR_ANY_LINK | FOR_THE_ROOM | own else (403,)
        assert response.status_code in expected, f"{method} {path}. {ADVICE.format(endpoint)}"
        assert not any(token.encode() in response.data for token in tokens.values())
    assert store.events.load(here).event == event


def test_a_tables_code_can_be_replaced(lan, person, store):
    event = store.events.create(read_event("Stage: knockout\nTeam: A\nTeam: B").under_way, "new", "host")
    old = store.event_links.of_event(event)
    phone, watcher = person(old[1]), person(old[0])
    person(services_of(lan).host_token).post(f"/events/{event}/share", table="1")
    assert [each.get(f"/events/{event}").status_code for each in (phone, watcher)] == [403, 200]
    assert person().get(f"/join/{old[1]}").status_code == 403


def test_a_route_that_says_nothing_is_closed_even_to_the_host(lan, person):
    lan.add_url_rule("/forgotten", view_func=lambda: "secret")
    assert person(services_of(lan).host_token).get("/forgotten").status_code == 403


def test_a_link_is_swapped_for_a_lasting_cookie(person, game, links):
    response = person().get(f"/join/{links['watch']}")
    assert response.location == game
    assert all(part in response.headers["Set-Cookie"] for part in ("HttpOnly", "SameSite=Lax", "Expires="))
    assert person().get("/join/guess").status_code == 403


def test_links_open_rematches_until_they_are_replaced(lan, person, store, game, links):
    keeper, watcher, host = person(links["keep"]), person(links["watch"]), person(services_of(lan).host_token)
    rematch = keeper.post(f"{game}/rematch", game).location
    assert keeper.post(f"{game}/rematch", game).location == rematch
    assert watcher.get(rematch).status_code == keeper.get(f"{rematch}/details").status_code == 200
    newcomer = person(store.links.of_game(rematch.split("/")[2])["keep"])
    assert newcomer.get(game).status_code == 403

    host.post(f"{game}/share", role="keep")
    assert [visitor.get(rematch).status_code for visitor in (keeper, newcomer, watcher)] == [403, 403, 200]
    assert person(store.links.of_game(game.split("/")[2])["keep"]).get(rematch).status_code == 200


def test_a_link_replaced_in_a_rematch_opens_no_earlier_game(lan, person, game, links):
    keeper, watcher, host = person(links["keep"]), person(links["watch"]), person(services_of(lan).host_token)
    rematch = keeper.post(f"{game}/rematch", game).location
    host.post(f"{rematch}/share", role="keep")
    assert [visitor.get(path).status_code for visitor in (keeper, watcher) for path in (game, rematch)] == [
        *(403, 403),
        *(200, 200),
    ]
    assert person().get(f"/join/{links['keep']}").status_code == 403


def test_an_old_link_leads_to_the_tables_current_game(person, game, links):
    keeper, latest = person(links["keep"]), game
    for _ in range(2):
        latest = keeper.post(f"{latest}/rematch", latest).location
    assert person().get(f"/join/{links['watch']}").location == latest


@pytest.mark.parametrize("database_was_lost", [False, True])
def test_a_restore_revives_no_link_and_kills_none(lan, person, store, game, links, tmp_path, database_was_lost):
    backups.back_up(store.folder, tmp_path / "before.db")
    person(services_of(lan).host_token).post(f"{game}/share", role="keep")
    current = store.links.of_game(game.split("/")[2])
    if database_was_lost:
        store.close()
        store.folder.database.unlink()
    backups.restore(store.folder, tmp_path / "before.db")
    with closing(Store(store.folder.path)) as restored:
        opens = [bool(restored.links.games(token)) for token in (links["keep"], current["keep"], links["watch"])]
    assert opens == [False, True, True]


def test_a_second_server_on_the_folder_refuses_a_replaced_host_link(lan, person, make_app):
    old, second = services_of(lan).host_token, make_app(Network.choose("127.0.0.1", True, (), None)).test_client()
    second.get(f"/join/{old}")
    person(old).post("/phones")
    assert [second.get(path).status_code for path in ("/history", f"/join/{old}")] == [403, 403]
    assert second.get(f"/join/{services_of(lan).host_token}").status_code == 303


@pytest.mark.parametrize("name", ["host-link", "secret-key"])
@pytest.mark.parametrize("left", [b"\0" * 32, b"0" * 32, b"\xff" * 32, b""])
def test_a_wiped_secret_is_made_anew(store, name, left):
    (store.folder.path / name).write_bytes(left)
    assert re.fullmatch(r"[\w-]{32}", secret := store.folder.secret(name))
    assert len(set(secret)) > 8
    assert (store.folder.path / name).read_text() == secret


@pytest.mark.parametrize("years", [-3, 3])
def test_a_clock_that_is_put_right_locks_nobody_out(lan, person, game, links, monkeypatch, years):
    host, keeper, now = person(services_of(lan).host_token), person(links["keep"]), time.time()
    monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda self: int(now + years * 365 * 86400))
    assert host.get("/history").status_code == 200
    keeper.post(f"{game}/tap", game, key="3")
    assert "Max-Age=34560000" in person().get(f"/join/{links['watch']}").headers["Set-Cookie"]


def test_the_host_link_can_be_replaced(lan, person):
    first, second = (person(services_of(lan).host_token) for _ in range(2))
    first.post("/phones")
    assert (first.get("/history").status_code, second.get("/history").status_code) == (200, 403)


@pytest.mark.parametrize(
    ("name", "alone", "shared"),
    [("localhost:80", 200, 403), ("[::1]", 200, 403), ("192.168.1.9:8765", 400, 403), ("rebound.test", 400, 400)],
)
def test_the_host_header_is_checked(host, person, name, alone, shared):
    assert [visitor.get("/", headers={"Host": name}).status_code for visitor in (host, person())] == [alone, shared]


def test_behind_an_https_proxy(make_app, game, links):
    client = make_app(Network.choose(None, False, (), "https://spades.test")).test_client()
    response = client.get(f"/join/{links['keep']}", base_url="https://spades.test")
    assert "Secure" in response.headers["Set-Cookie"]
    assert (
        f"https://spades.test/join/{links['watch']}" in client.get(f"{game}/share", base_url="https://spades.test").text
    )


def test_a_crash_logs_no_token(lan, store, links, monkeypatch, caplog):
    monkeypatch.setattr(store.links, "games", lambda token: 1 / 0)
    with caplog.at_level(logging.ERROR):
        assert lan.test_client().get(f"/join/{links['keep']}").status_code == 500
    assert "/join/<token>" in caplog.text
    assert links["keep"] not in caplog.text


def test_size_limits_are_stated(host):
    response = host.post("/games/new", title="x" * 300_000, refused=413)
    assert "256 KB" in words(response)


def test_until_phones_are_let_in_the_page_shows_no_link(host, game, links):
    page = host.read(f"{game}/share")
    assert ("only this computer" in page, links["watch"] in page) == (True, False)


def test_the_page_offers_the_computers_other_addresses(make_app, monkeypatch, game, links):
    monkeypatch.setattr("scorekeeper.server.network.likeliest_addresses", lambda: ["192.168.1.9", "10.0.0.9"])
    client = make_app(Network.choose(None, True, (), None)).test_client()
    client.get(f"/join/{links['watch']}")
    first = client.get(f"{game}/share").text
    second = client.get(re.search(r'href="([^"]+via=[^"]+)', first)[1]).text
    assert [re.search(r'id="link-watch">http://([\d.]+)', page)[1] for page in (first, second)] == [
        "192.168.1.9",
        "10.0.0.9",
    ]
