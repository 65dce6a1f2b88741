"""A club night: starting one, and the people who come, go or are kept together or apart while it runs."""

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import alphabetical, listing
from scorekeeper.local_time import local_today
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments import clock, comings_and_goings, plans, roster, swaps
from scorekeeper.tournaments.comings_and_goings import drawn_again, may_draw_again, rounds_drawn, this_round
from scorekeeper.tournaments.event import Event, Team
from scorekeeper.tournaments.match import Match
from scorekeeper.tournaments.stages import EventError
from scorekeeper.web.access import Role, author, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.matches import whereabouts_in
from scorekeeper.web.save import form_key, redirect_to
from scorekeeper.web.services import store, stored_event

from .changes import Option, Proposal, act, just_done, under_way
from .club_form import ClubNightForm
from .typed_scores import at_the_table

blueprint = Blueprint("club_nights", __name__, url_prefix="/events")
_MOST_FROM_OTHER_GAMES = 24


def _form() -> ClubNightForm:
    """`like` in the address names the season whose last night it starts from."""
    seasons = store().seasons
    nights = seasons.nights_of(field("like"))
    latest = nights[-1] if nights else seasons.latest_night()
    before = store().events.load(latest.id).event if latest else None
    return ClubNightForm(before, seasons.listed())


def _regulars() -> list[str]:
    """Before the first club night, they are whoever has played here."""
    others = store().players.recent_names()[:_MOST_FROM_OTHER_GAMES]
    return store().seasons.regulars() or sorted(others, key=alphabetical)


@blueprint.get("/club-night")
@needs(Role.MEMBER)
def form(error: str = "") -> str:
    return render_template("tournaments/new_club_night.html", form=_form(), regulars=_regulars(), error=error)


@blueprint.post("/club-night")
@needs(Role.MEMBER)
def create() -> ResponseReturnValue:
    if field("do") in ("refresh", "last time"):
        return form()
    try:
        event = plans.started(_form().event(), local_today())
        with store().connections.writing():
            same_club = store().seasons.latest_night(event.title)
            event_id = store().events.create(event, form_key(), author())
            if same_club:
                store().event_links.share(event_id, same_club.id)
        return redirect_to("room.page", event_id=event_id)
    except ScorekeeperError as error:
        return form(str(error)), status_of(error)


@blueprint.get("/<event_id>/players")
@needs(Role.MEMBER)
def players(error: str = "") -> str:
    stored = stored_event()
    if not stored.event.is_mixer:
        abort(404)
    listed = set(map(name_key, stored.event.names.values()))
    return render_template(
        "tournaments/club_players.html",
        stored=stored,
        event=stored.event,
        regulars=[name for name in _regulars() if name_key(name) not in listed],
        whereabouts=whereabouts_in(stored),
        may_withdraw=lambda team: roster.may_withdraw(stored.event, team),
        may_come_back=lambda team: roster.may_come_back(stored.event, team),
        just_done=just_done(stored),
        error=error,
    )


@blueprint.post("/<event_id>/players")
@needs(Role.MEMBER)
def change() -> ResponseReturnValue:
    if not stored_event().event.is_mixer:
        abort(404)
    return act(_proposed, players, seats="changed")


def _player(event: Event, name: str) -> Team:
    if field(name) not in event.by_key:
        raise EventError("Choose a player from those offered.")
    return event.by_key[field(name)]


def _proposed(stored: StoredEvent) -> Change | Proposal:
    event = stored.event
    if field("leaves"):
        return _leaving(stored, _player(event, "leaves"))
    if field("back"):
        player = _player(event, "back")
        return _between_rounds(stored, Change(roster.with_team_back(event, player), f"{player.name} is back"))
    if field("do") == "add":
        if not field("name"):
            raise EventError("Type the name of whoever just came.")
        return _between_rounds(stored, Change(roster.with_new_team(event, field("name")), f"{field('name')} joined"))
    one = _player(event, "one")
    other = _player(event, "other")
    both = f"{one.name} and {other.name}"
    if field("do") == "swap":
        return Change(swaps.with_teams_swapped(event, one, other), f"{both} swapped seats")
    if field("do") == "part":
        return Change(comings_and_goings.without_couple(event, one, other), f"{both} are drawn like anybody else")
    is_together = field("do") == "together"
    coupled = comings_and_goings.with_couple(event, one, other, is_together=is_together)
    return _between_rounds(stored, Change(coupled, f"{both} are {'always' if is_together else 'never'} partners"))


def _afresh(stored: StoredEvent, change: Change, label: str) -> list[Option]:
    """Offers to draw the round again, unless it is known to have begun. With paper slips, only the organizer knows."""
    event = stored.event
    begun = under_way(stored)
    has_begun = any(match.key in begun or clock.end_of(event, match) for match in this_round(event))
    if has_begun or not may_draw_again(event):
        return []
    drawn = drawn_again(event, change.event)
    out = [drawn.names[match.teams[0]] for match in this_round(drawn) if match.is_bye]
    about = "The seats are drawn again." + (f" {listing(out)} would sit out." if out else "")
    return [Option(Change(drawn, change.text), label, about)]


def _between_rounds(stored: StoredEvent, change: Change) -> Change | Proposal:
    if afresh := _afresh(stored, change, "No, not yet"):
        later = Option(change, "Yes, they're playing", "Nobody moves. It takes effect from the next round.")
        return Proposal((*afresh, later), question=f"Has round {rounds_drawn(stored.event)} started?")
    return change


def _leaving(stored: StoredEvent, player: Team) -> Change | Proposal:
    event = stored.event
    now = Change(roster.without_team(event, player), f"{player.name} left")
    own = [match for match in this_round(event) if match.result is None and player.key in match.entrants]
    if not own:
        return now
    later = Change(comings_and_goings.without_player(event, player, plays_it_out=True), f"{player.name} is leaving")
    options = (
        *_afresh(stored, now, f"Before round {rounds_drawn(event)} starts"),
        Option(later, "After this game", f"{player.name} finishes it, and it counts."),
        _in_the_middle(stored, own[0], now),
    )
    return Proposal(options, question=f"When is {player.name} leaving?")


def _in_the_middle(stored: StoredEvent, match: Match, left: Change) -> Option:
    label = "In the middle of it"
    for new in this_round(left.event):
        if new.place == match.place and new.result is None:
            (substitute,) = set(new.entrants) - set(match.entrants)
            where = f" at table {match.table}" if match.table else ""
            takes_over = f"{left.event.names[substitute]} takes the seat{where}"
            has_a_score = match.key in under_way(stored) and not at_the_table(stored, match)
            carried = ((match.key, new.key),) if has_a_score else ()
            change = Change(left.event, f"{left.text}. {takes_over}", carried=carried)
            return Option(change, label, f"{takes_over}, and plays on from the same score.")
    return Option(left, label, "Nobody is free to take the seat, so the game is off.")
