import re

import pytest

from scorekeeper.engine.log.changes import add_ruling
from scorekeeper.engine.scoring.game import Adjustment
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.web.access import Role
from tests.support.access import (
    ADVICE,
    FOR_A_GROUPS_WATCHERS,
    FOR_A_TABLE,
    FOR_ANY_LINK,
    FOR_KEEPERS,
    FOR_OWNERS,
    FOR_THE_ROOM,
    routes,
)
from tests.support.pages import words

FOR_ANYBODY = {"door.welcome"}
OUTSIDERS = ("stranger", "other group's member", "other group's owner", "other group's cookie")
INSIDERS = ("game's watch", "game's keep", "room's watch", "table", "watch", "member", "owner")


@pytest.fixture
def hall(owner, using, start):
    """A group with a game and a tournament, and every kind of link into it."""
    game = start(owner, "7 6/7 6/Penalty: Ben, renege", header="Title: Hush\nPlayers: Quentin, Ben, Cal, Dee")
    event = read_event("Stage: knockout\nTeam: Hush, Quentin\nTeam: B\nTeam: C\nTeam: D").under_way
    match = event.at_tables[1].key
    with using(owner) as group:
        group.change(name="Hush")
        store = group.store
        event_id = store.events.create(event, "new", "host")
        played = store.events.game_of(event_id, match)
        store.games.extend(played, [add_ruling(played.game, 1, Adjustment(0, 10, "A gift"))], "ruled", "host")
        tables = store.event_links.of_event(event_id)
        of_the_game = store.links.of_game(game.rpartition("/")[2])
        tokens = {f"game's {role}": token for role, token in of_the_game.items()}
        tokens |= {"room's watch": tables[0], "table": tables[1], **group.group_links()}
    return game.removeprefix(owner.root), f"/games/{played.id}", event_id, match, tokens


def _visitor(role, person, owner, tokens):
    if role in tokens:
        return person(f"{owner.root}/join/{tokens[role]}")
    other = person()
    if role != "stranger":
        other.new_group()
    if role == "other group's member":
        return person(other.group_links()["member"])
    if role == "other group's cookie":
        cookie = other.client.get_cookie("scorekeeper", path=other.root).value
        other.client.set_cookie("scorekeeper", cookie, path=owner.root)
    return other


def _may(role, endpoint, is_of_the_game, is_of_the_event):
    """A game's routes are walked twice: for a game of its own, and for a tournament's."""
    by_a_game = set() if is_of_the_event else FOR_ANY_LINK
    by_an_event = set() if is_of_the_game else FOR_ANY_LINK | FOR_THE_ROOM
    allowed = {
        "game's watch": by_a_game,
        "game's keep": by_a_game | (FOR_KEEPERS if is_of_the_game else set()),
        "room's watch": by_an_event,
        "table": by_an_event | (FOR_A_TABLE if is_of_the_event else set()),
        "watch": FOR_ANY_LINK | FOR_THE_ROOM | FOR_A_GROUPS_WATCHERS,
    }.get(role, set())
    return role == "owner" or (role == "member" and endpoint not in FOR_OWNERS) or endpoint in allowed | FOR_ANYBODY


@pytest.mark.parametrize("role", [*OUTSIDERS, *INSIDERS])
def test_every_route_with_every_role(app, person, owner, hall, role, monkeypatch):
    # No PDF is needed to tell who may ask for one.
    monkeypatch.setattr("scorekeeper.host.workers._GroupsLine.call", _without_a_worker)
    game, match_game, event, match, tokens = hall
    visitor = _visitor(role, person, owner, tokens)
    may_see = {
        "owner": set(tokens),
        "member": set(tokens) - {"owner"},
        "watch": {"game's watch", "room's watch"},
        "game's keep": {"game's keep", "game's watch"},
        "table": {"room's watch"},
    }.get(role, {role})
    walked = {*routes(app.groups_app, game, event, match), *routes(app.groups_app, match_game, event, match)}
    for endpoint, method, path in sorted(walked):
        is_allowed = _may(role, endpoint, game in path, match_game in path or event in path)
        response = visitor.client.open(owner.root + path, method=method)
        # No CSRF token is sent, so a write that gets past the access check must stop there.
        expected = (403,) if not is_allowed else (400,) if method == "POST" else (200, 303, 404)
        assert response.status_code in expected, f"{method} {path}. {ADVICE.format(endpoint)}"
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert {name for name, token in tokens.items() if token.encode() in response.data} <= may_see, path
        if role in OUTSIDERS:
            assert not re.search("Quentin|Hush", f"{response.text}{response.headers}")
    assert len(walked) > 180


def _without_a_worker(line, function, *arguments, **options):
    from scorekeeper.printing.pdf import PdfUnavailable, render_pdf

    if function is render_pdf:
        raise PdfUnavailable("")
    return function(*arguments, **options)


