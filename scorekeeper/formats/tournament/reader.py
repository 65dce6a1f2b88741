"""Reads an event record. Whatever it does not spell out is drawn, as the app would draw it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.typed import name_key, parse_number
from scorekeeper.engine.words import listing
from scorekeeper.formats.errors import FormatError, at_line
from scorekeeper.formats.record.lines import Line, parse_line
from scorekeeper.formats.record.reader import read_lines
from scorekeeper.formats.record.values import split_fields
from scorekeeper.formats.text import LARGEST_EVENT, decode
from scorekeeper.tournaments import plans, roster
from scorekeeper.tournaments.advance import advance
from scorekeeper.tournaments.comings_and_goings import drawn_again, may_draw_again, this_round
from scorekeeper.tournaments.event import Event, Team
from scorekeeper.tournaments.first_release import advance_as_first_released, was_in_the_first_release
from scorekeeper.tournaments.match import NEITHER_SHOWED, Match, entrants_in
from scorekeeper.tournaments.reports.whereabouts import whereabouts
from scorekeeper.tournaments.results import result_of
from scorekeeper.tournaments.stages import EventError, StageKind

from . import draws
from .heading import read_heading, read_identity, with_fact_about_entrants, with_team
from .lines import ENTRANTS, IN_A_GAME, OF_PLAY, event_lines
from .values import read_side

_MOST_ROSTER_CHANGES = 256
"""Enough for everybody to come and go. In a mixer, each may draw a round again."""
_A_RESULT = 'A result is written like "Result: Aces, 350, Kings, 220", and may end with the winner\'s name.'
_AN_ABSENCE = (
    'Absent names both teams of a match, like "Absent: Aces, Kings". '
    'If only Kings did not show up, write "Result: Aces, 0, Kings, 0, Aces".'
)


@dataclass(frozen=True)
class EventReading:
    event: Event
    """Not started, if the record has no line of play."""
    games: Mapping[str, Game]
    """By their matches' keys."""
    warnings: tuple[str, ...]
    identity: str = ""
    """From its Id line."""

    @property
    def under_way(self) -> Event:
        return self.event if self.event.has_started else plans.started(self.event)


def read_event(data: bytes | str) -> EventReading:
    warnings: list[str] = []
    lines = list(event_lines(decode(data, LARGEST_EVENT), warnings))
    first = next((place for place, line in enumerate(lines) if line.keyword in (*OF_PLAY, IN_A_GAME)), len(lines))
    planned = read_heading(lines[:first])
    is_written = any(line.keyword == "format" for line in lines[:first])
    # What the app wrote may be still waiting for its teams, or may have lost some since it began.
    if not is_written:
        with at_line(lines[min(first, len(lines) - 1)].number):
            plans.check_can_start(planned)
    play = _Play(planned, may_be_old=is_written)
    try:
        play.read_all(lines[first:])
    except FormatError as error:
        if not all(map(was_in_the_first_release, planned.stages)):
            raise
        play = _as_first_released(planned, lines[first:], error)
        warnings.append(
            f"Line {error.line} does not fit the way that matches are drawn now. "
            "The record was read with the draws of the first Scorekeeper, which it does fit."
        )
    return EventReading(play.event, play.games, tuple(warnings), read_identity(lines[:first]))


def _as_first_released(planned: Event, lines: list[Line], error: FormatError) -> "_Play":
    """Reads again a record that gave `error`. If this fails too, it raises the error that came further down."""
    play = _Play(planned, may_be_old=True, is_first_release=True)
    try:
        play.read_all(lines)
    except FormatError as other:
        raise max(error, other, key=lambda each: each.line) from None
    return play


