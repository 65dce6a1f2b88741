import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper import FormatError
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.formats.decoding import decode
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.sheet.writer import write_csv
from tests.support import FIXTURES
from tests.support.records import record

SHEET = (FIXTURES / "typed.csv").read_text("utf-8").replace("Zoë", "Dee")
WESTERN = ["Zoë", "José", "François", "Müller", "Søren", "Iñaki", "D’Arcy", "Hélène", "João Conceição", "£5 à trois"]
OTHERS = ["Анна", "Лев", "李明", "שרה", "Łukasz", "👩‍👩‍👧", "A♠ K♥ Q♦ J♣"]


def files_naming(name):
    short = record("7 6/7 6", header=f"Players: {name}, Ben, Cal, Dee")
    return [
        short,
        short + "# a comment\n" * 400,
        SHEET.replace("Ben", name),
        SHEET.replace("Ben", name).replace(",", "\t"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_every_promised_encoding_reads_the_same(encoding):
    for name in WESTERN if encoding == "cp1252" else WESTERN + OTHERS:
        assert [decode(text.encode(encoding)) for text in files_naming(name)] == files_naming(name)


@pytest.mark.parametrize("name", ["Анна", "Дмитрий", "Иван, Маша, Оля"])
def test_cyrillic_in_a_windows_code_page_is_refused_and_not_garbled(name):
    for text in files_naming(name):
        with pytest.raises(FormatError, match="UTF-8"):
            decode(text.encode("cp1251"))


@given(st.lists(st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")), max_size=30))
def test_whatever_we_export_is_read_as_we_wrote_it(notes):
    game = Game(Table(), 0, (Hand(notes=tuple(note * 20 for note in notes)),))
    sheet = write_csv(score_game(game))
    assert decode(write_record(game).encode()) == write_record(game)
    assert decode(sheet) == decode(sheet.decode("utf-8-sig"))
