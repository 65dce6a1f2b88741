import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorekeeper
from scorekeeper import FormatError
from scorekeeper.engine.play.tricks import Play, Shown, Trick
from scorekeeper.engine.rules.prices import Offence
from scorekeeper.engine.rules.settings import SETTINGS
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Adjustment, Game, Hand, Penalty, Stop
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.engine.typed import name_key
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.sheet.writer import write_csv
from tests.support import ROOT
from tests.support.records import PLAYERS, cases, game_of, record

PLAIN = record("4 3 bn 5/5 3 0 5/Adjust: Zoë, -30, late/Trick: AS 10H 3S 4S", header="Players: Zoë, Ben, Cal, Dee")
FIXTURE = (ROOT / "tests/fixtures/format-1.spades").read_bytes()
DISORDERLY = (ROOT / "tests/fixtures/format-1-disorderly.spades").read_bytes()


@pytest.mark.parametrize("command", [scorekeeper.score, scorekeeper.check])
@pytest.mark.parametrize(("text", "expect"), cases("errors"))
def test_worked_errors(command, text, expect):
    with pytest.raises(FormatError) as refusal:
        command(text)
    assert refusal.value.line == expect["error_line"]


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("\n", "\r").encode("cp1252"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-be"),
        PLAIN.replace(" ", " \t\xa0").replace("\n", " \n\n  "),
        PLAIN.replace("Hand 1", "# a comment\nROUND #1:").replace("Took", "books").replace("Trick", "Book"),
        PLAIN.replace("4 3 bn 5", "4, 3; Blind Nil,5")
        .replace("-30", "−30")
        .replace("Adjust: Zoë", "adjust: ZOE\u0308"),
        PLAIN.replace("AS 10H 3S 4S", "A♠, ♥\ufe0fT s3 4♠\ufe0f").replace("Took", "Made").replace(", ", ";"),
        PLAIN.replace("Took", "Tricks"),
    ],
)
def test_what_people_type_reads_the_same(data):
    assert read_game(data) == read_game(PLAIN)


def test_a_phones_curly_quotation_marks_hold_a_name_together():
    assert game_of(header="Players: “Smith, Ann”, Ben, Cal, Dee").table.players[:2] == ("Smith, Ann", "Ben")


