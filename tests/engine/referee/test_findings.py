import random

import pytest

import scorekeeper
from scorekeeper.engine.cards import SPADES
from scorekeeper.engine.play.tricks import Play, Trick
from scorekeeper.engine.referee.findings import review_hand
from scorekeeper.engine.scoring.game import Hand
from tests.support.deals import random_play
from tests.support.records import PLAYERS, cases, game_of, record
from tests.support.tables import random_table


def first_hand(*lines, **settings):
    return scorekeeper.check(record("//" + "/".join(lines), **settings))["hands"][0]


def kinds(hand):
    return [(found["kind"], found["trick"], found["seat"]) for found in hand["findings"]]


@pytest.mark.parametrize(("text", "expect"), cases("referee"))
def test_worked_cases(text, expect):
    hand = scorekeeper.check(text)["hands"][0]
    assert hand["winners"] == expect["winners"]
    assert [{key: found[key] for key in ("kind", "trick", "seat", "card")} for found in hand["findings"]] == expect[
        "findings"
    ]
    assert (hand["claim"] and {key: hand["claim"][key] for key in ("tricks", "holds")}) == expect["claim"]
    assert hand["verdict"] != "clean"


def test_a_finding_names_its_proof_and_rule():
    (found,) = first_hand("Trick 2 (Ben): 9H 5S KH 2H", "Trick 9 (Ann): AH 3H 7H")["findings"]
    assert found["proof"] == "7H"
    assert found["text"] == (
        "Cal played the 5 of spades in trick 2 when hearts were led, "
        "and later played the 7 of hearts in trick 9. You must follow suit if you can."
    )


def test_nothing_is_inferred_across_a_gap():
    assert kinds(first_hand("Trick: AH 2H 3H 4H", "Trick 3 (Ben): AS 2S 3S 4S", "Shows Ben: 2D")) == []
    assert kinds(first_hand("Trick: AH 2H 3H 4H", "Trick ? (Ben): AS 2S 3S 4S", "Shows Ben: 2D")) == []
    assert kinds(first_hand("Trick ? (Ben): AH 2H 3H 4H", "Trick (Cal): AD")) == [("lead_out_of_turn", None, 2)]
    assert kinds(first_hand("Trick 1 (Ben): AH")) == [("lead_out_of_turn", 1, 1)]


def test_after_cut_needs_a_cut_and_not_just_a_spade():
    lines = ("Trick: 2S AS 3S 4S", "Trick: KS 5S 6S 7S", "Shows Ben: 2H")
    assert kinds(first_hand(*lines)) == []
    assert kinds(first_hand(*lines, spade_lead="after_cut")) == [("early_spade_lead", 2, 1)]


@pytest.mark.parametrize(
    ("bids", "took", "mismatch"),
    [("3 3", "0 13", True), ("3 3", "1 12", False), ("3 3 3 3", "0 6 1 6", True), ("nil 3 3 3", "0 12 1 -", True)],
)
def test_took_is_checked_against_the_cards(bids, took, mismatch):
    text = record(f"{bids}/{took}/Trick: AH 2H 3H 4H")
    assert kinds(scorekeeper.check(text)["hands"][0]) == ([("count_mismatch", None, None)] if mismatch else [])
    assert scorekeeper.score(text)["hands"][0]["counted"]


def test_openspiel_hands_replay_clean_and_supply_the_tricks():
    from tests.support.openspiel import random_hands

    for bids, cards, took, scores in random_hands(random.Random(2), 60):
        tricks = [f"Trick: {' '.join(cards[start : start + 4])}" for start in range(0, 52, 4)]
        text = record(f"{' '.join(map(str, bids))}//{'/'.join(tricks)}", double_nil="separate")
        hand = scorekeeper.check(text)["hands"][0]
        assert (hand["verdict"], hand["complete"], tuple(hand["taken"])) == ("clean", True, took)
        assert scorekeeper.score(text)["totals"] == scores


def test_injected_faults_are_all_found_and_nothing_else_is():
    total = 0
    for seed in range(200):
        rng = random.Random(seed)
        table, injected = random_table(rng), []

        def cheat(number, seat, held, trick, legal, rng=rng, injected=injected, table=table):
            illegal = [card for card in held if card not in legal]
            # The lowest club has tests of its own.
            if illegal and rng.random() < 0.04 and (number > 1 or table.rules.first_lead == "dealers_left"):
                injected.append(("renege" if trick else "early_spade_lead", number, seat, illegal[0]))
                return illegal[0]
            return None

        review = review_hand(table, 0, Hand(play=random_play(rng, table, 0, cheat)))
        assert [(found.kind, found.trick, found.seat, found.card) for found in review.findings] == injected
        assert review.verdict == ("faults" if injected else "clean")
        total += len(injected)
    assert total > 100


def test_no_part_of_a_legal_hand_proves_anything():
    for seed in range(200):
        rng = random.Random(seed)
        table = random_table(rng)
        tricks = sorted(rng.sample(random_play(rng, table, 0).tricks, 4), key=lambda trick: trick.number)
        part = Play(tuple(Trick(trick.leader, trick.cards, rng.choice([trick.number, None])) for trick in tricks))
        assert review_hand(table, 0, Hand(play=part)).verdict == "nothing proven"


def test_promoted_cards_are_spades():
    table = game_of(header=f"Rules: jokers\n{PLAYERS}").table
    assert [table.deck.suit[card] for card in ("BJ", "2D", "3D")] == [SPADES, SPADES, "D"]


def test_a_claim_in_mid_trick():
    shows = ("Shows Ann: KH", "Shows Ben: 3D", "Shows Cal: 4H 5H", "Shows Dee: 3H 2S")
    claim = first_hand("Trick 12 (Ann): AH 2H", *shows, "Claim: Cal")["claim"]
    assert (claim["tricks"], claim["holds"]) == (1, False)
    assert claim["line"][1]["cards"][-1] == "2S"
