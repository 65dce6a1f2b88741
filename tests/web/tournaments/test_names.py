"""Teams are listed in the order that a person expects, and can be told apart in a bracket."""

import io
import re
from html import unescape

import pytest
from pypdf import PdfReader

from scorekeeper.engine.words import alphabetical
from tests.support.pages import words

IN_ORDER = ["aces", "Émile's", "Eve's", "Team 3", "Team 10", "Team 10b", "Zebras"]
ALIKE = [
    *(f"Third Street Lodge Spades Club No. {number}" for number in (1, 10, 11, 2)),
    "Mount Zion Baptist Men of the East Side",
    "Mount Zion Baptist Moms of the East Side",
    "Supercalifragilisticexpialidocious1",
    "Supercalifragilisticexpialidocious2",
]


def text_of(response):
    if response.mimetype != "application/pdf":
        return words(response)
    pages = PdfReader(io.BytesIO(response.data)).pages
    return " ".join(page.extract_text() for page in pages)


def test_numbers_sort_by_size_and_accents_with_their_letters():
    names = ["²", "2 Good", "10 Books", "Team", "Team 03", "Team 10", "Zoë", "Zoey"]
    backward = names[::-1]
    assert sorted(backward, key=alphabetical) == names


@pytest.mark.parametrize("page", ["", "/who-plays-where.pdf"])
def test_teams_are_listed_alphabetically(hall, page):
    night = hall("\n".join(reversed(IN_ORDER)), start=False)
    reader = night.organizer if page else night.watcher()
    listed = re.findall("|".join(reversed(IN_ORDER)), text_of(reader.page(night.path + page)))
    assert " / ".join(IN_ORDER) in " / ".join(listed)


def test_the_teams_page_is_alphabetical_once_the_seeding_is_settled(hall):
    night = hall("\n".join(reversed(IN_ORDER)))
    listed = re.findall(r"<b>([^<]+)</b>", night.organizer.page(f"{night.path}/teams").text)
    assert [name for name in map(unescape, listed) if name in IN_ORDER] == IN_ORDER


@pytest.mark.parametrize("page", ["?show=bracket", "/tv", "/bracket.pdf"])
def test_a_bracket_shows_long_names_whole(hall, page):
    # With one table, the TV names the other teams in its bracket alone.
    night = hall("\n".join(ALIKE), tables="1")
    letters = "".join(text_of(night.organizer.page(night.path + page)).split())
    assert [name for name in ALIKE if name.replace(" ", "") not in letters] == []
