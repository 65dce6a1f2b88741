"""What a team's own link opens: its matches, typing a result, and confirming the other team's."""

from dataclasses import replace

from flask import Blueprint, abort, g, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.local_time import local_today
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.event_links import for_calendar
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments import results, schedule
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import Match, Report
from scorekeeper.tournaments.reports.rounds import report_text, results_text
from scorekeeper.tournaments.stages import EventError
from scorekeeper.web.access import Role, held_team, needs
from scorekeeper.web.codes import address_for_phones
from scorekeeper.web.forms.fields import field
from scorekeeper.web.matches import whereabouts_in
from scorekeeper.web.services import store, stored_event

from .changes import act
from .room_view import my_team, room_mark
from .typed_scores import DoubtfulScores, as_typed, at_the_table, match_in, score_fields, typed_results

blueprint = Blueprint("team_pages", __name__, url_prefix="/events/<event_id>/team")


def own_team() -> str:
    """An organizer needs no link to see a team's pages."""
    stored = stored_event()
    team = my_team(stored) if g.role >= Role.MEMBER else held_team(stored.id)
    if team is None or team not in stored.event.by_key or stored.event.is_mixer:
        abort(404 if g.role >= Role.MEMBER else 403)
    return team


def check_may_run(key: str) -> None:
    """Refuses all but the organizer and the match's own teams."""
    if g.role < Role.MEMBER:
        _match_of(own_team(), stored_event().event, key)


def _match_of(team: str, event: Event, key: str) -> Match:
    match = match_in(event, key)
    if team not in match.teams:
        abort(403)
    return match


def confirmed(event: Event, match: Match, *, the_disputed: bool = False) -> Change:
    """Enters the scores that a team reported, or those that it disputed, if they are still as the page showed."""
    if match.report is None or field("report") != report_text(event, match):
        raise EventError("Those scores have just changed, so nothing was confirmed. Look at them again.")
    chosen = (the_disputed and match.report.instead_of) or match.report.results
    after = results.with_results(event, match, chosen)
    return Change(after, results_text(after, match, len(chosen)))


@blueprint.get("")
@needs(Role.ENTRANT)
def page(error: str = "") -> str:
    stored = stored_event()
    event = stored.event
    team = own_team()
    own = [match for match in event.in_order if team in match.teams]
    finished = {match.key for match in own if not match.result and at_the_table(stored, match)}
    sent = []
    to_answer = []
    to_play = []
    for match, appointment in schedule.to_play(event, team):
        if match.report and match.report.team == team:
            sent.append(match)
        elif match.report or match.key in finished:
            to_answer.append((match, appointment))
        else:
            to_play.append((match, appointment))
    return render_template(
        "tournaments/team_page.html",
        event=event,
        team=team,
        to_play=[*to_answer, *to_play],
        reported=sent,
        finished=finished,
        played=event.worth_listing(match for match in own if match.result and match.game == 1),
        unlocked=[match for match in own if match.is_unlocked],
        whereabouts=whereabouts_in(stored)[team],
        today=local_today(),
        calendar=_calendar_address(stored, team),
        room_mark=room_mark(store(), stored, with_scores=True),
        with_scores=True,
        live_address=url_for("team_pages.page"),
        error=error,
    )


def _calendar_address(stored: StoredEvent, team: str) -> str:
    if not any(stage.every for stage in stored.event.stages):
        return ""
    token = store().event_links.token(stored.id, for_calendar(team))
    return address_for_phones() + url_for("calendars.feed", token=token)


@blueprint.get("/matches/<key>")
@needs(Role.ENTRANT)
def match_page(key: str, error: str = "", doubt: str = "") -> str:
    stored = stored_event()
    team = own_team()
    match = _match_of(team, stored.event, key)
    return render_template(
        "tournaments/team_match.html",
        event=stored.event,
        team=team,
        match=match,
        appointment=schedule.appointments(stored.event).get(key),
        score_fields=score_fields(stored.event, match),
        as_typed=as_typed(stored.event, match),
        error=error,
        doubt=doubt,
    )


@blueprint.post("/matches/<key>")
@needs(Role.ENTRANT)
def change(key: str) -> ResponseReturnValue:
    team = own_team()

    def proposed(stored: StoredEvent) -> Change:
        event = stored.event
        match = _match_of(team, event, key)
        if match.result:
            raise EventError("That game already has its result. If it is wrong, tell the organizer.")
        if field("do") != "confirm":
            return reported(event, match, Report(team, tuple(typed_results(stored, match))))
        if match.report and match.report.team == team:
            raise EventError(f"It is for {event.names[match.other(team)]} to confirm, from their own link.")
        return confirmed(event, match)

    def again(error: str) -> str:
        is_typed = field("do") != "confirm" and key in stored_event().event.matches
        return match_page(key, error) if is_typed else page(error)

    try:
        return act(proposed, again, "team_pages.page")
    except DoubtfulScores as doubt:
        return match_page(key, doubt=str(doubt))


def reported(event: Event, match: Match, report: Report) -> Change:
    """Two teams that each send the same scores have agreed on them."""
    if match.report and match.report.team != report.team and match.report.results == report.results:
        after = results.with_results(event, match, report.results)
        return Change(after, results_text(after, match, len(report.results)))
    if match.report:
        is_disputed = match.report.team != report.team
        report = replace(report, instead_of=match.report.results if is_disputed else match.report.instead_of)
    after = results.with_report(event, match, report)
    return Change(after, f"{event.names[report.team]} reported: {report_text(after, after.matches[match.key])}")
