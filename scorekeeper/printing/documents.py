"""Each thing that can be printed, as HTML."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache

from jinja2 import Environment, FileSystemLoader

from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import MOST_HANDS
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.resources import TEMPLATES
from scorekeeper.rulebook.articles import rule_card_articles
from scorekeeper.stats.night import Night

from .scorecard import HANDS_ON_A_PAGE, scorecard_of
from .template_helpers import add_helpers

_BLANK_HANDS = 15
_BARE_SUIT = re.compile("([♠♥♦♣])(?!\ufe0e|&#xFE0E;)")


@dataclass(frozen=True)
class BrowserPage:
    """What a document needs to stand in for its PDF."""

    paper: str
    file_stem: str
    """The page's title, since a browser names a saved PDF after that."""
    back: str
    asset: Callable[[str], str]
    """Gives the address of a static file."""
    why_no_pdf: str = ""


@dataclass(frozen=True)
class Document:
    template: str
    context: Mapping[str, object]
    one_page: bool = True

    def html(self) -> str:
        return self._render(None)

    def html_for_browser(self, page: BrowserPage) -> str:
        # U+FE0E keeps phones from drawing a suit as an emoji.
        return _BARE_SUIT.sub("\\1\ufe0e", self._render(page))

    def _render(self, browser: BrowserPage | None) -> str:
        template = _environment().get_template(f"print/{self.template}.html")
        return template.render(self.context, browser=browser, one_page=self.one_page)


@cache
def _environment() -> Environment:
    environment = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    add_helpers(environment)
    return environment


def scorecard(sheet: Scoresheet) -> Document:
    card = scorecard_of(sheet)
    return Document("scorecard", {"card": card}, one_page=card.is_one_page)


def game_night(
    day: date, night: Night, games: Sequence[object], sheets: Sequence[Scoresheet], events: Sequence[object]
) -> Document:
    """`games` and `events` are the summaries of the night's games and tournaments. The `sheets` follow them."""
    cards = [scorecard_of(sheet) for sheet in sheets]
    context = {"day": day, "night": night, "games": games, "cards": cards, "events": events}
    return Document("night", context, one_page=False)


def rule_card(table: Table, name: str = "") -> Document:
    return Document("rule_card", {"table": table, "name": name, "articles": rule_card_articles(table)})


def blank_sheet(table: Table) -> Document:
    hands = min(table.rules.hands or _BLANK_HANDS, MOST_HANDS)
    context = {"table": table, "columns": _blank_columns(table), "hands": hands}
    return Document("blank_sheet", context, one_page=hands <= HANDS_ON_A_PAGE)


def _blank_columns(table: Table) -> list[str]:
    """The more teams, the fewer columns each has room for."""
    rules = table.rules
    teams = len(table.teams)
    two_bids = teams == 2 and rules.has_partners and not rules.partners_bid_together
    columns = ["Bids" if two_bids else "Bid", "Took"]
    if teams < 5 and (rules.bag_limit or rules.bag_points):
        columns.append("Bags")
    if teams < 4:
        columns.append("Points")
    return [*columns, "Total"]
