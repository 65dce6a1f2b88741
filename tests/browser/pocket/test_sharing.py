import base64
import io

from PIL import Image
from playwright.sync_api import expect

from tests.support.records import game_of

SHARE_SHEET = """() => {
  navigator.canShare = ({ files }) => files.length === 1;
  navigator.share = async ({ files: [file] }) => {
    document.body.dataset.shared = `${file.type} ${(await createImageBitmap(file)).width}`;
  };
}"""


def test_a_win_is_a_picture_to_save_or_send_with_no_network(device, host, store):
    game = store.games.import_game(game_of("7 1 6 1/13 0", hands=1))[0]
    phone = device.launch(store.folder.database)
    host.stop()
    phone.go(f"/games/{game}")
    phone.follow("Share")
    picture = phone.page.locator("dialog img")
    expect(picture).to_be_visible()
    shown = base64.b64decode(picture.get_attribute("src").partition(",")[2])
    image = Image.open(io.BytesIO(shown))
    assert (image.format, image.width) == ("PNG", 1080)
    expect(phone.page.locator("[data-send]")).to_be_hidden()
    with phone.tab.expect_download() as saved:
        phone.follow("Save")
    assert saved.value.suggested_filename.endswith(".png")
    assert saved.value.path().read_bytes() == shown

    phone.tap("Close")
    phone.frame.evaluate(SHARE_SHEET)
    phone.follow("Share")
    expect(phone.page.locator("[data-send]")).to_be_visible()
    expect(phone.page.locator("body")).to_have_attribute("data-shared", "image/png 1080")
    host.start()
