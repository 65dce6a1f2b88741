"""Nobody is asked which paper they have."""

import io

import pytest
from pypdf import PdfReader

LETTER = 612
A4 = 595


@pytest.mark.parametrize(
    ("language", "asked", "width"),
    [
        ("", "", LETTER),
        ("en-US,en;q=0.9", "", LETTER),
        ("es-CO", "", LETTER),
        ("zh-Hans-US", "", LETTER),
        ("en-GB,en-US;q=0.8", "", A4),
        ("de,en-US;q=0.7", "", A4),
        ("en-US", "A4", A4),
        ("en-GB", "letter", LETTER),
    ],
)
def test_the_paper_follows_the_browsers_language_unless_the_address_names_it(host, language, asked, width):
    answer = host.client.get(f"/rule-card.pdf?paper={asked}", headers={"Accept-Language": language})
    assert round(PdfReader(io.BytesIO(answer.data)).pages[0].mediabox.width) == width
