"""Entering a result, and correcting one after the event has moved on."""

from collections.abc import Sequence
from dataclasses import replace

from .advance import advance
from .event import Event
from .match import NOBODY, Match, MatchResult, Report
from .series import best_of
from .stages import EventError, StageKind


def result_of(event: Event, match: Match, scores: Sequence[int], winner: str | None = None) -> MatchResult:
    """Returns the result of these scores. The higher wins, unless a winner is named."""
    if winner is None and scores[0] == scores[1]:
        raise EventError("The scores are tied. Play one more hand, or name the winner.")
    if winner is not None and winner not in match.teams:
        one, other = (event.names[team] for team in match.teams)
        raise EventError(f"The winner must be {one} or {other}.")
    return MatchResult(winner or match.teams[scores[1] > scores[0]], tuple(scores))


def with_result(event: Event, match: Match, result: MatchResult | None) -> Event:
    """Enters or corrects a result, and draws again whatever rested on the old one. None takes the result back."""
    table = match.table if result else None
    entered = replace(match, result=result, table=table, is_unlocked=False, kept_in=None, report=None)
    changed = event.with_matches([entered])
    if match.result is None:
        return advance(changed)
    if match.stage < event.current:
        return _with_later_stages_again(changed, match.stage)
    unplayed = _round_not_yet_played(changed, match) if result != match.result else []
    return advance(changed.without(unplayed), unplayed)


def with_results(event: Event, match: Match, results: Sequence[MatchResult]) -> Event:
    """Enters the result of this game and of those that followed it in its match."""
    for result in results:
        if match.key not in event.matches:
            raise EventError(f"The match was decided before game {match.game}, so leave that one empty.")
        event = with_result(event, event.matches[match.key], result)
        match = match.next_game()
    return event


def with_report(event: Event, match: Match, report: Report | None) -> Event:
    """Keeps one team's scores for the other to confirm, in place of any that were waiting."""
    if match.result:
        raise EventError("That game already has its result. Ask the organizer to correct it.")
    with_results(event, match, report.results if report else ())  # It refuses what could never be confirmed.
    return event.with_matches([replace(match, report=report)])


def may_keep_the_draw(event: Event, match: Match) -> bool:
    """Whether a correction can leave the draw alone. It cannot in a bracket if neither team went on."""
    if best_of(event, match) > 1:
        return False
    return match.goes_on != NOBODY or not event.stages[match.stage].kind.is_knockout


def with_the_draw_kept(event: Event, match: Match, result: MatchResult) -> Event:
    """Corrects a result and moves nobody. In a bracket, the team that went on stays in."""
    if not may_keep_the_draw(event, match):
        raise EventError("That correction cannot leave the matchups as they are.")
    kept_in = match.goes_on if event.stages[match.stage].kind.is_knockout and match.goes_on != result.winner else None
    return advance(event.with_matches([replace(match, result=result, is_unlocked=False, kept_in=kept_in)]))


def with_lock(event: Event, match: Match, *, is_unlocked: bool) -> Event:
    if match.result is None:
        raise EventError("That match has no result yet.")
    return event.with_matches([replace(match, is_unlocked=is_unlocked)])


def _round_not_yet_played(event: Event, corrected: Match) -> list[Match]:
    """A Swiss round with a result in it stands: its games were fair ones, whoever should have met."""
    matches = event.of_stage(corrected.stage)
    last = [match for match in matches if match.place.round == matches[-1].place.round > corrected.place.round]
    may_be_drawn_again = event.stage.kind == StageKind.SWISS and not event.fields[-1].is_closed
    return last if may_be_drawn_again and not any(match.was_played for match in last) else []


def _with_later_stages_again(event: Event, stage: int) -> Event:
    later = [match for match in event.matches.values() if match.stage > stage]
    fresh = advance(replace(event.without(later), fields=event.fields[: stage + 1]), later)
    if fresh.current == stage or fresh.fields[stage + 1].seeds != event.fields[stage + 1].seeds:
        return _with_withdrawals_in_reach(fresh)
    own = {key: match for key, match in fresh.matches.items() if match.stage <= stage}
    return advance(replace(event, matches=own).with_matches(later))


def _with_withdrawals_in_reach(event: Event) -> Event:
    """A team that left in a stage which is no longer under way has now left the one that is."""
    gone = [team for team in event.teams if (team.left_in or 0) > event.current]
    for team in gone:
        event = event.with_team(replace(team, left_in=event.current))
    return advance(event)
