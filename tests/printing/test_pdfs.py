import datetime
import io
import random
from dataclasses import replace

import pytest
import weasyprint
from pypdf import PdfReader

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.prices import Offence, PenaltyKind, Price
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.rules.teams import TeamShape
from scorekeeper.engine.scoring.game import Game, Hand, Penalty
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.printing import documents
from scorekeeper.printing.pdf import render_pdf
from scorekeeper.stats.night import night_of
from tests.support.deals import random_play
from tests.support.records import PLAYERS, sheet_of
from tests.support.tables import NAMES

ENDLESS = {"target": "off", "floor": "off"}
LONG_NAMES = tuple(f"{name} Featherstone-Haugh" for name in NAMES)
EVERYTHING = replace(
    PRESETS["jokers"].rules,
    decks=2,
    nil=100,
    blind_nil=200,
    double_blind_nil_wins=True,
    boston_points=250,
    floor=-200,
    hands=20,
    sets_in_a_row_to_lose=2,
    spade_lead="after_cut",
    false_call=Price(PenaltyKind.SET),
    table_talk=Price(PenaltyKind.POINTS, 50),
)


def pages(document, paper="letter"):
    return PdfReader(io.BytesIO(render_pdf(document.html(), paper, document.one_page).content)).pages


def text(page):
    return " ".join(page.extract_text().split())


@pytest.mark.parametrize(("paper", "width"), [("letter", 612), ("a4", 595)])
def test_fifteen_hands_fit_one_page_with_everything_on_it(paper, width):
    hands = ["4 3 nil 5/5 3 0 5", "2 2 2 2/9 4", "3 bn 5 3/4 1 4 4/Penalty: Ann, renege"] * 5
    header = f"Title: <b>Lake</b>\nDate: 2026-12-18\n{PLAYERS}"
    (page,) = pages(documents.scorecard(sheet_of(*hands, hands=15, header=header, **ENDLESS)), paper)
    assert round(page.mediabox.width) == width
    for part in (
        "<b>Lake</b>",
        "18 December 2026",
        "Nil 100",
        "4 + Nil made",
        "+141",
        "Ann & Cal won",
        "Ann's renege",
        "bag penalty",
    ):
        assert part in text(page)


def test_six_columns_fit_too():
    header = f"Players: {', '.join(LONG_NAMES)}"
    sheet = sheet_of(*["1 2 1 nil 2 1/1 3 1 0 1 2"] * 15, teams="solo", header=header, **ENDLESS)
    assert len(pages(documents.scorecard(sheet))) == 1


def test_long_notes_shrink_the_page_instead_of_spilling():
    (page,) = pages(documents.scorecard(sheet_of(*[f"7 6/7 6/Note: {'so it went ' * 25}"] * 15, **ENDLESS)))
    assert (round(page.mediabox.width), round(page.mediabox.height)) == (612, 792)


def test_long_games_repeat_the_header():
    printed = pages(documents.scorecard(sheet_of(*["7 6/7 6"] * 50, **ENDLESS)))
    assert ["Bid Took Bags Points Total" in text(page) for page in printed] == [True, True]


@pytest.mark.parametrize("make", [documents.rule_card, documents.blank_sheet])
@pytest.mark.parametrize("teams", ["pairs", "solo"])
def test_the_rule_card_and_blank_sheet_are_one_page(make, teams):
    (page,) = pages(make(Table(LONG_NAMES, replace(EVERYTHING, teams=TeamShape(teams)))))
    assert "board" in text(page)


@pytest.mark.parametrize("table", [Table(NAMES[:4]), Table(LONG_NAMES, replace(EVERYTHING, teams=TeamShape.SOLO))])
def test_a_ruling_is_one_page_with_its_tricks(table):
    play = random_play(random.Random(1), table, 0, lambda number, seat, held, trick, legal: held[0])
    game = Game(table, 0, (Hand(thrown_in=True, rulings=(Penalty(1, Offence.RENEGE, play),)),))
    (page,) = pages(documents.ruling(score_game(game), 1, 0))
    assert all(part in text(page) for part in ("Penalty for Ben", "reneged", "Trick 2, won by", "♥"))


def test_game_night_has_the_tally_and_every_scorecard():
    night = night_of([sheet_of(hand, hands=1) for hand in ("7 6/7 6", "8 5/8 5")])
    printed = pages(documents.game_night(datetime.date(2026, 12, 18), night))
    assert (len(printed), "Ann 2, Cal 2" in text(printed[0])) == (3, True)


def test_a_character_that_no_font_has_is_reported():
    printed = render_pdf(documents.scorecard(sheet_of(header="Players: \U0010fffd, B, C, D")).html(), "a4")
    assert "U+10FFFD" in printed.warning
    assert "U+10FFFD" in text(PdfReader(io.BytesIO(printed.content)).pages[0]).replace("\0", "")


def test_no_local_file_can_be_pulled_in(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    page = f'<link rel="attachment" href="{(tmp_path / "private.txt").as_uri()}">'
    unguarded, ours = weasyprint.HTML(string=page).write_pdf(), render_pdf(page, "a4").content
    assert [list(PdfReader(io.BytesIO(pdf)).attachments) for pdf in (unguarded, ours)] == [["private.txt"], []]
