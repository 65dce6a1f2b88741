"""A season's table, its settings, and which season a night counts for."""

from dataclasses import replace

from flask import Blueprint, Response, abort, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.formats.summaries import stem_of
from scorekeeper.printing import events
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.tournaments.events import Change
from scorekeeper.store.tournaments.seasons import ClubNight, in_season
from scorekeeper.tournaments.seasons import Season, SeasonLine, season_table
from scorekeeper.tournaments.stages import EventError
from scorekeeper.web.access import Role, author, needs
from scorekeeper.web.downloads import pdf_of
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import store, stored_event

from . import room
from .changes import act
from .club_form import SeasonForm

blueprint = Blueprint("seasons", __name__)


def _found() -> tuple[Season, list[ClubNight]]:
    """Under a night's address it is that night's season, so whoever may watch the night may see it."""
    name = field("name")
    if g.named_event:
        name = (stored_event().event.season or abort(404)).name
    nights = store().seasons.nights_of(name)
    if not nights or nights[-1].summary.season is None:
        abort(404)
    return nights[-1].summary.season, nights


def _lines(season: Season, nights: list[ClubNight]) -> list[SeasonLine]:
    return season_table(season, [night.summary.finishes for night in nights])


@blueprint.get("/season")
@needs(Role.FOLLOWER)
def page(error: str = "") -> str:
    season, nights = _found()
    # Ending a season is another form, which has none of these fields.
    form = SeasonForm(season, formdata=None) if field("do") else SeasonForm(season)
    lines = _lines(season, nights)
    return render_template("tournaments/season.html", season=season, nights=nights, lines=lines, form=form, error=error)


@blueprint.get("/events/<event_id>/season")
@needs(Role.WATCHER)
def of_a_night() -> str:
    return page()


@blueprint.get("/season.pdf")
@needs(Role.FOLLOWER)
def pdf() -> Response:
    season, nights = _found()
    document = events.season(season, [night.day for night in nights], _lines(season, nights))
    return pdf_of(document, stem_of(season.name, nights[-1].day))


@blueprint.post("/season")
@needs(Role.MEMBER)
def change() -> ResponseReturnValue:
    old, _ = _found()
    try:
        if field("do") in ("end", "reopen"):
            season = replace(old, is_over=field("do") == "end", next=field("next"))
        else:
            season = replace(SeasonForm(old).typed_season(), is_over=old.is_over, next=old.next)
        store().seasons.change(old.name, season, author())
    except ScorekeeperError as error:
        return page(str(error)), status_of(error)
    return redirect_to("seasons.page", name=season.name)


@blueprint.post("/events/<event_id>/season")
@needs(Role.MEMBER)
def choose() -> ResponseReturnValue:
    def chosen(stored: StoredEvent) -> Change:
        if not stored.event.is_mixer:
            raise EventError("Only a club night counts for a season.")
        name = field("season")
        return in_season((store().seasons.named(name) or Season(name)) if name else None, stored)

    return act(chosen, room.page)
