"""Invite: the switch that lets phones in, the links and their QR codes."""

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.store.database.links import KEEP, WATCH, WATCHING
from scorekeeper.store.links import link_path
from scorekeeper.tournaments.stages import MOST_TABLES
from scorekeeper.web.access import Role, admit, admit_to_event, needs
from scorekeeper.web.codes import address_for_phones, known_addresses, qr_code
from scorekeeper.web.errors import NEEDS_A_LINK, problem, status_of
from scorekeeper.web.forms.fields import field, number_field
from scorekeeper.web.routes import with_or_without_game
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import entrance, services, store

blueprint = Blueprint("share", __name__)


@blueprint.get("/join/<token>")
@needs(Role.STRANGER)
def join(token: str) -> ResponseReturnValue:
    if link := admit_to_event(token):
        if link.table == WATCHING:
            return redirect_to("room.page", event_id=link.event)
        return redirect_to("room.table", event_id=link.event, number=link.table)
    games = admit(token)
    if games is None:
        return problem(403, "This link no longer works", NEEDS_A_LINK)
    return redirect_to("game.page", game_id=games[-1]) if games else redirect_to("home.page")


@blueprint.get("/games/<game_id>/share")
@needs(Role.WATCHER)
def share(error: str = "") -> str:
    tokens = store().links.of_game(g.game_id)
    return _page({role: tokens[role] for role in ((WATCH, KEEP) if g.role >= Role.KEEPER else (WATCH,))}, error)


@blueprint.post("/games/<game_id>/share")
@needs(Role.HOST)
def replace_link() -> ResponseReturnValue:
    if field("role") not in (KEEP, WATCH):
        raise ScorekeeperError("Choose which link to replace.")
    store().links.replace(g.game_id, field("role"))
    return redirect_to("share.share", "The old link no longer opens any game. Here is the new one.", show=field("role"))


@blueprint.get("/events/<event_id>/share")
@needs(Role.WATCHER)
def share_event(error: str = "") -> str:
    table = _table_asked_for() if g.role == Role.HOST else WATCHING
    return _page({"table" if table else "room": store().event_links.of_event(g.event_id)[table]}, error, table=table)


@blueprint.post("/events/<event_id>/share")
@needs(Role.HOST)
def replace_event_link() -> ResponseReturnValue:
    store().event_links.replace(g.event_id, table := _table_asked_for())
    advice = "Print this table's card again." if table else "Here is the new one."
    return redirect_to("share.share_event", f"The old link no longer works. {advice}", table=table)


def _table_asked_for() -> int:
    return number_field("table", range(WATCHING, MOST_TABLES + 1), default=WATCHING)


@blueprint.get("/phones")
@needs(Role.HOST)
def phones(error: str = "") -> str:
    return _page({"host": services().host_token}, error, latest=store().listings.newest())


@blueprint.post("/phones")
@needs(Role.HOST)
def replace_host_link() -> ResponseReturnValue:
    services().replace_host_token()
    admit(services().host_token)
    return redirect_to("share.phones", "The old host link no longer works. This browser has the new one.", show="host")


@blueprint.post("/events/<event_id>/phones/switch")
@with_or_without_game(blueprint, "/phones/switch", ["POST"])
@needs(Role.HOST)
def switch() -> ResponseReturnValue:
    try:
        return redirect_to(_endpoint(), _turn(field("to")))
    except ScorekeeperError as error:
        return (share if g.get("game_id") else share_event if "event" in g else phones)(str(error)), status_of(error)


def _endpoint() -> str:
    return "share.share" if g.get("game_id") else "share.share_event" if "event" in g else "share.phones"


def _turn(to: str) -> str:
    phone_switch = entrance().switch
    if phone_switch is None:
        raise ScorekeeperError("That cannot be switched from here.")
    if to == "off":
        phone_switch.turn_off()
        return "Phones are shut out. Their links will work again when you let them back in."
    if to != "on":
        raise ScorekeeperError("Choose whether to let phones in.")
    # Everybody is about to need a link, this browser too.
    admit(services().host_token)
    phone_switch.turn_on()
    return "Phones can now join."


def _page(tokens: dict[str, str], error: str, **more: object) -> str:
    has_switch = entrance().switch is not None
    is_on = entrance().addresses.needs_links
    if not is_on or (has_switch and g.role == Role.HOST and not known_addresses()):
        return render_template("phones_out.html", has_switch=has_switch, has_moved=is_on, error=error)
    urls = {role: address_for_phones() + link_path(token) for role, token in tokens.items()}
    return render_template(
        "share.html",
        endpoint=_endpoint(),
        urls=urls,
        codes={role: qr_code(url) for role, url in urls.items()},
        shown=field("show") if field("show") in urls else next(iter(urls)),
        addresses=known_addresses(),
        address=address_for_phones(),
        has_switch=has_switch,
        error=error,
        **more,
    )
