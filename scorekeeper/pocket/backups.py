"""How safe the games are in this browser: whether it may clear them, and when a backup last left it."""

import datetime
from dataclasses import dataclass

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.web.access import Role, needs
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import store

from .glance import is_in_play

blueprint = Blueprint("keeping", __name__, template_folder="templates")
_WARNED = "was-warned"
# Not "last-backup", which earlier releases wrote even for a download that was cancelled.
_LAST_BACKUP = "last-saved-backup"


@dataclass(frozen=True)
class StorageState:
    has_games: bool
    may_be_cleared: bool
    was_warned: bool
    may_update: bool
    last_backup: datetime.datetime | None
    is_backed_up: bool


@blueprint.app_template_global()
def keeping() -> StorageState:
    """What only the browser knows comes in a header, from `browser/shell.js`."""
    facts = request.headers.get("X-Browser", "").split()
    folder = store().folder.path
    listings = store().listings
    noted = folder / _LAST_BACKUP
    time, _, mark = (noted.read_text("ascii") if noted.exists() else "").partition(" ")
    has_games = listings.newest() is not None
    return StorageState(
        has_games=has_games,
        may_be_cleared="lasting" not in facts,
        was_warned=(folder / _WARNED).exists(),
        may_update="update" in facts and not is_in_play(store()),
        last_backup=datetime.datetime.fromisoformat(time).astimezone() if time else None,
        is_backed_up=mark == listings.last_change(),
    )


@blueprint.post("/keeping/warned")
@needs(Role.MEMBER)
def warned() -> ResponseReturnValue:
    store().folder.write_private(_WARNED, "")
    return redirect_to("home.page")


@blueprint.post("/keeping/backed-up")
@needs(Role.MEMBER)
def backed_up() -> ResponseReturnValue:
    """Asked for only once the file is known to be saved, since a share sheet or a download can be cancelled."""
    now = datetime.datetime.now(datetime.UTC)
    store().folder.write_private(_LAST_BACKUP, f"{now.isoformat()} {store().listings.last_change()}")
    return ""
