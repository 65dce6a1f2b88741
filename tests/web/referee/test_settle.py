import random

from scorekeeper.engine.rules.table import Table
from scorekeeper.formats.record.cards import write_play
from tests.support.deals import random_play
from tests.support.pages import Fields, words
from tests.support.records import PLAYERS
from tests.support.tapping import confirmed

ENDING = {"h0": "AS AH", "h1": "2S 3D", "h2": "4H 5H", "h3": "3H 6H", "claimer": 0, "lead": 0, "do": "judge"}
WHOLE_HAND = random_play(random.Random(1), Table(), 3)
CARDS = "\n".join(write_play(WHOLE_HAND, Table()))


def test_who_won_the_trick(host):
    assert "The 2 of diamonds wins" in host.read("/settle/trick", rules="jokers", a="AD 2D AS", do="add:3D")


def test_a_trick_and_a_claim_say_which_cards_count_as_spades(host):
    assert "and the 2 of diamonds count as spades" in host.read("/settle/trick", rules="jokers", a="AD 2D BJ 3D")
    claim = {"h0": "AD", "h1": "2D", "h2": "4D", "h3": "5D", "claimer": 0, "lead": 0, "do": "judge"}
    assert "The 2 of diamonds counts as a spade" in host.read("/settle/claim", rules="jokers", **claim)


def test_cards_tapped_after_a_refused_one_wait_for_the_users_word(host):
    page = host.page("/settle/trick", do=["add:AH", "add:AH", "add:3H", "add:4H"])
    assert (Fields(page).of("a"), "not entered yet" in words(page)) == (["AH"], True)
    assert Fields(host.page("/settle/trick", **Fields(page).values, do=["add:2H", "release"])).of("a") == [
        "AH 2H 3H 4H"
    ]


def test_undo_in_a_claim_sends_the_next_card_where_the_last_one_was(host):
    page = host.page("/settle/claim", h0="AS AH", h1="2S", to=1, do="add:3D")
    for do in ("undo", "add:4D"):
        page = host.page("/settle/claim", **{**Fields(page).values, "do": do})
    assert (Fields(page).of("h1"), Fields(page).values.get("h2", "")) == (["2S 4D"], "")


def test_a_slip_in_a_claim_is_taken_out_or_moved_by_tapping_the_card_again(host):
    cards = {"h0": "AS AH KH", "h1": "8H 2S", "h2": "4H"}
    assert Fields(host.page("/settle/claim", **cards, to=1, do="add:8H")).of("h1", "h2") == ["2S", "4H"]
    assert Fields(host.page("/settle/claim", **cards, to=2, do="add:8H")).of("h1", "h2") == ["2S", "4H 8H"]


def test_a_claim_in_mid_trick(host):
    ending = {"h0": "AS AH", "h1": "2S 3D", "h2": "4H 5H", "h3": "3H", "claimer": 0, "lead": 3}
    assert "How it's done" not in host.read("/settle/claim", **ending, do=["set:to:t", "add:6H", "judge"])
    assert "claim holds" in host.read("/settle/claim", **{**ending, "h1": "2H 3D"}, do=["set:to:t", "add:6H", "judge"])


def test_undo_in_a_replay_puts_the_card_back_among_those_held(host):
    page = host.page("/settle/replay", cards="Shows Seat 1: AH 4D", do="add:AH")
    page = host.page("/settle/replay", **{**Fields(page).values, "do": "undo"})
    assert sorted(Fields(page).values["cards"].split()[-2:]) == ["4D", "AH"]
    assert Fields(host.page("/settle/replay", do=["add:AH", "undo"])).of("cards") == [""]


def test_away_from_a_game_the_first_leader_is_accused_only_once_the_dealer_is_known(host):
    cards = "Trick 1 (Seat 3): AH 2H 3H 4H"
    assert "led the ace of hearts" not in host.read("/settle/replay", cards=cards)
    assert "Seat 1 is on the dealer's left" in host.read("/settle/replay", cards=cards, dealer=3)
    assert "Seat 4 to lead" in host.read("/settle/replay", do="set:dealer:2")


def test_a_hint_asks_for_the_cards_it_needs_and_its_card_can_be_played(host):
    held = [f"add:{card}" for card in ["2H", "4H", "9H", "2D", "5D", "9D", "KD", "3C", "8C", "JC", "4S", "9S", "QS"]]
    assert "Cards Seat 2 still holds: 13 to go" in host.read("/settle/replay", do=["add:5H", "hint"])
    page = host.page("/settle/replay", do=["add:5H", "hint", *held])
    assert "For Seat 2, the coach would play" in words(page)
    assert "Seat 3 to play" in host.read("/settle/replay", **Fields(page).values, do="add:9H")


def test_claims_show_a_line(host):
    assert "How it's done" in host.read("/settle/claim", **ENDING)
    assert "The defense that beats it" in host.read("/settle/claim", **ENDING, unbroken=1)
    assert "uneven" in host.read("/settle/claim", **{**ENDING, "h3": "3H"})


def test_a_complete_replay_corrects_the_tricks(host, start, loaded):
    game = start("3 3 3 3/13 0")
    assert "The score stands until you fix it" in host.read(f"{game}/settle/replay", cards=CARDS)
    host.post(f"{game}/cards", game, cards=CARDS, hand=1)
    assert loaded(game).game.hands[0].took == WHOLE_HAND.taken(Table())
    assert all(part in host.read(f"{game}/settle/replay") for part in ("Clean", "Penalize a false call"))


def test_pasting_a_record_and_a_bad_paste(host):
    good = host.post("/settle/paste", "/settle/replay", pasted=f"{PLAYERS}\nHand 1\nTrick: AH 2C 5H 6H\nShows Ben: 3H")
    assert "Ben reneged" in words(confirmed(host, good.location))
    bad = host.post("/settle/paste", "/settle/replay", pasted="Trick: AH 2C 5H 6H\nTrick: AH", refused=422)
    assert all(part in words(bad) for part in ("Line 2: The ace of hearts", "Trick: AH 2C 5H 6H"))


def test_the_coach_hints_and_plays_out_without_touching_the_score(host, start, loaded):
    game = start("3 3 3 3/7 6")
    assert "For Ben, the coach would play" in host.read(f"{game}/settle/replay", cards=CARDS, at=1, do="hint")
    assert "The coach played every card" in host.read(f"{game}/settle/replay", cards=CARDS, do="set:out:5")
    assert loaded(game).version == 2


def test_the_rulebook_is_this_games_own_and_searchable(host, start):
    page = f"{start(nil=65)}/settle/rulebook"
    assert "Nil wins 65" in host.read(page)
    assert "Ann bid Nil and took 1 −65" in host.read(page)
    found = host.read(page, q="misdeal")
    assert ("throw the hand in" in found, "Nil wins" in found) == (True, False)


def test_why_is_that_the_score(host, start):
    game = start("4 4 nil 5/3 4 1 5")
    assert f'href="{game}/settle/rulebook#nil"' in host.get(f"{game}/hands/1").text
    assert "Classic Ann & Cal Bid 4 and took 4, which counts as 3: set −40" in host.read(f"{game}/hands/1")
