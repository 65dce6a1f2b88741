import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper import FormatError
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.sheet.writer import write_csv
from scorekeeper.formats.text import decode
from tests.support import FIXTURES
from tests.support.records import record

SHEET = (FIXTURES / "typed.csv").read_text("utf-8").replace("Zoë", "Dee")
WESTERN = ["Zoë", "José", "François", "Müller", "Søren", "D’Arcy", "João Conceição", "Dédé", "Peña"]
OTHERS = ["Iñaki", "Muñoz", "Hélène", "£5 à trois", "Анна", "Лев", "李明", "שרה", "Łukasz", "👩‍👩‍👧", "A♠ K♥ Q♦ J♣"]


def files_naming(name):
    short = record("7 6/7 6", header=f"Players: {name}, Ben, Cal, Dee")
    return [
        short,
        short + "# a comment\n" * 400,
        SHEET.replace("Ben", name),
        SHEET.replace("Ben", name).replace(",", "\t"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_reads_the_same(encoding):
    for name in WESTERN + OTHERS:
        assert [decode(text.encode(encoding)) for text in files_naming(name)] == files_naming(name)


@pytest.mark.parametrize("name", WESTERN)
def test_windows_1252_reads_the_same(name):
    assert [decode(text.encode("cp1252")) for text in files_naming(name)] == files_naming(name)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Małgorzata", "cp1250"), ("Dvořák", "cp1250"), ("Анна", "cp1251"), ("Дмитрий", "cp1251")],
)
def test_central_european_and_cyrillic_code_pages_are_read(name, encoding):
    short, _, *sheets = files_naming(name)
    for text in (short, *sheets):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("start", ["BM", "MZ", "ID3", "GIF89a", "OTTO", "# coding: cp1251\n", "+AGE- ~{ab~}"])
def test_utf_8_is_read_as_written_however_it_starts(start):
    for text in (f"{start}, Zoë\n", f"{start}, Zoe\n"):
        assert decode(text.encode()) == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\xff\xfeA\0\0\xd8A\0", bytes(range(256))])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(FormatError, match="plain text"):
        decode(data)


@given(st.lists(st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")), max_size=30))
def test_whatever_we_export_is_read_as_we_wrote_it(notes):
    game = Game(Table(), 0, (Hand(notes=tuple(note * 20 for note in notes)),))
    sheet = write_csv(score_game(game))
    assert decode(write_record(game).encode()) == write_record(game)
    assert decode(sheet) == decode(sheet.decode("utf-8-sig"))
