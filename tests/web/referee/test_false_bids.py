"""A false bid in Whiz or Mirrors, from the accusation to the score and the printed ruling."""

import random

import pytest

from scorekeeper.engine.rules.bid_rules import true_bids
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.table import Table
from scorekeeper.printing import rulings
from tests.support.deals import cards_dealt, piles_of, random_play
from tests.support.pages import Fields, words
from tests.support.records import PLAYERS
from tests.support.tapping import YES, confirmed, tap

WHIZ = f"Rules: whiz\n{PLAYERS}"
TABLE = Table(rules=PRESETS["whiz"].rules)


def apply_the_penalty(host, game, page):
    host.post(
        f"{game}/ruling", game, **{name: Fields(page).values[name] for name in ("seat", "offence", "cards", "hand")}
    )


def played(dealer, liar=None):
    """A whole hand, and its bids as a record has them. The liar bids one too many."""
    play = random_play(random.Random(3), TABLE, dealer)
    spades = [true_bids(TABLE, cards)[0].tricks for cards in cards_dealt(TABLE, play)]
    return play, " ".join(str(held + (seat == liar)) for seat, held in enumerate(spades))


def test_one_spade_too_many_leads_to_the_tables_price_and_a_ruling_that_keeps_the_cards(host, start, loaded):
    game = start("2 4 nil 3/7 6 0 -", header=WHIZ, false_bid="points 50")
    assert "Was a bid false?" in words(host.page(f"{game}/settle"))
    page = host.page(f"{game}/settle/bid")
    for label in ("Ann, bid 2", "ace of spades", "9 of spades"):
        page = tap(host, page, label)
    assert "Not proven yet" in words(page)
    assert "of hearts" not in page.text
    page = tap(host, page, "4 of spades")
    assert "Ann bid 2, but had at least 3 spades" in words(page)
    assert "it costs 50 points" in words(page)
    before = loaded(game).sheet.totals
    apply_the_penalty(host, game, page)
    sheet = loaded(game).sheet
    assert sheet.totals == (before[0] - 50, before[1])
    printed = rulings.ruling(sheet, 1, 0).html()
    assert "Ann made a false bid" in printed
    assert "but had at least 3 spades" in printed
    assert "Ann&#39;s spades" in host.page(f"{game}/settle/picture", hand=1, ruling=0).text


def test_other_games_are_offered_no_false_bid(host, start):
    game = start("2 4 nil 3/7 6 0 -")
    assert "false?" not in words(host.page(f"{game}/settle"))
    assert "False bid" not in words(host.page(f"{game}/ruling"))
    assert "Apply" not in words(host.page(f"{game}/settle/bid", to=0, h0="AS KS QS"))
    assert "False bid" in words(host.page(f"{start(header=WHIZ)}/ruling"))


@pytest.mark.parametrize("way", ["replay", "piles"])
def test_a_whole_hand_proves_a_bid_too_high_once_the_table_confirms_it(host, start, loaded, way):
    play, bids = played(dealer=3, liar=1)
    game = start(bids, header=WHIZ)
    fields = {"do": [f"add:{card}" for card in play.cards]}
    if way == "piles":
        fields = {"done": 1, "order": "yes"}
        for pile in piles_of(TABLE, play.tricks).books.piles:
            fields[f"p{pile.seat}"] = "".join(f"{' '.join(book.cards)}/" for book in pile.books)
    asked = host.page(f"{game}/settle/{way}", **fields)
    assert "Apply the penalty" not in words(asked)
    assert f">{YES}<" in asked.text
    page = confirmed(host, f"{game}/settle/{way}", **fields)
    assert "Ben made a false bid" in words(page)
    apply_the_penalty(host, game, page)
    (ruling,) = loaded(game).game.hand(1).rulings
    assert (ruling.seat, ruling.offence) == (1, "false_bid")


def test_a_replay_under_the_wrong_dealer_asks_who_dealt_and_then_accuses_nobody(host, start):
    play, bids = played(dealer=0)
    page = host.page(f"{start(bids, header=WHIZ)}/settle/replay", do=[f"add:{card}" for card in play.cards])
    assert "in the clear if Ann dealt" in words(page)
    assert "Clean hand" in words(tap(host, page, "No, Ann dealt"))


def test_a_bid_that_the_table_denies_was_made_is_not_false(host, start):
    game = start("2 4 nil 3", header=WHIZ)
    page = host.page(f"{game}/settle/replay", cards="Shows Seat 1: AS KS QS")
    assert "Did Ann bid 2?" in words(page)
    denied = words(tap(host, page, "No"))
    assert "Not proven" in denied
    assert "Apply the penalty" not in denied
