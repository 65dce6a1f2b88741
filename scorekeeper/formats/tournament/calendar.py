"""A team's league matches as an iCalendar feed."""

import datetime

from scorekeeper.local_time import local_zone
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import Appointment, Match
from scorekeeper.tournaments.reports.forecast import minutes_a_game
from scorekeeper.tournaments.reports.rounds import match_name, result_text, round_name
from scorekeeper.tournaments.schedule import appointments
from scorekeeper.tournaments.series import best_of

_REFRESH = datetime.timedelta(hours=6)


def write_calendar(event: Event, team: str, identity: str) -> bytes:
    """A match keeps its UID when it is moved, so a calendar moves it and adds no second one."""
    import icalendar  # It takes a tenth of a second to load, and the pocket edition leaves it out.

    name = f"{event.title}: {event.names[team]}"
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Scorekeeper//League//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", _REFRESH, {"VALUE": "DURATION"})
    when = appointments(event)
    for stage in range(len(event.fields)):
        for match in event.worth_listing(event.meetings(stage)):
            appointment = when.get(match.key, Appointment())
            if team not in match.teams or match.is_bye or appointment.day is None:
                continue
            start, end = _span(event, match, appointment.day, appointment.hour)
            about = [round_name(event, match.stage, match.place), result_text(event, match) if match.result else ""]
            entry = icalendar.Event()
            entry.add("uid", f"{match.first_game}.{identity}@scorekeeper")
            entry.add("dtstamp", datetime.datetime.now(datetime.UTC))
            entry.add("dtstart", start)
            entry.add("dtend", end)
            entry.add("summary", f"Spades: {match_name(event, match)}")
            entry.add("description", ". ".join(filter(None, [event.title, *about])))
            if appointment.venue:
                entry.add("location", appointment.venue)
            calendar.add_component(entry)
    return bytes(calendar.to_ical())


def _span(
    event: Event, match: Match, day: datetime.date, hour: datetime.time | None
) -> tuple[datetime.date, datetime.date]:
    """With no hour, it is the whole day."""
    if hour is None:
        return day, day + datetime.timedelta(days=1)
    start = datetime.datetime.combine(day, hour, local_zone()).astimezone(datetime.UTC)
    minutes = minutes_a_game(event.stages[match.stage].table.rules) * best_of(event, match)
    return start, start + datetime.timedelta(minutes=minutes)
