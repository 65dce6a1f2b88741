import re
from dataclasses import replace

import pytest

from scorekeeper.engine.cards import card_name
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.practice.state import LEARNER, Phase, Practice
from scorekeeper.store.practice import HOST
from scorekeeper.web.hosting import Busy
from scorekeeper.web.services import services_of
from tests.support.pages import Fields, words


def stored(store, kind="quick"):
    kept = store.practices.game(HOST, kind)
    return Practice.of(kept.game, kept.details)


def cards_on(page, deck):
    """The rules name the top trumps, wherever those are."""
    text = page.text.partition("How this table plays")[0].lower()
    return {card for card in deck.cards if card_name(card) in text or f"card:{card.lower()}" in text}


@pytest.mark.parametrize("rules", ["standard", "jokers"])
def test_no_page_holds_a_card_that_the_learner_has_not_seen(host, store, sit, rules):
    learner = sit(host, rules=rules, opponents="hard")
    while (practice := stored(store)).phase != Phase.SCORED:
        seen = {card for _, card in practice.played} | set(() if practice.is_face_down else practice.dealt[LEARNER])
        pages = [learner.page, learner.do("show:gone"), learner.do("show:last"), learner.do("show:")]
        pages += [host.get(f"/practice{path}") for path in ("", "/quick/score", "/quick/review", "/quick/replay")]
        assert [page.status_code for page in pages[-2:]] == [303, 303]
        assert set().union(*(cards_on(page, practice.table.deck) for page in pages)) == seen
        learner.move()
    assert len(cards_on(host.page("/practice/quick/replay"), practice.table.deck)) == 52


def test_a_hint_about_unseen_cards_is_refused(host, store, sit):
    learner = sit(host)
    learner.do("on")
    assert learner.offered(("bid", "hint", "look")) == ["bid:bn", "look"]
    assert cards_on(learner.do("hint", 422), stored(store).table.deck) == set()
    learner.do("look")
    assert re.search(r'value="bid:\w+" class="hinted"', learner.do("hint").text)


def test_a_move_sent_twice_is_made_once_and_the_game_is_there_after_leaving(host, store, sit):
    learner = sit(host, "lesson", name="follow-suit")
    before = learner.do("on")
    card = learner.offered("card")[0]
    learner.do(card)
    after = stored(store, "lesson")
    for action in (card, "step", "undo"):
        learner.page = before
        learner.do(action)
    assert stored(store, "lesson") == after
    assert words(host.page(learner.path)) == words(learner.page)


def test_an_illegal_card_names_its_rule_and_stays_in_the_hand(host, store, sit):
    learner = sit(host, "lesson", name="follow-suit")
    learner.do("on")
    barred = re.search(r'value="(card:\w+)" class=" barred', learner.page.text)[1]
    assert "You must follow suit" in words(learner.do(barred, 422))
    assert len(stored(store, "lesson").position.hands[LEARNER]) == 13
    assert "Goal missed. You tried a card" in words(learner.page)
    assert "Not this time You tried a card" in words(learner.finish())
    assert "0 of 15" in host.read("/practice/journey")


@pytest.mark.parametrize("action", ["card:", "card:ZZ", "bid:99", "bid:x", "next hand", "throw in", "again", "", "x:y"])
def test_a_move_that_is_not_open_changes_nothing(host, store, sit, action):
    learner = sit(host, "lesson", name="nil")
    learner.do("on")
    before = stored(store, "lesson")
    learner.do(action, 422)
    assert stored(store, "lesson") == before


def test_a_card_of_another_seat_is_refused_like_one_that_does_not_exist(host, store, sit):
    learner = sit(host, "lesson", name="nil")
    learner.do("on")
    hidden = stored(store, "lesson").position.hands[1][0]
    assert words(learner.do(f"card:{hidden}", 422)) == words(learner.do("card:ZZ", 422))


