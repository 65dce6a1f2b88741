import re

from scorekeeper.engine.cards import card_name
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.practice.state import LEARNER, PARTNER, Phase, Practice
from scorekeeper.store.practice import HOST
from tests.support.pages import Fields, words
from tests.support.practicing import after_bids

PASSING = Rules(nil_pass=2)
HELD = "AS KS 4S KH 7H 3H QC 8C 2C JD 9D 5D 2D"


def stored(store):
    kept = store.practices.game(HOST, "quick")
    return Practice.of(kept.game, kept.details)


def picked(learner):
    return Fields(learner.page).values.get("picked", "")


def tap(learner, action):
    learner.do(action, picked=picked(learner))
    return picked(learner)


def cards_on(page, deck):
    text = page.text.lower()
    return {card for card in deck.cards if card_name(card) in text or f":{card.lower()}" in text}


def test_cards_are_picked_and_put_back_and_nothing_is_stored_until_they_are_passed(resume, store):
    learner = resume(after_bids(PASSING, "nil 3 5 4", HELD))
    before = store.practices.game(HOST, "quick")
    assert "You bid Nil. Pick 2 cards to pass to Ruth" in words(learner.page)
    assert (tap(learner, "pick:4S"), learner.offered("pass")) == ("4S", [])
    assert tap(learner, "pick:4S") == ""
    assert [tap(learner, f"pick:{card}") for card in ("QS", "2C", "AS", "KS")] == ["", "2C", "2C AS", "AS KS"]
    assert tap(learner, "pace") == "AS KS"
    assert store.practices.game(HOST, "quick") == before
    learner.do(*learner.offered("pass"))
    assert stored(store).passed == ("AS", "KS")


def test_a_wrong_pass_or_an_early_card_is_refused_and_a_pass_sent_twice_is_made_once(resume, store):
    learner = resume(after_bids(PASSING, "nil 3 5 4", HELD))
    assert "Pick 2 cards from your hand" in words(learner.do("pass:AS", 422))
    assert "Pass your cards first" in words(learner.do("card:AS", 422))
    before = learner.page
    learner.do("pass:AS KS")
    learner.page = before
    learner.do("pass:AS KS")
    assert stored(store).passed == ("AS", "KS")


def test_the_partner_sees_what_came_and_a_hint_picks_what_to_pass_back(resume, store):
    learner = resume(after_bids(PASSING, "5 3 nil 4", HELD))
    assert "Ruth is passing 2 cards to you" in words(learner.page)
    learner.do("step")
    first, second = (card_name(card) for card in stored(store).passed)
    assert f"Ruth passed you the {first} and the {second}." in words(learner.page)
    assert (len(learner.offered("pick")), learner.page.text.count('class="new"')) == (15, 2)
    assert len(tap(learner, "hint").split()) == 2
    learner.do(*learner.offered("pass"))
    assert stored(store).phase == Phase.PLAYING


def test_the_opponents_cards_stay_hidden_until_the_replay(host, resume, store):
    learner = resume(after_bids(PASSING, "nil 3 5 nil", HELD))
    learner.do("pass:AS KS")
    while (practice := stored(store)).phase != Phase.SCORED:
        seen = {card for _, card in practice.played} | {*practice.dealt[LEARNER], *practice.passed_by(PARTNER)}
        pages = [learner.page, learner.do("show:gone"), learner.do("show:last"), learner.do("show:")]
        pages.append(host.get("/practice/quick/score"))
        assert set().union(*(cards_on(page, practice.table.deck) for page in pages)) == seen
        assert ("Gus and Ida traded 2 cards." in words(learner.page)) == (practice.phase == Phase.PLAYING)
        learner.move()
    assert re.search("You passed .* to Ruth .* to you Ida passed .* to Ida", host.read("/practice/quick/replay"))
    assert "The pass itself" in host.read("/practice/quick/review")


def test_saved_rules_bring_passing_to_the_table(host, store, sit):
    store.house_rules.save("Lake", Rules(bid_rule=BidRule.SUICIDE, nil_pass=1, blind_nil_pass=1))
    learner = sit(host, rules="Lake")
    while not learner.offered("pick"):
        learner.do("on" if "data-waiting" in learner.page.text else learner.offered(("look", "bid:"))[0])
    assert "Pick 1 card to pass" in words(learner.page)
