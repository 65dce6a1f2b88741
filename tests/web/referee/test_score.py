import html
import random
import re
from dataclasses import replace

import pytest

from scorekeeper.engine.log import keypad
from scorekeeper.engine.log.game_log import GameLog, entries_for
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.scoring.comparison import under_other_presets
from scorekeeper.engine.scoring.game import Game, Start
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.formats.record.writer import write_record
from scorekeeper.web.forms.tables import SHAPES, shaped_table
from tests.support.pages import Fields, words
from tests.support.tables import new_log, random_key, random_table

PAGE = "/settle/score"


def figures(bids="", took="", bags=""):
    """As the form sends them. A dot is a field left empty."""
    columns = {"bid": bids, "took": took, "bags": bags}
    return {
        f"{name}{place}": text.strip(".") for name, each in columns.items() for place, text in enumerate(each.split())
    }


def link(response, text):
    return html.unescape(re.search(rf'href="([^"]+)">(?:<(?!a )[^>]*>)*{re.escape(text)}', response.text)[1])


def test_settle_it_explains_a_hand_with_no_game_and_stores_nothing(host):
    chosen = {"rules": "classic", "shape": "3-solo"}
    empty = host.page(link(host.page("/settle", **chosen), "Why that score?"))
    assert "Give the" not in words(empty)
    answer = host.page(PAGE, **Fields(empty).values | figures("5 nil 6", "7 1 9"))
    assert "Seat 1 Bid 5 and took 7: made +50 2 bags +2 This hand +52" in words(answer)
    assert link(answer, "Seat 2 bid Nil and took 1") == "/settle/rulebook?rules=classic&shape=3-solo#nil"
    assert answer.text.index("This hand") < answer.text.index('name="bid0"')
    assert "Seat 1" not in host.read("/history")


def test_the_lines_and_the_comparison_are_those_of_a_stored_hand(host, start):
    game = start("4 4 nil 5/3 4 1 5")
    pages = host.page(f"{game}/hands/1"), host.page(f"{game}{PAGE}", **figures("4 4 nil 5", "3 4 1 5"))
    stored, typed = (re.findall(r'<table class="lines">.*?</table>|Those rules.*?</p>', p.text, re.S) for p in pages)
    assert len(stored) == 8
    assert stored == [part.replace("?hand=1", "") for part in typed]


@pytest.mark.parametrize(
    ("rules", "typed", "said"),
    [
        ("standard", figures("4 3 bn 5", "5 3 0 5"), "Seat 3 made blind Nil +200"),
        ("standard", figures("4 3 2 3", "8 . . ."), "Seat 2 & Seat 4 Bid 6 and took 5: set −60"),
        ("standard", figures("6 5 - -", "8 5 . .", "9 ."), "Reached 10 bags −100 This hand −38 Bags: 9 before, 1 now"),
        ("jokers", figures("6 5 . .", "8 5 . ."), "Bid 6 and took 8: made +60"),
        ("jokers", figures(". 5 b6 .", "8 . . ."), "Bid blind 6 and took 8: made +120"),
        ("jokers", figures(". . . .", "8 . . .", "0 0"), "The first hand bids itself: 8 books: made +80"),
        ("tournament", figures("10 4 . .", "10 . . ."), "The same bids and books under the other rules"),
    ],
)
def test_each_way_to_bid_and_count(host, rules, typed, said):
    assert said in host.read(PAGE, rules=rules, **typed)


def test_a_blind_number_needs_no_bid_from_the_partner(host, start):
    assert "Bid blind 6 and took 8" in host.read(start(blind_min=6) + PAGE, **figures("b6 2 . 3", "8 . . ."))


def test_it_says_nothing_of_a_game_that_it_does_not_know(host):
    page = host.read(PAGE, rules="jokers", **figures("b6 4 . .", "13 0 . ."))
    assert "Bid blind 6 and took 13" in page
    assert not re.search(r"behind|\bwon\b|Hand 1|dealt|From 0", page)


def test_what_is_odd_about_the_hand_itself_is_still_said(host):
    page = host.read(PAGE, **figures("7 3 7 3", "7 . . ."))
    assert "score? Seat 1 & Seat 3 bid 14 of 13 tricks, which can't be made." in page


