"""A month or a year in review."""

from flask import Blueprint, abort, render_template

from scorekeeper.local_time import local_today
from scorekeeper.stats.periods import Period
from scorekeeper.stats.records import ENOUGH_GAMES
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field
from scorekeeper.web.services import store

from .group import asked_circle, in_an_address

blueprint = Blueprint("reviews", __name__)


def _period() -> Period:
    """The one in the address, or else the last month with a finished game."""
    if field("period"):
        return Period.read(field("period"))
    today = local_today()
    day = store().reviews.last_day(asked_circle(), today) or today
    return Period(day.year, day.month)


def _month_of(period: Period) -> Period:
    """Returns the month that the Month button leads to: of a year, the last with a finished game."""
    day = store().reviews.last_day(asked_circle(), period.last)
    if day is None or day < period.first:
        day = period.first
    return Period(day.year, day.month)


def _is_over(period: Period) -> bool:
    return period.last < local_today()


@blueprint.get("/review")
@needs(Role.FOLLOWER)
def page() -> str:
    reviews = store().reviews
    circle = asked_circle()
    period = _period()
    return render_template(
        "history/review.html",
        period=period,
        is_over=_is_over(period),
        review=reviews.of(circle, period),
        earlier=reviews.earlier(circle, period),
        later=reviews.later(circle, period),
        month=_month_of(period),
        year=Period(period.year),
        enough_games=ENOUGH_GAMES,
        circle=in_an_address(circle),
        has_tournaments=store().careers.has_tournament_players(),
    )


@blueprint.get("/review/picture")
@needs(Role.FOLLOWER)
def picture() -> str:
    circle = asked_circle()
    period = _period()
    review = store().reviews.of(circle, period)
    if not review.seasons:
        abort(404)
    return render_template(
        "pictures/review.html", period=period, is_over=_is_over(period), review=review, circle=in_an_address(circle)
    )
