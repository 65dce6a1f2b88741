import random
from dataclasses import replace

import pytest

import scorekeeper
from scorekeeper import FormatError
from scorekeeper.engine.log import changes
from scorekeeper.engine.log.game_log import SetGame
from scorekeeper.engine.log.wrong_seats import AnswerSheet, reseated
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.record.reader import read_record
from scorekeeper.formats.record.writer import write_record
from scorekeeper.store import codec
from tests.support import FIXTURES
from tests.support.records import PLAYERS

HEAD = f"{PLAYERS}\nTeams: Aces, Kings\nHand 1\n"
CLEAN = "Pile Ann: KH 5H 9H 3S / AH 3H 6H TH\nPlayed Cal: 3S"
EVERY_LINE = (FIXTURES / "format-1-piles.spades").read_text("utf-8")


def play_of(lines):
    return read_record(HEAD + lines, for_scoring=False).game.hands[0].play


@pytest.mark.parametrize(
    "typed",
    [
        "pile ann: kh 5h 9h 3s/ah 3h 6h 10h\nplayed cal: 3s",
        "• Pile Ann: K♥, 5♥, 9♥, 3♠ | A♥, 3♥, 6♥, 10♥ /\n• Played Cal: 3♠",
        "Played Cal: 3S\nPlayed Cal: 3S\nPile (Ann): KH 5H 9H 3S AH 3H 6H TH",
        "Pile Aces: KH 5H 9H 3S / AH 3H 6H TH\nPiles: shuffled\nPlayed Cal: 3S",
        "Pile Ann & Cal: KH 5H 9H 3S; AH 3H 6H TH\nPlayed Cal : 3S",
    ],
)
def test_piles_as_people_type_them(typed):
    assert play_of(typed) == play_of(CLEAN)


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ("Pile Ann: KH 5H 9H / AH 3H 6H TH", 1, "Book 1 of Aces has 3 cards; it needs 4"),
        ("Pile Ann: KH 5H 9H 3S\nPile Ben: KH 3H 6H TH", 2, "appears twice: in book 1 of Aces and in book 1 of Kings"),
        ("Pile Ann: KH 5H 9H 3S\nPile Cal: AH 3H 6H TH", 2, "two piles"),
        ("Pile: KH 5H 9H 3S", 1, "Say whose pile"),
        ("Pile Anne: KH 5H 9H 3S", 1, "Did you mean"),
        ("Pile Ann: KH 5H 9H BJ", 1, "not in this deck"),
        ("Trick: AH 3H 6H TH\nPile Ann: KH 5H 9H 3S", 2, "does not go with Trick lines"),
        ("Led: KH", 1, "goes with the books"),
        ("Pile Ann: KH 5H 9H 3S\nLed: KH\nPlayed Cal: 4S", 3, "in none of the books"),
        ("Pile Ann: KH 5H 9H 3S\nLed: hearts", 2, "Led to 3S: hearts"),
        ("Pile Ann: KH 5H 9H 3S\nPlayed: 3S", 2, "Say who played it"),
        ("Pile Ann: KH 5H 9H 3S\nPiles: maybe", 2, "in order"),
        ("Pile Ann: KH 5H 9H 3S\nPiles: in order\nPiles: shuffled", 3, "already given"),
        ("Pile Ann: KH 5H 9H 3S\nLoose book: AH 3H 6H TH", 1, "does not go with loose books"),
        ("Pile Ann: " + "KH 5H 9H 3S / " * 50_000, 1, "appears twice"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_piles_are_refused_at_their_line(lines, line, cause):
    with pytest.raises(scorekeeper.FormatError, match=cause) as refusal:
        scorekeeper.check(HEAD + lines)
    assert refusal.value.line == 3 + line


@pytest.mark.parametrize("title", ["Played at the lake: Friday", "Red: night"])
def test_a_title_that_starts_like_these_lines_is_still_a_title(title):
    assert scorekeeper.score(f"{title}\n{HEAD}Bids: 7 6\nTook: 7 6")["totals"] == [70, 60]


def test_every_line_survives_the_record_and_the_database():
    game = read_game(EVERY_LINE).game
    assert read_game(write_record(game)).game == read_game(EVERY_LINE.replace(" ", "\xa0")).game == game
    assert codec.decode(codec.encode(SetGame(game))) == SetGame(game)
    assert scorekeeper.score(EVERY_LINE)["totals"] == [-70, 60]


@pytest.mark.parametrize("seed", range(8))
def test_kept_piles_stand_in_the_way_of_no_new_dealer_or_seats(seed):
    rng, game = random.Random(seed), read_game(EVERY_LINE).game
    order = rng.sample(range(4), 4)
    reseated(game, order, asked := AnswerSheet())
    answers = AnswerSheet({question.key: max(question.choices) for question in asked.questions})
    moved = changes.set_game(replace(reseated(game, order, answers), dealer=seed % 4), "").change.game
    assert read_game(write_record(moved)).game == moved


def test_piles_stand_in_for_the_tricks_of_only_so_many_hands(monkeypatch):
    monkeypatch.setattr("scorekeeper.formats.record.reader._MOST_HANDS_FROM_PILES", 2)
    pile = " / ".join(" ".join(rank + suit for suit in "SHDC") for rank in "AKQJT98765432")
    hands = [f"Hand {number}\nDealer: Dee\nBids: 7 6\nPile Ann: {pile}\n" for number in (1, 2, 3)]
    text = "Rule: spade_lead = anytime\nPlayers: Ann, Ben, Cal, Dee\n" + "".join(hands)
    with pytest.raises(FormatError, match="Give this one a Took line") as refusal:
        read_game(text)
    assert refusal.value.line == 11
    assert len(read_game(text + "Took: 13 0").game.hands) == 3
