"""Games on their way between a phone and a laptop."""

import base64
from contextlib import closing

from playwright.sync_api import expect

from scorekeeper.engine.log.changes import throw_in
from scorekeeper.formats.record.reader import read_record
from scorekeeper.store import Store
from scorekeeper.web.guards import LARGEST_UPLOAD
from tests.support import FIXTURES
from tests.support.records import PLAYERS, game_of, record
from tests.support.sheets import typed_in, workbook

SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (window.refusal) throw new DOMException("", window.refusal);
  console.log(`shared ${file.name} ${new Uint8Array(await file.arrayBuffer()).toBase64()}`);
};"""
# What Android does when a file is shared to an installed app.
SHARE_TO_APP = """async ([name, content]) => {
  const { action, method, enctype, params } = (await (await fetch("app.webmanifest")).json()).share_target;
  const transfer = new DataTransfer();
  transfer.items.add(new File([Uint8Array.fromBase64(content)], name));
  const field = Object.assign(document.createElement("input"), { type: "file", name: params.files[0].name });
  field.files = transfer.files;
  const form = Object.assign(document.createElement("form"), { action, method, enctype });
  document.body.appendChild(form).append(field);
  form.submit();
}"""


def shared(phone, link):
    with phone.tab.expect_console_message(lambda message: message.text.startswith("shared")) as said:
        phone.follow(link)
    _, name, content = said.value.text.split()
    return name, base64.b64decode(content)


def share_to_app(phone, name, content):
    with phone.tab.expect_event("load"):
        phone.tab.evaluate(SHARE_TO_APP, [name, base64.b64encode(content).decode()])


def upload(phone, field, name, content):
    phone.page.locator(f"[name={field}]").set_input_files({"name": name, "mimeType": "", "buffer": content})


def test_a_backup_is_one_tap_and_counts_only_once_it_has_left(device, store, tmp_path):
    game = store.games.import_game(game_of("2 3 4 3/7 6"))[0]
    device.context.add_init_script(SHARE_SHEET)
    phone = device.launch(store.folder.database)
    phone.tab.evaluate("refusal = 'AbortError'")
    phone.follow("Back up")
    phone.go("/backups")
    phone.sees("No backup yet")

    phone.tab.evaluate("refusal = ''")
    name, content = shared(phone, "Back up now")
    phone.sees("It has every game")
    (tmp_path / "laptop").mkdir()
    (tmp_path / "laptop/scorekeeper.db").write_bytes(content)
    with closing(Store(tmp_path / "laptop")) as laptop:
        assert (name.endswith(".db"), laptop.games.load(game).sheet.totals) == (True, (61, 60))

    phone.go(f"/games/{game}")
    phone.tap(3, 3, 3, 3, 6)
    phone.totals_are(121, 121)
    phone.go(f"/games/{game}/print")
    assert len(read_record(shared(phone, "Text record")[1].decode()).game.hands) == 2
    phone.go("/")
    phone.sees("There have been changes since")


def test_a_download_counts_as_a_backup_only_once_the_user_has_found_it(device, store):
    store.games.import_game(game_of("2 3 4 3/7 6"))
    device.context.add_init_script(f"{SHARE_SHEET} window.refusal = 'NotAllowedError';")
    phone = device.launch(store.folder.database)
    with phone.tab.expect_download() as started:
        phone.follow("Back up")
    started.value.cancel()
    phone.go("/backups")
    phone.sees("No backup yet")

    phone.follow("Back up now")
    phone.shell.tap("No")
    phone.go("/")
    phone.sees("No backup yet")

    with phone.tab.expect_download() as started:
        phone.follow("Back up")
    phone.shell.sees(started.value.suggested_filename)
    phone.shell.tap("Yes, I have it")
    phone.sees("It has every game")


def test_a_laptops_backup_is_merged_once_and_can_be_undone(device, store):
    store.games.import_game(game_of("2 3 4 3/7 6"))
    phone = device.launch()
    phone.new_game()
    for wanted in ("Add its games", None):
        phone.go("/backups")
        upload(phone, "backup", "laptop.db", store.folder.database.read_bytes())
        phone.tap("Look at this file")
        if wanted:
            phone.tap(wanted)
            phone.sees("Continue")
    phone.sees("Nothing to add")
    phone.tab.reload()
    phone.ready().go("/history")
    phone.sees("2 games")

    phone.go("/backups")
    phone.follow("before games were added")
    phone.tap("Restore it")
    phone.sees("The backup is restored")
    phone.tab.reload()
    phone.ready().go("/history")
    phone.sees("1 game.")


def test_the_shorter_copy_of_a_game_can_be_chosen_and_back_is_no_error(device, store):
    game = store.games.import_game(game_of("2 3 4 3/7 6"))[0]
    phone = device.launch(store.folder.database)
    phone.go(f"/games/{game}")
    phone.tap(3, 3, 3, 3, 6)
    phone.totals_are(121, 121)
    store.games.append(game, 2, "laptop", "host", lambda stored: throw_in(stored.game))
    store.connections.copy_to(file := store.folder.path / "laptop.db")
    phone.go("/backups")
    upload(phone, "backup", file.name, file.read_bytes())
    phone.tap("Look at this file")
    phone.page.get_by_label("The backup’s copy").check()
    phone.tap("Add its games")
    phone.sees("Continue")
    expect(phone.page.locator(".in-play .points")).to_have_text(["61", "60"])
    phone.tab.go_back()
    phone.sees("Backups kept here")


def test_sheets_and_workbooks_are_imported_and_a_huge_file_is_refused(device, tmp_path):
    typed = (FIXTURES / "typed.csv").read_text("utf-8")
    phone = device.launch()
    for name, content in (("a.xlsx", workbook(Game=typed_in(typed))), ("b.csv", typed.encode("utf-16"))):
        phone.go("/import")
        upload(phone, "files", name, content)
        phone.tap("Preview")
        phone.sees(name)
        if name == "a.xlsx":
            phone.tap("Store 1 game")
            phone.sees("1 game stored")
    phone.sees("already stored")

    with (tmp_path / "film.mp4").open("wb") as film:
        film.truncate(200 * 2**20)
    phone.page.locator("[name=files]").set_input_files(tmp_path / "film.mp4")
    phone.tap("Preview")
    phone.sees("Too large")


def test_a_sheet_of_points_or_totals_is_asked_about(device):
    phone = device.launch()
    phone.go("/import")
    upload(phone, "files", "pad.csv", b"Round,Us,Them\r\n1,71,50\r\n2,122,120")
    phone.tap("Preview")
    phone.page.get_by_role("button", name="Running totals").tap()
    phone.sees("Us: running total")
    phone.tap("Store 1 game")
    phone.totals_are(122, 120)


def test_a_sheet_in_windows_1252_keeps_its_accents(device):
    sheet = record("2 3 4 3/7 6").replace("Dee", "Dédé").encode("cp1252")
    phone = device.launch()
    phone.go("/import")
    upload(phone, "files", "friday.spades", sheet)
    phone.tap("Preview")
    phone.sees("Dédé")


def test_a_file_shared_to_the_app_is_previewed_once(device, host):
    phone = device.launch()
    host.stop()
    share_to_app(phone, "friday.spades", record("2 3 4 3/7 6").encode())
    phone.ready().sees("friday.spades")
    phone.tab.reload()
    phone.ready().sees("Import games")
    expect(phone.page.get_by_text("friday.spades")).to_have_count(0)
    host.start()


def test_a_backup_shared_to_the_app_may_be_larger_than_an_import(device, store):
    store.games.import_game(game_of("2 3 4 3/7 6"))
    phone = device.launch()
    share_to_app(phone, "laptop.db", store.folder.database.read_bytes() + bytes(LARGEST_UPLOAD))
    phone.ready().tap("Add its games")
    expect(phone.page.locator(".game-link .points")).to_have_text(["61", "60"])


def test_a_corrected_record_waits_for_a_choice(device, store):
    header = f"Id: lake\n{PLAYERS}"
    store.games.import_game(game_of("4 3 3 3/7 6", "5 6/6 7", header=header))
    phone = device.launch(store.folder.database)
    phone.go("/import")
    upload(phone, "files", "later.spades", record("3 3 3 3/7 6", "5 6/6 7", "4 8/4 9", header=header).encode())
    phone.tap("Preview", "Save my choice")
    expect(phone.page.get_by_label("The copy here")).to_be_focused()
    phone.page.get_by_label("The copy in this file").check()
    phone.tap("Save my choice")
    phone.sees("1 game replaced")
    phone.go("/history")
    expect(phone.page.locator(".game-link")).to_contain_text(["3 hands"])
    expect(phone.page.locator(".game-link")).to_have_count(1)
