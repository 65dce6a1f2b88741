import datetime
import io
import re
import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from scorekeeper import FormatError
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.workbook import LARGEST_UNPACKED, MOST_ELEMENTS, worksheets
from tests.support import ROOT
from tests.support.sheets import SIDE_BY_SIDE, repacked, typed_in, workbook

TYPED = (ROOT / "tests/fixtures/typed.csv").read_text("utf-8")
ROWS = typed_in(TYPED)


def test_a_workbook_reads_as_its_csv_does():
    rows = [["Date", datetime.datetime(2026, 3, 4)], [], *(["", *row] for row in ROWS)]
    reading, expected = read_game(workbook(Blank=[], Game=rows)), read_game(f"Date: 2026-03-04\n{TYPED}")
    assert (reading.game, reading.audit, reading.warnings) == (expected.game, expected.audit, ())


def test_a_formula_gives_its_saved_result_and_a_missing_one_is_named():
    data = workbook(Game=[*ROWS[:3], [*ROWS[3][:-1], "=K3+40"]])
    assert "no saved result" in read_game(data).warnings[0]
    saved = repacked(data, lambda xml: xml.replace(b"<v />", b"<v>167</v>").replace(b"<v></v>", b"<v>167</v>"))
    assert "the sheet has 167" in read_game(saved).audit.text


def test_each_worksheet_is_a_game_of_its_own():
    bad = [*ROWS[:2], [2, "lots", *ROWS[2][2:]]]
    reading = read_game(workbook(Help=[["Read me"]], One=ROWS, Bad=bad, Two=typed_in(SIDE_BY_SIDE), Unused=ROWS[:1]))
    assert [name for name, _ in reading.each_game("book")] == ["book, One", "book, Two"]
    assert reading.game == read_game(TYPED).game
    parts = ('"Help" has no headings', '"Bad" was not read. Row 3', 'also takes "Two"')
    assert all(part in warning for part, warning in zip(parts, reading.warnings, strict=True))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: repacked(workbook(Game=ROWS), lambda xml: xml + b" " * LARGEST_UNPACKED), "limit of 10 MB"),
        (lambda: repacked(workbook(Game=ROWS), lambda xml: xml + b"<c/>" * MOST_ELEMENTS), "too many cells"),
        (lambda: workbook(Game=[["x" * 30_000]] * 40), "1 MB of text"),
        (lambda: workbook(Game=ROWS)[:-200], "damaged"),
        (lambda: repacked(workbook(Game=ROWS), lambda xml: xml[:-60]), "damaged"),
        (lambda: repacked(workbook(Game=ROWS), lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]>' + xml), "damaged"),
        (lambda: workbook(Game=[["Shopping"], ["Eggs"]]), "No worksheet has"),
        (lambda: workbook(Game=[ROWS[0], [1, "lots", *ROWS[1][2:]]]), 'Worksheet "Game". Row 2: In "Ann bid"'),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "Save it as .xlsx"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused_with_the_cause(make, cause):
    with pytest.raises(FormatError, match=cause):
        read_game(make())


def test_a_strict_open_xml_workbook_reads_as_an_ordinary_one():
    ordinary = workbook(Game=ROWS)
    strict = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(ordinary)) as old, zipfile.ZipFile(strict, "w") as new:
        for name in old.namelist():
            xml = old.read(name).replace(b"<workbook ", b'<workbook conformance="strict" ')
            xml = re.sub(
                rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006", rb"purl.oclc.org/ooxml/\1", xml
            )
            new.writestr(name, xml)
    assert read_game(strict.getvalue()).game == read_game(ordinary).game


def test_each_kind_of_cell_reads_as_a_spreadsheet_would_save_it():
    rows = [
        ["a, b", None, 4, -80.0, 2.5, True, datetime.datetime(2026, 3, 4, 19, 30), datetime.time(19, 30)],
        [],
        [None, "two\nlines", CellRichText("Ann ", TextBlock(InlineFont(b=True), "bid")), "Zoë & <Cal>"],
    ]
    text = '"a, b",,4,-80,2.5,True,2026-03-04,19:30:00\r\n\r\n,"two\nlines",Ann bid,Zoë & <Cal>\r\n'
    for epoch in (WINDOWS_EPOCH, MAC_EPOCH):
        written = Workbook()
        written.epoch = epoch
        for row in rows:
            written.active.append(row)
        written.create_sheet("Hidden").sheet_state = "hidden"
        written.save(file := io.BytesIO())
        assert worksheets(file.getvalue()) == {"Sheet": text}


def test_elements_may_have_a_prefix_and_cells_no_address():
    def as_dotnet_writes_it(xml):
        xml = re.sub(rb' r="\w+"', b"", xml).replace(b"xmlns=", b"xmlns:x=")
        return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml)

    assert worksheets(repacked(workbook(Game=ROWS), as_dotnet_writes_it)) == worksheets(workbook(Game=ROWS))


def test_formatted_cells_that_are_empty_do_not_count_toward_the_limit():
    formatted = b"".join(b'<c r="%s900" s="0"/>' % letter.encode() for letter in "ABCDEFGHIJ")
    rows = b'<row r="900">' + formatted * (MOST_ELEMENTS // 10) + b"</row></sheetData>"
    large = repacked(workbook(Game=ROWS), lambda xml: xml.replace(b"</sheetData>", rows))
    assert read_game(large).game == read_game(workbook(Game=ROWS)).game


def test_a_workbook_of_too_many_hands_is_refused_with_where_to_split_it():
    game = typed_in("Us bid,Us won,Them bid,Them won" + "\n7,8,5,5" * 340)
    with pytest.raises(FormatError, match=r'over 1,000 hands\. Move "Three"'):
        read_game(workbook(One=game, Two=game, Three=game, Four=game))
