"""Somebody who comes to a host to run a league, and not to score a game."""

import datetime
import re
from zoneinfo import ZoneInfo

import icalendar

from scorekeeper.store.group import survey


def start_a_league(organizer, zone="America/Chicago"):
    form = organizer.post("/games/new/organizer", kind="new-league", zone=zone).location
    organizer.root = re.match(r"/g/\w+", form)[0]
    day = datetime.date.today() + datetime.timedelta(days=60)
    answers = {"name": "Thursdays", "teams": "Aces\nKings", "day": str(day), "hour": "19:00", "every": "7"}
    league = organizer.post(form, do="save", **answers).location
    organizer.post(f"{league}/start", league)
    return league, day


def test_a_league_makes_a_group_that_is_named_for_it_and_is_kept_until_it_begins(person, using):
    organizer = person()
    league, _ = start_a_league(organizer)
    assert "Save your link" in organizer.read(league, show="organise")
    assert "Thursdays" in organizer.read("/")
    with using(organizer) as group:
        assert (survey(group.store.folder.database).has_scored, group.store.listings.all_ids()) == (True, [])


def test_a_team_reports_and_gets_its_calendar_in_the_groups_time_zone(person):
    organizer = person()
    league, day = start_a_league(organizer)
    aces = person(organizer.links(f"{league}/share?table=team+Aces")["team"])
    page = aces.page(f"{league}/team").text
    aces.post(re.search(r'href="([^"]+)">Type the result', page)[1], score0=510, score1=200)
    assert "Waiting for Kings to confirm" in organizer.read(league)
    feed = person().get(re.search(r'id="calendar">\w+://[^/]+([^<]+)', page)[1])
    (entry,) = icalendar.Calendar.from_ical(feed.data).walk("VEVENT")
    assert entry["dtstart"].dt == datetime.datetime.combine(day, datetime.time(19), ZoneInfo("America/Chicago"))
    assert aces.get(f"{organizer.root}/history").status_code == 403