class _Play:
    def __init__(self, event: Event, *, may_be_old: bool, is_first_release: bool = False) -> None:
        self.event = event
        self.games: dict[str, Game] = {}
        self._may_be_old = may_be_old
        """Whether a double elimination with a Seeds line has the old wiring, unless it says otherwise."""
        self._is_first_release = is_first_release
        """Whether to draw, and to take Closed, as the first release did."""
        self._latest: Match | None = None
        """What a line without teams is about."""
        self._drawn: dict[str, int] = {}
        """The line of each match that was spelt out."""
        self._known: set[str] = set()
        """The matches that a line has named. As first released, also those drawn so far."""
        self._kept: dict[str, Match] = {}
        """Not yet in the event, which would otherwise be copied for every line."""
        self._pairs: dict[frozenset[str], Match] = {}
        """Those still to play, as of the last draw."""
        self._roster_changes = 0
        self._stage_to_close = 0
        """The one that a Closed line would end. A withdrawal may already have moved the event on from it."""

    def read_all(self, lines: list[Line]) -> None:
        for is_a_game, run in groupby(lines, lambda line: line.keyword == IN_A_GAME):
            block = list(run)
            if is_a_game:
                self._read_game(block)
                continue
            for line in block:
                with at_line(line.number):
                    self._read(line)
        self._finish()

    def _read(self, line: Line) -> None:
        fields = split_fields(line.value) if line.value else []
        if line.keyword == "result":
            self._read_result(fields)
        elif line.keyword == "absent":
            self._read_absence(fields)
        elif line.keyword in ("draw", "bye"):
            self._read_draw(line, fields)
        elif line.keyword == "kept in":
            self._keep(draws.with_team_kept_in(self.event, self._latest, fields))
        elif line.keyword == "moved":
            self._keep(draws.moved(self.event, self._latest, fields))
        else:
            self._catch_up()
            self._read_a_change(line, fields)
            self._latest = None
            self._pairs = {}

    def _read_draw(self, line: Line, fields: list[str]) -> None:
        self._latest = match = draws.read_match(self.event, fields, is_bye=line.keyword == "bye")
        if match is None:
            return
        earlier = self._kept.get(match.key) or self.event.matches.get(match.key)
        if match.key in self._drawn or (earlier and earlier.result != match.result):
            raise EventError("That match has already been drawn.")
        self._keep(earlier or match)
        self._drawn[match.key] = line.number

    def _read_a_change(self, line: Line, fields: list[str]) -> None:
        if line.keyword == "seeds":
            self.event = draws.with_seeds(self.event, fields, may_be_old=self._may_be_old)
            self._stage_to_close = self.event.current
        elif line.keyword == "losers":
            self.event = draws.with_losers_on_the_far_side(self.event, fields)
        elif line.keyword == "waiting":
            self.event = draws.with_teams_waiting(self.event, fields)
        elif line.keyword == "swap":
            self.event = draws.with_swap(self.event, fields)
        elif line.keyword == "withdrawn" and len(fields) != 1:
            self.event = draws.with_withdrawal(self.event, fields)
        elif line.keyword in ("withdrawn", *ENTRANTS, "together", "apart"):
            self._change_the_roster(line, fields)
        elif line.keyword == "closed" and fields:
            self.event = draws.with_stage_closed(self.event, fields)
        elif line.keyword == "closed":
            self._close()
        else:
            raise EventError(f"{line.keyword.capitalize()} belongs above the first result. A record holds one event.")

    def _change_the_roster(self, line: Line, fields: list[str]) -> None:
        self._roster_changes += 1
        if self._roster_changes > _MOST_ROSTER_CHANGES:
            raise EventError(
                f"A record can have {_MOST_ROSTER_CHANGES} arrivals, departures and couples at most in play."
            )
        self._advance()
        before = self.event
        is_between_rounds = may_draw_again(before) and not any(match.key in self._known for match in this_round(before))
        if line.keyword == "withdrawn":
            self.event = roster.without_team(self.event, self.event.team_named(fields[0]))
        elif line.keyword not in ENTRANTS:
            self.event = with_fact_about_entrants(self.event, line)
        elif leaver := self._leaver_named(line, fields):
            self.event = roster.with_team_back(self.event, leaver)
        else:
            self.event = with_team(self.event, line)
        if is_between_rounds:
            self.event = drawn_again(before, self.event)

    def _leaver_named(self, line: Line, fields: list[str]) -> Team | None:
        for team in self.event.teams if line.keyword == "player" else ():
            if team.left_in is not None and [name_key(team.name)] == list(map(name_key, fields)):
                return team
        return None

    def _close(self) -> None:
        if self._is_first_release:
            self._draw()
            self.event = plans.closed(self.event)
            return
        if not self.event.has_started or self._stage_to_close > self.event.current:
            self._draw()
        if self._stage_to_close > self.event.current:
            raise EventError("This stage has already been closed.")
        if self._stage_to_close == self.event.current:
            self.event = plans.ended(self.event, self._known)
        self._stage_to_close += 1

    def _read_result(self, fields: list[str]) -> None:
        if len(fields) not in (4, 5):
            raise EventError(_A_RESULT)
        try:
            scores = [parse_number(fields[1]), parse_number(fields[3])]
        except ScorekeeperError as error:
            raise EventError(f"{error} {_A_RESULT}") from None
        one, other, *winner = (read_side(self.event, name) for name in fields[0::2])
        match = self._match_between(one, other)
        in_order = scores if match.teams[0] == one else scores[::-1]
        self._keep(replace(match, result=result_of(self.event, match, in_order, winner[0] if winner else None)))

    def _read_absence(self, fields: list[str]) -> None:
        if len(fields) != 2:
            raise EventError(_AN_ABSENCE)
        one, other = (read_side(self.event, name) for name in fields)
        self._keep(replace(self._match_between(one, other), result=NEITHER_SHOWED))

    def _keep(self, match: Match) -> None:
        self._kept[match.key] = self._latest = match
        self._known.add(match.key)
        self._stage_to_close = max(self._stage_to_close, match.stage)

    def _catch_up(self) -> None:
        if self._kept:
            self.event = self.event.with_matches(self._kept.values())
            self._kept = {}

    def _match_between(self, one: str, other: str) -> Match:
        if one == other:
            raise EventError(f"{self.event.names[one]} cannot play themselves.")
        pair = frozenset((one, other))
        if self._latest and self._latest.result is None and frozenset(self._latest.teams) == pair:
            self._pairs = {}
            return self._latest
        # Only in a stage of most wins does it matter exactly when a draw is made.
        # And after a game of a longer match, its next comes before the pair's other matches.
        stage = self.event.stage
        if pair not in self._pairs or stage.kind == StageKind.MOST_WINS or (stage.twice and stage.has_longer_matches):
            self._draw()
        if pair not in self._pairs:
            raise EventError(self._why_not(one, other))
        return self._pairs.pop(pair)

    def _advance(self) -> None:
        self._catch_up()
        if self._is_first_release:
            self.event = advance_as_first_released(self.event, self._known)
            self._known.update(self.event.matches)
        else:
            self.event = advance(self.event)

    def _draw(self) -> None:
        if not self.event.has_started:
            self.event = plans.started(self.event)
        self._advance()
        self._pairs = {frozenset(match.teams): match for match in reversed(self.event.unfinished)}

    def _why_not(self, one: str, other: str) -> str:
        names = self.event.names
        if self.event.is_over:
            return "The tournament is already over, so no teams are due to meet."
        if self.event.is_mixer:
            person = entrants_in(one)[0]
            where = whereabouts(self.event)[person].text
            return f"{names[one]} and {names[other]} are not due to meet. {names[person]}: {where}."
        due = [
            f"{names[team]} play {names[match.other(team)]} next" if match else f"{names[team]} have no match now"
            for team in (one, other)
            for match in [next((match for match in self.event.unfinished if team in match.teams), None)]
        ]
        return f"{names[one]} and {names[other]} are not due to meet: {listing(due)}."

    def _read_game(self, block: list[Line]) -> None:
        match = self._latest
        lines = []
        if match is None or match.is_bye or match.key in self.games:
            raise FormatError("A game's lines belong under its Draw or Result, and only once.", block[0].number)
        for line in block:
            if content := line.value.strip():
                if (known := parse_line(line.number, content)) is None:
                    raise FormatError("This is not a line that a game's record has.", line.number)
                lines.append(known)
        game = read_lines(lines)
        if len(game.table.teams) != 2:
            raise FormatError("A match's game must have two teams.", block[0].number)
        self.games[match.key] = game

    def _finish(self) -> None:
        self._catch_up()
        # A bye or a match still to play may give way to a late team, or to the end of its stage.
        played = {key for key, match in self.event.matches.items() if match.was_played}
        self._advance()
        self.event = advance(self.event)
        for key, number in self._drawn.items():
            if key in played and key not in self.event.matches:
                raise FormatError("These teams do not meet at that place in the bracket.", number)
