"""A renege, from "Cal cut hearts!" to the verdict."""

import html
import random
import re
from xml.etree import ElementTree

import pytest

import scorekeeper
from scorekeeper.engine.referee.findings import review_hand
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.record.writer import write_record
from scorekeeper.printing import rulings
from tests.support.accusations import TruthfulTable, calls_in, is_true, near_misses
from tests.support.deals import play_with_a_renege, random_play
from tests.support.pages import Fields, words
from tests.support.records import PLAYERS
from tests.support.settle_screens import SETTLE_IT
from tests.support.tables import random_table
from tests.support.tapping import UNSURE, YES, confirmed, reloaded, tap

CALL = {"who": 2, "suit": "H"}
CASE = {**CALL, "given": "KH 5S 7H"}


def tapped(host, page, *labels):
    for label in labels:
        page = tap(host, page, label)
    return page


def on_offer(page):
    return re.findall(r'value="add:(\w+)" class="">', page.text)


def link(page, label):
    return html.unescape(re.search(rf'href="([^"]*)"[^>]*>(?:<svg(?:(?!</svg>).)*</svg> )?{label}<', page.text)[1])


def convicts(page):
    return any(part in words(page) for part in ("reneged", "Apply the penalty", "Print"))


def renegers(table, play):
    return {found.seat for found in review_hand(table, 0, Hand(play=play)).findings if found.kind == "renege"}


@pytest.mark.parametrize("seed", range(16))
def test_a_truthful_table_convicts_the_guilty_and_check_agrees(host, store, loaded, seed):
    rng = random.Random(seed)
    table = random_table(rng)
    game = f"/games/{store.games.import_game(Game(table, 0))[0]}"
    play, reneger = play_with_a_renege(rng, table, 0)
    calls = [call for call in calls_in(table, play) if is_true(table, play, call)]
    page = TruthfulTable(host, table, play, rng, remember=seed % 2 == 0).settle(game, rng.choice(calls))
    assert f"{table.players[reneger]} reneged" in words(page)

    host.post(f"{game}/ruling", game, **{name: Fields(page).values[name] for name in ("seat", "offence", "cards")})
    (ruling,) = loaded(game).game.hand(1).rulings
    assert read_game(host.get(f"{game}/record.spades").data).game.hand(1).rulings == (ruling,)
    (checked,) = scorekeeper.check(write_record(Game(table, 0, (Hand(play=ruling.evidence),))))["hands"]
    assert checked["piles"]["seats"] == [ruling.seat] == [reneger]


@pytest.mark.parametrize("seed", range(16))
def test_a_truthful_table_convicts_no_innocent_player_whatever_was_tapped_in(host, store, seed):
    rng = random.Random(seed)
    table = random_table(rng)
    game = f"/games/{store.games.import_game(Game(table, 0))[0]}"
    play = play_with_a_renege(rng, table, 0)[0] if seed % 2 else random_play(rng, table, 0)
    guilty = renegers(table, play)
    calls = [call for call in near_misses(table, play) if call.seat not in guilty]
    for call in rng.sample(calls, 6):
        page = TruthfulTable(host, table, play, rng, remember=rng.random() < 0.6).settle(game, call)
        assert "Not proven" in words(page)
        assert not convicts(page), call


def test_a_heart_thrown_first_to_the_club_round_is_no_lead(host, start):
    page = tap(host, host.page(f"{start(first_lead='all_clubs')}/settle/renege", **CALL, given="KH 5C 7H"), YES)
    assert "Was that after the first trick, where everybody plays a club?" in words(page)
    assert not convicts(tap(host, page, "No"))
    assert convicts(tapped(host, page, YES, YES))


def test_only_the_cards_that_are_possible_are_offered(host):
    page = host.page("/settle/renege", **CALL)
    assert on_offer(page) == [f"{rank}H" for rank in "AKQJT98765432"]
    page = tap(host, page, "king of hearts")
    assert {card[1] for card in on_offer(page)} == {"S"}
    assert "set:shelf:H" not in page.text
    page = tapped(host, page, "Clubs", "5 of clubs")
    assert on_offer(page) == [f"{rank}H" for rank in "AQJT98765432"]
    assert page.text.count('value="add:') == 13, "the king keeps its place, so that no other card moves"


def test_jokers_and_the_deuce_are_spades_and_two_decks_have_two_of_a_card(host, start):
    assert "2D" not in on_offer(host.page("/settle/renege", rules="jokers", who=2, suit="D"))
    assert {"BJ", "2D"} <= set(on_offer(host.page("/settle/renege", rules="jokers", who=2, suit="D", given="AD")))
    verdict = confirmed(host, "/settle/renege", rules="jokers", who=2, suit="D", given="AD 2D 9D")
    assert "The 2 of diamonds counts as a spade" in words(verdict)
    assert "KH" in on_offer(host.page(f"{start(decks=2)}/settle/renege", **CALL, given="KH 5S"))


