"""A tournament's screens and printouts, with long names and in the middle of the night."""

import datetime
import random
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import replace

from playwright.sync_api import Page

from scorekeeper.engine.log.changes import set_game
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.store import Store
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments import clock, results
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import Match, MatchResult
from tests.support.records import game_of
from tests.support.screen import Screen, pressing

_SIGN_UPS = """Team,Name,Partner,Phone
Aces,Ann Lee,Cal Ray,555-0101
Aces,Cal Ray,Ann Lee,555-0102
The Uptown Cut Throats,Christopher,,555-0103
Kings,,,
,Ben,Dee,555-0104
,Eve,,
,Fay,,
,Jacqueline,,"""

TEAMS = (
    *("Cutthroat Queens: Jacqueline, Michelle", "Books & Crooks: Christopher, Michael", "Nil Desperandum: Zoë, Al"),
    *("The Sandbaggers", "Big Joker Energy: Gus, Hal", "Renege Rangers", "Aces: Ann, Cal", "Kings: Ben, Dee"),
    *("Dime Squad", "Board Members", "Boston or Bust", "Deuces Wild", "Third Street Lodge No. 44"),
)
_PEOPLE = (
    *("Jacqueline", "Christopher Lee", "Loretta", "Denise", "Ann", "Big Mike", "Zoë", "Gus", "Hal", "Mary Elizabeth"),
    *("Ben", "Cal", "Dee", *(f"Guest {number}" for number in range(14, 129))),
)
_USUAL = ("Stage: swiss, 3 rounds", "Minutes: 40", "Stage: single elimination, top 8", "Final target: 500")


def _record(stages: tuple[str, ...], teams: int, tables: int) -> str:
    names = [*TEAMS, *(f"Table Talkers {number}" for number in range(len(TEAMS), teams))][:teams]
    lines = (f"Team: {name.replace(':', ',')}" for name in names)
    if "mixer" in stages[0]:
        players = [f"Player: {name}" for name in _PEOPLE[:teams]]
        return "\n".join(["Event: Tuesday Spades", f"Tables: {tables}", "Rule: target = 250", *stages, *players])
    return "\n".join(["Event: Winter Spades Classic", f"Tables: {tables}", "Rule: target = 250", *stages, *lines])


class StagedEvent:
    def __init__(
        self, store: Store, stages: tuple[str, ...], teams: int, tables: int, results: int | None, days_ago: int = 0
    ) -> None:
        """With None for `results`, it has not started."""
        reading = read_event(_record(stages, teams, tables))
        date = datetime.date.today() - datetime.timedelta(days=days_ago)
        event = reading.event if results is None else replace(reading.under_way, date=date)
        self._store, self._rng = store, random.Random(teams + days_ago)
        self._id = store.events.create(event, uuid.uuid4().hex, "host")
        self.path = f"/events/{self._id}"
        for _ in range(results or 0):
            if self.event.unfinished:
                self.change(self._with_a_result)

    @property
    def event(self) -> Event:
        return self._store.events.load(self._id).event

    def _with_a_result(self, event: Event) -> Event:
        scores = self._rng.sample([self._rng.randint(250, 330), self._rng.randint(-40, 240)], 2)
        match = min(event.at_tables.values() or event.unfinished, key=event.in_order.index)
        return results.with_result(event, match, results.result_of(event, match, scores))

    def change(self, make: Callable[[Event], Event]) -> None:
        change = Change(make(self.event), "A result was typed in")
        self._store.events.change(self._id, uuid.uuid4().hex, "host", lambda _: change)

    def play(self, match: Match, *hands: str) -> str:
        game = self._store.events.game_of(self._id, match.key)
        entry = set_game(replace(game.game, hands=game_of(*hands).hands), "Hands were entered")
        self._store.games.extend(game, [entry], uuid.uuid4().hex, "host")
        return f"/games/{game.id}"

    def agree(self, path: str, *teams: int) -> str:
        for team in teams:
            version = self._store.games.status(path[7:]).version
            self._store.agreements.agree(self._id, path[7:], version, team, "host")
        return path


def _pasting(teams: str) -> Callable[[Page], None]:
    def paste(page: Page) -> None:
        page.fill("[name=teams]", teams)
        page.get_by_role("button", name="Check the teams").press("Enter")
        page.get_by_role("heading", name="Check the teams").wait_for()

    return paste


