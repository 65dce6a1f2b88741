"""The way into a group: by a link or a code, and what is said when it is missing, damaged or deleted."""

import hmac
import logging
import re

from flask import Blueprint, Flask, Response, g, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.rules.table import unnamed_seats
from scorekeeper.engine.words import listing
from scorekeeper.host.context import NOT_OPENED, group, group_or_none, host, visitors_address
from scorekeeper.host.cookies import DELETED, labels, remove_label, set_label
from scorekeeper.host.folders import NoSuchGroup
from scorekeeper.host.group import last_moment_to_restore
from scorekeeper.host.ids import codes_of, group_id_in
from scorekeeper.host.limits import WRONG_LINKS
from scorekeeper.local_time import local
from scorekeeper.store.errors import DamagedDatabase
from scorekeeper.web.access import Role, admit, held_event_links, held_group_link, held_tokens, needs, working_tokens
from scorekeeper.web.errors import problem
from scorekeeper.web.forms.fields import field
from scorekeeper.web.hosting import Busy
from scorekeeper.web.live import wants_stream
from scorekeeper.web.save import redirect_to

blueprint = Blueprint("door", __name__)
_UNNAMED = "Spades group"
_WAYS_IN = "share.join", "door.enter_code"
_WHILE_DELETED = (*_WAYS_IN, "door.welcome", "group.bring_back")
_FRONT_PAGE = {"Go to the front page": "/"}


def install(app: Flask) -> None:
    # Ahead of the access check, which would read the group.
    app.before_request_funcs[None].insert(0, _check_the_group)
    app.after_request(_after_a_way_in)
    app.after_request(_keep_the_label)
    app.register_error_handler(DamagedDatabase, _why_it_did_not_open)
    app.jinja_env.globals["group"] = group_or_none


@blueprint.get("/code/<code>")
@needs(Role.STRANGER)
def enter_code(code: str) -> ResponseReturnValue:
    for token in group().group_links().values():
        if any(hmac.compare_digest(code.encode(), each.encode()) for each in codes_of(token)):
            admit(token)
            return redirect_to("home.page")
    advice = "It was mistyped, or it's too old. Get a new one on the other device, under Add a device."
    return problem(403, "That code doesn't work", advice, {"Type it again": "/?code"})


@blueprint.get("/welcome")
@needs(Role.STRANGER)
def welcome() -> ResponseReturnValue:
    """Where every link lands first. A chat's preview is made from this page, so it says nothing of the group."""
    is_ours = re.fullmatch(re.escape(request.script_root) + r"(/[\w-]*)+", field("to"), re.ASCII)
    onward = field("to") if is_ours else url_for("home.page")
    return render_template("host/welcome.html", onward=onward), {"Refresh": f"0; url={onward}"}


def _check_the_group() -> ResponseReturnValue | None:
    if request.endpoint == "static":
        return None
    if request.endpoint in _WAYS_IN:
        host().rates.check(WRONG_LINKS, visitors_address(), _guessed_at())
    if group_or_none() is None:
        return _why_it_did_not_open(request.environ.get(NOT_OPENED, NoSuchGroup()))
    if group().record.deleted and request.endpoint not in _WHILE_DELETED:
        return _deleted()
    return None


def _guessed_at() -> str:
    """Wrong links count for each group apart, so that a stranger on the same carrier shuts nobody out."""
    return group().id if group_or_none() else ""


def _why_it_did_not_open(error: Exception) -> ResponseReturnValue:
    if isinstance(error, NoSuchGroup):
        g.is_gone = True
        return problem(404, "No such group", "The link is cut short, or the group was deleted.", _FRONT_PAGE)
    if isinstance(error, Busy):
        return problem(503, "Just a moment", str(error))
    logging.getLogger(__name__).error("Group %s did not open: %s.", _id_in_the_address(), type(error).__name__)
    advice = "Nothing in it has been changed. Tell whoever runs this site, who can bring it back from a copy."
    return problem(503, "This group can't be opened", advice, _FRONT_PAGE)


def _deleted() -> ResponseReturnValue:
    is_a_page = request.accept_mimetypes.best != "application/json" and not wants_stream()
    if is_a_page and held_group_link()[0] == Role.OWNER:
        last_day = local(last_moment_to_restore(group().record.deleted)).date()
        return render_template("host/deleted.html", last_day=last_day), 410
    return problem(410, "This group was deleted", "Its owner has a few weeks to bring it back.", _FRONT_PAGE)


def _after_a_way_in(response: Response) -> Response:
    if request.endpoint not in _WAYS_IN:
        return response
    if response.status_code in (403, 404):
        host().rates.note(WRONG_LINKS, visitors_address(), _guessed_at())
    if response.location:
        response.location = url_for("door.welcome", to=response.location)
    return response


def _keep_the_label(response: Response) -> Response:
    """Keeps the front page's list in step, as people open the group's pages."""
    group_id = _id_in_the_address()
    is_a_visit = request.method == "GET" and not request.headers.get("X-Background")
    if g.get("is_gone") or (response.status_code == 403 and group_or_none() and not working_tokens()):
        remove_label(response, group_id)
    elif response.status_code == 410 and group_id in labels():
        set_label(response, group_id, DELETED + labels()[group_id].removeprefix(DELETED))
    elif is_a_visit and response.status_code == 200 and request.endpoint in ("home.page", "game.page", "room.page"):
        label = group_title()
        if request.endpoint == "home.page" or label != labels().get(group().id):
            set_label(response, group().id, label)
            session.modified = True  # Starts the cookie's 400 days again.
    return response


@blueprint.app_template_global()
def group_title() -> str:
    """Its name, or else who played first. A guest is told nothing of a game that their link does not open."""
    if group().record.name:
        return group().record.name
    listings = group().store.listings
    if held_group_link()[0] >= Role.FOLLOWER:
        first = listings.first()
    else:
        games = [game for token in held_tokens() for game in group().store.links.games(token)]
        first = next(iter(listings.with_ids(games[:1])), None)
    if first:
        return label_for(tuple(first.players))
    held = {link.event for link in held_event_links()}
    sees_all = held_group_link()[0] >= Role.FOLLOWER
    events = [event for event in group().store.events.listed() if sees_all or event.id in held]
    return events[-1].title if events else _UNNAMED


def label_for(players: tuple[str, ...]) -> str:
    return _UNNAMED if players == unnamed_seats(len(players)) else listing(players)


def _id_in_the_address() -> str:
    return group_id_in(request.script_root) or ""
