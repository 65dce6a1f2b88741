"""The record book: every game, the bin and the backup download."""

import datetime
import math
import tempfile
from pathlib import Path

from flask import Blueprint, Response, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.store.database.backups import back_up
from scorekeeper.store.listings import PAGE_SIZE
from scorekeeper.web.access import Role, needs
from scorekeeper.web.downloads import download
from scorekeeper.web.forms.query import field, number_field
from scorekeeper.web.saving import see
from scorekeeper.web.services import store

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
@needs(Role.HOST)
def page() -> str:
    number, binned = number_field("page", range(1, 100_001), default=1), "bin" in request.args
    games, found = store().listings.search(field("q"), number, binned)
    deleted = store().listings.with_ids([field("deleted")])
    paging = {"page": number, "pages": math.ceil(found / PAGE_SIZE), "found": found}
    return render_template(
        "book/history.html", games=games, binned=binned, search=field("q"), deleted=deleted, **paging
    )


@blueprint.post("/games/<game_id>/delete")
@needs(Role.HOST)
def delete() -> ResponseReturnValue:
    store().games.set_binned(g.game_id, True)
    return see("history.page", deleted=g.game_id, q=field("q") or None)


@blueprint.post("/games/<game_id>/restore")
@needs(Role.HOST)
def take_out() -> ResponseReturnValue:
    store().games.set_binned(g.game_id, False)
    return see("history.page", "The game is back.")


@blueprint.get("/backup")
@needs(Role.HOST)
def backup() -> Response:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / f"scorekeeper-{datetime.date.today()}.db"
        back_up(store().folder, copy)
        return download(copy.read_bytes(), copy.name, "application/vnd.sqlite3")
