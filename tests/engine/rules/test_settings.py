"""Each declared setting reaches every place that settings go, with nothing written for it there."""

import random
import re
from contextlib import closing
from dataclasses import dataclass
from itertools import chain

import pytest

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.setting_texts import with_settings
from scorekeeper.engine.rules.settings import GROUPS, SETTINGS, Rules, settings_of
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.rules.topics import Topic
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.lines import LineRule
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.sheet.writer import write_csv
from scorekeeper.printing.documents import rule_card
from scorekeeper.store import Store
from tests.support.tables import NAMES, random_table, sample_texts

each_setting = pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)


def tables_for(setting):
    """One for each sample value, under the first preset, or else random rules, in which the setting has an effect."""
    others = (random_table(random.Random(seed)).rules for seed in range(500))
    base = next(filter(setting.matters, chain((preset.rules for preset in PRESETS.values()), others)))
    texts = dict.fromkeys([setting.text(base), *sample_texts(setting)])
    assert len(texts) > 1
    return [Table(NAMES, with_settings(base, {setting.name: text})) for text in texts]


@each_setting
def test_it_survives_the_record_and_the_sheet(setting):
    for game in (Game(table, 0) for table in tables_for(setting)):
        assert read_game(write_record(game)).game == read_game(write_csv(score_game(game))).game == game


@each_setting
def test_it_survives_storage_in_a_game_and_in_saved_rules(setting, store):
    tables = {store.games.import_game(Game(table, 0))[0]: table for table in tables_for(setting)}
    assert len(tables) == len(tables_for(setting))
    for game_id, table in tables.items():
        store.house_rules.save(game_id, table.rules)
    with closing(Store(store.folder.path)) as reopened:
        assert {game_id: reopened.games.load(game_id).game.table for game_id in tables} == tables
        assert reopened.house_rules.all() == {game_id: table.rules for game_id, table in tables.items()}


@each_setting
def test_every_value_gives_another_rule_card(setting):
    """The articles alone are compared, as the heading changes with any house rule."""
    cards = [re.findall(r"<th>.*</td>", rule_card(table).html()) for table in tables_for(setting)]
    assert len({"".join(card) for card in cards}) == len(cards)


def test_the_editor_has_a_heading_for_each_and_its_default_reads_back():
    assert [setting for group in GROUPS.values() for setting in group] == list(SETTINGS.values())
    assert all(setting.read(setting.text(Rules())) == getattr(Rules(), name) for name, setting in SETTINGS.items())


def test_a_field_that_is_not_declared_is_refused():
    @dataclass(frozen=True, kw_only=True)
    class Careless(Rules):
        forgotten: int = 0

    with pytest.raises(TypeError, match="Declare forgotten"):
        settings_of(Careless)


def test_every_score_line_has_an_article_to_link_to():
    assert set(LineRule) <= set(Topic)
