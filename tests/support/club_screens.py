"""The screens and printouts of a club night, a season, a league and a tournament's desk."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote

from playwright.sync_api import Page

from scorekeeper.formats.record.writer import write_record
from scorekeeper.store import Store
from scorekeeper.tournaments import results
from scorekeeper.tournaments.comings_and_goings import with_couple
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import MatchResult, Report
from tests.support.event_screens import StagedEvent
from tests.support.records import game_of
from tests.support.screen import Screen, pressing

_CLUB = ("Stage: mixer, 5 rounds", "Season: Winter, best 3, at least 2")
_LEAGUE = (
    *("Stage: round robin, best of 3", "Every: 7 days", "Stage: single elimination, top 4", "Every: 7 days"),
    *("Time: 19:00", "Where: Third Street Lodge"),
)
_POOLS = ("Stage: round robin, 4 pools", "Stage: single elimination, top 8, third place, final best of 3")
_WON = ("7 6/7 6", "8 4/9 4", "9 4/9 4", "3 5/4 9")


def _a_season(store: Store) -> StagedEvent:
    """Returns its last finished night."""
    nights = [
        StagedEvent(store, _CLUB, people, 3, 99, 7 * weeks) for weeks, people in ((4, 9), (3, 12), (2, 8), (1, 13))
    ]
    return nights[-1]


def _with_a_report(event: Event) -> Event:
    match = event.unfinished[1]
    games = (MatchResult(match.teams[0], (262, 140)), MatchResult(match.teams[1], (90, 255)))
    return results.with_report(event, match, Report(match.teams[0], (*games, games[0]), (*games, games[1])))


def _club_night(store: Store) -> list[Screen]:
    StagedEvent(store, ("Stage: mixer, 3 rounds", "Season: Fall, then Winter"), 5, 1, 99, 60)
    finished = _a_season(store)
    night = StagedEvent(store, _CLUB, 13, 3, 6)
    night.change(lambda event: with_couple(event, event.teams[0], event.teams[1], is_together=False))
    playing = StagedEvent(store, _CLUB, 14, 3, 3)
    last = StagedEvent(store, _CLUB, 13, 3, 2)
    one, other, _ = playing.event.at_tables.values()
    return [
        Screen("new club night", "/events/club-night"),
        Screen("a season that is over", "/season?name=Fall"),
        *(Screen(f"club, {tab}", f"{night.path}?show={tab}") for tab in ("tables", "matches", "organise")),
        Screen("club, my name", f"{night.path}?show=standings&team=Christopher Lee"),
        Screen("club, players", f"{night.path}/players"),
        Screen("club, a latecomer", f"{night.path}/players", pressing("Add", typed={"name": "Zed"})),
        Screen("club, a leaver", f"{night.path}/players", pressing("Take out", typed={"name": ""})),
        Screen("club/tv", f"{night.path}/tv"),
        Screen("club, a slip", f"{playing.path}/matches/{one.key}"),
        Screen("club, a game", playing.play(one, "4 3 nil 5/5 3 0 5")),
        Screen("club, agreed", playing.agree(playing.play(other, *_WON), 0, 1)),
        Screen("club, the next round", last.agree(last.play(last.event.unfinished[0], *_WON), 0, 1)),
        Screen("club, finished", finished.path),
        Screen("club, picture", f"{finished.path}/picture"),
        Screen("a season", "/season?name=Winter", pressing("nights")),
        Screen("a night's season", f"{night.path}/season"),
    ]


def _league(store: Store) -> list[Screen]:
    league = StagedEvent(store, _LEAGUE, 6, 3, 3, 3)
    league.change(_with_a_report)
    begun, reported, *_, played, later = league.event.unfinished
    match = f"{league.path}/matches"
    record = write_record(game_of(*_WON, header="Players: Ann, Ben, Cal, Dee\nRule: target = 250"))
    return [
        Screen("new league", "/events/new-league"),
        *(Screen(f"league, {tab}", f"{league.path}?show={tab}&team=") for tab in ("tables", "matches", "organise")),
        Screen("league/tv", f"{league.path}/tv"),
        Screen("league, team links", f"{league.path}/team-links"),
        Screen("league, a team's link", f"{league.path}/share?table=team {quote(later.teams[0])}"),
        Screen("league, a report", f"{match}/{reported.key}"),
        Screen("league, moving", f"{match}/{later.key}/move"),
        Screen("league, import", f"{match}/{later.key}/import"),
        Screen("league, import preview", f"{match}/{later.key}/import", pressing("Preview", typed={"record": record})),
        Screen("a team's page", f"{league.path}/team?team={quote(begun.teams[0])}", pressing("Put our")),
        Screen("a team that reported", f"{league.path}/team?team={quote(reported.teams[0])}"),
        Screen("a team to confirm", f"{league.path}/team?team={quote(reported.teams[1])}"),
        Screen("a team's match", f"{league.path}/team/matches/{later.key}?team={quote(later.teams[0])}"),
        Screen("league, a game won", league.agree(league.play(played, *_WON), 0, 1)),
    ]


def _desk(store: Store) -> list[Screen]:
    door = StagedEvent(store, _POOLS, 13, 5, None)
    here = frozenset(team.key for team in door.event.teams[:9])
    door.change(lambda event: replace(event, is_signing_up=True, here=here, paid=frozenset(sorted(here)[:6])))
    pools = StagedEvent(store, _POOLS, 20, 10, 24)
    final = StagedEvent(store, _POOLS, 20, 10, 47)
    known = {"people": "40", "tables": "10", "hours": "5"}
    return [
        Screen("a suggested format", "/events/new", lambda page: _suggest(page, known)),
        Screen("at the door", f"{door.path}/check-in"),
        Screen("at the door, the plan", f"{door.path}?team="),
        Screen("signing up", f"{door.path}/sign-up"),
        Screen("the code to sign up", f"{door.path}/share?table=sign-up"),
        Screen("a stage of pools", f"{door.path}/stages/1"),
        Screen("a volunteer's link", f"{pools.path}/share?table=volunteer"),
        *(Screen(f"pools{path}", pools.path + path) for path in ("?show=standings", "?show=bracket", "/tv")),
        *(Screen(f"third place{path}", final.path + path) for path in ("", "?show=bracket", "/tv")),
    ]


def _suggest(page: Page, known: dict[str, str]) -> None:
    for name, text in known.items():
        page.fill(f"[name={name}]", text)
    page.get_by_role("button", name="Suggest a format").press("Enter")
    page.get_by_role("status").wait_for()


def club_screens(store: Store) -> list[Screen]:
    return [*_club_night(store), *_league(store), *_desk(store)]


def club_printouts(store: Store) -> Iterator[tuple[str, str]]:
    finished = _a_season(store)
    night = StagedEvent(store, ("Stage: mixer, 7 rounds",), 13, 3, 0)
    league = StagedEvent(store, _LEAGUE, 6, 3, 4, 3)
    yield from ((f"club, {name}", f"{night.path}/{name}.pdf") for name in ("rotation", "tally-cards", "slips"))
    yield "a large club's chart", StagedEvent(store, ("Stage: mixer, 4 rounds",), 26, 6, 0).path + "/rotation.pdf"
    yield "club, results", f"{finished.path}/results.pdf"
    yield "a season", "/season.pdf?name=Winter"
    yield from ((f"league, {name}", f"{league.path}/{name}.pdf") for name in ("schedule", "team-cards", "slips"))
    yield "sign-up poster", f"{league.path}/sign-up.pdf"
    final = StagedEvent(store, _POOLS, 20, 10, 99)
    yield from ((f"pools, {name}", f"{final.path}/{name}.pdf") for name in ("bracket", "results", "rule-card"))
