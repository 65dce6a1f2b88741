import random
from itertools import product

import pytest

from scorekeeper.coach import Level, Situation, choose_bid, covers, suggest_bid
from scorekeeper.engine.cards import card_name, parse_cards
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.bids import NIL, WITH_PARTNER, total_bid_problem
from scorekeeper.engine.rules.setting_types import TeamShape
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table, unnamed_seats
from tests.coach.deals import STANDARD, TABLES, bids_of, deal, table_with

THREE = "AS KS 3S AH 4H 2H 7C 5C 3C 2C 6D 4D 3D"
THREE_AND_A_BIT = "AS KS 8S AH 4H 2H 7C 5C 3C 2C QD 4D 3D"
SAFE_NIL = "3S 2S 7H 4H 2H 8C 5C 3C 2C 9D 6D 3D 2D"
DOUBTFUL_NIL = "JS 4S QH 9H 3H 9C 7C 4C 2C JD 8D 5D 3D"


def suggested(cards, bids="", table=STANDARD, **game):
    return suggest_bid(table, parse_cards(cards), Situation(0, bids_of(bids, table), **game))


def says(suggestion, words):
    return any(words in reason for reason in suggestion.reasons)


def test_two_top_spades_and_a_side_ace_are_three_in_any_shape():
    chance = random.Random(0)
    shapes = [shape for shape in product((2, 3), *[range(1, 7)] * 3) if sum(shape) == 13]
    for shape, ace, _ in product(shapes, ("AH", "AC", "AD"), range(4)):
        cards = ["AS", "KS", ace]
        for suit, length in zip("SHCD", shape, strict=True):
            small = length - sum(card[1] == suit for card in cards)
            cards += [rank + suit for rank in chance.sample("23456789T", small)]
        assert suggest_bid(STANDARD, cards).bid == 3, cards


def test_reasons_go_card_by_card():
    reasons = suggested(THREE).reasons
    assert reasons[0].startswith("ace of spades: sure")
    assert "ace of hearts: nearly sure" in reasons


def test_jokers_outrank_the_ace_of_spades():
    suggestion = suggested("BJ AS 3S AH 4H 3H 7C 5C 3C 4C 6D 4D 3D", table=TABLES["jokers"])
    assert says(suggestion, "big joker: sure")
    assert not says(suggestion, "ace of spades: sure")


def test_every_trump_is_every_trick():
    assert suggested(" ".join(rank + "S" for rank in "23456789TJQKA")).bid == 13


def test_a_run_of_trumps_loses_only_to_the_higher_ones():
    suggestion = suggested(" ".join(rank + "S" for rank in "23456789TJQK") + " 2H")
    assert suggestion.bid == 11
    assert says(suggestion, "at least 11 tricks")


def test_safe_side_suits_do_not_excuse_a_bare_king_of_spades():
    suggestion = suggested("KS 2H 3H 4H 5H 2C 3C 4C 5C 2D 3D 4D 5D")
    assert not suggestion.is_nil
    assert says(suggestion, "danger to a Nil is from the king of spades")


def test_low_cards_are_a_nil_only_where_the_rules_have_one():
    nil, plain = suggested(SAFE_NIL), suggested(SAFE_NIL, table=table_with(nil=None))
    assert (nil.bid, nil.is_nil, plain.bid, plain.is_nil) == (0, True, 0, False)


@pytest.mark.parametrize(("top", "table"), [("AS", STANDARD), ("BJ", table_with(top_trumps=("BJ", "LJ")))])
def test_never_nil_with_the_top_trump_however_far_behind(top, table):
    suggestion = suggested(SAFE_NIL.replace("3S", top), table=table, totals=(-150, 490))
    assert not suggestion.is_nil
    assert says(suggestion, "top trump")


def test_a_second_nil_is_refused_or_feared():
    assert says(suggested(SAFE_NIL, "? 4 nil 4", table_with(double_nil="off")), "one Nil per team")
    assert says(suggested(SAFE_NIL, "? 4 nil 4"), "nobody to cover")
    assert not suggested(DOUBTFUL_NIL.replace("QH", "KH"), "? 4 nil 4").is_nil


@pytest.mark.parametrize("level", list(Level))
@pytest.mark.parametrize(
    "cards",
    [
        "2H 3H 4H 5H 2C 3C 4C 5C 2D 3D 4D 5D 6D",
        "2S 2H 3H 4H 5H 2C 3C 4C 5C 2D 3D 4D 5D",
        "2H 3H 4H 6H 2C 3C 5C 6C 2D 3D 4D 5D 7D",
    ],
)
def test_a_hand_that_cannot_win_a_trick_is_nil_beside_a_partners_nil(cards, level):
    suggestion = choose_bid(STANDARD, cards.split(), Situation(0, bids_of("? 6 nil 6")), level)
    assert suggestion.is_nil


@pytest.mark.parametrize("level", list(Level))
def test_there_is_no_bid_in_a_hand_that_bids_itself(level):
    with pytest.raises(ScorekeeperError, match="bids itself"):
        choose_bid(STANDARD, THREE.split(), Situation(bids_itself=True), level)


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_lower_card_never_reads_as_better_than_a_higher_one_of_its_suit(table):
    verdicts = ("sure", "nearly sure", "likely", "about 50-50", "a small chance", "a slim chance", "")
    for cards in (cards for seed in range(20) for cards in deal(table, seed)):
        said = dict(reason.split(": ", 1) for reason in suggest_bid(table, cards).reasons if ": " in reason)
        for suit in "SHCD":
            falling = [card for card in table.deck.sorted(cards) if table.deck.suit[card] == suit]
            places = [verdicts.index(said.get(card_name(card), "").split(",")[0]) for card in falling]
            assert places == sorted(places), falling


