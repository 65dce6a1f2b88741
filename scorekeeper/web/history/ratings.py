"""Ratings: everybody's, one player's over time, and the most even teams for any four."""

import datetime

from flask import Blueprint, render_template, request
from werkzeug.exceptions import NotFound

from scorekeeper.engine.rules.table import is_unnamed, unnamed_seats
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import alphabetical
from scorekeeper.stats.rating_chart import rating_chart
from scorekeeper.stats.ratings import FIRST_RATING, GAMES_TO_SETTLE, RatedPlayer, RatingHistory
from scorekeeper.stats.records import Record
from scorekeeper.store.ratings import rate_rows
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field
from scorekeeper.web.services import services, store

from .group import asked_circle, in_an_address

blueprint = Blueprint("ratings", __name__)

_MOST_GAMES_RATED_HERE = 3000
"""That takes about as long as drawing one of History's longer lists, and far less than starting a worker."""
_SEATS = unnamed_seats(4)
"""No player can be called "Seat 2", so in the form that stands for somebody new."""
_NEWCOMER = RatedPlayer(Record("", "Somebody new", games=0, won=0, lost=0))


def _rate(rows: list[str], earlier: RatingHistory, kept: int) -> RatingHistory:
    """A long job goes to the reader, so as not to slow a host's other groups. It needs no store there."""
    if len(rows) > _MOST_GAMES_RATED_HERE:
        return services().reader.call(rate_rows, rows, earlier, kept)
    return rate_rows(rows, earlier, kept)


def _players() -> dict[str, RatedPlayer]:
    """Best first, by the keys of their names."""
    return {player.record.who: player for player in store().ratings.players(asked_circle(), _rate)}


def _render(template: str, **shown: object) -> str:
    return render_template(
        template,
        circle=in_an_address(asked_circle()),
        has_tournaments=store().careers.has_tournament_players(),
        first_rating=FIRST_RATING,
        games_to_settle=GAMES_TO_SETTLE,
        **shown,
    )


@blueprint.get("/ratings")
@needs(Role.FOLLOWER)
def page() -> str:
    return _render("history/ratings.html", players=list(_players().values()))


@blueprint.get("/ratings/player")
@needs(Role.FOLLOWER)
def player() -> str:
    players = _players()
    found = players.get(name_key(field("name")))
    if found is None:
        raise NotFound
    return _render(
        "history/rating.html",
        player=found,
        place=1 + sum(other.rating > found.rating for other in players.values()),
        everybody=len(players),
        first_day=_date(found.first_day),
        last_day=_date(found.last_day),
        rating_chart=rating_chart,
    )


def _date(day: str) -> datetime.date | None:
    return datetime.date.fromisoformat(day) if day else None


@blueprint.get("/ratings/teams")
@needs(Role.FOLLOWER)
def even_teams() -> str:
    from scorekeeper.stats.even_teams import matchups

    players = _players()
    picked = [name_key(name) for name in request.args.getlist("name")]
    four = []
    for who in dict.fromkeys(picked):
        if who in players or is_unnamed(who):
            four.append(players.get(who, _NEWCOMER))
    is_ready = len(four) == len(_SEATS)
    return _render(
        "history/even_teams.html",
        players=[players[who] for who in sorted(players, key=alphabetical)],
        seats=list(map(name_key, _SEATS)),
        picked=picked,
        matchups=matchups(four) if is_ready else [],
        error="Pick four different players." if picked and not is_ready else "",
    )
