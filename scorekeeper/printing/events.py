"""What a tournament prints."""

import datetime
from collections.abc import Mapping, Sequence
from itertools import groupby

from markupsafe import Markup

from scorekeeper.rulebook.articles import rule_card_articles
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.games import table_of
from scorekeeper.tournaments.match import Match
from scorekeeper.tournaments.reports.leaders import leaders_of
from scorekeeper.tournaments.reports.ranking import how_it_is_ranked, rankings
from scorekeeper.tournaments.reports.rotation import RotationRound, TallyLine
from scorekeeper.tournaments.reports.whereabouts import whereabouts
from scorekeeper.tournaments.schedule import appointments
from scorekeeper.tournaments.seasons import Season, SeasonLine

from .bracket_pages import SMALLEST_TYPE, WIDTH, bracket_pages
from .documents import Document

MOST_RESULTS = 600
_SLIPS_ON_A_PAGE = 3
_CARDS_ON_A_PAGE = 2
_TABLES_ACROSS = 4
_NIGHTS_ACROSS = 13


def table_cards(event: Event, codes: Mapping[int, Markup], *, needs_wifi: bool = True) -> Document:
    """Without codes, they are only the tables' numbers."""
    pages = _in_pages(range(1, event.tables + 1), _CARDS_ON_A_PAGE)
    context = {"event": event, "codes": codes, "pages": pages, "needs_wifi": needs_wifi}
    return Document("tournament/table_cards", context, one_page=False)


def wall_sheet(event: Event, code: Markup | None) -> Document:
    """Where each team plays now, for a hall without a TV."""
    return Document(
        "tournament/wall_sheet", {"event": event, "whereabouts": whereabouts(event), "code": code}, one_page=False
    )


def team_cards(event: Event, codes: Mapping[str, Markup], *, needs_wifi: bool) -> Document:
    context = {"event": event, "codes": codes, "needs_wifi": needs_wifi}
    return Document("tournament/team_cards", context, one_page=False)


def sign_up_poster(event: Event, code: Markup, *, needs_wifi: bool) -> Document:
    return Document("tournament/sign_up", {"event": event, "code": code, "needs_wifi": needs_wifi})


def rotation_chart(event: Event, rounds: Sequence[RotationRound]) -> Document:
    tables = sorted({table for each in rounds for table in each.tables})
    context = {"event": event, "rounds": rounds, "parts": _in_pages(tables, _TABLES_ACROSS)}
    return Document("tournament/rotation", context, one_page=False)


def tally_cards(event: Event, cards: Sequence[tuple[str, list[TallyLine]]]) -> Document:
    return Document("tournament/tally_cards", {"event": event, "cards": cards}, one_page=False)


def league_schedule(event: Event) -> Document:
    matches = [match for stage in range(len(event.fields)) for match in event.worth_listing(event.meetings(stage))]
    context = {"event": event, "matches": matches[:MOST_RESULTS], "when": appointments(event)}
    return Document("tournament/schedule", {**context, "left_out": len(matches[MOST_RESULTS:])}, one_page=False)


def season(settings: Season, days: Sequence[datetime.date | None], lines: Sequence[SeasonLine]) -> Document:
    context = {"season": settings, "days": days, "lines": lines, "parts": _in_pages(range(len(days)), _NIGHTS_ACROSS)}
    return Document("tournament/season", context, one_page=False)


def rule_card(event: Event) -> Document:
    """A page for each run of stages that have the same rules."""
    pages = [
        (table, [(stage, how_it_is_ranked(stage)) for stage in stages], rule_card_articles(table))
        for table, stages in groupby(event.stages, lambda stage: stage.table)
    ]
    return Document("tournament/rule_card", {"event": event, "pages": pages}, one_page=len(pages) == 1)


def slips(event: Event, matches: Sequence[Match]) -> Document:
    """With no matches, a page of blank ones."""
    filled = [(match, table_of(event, match)) for match in matches]
    padded = [*filled, *[(None, None)] * (-len(filled) % _SLIPS_ON_A_PAGE if filled else _SLIPS_ON_A_PAGE)]
    return Document("tournament/slips", {"event": event, "pages": _in_pages(padded, _SLIPS_ON_A_PAGE)}, one_page=False)


def bracket(event: Event, stage: int) -> Document:
    context = {
        "event": event,
        "pages": bracket_pages(event, stage),
        "width": WIDTH,
        "small": SMALLEST_TYPE,
        "champion": leaders_of(event).champions,
    }
    return Document("tournament/bracket", context, one_page=False)


def results(event: Event) -> Document:
    played = event.worth_listing(match for match in event.in_order if match.result and match.game == 1)
    context = {
        "event": event,
        "leaders": leaders_of(event),
        "rankings": rankings(event),
        "played": played[-MOST_RESULTS:],
        "left_out": max(0, len(played) - MOST_RESULTS),
    }
    return Document("tournament/results", context, one_page=False)


def _in_pages(items: Sequence[object], size: int) -> list[Sequence[object]]:
    return [items[first : first + size] for first in range(0, len(items), size)]
