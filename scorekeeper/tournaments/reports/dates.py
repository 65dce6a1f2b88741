"""A league's dates in words."""

import datetime

from scorekeeper.engine.words import time_of_day
from scorekeeper.tournaments.match import Appointment


def short_date(day: datetime.date) -> str:
    """Like "Thu, Jan 7"."""
    return f"{day:%a, %b} {day.day}"


def appointment_text(appointment: Appointment) -> str:
    """Like "Thu, Jan 7, 7:00 pm, at The Lodge". Empty if nothing is known."""
    parts = [
        short_date(appointment.day) if appointment.day else "",
        time_of_day(appointment.hour) if appointment.hour is not None else "",
        f"at {appointment.venue}" if appointment.venue else "",
    ]
    return ", ".join(filter(None, parts))
