"""Any card is changed where it lies."""

import random
import re

import pytest

from scorekeeper.engine.cards import PACK, card_name
from scorekeeper.engine.play import replay
from scorekeeper.engine.play.checks import check_play
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.table import Table
from scorekeeper.formats.record.cards import write_play
from tests.support.deals import random_play
from tests.support.pages import Fields, words
from tests.support.tables import random_table
from tests.support.tapping import confirmed, picker_fields, tap

WHOLE_HAND = random_play(random.Random(1), Table(), 3)


def tapped_in(table, cards):
    play = Play()
    for card in cards:
        play = replay.with_card(table, 0, play, card)
    return play


def test_a_wrong_card_in_trick_2_of_a_whole_hand_takes_two_taps(host):
    cards = WHOLE_HAND.cards
    right = cards[5]
    wrong = cards[40]
    cards[5] = wrong
    cards[40] = right
    page = host.page("/settle/replay", do=[f"add:{card}" for card in cards])
    page = tap(host, tap(host, page, f"Change the {card_name(wrong)}"), card_name(right))
    assert Fields(page).values["cards"] == "\n".join(write_play(WHOLE_HAND, Table()))
    assert f"The {card_name(wrong)} and the {card_name(right)} have traded places." in words(page)


def test_a_new_winner_leads_the_next_trick_and_the_tapping_goes_on(host):
    page = host.page("/settle/replay", cards="Trick: 5H 2H 3H 4H\nTrick: KD 2D", at=4)
    page = tap(host, tap(host, page, "Change the 2 of hearts"), "ace of hearts")
    assert Fields(page).values["cards"] == "Trick 1 (Seat 1): 5H AH 3H 4H\nTrick 2 (Seat 2): KD 2D"
    assert "Seat 4 to play" in words(page)


def test_a_held_card_can_be_changed_and_a_change_cancelled(host):
    page = tap(host, host.page("/settle/replay", cards="Trick: 5H\nShows Seat 3: 2D 3D"), "Change the 3 of diamonds")
    assert Fields(tap(host, page, "9 of clubs")).values["cards"] == "Trick 1 (Seat 1): 5H\nShows Seat 3: 2D 9C"
    assert Fields(tap(host, page, "Cancel")).of("cards", "wrong") == [Fields(page).values["cards"], ""]


def test_a_card_of_another_deck_is_refused(host):
    page = host.page("/settle/replay", cards="Trick: 5H 2H 3H 4H\nTrick: KD", wrong=1, do="add:BJ")
    assert "The big joker is not in this deck." in words(page)


@pytest.mark.parametrize(
    ("tool", "fields"),
    [
        ("trick", {"a": "AH 2H"}),
        ("trick", {"a": "AH 2H 3S 4H", "a_by": 1}),
        ("piles", {"p0": "KH 5H 9H 3S/AH/", "p1": "AD 2D 3D 4D/", "s2": "7H"}),
        ("piles", {"p0": "KH 5H 9H 3S/", "p1": "AD 2D 3D 4D/5D/", "to": 1}),
        ("piles", {"p0": "KH 5H 9H 3S/", "s1": "9D", "s2": "7H 8H", "shows": 2}),
        ("piles", {"p0": "KH 5H 9H 3S/AH 3H 6H 2H/", "done": 1, "order": "no", "facts": "Played Seat 3: 3S"}),
        ("claim", {"t": "6H", "h0": "AS AH", "h1": "2S 3D", "to": 1}),
        ("claim", {"t": "6H", "h0": "AS", "h1": "2S", "h2": "4H", "claimer": 0, "lead": 3, "done": 1, "judged": 1}),
        ("replay", {"cards": "Trick: AH 2C 5H 6H\nTrick: KH 3H\nShows Seat 4: 9D"}),
    ],
)
def test_every_card_that_is_drawn_changes_that_card_and_no_other(host, tool, fields):
    page = confirmed(host, f"/settle/{tool}", **fields)
    buttons = set(re.findall(r'value="set:wrong:(\d+)"[^>]*><[^>]*aria-label="([^"]*)"', page.text))
    cards = {card_name(card): card for card in PACK}
    entered = re.findall(r"\b[2-9TJQKA][SHCD]\b", " ".join(map(str, fields.values())))
    assert len(buttons) >= 2
    for place, name in buttons:
        changed = host.page(f"/settle/{tool}", **fields, do=[f"set:wrong:{place}", "add:JC"])
        assert f"The {name} is now the jack of clubs." in words(changed)
        now = " ".join(picker_fields(changed.text).values())
        assert all(card in now for card in ("JC", *entered) if card != cards[name])


@pytest.mark.parametrize("seed", range(20))
def test_a_changed_card_gives_what_tapping_it_all_in_again_would(seed):
    rng = random.Random(seed)
    table = random_table(rng)
    cards = random_play(rng, table, 0).cards
    play = tapped_in(table, cards[: rng.randint(1, len(cards))])
    place = rng.randrange(len(play.cards))
    card = rng.choice(table.deck.cards)
    changed = replay.with_card_changed(table, play, place, card)
    check_play(table, 0, changed)
    assert changed.cards[place] == card
    assert sum(old != new for old, new in zip(play.cards, changed.cards, strict=True)) <= 2
    assert changed == tapped_in(table, changed.cards)
