import random
from dataclasses import replace
from itertools import permutations

import pytest

import scorekeeper
from scorekeeper.engine.play.books import Books
from scorekeeper.engine.play.misfits import Misfit
from scorekeeper.engine.referee.piles.verdict import Guilt, judge_books
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.formats.record.cards import read_card_lines, write_play
from tests.support.deals import piles_of, play_with_a_renege, random_play, true_answer
from tests.support.records import PLAYERS
from tests.support.tables import NAMES

TABLE = Table(NAMES[:4])
CUT = "Pile Ann: KH 5H 9H 3S / AH 3H 6H 2H"


def judged(*lines, passed=(), **options):
    return judge_books(TABLE, 3, Hand(play=read_card_lines("\n".join(lines), TABLE, 3)), passed, **options)


def record_of(play, *more):
    return "\n".join([PLAYERS, "Hand 1", *more, *write_play(play, TABLE)])


def test_the_order_in_which_a_book_is_entered_changes_nothing():
    books = (" ".join(cards) for cards in permutations(["KH", "5H", "9H", "3S"]))
    assert {judged(f"Pile Ann: {book} / AH 3H 6H 2H").guilt for book in books} == {Guilt(False, (), ())}


@pytest.mark.parametrize(
    ("facts", "summary", "sentence"),
    [
        (
            ["Led to 3S: hearts"],
            "Cal reneged.",
            "Cal played the 3 of spades when hearts were led, and later played a heart",
        ),
        (["Played Cal: 3S"], "Cal reneged.", "Cal played the 3 of spades when hearts were led"),
        (["Shows Ben: 4S"], "Ben reneged.", None),
    ],
)
def test_a_memory_or_a_shown_card_can_decide(facts, summary, sentence):
    verdict = judged(CUT, *facts)
    if sentence is None:
        assert (verdict.review.summary, verdict.guilt.seats) == ("Somebody reneged.", ())
    else:
        assert (verdict.review.summary, verdict.proof, verdict.question) == (summary, (0, 1), None)
        assert sentence in verdict.review.findings[0].text


def test_it_says_what_it_assumes_and_clears_nobody():
    verdict = judged("Pile Ann: KH 5H 9H 3S / AD 3D 6D 2D", "Played Ann: AD")
    assert verdict.assumes == (
        "This assumes that only 2 books had been played, each pile is in the order won, Ann led first, "
        "each winner led next and Ann played the ace of diamonds."
    )
    assert "doesn't clear anybody" in verdict.note


def test_a_renege_that_only_the_count_of_unplayed_cards_shows_is_mentioned_but_not_pinned_on_anybody():
    # Had the spade been led, its leader would hold the other twelve among eleven cards.
    verdict = judged(CUT)
    assert (verdict.review.summary, verdict.review.findings) == ("Not proven yet.", ())


def test_the_count_casts_no_doubt_on_a_clean_hand_at_any_point():
    rng = random.Random(1)
    for tricks in (random_play(rng, TABLE, 3).tricks for _ in range(25)):
        for books in range(2, 13, 2):
            verdict = judge_books(TABLE, 3, Hand(play=piles_of(TABLE, tricks[:books], rng if books % 4 else None)))
            assert verdict.review.summary == "Not proven. These books fit a clean hand too."


def test_the_proof_leaves_out_the_books_that_do_not_matter():
    verdict = judged("Pile Ann: AC 2C 3C 4C / KH 5H 9H 3S / AD 2D 3D 4D / AH 3H 6H 2H", "Led: KH")
    assert (verdict.review.summary, verdict.proof) == ("Ann or Cal reneged.", (1, 3))


def test_the_question_is_about_the_book_that_matters_and_is_never_asked_twice():
    lines, asked = ("Pile Ann: AC 2C 3C 4C / KH 5H 9H 3S / AD 2D 3D 4D / AH 3H 6H 2H",), []
    books = read_card_lines(lines[0], TABLE, 3).books
    assert judged(*lines).question.book == 1
    while question := judged(*lines, passed=asked).question:
        assert question.name(books) not in asked
        asked.append(question.name(books))


def test_of_two_questions_that_would_decide_it_asks_the_one_that_people_remember():
    assert judged("Pile Ann: AC 2C 3C 4C / KH 5H 9H 3S / AH 3H 6H 2H", "Led: KH").question.card == "3S"


def test_nothing_is_asked_where_no_answer_could_matter():
    assert judged("Pile Ann: AC 2C 3C 4C / AH 3H 6H 2H").question is None


@pytest.mark.parametrize("seed", range(6))
def test_true_answers_lead_to_the_player_who_reneged(seed):
    rng = random.Random(seed)
    play, cheat = play_with_a_renege(rng, TABLE, 3)
    piles = piles_of(TABLE, play.tricks, rng)
    while not (verdict := judge_books(TABLE, 3, Hand(play=piles), ())).guilt.seats:
        answer = true_answer(TABLE, play, piles.books, verdict.question)
        assert answer in verdict.question.answers(TABLE, piles.books)
        piles = replace(piles, books=replace(piles.books, facts=(*piles.books.facts, answer)))
    assert verdict.guilt.seats == (cheat,)


