"""Handing out a tournament's printed codes: one for each team, and the one to sign up by."""

from flask import Blueprint, Response, g, render_template
from markupsafe import Markup

from scorekeeper.printing import events
from scorekeeper.store.event_links import SIGN_UP, for_team
from scorekeeper.web.access import Role, needs
from scorekeeper.web.codes import link_address, qr_code
from scorekeeper.web.services import entrance, services, store, stored_event

from .event_printouts import event_pdf

blueprint = Blueprint("team_links", __name__, url_prefix="/events/<event_id>")


def _code(opens: str) -> Markup:
    return qr_code(link_address(store().event_links.token(g.event_id, opens)))


@blueprint.get("/team-links")
@needs(Role.MEMBER)
def page() -> str:
    return render_template(
        "tournaments/team_links.html",
        event=stored_event().event,
        for_team=for_team,
        are_phones_in=entrance().addresses.needs_links,
    )


@blueprint.get("/team-cards.pdf")
@needs(Role.MEMBER)
def cards() -> Response:
    event = stored_event().event
    codes = {team.key: _code(for_team(team.key)) for team in event.teams}
    return event_pdf(events.team_cards(event, codes, needs_wifi=not services().edition.is_hosted), "team-cards")


@blueprint.get("/sign-up.pdf")
@needs(Role.MEMBER)
def poster() -> Response:
    document = events.sign_up_poster(stored_event().event, _code(SIGN_UP), needs_wifi=not services().edition.is_hosted)
    return event_pdf(document, "sign-up")
