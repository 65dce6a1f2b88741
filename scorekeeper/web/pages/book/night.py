"""Game night: one sitting's tally of wins."""

import datetime

from flask import Blueprint, Response, render_template

from scorekeeper.formats.record.values import read_date
from scorekeeper.printing import documents
from scorekeeper.stats.night import Night, night_of
from scorekeeper.store.nights import FoundNight
from scorekeeper.web.access import Role, needs
from scorekeeper.web.downloads import pdf_of
from scorekeeper.web.forms.query import field
from scorekeeper.web.services import store

blueprint = Blueprint("night", __name__)
_GAMES_A_NIGHT = 40


def _found() -> FoundNight:
    nights = store().nights
    if field("day"):
        return nights.on_day(read_date(field("day")))
    return nights.of_game(field("game")) or nights.latest(datetime.date.today())


def _tally(found: FoundNight) -> Night:
    return night_of([store().games.load(game).sheet for game in found.games[:_GAMES_A_NIGHT]])


@blueprint.get("/night")
@needs(Role.HOST)
def page() -> str:
    found, listings = _found(), store().listings
    shown = found.games[:_GAMES_A_NIGHT]
    games = sorted(listings.with_ids(shown), key=lambda game: shown.index(game.id))
    return render_template(
        "book/night.html", found=found, night=_tally(found), games=games, changed=listings.last_change()
    )


@blueprint.get("/night.pdf")
@needs(Role.HOST)
def pdf() -> Response:
    found = _found()
    return pdf_of(documents.game_night(found.day, _tally(found), len(found.games)), f"spades-night-{found.day}")
