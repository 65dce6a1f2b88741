"""The round clock. Each match has its own end, so one that waited for a table gets the full time."""

import datetime
from dataclasses import dataclass, replace

from scorekeeper.engine.words import time_of_day
from scorekeeper.local_time import local_zone

from .advance import advance
from .event import Event
from .match import Match
from .plans import closed, may_close
from .stages import LONGEST_ROUND, EventError, Stage, StageKind, check_within

_DAY = datetime.timedelta(days=1)
_MOST_AHEAD_OVER_MIDNIGHT = datetime.timedelta(hours=12)
_MOST_AGO_OVER_MIDNIGHT = datetime.timedelta(hours=6)


@dataclass(frozen=True)
class ClockFace:
    """What a clock shows."""

    end: float = 0
    paused_with: float | None = None
    """The seconds that are left."""
    is_up: bool = False


def _stage_key(event: Event) -> str:
    return f"stage {event.current}"


def _key_of(event: Event, match: Match) -> str:
    return _stage_key(event) if event.stage.kind == StageKind.MOST_WINS else match.key


def end_of(event: Event, match: Match) -> float | None:
    return event.clock.ends.get(_key_of(event, match)) if match.result is None else None


def is_called(event: Event, match: Match) -> bool:
    return match.result is None and _key_of(event, match) in event.clock.called


def face_of(event: Event, match: Match) -> ClockFace | None:
    if (end := end_of(event, match)) is None:
        return None
    paused_at = event.clock.paused_at
    return ClockFace(is_up=True) if is_called(event, match) else ClockFace(end, paused_at and round(end - paused_at))


def room_face(event: Event) -> ClockFace | None:
    """Returns the clock for the whole room: the next to run out, or one that is up. None if a table has no clock."""
    if untimed(event):
        return None
    faces = filter(None, (face_of(event, match) for match in event.at_tables.values()))
    return min(faces, key=lambda face: (face.is_up, face.end), default=None)


def on_the_room_clock(event: Event) -> dict[int, Match]:
    """Returns the matches whose clock is the room's, by table."""
    shown = room_face(event)
    return {table: match for table, match in event.at_tables.items() if face_of(event, match) == shown}


def untimed(event: Event) -> list[Match]:
    return [match for match in event.at_tables.values() if end_of(event, match) is None]


def next_alarm(event: Event) -> float | None:
    clock = event.clock
    return None if clock.paused_at else min((clock.ends[key] for key in _timed(event) - clock.called), default=None)


def _timed(event: Event) -> set[str]:
    return {_key_of(event, match) for match in event.at_tables.values()} & event.clock.ends.keys()


def start(event: Event, minutes: int, now: float) -> Event:
    """Starts the clock for the matches at the tables that have none yet."""
    check_within(minutes, 1, LONGEST_ROUND, "The minutes in a round")
    if not (matches := untimed(event)):
        raise EventError("Every table's clock is already running.")
    clock = event.clock
    seconds = 60 * minutes
    timed = _timed(event)
    ends = {key: clock.ends[key] for key in timed}
    ends |= {_key_of(event, match): (clock.paused_at or now) + seconds for match in matches}
    rounds = {**clock.rounds, **{match.round_key: seconds for match in matches}}
    return replace(event, clock=replace(clock, ends=ends, rounds=rounds, called=clock.called & timed))


def pause(event: Event, now: float) -> Event:
    return replace(event, clock=replace(event.clock, paused_at=event.clock.paused_at or now))


def resume(event: Event, now: float) -> Event:
    clock = event.clock
    lost = now - (clock.paused_at or now)
    ends = {key: end if key in clock.called else end + lost for key, end in clock.ends.items()}
    return replace(event, clock=replace(clock, ends=ends, paused_at=None))


def add_minutes(event: Event, minutes: int, now: float) -> Event:
    """Gives every table more time, and takes back any call of time."""
    clock = event.clock
    timed = _timed(event)
    later = {key: max(clock.ends[key], clock.paused_at or now) + 60 * minutes for key in timed}
    return _reopened(
        event, replace(event, clock=replace(clock, ends={**clock.ends, **later}, called=clock.called - timed))
    )


def switch_off(event: Event) -> Event:
    clock = event.clock
    timed = _timed(event)
    ends = {key: end for key, end in clock.ends.items() if key not in timed}
    off = replace(clock, ends=ends, called=clock.called - timed, rounds={}, paused_at=None)
    return _reopened(event, replace(event, clock=off))


