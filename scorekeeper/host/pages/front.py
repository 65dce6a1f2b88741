"""The front page, which belongs to no group."""

import re

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.host.context import host
from scorekeeper.host.cookies import DELETED, labels
from scorekeeper.host.expiry import DAYS_FOR_A_FIRST_HAND
from scorekeeper.host.group import DAYS_TO_RESTORE
from scorekeeper.host.ids import GROUP_ID, group_path, read_typed_code
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field

blueprint = Blueprint("front", __name__)
blueprint.add_app_template_global(labels)
blueprint.add_app_template_global(group_path)


@blueprint.get("/")
@needs(Role.STRANGER)
def page(wrong_code: str = "") -> str:
    is_open = host().folders.is_sign_up_open
    return render_template("host/front.html", is_open=is_open, wrong_code=wrong_code, deleted=DELETED)


@blueprint.get("/code")
@needs(Role.STRANGER)
def code() -> ResponseReturnValue:
    """Takes a link too, since an iPhone never opens one in an app on its home screen."""
    if link := re.search(rf"/g/{GROUP_ID}/(join|code)/[\w-]+", field("code"), re.ASCII):
        return redirect(link[0], 303)
    if typed := read_typed_code(field("code")):
        group_id, secret = typed
        return redirect(f"{group_path(group_id)}/code/{secret}", 303)
    return page(field("code") or " "), 422


@blueprint.get("/privacy")
@needs(Role.STRANGER)
def privacy() -> str:
    return render_template(
        "host/privacy.html",
        days_to_restore=DAYS_TO_RESTORE,
        days_for_a_first_hand=DAYS_FOR_A_FIRST_HAND,
        keep_idle_days=host().options.keep_idle_days,
    )