@pytest.mark.parametrize(
    ("rules", "typed", "why"),
    [
        ("standard", figures(". . . .", ". . . ."), "Give the bids."),
        ("standard", figures(". . . .", "7 . . ."), "Give the bids."),
        ("standard", figures("3 3 . 3", "7 . . ."), "Give the bid of Seat 3. If it is part of a partner's, choose"),
        ("standard", figures("3 3 3 3", ". . . ."), "Give the tricks that were taken."),
        ("standard", figures("3 3 3 3", "7 7 . ."), "That makes 14 tricks; a hand has 13."),
        ("standard", figures("3 3 3 3", "x . . ."), '"x" is not a whole number.'),
        ("standard", figures("3 3 nil 3", "7 6 . ."), "Seat 3's own tricks must be counted"),
        ("standard", figures("3 3 3 3", "7 . . .", "12 ."), "10 bags bring the penalty"),
        ("standard", figures("3 3 3 3", "7 . . .", "-1 ."), "fewer than 0 bags"),
        ("jokers", figures("6 . . .", "7 . . ."), "Give the bid of Seat 2 & Seat 4."),
        ("jokers", figures("3 4 . .", "7 . . ."), "under the board of 4"),
        ("jokers", figures(". . . .", ". . . ."), "Give the books that were taken."),
        ("jokers", figures(". . . .", "7 . . .", "3 ."), "Nobody has bags before the first hand"),
    ],
)
def test_bad_input_is_explained_and_kept(host, rules, typed, why):
    response = host.get(PAGE, query_string={"rules": rules, **typed})
    assert (response.status_code, "This hand" in words(response)) == (422, False)
    assert why in words(response)
    assert Fields(response).of("rules", *typed) == [rules, *typed.values()]


@pytest.mark.parametrize("hands", [(), ("3 3 3 3",), ("//Thrown in",)])
def test_a_game_with_no_scored_hand_lends_its_names_and_rules(host, start, loaded, hands):
    game = start(*hands, nil=65)
    version = loaded(game).version
    address = link(host.page(f"{game}/settle"), "Why that score?").partition("?")[0]
    assert address == game + PAGE
    assert "Cal made Nil +65" in host.read(address, **figures("4 3 nil 5", "5 3 0 5"))
    assert loaded(game).version == version


def test_a_game_carried_in_from_paper_offers_its_bags(host, start):
    game = start(header="Players: Ann, Ben, Cal, Dee\nStart: 237 180\nStart bags: 7 0")
    assert Fields(host.page(game + PAGE)).of("bags0", "bags1") == ["7", ""]


def test_a_game_with_a_scored_hand_leads_to_that_hand(host, start):
    game = start("7 6/7 6", "3 3 3 3")
    assert link(host.page(f"{game}/settle"), "Why that score?") == f"{game}/hands/1"


def assert_scores_as_the_engine_does(host, rng, table, /, **chosen):
    zeros, game = (0,) * len(table.teams), new_log(rng, table).game
    bags = tuple(rng.randrange(table.rules.bag_limit or 30) for _ in zeros)
    # Far enough apart for the keypad to offer blind bids.
    start = Start((*zeros[1:], 100), bags, zeros) if rng.random() < 0.7 else None
    log = GameLog.replay(entries_for(replace(game, start=start), "Started"))
    while not log.game.hand(1).is_finished:
        log = log.add(keypad.tap(log.game, *random_key(rng, log.game)))
    row = score_game(log.game).rows[0]
    typed = figures(
        " ".join(bid.code for bid in row.hand.bids),
        " ".join("." if tricks is None else str(tricks) for tricks in row.hand.took),
        " ".join(map(str, row.before.bags)),
    )
    shown = re.findall(r"This hand ([+−]?\d+)", host.read(PAGE, **chosen, **typed))
    others = [score for scores in under_other_presets(row).values() if not isinstance(scores, str) for score in scores]
    assert [int(points.replace("−", "-")) for points in shown] == [s.points for s in (*row.scores, *others)], typed


def test_random_tables_score_as_the_engine_does(host):
    for rng in map(random.Random, range(80)):
        table = random_table(rng)
        assert_scores_as_the_engine_does(host, rng, table, table=write_record(Game(table, 0)))


@pytest.mark.parametrize("rules", PRESETS)
def test_every_preset_and_shape_scores_as_the_engine_does(host, rules):
    for seed, shape in enumerate(SHAPES):
        table = shaped_table(shape, PRESETS[rules])
        assert_scores_as_the_engine_does(host, random.Random(seed), table, rules=rules, shape=shape)
