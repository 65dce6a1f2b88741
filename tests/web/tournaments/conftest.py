import re
import time
from html import unescape

import pytest

from scorekeeper.web.services import services_of
from tests.support.events import NAMES, PEOPLE, match_of
from tests.support.pages import Fields, words
from tests.support.visitor import outbox_of


class Hall:
    """One tournament, with its organizer, as the pages and the store see it."""

    def __init__(self, store, person, organizer, teams, start, form="/events/new", **fields):
        self.store, self._person, self.organizer = store, person, organizer
        typed = {"name": "Lodge night", "teams": "\n".join(NAMES[:teams]) if isinstance(teams, int) else teams}
        typed["do"] = "save"
        self.path = organizer.post(form, **{"format": "single", "rules": "casual", **typed, **fields}).location
        self.id = self.path.split("/")[2]
        if start:
            self.do("start")

    @property
    def event(self):
        return self.store.events.load(self.id).event

    def do(self, path, **fields):
        return self.organizer.post(f"{self.path}/{path}", f"{self.path}?show=organise", **fields)

    def read(self, show):
        return self.organizer.read(self.path, show=show)

    def match(self, one, other):
        return f"matches/{match_of(self.event, one, other).key}"

    def slip(self, one, score, other, other_score, **fields):
        match = match_of(self.event, one, other)
        scores = {f"score{match.teams.index(one)}": score, f"score{match.teams.index(other)}": other_score}
        return self.do(self.match(one, other), **scores, **fields)

    def go_ahead(self, preview, way=0):
        form = re.findall(r'<form class="(?:panel|choices spaced)".*?</form>', preview.text, re.DOTALL)[way]
        fields = {name: unescape(value) for name, value in re.findall(r'name="([^"]+)" value="([^"]*)"', form)}
        return self.organizer.client.post(preview.request.path, data=fields)

    def undo(self):
        return self.do("undo", of=Fields(self.organizer.page(self.path, show="organise")).values["of"])

    def token(self, table):
        return self.store.event_links.of_event(self.id)[table]

    def watcher(self):
        return self._person(self.token(0))

    def holder(self, opens):
        return self._person(self.store.event_links.token(self.id, opens))

    def team(self, name):
        return self.holder(f"team {name}")

    def phone_at(self, table):
        return TablePhone(self, self._person(self.token(table)), f"tables/{table}")

    def phone_of(self, team, one, other):
        return TablePhone(self, self.team(team), f"{self.match(one, other)}/keypad")

    def playing(self):
        return {table: " vs ".join(match.teams) for table, match in self.event.at_tables.items()}


class TablePhone:
    def __init__(self, hall, person, way_in):
        self._store, self.person = hall.store, person
        self.game = person.get(f"{hall.path}/{way_in}").location

    @property
    def stored(self):
        return self._store.games.load(self.game.split("/")[2])

    def read(self):
        return self.person.read(self.game)

    def tap(self, *keys, **options):
        return [self.person.post(f"{self.game}/tap", self.game, key=key, **options) for key in keys][-1]

    def win(self, team=0):
        """Two hands take a casual game past 250."""
        self.tap(*(["6", "1", "7", "1", "13", "1", "7", "1", "6", "13"] if team == 0 else _FOR_THE_SECOND))

    def agree(self, *teams, **options):
        return [self.person.post(f"{self.game}/agree", self.game, team=team, **options) for team in teams][-1]

    def send(self, taps):
        return self.person.post(f"{self.game}/taps", self.game, outbox=outbox_of(taps)).json

    def refusal(self, path, status, **fields):
        return words(self.person.post(f"{self.game}/{path}", self.game, refused=status, **fields))


_FOR_THE_SECOND = ["1", "6", "1", "7", "0", "7", "1", "6", "1", "0"]


@pytest.fixture
def organizer(lan, person):
    return person(services_of(lan).host_token)


@pytest.fixture
def hall(store, person, organizer):
    return lambda teams=4, start=True, **fields: Hall(store, person, organizer, teams, start, **fields)


@pytest.fixture
def club(hall):
    """Starts a club night."""

    def started(people, **fields):
        guests = "\n".join(PEOPLE[:people]) if isinstance(people, int) else people
        fields = {"guests": guests, "rounds": "3", "ends": "target", "target": "250", **fields}
        return hall(start=False, form="/events/club-night", **fields)

    return started


@pytest.fixture
def wait(monkeypatch):
    """Moves the tournament's clock on."""
    real, ahead = time.time, [0]
    monkeypatch.setattr(time, "time", lambda: real() + ahead[0])
    return lambda minutes: ahead.__setitem__(0, ahead[0] + 60 * minutes)
