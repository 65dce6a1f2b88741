"""Reads the codes off the printed pages, as a camera would, and follows them to a real server."""

import re
import sys
from urllib.parse import urlsplit

import pypdfium2
import pytest
import zxingcpp

from tests.support.forked import ForkedServer
from tests.support.serving import WI_FI
from tests.support.visitor import Visitor, nth_tap

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="a Mac has only one loopback address")

TABLES = [1, 2, 3]
DOTS_TO_A_POINT = 1
"""72 to the inch, which is coarser than any printer."""


class Hall:
    def __init__(self, server):
        self.port = server.port
        self.host = Visitor(server.port)
        self.event = self.host.new_event(2 * len(TABLES), format="games", rounds=2)
        self.host.post("/phones/switch", to="on")

    def pages(self, printout):
        reply = self.host.get(f"{self.event}/{printout}")
        assert reply.status == 200
        return pypdfium2.PdfDocument(reply.body)

    def table_cards(self, paper="letter"):
        """Returns the address in each card's code, by the number that is printed beside it."""
        cards = {}
        for page in self.pages(f"table-cards.pdf?paper={paper}"):
            numbers = re.findall(r"(?i)table\s+(\d+)", page.get_textpage().get_text_range())
            cards.update(zip(map(int, numbers), codes_on(page), strict=True))
        return cards

    def game_at(self, table):
        return self.host.get(f"{self.event}/tables/{table}").location

    def scan(self, code):
        """Returns a new phone on the Wi-Fi, and the page that it ends on."""
        address = urlsplit(code)
        assert (address.scheme, address.hostname, address.port) == ("http", WI_FI, self.port)
        phone = Visitor(address.port, address.path, address.hostname)
        page = phone.landed
        while page and (onward := phone.get(page).location):
            page = onward
        return phone, page

    def tables_kept_by(self, phone):
        """Returns the tables at which the phone's bid is taken."""
        kept = []
        for table in TABLES:
            game = self.game_at(table)
            version = self.host.get(f"{game}/version").json["version"]
            if phone.send_taps(game, [nth_tap(0)]).status != 403:
                assert self.host.get(f"{game}/version").json["version"] == version + 1
                kept.append(table)
        return kept

    def lets_organize(self, phone):
        closed_pages = ("/history", f"{self.event}/table-cards.pdf", self.host.matches_at_tables(self.event)[0])
        return any(phone.get(page).status != 403 for page in closed_pages)


def codes_on(page):
    """Returns the text of each, from the top of the page down."""
    found = zxingcpp.read_barcodes(page.render(scale=DOTS_TO_A_POINT).to_pil(), formats=zxingcpp.BarcodeFormat.QRCode)
    return [code.text for code in sorted(found, key=lambda code: code.position.top_left.y)]


@pytest.fixture
def hall(tmp_path):
    with ForkedServer(tmp_path / "data", "--phones-host", WI_FI) as server:
        yield Hall(server)


def test_each_table_card_keeps_the_score_at_its_own_table_all_night(hall):
    cards = hall.table_cards()
    assert (list(cards), hall.table_cards("a4")) == (TABLES, cards)
    for _ in range(2):
        for table, code in cards.items():
            phone, page = hall.scan(code)
            assert page == hall.game_at(table)
            assert hall.tables_kept_by(phone) == [table]
            assert not hall.lets_organize(phone)
        for match in hall.host.matches_at_tables(hall.event):
            assert hall.host.post(match, score0=500, score1=300).status == 303


def test_a_replaced_cards_code_is_dead_and_its_reprint_works(hall):
    old = hall.table_cards()
    hall.host.post(f"{hall.event}/share", table=2)
    new = hall.table_cards()
    assert [table for table in TABLES if new[table] != old[table]] == [2]
    phone, _ = hall.scan(old[2])
    assert phone.get(hall.event).status == 403
    assert hall.scan(new[2])[1] == hall.game_at(2)


def test_the_wall_sheets_code_only_watches_and_the_handouts_have_none(hall):
    (code,) = codes_on(hall.pages("who-plays-where.pdf")[0])
    phone, page = hall.scan(code)
    assert (page, "Find my team" in phone.get(page).text) == (hall.event, True)
    assert phone.get(hall.game_at(1)).status == 200
    assert (hall.tables_kept_by(phone), hall.lets_organize(phone)) == ([], False)
    for printout in ("rule-card", "slips", "results"):
        assert not any(codes_on(page) for page in hall.pages(f"{printout}.pdf"))
