"""One match, at the desk: its result from a slip, a no-show, a correction, and its lock."""

from flask import Blueprint, abort, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments import results
from scorekeeper.tournaments.match import NEITHER_SHOWED, Match, MatchResult
from scorekeeper.tournaments.reports.rounds import match_name, results_text
from scorekeeper.tournaments.schedule import appointments
from scorekeeper.tournaments.stages import EventError
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import store, stored_event

from . import room
from .changes import Option, Proposal, act
from .team_pages import check_may_run, confirmed
from .typed_scores import DoubtfulScores, as_typed, at_the_table, match_in, score_fields, side_named, typed_results

blueprint = Blueprint("slips", __name__, url_prefix="/events/<event_id>/matches/<key>")


@blueprint.get("")
@needs(Role.VOLUNTEER)
def page(key: str, error: str = "", doubt: str = "") -> str:
    stored = stored_event()
    match = match_in(stored.event, key)
    return render_template(
        "tournaments/match.html",
        event=stored.event,
        match=match,
        appointment=appointments(stored.event).get(key),
        game=store().match_games.of_match(stored.id, key),
        at_the_table=at_the_table(stored, match),
        score_fields=score_fields(stored.event, match),
        as_typed=as_typed(stored.event, match),
        error=error,
        doubt=doubt,
    )


@blueprint.get("/keypad")
@needs(Role.ENTRANT)
def keypad(key: str) -> ResponseReturnValue:
    check_may_run(key)
    return redirect_to("game.page", game_id=store().events.game_of(g.event_id, key).id)


@blueprint.post("")
@needs(Role.VOLUNTEER)
def change(key: str) -> ResponseReturnValue:
    def again(error: str) -> str:
        return page(key, error) if key in stored_event().event.matches else room.page(error)

    if g.role < Role.MEMBER and field("do") not in ("", "neither showed"):
        abort(403)
    try:
        return act(lambda stored: _proposed(stored, match_in(stored.event, key)), again)
    except DoubtfulScores as doubt:
        return page(key, doubt=str(doubt))


def _proposed(stored: StoredEvent, match: Match) -> Change | Proposal:
    event = stored.event
    if match.result and g.role < Role.MEMBER:
        raise EventError("That match already has a result. If it is wrong, tell the organizer.")
    if field("do") in ("lock", "unlock"):
        locked = results.with_lock(event, match, is_unlocked=field("do") == "unlock")
        return Change(locked, f"{match_name(event, match)} was {field('do')}ed")
    if field("do") == "confirm":
        return confirmed(event, match, the_disputed=bool(field("earlier")))
    entered = [] if field("do") == "clear" else _entered(stored, match)
    result = entered[0] if entered else None
    after = results.with_results(event, match, entered) if entered else results.with_result(event, match, None)
    text = results_text(after, match, len(entered)) if entered else f"{match_name(event, match)} is to be played"
    if match.result in (None, result):
        return Change(after, text)
    options = [Option(Change(after, text), "Redo the matchups", "Later matches follow from the new result.")]
    if result and results.may_keep_the_draw(event, match):
        kept = Change(results.with_the_draw_kept(event, match, result), f"{text}; the matchups stay")
        options.append(Option(kept, "Keep the matchups", "Only the result changes. Every match stays as it is."))
    return Proposal(tuple(options), results_text(event, match, 1))


def _entered(stored: StoredEvent, match: Match) -> list[MatchResult]:
    if field("do") == "neither showed":
        return [NEITHER_SHOWED]
    if (absent := side_named(match, "absent")) and absent in match.teams:
        return [MatchResult(match.other(absent))]
    return typed_results(stored, match)