def test_no_page_of_one_game_is_for_the_groups_watchers_alone(app):
    """There, the game's own Keep score link would outrank them."""
    views = app.groups_app.view_functions
    rules = [rule for rule in app.groups_app.url_map.iter_rules() if rule.arguments & {"game_id", "event_id"}]
    assert Role.FOLLOWER not in {views[rule.endpoint].needs for rule in rules}


def test_the_front_has_none_of_a_groups_pages(app, person, owner):
    paths = {path for _, _, path in routes(app.groups_app, owner.game.removeprefix(owner.root), "e", "m")}
    assert {path for path in paths if owner.get(path).status_code != 404} == {"/", "/games/new"}


def test_a_link_opens_nothing_in_another_group(person, owner):
    other = person()
    other.new_group()
    for link in [*owner.group_links().values(), *owner.links(f"{owner.game}/share").values()]:
        assert person().get(link.replace(owner.root, other.root)).status_code == 403


def test_a_watcher_is_offered_nothing_that_they_cannot_open(person, owner, start):
    start(owner, *["7 6/7 6"] * 8, header="Date: 2024-03-01\nPlayers: Ann, Ben, Cal, Dee")
    watcher = person(owner.group_links()["watch"])
    for path in ("/", "/history", "/events", "/players", "/players/statistics?name=Ann"):
        page = watcher.page(owner.root + path)
        assert 'method="post"' not in page.text
        for address in set(re.findall(r'<a [^>]*href="([^"#]+)"', page.text)):
            assert watcher.get(address.replace("&amp;", "&")).status_code in (200, 303), (path, address)
    assert watcher.get(f"{owner.root}/history?bin=1").status_code == 403


def test_a_watcher_with_a_games_link_keeps_that_game_alone(person, owner, start):
    visitor = person(owner.group_links()["watch"])
    visitor.join(owner.links(f"{owner.game}/share")["keep"])
    pages = (f"{owner.game}/details", f"{start(owner, '7 6/7 6')}/details", f"{owner.root}/history")
    assert [visitor.get(page).status_code for page in pages] == [200, 403, 200]


@pytest.mark.parametrize("role", ["member", "watch"])
def test_replacing_a_link_shuts_out_whoever_came_by_it(person, owner, role):
    old = owner.group_links()
    visitors = {each: person(old[each]) for each in ("member", "watch")}
    owner.post(f"{owner.root}/group/invite", role=role)
    assert [each for each, visitor in visitors.items() if visitor.get(owner.game).status_code == 403] == [role]
    assert "no longer works" in words(person().get(old[role]))
    assert person(owner.group_links()[role]).get(owner.game).status_code == 200


def test_replacing_the_recovery_link_keeps_this_device_and_the_members(person, owner):
    old = owner.group_links()
    other_device = person(old["owner"])
    member = person(old["member"])
    owner.post(f"{owner.root}/group/recovery/replace", f"{owner.root}/group/recovery")
    assert [each.get(owner.game).status_code for each in (owner, member, other_device)] == [200, 200, 403]


def test_a_games_invite_leads_members_to_the_groups_links_and_guests_to_its_own(person, owner):
    guest = person(owner.links(f"{owner.game}/share")["keep"])
    addresses = [re.search(r'href="([^"]+)"><b>Invite', each.page(owner.game).text)[1] for each in (owner, guest)]
    assert owner.links(addresses[0]).items() <= owner.group_links().items()
    assert guest.links(addresses[1]) == owner.links(f"{owner.game}/share")
    assert "ask a member" in guest.read(f"{owner.root}/")


def test_the_owner_can_shut_everybody_else_out(person, owner, hall):
    game, match_game, *_, tokens = hall
    visitors = {role: person(f"{owner.root}/join/{token}") for role, token in tokens.items()}
    owner.post(f"{owner.root}/group/shut-everybody-out", f"{owner.root}/group/invite")
    for path in ("/", game, match_game):
        still_in = {role for role, each in visitors.items() if each.get(owner.root + path).status_code != 403}
        assert still_in == {"owner"}
    assert "Quentin" in person(owner.links(f"{owner.root}{game}/share")["watch"]).read(owner.root + game)


def test_an_owner_who_tries_the_other_links_stays_the_owner(owner):
    links = owner.group_links()
    owner.join(links["member"])
    owner.join(links["watch"])
    assert owner.group_links() == links


def test_each_member_has_their_own_practice(person, owner):
    first, second = (person(owner.group_links()["member"]) for _ in range(2))
    first.post(f"{owner.root}/practice/daily", f"{owner.root}/practice")
    tables = [each.get(f"{owner.root}/practice/daily/table").status_code for each in (first, second, owner)]
    assert tables == [200, 303, 303]
