"""No renege stands until the table has confirmed it, and an ordinary slip takes one tap to put right."""

import random

import pytest

from scorekeeper.engine.referee.confirmation.slips import slips_of
from scorekeeper.engine.referee.findings import review_hand
from scorekeeper.engine.rules.table import Table, unnamed_seats
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.formats.record.cards import write_play
from tests.support.deals import piles_of, play_with_a_renege, random_play
from tests.support.disputes import WAYS, dispute
from tests.support.pages import Fields, words
from tests.support.tables import random_table
from tests.support.tapping import UNSURE, YES, confirmed, picker_fields, tap

SLIPS = [(way, slip) for way, (_, slips) in WAYS.items() for slip in slips if way != "shuffled piles"]
# Dee really led, and Ann cut her hearts. By the game's dealer, Ann led and Ben cut.
ANNS_RENEGE = [f"add:{card}" for card in ("KH", "2S", "8H", "9H", "AH", "3H")]


def accuses_nobody(page):
    return not any(part in words(page) for part in ("reneged", "Apply the penalty", "Print", "Adjust the"))


def pile_fields(play, *, top_down=False):
    fields = {"done": 1}
    for pile in play.books.piles:
        books = pile.books[::-1] if top_down else pile.books
        fields[f"p{pile.seat}"] = "".join(f"{' '.join(book.cards)}/" for book in books)
    return fields


@pytest.mark.parametrize(("way", "slip"), SLIPS)
def test_after_a_slip_a_truthful_table_is_offered_no_innocent_player(host, start, way, slip):
    game = start()
    for seed, (has_a_renege, remember_cards) in enumerate([(False, True), (True, True), (True, False)]):
        outcome, reneger = dispute(
            host.client, game, seed, way, slip, has_a_renege=has_a_renege, remember_cards=remember_cards
        )
        assert all(reneger in seats for seats in outcome.offered)
        assert has_a_renege or not outcome.was_a_renege_declared


@pytest.mark.parametrize("seed", range(4))
def test_clean_shuffled_piles_with_one_upside_down_never_read_as_a_renege(host, start, seed):
    outcome, _ = dispute(host.client, start(), seed, "shuffled piles", "one pile top-down", has_a_renege=False)
    assert not outcome.was_a_renege_declared


def test_upside_down_piles_that_name_nobody_are_turned_over_and_lead_to_the_reneger(host, start):
    outcome, reneger = dispute(host.client, start(), 3, "shuffled piles", "both piles top-down", has_a_renege=True)
    assert "No, turn both piles over" in outcome.answers
    assert len(outcome.offered) == 1
    assert reneger in outcome.offered[0]


def test_a_replay_that_differs_from_the_score_asks_first_who_dealt(host, start):
    play = random_play(random.Random(1), Table(), 0)
    taken = play.taken(Table())
    game = start(f"7 6/{taken[0] + taken[2]} {taken[1] + taken[3]}")
    first = host.page(f"{game}/settle/replay", do=[f"add:{card}" for card in play.cards])
    assert "The cards agree with the score if Ann dealt or Cal dealt." in words(first)
    for page in (first, tap(host, first, UNSURE)):
        assert accuses_nobody(page)
        assert "doesn't match" not in words(page)
        assert "Score hand 1" not in words(page)
    assert "Clean" in words(tap(host, first, "No, Ann dealt"))
    stands = words(tap(host, first, YES))
    assert "but the score has" in stands
    assert "Score hand 1 with these tricks" in stands


def test_piles_that_give_a_player_the_tricks_of_their_partner_ask_first_who_dealt(host, start):
    play = random_play(random.Random(1), Table(), 1)
    game = start(f"3 3 3 3/{' '.join(map(str, play.taken(Table())))}")
    page = host.page(f"{game}/settle/piles", **pile_fields(piles_of(Table(), play.tricks)), order="yes")
    assert "The cards agree with the score if Ben dealt." in words(page)
    assert "Score hand 1" not in words(page)
    assert "Clean" in words(tap(host, page, "No, Ben dealt"))


def test_a_score_that_no_dealer_explains_is_called_wrong_at_once(host, start):
    play = random_play(random.Random(1), Table(), 3)
    page = host.read(f"{start('7 6/13 0')}/settle/replay", do=[f"add:{card}" for card in play.cards])
    assert "but the score has 0" in page


@pytest.mark.parametrize("way", ["piles", "replay"])
def test_a_true_renege_reaches_its_penalty_in_a_few_answers(host, start, way):
    game = start()
    for seed in range(3):
        outcome, reneger = dispute(host.client, game, seed, way, "no slip", has_a_renege=True)
        assert outcome.offered == [[reneger]]
        assert 1 <= len(outcome.answers) <= 4


