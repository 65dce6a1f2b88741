"""What only a laptop's Invite has: the switch that lets phones in, and the host's own link."""

from flask import Blueprint, g
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.web.access import Role, admit, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.routes import with_or_without_game
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import entrance, services, store

from .share import invite_endpoint, invite_page, share, share_event

blueprint = Blueprint("phones", __name__)


@blueprint.get("/phones")
@needs(Role.OWNER)
def page(error: str = "") -> str:
    return invite_page({"host": services().host_token}, error, latest=store().listings.newest())


@blueprint.post("/phones")
@needs(Role.OWNER)
def replace_host_link() -> ResponseReturnValue:
    services().replace_host_token()
    admit(services().host_token)
    return redirect_to("phones.page", "The old host link no longer works. This browser has the new one.", show="host")


@blueprint.post("/events/<event_id>/phones/switch")
@with_or_without_game(blueprint, "/phones/switch", ["POST"])
@needs(Role.OWNER)
def switch() -> ResponseReturnValue:
    try:
        return redirect_to(invite_endpoint(), _turn(field("to")))
    except ScorekeeperError as error:
        return (share if g.get("game_id") else share_event if "event" in g else page)(str(error)), status_of(error)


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
