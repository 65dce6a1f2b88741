"""Not losing a group: the owner's recovery link, and the code that adds a device."""

from flask import Blueprint, Response, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.host.context import group
from scorekeeper.host.ids import CODE_MINUTES, code_to_type, codes_of
from scorekeeper.printing.documents import Document
from scorekeeper.store.database.links import new_token
from scorekeeper.web.access import Role, admit, held_group_link, needs
from scorekeeper.web.codes import address_for_phones, link_address, qr_code
from scorekeeper.web.downloads import pdf_of
from scorekeeper.web.routes import with_or_without_game
from scorekeeper.web.save import redirect_to

from .door import group_title

blueprint = Blueprint("recovery", __name__)


@blueprint.app_template_global()
def should_offer_recovery() -> bool:
    """To the owner, from the first finished game or tournament until they say that the link is saved."""
    if group().record.has_saved_link or held_group_link()[0] != Role.OWNER:
        return False
    return group().store.listings.has_a_finished_game() or bool(group().store.events.listed())


@with_or_without_game(blueprint, "/group/recovery")
@needs(Role.OWNER)
def page() -> str:
    return render_template("host/recovery.html", url=link_address(group().record.owner_link), **_code())


@blueprint.get("/group/recovery.pdf")
@needs(Role.OWNER)
def card() -> Response:
    url = link_address(group().record.owner_link)
    return pdf_of(Document("recovery", {"name": group_title(), "url": url, "code": qr_code(url)}), "recovery-link")


@with_or_without_game(blueprint, "/group/recovery/saved", ["POST"])
@needs(Role.OWNER)
def saved() -> ResponseReturnValue:
    group().change(has_saved_link=True)
    came_from = "game.page" if g.get("game_id") else "home.page"
    return redirect_to(came_from, "Good. Your recovery link stays under Group, if you need it again.")


@blueprint.post("/group/recovery/replace")
@needs(Role.OWNER)
def replace_link() -> ResponseReturnValue:
    group().change(owner_link=new_token(), has_saved_link=False)
    admit(group().record.owner_link)
    return redirect_to("recovery.page", "The old link no longer works, and your other devices are out. Save this one.")


@blueprint.get("/group/device")
@needs(Role.MEMBER)
def device() -> str:
    return render_template("host/device.html", **_code())


def _code() -> dict[str, object]:
    """It stands for the link that this browser came by, so the other device gets the same role."""
    code = codes_of(held_group_link()[1])[0]
    return {
        "code": code_to_type(group().id, code),
        "code_picture": qr_code(f"{address_for_phones()}{request.script_root}/code/{code}"),
        "minutes": CODE_MINUTES,
    }
