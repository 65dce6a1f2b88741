"""Kills the browser at random moments in a stream of taps, and checks that what it acknowledged is there, once."""

import random
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

from scorekeeper.store import Store
from tests.support.records import game_of

from .device import Device
from .storage import copy_database

# The next key is pressed the moment that the page has the last one's receipt.
_KEEP_TAPPING = """async () => {
  const outbox = await import(new URL("outbox.js", document.querySelector("script[type=module]").src));
  const version = () => Number(document.querySelector("#plan span").dataset.version);
  const press = () => document.querySelector(`.keys [value="${"23437"[(version() - 1) % 5]}"]`).click();
  outbox.onChange(() => {
    if (outbox.read()) return;
    console.log(`acknowledged ${version()}`);
    press();
  });
  if (!outbox.read()) press();
}"""


def kill_while_tapping(device: Device, folder: Path, kills: int) -> Counter[str]:
    rng, tally = random.Random(1), Counter[str]()
    with closing(Store(folder / "seed")) as store:
        game = store.games.import_game(game_of(target="off", floor="off"))[0]
    phone, before = device.launch(store.folder.database), 1
    phone.go(f"/games/{game}")
    for _ in range(kills):
        said: list[str] = []
        phone.tab.on("console", lambda message, said=said: said.append(message.text))  # type: ignore[call-overload]
        with phone.tab.expect_console_message(lambda message: message.text.startswith("acknowledged")):
            phone.frame.evaluate(_KEEP_TAPPING)
        phone.tab.wait_for_timeout(rng.uniform(20, 600))
        device.kill()
        acknowledged = max(int(line.split()[1]) for line in said if line.startswith("acknowledged"))

        # Before the app runs, since it would resend what is waiting, and so hide a loss.
        device.start()
        with closing(sqlite3.connect(copy_database(device.tab("licenses.txt").tab, folder / "found.db"))) as db:
            keys = [key for (key,) in db.execute("SELECT key FROM entries WHERE game = ?", [game])]
            is_damaged = db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]
        tally.update(
            acknowledged=acknowledged - before,
            lost=max(0, acknowledged - len(keys)),
            doubled=len(keys) - len(set(keys)),
            damaged=is_damaged,
        )
        phone, before = device.launch(), len(keys)
        tally.update(reopened_elsewhere=not phone.tab.url.endswith(game))
    return tally
