"""The list of tournaments, setting a new one up, and the bin."""

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.web.access import Role, author, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.save import form_key, redirect_to
from scorekeeper.web.services import store

from .check_teams import check_page, pasted_list
from .forms import NewEventForm

blueprint = Blueprint("event_setup", __name__, url_prefix="/events")


@blueprint.get("")
@needs(Role.FOLLOWER)
def page() -> str:
    events = store().events.listed()
    if g.role < Role.MEMBER:
        return render_template("tournaments/list.html", events=events)
    binned = store().events.listed(binned=True)
    return render_template("tournaments/list.html", events=events, binned=binned) if events or binned else form()


@blueprint.get("/new")
@needs(Role.MEMBER)
def form(error: str = "") -> str:
    return render_template("tournaments/new.html", form=NewEventForm(), error=error)


@blueprint.post("/new")
@needs(Role.MEMBER)
def create() -> ResponseReturnValue:
    if field("do") == "refresh":
        return form()
    try:
        answers = NewEventForm()
        plan = answers.without_teams()
        if field("do") != "save":
            return check_page(plan, "See the plan")
        event = answers.event(pasted_list(plan).teams)
        return redirect_to("room.page", event_id=store().events.create(event, form_key(), author()))
    except ScorekeeperError as error:
        return form(str(error)), status_of(error)


@blueprint.post("/<event_id>/delete")
@needs(Role.MEMBER)
def delete() -> ResponseReturnValue:
    store().events.set_binned(g.event_id, True)
    return redirect_to("event_setup.page", "The tournament is in the Trash, below. Its games stay in History.")


@blueprint.post("/put-back")
@needs(Role.MEMBER)
def put_back() -> ResponseReturnValue:
    store().events.set_binned(field("id"), False)
    return redirect_to("event_setup.page")
