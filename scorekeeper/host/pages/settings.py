"""A group as a whole: its name and time zone, its links for others, and deleting it."""

import logging

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.table import LONGEST_NAME, check_text
from scorekeeper.host.context import group
from scorekeeper.host.group import DAYS_TO_RESTORE
from scorekeeper.store.database.links import new_token
from scorekeeper.store.entries import now
from scorekeeper.web.access import Role, needs
from scorekeeper.web.codes import link_address, qr_code
from scorekeeper.web.forms.fields import field
from scorekeeper.web.routes import with_or_without_game
from scorekeeper.web.save import redirect_to

from .new_group import ZONES

blueprint = Blueprint("group", __name__)
_AMERICAN_ZONES = {
    "America/New_York": "Eastern",
    "America/Chicago": "Central",
    "America/Denver": "Mountain",
    "America/Phoenix": "Arizona",
    "America/Los_Angeles": "Pacific",
    "America/Anchorage": "Alaska",
    "Pacific/Honolulu": "Hawaii",
}
_INVITATIONS = "member", "watch"


@blueprint.get("/group")
@needs(Role.MEMBER)
def page(error: str = "") -> str:
    others = sorted(zone for zone in ZONES - set(_AMERICAN_ZONES) if "/" in zone or zone == group().record.zone)
    zones = [*_AMERICAN_ZONES.items(), *((zone, zone.replace("_", " ")) for zone in others)]
    return render_template("host/group.html", zones=zones, longest=LONGEST_NAME, days=DAYS_TO_RESTORE, error=error)


@blueprint.post("/group")
@needs(Role.MEMBER)
def change() -> ResponseReturnValue:
    name = field("name")
    try:
        check_text(name, "A group's name", LONGEST_NAME, "name")
    except ScorekeeperError as error:
        return page(str(error)), 422
    group().change(name=name, zone=field("zone") if field("zone") in ZONES else group().record.zone)
    return redirect_to("home.page", "Saved.")


@with_or_without_game(blueprint, "/group/invite")
@needs(Role.MEMBER)
def invite() -> str:
    links = group().group_links()
    return render_template(
        "host/invite.html",
        urls={role: link_address(links[role]) for role in _INVITATIONS},
        shown=field("show") if field("show") in _INVITATIONS else "member",
        qr_code=qr_code,
    )


@with_or_without_game(blueprint, "/group/invite", ["POST"])
@needs(Role.OWNER)
def replace_link() -> ResponseReturnValue:
    role = field("role")
    if role not in _INVITATIONS:
        raise ScorekeeperError("Choose which link to replace.")
    group().change(**{f"{role}_link": new_token()})
    message = "Here is the new link. Everybody who used the old one is out. Your other links still work."
    return redirect_to("group.invite", message, show=role)


@with_or_without_game(blueprint, "/group/shut-everybody-out", ["POST"])
@needs(Role.OWNER)
def shut_everybody_out() -> ResponseReturnValue:
    group().store.links.replace_all()
    group().change(member_link=new_token(), watch_link=new_token())
    return redirect_to("group.invite", "Only you are in now. Send this new link to the friends you want back.")


@blueprint.post("/group/delete")
@needs(Role.OWNER)
def delete() -> ResponseReturnValue:
    group().change(deleted=now())
    logging.getLogger(__name__).info("The owner deleted group %s.", group().id)
    return redirect_to("home.page")


@blueprint.post("/group/bring-back")
@needs(Role.OWNER)
def bring_back() -> ResponseReturnValue:
    group().change(deleted="")
    return redirect_to("home.page", "The group is back, and its links work again.")
