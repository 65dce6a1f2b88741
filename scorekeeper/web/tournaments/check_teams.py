"""Shows a pasted list of teams as it was understood, before anything is stored.

The page keeps nothing on the server. Its form carries the list, rewritten with the names alone.
"""

import random
from collections.abc import Sequence
from dataclasses import replace

from flask import render_template, request

from scorekeeper.engine.typed import name_key
from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.signups.reader import read_signups
from scorekeeper.formats.signups.teams import SignUps
from scorekeeper.formats.signups.writer import write_list
from scorekeeper.tournaments import plans, roster
from scorekeeper.tournaments.event import Event, Team
from scorekeeper.tournaments.stages import FEWEST_TEAMS, MOST_TEAMS, EventError
from scorekeeper.web.forms.fields import field, number_field


def pasted_list(event: Event) -> SignUps:
    """The list in the form's box, with whatever the organizer has just chosen to do with it."""
    try:
        listed = (
            SignUps() if event.is_signing_up and not field("teams") else read_signups(request.form.get("teams", ""))
        )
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
    # Teams that signed up while the list was being edited were never in its box.
    names = {name_key(team.name) for team in listed.teams}
    since = event.teams[number_field("listed", range(MOST_TEAMS + 1), default=MOST_TEAMS) :]
    return replace(listed, teams=(*listed.teams, *(team for team in since if name_key(team.name) not in names)))


def check_page(event: Event, save_label: str) -> str:
    listed = pasted_list(event)
    carried = {name: value for name, value in request.form.items() if name not in ("do", "nonce", "csrf_token")}
    carried["listed"] = str(len(event.teams))
    carried["teams"] = write_list(listed.teams, listed.singles)
    return render_template(
        "tournaments/check_teams.html",
        listed=listed,
        size=_team_size(event),
        has_enough_teams=len(listed.teams) >= FEWEST_TEAMS or event.is_signing_up,
        carried=carried,
        save_label=save_label,
    )


def _team_size(event: Event) -> int:
    return event.stages[0].table.rules.teams.size


def with_teams(event: Event, teams: Sequence[Team]) -> Event:
    """The event with these teams in place of any that it had."""
    # A team keeps its key, and with it its link and its check-in, if it keeps its name or its players.
    by_name = {name_key(team.name): team.key for team in event.teams}
    by_players = {team.players: team.key for team in event.teams if team.players}
    names = {name_key(team.name) for team in teams}
    free = {team.key for team in event.teams if name_key(team.name) not in names}
    listed = replace(event, teams=())
    for team in teams:
        key = by_name.get(name_key(team.name))
        if key is None and by_players.get(team.players) in free:
            key = by_players[team.players]
            free.remove(key)
        listed = roster.with_new_team(listed, team.name, team.players, key)
    kept = frozenset(listed.by_key)
    listed = replace(listed, here=event.here & kept, paid=event.paid & kept)
    if not event.is_signing_up:
        plans.check_can_start(replace(listed, here=frozenset()))
    return listed
