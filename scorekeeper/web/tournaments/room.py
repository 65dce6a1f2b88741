"""What everybody at a tournament can see: its page, the TV, and the way to each table's game."""

from dataclasses import replace

from flask import Blueprint, Response, abort, current_app, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.caching import cached_on_first_argument
from scorekeeper.local_time import local_today
from scorekeeper.store.entries import StoredEvent
from scorekeeper.tournaments import plans
from scorekeeper.tournaments.match import Match
from scorekeeper.tournaments.reports.forecast import forecasts, games_if_ended_now, in_all
from scorekeeper.tournaments.schedule import to_play
from scorekeeper.tournaments.stages import MOST_TABLES
from scorekeeper.web.access import Role, has_joined_match, held_table, held_team, join_match, needs, open_matches
from scorekeeper.web.forms.fields import field
from scorekeeper.web.live import version_response
from scorekeeper.web.matches import whereabouts_in
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import store, stored_event

from .changes import just_done
from .forms import AppointmentForm
from .room_view import (
    Room,
    RoomChannel,
    bracket_on_tv,
    later_night,
    my_team,
    room_mark,
    room_of,
    tables_of,
    watch_code,
)

blueprint = Blueprint("room", __name__, url_prefix="/events/<event_id>")
_MOST_MATCHES_LISTED = 400


@blueprint.get("")
@needs(Role.WATCHER)
def page(error: str = "") -> str:
    stored = stored_event()
    room = room_of(stored)
    tabs = _tabs(stored, room)
    team = my_team(stored)
    is_offered = field("show") in tabs or (field("show") == "organise" and g.role >= Role.MEMBER)
    shown = field("show") if is_offered else next(iter(tabs))
    mark = room_mark(store(), stored, with_scores=shown == "tables")
    return render_template(
        "tournaments/page.html",
        stored=stored,
        event=stored.event,
        room=room,
        tabs=tabs,
        shown=shown,
        team=team,
        whereabouts=whereabouts_in(stored)[team] if team else None,
        own_table=held_table(stored.id),
        own_team=held_team(stored.id) if held_team(stored.id) in stored.event.by_key else None,
        just_done=just_done(stored),
        later_night=later_night(store(), stored),
        room_mark=mark,
        with_scores=shown == "tables",
        live_address=url_for("room.page", show=shown),
        error=error,
        **_for_the_tab(shown, stored, mark, team),
    )


def _tabs(stored: StoredEvent, room: Room) -> dict[str, str]:
    tables = "Results" if stored.event.is_over else "Schedule" if stored.event.is_league else "Tables"
    tabs = {"tables": tables, "standings": "Standings"} if stored.event.has_started else {"plan": "The plan"}
    tabs |= {"bracket": "Bracket"} if room.bracket_stage is not None else {}
    return tabs | ({"matches": "Games" if stored.event.is_mixer else "Matches"} if stored.event.has_started else {})


def _for_the_tab(shown: str, stored: StoredEvent, mark: str, team: str) -> dict[str, object]:
    event = stored.event
    if shown == "tables" and event.is_league:
        return {"to_play": to_play(event)[:_MOST_MATCHES_LISTED], "today": local_today()}
    if shown == "tables":
        return {"tables": _tables(stored, mark, g.role >= Role.VOLUNTEER)}
    if shown == "matches":
        matches = [match for match in event.in_order if not team or team in match.entrants]
        done = [match for match in reversed(matches) if match.result]
        games = store().match_games.ids(stored.id)
        return {
            "done": done[:_MOST_MATCHES_LISTED],
            "to_play": [match for match in matches if not match.result][:_MOST_MATCHES_LISTED],
            "is_cut_short": len(matches) > _MOST_MATCHES_LISTED,
            "games": games,
            "set_aside": store().listings.with_ids([game for key, game in games.items() if key not in event.matches]),
        }
    if shown in ("plan", "organise"):
        plan = forecasts(event)
        return {
            "plan": plan,
            "in_all": in_all(plan),
            "may_close": plans.may_close(event),
            "if_ended_now": games_if_ended_now(event),
            "to_be_drawn": plans.to_be_drawn(event),
            "dates": AppointmentForm(replace(event.usual, day=event.date)),
            "seasons": store().seasons.listed() if event.is_mixer and shown == "organise" else [],
        }
    return {}


# A hall's phones all fetch this after every hand. In benchmarks/tournament.py, drawing it for each doubles their cost.
@cached_on_first_argument
def _tables(stored: StoredEvent, mark: str, at_the_desk: bool) -> Markup:
    """Returns the list of tables as it is at that mark."""
    template = current_app.jinja_env.get_template("tournaments/tables.html")
    return Markup(
        template.render(event=stored.event, room=room_of(stored), tables=tables_of(stored), at_the_desk=at_the_desk)
    )


@blueprint.get("/version")
@needs(Role.WATCHER)
def version() -> Response:
    return version_response(RoomChannel(g.event_id, with_scores="scores" in request.args))


@blueprint.get("/tv")
@needs(Role.WATCHER)
def tv() -> str:
    stored = stored_event()
    return render_template(
        "tournaments/tv.html",
        mark=room_mark(store(), stored, with_scores=True),
        code=None if "X-Background" in request.headers else watch_code(),
        event=stored.event,
        room=room_of(stored),
        tables=tables_of(stored),
        sections=bracket_on_tv(stored),
        later_night=later_night(store(), stored),
        to_play=to_play(stored.event) if stored.event.is_league else [],
    )


@blueprint.get("/tables/<int:number>")
@needs(Role.WATCHER)
def table(number: int) -> ResponseReturnValue:
    """Where the code on a table leads. A phone that scanned it before this match sat down is asked first."""
    if not 1 <= number <= MOST_TABLES:
        abort(404)
    stored = stored_event()
    games = [(match, _game_to_open(match, number)) for match in open_matches(stored.event, number)]
    if len(games) == 1 and games[0][1] and not request.headers.get("X-Background"):
        return redirect_to("game.page", game_id=games[0][1])
    return render_template(
        "tournaments/table.html",
        event=stored.event,
        number=number,
        games=games,
        has_the_code=_has_the_code_of(number),
        room_mark=room_mark(store(), stored, with_scores=False),
        live_address=url_for("room.table", number=number),
    )


@blueprint.post("/tables/<int:number>")
@needs(Role.WATCHER)
def keep_score(number: int) -> ResponseReturnValue:
    """Opens the match that the button named. If that is no longer at the table, shows the one that is."""
    if g.role < Role.MEMBER and not _has_the_code_of(number):
        abort(403)
    for match in open_matches(stored_event().event, number):
        if match.key == field("match"):
            game = store().events.game_of(g.event_id, match.key)
            join_match(game.id)
            return redirect_to("game.page", game_id=game.id)
    return redirect_to("room.table", number=number)


def _has_the_code_of(table_number: int) -> bool:
    return held_table(g.event_id) == table_number


def _game_to_open(match: Match, table_number: int) -> str | None:
    """Returns the id of the match's game, or None if it has none yet or this phone has first to choose it."""
    if g.role >= Role.MEMBER:
        return store().events.game_of(g.event_id, match.key).id
    game = store().match_games.of_match(g.event_id, match.key)
    if game is None or (_has_the_code_of(table_number) and not has_joined_match(game.id)):
        return None
    return game.id


@blueprint.get("/history")
@needs(Role.WATCHER)
def history() -> str:
    return render_template("tournaments/history.html", stamps=store().events.history(g.event_id))
