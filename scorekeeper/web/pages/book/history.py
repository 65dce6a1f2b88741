"""The record book: every game, the bin, game night and the backup download."""

import datetime
import math
import tempfile
from pathlib import Path

from flask import Blueprint, Response, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.formats.record.values import read_date
from scorekeeper.printing import documents
from scorekeeper.stats.night import Night, night_of
from scorekeeper.store.database.backups import back_up
from scorekeeper.store.listings import PAGE_SIZE
from scorekeeper.store.summaries import Summary
from scorekeeper.web.access import Role, needs
from scorekeeper.web.downloads import download, pdf_of
from scorekeeper.web.forms.query import field, number_field
from scorekeeper.web.saving import see
from scorekeeper.web.services import store

blueprint = Blueprint("history", __name__)
_GAMES_A_NIGHT = 40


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


def _night() -> tuple[datetime.date, Night, list[Summary]]:
    """Today's games, or the latest day's if today has none: game nights run past midnight."""
    listings = store().listings
    day = read_date(field("day")) if field("day") else datetime.date.today()
    games = listings.on_day(day)
    if not games and not field("day") and (earlier := listings.days_around(day)[0]):
        day = datetime.date.fromisoformat(earlier)
        games = listings.on_day(day)
    return day, night_of([store().games.load(game.id).sheet for game in games[:_GAMES_A_NIGHT]]), games


@blueprint.get("/night")
@needs(Role.HOST)
def night() -> str:
    day, tally, games = _night()
    listings = store().listings
    context = {"games": games[:_GAMES_A_NIGHT], "around": listings.days_around(day), "in_all": len(games)}
    return render_template("book/night.html", day=day, night=tally, changed=listings.last_change(), **context)


@blueprint.get("/night.pdf")
@needs(Role.HOST)
def night_pdf() -> Response:
    day, tally, _ = _night()
    return pdf_of(documents.game_night(day, tally), f"spades-night-{day}")


@blueprint.get("/backup")
@needs(Role.HOST)
def backup() -> Response:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / f"scorekeeper-{datetime.date.today()}.db"
        back_up(store().folder, copy)
        return download(copy.read_bytes(), copy.name, "application/vnd.sqlite3")
