"""Moving a league's match to another day or place. Its own teams may, and the organizer may move whole rounds."""

from flask import Blueprint, abort, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.words import count
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments import schedule
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import Appointment, Match
from scorekeeper.tournaments.reports.dates import appointment_text
from scorekeeper.tournaments.reports.rounds import match_name, round_name
from scorekeeper.tournaments.stages import EventError
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field
from scorekeeper.web.services import stored_event

from .changes import act
from .forms import AppointmentForm
from .team_pages import check_may_run, own_team
from .typed_scores import match_in

blueprint = Blueprint("moves", __name__, url_prefix="/events/<event_id>/matches/<key>/move")


@blueprint.get("")
@needs(Role.ENTRANT)
def page(key: str, error: str = "") -> str:
    check_may_run(key)
    event = stored_event().event
    match = match_in(event, key)
    now = schedule.appointments(event).get(key) or abort(404)
    return render_template("tournaments/move.html", event=event, match=match, form=AppointmentForm(now), error=error)


@blueprint.post("")
@needs(Role.ENTRANT)
def move(key: str) -> ResponseReturnValue:
    check_may_run(key)

    def moved(stored: StoredEvent) -> Change:
        event = stored.event
        match = match_in(event, key)
        to = AppointmentForm(Appointment()).appointment()
        alone = schedule.moved(event, match, to)
        if field("others") and g.role >= Role.MEMBER:
            return _with_the_others(event, alone, match, to)
        who = "The organizer" if g.role >= Role.MEMBER else event.names[own_team()]
        return Change(alone, f"{who} moved {match_name(event, match)} to {appointment_text(to)}")

    return act(moved, lambda error: page(key, error), "room.page" if g.role >= Role.MEMBER else "team_pages.page")


def _with_the_others(event: Event, alone: Event, match: Match, to: Appointment) -> Change:
    was = schedule.appointments(event)[match.key].day
    if was is None or to.day is None:
        raise EventError("Give the league its first day under Manage, and then move a round.")
    is_with_later_rounds = field("others") == "later"
    others = []
    for other in event.unfinished:
        is_later = is_with_later_rounds and other.place.wave > match.place.wave
        if other != match and (other.round_key == match.round_key or is_later):
            others.append(other)
    what = round_name(event, match.stage, match.place) + (" and those after it" if is_with_later_rounds else "")
    days = (to.day - was).days
    text = f"{what} moved {count(abs(days), 'day')} {'earlier' if days < 0 else 'later'}"
    return Change(schedule.put_off(alone, others, to.day - was), text)
