"""A statistic is taken over hands that were not picked for how they went."""

import pytest

from scorekeeper.stats.tallies import sides_of, tally
from tests.support.records import PLAYERS, sheet_of

BY_TEAM = "4 3 3 3/7 6"
BY_PLAYER = "4 3 3 3/5 3 2 3"
ANNS_NIL = "nil 3 5 3/0 4 6 3"


def tally_of(names, *hands, **options):
    sheet = sheet_of(*hands, **options)
    return tally(sheet, next(side for side in sides_of(sheet) if side.names == names.split()))


@pytest.mark.parametrize("name", ["Ann", "Ben", "Cal"])
@pytest.mark.parametrize("hands", [[BY_TEAM, ANNS_NIL, BY_TEAM], [ANNS_NIL]])
def test_tricks_that_are_known_only_because_of_a_nil_make_no_average(name, hands):
    assert tally_of(name, *hands).counts == 0


def test_where_each_players_tricks_are_entered_a_nil_counts_like_any_hand():
    ann = tally_of("Ann", BY_PLAYER, ANNS_NIL)
    assert (ann.tricks, ann.counts) == (5, 2)
    cal = tally_of("Cal", ANNS_NIL, header=f"{PLAYERS}\nKeypad: tricks by player")
    assert (cal.tricks, cal.counts) == (6, 1)


def test_a_game_entered_both_ways_counts_the_ordinary_hands_that_are_known():
    ann = tally_of("Ann", BY_PLAYER, ANNS_NIL, BY_TEAM)
    assert (ann.tricks, ann.counts) == (5, 1)


def test_a_partnership_and_a_lone_player_count_every_hand():
    pair = tally_of("Ann Cal", BY_TEAM, ANNS_NIL)
    assert (pair.tricks, pair.counts, pair.tricks_bid, pair.bids) == (13, 2, 12, 2)
    assert tally_of("Ann", ANNS_NIL, teams="solo").counts == 1


def test_a_bid_that_is_known_only_because_partner_went_nil_makes_no_average():
    assert tally_of("Cal", "7 6/7 6", ANNS_NIL).bids == 0
    assert tally_of("Cal", ANNS_NIL, bidding="team").bids == 0


def test_bids_made_one_by_one_count_beside_a_nil_too():
    cal = tally_of("Cal", BY_TEAM, ANNS_NIL)
    assert (cal.tricks_bid, cal.bids) == (8, 2)


def test_bags_are_averaged_over_hands_that_were_bid():
    ann = tally_of("Ann", "/7 6", "5 5/8 5", "//Points: 52 60", first_hand_bids_itself="yes")
    assert (ann.bags, ann.hands) == (3, 1)
