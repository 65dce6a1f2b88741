"""The organizer's controls: starting, the clock, Undo, ending a stage, and the tournament's details."""

import random
import time
from dataclasses import replace

from flask import Blueprint
from flask.typing import ResponseReturnValue

from scorekeeper.engine.typed import parse_number
from scorekeeper.engine.words import count
from scorekeeper.local_time import local_today
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments import clock, plans
from scorekeeper.tournaments.log import PatchKind
from scorekeeper.tournaments.reports.dates import appointment_text
from scorekeeper.tournaments.reports.rounds import stage_name
from scorekeeper.tournaments.stages import EventError
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field

from .changes import act
from .forms import AppointmentForm
from .room import page

blueprint = Blueprint("desk", __name__, url_prefix="/events/<event_id>")
_EXTRA_MINUTES = 5


@blueprint.post("/start")
@needs(Role.MEMBER)
def start() -> ResponseReturnValue:
    def started(stored: StoredEvent) -> Change:
        clock.check_stop_hour(stored.event.stage, time.time())
        return Change(plans.started(stored.event, local_today(), random.Random()), "The first draw was made")

    return act(started, page)


@blueprint.post("/clock")
@needs(Role.MEMBER)
def set_clock() -> ResponseReturnValue:
    return act(_clock_change, page)


def _clock_change(stored: StoredEvent) -> Change:
    event = stored.event
    now = time.time()
    match field("do"):
        case "start":
            if not field("minutes"):
                raise EventError("Say how many minutes the round has.")
            minutes = parse_number(field("minutes"))
            return Change(clock.start(event, minutes, now), f"The clock was started at {count(minutes, 'minute')}")
        case "pause":
            return Change(clock.pause(event, now), "The clock was paused")
        case "resume":
            return Change(clock.resume(event, now), "The clock was started again")
        case "add":
            return Change(clock.add_minutes(event, _EXTRA_MINUTES, now), f"{_EXTRA_MINUTES} minutes were added")
        case "call":
            shown = clock.room_face(event)
            if field("end") and (shown is None or field("end") != str(shown.end)):
                raise EventError("That clock has changed or run out, so no game was stopped.")
            return Change(clock.call_time(event, now), "The organizer called time")
        case "off":
            return Change(clock.switch_off(event), "The clock was turned off")
    raise EventError("Choose what to do with the clock.")


@blueprint.post("/undo")
@needs(Role.MEMBER)
def undo() -> ResponseReturnValue:
    def undone(stored: StoredEvent) -> Change:
        event = stored.log.undone()
        latest = stored.log.latest
        if latest is None or field("of") != str(latest.version):
            raise EventError("Something else has happened since, so nothing was undone. See Manage for the latest.")
        return Change(event, f"Undone: {latest.text}", PatchKind.UNDO)

    return act(undone, page)


@blueprint.post("/close")
@needs(Role.MEMBER)
def close() -> ResponseReturnValue:
    def closed(stored: StoredEvent) -> Change:
        if field("stage") != str(stored.event.current):
            raise EventError("That stage is already over.")
        return Change(plans.closed(stored.event), f"No more games will start in “{stage_name(stored.event.stage)}”")

    return act(closed, page)


@blueprint.post("/details")
@needs(Role.MEMBER)
def details() -> ResponseReturnValue:
    def changed(stored: StoredEvent) -> Change:
        event = plans.with_details(stored.event, field("name"), parse_number(field("tables") or "0"))
        if not event.has_started:
            event = replace(event, draws_seeds=field("seeding") == "drawn")
        if event.stages[0].every:
            event = AppointmentForm(event.usual).dated(event)
            return Change(event, f"{event.title} begins {appointment_text(replace(event.usual, day=event.date))}")
        return Change(event, f"{event.title} has {count(event.tables, 'table')}")

    return act(changed, page)


@blueprint.post("/agreeing")
@needs(Role.MEMBER)
def agreeing() -> ResponseReturnValue:
    def changed(stored: StoredEvent) -> Change:
        by_team = field("by") == "team" and not stored.event.is_mixer
        text = "Each team agrees from its own link" if by_team else "Both teams can agree on the table's phone"
        return Change(replace(stored.event, agrees_by_team=by_team), text)

    return act(changed, page, "team_links.page")


@blueprint.post("/another-round")
@needs(Role.MEMBER)
def another_round() -> ResponseReturnValue:
    def added(stored: StoredEvent) -> Change:
        return Change(plans.with_another_round(stored.event), "One more round was added")

    return act(added, page)