@pytest.mark.parametrize(
    ("given", "card", "why"),
    [
        ("", "5S", "The 5 of spades isn't a heart."),
        ("KH", "9H", "The 9 of hearts follows hearts."),
        ("KH", "BJ", "is not in this deck"),
        ("KH 5S", "KH", "appears twice"),
        ("KH 5S 7H", "6H", "All the cards are in."),
    ],
)
def test_an_impossible_card_is_refused_and_the_rest_is_kept(host, given, card, why):
    page = host.page("/settle/renege", **CALL, given=given, do=f"add:{card}")
    assert why in words(page)
    assert Fields(page).of("given") == [given]


@pytest.mark.parametrize(
    "answers", [["No"], [YES, "No"], [YES, UNSURE], [UNSURE, UNSURE, YES], [UNSURE, "Cal"], [UNSURE, "Ben", "No"]]
)
def test_anything_short_of_yes_to_both_halves_convicts_nobody(host, start, answers):
    page = tapped(host, host.page(f"{start('7 6')}/settle/renege", **CASE), *answers)
    assert "Not proven" in words(page)
    assert "Check the piles" in words(page)
    assert not convicts(page)
    assert "did Cal play the 5 of spades" in words(tap(host, page, "Change our answers"))


def test_where_the_card_lies_can_stand_in_for_who_played_it(host, start):
    page = tapped(host, host.page(f"{start('7 6')}/settle/renege", **CASE), UNSURE, "Ann")
    assert "still lie as played, with Ann's heart first and the 5 of spades third?" in words(page)
    assert "Cal reneged" in words(tapped(host, page, YES, YES))


def test_with_no_heart_yet_the_case_waits_and_clears_nobody(host, start):
    page = tap(host, host.page(f"{start('7 6')}/settle/renege", **CALL, given="KH 5S"), "None yet")
    assert all(part in words(page) for part in ("Not proven", "That doesn't clear Cal."))
    assert "data-keep" in page.text
    assert "Cal reneged" in words(tapped(host, page, "A heart turned up", "7 of hearts", YES, YES))


def test_answers_outlast_a_reload_but_not_another_card_or_player(host, start):
    path = f"{start('7 6/7 6')}/settle/renege"
    page = confirmed(host, path, **CASE)
    assert "Ann & Cal 70 −70" in words(reloaded(host, page))
    changed = tapped(host, page, "Change the 5 of spades", "Clubs", "9 of clubs")
    assert "did Cal play the 9 of clubs" in words(changed)
    later = tapped(host, page, "Change the 7 of hearts", "2 of hearts")
    assert "Did Cal still have the 2 of hearts" in words(later)
    other = host.page(path, **CASE, answers=Fields(page).values["answers"], do="set:who:1")
    assert not any(map(convicts, (changed, later, other)))


def test_the_piles_get_the_accusation_and_only_what_the_table_confirmed(host, start):
    first = host.page(f"{start('7 6')}/settle/renege", **CASE)
    piles = host.page(link(tapped(host, first, YES, UNSURE), "Check the piles"))
    assert "Did Cal renege in hearts?" in words(piles)
    assert Fields(piles).of("named", "facts", "s2") == ["KH 5S", "Led to 5S: hearts;Played Seat 3: 5S", ""]

    piles = host.page(link(tapped(host, first, UNSURE, UNSURE, YES), "Check the piles"))
    assert Fields(piles).of("facts", "s2") == ["", "7H"]
    taps = [*(f"add:{card}" for card in ("KH", "9H", "5S", "2H")), "set:done:1", "set:order:yes"]
    assert "Cal reneged" in words(confirmed(host, piles.request.path, **Fields(piles).values, do=taps))


def test_coming_to_the_piles_from_an_accusation_picks_up_those_already_entered(host, start):
    game = start("7 6")
    address = link(host.page(f"{game}/settle/renege", **CALL), re.escape("Can&#39;t tell? Check every trick"))
    assert "data-fresh" in host.page(address).text
    host.post(f"{game}/cards", game, hand=1, cards="Pile Seat 1: KH 5H 9H 3S")
    assert Fields(host.page(address)).of("p0", "who") == ["KH 5H 9H 3S/", "2"]


@pytest.mark.parametrize("tool", ["renege", "renege/picture", "piles", "trick/picture"])
def test_no_mix_of_fields_crashes_a_page(host, start, tool):
    path = f"{start('7 6')}/settle/{tool}"
    numbers = ["", "0", "1", "2", "7", "x"]
    cards = ["", "KH", "KH 5S", "KH 5S 7H", "5S KH", "KH 5S 9H 2H AH 3H 4H 6H", "KH KH", "BJ", "?"]
    taps = ["undo", "add:7H", "add:x", "set:suit:C", "set:who:9", "set:whole:", "set:whole:1", "set:wrong:2", "yes:x"]
    choices = {
        **dict.fromkeys(("whole", "stuck"), ("", "", "1")),
        **dict.fromkeys(("who", "leader", "wrong", "a_by", "b_by"), numbers),
        **dict.fromkeys(("given", "named", "a", "b"), cards),
        "suit": ["H", "H", "H", "S", "x"],
        "answers": ["", "cut-2-H-KH-5S=unsure", "cut-0-H-KH-5S=yes"],
        "do": taps,
    }
    rng = random.Random(tool)
    for _ in range(100):
        fields = {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.8}
        assert host.get(path, query_string=fields).status_code in (200, 422), fields


