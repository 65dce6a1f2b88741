"""The list of tournaments, setting a new one up, and the bin."""

from collections.abc import Callable

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.web.access import Role, author, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.save import form_key, redirect_to
from scorekeeper.web.services import store, stored_event

from .check_teams import check_page, pasted_list
from .setup_forms import NewEventForm, NewLeagueForm

blueprint = Blueprint("event_setup", __name__, url_prefix="/events")


@blueprint.get("")
@needs(Role.FOLLOWER)
def page() -> str:
    events = store().events.listed()
    binned = store().events.listed(binned=True) if g.role >= Role.MEMBER else []
    if g.role >= Role.MEMBER and not (events or binned):
        return form()
    return render_template("tournaments/list.html", events=events, binned=binned, seasons=store().seasons.listed())


@blueprint.get("/new")
@needs(Role.MEMBER)
def form(error: str = "", answers: NewEventForm | None = None) -> str:
    return render_template("tournaments/new.html", form=answers or NewEventForm(), error=error)


@blueprint.get("/new-league")
@needs(Role.MEMBER)
def league_form(error: str = "") -> str:
    return render_template("tournaments/new_league.html", form=NewLeagueForm(), error=error)


@blueprint.post("/new-league")
@needs(Role.MEMBER)
def create_league() -> ResponseReturnValue:
    return _set_up(NewLeagueForm(), league_form)


@blueprint.post("/new")
@needs(Role.MEMBER)
def create() -> ResponseReturnValue:
    answers = NewEventForm()
    if field("do") != "suggest":
        return _set_up(answers, form)
    try:
        answers.suggest()
    except ScorekeeperError as error:
        return form(str(error)), status_of(error)
    return form(answers=answers)


def _set_up(answers: NewEventForm | NewLeagueForm, again: Callable[[str], str]) -> ResponseReturnValue:
    if field("do") == "refresh":
        return again("")
    try:
        plan = answers.without_teams()
        has_nothing_to_check = plan.is_signing_up and not answers.teams.lines
        if field("do") != "save" and not has_nothing_to_check:
            return check_page(plan, "See the plan")
        event = answers.event(pasted_list(plan).teams)
        return redirect_to("room.page", event_id=store().events.create(event, form_key(), author()))
    except ScorekeeperError as error:
        return again(str(error)), status_of(error)


@blueprint.post("/<event_id>/delete")
@needs(Role.MEMBER)
def delete() -> ResponseReturnValue:
    store().events.set_binned(g.event_id, True)
    return redirect_to(
        "event_setup.page", f"The {stored_event().event.noun} is in the Trash, below. Its games stay in History."
    )


@blueprint.post("/put-back")
@needs(Role.MEMBER)
def put_back() -> ResponseReturnValue:
    store().events.set_binned(field("id"), False)
    return redirect_to("event_setup.page")
