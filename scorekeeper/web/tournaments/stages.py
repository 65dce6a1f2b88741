"""Changing, adding or dropping one stage of a tournament, with its rules."""

import time

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.rulebook.sentences import rules_in_a_line
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments import clock, plans
from scorekeeper.tournaments.reports.rounds import stage_name
from scorekeeper.tournaments.stages import MOST_STAGES
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field
from scorekeeper.web.services import stored_event

from .changes import act
from .forms import StageForm

blueprint = Blueprint("stages", __name__, url_prefix="/events/<event_id>/stages/<int:number>")


@blueprint.get("")
@needs(Role.MEMBER)
def page(number: int, error: str = "") -> str:
    event = stored_event().event
    if not 1 <= number <= min(MOST_STAGES, len(event.stages) + 1):
        abort(404)
    return render_template(
        "tournaments/stage.html", event=event, number=number, form=StageForm(event, number - 1), error=error
    )


@blueprint.post("")
@needs(Role.MEMBER)
def change(number: int) -> ResponseReturnValue:
    def changed(stored: StoredEvent) -> Change:
        if field("do") == "drop":
            return Change(plans.without_stage(stored.event, number - 1), f"Stage {number} was removed")
        stage = StageForm(stored.event, number - 1).stage()
        event = stored.event
        if event.has_started and number - 1 == event.current and stage.until != event.stage.until:
            clock.check_stop_hour(stage, time.time())
        text = f"Stage {number}: {stage_name(stage)}. {rules_in_a_line(stage.table).removesuffix('.')}"
        return Change(plans.with_stage(stored.event, number - 1, stage), text)

    if field("do") not in ("save", "drop") or not 1 <= number <= len(stored_event().event.stages) + 1:
        return page(number)
    return act(changed, lambda error: page(number, error))
