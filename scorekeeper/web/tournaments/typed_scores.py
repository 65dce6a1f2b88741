"""The final scores that are typed for a match, from a slip or by one of its teams."""

from scorekeeper.engine.scoring.final_scores import doubt_about
from scorekeeper.engine.typed import parse_number, tidy
from scorekeeper.store.entries import StoredEvent
from scorekeeper.tournaments import clock
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.games import result_in, table_of
from scorekeeper.tournaments.match import Match, MatchResult
from scorekeeper.tournaments.results import result_of
from scorekeeper.tournaments.series import best_of
from scorekeeper.tournaments.stages import EventError
from scorekeeper.web.forms.fields import field
from scorekeeper.web.services import store


class DoubtfulScores(Exception):
    """Its message says why they look mistyped."""


def match_in(event: Event, key: str) -> Match:
    match = event.matches.get(key)
    if match is None or match.is_bye:
        raise EventError("That match is no longer on the schedule.")
    return match


def side_named(match: Match, name: str) -> str | None:
    """Returns the side that a field names. A form does not keep the line break in a mixer's sides."""
    return next((side for side in match.teams if tidy(side) == field(name)), field(name) or None)


def at_the_table(stored: StoredEvent, match: Match) -> MatchResult | None:
    """Returns the result of its game, if one was scored to its end."""
    game = store().match_games.of_match(stored.id, match.key)
    return result_in(game.sheet, stored.event, match) if game else None


def score_fields(event: Event, match: Match) -> dict[int, tuple[str, str]]:
    """Returns the names of the two fields for each game that can be typed: this one, and any that could follow it."""
    names = {match.game: ("score0", "score1")}
    for game in range(match.game + 1, 1 + (0 if match.result else best_of(event, match))):
        names[game] = f"game{game}score0", f"game{game}score1"
    return names


def as_typed(event: Event, match: Match) -> str:
    """Like "350 to 220". A yes to a doubt holds only for these."""
    pairs = (" to ".join(map(field, names)) for names in score_fields(event, match).values() if field(names[0]))
    return ", ".join(pairs)


def typed_results(stored: StoredEvent, match: Match) -> list[MatchResult]:
    """Raises `DoubtfulScores` for any that look mistyped, unless they have been asked about."""
    event = stored.event
    rows = [list(map(field, names)) for names in score_fields(event, match).values()]
    while len(rows) > 1 and not any(rows[-1]):
        rows.pop()
    if not all(map(all, rows)):
        raise EventError("Give both teams' final scores." if len(rows) == 1 else "Give both scores of each game.")
    results: list[MatchResult] = []
    for row in rows:
        winner = None if results else side_named(match, "winner")
        results.append(result_of(event, match, list(map(parse_number, row)), winner))
    if field("sure") != as_typed(event, match):
        for result in results:
            is_known = result in (match.result, at_the_table(stored, match))
            if not is_known and (doubt := _doubt(stored, match, result)):
                raise DoubtfulScores(doubt)
    return results


def _doubt(stored: StoredEvent, match: Match, result: MatchResult) -> str | None:
    game = store().match_games.of_match(stored.id, match.key)
    table = game.sheet.table if game else table_of(stored.event, match)
    was_on_its_last_hand = bool(game and game.log.last_hand)
    may_have_stopped = bool(field("winner")) or was_on_its_last_hand or _time_may_be_up(stored.event, match)
    return doubt_about(table, result.scores, may_have_stopped_early=may_have_stopped)


def _time_may_be_up(event: Event, match: Match) -> bool:
    """A timed stage whose clock is not running here is taken to be on somebody's watch."""
    if face := clock.face_of(event, match):
        return face.is_up
    stage = event.stages[match.stage]
    return bool(stage.minutes or stage.until)