@pytest.mark.parametrize(
    "title",
    ["Spades at the lake!", "Date night", "Team Smith vs Team Jones", "Book club: spades", "Dealer's choice night"],
)
def test_a_title_line_gets_a_warning(title):
    reading = read_game(f"{title}\n{PLAIN}")
    assert (reading.game, len(reading.warnings)) == (read_game(PLAIN).game, 1)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "needs a Players line"),
        (f"Rulez: classic\n{PLAYERS}", 1, 'Did you mean "Rules: classic"'),
        (f"Target: 300\n{PLAYERS}", 1, 'Did you mean "Rule: target = 300"'),
        (f"House rules: classic\n{PLAYERS}", 1, 'Did you mean "Rules: classic"'),
        (f"Dealer Ann\n{PLAYERS}", 1, "needs a colon"),
        (record("7 6/7 6/Adjust: Ann, 1,000, late"), 5, "thousands comma"),
        (f"Rules classic\n{PLAYERS}", 1, "needs a colon"),
        (f"{PLAYERS}\nRules: clasic", 2, 'Did you mean "classic"'),
        (f"{PLAYERS}\n{PLAYERS}", 2, "already given on line 1"),
        (f"{PLAYERS}\nDate: 03/04/2026", 2, "not a clear date"),
        (f"{PLAYERS}\nBids: 7 6", 2, "belongs in a hand"),
        (f"{PLAYERS}\nTeams: Aces", 2, "2 teams"),
        ("Players: Ann, Ben, Cal", 1, "cannot form pairs"),
        ("Players: Ann", 1, "two to six"),
        ('Players: "Ann, Ben, Cal, Dee', 1, "quotation marks"),
        ("Players: A\x1b[2J, B, C, D", 1, "control character"),
        (f"Players: {'n' * 41}, B, C, D", 1, "40 characters"),
        (record(f"7 6/7 6/Note: {'n' * 501}"), 5, "500 characters"),
        (record(*["//Thrown in"] * 501), 1002, "500 hands"),
        ("#" * (2**20 + 1), 1, "1 MB"),
        (record("7 6", "7 6/7 6"), 2, "Only the last hand"),
        (record("/7 6"), 3, "bids are missing"),
        (record("7 6/7 6", first_hand_bids_itself="yes"), 4, "bids itself"),
        (record("nil 6/7 6"), 3, "belongs to one player"),
        (record("4,,3,3/7 6"), 3, "missing between"),
        (record("b6 3 nil 3", blind_min=6), 4, "a partner can't add to it"),
        (record("b5 3", blind_min=6), 4, "at least 6"),
        (record("nil 3 bn 3", double_nil="off"), 4, "one Nil per team"),
        (record("7 6/14 -1"), 4, "fewer than 0"),
        (record("7 6/7 6/Thrown in"), 4, "thrown in has no tricks"),
        (record("7 6/7 6/Adjust: Ann, 30"), 5, "a reason"),
        (record("7 6/7 6/End: called", "7 6"), 6, "Nothing can follow"),
        (record("//Trick 5: AH 2H 3H 4H"), 3, "say who led"),
        (record("//Trick: AH 2H 3H/Trick: AD"), 3, "Only the last may be unfinished"),
        (record("//Trick: AH 2H 3H 4H 5H"), 3, "5 of hearts is one too many"),
        (record("//Trick 14 (Ann): AH"), 3, "a hand has 13"),
        (record("//Trick 13 (Ann): AH 2H 3H 4H/Shows Ben: 5H"), 4, "can hold only 0"),
        (record("//Trick: AH 2H 3H 4H/Shows Ben: AH"), 4, "played by Ann in trick 1 and shown by Ben"),
        (record("//Shows Ann: AH/Claim: Ann"), 4, "every player's remaining cards"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_errors_name_the_line_and_the_cause(text, line, cause):
    with pytest.raises(FormatError, match=cause) as refusal:
        read_game(text)
    assert refusal.value.line == line


@pytest.mark.parametrize(
    "setting",
    [
        *("target = lots", "decks = 3", "teams = trios", "board = 14", "blind_min = 14", "target = 0", "bag_limit = 0"),
        *("hands = 0", "sets_to_lose = 0", "sets_in_a_row_to_lose = 0", "floor = 0", "nil = -1", "board = off"),
        *("bag_points = -100001", "top_trumps = BJ BJ", "renege = give", "renege = points -5", "boston_wins = maybe"),
        "removed = " + " ".join(Table().deck.cards[3:]),
    ],
    ids=lambda value: value[:30],
)
def test_refused_settings(setting):
    with pytest.raises(FormatError) as refusal:
        read_game(f"{PLAYERS}\nRule: {setting}")
    assert refusal.value.line == 2


def test_a_written_record_spells_out_every_setting():
    text = write_record(game_of(header=f"Rules: jokers\n{PLAYERS}"))
    assert text.startswith("Format: 1\n")
    assert all(f"\nRule: {name} = " in text for name in SETTINGS)
    assert read_game(text.replace("Rules: jokers", "Rules: casual")) == read_game(text)


awkward = st.sampled_from(
    [",", ";", '"', ":", "(", ")", " ", "#", "=", "-", "'", "&", " bid", "Title", "“", "”", "1", "\xa0"]
)
names = st.lists(
    awkward | st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff"), min_size=1, max_size=6
).map("".join)


@given(st.lists(names.filter(name_key), min_size=6, max_size=6, unique_by=name_key))
def test_any_name_survives_a_round_trip(names):
    cards = Play((Trick(0, ("AH", "2H", "3H", "4H")),), (Shown(1, ("2D",)),))
    hand = Hand(
        thrown_in=True,
        dealer=2,
        rulings=(Penalty(1, Offence.RENEGE, cards), Adjustment(3, -5, names[4])),
        notes=(names[5],),
        play=cards,
    )
    game = Game(Table(tuple(names[:4]), team_names=tuple(names[4:])), 1, (hand,), names[0], stop=Stop(3))
    assert read_game(write_record(game)).game == game
    assert read_game(write_csv(score_game(game))).game == game


def test_the_first_record_format_still_reads():
    result = scorekeeper.score(FIXTURE)
    assert (result["teams"], result["totals"], result["end"]) == (["Aces", "Jokers"], [182, 20], "called")
    assert read_game(write_record(read_game(FIXTURE).game)) == read_game(FIXTURE)


def test_a_record_of_a_disorderly_game_still_reads():
    result = scorekeeper.score(DISORDERLY)
    assert (result["teams"], result["totals"], result["end"]) == (["Ann & Eve", "Ben & Dee"], [402, 150], "called")
    assert read_game(write_record(read_game(DISORDERLY).game)) == read_game(DISORDERLY)


def mutated(rng, data):
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 1, 3, 30])
        other = rng.randrange(len(data) + 1)
        pieces = [b"", rng.randbytes(1), data[other : other + 25], b"9" * 30, "²İ٣ſ".encode(), b"nil", b"Dealer: Ann\n"]
        data = data[:start] + rng.choice([*pieces, *(bytes([byte]) for byte in b'\n,;:"?-0 (')]) + data[end:]
    return data


def fuzz(seeds):
    record_form = write_record(read_game(FIXTURE).game).encode()
    short = b"\n".join(line for line in FIXTURE.split(b"\n") if not line.startswith(b"Rule: "))
    typed = (ROOT / "tests/fixtures/typed.csv").read_bytes()
    samples, refused = [record_form, short, short, write_csv(score_game(read_game(FIXTURE).game)), typed, typed], 0
    samples += [DISORDERLY, write_csv(score_game(read_game(DISORDERLY).game))]
    for seed in seeds:
        rng = random.Random(seed)
        data = mutated(rng, rng.choice(samples))
        try:
            scorekeeper.check(data)
            scorekeeper.score(data)
            game = read_game(data).game
        except FormatError as error:
            refused += 1
            assert 1 <= error.line <= data.count(b"\n") + data.count(b"\r") + 1, seed
        else:
            assert read_game(write_record(game)).game == game, seed
    return refused


def test_damaged_files_give_a_result_or_a_located_error():
    assert 300 < fuzz(range(1200)) < 1200
