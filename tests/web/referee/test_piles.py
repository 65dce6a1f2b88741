import random
import re
from types import SimpleNamespace

import pytest

from scorekeeper.engine.log import changes
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.formats.reader import read_game
from tests.support.deals import piles_of, play_with_a_renege, random_play
from tests.support.pages import Fields, words
from tests.support.records import PLAYERS
from tests.support.tables import random_table
from tests.support.tapping import confirmed

CUT = {"p0": "KH 5H 9H 3S/AH 3H 6H 2H/", "done": 1, "order": "no"}
EITHER = {**CUT, "p0": f"AC 2C 3C 4C/{CUT['p0']}"}
CLEAN = random_play(random.Random(1), Table(), 3)


def taps_for(play):
    for pile in play.books.piles:
        yield from [f"pile:{pile.seat}"] if pile.books else []
        yield from (f"add:{card}" for book in pile.books for card in book.cards)


def submit(host, page, path):
    fields = {name: Fields(page).values.get(name, "") for name in ("cards", "seat", "offence", "hand")}
    return host.post(path, page.request.path.split("/settle")[0], **fields)


def test_a_question_and_its_answers_lead_from_nothing_to_the_team_to_the_player(host, start):
    page = f"{start('7 6/7 6')}/settle/piles"
    nothing = host.read(page, **CUT)
    assert all(part in nothing for part in ("Not proven", "We don't agree", "This assumes"))
    assert not any(part in nothing for part in ("false call", "Apply the penalty"))
    assert "Penalty for Ann or Cal's renege" in words(confirmed(host, page, **EITHER, do="agree:Led: KH"))
    assert "Penalty for Cal's renege" in words(confirmed(host, page, **CUT, do="agree:Played Seat 3: 3S"))


def test_an_answer_that_cannot_be_true_is_refused_and_the_books_stay(host):
    page = host.page("/settle/piles", **CUT, do="agree:Played Seat 2: 3S")
    assert "It can't be true that Seat 2 played the 3 of spades" in words(page)
    assert Fields(page).of("p0", "facts") == [CUT["p0"], ""]


def test_a_penalty_against_the_team_costs_the_tricks_but_fails_no_nil(host, start, loaded):
    game = start("5 6 nil -/7 6 0 -")
    submit(host, confirmed(host, f"{game}/settle/piles", **EITHER, facts="Led: KH"), f"{game}/ruling")
    assert loaded(game).sheet.totals == (50, 60)
    assert "Ann or Cal's renege costs 3 tricks" in host.read(f"{game}/hands/1")
    for name in ("record.spades", "scores.csv"):
        assert read_game(host.get(f"{game}/{name}").data).game.hands == loaded(game).game.hands


def test_piles_in_order_become_a_replay_and_score_the_hand(host, start, loaded):
    game = start("3 nil 3 3")
    page = host.page(f"{game}/settle/piles", do=[*taps_for(piles_of(Table(), CLEAN.tricks)), "set:order:yes"])
    assert all(part in words(page) for part in ("Clean", "as a replay", "Score hand 1 with these tricks"))
    submit(host, page, f"{game}/cards")
    assert loaded(game).game.hands[0].took == CLEAN.taken(Table())
    assert "Clean" in host.read(f"{game}/settle/piles")


def test_shuffled_piles_never_overwrite_each_players_tricks_with_the_same_team_counts(host, start, loaded):
    game = start(f"3 3 3 3/{' '.join(map(str, CLEAN.taken(Table())))}")
    taps = taps_for(piles_of(Table(), CLEAN.tricks, random.Random(1)))
    submit(host, host.page(f"{game}/settle/piles", do=[*taps, "set:order:no"]), f"{game}/cards")
    hand = loaded(game).game.hands[0]
    assert (hand.took, len(hand.play.books.all)) == (CLEAN.taken(Table()), 13)


def test_evidence_outlasts_a_change_of_dealer(host, start, loaded):
    game = start("7 6/7 6", "7 6/7 6")
    offer = confirmed(host, f"{game}/settle/piles", **CUT, hand=2, dealt=3, facts="Played Seat 3: 3S")
    submit(host, offer, f"{game}/ruling")
    moved = loaded(game).log.add(changes.remove_hand(loaded(game).game, 1, was_dealt=False)).game
    assert moved.hands[0].rulings[0].evidence.books.first_leader == 0


