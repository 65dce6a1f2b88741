"""A tournament's teams: the list before the start, and then late teams, withdrawals, new names and swaps."""

from dataclasses import replace

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.words import count, listing
from scorekeeper.formats.signups.names import read_players
from scorekeeper.formats.signups.writer import write_list, write_players
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments import roster, swaps
from scorekeeper.tournaments.event import Event, Team
from scorekeeper.tournaments.stages import EventError
from scorekeeper.web.access import Role, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.matches import whereabouts_in
from scorekeeper.web.services import stored_event

from . import club_nights
from .changes import Option, Proposal, act, just_done
from .check_teams import check_page, pasted_list, with_teams

blueprint = Blueprint("teams", __name__, url_prefix="/events/<event_id>/teams")


def _team(event: Event, name: str = "team") -> Team:
    if field(name) not in event.by_key:
        raise EventError("Choose a team from those offered.")
    return event.by_key[field(name)]


@blueprint.get("")
@needs(Role.MEMBER)
def page(error: str = "") -> str:
    stored = stored_event()
    if stored.event.is_mixer:
        return club_nights.players(error)
    return render_template(
        "tournaments/teams.html",
        stored=stored,
        event=stored.event,
        listed=write_list(stored.event.teams),
        whereabouts=whereabouts_in(stored),
        just_done=just_done(stored),
        error=error,
    )


@blueprint.post("")
@needs(Role.MEMBER)
def change() -> ResponseReturnValue:
    event = stored_event().event
    if field("do") == "refresh" or event.is_mixer:
        return page()
    if field("do") not in ("save", "add", "swap") and not event.has_started:
        try:
            return check_page(event, "Save the teams")
        except ScorekeeperError as error:
            return page(str(error)), status_of(error)
    return act(lambda stored: _change(stored.event), page, "teams.page" if field("do") == "add" else "room.page")


def _swap(event: Event, one: Team, other: Team) -> Proposal:
    change = Change(swaps.with_teams_swapped(event, one, other), f"{one.name} and {other.name} swapped places")
    kept = replace(change, carried=swaps.successors(event, change.event, one, other))
    afresh = Option(change, "Start over", "The new matches start at 0.")
    as_played = Option(
        kept, "Keep the scores", "They were already sitting that way, so each takes over the other's score."
    )
    return Proposal((afresh, as_played) if kept.carried else (afresh,))


def _change(event: Event) -> Change | Proposal:
    if field("do") == "swap":
        return _swap(event, _team(event, "one"), _team(event, "other"))
    if field("do") == "add":
        if not field("name"):
            raise EventError("Give the team a name.")
        return Change(
            roster.with_new_team(event, field("name"), read_players(field("players"))), f"{field('name')} joined"
        )
    if event.has_started:
        raise EventError("The tournament has started, so teams are now changed one at a time.")
    listed = with_teams(event, pasted_list(event).teams)
    return Change(listed, f"The list has {count(len(listed.teams), 'team')}")


@blueprint.get("/one")
@needs(Role.MEMBER)
def one_team(error: str = "") -> str:
    event = stored_event().event
    team = _team(event)
    return render_template(
        "tournaments/team.html",
        event=event,
        team=team,
        players=write_players(team.players),
        may_withdraw=roster.may_withdraw(event, team),
        may_come_back=roster.may_come_back(event, team),
        error=error,
    )


@blueprint.post("/one")
@needs(Role.MEMBER)
def change_one() -> ResponseReturnValue:
    return act(_change_of_one, one_team, "teams.page")


def _change_of_one(stored: StoredEvent) -> Change:
    event = stored.event
    team = _team(stored.event)
    if field("do") == "withdraw":
        return Change(roster.without_team(event, team), f"{team.name} withdrew")
    if field("do") == "back":
        return Change(roster.with_team_back(event, team), f"{team.name} came back")
    players = [] if event.is_mixer else read_players(field("players"))
    text = f"{team.name} {'is' if event.is_mixer else 'are'} now {field('name')}" + (
        f": {listing(players)}" if players else ""
    )
    return Change(roster.with_names(event, team, field("name"), players), text)