def event_screens(store: Store) -> list[Screen]:
    draft, night = StagedEvent(store, _USUAL, 12, 4, None), StagedEvent(store, _USUAL, 13, 5, 6)
    night.change(lambda event: clock.start(event, 40, time.time()))
    fresh, begun, over, half, agreed = night.event.at_tables.values()
    won = ("7 6/7 6", "8 4/9 4", "9 4/9 4", "3 5/4 9")
    games = {
        "a match": night.play(fresh),
        "a match under way": night.play(begun, "4 3 nil 5/5 3 0 5", "4 3"),
        "a match to agree": night.play(over, *won),
        "agreed by one": night.agree(night.play(half, *won), 0),
        "agreed by both": night.agree(night.play(agreed, *won), 0, 1),
    }
    first, team = night.event.in_order[0], night.event.teams[0].key
    double = StagedEvent(store, ("Stage: double elimination",), 11, 3, 11)
    double.change(lambda event: clock.call_time(event, time.time()))
    games["time is called"] = double.play(next(iter(double.event.at_tables.values())), "7 6")
    finished, hall = StagedEvent(store, _USUAL, 12, 6, 99), StagedEvent(store, _USUAL, 40, 20, 26)
    semi = finished.event.in_order[-2]
    turned = MatchResult(semi.other(semi.goes_on), semi.result.scores[::-1])
    typed = {f"score{side}": str(score) for side, score in enumerate(turned.scores)}
    return [
        Screen("tournaments", "/events"),
        Screen("new tournament", "/events/new"),
        Screen("a sign-up sheet", "/events/new", _pasting(_SIGN_UPS)),
        Screen("teams or people", "/events/new", _pasting("Ann\nBen\nCal\nDee\nEve")),
        *(Screen(f"draft{path}", draft.path + path) for path in ("", "/teams", "/stages/2", "/share", "/tv")),
        Screen("an empty table", f"{draft.path}/tables/1"),
        *(Screen(tab, f"{night.path}?show={tab}") for tab in ("tables", "standings", "bracket", "matches", "organise")),
        *(Screen(f"night{path}", night.path + path) for path in ("/teams", "/stages/1", "/history", "/tv")),
        Screen("one team", f"{night.path}/teams/one?team={team}"),
        Screen("a slip", f"{night.path}/matches/{begun.key}"),
        Screen(
            "a doubtful slip",
            f"{night.path}/matches/{begun.key}",
            pressing("Save the", typed={"score0": "5200", "score1": "31"}),
        ),
        Screen("a table's result", f"{night.path}/matches/{over.key}"),
        Screen("a result", f"{night.path}/matches/{first.key}"),
        *(Screen(name, path) for name, path in games.items()),
        Screen("a match's menu", games["a match"], pressing("Menu", "More")),
        *(Screen(f"double{path}", double.path + path) for path in ("", "?show=bracket", "/tv")),
        *(Screen(f"finished{path}", finished.path + path) for path in ("", "?show=standings", "/tv")),
        Screen("champions, picture", f"{finished.path}/picture"),
        Screen("standings, picture", f"{hall.path}/picture"),
        Screen("a correction", f"{finished.path}/matches/{semi.key}", pressing("See what", typed=typed)),
        Screen("a full hall", f"{hall.path}/tv"),
        Screen("import, a tournament", "/import", pressing("Preview", typed={"pasted": _record(_USUAL, 5, 2)})),
        Screen("my team", f"{night.path}?show=standings&team={team}"),
    ]


def event_printouts(store: Store) -> Iterator[tuple[str, str]]:
    night, finished = StagedEvent(store, _USUAL, 13, 5, 6), StagedEvent(store, _USUAL, 12, 6, 99)
    yield from (
        (f"tournament, {name}", f"{night.path}/{name}.pdf")
        for name in ("table-cards", "who-plays-where", "rule-card", "slips")
    )
    yield "blank slips", f"{night.path}/slips.pdf?blank=1"
    yield "a bracket to come", f"{night.path}/bracket.pdf"
    yield from ((f"tournament, {name}", f"{finished.path}/{name}.pdf") for name in ("bracket", "results"))
    yield "double elimination", StagedEvent(store, ("Stage: double elimination",), 11, 3, 11).path + "/bracket.pdf"
    yield "a bracket of 40", StagedEvent(store, ("Stage: single elimination",), 40, 8, 12).path + "/bracket.pdf"