@pytest.mark.parametrize(
    ("taps", "ours", "theirs"),
    [
        (["set:open:1", "book:earlier"], "AH 3H 6H 2H/KH 5H 9H 3S/", ""),
        (["set:open:0", "book:1"], "AH 3H 6H 2H/", "KH 5H 9H 3S/"),
        (["set:open:0", "book:remove"], "AH 3H 6H 2H/", ""),
        (["set:wrong:1", "add:7H"], "KH 7H 9H 3S/AH 3H 6H 2H/", ""),
        (["set:wrong:1", "add:6H"], "KH 6H 9H 3S/AH 3H 5H 2H/", ""),
        (["pile:1", "undo", "add:4H"], "KH 5H 9H 3S/AH 3H 6H 4H/", ""),
        (["pile:1", "add:4H", "set:done:1"], CUT["p0"], "4H/"),
    ],
)
def test_a_book_can_be_put_right(host, taps, ours, theirs):
    assert Fields(host.page("/settle/piles", **CUT, do=taps)).of("p0", "p1") == [ours, theirs]


def test_no_verdict_is_given_on_a_book_that_is_still_being_moved(host):
    page = host.page("/settle/piles", **EITHER, facts="Led: KH", do=["set:open:0", "book:later"])
    assert ("Check this first" in words(page), "Is that where it was won?" in words(page)) == (False, True)
    assert "reneged" in words(confirmed(host, "/settle/piles", **Fields(page).values, do="set:open:"))


def test_scoring_by_piles_that_prove_a_renege_says_that_it_brings_no_penalty(host, start):
    taps = [*taps_for(piles_of(Table(), play_with_a_renege(random.Random(1), Table(), 3)[0].tricks)), "set:order:yes"]
    assert "with these tricks, and no penalty" in words(confirmed(host, f"{start('3 3 3 3')}/settle/piles", do=taps))


def test_a_card_that_was_shown_can_go_into_a_later_book_as_that_players(host):
    page = host.page("/settle/piles", p0=CUT["p0"], s2="4H 7D", do="add:4H")
    assert Fields(page).of("p0", "s2", "facts") == [f"{CUT['p0']}4H/", "7D", "Played Seat 3: 4H"]


def test_an_unfinished_or_misplaced_book_is_named(host):
    assert "Book 1 of Seat 2 & Seat 4 has 1 card" in host.read("/settle/piles", p1="4H/", do="set:done:1")
    assert "Look at book 1 of Seat 1 & Seat 3" in host.read("/settle/piles", **{**CUT, "order": "yes"})


def test_pasted_piles_open_on_their_own_page(host):
    pasted = f"{PLAYERS}\nHand 1\nPile Ann: KH 5H 9H 3S / AH 3H 6H 2H\nPlayed Cal: 3S"
    assert "Cal reneged" in words(confirmed(host, host.post("/settle/paste", "/settle/replay", pasted=pasted).location))


@pytest.mark.parametrize("seed", range(6))
def test_any_table_can_tap_in_its_piles(host, store, seed):
    rng = random.Random(seed)
    table = random_table(rng)
    game = store.games.import_game(Game(table, 0))[0]
    play = piles_of(table, random_play(rng, table, 0).tricks[:6], rng)
    assert "Not proven" in host.read(f"/games/{game}/settle/piles", do=[*taps_for(play), "set:done:1", "set:order:no"])


@pytest.mark.parametrize("page", ["piles", "renege", "claim", "replay", "trick"])
def test_no_run_of_taps_on_the_pages_own_buttons_breaks_it(host, start, page):
    rng = random.Random(page)
    path = f"{start('7 6/7 6', first_lead=rng.choice(['dealers_left', 'lowest_club', 'all_clubs']))}/settle/{page}"
    response = host.page(path, who=2, suit="H")
    for _ in range(120):
        taps = re.findall(r'name="do" value="([^"]*)"(?![^>]* disabled)', response.text)
        cards, others = [tap for tap in taps if tap[:4] == "add:"], [tap for tap in taps if tap[:4] != "add:"]
        pool = cards if cards and rng.random() < 0.7 else [tap for tap in others if tap != "clear"]
        form = re.search(r'(?s)<form id="picker".*?</form>', response.text)[0]
        response = host.page(path, **Fields(SimpleNamespace(text=form)).values, do=rng.choice(pool))
        assert "do not fit this table" not in words(response)
