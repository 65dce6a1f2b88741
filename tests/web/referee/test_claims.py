"""A claim's verdict outlasts a reload, and can be kept with its hand and printed."""

import html
import io
import re

import pytest
from pypdf import PdfReader

import scorekeeper
from tests.support.pages import Fields, words
from tests.support.tapping import reloaded, tap

HOLDS = {"h0": "AS AH", "h1": "2S 3D", "h2": "4H 5H", "h3": "3H 6H", "claimer": 0, "lead": 0, "do": "judge"}
IN_MID_TRICK = {**HOLDS, "h3": "3H", "t": "6H", "lead": 3}


def test_the_verdict_outlasts_a_reload_but_not_a_change(host):
    page = reloaded(host, host.page("/settle/claim", **HOLDS))
    assert "Seat 1's claim holds" in words(page)
    assert "claim holds" not in words(tap(host, page, "Seat 2"))


def test_so_does_the_verdict_on_a_claim_in_a_replay(host):
    cards = "Shows Seat 1: AH\nShows Seat 2: 2H\nShows Seat 3: 3H\nShows Seat 4: 4H\nLead: Seat 1\nClaim: Seat 1"
    assert "Seat 1's claim holds" in words(reloaded(host, host.page("/settle/replay", cards=cards, do="judge")))


@pytest.mark.parametrize(
    ("claim", "verdict"), [(HOLDS, "holds"), ({**HOLDS, "unbroken": 1}, "fails"), (IN_MID_TRICK, "fails")]
)
def test_a_claim_is_kept_with_its_hand(host, start, claim, verdict):
    game = start("7 6")
    page = host.page(f"{game}/settle/claim", **claim)
    assert "Keep this claim with hand 1" in words(page)
    host.post(f"{game}/cards", game, hand=1, cards=Fields(page).values["cards"])

    again = host.read(f"{game}/settle/claim")
    assert f"Ann's claim {verdict}" in again
    assert "This claim is kept with hand 1." in again
    assert f"Ann's claim {verdict}" in host.read(f"{game}/settle/replay")
    checked = scorekeeper.check(host.get(f"{game}/record.spades").data)
    assert checked["hands"][0]["claim"]["holds"] == (verdict == "holds")


def test_a_claim_is_printed_with_its_cards_and_its_line(host, start):
    page = host.page(f"{start('7 6')}/settle/claim", **IN_MID_TRICK)
    link = html.unescape(re.search(r'href="([^"]*)" target="_blank"', page.text)[1])
    (sheet,) = PdfReader(io.BytesIO(host.get(link).data)).pages
    text = " ".join(sheet.extract_text().split())
    for part in ("Ann's claim fails", "Ben still had", "that beats it", "Dee leads", "Ben wins"):
        assert part in text
    assert "Not proven" not in text
