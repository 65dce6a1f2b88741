"""The two ways to a new group from the front page: its first game, or its first club night, league or tournament."""

import hmac
import logging
from collections.abc import Callable
from zoneinfo import available_timezones

from flask import Blueprint, current_app, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.table import unnamed_seats
from scorekeeper.host.context import host, visitors_address
from scorekeeper.host.cookies import give_first_cookie, set_label
from scorekeeper.host.ids import group_id_from, group_path
from scorekeeper.host.limits import NEW_GROUPS
from scorekeeper.local_time import in_zone
from scorekeeper.store import Store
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


@blueprint.get("/games/new/organizer")
@needs(Role.STRANGER)
def organizer() -> str:
    return render_template("host/organizer.html")


@blueprint.post("/games/new/organizer")
@needs(Role.STRANGER)
def organize() -> ResponseReturnValue:
    form = field("kind") if field("kind") in ("club-night", "new-league") else "new"
    return _new_group(lambda _: f"/events/{form}", unnamed_seats(4))


def _zone() -> str:
    return field("zone") if field("zone") in ZONES else _USUAL_ZONE


def _start_a_group(draft: NewGameForm) -> ResponseReturnValue:
    with in_zone(_zone()):
        game = draft.game()

    def start(store: Store) -> str:
        return f"/games/{store.next_games.start_afresh(game, form_key(), author())}"

    return _new_group(start, game.table.players, _FIRST_HINT)


def _new_group(start: Callable[[Store], str], players: tuple[str, ...], *messages: str) -> ResponseReturnValue:
    """`start` returns the page to go to. The group's id follows from the form, so a resend makes no second one."""
    group_id = group_id_from(host().options.server, _seed("id"))
    owner_link = _seed("owner").hex()[:32]
    if not host().folders.has(group_id):
        host().rates.count(NEW_GROUPS, visitors_address())
        host().folders.make(group_id, GroupRecord(new_token(), owner_link, new_token(), new_token(), _zone(), now()))
        logging.getLogger(__name__).info("Made group %s.", group_id)
    with host().open_groups.using(group_id) as group:
        if not hmac.compare_digest(group.record.owner_link, owner_link):
            raise ScorekeeperError("That didn't go through. Tap it again.")
        response = current_app.make_response(redirect(group_path(group_id) + start(group.store), 303))
        flashes = [("message", message) for message in messages]
        give_first_cookie(response, group, {**cookie_holding(owner_link), "_flashes": flashes})
    set_label(response, group_id, label_for(players))
    session["made"] = group_id
    return response


def _seed(purpose: str) -> bytes:
    """Only this server can work it out, and only for this browser's sending of this form."""
    what = f"{purpose} {session['csrf_token']} {form_key()}"
    return hmac.digest(current_app.config["SECRET_KEY"].encode(), what.encode(), "sha256")
