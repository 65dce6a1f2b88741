"""The door: who has signed up, who is here, and who has paid."""

from dataclasses import replace

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments import roster
from scorekeeper.tournaments.event import Event, Team
from scorekeeper.tournaments.stages import EventError
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field
from scorekeeper.web.services import store, stored_event

from .changes import act
from .room_view import room_mark

blueprint = Blueprint("check_in", __name__, url_prefix="/events/<event_id>/check-in")


@blueprint.get("")
@needs(Role.MEMBER)
def page(error: str = "") -> str:
    stored = stored_event()
    return render_template(
        "tournaments/check_in.html",
        event=stored.event,
        room_mark=room_mark(store(), stored, with_scores=False),
        live_address=url_for("check_in.page"),
        error=error,
    )


@blueprint.post("")
@needs(Role.MEMBER)
def change() -> ResponseReturnValue:
    return act(_change, page, "check_in.page")


def _change(stored: StoredEvent) -> Change:
    """A button says what it is to make true, so two people at the door cannot undo each other's taps."""
    event = stored.event
    action, _, key = field("do").partition(" ")
    if action in ("open", "close"):
        if event.has_started:
            raise EventError("The tournament has started. Add a late team under Teams.")
        return Change(
            replace(event, is_signing_up=action == "open"), f"Sign-up is {'open' if action == 'open' else 'closed'}"
        )
    if key not in event.by_key or action not in ("here", "away", "paid", "unpaid"):
        raise EventError("That team is no longer on the list.")
    team = event.by_key[key]
    if action in ("paid", "unpaid"):
        # Watchers can read the history, and who has paid is not their business.
        paid = event.paid | {key} if action == "paid" else event.paid - {key}
        return Change(replace(event, paid=paid), "The check-in list was changed")
    return _arrived(event, team) if action == "here" else _not_here(event, team)


def _arrived(event: Event, team: Team) -> Change:
    if team.left_in is not None:
        event = roster.with_team_back(event, team)
    return Change(replace(event, here=event.here | {team.key}), f"{team.name} checked in")


def _not_here(event: Event, team: Team) -> Change:
    if event.has_started:
        raise EventError(f"{team.name} are in the draw. Withdraw them under Teams.")
    return Change(replace(event, here=event.here - {team.key}), f"{team.name} are not checked in")
