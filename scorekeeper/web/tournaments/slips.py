"""One match, for the organizer: its result from a slip, a no-show, a correction, and its lock."""

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.scoring.final_scores import doubt_about
from scorekeeper.engine.typed import parse_number
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments import clock, results
from scorekeeper.tournaments.event import NEITHER_SHOWED, Event, Match, MatchResult
from scorekeeper.tournaments.games import result_in, table_of
from scorekeeper.tournaments.reports.rounds import match_name, result_text
from scorekeeper.tournaments.stages import EventError
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import store, stored_event

from . import room
from .changes import Option, Proposal, act

blueprint = Blueprint("slips", __name__, url_prefix="/events/<event_id>/matches/<key>")


class _DoubtfulSlip(Exception):
    """Its message says why the scores look mistyped."""


def _match(event: Event, key: str) -> Match:
    match = event.matches.get(key)
    if match is None or match.is_bye:
        raise EventError("That match is no longer on the schedule.")
    return match


def _at_the_table(event: Event, match: Match) -> MatchResult | None:
    game = store().match_games.of_match(g.event_id, match.key)
    return result_in(game.sheet, event, match) if game else None


@blueprint.get("")
@needs(Role.MEMBER)
def page(key: str, error: str = "", doubt: str = "") -> str:
    event = stored_event().event
    match = _match(event, key)
    context = {"game": store().match_games.of_match(g.event_id, key), "at_the_table": _at_the_table(event, match)}
    return render_template("tournaments/match.html", event=event, match=match, error=error, doubt=doubt, **context)


@blueprint.get("/keypad")
@needs(Role.MEMBER)
def keypad(key: str) -> ResponseReturnValue:
    return redirect_to("game.page", game_id=store().events.game_of(g.event_id, key).id)


@blueprint.post("")
@needs(Role.MEMBER)
def change(key: str) -> ResponseReturnValue:
    def again(error: str) -> str:
        return page(key, error) if key in stored_event().event.matches else room.page(error)

    try:
        return act(lambda stored: _proposed(stored, _match(stored.event, key)), again)
    except _DoubtfulSlip as doubt:
        return page(key, doubt=str(doubt))


def _proposed(stored: StoredEvent, match: Match) -> Change | Proposal:
    event = stored.event
    if field("do") in ("lock", "unlock"):
        locked = results.with_lock(event, match, is_unlocked=field("do") == "unlock")
        return Change(locked, f"{match_name(event, match)} was {field('do')}ed")
    result = None if field("do") == "clear" else _result(event, match)
    after = results.with_result(event, match, result)
    text = result_text(after, after.matches[match.key]) if result else f"{match_name(event, match)} is to be played"
    if match.result in (None, result):
        return Change(after, text)
    options = [Option(Change(after, text), "Redo the matchups", "Later matches follow from the new result.")]
    if result and results.may_keep_the_draw(event, match):
        kept = Change(results.with_the_draw_kept(event, match, result), f"{text}; the matchups stay")
        options.append(Option(kept, "Keep the matchups", "Only the result changes. Every match stays as it is."))
    return Proposal(tuple(options), result_text(event, match))


def _result(event: Event, match: Match) -> MatchResult:
    if field("do") == "neither showed":
        return NEITHER_SHOWED
    if field("absent") in match.teams:
        return MatchResult(match.other(field("absent")))
    if not (field("score0") and field("score1")):
        raise EventError("Give both teams' final scores.")
    scores = [parse_number(field(f"score{side}")) for side in range(2)]
    result = results.result_of(event, match, scores, field("winner") or None)
    # A yes holds only for the scores that were asked about.
    is_sure = field("sure") == f"{field('score0')} to {field('score1')}"
    if is_sure or result in (match.result, _at_the_table(event, match)):
        return result
    if doubt := _doubt(event, match, scores):
        raise _DoubtfulSlip(doubt)
    return result


def _doubt(event: Event, match: Match, scores: list[int]) -> str | None:
    game = store().match_games.of_match(g.event_id, match.key)
    table = game.sheet.table if game else table_of(event, match)
    was_on_its_last_hand = bool(game and game.log.last_hand)
    may_have_stopped = bool(field("winner")) or was_on_its_last_hand or _time_may_be_up(event, match)
    return doubt_about(table, scores, may_have_stopped_early=may_have_stopped)


def _time_may_be_up(event: Event, match: Match) -> bool:
    """A timed stage whose clock is not running here is taken to be on somebody's watch."""
    if face := clock.face_of(event, match):
        return face.is_up
    stage = event.stages[match.stage]
    return bool(stage.minutes or stage.until)
