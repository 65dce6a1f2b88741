"""A team signs itself up, and gets its own link."""

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.table import LONGEST_NAME
from scorekeeper.engine.typed import name_key
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.event_links import SIGN_UP, for_team
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments import roster
from scorekeeper.tournaments.stages import EventError
from scorekeeper.web.access import Role, admit_to_event, holds_link, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field, tidy_lines
from scorekeeper.web.save import form_key, redirect_to
from scorekeeper.web.services import store, stored_event

blueprint = Blueprint("sign_up", __name__, url_prefix="/events/<event_id>/sign-up")


@blueprint.before_request
def _check_the_link() -> None:
    if g.role < Role.MEMBER and not holds_link(g.event_id, SIGN_UP):
        abort(403)


@blueprint.get("")
@needs(Role.ENTRANT)
def page(error: str = "") -> str:
    return render_template("tournaments/sign_up.html", event=stored_event().event, error=error)


@blueprint.post("")
@needs(Role.ENTRANT)
def send() -> ResponseReturnValue:
    players = tidy_lines(request.form.getlist("player"))
    name = field("name") or " & ".join(players)

    def signed_up(stored: StoredEvent) -> Change:
        event = stored.event
        if not event.is_signing_up:
            raise EventError("Sign-up is closed. See the organizer.")
        if len(players) < event.stage.table.rules.teams.size:
            raise EventError("Give every player's name.")
        if len(name) > LONGEST_NAME and not field("name"):
            raise EventError("Give the team a name, since those of its players are too long for one.")
        for team in event.teams:
            if name_key(team.name) == name_key(name) and field("name"):
                raise EventError("Another team has that name. Pick a different one.")
            if set(map(name_key, team.players)) == set(map(name_key, players)):
                raise EventError(f"Those players have already signed up, as {team.name}.")
        return Change(roster.with_new_team(event, name, players), f"{name} signed up")

    try:
        event = store().events.change(g.event_id, form_key(), "sign-up link", signed_up).event
        team = event.team_named(name)
    except ScorekeeperError as error:
        return page(str(error)), status_of(error)
    admit_to_event(store().event_links.token(g.event_id, for_team(team.key)))
    return redirect_to("team_pages.page", f"{team.name} are signed up. This page will show where you play.")
