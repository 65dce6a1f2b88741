"""An app on an iPhone's home screen has no Back button, and Safari does not share its cookies."""

import pytest
from playwright.sync_api import expect


def go(phone, path):
    """The script for files comes after the page has loaded, and only on a home screen."""
    with phone.page.expect_request("**/files.js") as asked:
        phone.page.goto(path)
    phone.page.evaluate("async address => void await import(address)", asked.value.url)


@pytest.fixture
def app(new_phone):
    def open_app(path):
        phone = new_phone()
        phone.page.add_init_script("navigator.standalone = true")
        go(phone, path)
        return phone

    return open_app


@pytest.fixture
def without_pango(tmp_path, monkeypatch):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


def saved(phone, control):
    """The name and the first bytes of the file. The page must have fetched it itself, and still be there."""
    before = phone.page.url
    with phone.page.expect_download() as waiting:
        control.click()
    assert waiting.value.url.startswith("blob:")
    assert (phone.page.url, len(phone.page.context.pages)) == (before, 1)
    return waiting.value.suggested_filename, waiting.value.path().read_bytes()[:4]


def test_files_are_saved_and_the_page_stays(app, start):
    game = start("7 6/7 6", hands=1)
    phone = app(game)
    link = phone.page.get_by_role
    name, content = saved(phone, link("link", name="Print"))
    assert (name.endswith(".pdf"), content) == (True, b"%PDF")
    go(phone, f"{game}/print")
    assert saved(phone, link("link", name="Text record"))[0] == name.replace(".pdf", ".spades")
    go(phone, "/backups")
    assert saved(phone, link("link", name="Download a backup"))[1] == b"SQLi"
    go(phone, "/games/new")
    phone.page.locator("#more summary").click()
    assert saved(phone, link("button", name="Rule card")) == ("spades-rule-card.pdf", b"%PDF")


def test_a_file_that_cannot_be_fetched_is_said(app, server):
    phone = app("/backups")
    server.kill()
    phone.follow("Download a backup")
    phone.sees("The laptop cannot be reached")


def test_the_page_in_place_of_a_pdf_prints_and_leads_back(without_pango, app, start):
    game = start("7 6/7 6", hands=1)
    phone = app(game)
    phone.follow("Print")
    phone.sees("Pango")
    phone.page.wait_for_load_state()
    phone.page.evaluate("window.print = () => document.title = 'Printed'; null")
    phone.tap("Print")
    expect(phone.page).to_have_title("Printed")
    phone.follow("Back")
    phone.totals_are(70, 60)

    go(phone, "/games/new")
    phone.page.locator("#more summary").click()
    phone.tap("Blank score sheet")
    phone.sees("Pango")
    phone.page.wait_for_load_state()
    phone.follow("Back")
    phone.sees("Start the game")
    assert len(phone.page.context.pages) == 1