@pytest.mark.parametrize("seed", [1, 2])
def test_shuffled_piles_tapped_from_the_top_down(host, start, seed):
    rng = random.Random(seed)
    piles = piles_of(Table(), random_play(rng, Table(), 3).tricks, rng)
    page = host.page(f"{start('7 6')}/settle/piles", **pile_fields(piles, top_down=True), order="no")
    assert accuses_nobody(page)
    assert "Ben and Dee are in the clear if both piles were tapped from the top book down." in words(page)
    page = tap(host, page, "No, turn both piles over")
    assert "These books fit a clean hand too" in words(page)
    assert Fields(page).of("p0", "p1") == [pile_fields(piles)["p0"], pile_fields(piles)["p1"]]


def test_piles_that_fit_no_order_of_play_name_the_slip(host):
    piles = piles_of(Table(), random_play(random.Random(0), Table(), 3).tricks)
    page = host.page("/settle/piles", **pile_fields(piles, top_down=True), order="yes")
    assert "The books fit a clean hand if both piles were tapped from the top book down." in words(page)
    assert "Clean" in words(tap(host, page, "Fix that"))


def test_piles_prove_what_nobody_remembers_once_every_slip_is_ruled_out(host, start):
    game = start()
    outcome, reneger = dispute(host.client, game, 0, "piles", "no slip", has_a_renege=True, remember_cards=False)
    assert UNSURE in outcome.answers
    assert outcome.offered == [[reneger]]


def test_a_table_that_remembers_no_cards_is_asked_about_two_slips_that_hide_each_other(host, start):
    slips = "both piles top-down, wrong dealer"
    outcome, reneger = dispute(host.client, start(), 7, "piles", slips, has_a_renege=True, remember_cards=False)
    assert outcome.offered == [[reneger]]


def test_a_table_that_is_sure_of_nothing_is_offered_no_penalty(host, start):
    piles = piles_of(Table(), play_with_a_renege(random.Random(1), Table(), 3)[0].tricks)
    page = host.page(f"{start('7 6')}/settle/piles", **pile_fields(piles), order="yes")
    while "Check this first." in words(page):
        page = tap(host, page, UNSURE)
    assert "Not proven" in words(page)
    assert accuses_nobody(page)
    assert "Score hand 1 with these tricks" in words(page)


def test_a_dealer_one_seat_off_is_put_right_in_the_replay_and_saved_with_the_penalty(host, start, loaded):
    game = start("7 6")
    page = host.page(f"{game}/settle/replay", do=ANNS_RENEGE)
    assert accuses_nobody(page)
    assert "Did Dee deal, and Ann lead first?" in words(page)
    page = tap(host, tap(host, tap(host, page, "No, Cal dealt"), YES), YES)
    assert "Penalty for Ann's renege" in words(page)
    assert "This also makes Cal the dealer of hand 1, in place of Dee." in words(page)
    assert loaded(game).game.dealer_of(1) == 3

    host.post(
        f"{game}/ruling", game, **{name: Fields(page).values[name] for name in ("seat", "offence", "cards", "dealer")}
    )
    saved = loaded(game).game
    evidence = Hand(play=saved.hand(1).rulings[0].evidence)
    findings = review_hand(saved.table, saved.dealer_of(1), evidence).findings
    assert [(finding.kind, finding.seat) for finding in findings] == [("renege", 0)]


def test_another_dealer_moves_every_card_of_a_replay_and_is_kept_with_them(host, start, loaded):
    game = start("7 6")
    page = tap(host, host.page(f"{game}/settle/replay", do=["add:KH", "add:2H"]), "Ann")
    assert "Dee to play" in words(page)
    assert "out of turn:" not in words(page)
    host.post(f"{game}/cards", game, hand=1, cards=Fields(page).values["cards"], dealer=Fields(page).values["dealer"])
    assert loaded(game).game.dealer_of(1) == 0
    assert "Dee to play" in host.read(f"{game}/settle/replay")


def test_cards_that_name_their_own_leader_stay_put_when_the_dealer_is_corrected(host, start):
    page = host.page(f"{start('7 6')}/settle/replay", cards="Trick 1 (Seat 2): KH 2H")
    assert "out of turn:" in words(page)
    page = tap(host, page, "Ann")
    assert "out of turn:" not in words(page)
    assert "Dee to play" in words(page)


@pytest.mark.parametrize("seed", range(8))
def test_any_table_confirms_a_true_renege_and_can_take_any_slip_back(host, store, seed):
    rng = random.Random(seed)
    table = random_table(rng)
    game = f"/games/{store.games.import_game(Game(table, 0))[0]}"
    play, reneger = play_with_a_renege(rng, table, 0)
    by_seat = Table(unnamed_seats(table.size), table.rules)
    entries = {
        "replay": {"cards": "\n".join(write_play(play, by_seat))},
        "piles": {**pile_fields(piles_of(table, play.tricks)), "order": "yes"},
    }
    page = confirmed(host, f"{game}/settle/replay", **entries["replay"])
    assert Fields(page).of("seat") == [str(reneger)]
    for path, cards in (("replay", play), ("piles", piles_of(table, play.tricks))):
        slip = rng.choice(slips_of(table, 0, cards))
        page = host.page(f"{game}/settle/{path}", **entries[path], do=f"slip:{slip.code}")
        assert picker_fields(page.text)["answers"] == f"{slip.instead.code}=yes"
