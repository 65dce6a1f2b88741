"""Shows a pasted list of teams as it was understood, before anything is stored.

The page keeps nothing on the server. Its form carries the list, rewritten with the names alone.
"""

import random
from dataclasses import replace

from flask import render_template, request

from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.signups.reader import read_signups
from scorekeeper.formats.signups.teams import SignUps
from scorekeeper.formats.signups.writer import write_list
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.stages import FEWEST_TEAMS, EventError
from scorekeeper.web.forms.fields import field


def pasted_list(event: Event) -> SignUps:
    """The list in the form's box, with whatever the organizer has just chosen to do with it."""
    try:
        listed = read_signups(request.form.get("teams", ""))
    except FormatError as error:
        raise EventError(f"Line {error.line} of the teams: {error}") from None
    choice = field("do")
    if choice == "people":
        listed = listed.with_bare_names_as_people()
    if choice == "teams":
        listed = listed.with_singles_as_teams()
    if choice == "draw":
        listed = replace(listed, singles=tuple(random.sample(listed.singles, len(listed.singles))))
    if choice in ("pair", "draw") or _team_size(event) == 1:
        listed = listed.with_singles_paired(_team_size(event))
    return listed


def check_page(event: Event, save_label: str) -> str:
    listed = pasted_list(event)
    carried = {name: value for name, value in request.form.items() if name not in ("do", "nonce", "csrf_token")}
    carried["teams"] = write_list(listed.teams, listed.singles)
    return render_template(
        "tournaments/check_teams.html",
        listed=listed,
        size=_team_size(event),
        has_enough_teams=len(listed.teams) >= FEWEST_TEAMS,
        carried=carried,
        save_label=save_label,
    )


def _team_size(event: Event) -> int:
    return event.stages[0].table.rules.teams.size
