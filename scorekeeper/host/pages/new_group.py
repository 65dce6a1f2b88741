"""New game, on the front page. It is a group's own form, and only Start the game makes the group."""

import hmac
import logging
from zoneinfo import available_timezones

from flask import Blueprint, current_app, redirect, request, session
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.host.context import host, visitors_address
from scorekeeper.host.cookies import give_first_cookie, set_label
from scorekeeper.host.ids import group_id_from, group_path
from scorekeeper.host.limits import NEW_GROUPS
from scorekeeper.local_time import in_zone
from scorekeeper.store.database.links import new_token
from scorekeeper.store.entries import now
from scorekeeper.store.group import GroupRecord
from scorekeeper.web.access import Role, author, cookie_holding, needs
from scorekeeper.web.errors import problem
from scorekeeper.web.forms.fields import field
from scorekeeper.web.save import form_key
from scorekeeper.web.setup import new_game
from scorekeeper.web.setup.forms import NewGameForm

from .door import label_for

# Under that name, the form's template posts here.
blueprint = Blueprint(new_game.blueprint.name, __name__)
ZONES = frozenset(available_timezones())
_FIRST_HINT = "For the score on every phone: Menu > Invite."
_USUAL_ZONE = "America/New_York"
"""For a browser that does not say."""


@blueprint.before_request
def _check_sign_up() -> ResponseReturnValue | None:
    if host().folders.is_sign_up_open:
        return None
    return problem(403, "No new groups for now", "Groups that are already here can play on, and invite you.")


@blueprint.get("/games/new")
@needs(Role.STRANGER)
def form() -> ResponseReturnValue:
    # Back from a group's first game leads to that group's form, and not to a second group.
    if "back" in request.args and "made" in session:
        return redirect(f"{group_path(session['made'])}/games/new?back=1", 303)
    return new_game.form()


@blueprint.post("/games/new")
@needs(Role.STRANGER)
def submit() -> ResponseReturnValue:
    return new_game.answer_the_form(_start_a_group)


def _start_a_group(draft: NewGameForm) -> ResponseReturnValue:
    """The group's id and its owner's link follow from the form, so sending that twice makes one group."""
    zone = field("zone") if field("zone") in ZONES else _USUAL_ZONE
    with in_zone(zone):
        game = draft.game()
    group_id = group_id_from(host().options.server, _seed("id"))
    owner_link = _seed("owner").hex()[:32]
    if not host().folders.has(group_id):
        host().rates.count(NEW_GROUPS, visitors_address())
        host().folders.make(group_id, GroupRecord(new_token(), owner_link, new_token(), new_token(), zone, now()))
        logging.getLogger(__name__).info("Made group %s.", group_id)
    with host().open_groups.using(group_id) as group:
        if not hmac.compare_digest(group.record.owner_link, owner_link):
            raise ScorekeeperError("That didn't go through. Tap Start the game again.")
        game_id = group.store.next_games.start_afresh(game, form_key(), author())
        response = current_app.make_response(redirect(f"{group_path(group_id)}/games/{game_id}", 303))
        give_first_cookie(response, group, {**cookie_holding(owner_link), "_flashes": [("message", _FIRST_HINT)]})
    set_label(response, group_id, label_for(game.table.players))
    session["made"] = group_id
    return response


def _seed(purpose: str) -> bytes:
    """Only this server can work it out, and only for this browser's sending of this form."""
    what = f"{purpose} {session['csrf_token']} {form_key()}"
    return hmac.digest(current_app.config["SECRET_KEY"].encode(), what.encode(), "sha256")
