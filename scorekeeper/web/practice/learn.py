"""How to play: the game in general, and then how one table plays it."""

from flask import Blueprint, render_template

from scorekeeper.coach import covers
from scorekeeper.engine.play.tricks import Trick
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import SETTINGS
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.formats.record.writer import write_record
from scorekeeper.practice.journey.lessons import LESSONS
from scorekeeper.rulebook.examples import worked_examples
from scorekeeper.rulebook.passage import as_said_at
from scorekeeper.rulebook.sentences import how_it_plays
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field
from scorekeeper.web.forms.tables import our_word, rule_sets, tables_to_learn
from scorekeeper.web.routes import with_or_without_game
from scorekeeper.web.services import stored_or_none

blueprint = Blueprint("learn", __name__)
_PLAYERS = ("You", "Ben", "Cal", "Dee")


@with_or_without_game(blueprint, "/learn")
@needs(Role.WATCHER)
def page() -> str:
    table = Table(_PLAYERS, word=our_word())
    tables = tables_to_learn()
    stored = stored_or_none()
    name = field("rules") if field("rules") in tables else next(iter(tables))
    ours = stored.sheet.table if stored else tables[name]
    return render_template(
        "practice/learn.html",
        table=table,
        with_jokers=Table(_PLAYERS, PRESETS["jokers"].rules, word=table.word),
        examples=worked_examples(table),
        trick_of=Trick,
        lessons=LESSONS,
        tables=tables,
        chosen=name,
        ours=ours,
        way_to_bid=_rule_on(ours, "bid_rule"),
        passing=_rule_on(ours, "nil_pass") or _rule_on(ours, "blind_nil_pass"),
        sentences=how_it_plays(ours),
        rulebook={} if stored else {"rules": name} if name in rule_sets() else {"table": write_record(Game(ours, 0))},
        can_practice=covers(ours) and ours.rules.agree_with(tables[name].rules),
    )


def _rule_on(table: Table, name: str) -> str:
    """Returns the table's sentence on one setting, or "" where it plays no part."""
    setting = SETTINGS[name]
    if not setting.matters(table.rules):
        return ""
    return as_said_at(table, setting.sentence(table.rules.in_force, table.size))
