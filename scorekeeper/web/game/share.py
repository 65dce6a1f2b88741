"""Invite: the links to a game or a tournament, their QR codes, and coming in by one."""

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.store.database.links import KEEP, WATCH, WATCHING
from scorekeeper.store.event_links import SIGN_UP, VOLUNTEER, EventLink
from scorekeeper.tournaments.stages import MOST_TABLES
from scorekeeper.web.access import Role, admit, admit_to_event, needs
from scorekeeper.web.codes import address_for_phones, known_addresses, link_address, qr_code
from scorekeeper.web.errors import how_to_get_a_link, problem, ways_in
from scorekeeper.web.forms.fields import field, number_field
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import entrance, store, stored_event

blueprint = Blueprint("share", __name__)


@blueprint.get("/join/<token>")
@needs(Role.STRANGER)
def join(token: str) -> ResponseReturnValue:
    if link := admit_to_event(token):
        if link.table:
            return redirect_to("room.table", event_id=link.event, number=link.table)
        endpoint = "team_pages.page" if link.team else "sign_up.page" if link.opens == SIGN_UP else "room.page"
        return redirect_to(endpoint, event_id=link.event)
    games = admit(token)
    if games is None:
        return problem(403, "This link no longer works", how_to_get_a_link(), ways_in())
    return redirect_to("game.page", game_id=games[-1]) if games else redirect_to("home.page")


@blueprint.get("/games/<game_id>/share")
@needs(Role.WATCHER)
def share(error: str = "") -> str:
    tokens = store().links.of_game(g.game_id)
    return invite_page({role: tokens[role] for role in ((WATCH, KEEP) if g.role >= Role.KEEPER else (WATCH,))}, error)


@blueprint.post("/games/<game_id>/share")
@needs(Role.MEMBER)
def replace_link() -> ResponseReturnValue:
    if field("role") not in (KEEP, WATCH):
        raise ScorekeeperError("Choose which link to replace.")
    store().links.replace(g.game_id, field("role"))
    return redirect_to("share.share", "The old link no longer opens any game. Here is the new one.", show=field("role"))


@blueprint.get("/events/<event_id>/share")
@needs(Role.WATCHER)
def share_event(error: str = "") -> str:
    link = _link_asked_for() if g.role >= Role.MEMBER else EventLink(g.event_id, str(WATCHING))
    token = store().event_links.token(g.event_id, link.opens)
    return invite_page({"room" if link.opens == str(WATCHING) else link.kind: token}, error, link=link)


@blueprint.post("/events/<event_id>/share")
@needs(Role.MEMBER)
def replace_event_link() -> ResponseReturnValue:
    link = _link_asked_for()
    store().event_links.replace(g.event_id, link.opens)
    advice = "Print this table's card again." if link.table else "Here is the new one."
    return redirect_to("share.share_event", f"The old link no longer works. {advice}", table=link.opens)


def _link_asked_for() -> EventLink:
    link = EventLink(g.event_id, field("table"))
    event = stored_event().event
    if link.opens == VOLUNTEER or (not event.is_mixer and (link.opens == SIGN_UP or link.team in event.by_key)):
        return link
    return EventLink(g.event_id, str(number_field("table", range(WATCHING, MOST_TABLES + 1), default=WATCHING)))


def invite_endpoint() -> str:
    return "share.share" if g.get("game_id") else "share.share_event" if "event" in g else "phones.page"


def invite_page(tokens: dict[str, str], error: str, **more: object) -> str:
    has_switch = entrance().switch is not None
    is_on = entrance().addresses.needs_links
    if not is_on or (has_switch and g.role >= Role.MEMBER and not known_addresses()):
        return render_template("phones_out.html", has_switch=has_switch, has_moved=is_on, error=error)
    urls = {role: link_address(token) for role, token in tokens.items()}
    return render_template(
        "share.html",
        endpoint=invite_endpoint(),
        urls=urls,
        qr_code=qr_code,
        shown=field("show") if field("show") in urls else next(iter(urls)),
        addresses=known_addresses(),
        address=address_for_phones(),
        has_switch=has_switch,
        error=error,
        **more,
    )