def _reopened(before: Event, event: Event) -> Event:
    if _stage_key(before) not in before.clock.called:
        return event
    return advance(event.with_field(replace(event.fields[-1], is_closed=False)))


def call_time(event: Event, now: float) -> Event:
    """Calls time at the tables on the room's clock or, if the room has none, at those without one."""
    clock = event.clock
    ends = {_key_of(event, match): clock.paused_at or now for match in on_the_room_clock(event).values()}
    return replace(event, clock=replace(clock, ends={**clock.ends, **ends}))


def keep_time(before: Event, event: Event, now: float) -> Event:
    """Starts the clocks that start by themselves, and calls time. Run it after any change, and at `next_alarm`."""
    if not event.unfinished:
        return event
    stage_key = _stage_key(event)
    is_same_stage = before.has_started and before.current == event.current
    if not is_same_stage:
        event = with_stop_hour(event, now)
    elif before.stage.until != event.stage.until:
        event = with_stop_hour(_reopened(event, event), now)
    elif stage_key in event.clock.called and not event.fields[-1].is_closed:
        # Undo can open a stage that its hour had closed.
        event = _without_stop_hour(event)
    if event.stage.kind != StageKind.MOST_WINS:
        event = _with_clocks_for_new_matches(before, event, now)
    clock = event.clock
    called = clock.called | {key for key in _timed(event) if clock.ends[key] <= (clock.paused_at or now)}
    paused_at = clock.paused_at if _timed(event) - called else None
    timed = replace(event, clock=replace(clock, called=called, paused_at=paused_at))
    return closed(timed) if stage_key in called and may_close(timed) else timed


def _with_clocks_for_new_matches(before: Event, event: Event, now: float) -> Event:
    """A match gets the whole time if its round is timed, or if it sits down while another table is on the clock."""
    clock = event.clock
    ends = dict(clock.ends)
    rounds = dict(clock.rounds)
    on_the_clock = [match for match in event.at_tables.values() if match.key in ends]
    running = max((rounds.get(match.round_key, 0) for match in on_the_clock), default=0)
    # A match that takes the place of another, as after a swap, is on the same clock.
    dropped = (match for match in before.at_tables.values() if match.key not in event.matches)
    taken_over = {match.round_key: ends[match.key] for match in dropped if match.key in ends}
    for match in untimed(event):
        if seconds := rounds.get(match.round_key, running):
            rounds[match.round_key] = seconds
            afresh = (clock.paused_at or now) + seconds
            ends[match.key] = afresh if match.key in before.matches else taken_over.get(match.round_key, afresh)
    return replace(event, clock=replace(clock, ends=ends, rounds=rounds))


def with_stop_hour(event: Event, now: float) -> Event:
    """Sets the clock to the hour at which the stage in play stops, if it has one. One that has passed is due now."""
    event = _without_stop_hour(event)
    if not (event.stage.until and event.unfinished):
        return event
    ends = {**event.clock.ends, _stage_key(event): _moment_of(event.stage.until, now)}
    return replace(event, clock=replace(event.clock, ends=ends))


def _without_stop_hour(event: Event) -> Event:
    clock = event.clock
    ends = {key: end for key, end in clock.ends.items() if key != _stage_key(event)}
    return replace(event, clock=replace(clock, ends=ends, called=clock.called - {_stage_key(event)}))


def check_stop_hour(stage: Stage, now: float) -> None:
    """Refuses an hour that has passed, for a stage that is starting or in play."""
    if stage.until and _moment_of(stage.until, now) <= now:
        raise EventError(f"It is already past {time_of_day(stage.until)}, when the games end. Set a later time.")


def _moment_of(hour: datetime.time, now: float) -> float:
    """Returns the hour as a timestamp. Over midnight, 00:30 at 20:00 is to come, and 23:50 at 00:10 has passed."""
    at = datetime.datetime.fromtimestamp(now, local_zone())
    today = datetime.datetime.combine(at.date(), hour, local_zone())
    if today + _DAY - at <= _MOST_AHEAD_OVER_MIDNIGHT:
        return (today + _DAY).timestamp()
    if at - (today - _DAY) <= _MOST_AGO_OVER_MIDNIGHT:
        return (today - _DAY).timestamp()
    return today.timestamp()