def test_practice_stays_out_of_history_and_sets_off_no_refresh(host, store, sit, start):
    start("7 6/7 6", hands=1)
    paths = ("/", "/history", "/players", "/night", "/history/games.csv", "/version")
    before = [host.read(path) for path in paths]
    learner = sit(host, length="game")
    learner.finish()
    learner.do("next hand")
    assert [host.read(path) for path in paths] == before
    assert re.search(r"Hand 2 .* Hand 1 .* This hand", host.read("/practice/quick/score"))
    assert "Continue Hand 2 vs Easy" in host.read("/practice")


def test_each_guest_has_their_own(lan, person, store, start, sit):
    link = store.links.of_game(start().split("/")[2])["watch"]
    ann, ben, host = person(link), person(link), person(services_of(lan).host_token)
    sit(ann)
    sit(ann, "lesson", name="follow-suit").finish()
    ann.post("/practice/themes", cloth="winter", cards="holly")
    assert "cloth-winter cards-holly" in ann.page("/practice/quick/table").text
    assert all(text in ann.read("/practice") for text in ("Continue", "1 of 15"))
    for other in (ben, host):
        assert not re.search("Continue|1 of 15", other.read("/practice"))
        assert other.get("/practice/quick/table").location == "/practice"
        assert "cloth-baize" in sit(other).page.text


def test_a_theme_or_a_pace_changes_only_the_look(host, store, sit):
    learner = sit(host, "lesson", name="bags")
    before, kept = learner.do("on").text, store.practices.game(HOST, "lesson")
    host.post("/practice/themes", cloth="autumn", cards="large")
    host.post("/practice/themes", refused=422, cloth="x", cards="large")
    after = learner.do("show:").text.replace("cloth-autumn cards-large", "cloth-baize cards-classic")
    assert re.sub('csrf_token" value="[^"]+', "", after) == re.sub('csrf_token" value="[^"]+', "", before)
    assert [re.search(r'data-pause="(\d+)', learner.do("pace").text)[1] for _ in range(3)] == ["250", "1600", "900"]
    assert store.practices.game(HOST, "lesson") == kept


def test_the_rules_on_offer_are_those_that_the_coach_covers(host, store, sit):
    store.house_rules.save("<Lake> rules", replace(PRESETS["casual"].rules, target=123))
    store.house_rules.save("Two decks", Rules(decks=2))
    store.house_rules.save("For three", Rules(board=17))
    assert Fields(host.page("/practice")).options["rules"] == [*PRESETS, "<Lake> rules"]
    sit(host, rules="<Lake> rules", opponents="medium")
    assert "<Lake> rules: game to 123" in host.read("/practice/quick/score")
    assert Fields(host.page("/practice")).of("rules", "opponents") == ["<Lake> rules", "medium"]
    host.post("/practice/quick", "/practice", 422, opponents="easy", partner="hard", rules="Two decks", length="hand")
    assert stored(store).table.rules.target == 123


def test_a_guest_can_learn_and_practice_the_rules_of_their_own_table(person, store, start, sit):
    game = start(target=321, board=5)
    start(target=999)
    guest = person(store.links.of_game(game.split("/")[2])["watch"])
    for path in ("/learn", f"{game}/learn"):
        assert re.search("How this table plays.*321.*Practice these rules", guest.read(path))
    full_rules = re.search(r'href="([^"]+)">The full rules', guest.page("/learn").text)[1]
    assert "321" in guest.read(full_rules)
    sit(guest, rules=Fields(guest.page("/practice")).options["rules"][0])
    assert "game to 321" in guest.read("/practice/quick/score")


def test_a_busy_laptop_loses_no_move(host, store, sit, monkeypatch):
    def busy(*_):
        raise Busy("The laptop is busy.")

    learner = sit(host, opponents="expert", partner="expert", rules="classic")
    while "data-waiting" not in learner.page.text:
        learner.move()
    before = stored(store)
    with monkeypatch.context() as patch:
        patch.setattr(services_of(host.client.application).thinker, "call", busy)
        assert "data-waiting" in learner.do("step", 503).text
    assert stored(store) == before
    learner.do("step")
    assert stored(store) != before
