"""A team's calendar feed. A calendar app has no cookie, so the address holds a link of its own."""

from flask import Blueprint, Response, abort

from scorekeeper.formats.tournament.calendar import write_calendar
from scorekeeper.web.access import Role, needs
from scorekeeper.web.downloads import download
from scorekeeper.web.services import store

blueprint = Blueprint("calendars", __name__)


@blueprint.get("/calendars/<token>.ics")
@needs(Role.STRANGER)
def feed(token: str) -> Response:
    link = store().event_links.opened_by(token)
    if link is None or link.calendar is None:
        abort(403)
    stored = store().events.load(link.event)
    if link.calendar not in stored.event.by_key:
        abort(404)
    content = write_calendar(stored.event, link.calendar, stored.identity)
    return download(content, "spades.ics", "text/calendar", inline=True)
