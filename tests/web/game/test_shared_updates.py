"""The phones at a table share one drawing of its page."""

import re

from tests.support.pages import Fields

BACKGROUND = {"X-Background": "1"}


def without_secrets(response):
    return re.sub(r'name="(nonce|csrf_token)" value="[^"]+"', "", response.text)


def test_an_update_is_the_page_that_its_visitor_would_get_afresh(person, start, store):
    game = start()
    game_id = game.rpartition("/")[2]
    links = store.links.of_game(game_id)
    owner = store.folder.secret("host-link")
    people = [person(link) for link in (owner, links["keep"], links["keep"], links["watch"])]
    changes = [
        lambda: None,
        lambda: people[0].post(f"{game}/tap", game, key="3"),
        lambda: store.next_games.add_waiting(game_id, ["<!--visitor-->"]),
        lambda: people[1].post(f"{game}/tap", game, key="undo"),
    ]
    for change in changes:
        change()
        for each in people:
            assert without_secrets(each.get(game, headers=BACKGROUND)) == without_secrets(each.get(game))


def test_each_phone_can_post_the_form_of_its_own_update(person, start, store):
    game = start()
    link = store.links.of_game(game.rpartition("/")[2])["keep"]
    first = person(link)
    second = person(link)
    forms = [Fields(each.get(game, headers=BACKGROUND)).values for each in (first, second)]
    assert forms[0]["nonce"] != forms[1]["nonce"]
    assert second.client.post(f"{game}/tap", data={**forms[0], "key": "3"}).status_code == 400
    assert second.client.post(f"{game}/tap", data={**forms[1], "key": "3"}).status_code == 303
