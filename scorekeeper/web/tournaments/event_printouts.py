"""A tournament on its way out: PDFs, a picture and its record."""

from flask import Blueprint, Response, abort, g, render_template, request

from scorekeeper.formats.summaries import stem_of
from scorekeeper.printing import events
from scorekeeper.printing.documents import Document
from scorekeeper.tournaments.advance import playable
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.reports.rotation import rotation, tally_cards
from scorekeeper.web.access import Role, needs
from scorekeeper.web.codes import link_address, qr_code
from scorekeeper.web.downloads import download, pdf_of
from scorekeeper.web.services import entrance, services, store, stored_event

from .room_view import room_of, watch_code

blueprint = Blueprint("event_printouts", __name__, url_prefix="/events/<event_id>")


def _stem() -> str:
    event = stored_event().event
    return stem_of(event.title, event.date)


def event_pdf(document: Document, what: str) -> Response:
    return pdf_of(document, f"{_stem()}-{what}")


@blueprint.get("/table-cards.pdf")
@needs(Role.MEMBER)
def table_cards() -> Response:
    event = stored_event().event
    codes = {}
    if entrance().addresses.needs_links:
        tokens = store().event_links.of_event(g.event_id)
        codes = {number: qr_code(link_address(tokens[number])) for number in range(1, event.tables + 1)}
    return event_pdf(events.table_cards(event, codes, needs_wifi=not services().edition.is_hosted), "table-cards")


@blueprint.get("/who-plays-where.pdf")
@needs(Role.MEMBER)
def wall_sheet() -> Response:
    return event_pdf(events.wall_sheet(stored_event().event, watch_code()), "who-plays-where")


@blueprint.get("/rule-card.pdf")
@needs(Role.WATCHER)
def rule_card() -> Response:
    return event_pdf(events.rule_card(stored_event().event), "rules")


@blueprint.get("/slips.pdf")
@needs(Role.MEMBER)
def slips() -> Response:
    event = stored_event().event
    matches = sorted(playable(event), key=lambda match: (not match.table, match.table or 0))
    return event_pdf(events.slips(event, [] if "blank" in request.args else matches), "slips")


def _started_mixer() -> Event:
    event = stored_event().event
    return event if event.is_mixer and event.has_started else abort(404)


@blueprint.get("/rotation.pdf")
@needs(Role.WATCHER)
def rotation_chart() -> Response:
    event = _started_mixer()
    return event_pdf(events.rotation_chart(event, services().searcher.call(rotation, event)), "rotation")


@blueprint.get("/tally-cards.pdf")
@needs(Role.MEMBER)
def tallies() -> Response:
    event = _started_mixer()
    return event_pdf(events.tally_cards(event, services().searcher.call(tally_cards, event)), "tally-cards")


@blueprint.get("/schedule.pdf")
@needs(Role.WATCHER)
def schedule() -> Response:
    return event_pdf(events.league_schedule(stored_event().event), "schedule")


@blueprint.get("/bracket.pdf")
@needs(Role.WATCHER)
def bracket() -> Response:
    stage = room_of(stored_event()).bracket_stage
    return event_pdf(events.bracket(stored_event().event, abort(404) if stage is None else stage), "bracket")


@blueprint.get("/results.pdf")
@needs(Role.WATCHER)
def results() -> Response:
    return event_pdf(events.results(stored_event().event), "results")


@blueprint.get("/picture")
@needs(Role.WATCHER)
def picture() -> str:
    stored = stored_event()
    return render_template("pictures/standings.html", event=stored.event, leaders=room_of(stored).leaders)


@blueprint.get("/record.event")
@needs(Role.WATCHER)
def record() -> Response:
    return download(store().events.record_of(g.event_id).encode(), f"{_stem()}.event", "text/plain")