@pytest.mark.parametrize("seed", range(20))
def test_piles_in_order_are_the_hand_itself(seed):
    play, cheat = play_with_a_renege(random.Random(seed), TABLE, 3)
    verdict = judge_books(TABLE, 3, Hand(play=piles_of(TABLE, play.tricks)))
    assert (verdict.replay, verdict.guilt) == (play, Guilt(True, (cheat % 2,), (cheat,)))


@pytest.mark.parametrize("first_lead", ["lowest_club", "all_clubs"])
def test_where_the_deal_names_no_first_leader_an_answer_or_two_make_piles_in_order_a_replay(first_lead):
    table = replace(TABLE, rules=replace(TABLE.rules, first_lead=first_lead))
    play = random_play(random.Random(1), table, 3)
    piles = piles_of(table, play.tricks)
    while not (verdict := judge_books(table, 3, Hand(play=piles), ())).replay:
        answer = true_answer(table, play, piles.books, verdict.question)
        piles = replace(piles, books=replace(piles.books, facts=(*piles.books.facts, answer)))
    assert (verdict.replay, len(piles.books.facts) <= 2) == (play, True)


def test_a_search_that_runs_out_of_time_is_not_settled():
    verdict = judged(CUT, "Played Cal: 3S", seconds=-1)
    assert (verdict.guilt, verdict.review.verdict) == (Guilt(None, None, None), "nothing proven")
    assert verdict.review.summary.startswith("Not settled")


def test_a_book_in_the_wrong_pile_is_usually_the_one_named():
    refused = named = 0
    for seed in range(30):
        rng = random.Random(seed)
        ours, theirs = piles_of(TABLE, random_play(rng, TABLE, 3).tricks).books.piles
        strayed = rng.choice(ours.books)
        ours = replace(ours, books=tuple(book for book in ours.books if book != strayed))
        books = Books((ours, replace(theirs, books=(*theirs.books, strayed))))
        try:
            judge_books(TABLE, 3, Hand(play=replace(piles_of(TABLE, ()), books=books)))
        except Misfit as misfit:
            refused, named = refused + 1, named + (" ".join(strayed.cards) in str(misfit))
    assert named >= 0.8 * refused > 8


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ("Pile Ann:/Pile Ben: AH 3H 6H 2H/Piles: in order", 4, r"book 1 of Ben & Dee \(AH 3H 6H 2H\).*if Ben led it"),
        ("Pile Ann: KH 5H 9H 3S/Played Ben: 3S", 3, "it can't be true that Ben played the 3 of spades"),
        ("Pile Ann: KH 5H 9H 3S/Led: KH/Led: 5H", 3, "it can't be true that the 5 of hearts was led"),
    ],
)
def test_piles_with_no_history_are_an_error_that_names_the_book(lines, line, cause):
    with pytest.raises(scorekeeper.FormatError, match=cause) as refusal:
        scorekeeper.check(f"{PLAYERS}\nHand 1\n" + lines.replace("/", "\n"))
    assert refusal.value.line == line


def test_only_a_whole_hand_with_one_history_is_clean():
    play = random_play(random.Random(1), TABLE, 3)
    ways = [
        piles_of(TABLE, play.tricks),
        piles_of(TABLE, play.tricks[:12]),
        piles_of(TABLE, play.tricks, random.Random(1)),
    ]
    hands = [scorekeeper.check(record_of(piles))["hands"][0] for piles in ways]
    assert [hand["verdict"] for hand in hands] == ["clean", "nothing proven", "nothing proven"]
    assert [hand["complete"] for hand in hands] == [True, False, False]
    assert hands[0]["taken"] == list(play.taken(TABLE))


def test_piles_give_the_tricks_as_far_as_they_know_them():
    play = random_play(random.Random(1), TABLE, 3)
    in_order, shuffled = piles_of(TABLE, play.tricks), piles_of(TABLE, play.tricks, random.Random(1))

    def totals(cards, bids):
        return scorekeeper.score(record_of(cards, f"Bids: {bids}"))["totals"]

    assert totals(in_order, "3 nil 3 3") == totals(play, "3 nil 3 3") != [0, 0]
    assert totals(shuffled, "3 3 3 3") == totals(play, "3 3 3 3") != [0, 0]
    assert totals(shuffled, "3 nil 3 3") == [0, 0]


def test_piles_that_disagree_with_the_score_say_so():
    hand = scorekeeper.check(f"{PLAYERS}\nHand 1\nBids: 1 6\nTook: 1 12\n{CUT}")["hands"][0]
    assert "The pile of Ann & Cal has 2 books, but the score has 1." in hand["remarks"]
    assert "Only 2 of this hand's 13 books are in. This only holds if they came first." in hand["remarks"]