def test_the_cards_stay_a_draft_until_they_are_a_rulings_evidence(host, start):
    game = start("7 6/7 6")
    page = confirmed(host, f"{game}/settle/renege", **CASE)
    host.post(f"{game}/ruling", game, **{name: Fields(page).values[name] for name in ("seat", "offence", "cards")})
    assert ("data-keep" in page.text, "data-keep" in host.page(f"{game}/settle/renege", **CASE).text) == (True, False)


@pytest.mark.parametrize("later", [{"b": "AH 3H 7H 4H", "b_by": 0}, {"b": "7H", "b_by": 2, "shown": 1}])
def test_a_link_with_two_books_opens_on_the_renege_that_they_point_to(host, later):
    page = host.page("/settle/renege", a="9H 5S KH 2H", a_by=1, **later)
    assert Fields(page).of("who", "suit", "given") == ["2", "H", "9H 5S 7H"]
    assert not convicts(page)


@pytest.mark.parametrize("books", [{"a": "9H 5S KH 2H", "b": "AH"}, {"a": "9H 9H", "a_by": 1, "b_by": 0}])
def test_a_link_with_two_books_that_point_to_nobody_asks_who(host, books):
    assert "Who reneged?" in host.read("/settle/renege", **books)


def drawing(host, page):
    svg = re.search(r'(?s)<svg class="drawing".*?</svg>', host.page(link(page, "Share")).text)[0]
    return ElementTree.fromstring(svg)


def test_the_picture_says_what_the_page_says_and_carries_its_own_colors(host, start):
    first = host.page(f"{start('7 6', header='Players: Ann, Ben, <Cal>, Dee')}/settle/renege", **CASE)
    picture = drawing(host, tapped(host, first, YES, YES))
    assert picture.get("width") == "1080"
    assert picture.get("aria-label").startswith("<Cal> reneged. <Cal> played the 5 of spades")
    assert {"#b3201a", "#16181a", "#e3b23c"} <= {part.get("fill") for part in picture.iter()}
    assert drawing(host, tapped(host, first, YES, UNSURE)).get("aria-label").startswith("Not proven.")
    unconfirmed = host.read(f"{first.request.path}/picture", **CASE)
    assert ("No verdict yet" in unconfirmed, "reneged" in unconfirmed) == (True, False)


@pytest.mark.parametrize(
    ("screen", "headline"),
    [("piles, player", "Cal reneged"), ("piles, asking", "Not proven"), ("claim, judged", "Ann's claim fails")],
)
def test_the_other_verdicts_have_pictures_too(host, start, screen, headline):
    page = host.page(f"{start('7 6')}/{SETTLE_IT[screen]}")
    assert drawing(host, page).get("aria-label").startswith(headline)


def test_a_printout_of_three_cards_names_no_leader(host, start, loaded):
    game = start("7 6")
    page = confirmed(host, f"{game}/settle/renege", **CASE)
    host.post(f"{game}/ruling", game, **{name: Fields(page).values[name] for name in ("seat", "offence", "cards")})
    evidence = rulings.ruling(loaded(game).sheet, 1, 0).html().partition('class="tricks')[2].partition("signatures")[0]
    assert "Cal still had" in evidence
    assert "Ben" not in evidence


def test_a_table_that_says_books_never_sees_trick(host, start):
    game = start("7 6/7 6", header=f"Words: books\n{PLAYERS}")
    others = ("settle", "settle/rulebook", "settle/score", "settle/trick?a=AH+2H+3S+4H", "ruling?seat=1&offence=renege")
    for path in (*SETTLE_IT.values(), *others):
        # The glossary says that a trick is a book.
        text = host.page(f"{game}/{path}").text.partition("Glossary")[0]
        shown = [*re.findall(r'(?:aria-label|placeholder|data-prompt)="([^"]*)"', text), re.sub(r"<[^>]+>", " ", text)]
        assert re.findall(r"(?i).{0,30}\btricks?\b", " ".join(shown)) == [], path


def test_a_verdict_can_still_be_shared_once_its_penalty_is_applied(host, start):
    game = start("7 6/7 6")
    cards = "Loose book: KH 5S\nLed to 5S: hearts\nPlayed Seat 3: 5S\nShows Seat 3: 7H"
    host.post(f"{game}/ruling", game, hand=1, seat=2, offence="renege", cards=cards)
    picture = host.read(link(host.page(f"{game}/hands/1"), "Share"))
    assert ("Cal reneged" in picture, "7 of hearts" in picture) == (True, True)
    assert host.get(f"{game}/settle/picture?hand=1&ruling=1").status_code == 422
