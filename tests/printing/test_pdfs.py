import io
import random
from dataclasses import replace

import pytest
from pypdf import PdfReader

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.prices import Offence, PenaltyKind, Price
from scorekeeper.engine.rules.setting_types import TeamShape
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand, Penalty
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.printing import documents, rulings
from scorekeeper.printing.pdf import load_library, render_pdf
from scorekeeper.resources import STATIC
from tests.support.deals import piles_of, play_with_a_renege, random_play
from tests.support.records import PLAYERS, game_of, sheet_of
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
        "December 18, 2026",
        "Nil 100",
        "Ann 4, Cal Nil made",
        "+141",
        "Ann & Cal win",
        "Ann's renege",
        "bag penalty",
    ):
        assert part in text(page)


def test_six_columns_fit_too():
    header = f"Players: {', '.join(LONG_NAMES)}"
    sheet = sheet_of(*["1 2 1 nil 2 1/1 3 1 0 1 2"] * 15, teams="solo", header=header, **ENDLESS)
    assert len(pages(documents.scorecard(sheet))) == 1


def test_a_note_that_is_a_sentence_gets_no_second_full_stop():
    assert "Hand 1: Ben dealt twice. " in documents.scorecard(sheet_of("7 6/7 6/Note: Ben dealt twice.")).html()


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
    (page,) = pages(rulings.ruling(score_game(game), 1, 0))
    assert all(part in text(page) for part in ("Penalty for Ben", "reneged", "Trick 2, won by", "♥"))


def test_a_character_that_no_font_has_is_reported():
    printed = render_pdf(documents.scorecard(sheet_of(header="Players: \U0010fffd, B, C, D")).html(), "a4")
    assert "U+10FFFD" in printed.warning
    assert "U+10FFFD" in text(PdfReader(io.BytesIO(printed.content)).pages[0]).replace("\0", "")


def test_no_local_file_can_be_pulled_in(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    page = f'<link rel="attachment" href="{(tmp_path / "private.txt").as_uri()}">'
    weasyprint, *_ = load_library()
    unguarded, ours = weasyprint.HTML(string=page).write_pdf(), render_pdf(page, "a4").content
    assert [list(PdfReader(io.BytesIO(pdf)).attachments) for pdf in (unguarded, ours)] == [["private.txt"], []]


def boxes(document, tag):
    weasyprint, *_ = load_library()
    css = weasyprint.CSS(filename=STATIC / "css/print.css")
    page = weasyprint.HTML(string=document.html()).render(stylesheets=[css]).pages[0]
    every = page._page_box.descendants()
    return [box for box in every if box.element_tag == tag and type(box).__name__ in ("TableCellBox", "BlockBox")]


def test_a_rule_cards_lines_run_under_the_text_as_under_the_headings():
    card = documents.rule_card(Table(NAMES[:4]))
    assert len({box.border_bottom_width for box in boxes(card, "th") + boxes(card, "td")[:-4]}) == 1


def test_every_column_of_a_three_team_blank_sheet_is_as_wide_as_the_next():
    sheet = documents.blank_sheet(Table(NAMES[:3], replace(EVERYTHING, teams=TeamShape.SOLO, bag_points=1)))
    widths = [box.border_width() for box in boxes(sheet, "th")[4:]]
    assert (len(widths), round(max(widths) - min(widths))) == (15, 0)


@pytest.mark.parametrize(("hands", "sheets"), [(20, 1), (40, 2)])
def test_a_blank_sheet_has_a_row_for_every_hand(hands, sheets):
    printed = pages(documents.blank_sheet(Table(NAMES[:4], replace(PRESETS["standard"].rules, hands=hands))))
    assert (len(printed), f" {hands} +" in text(printed[-1])) == (sheets, True)


@pytest.mark.parametrize("hands", [21, 27, 28, 29, 30, 33])
def test_the_signatures_never_stand_alone_on_a_page(hands):
    printed = pages(documents.scorecard(sheet_of(*["7 6/7 6"] * hands, **ENDLESS)))
    assert f" {hands} 7 7 0 +70" in text(printed[-1])


def test_signature_lines_stay_level_when_a_name_wraps():
    card = documents.rule_card(Table(("Al", *LONG_NAMES[1:])))
    assert len({box.position_y for box in boxes(card, "div")[-6:]}) == 1


def test_a_scorecard_shows_the_start_substitutes_and_the_rules_name():
    header = f"{PLAYERS}\nStart: 230 180\nRules name: smith family"
    sheet = sheet_of("//Points: 71 -50", "b6 5/7 6/Sub: Cal, Eve", "4 3 bn 5/5 3 0 5", header=header, blind_min=6)
    (page,) = pages(documents.scorecard(sheet))
    for part in ("smith family:", "230", "points only", "blind 6", "Eve blind Nil", "Eve takes over from Cal"):
        assert part in text(page)


def test_the_rule_card_says_when_cards_are_left_over():
    (page,) = pages(documents.rule_card(Table(NAMES[:3], replace(PRESETS["standard"].rules, teams=TeamShape.SOLO))))
    assert "left over" in text(page)


def printed_ruling(game, number=1, index=0):
    (page,) = pages(rulings.ruling(score_game(game), number, index))
    return " ".join(text(page).split())


TWO_BOOKS = "Trick ? (Ben): 9H 5S KH 2H/Trick ? (Ann): AH 3H 7H 4H"


def test_a_ruling_in_mid_hand_says_what_the_penalty_is():
    page = printed_ruling(game_of("7 6/7 6", "7 6//Penalty: Cal, renege"), 2)
    assert "it gives 3 tricks to the other team" in page
    assert "Before it: Ann & Cal 70, Ben & Dee 60." in page


def test_a_ruling_printed_later_has_the_totals_of_its_own_hand():
    page = printed_ruling(game_of("7 6/7 6/Penalty: Cal, renege", "7 6/7 6", "7 6/7 6"))
    assert "Total after hand 1 Ann & Cal +70 −70 −70 Ben & Dee +60 +60 60" in page


def test_a_ruling_borrows_the_hands_cards_only_where_they_prove_it():
    game = game_of(f"7 6/7 6/{TWO_BOOKS}/Penalty: Cal, renege/Penalty: Cal, table_talk/Penalty: Ben, renege")
    assert ["Cal reneged" in printed_ruling(game, 1, index) for index in range(3)] == [True, False, False]


def test_a_finding_names_its_game_date_and_hand():
    game = game_of(
        "7 6/7 6", f"7 6/7 6/{TWO_BOOKS}", header="Title: Lake\nDate: 2026-12-18\nPlayers: Ann, Ben, Cal, Dee"
    )
    (page,) = pages(rulings.finding(game, 2, game.hand(2).play, is_stored=True))
    assert all(part in text(page) for part in ("Lake · December 18, 2026 · Hand 2", "a renege gives 3 tricks"))


@pytest.mark.parametrize("table", [Table(NAMES[:4]), Table(LONG_NAMES, replace(EVERYTHING, teams=TeamShape.SOLO))])
def test_a_ruling_from_piles_is_one_page_with_what_it_assumes(table):
    play, seat = play_with_a_renege(random.Random(1), table, 0)
    penalty = Penalty(seat, Offence.RENEGE, piles_of(table, play.tricks))
    page = printed_ruling(Game(table, 0, (Hand(thrown_in=True, rulings=(penalty,)),)))
    assert all(part in page for part in ("reneged", "This assumes that", "FAULT"))
