"""Game night: one sitting's tally of wins."""

from flask import Blueprint, Response, abort, render_template

from scorekeeper.formats.record.values import read_date
from scorekeeper.local_time import local_today
from scorekeeper.printing import documents
from scorekeeper.store.nights import FoundNight
from scorekeeper.store.summaries import Summary
from scorekeeper.web.access import Role, needs
from scorekeeper.web.downloads import pdf_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.services import store

blueprint = Blueprint("night", __name__)
_MOST_SCORECARDS = 50
"""More might not be printed in the time that a PDF is given. The tally has every game."""


def _found() -> FoundNight:
    nights = store().nights
    if field("day"):
        return nights.on_day(read_date(field("day")))
    return nights.of_game(field("game")) or nights.latest(local_today())


def _summaries(found: FoundNight) -> list[Summary]:
    by_id = {game.id: game for game in store().listings.with_ids(found.games)}
    return [by_id[game_id] for game_id in found.games]


@blueprint.get("/night")
@needs(Role.FOLLOWER)
def page() -> str:
    found = _found()
    return render_template(
        "history/night.html",
        found=found,
        night=store().nights.tally(found),
        games=_summaries(found),
        tournaments=store().listings.tournaments_among(found.tournament_games),
        changed=store().listings.last_change(),
    )


@blueprint.get("/night/picture")
@needs(Role.FOLLOWER)
def picture() -> str:
    found = _found()
    night = store().nights.tally(found)
    if not night.leaders:
        abort(404)
    return render_template("pictures/night.html", day=found.day, night=night, games=_summaries(found))


@blueprint.get("/night.pdf")
@needs(Role.FOLLOWER)
def pdf() -> Response:
    found = _found()
    sheets = [store().games.load(game_id).sheet for game_id in found.games[:_MOST_SCORECARDS]]
    events = [row.event for row in store().listings.tournaments_among(found.tournament_games)]
    document = documents.game_night(found.day, store().nights.tally(found), _summaries(found), sheets, events)
    return pdf_of(document, f"spades-night-{found.day}")
