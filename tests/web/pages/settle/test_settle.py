import random

import pytest

from scorekeeper.engine.rules.table import Table
from scorekeeper.formats.record.cards import write_play
from tests.support.deals import random_play
from tests.support.pages import words
from tests.support.records import PLAYERS

RENEGE = {"a": "9H 5S KH 2H", "a_by": 1, "b": "AH 3H 7H 4H", "b_by": 0}
ENDING = {"h0": "AS AH", "h1": "2S 3D", "h2": "4H 5H", "h3": "3H 6H", "claimer": 0, "lead": 0, "do": "judge"}
WHOLE_HAND = random_play(random.Random(1), Table(), 3)
CARDS = "\n".join(write_play(WHOLE_HAND, Table()))


def test_who_won_the_trick(host):
    assert "The 2 of diamonds wins" in host.read("/settle/trick", rules="jokers", a="AD 2D AS", do="add:3D")


def test_a_renege_is_proved_only_with_both_leaders_and_in_that_order(host, start):
    page = f"{start('7 6/7 6')}/settle/renege"
    assert "Cal reneged" in host.read(page, **RENEGE)
    assert "Ann & Cal 70 −70" in host.read(page, **RENEGE)
    assert "reneged" not in host.read(page, **{**RENEGE, "b_by": ""})
    assert "Nothing proven" in host.read(page, **RENEGE, do="swap")
    assert "showed the 7 of hearts" in host.read(page, **{**RENEGE, "b": "7H", "b_by": 2, "shown": 1})


@pytest.mark.parametrize(
    ("later", "card", "why"),
    [
        ("AH", "9H", "played by Seat 2 in the earlier trick and played by Seat 2 in the later trick"),
        ("AH", "BJ", "big joker (BJ), played by Seat 2 in the later trick, is not in this deck"),
        ("AH 3H 7H 4H", "6H", "6 of hearts is one too many"),
    ],
)
def test_an_impossible_card_is_named_and_the_rest_is_kept(host, later, card, why):
    response = host.get("/settle/renege", query_string={**RENEGE, "b": later, "do": f"add:{card}"})
    assert why in words(response)
    assert f'name="b" value="{later}"' in response.text


def test_claims_show_a_line(host):
    assert "A winning line" in host.read("/settle/claim", **ENDING)
    assert "The defence that beats it" in host.read("/settle/claim", **ENDING, unbroken=1)
    assert "uneven" in host.read("/settle/claim", **{**ENDING, "h3": "3H"})


def test_a_complete_replay_corrects_the_tricks(host, start, loaded):
    game = start("3 3 3 3/13 0")
    assert "It stands until corrected" in host.read(f"{game}/settle/replay", cards=CARDS)
    host.post(f"{game}/cards", game, cards=CARDS, hand=1)
    assert loaded(game).game.hands[0].took == WHOLE_HAND.taken(Table())
    assert "Clean" in host.read(f"{game}/settle/replay")


def test_pasting_a_record_and_a_bad_paste(host):
    good = host.post("/settle/paste", "/settle/replay", pasted=f"{PLAYERS}\nHand 1\nTrick: AH 2C 5H 6H\nShows Ben: 3H")
    assert "Ben reneged" in host.read(good.location)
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