def test_the_board_raises_the_bid_and_rules_out_nil():
    suggestion = suggested(SAFE_NIL, "? 4 2 4", table_with(board=4))
    assert suggestion.bid == 2
    assert says(suggestion, "at least 4")


def test_the_other_bids_move_a_close_count():
    crowded, roomy = suggested(THREE, "? 5 4 4"), suggested(THREE_AND_A_BIT, "? 2 2 2")
    assert (crowded.bid, roomy.bid) == (2, 4)
    assert says(crowded, "bids so far") and says(roomy, "bids so far")


def bids_over_many_hands(bids, **game):
    return [suggest_bid(STANDARD, deal(STANDARD, seed)[0], Situation(0, bids_of(bids), **game)) for seed in range(60)]


def tricks_bid(suggestions):
    return sum(suggestion.bid for suggestion in suggestions)


def test_bags_near_the_limit_raise_the_bids():
    clear, near = (bids_over_many_hands("? 3 3 3", totals=(400, 400), bags=(bags, 0)) for bags in (0, 8))
    assert tricks_bid(near) > tricks_bid(clear)
    assert any(says(suggestion, "8 bags") for suggestion in near)


def test_the_price_of_a_set_lowers_the_bids():
    cheap, usual, fatal = (
        tricks_bid(
            suggest_bid(table, deal(table, seed)[0], Situation(0, bids_of("? 3 3 3"), (100, 100), sets=(1, 0)))
            for seed in range(60)
        )
        for table in (table_with(set_scoring="short"), STANDARD, table_with(sets_to_lose=2))
    )
    assert cheap > usual > fatal


def test_a_team_about_to_win_takes_no_risk():
    assert suggested(THREE_AND_A_BIT, "? 2 4 2").bid > suggested(THREE_AND_A_BIT, "? 2 4 2", totals=(480, 200)).bid
    assert not suggested(DOUBTFUL_NIL, "? 3 4 3", totals=(480, 200)).is_nil


def test_a_close_count_stretches_to_win_the_game():
    suggestion = suggested(THREE_AND_A_BIT, "? 3 3 2", totals=(430, 445))
    assert (suggested(THREE_AND_A_BIT, "? 3 3 2").bid, suggestion.bid) == (3, 4)
    assert says(suggestion, "At this score, the bolder bid")


def test_a_team_about_to_lose_tries_a_doubtful_nil():
    suggestion = suggested(DOUBTFUL_NIL, "? 4 3 4", totals=(400, 450))
    assert suggestion.is_nil and says(suggestion, "At this score")
    assert not suggested(DOUBTFUL_NIL, "? 4 3 4", totals=(150, 100)).is_nil


def test_a_partners_dash_or_blind_bid_decides_who_bids_for_the_team():
    assert suggested(THREE, "? ? - ?").bid in (5, 6)
    beside_blind = suggested(THREE, "? ? b6 ?", table_with(blind_min=6))
    assert (beside_blind.bid, beside_blind.is_nil, beside_blind.as_bid) == (0, False, WITH_PARTNER)


@pytest.mark.parametrize("level", list(Level))
@pytest.mark.parametrize(
    ("rule", "others"),
    [({"least_total_bid": 12}, "? 3 2 3"), ({"most_total_bid": 9}, "? 3 2 3"), ({"even_bids": False}, "? 4 3 4")],
)
def test_the_last_bidder_keeps_a_rule_on_the_total(rule, others, level):
    table, bids = table_with(**rule), bids_of(others)
    bid = choose_bid(table, parse_cards("AS 4S 3S AH 4H 2H KC 5C 3C 2C 6D 4D 3D"), Situation(0, bids), level).as_bid
    assert total_bid_problem(table, (bid, *bids[1:])) is None


def test_the_last_bidder_does_not_ruin_its_team_to_keep_that_rule():
    suggestion = suggested(THREE, "? 1 1 1", table_with(least_total_bid=13))
    assert suggestion.bid <= 5
    assert says(suggestion, "no sensible bid")


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("AS KS", "13 cards, and you gave 2"),
        (THREE + " 9D", "13 cards, and you gave 14"),
        (THREE.replace("3S", "BJ"), r"big joker \(BJ\) is not in the deck"),
        (THREE.replace("3S", "AH"), r"ace of hearts \(AH\) is given twice"),
        (THREE.replace("3S", "X"), '"X" is not in the deck'),
    ],
)
def test_an_impossible_hand_is_refused(cards, message):
    with pytest.raises(ScorekeeperError, match=message):
        suggest_bid(STANDARD, cards.split())


@pytest.mark.parametrize("situation", [Situation(seat=4), Situation(bids=(NIL,)), Situation(totals=(1,))])
def test_a_situation_from_another_table_is_refused(situation):
    with pytest.raises(ScorekeeperError, match="The coach needs"):
        suggest_bid(STANDARD, THREE.split(), situation)


@pytest.mark.parametrize(
    "table", [table_with(teams=TeamShape.SOLO), table_with(decks=2), Table(unnamed_seats(6), Rules())]
)
def test_other_tables_are_not_covered(table):
    assert not covers(table)
    with pytest.raises(ScorekeeperError, match="four players"):
        suggest_bid(table, THREE.split())
