"""Rules are found by the names that players know them by."""

import pytest

from scorekeeper.engine.rules.known_rules import KNOWN_RULES
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.setting_texts import with_settings
from scorekeeper.engine.rules.settings import SETTINGS
from scorekeeper.engine.rules.table import Table
from scorekeeper.rulebook.search import search

every_rule = pytest.mark.parametrize("rule", KNOWN_RULES, ids=lambda rule: rule.name)


@every_rule
def test_a_switch_turns_its_rule_on_and_off_under_every_preset(rule):
    for preset in PRESETS.values():
        on = Table(rules=with_settings(preset.rules, rule.on))
        off = Table(rules=with_settings(on.rules, rule.off))
        assert (rule.is_played(on.rules), rule.is_played(off.rules)) == (True, False)
        assert on.tricks == off.tricks == 13


@every_rule
def test_each_name_finds_its_article_whether_or_not_the_rule_is_played(rule):
    for texts in (rule.on, rule.off):
        table = Table(rules=with_settings(PRESETS["standard"].rules, texts))
        for name in rule.names:
            topics = [answer.article.topic for answer in search(table, name).answers]
            assert SETTINGS[rule.setting].topic in topics[:2], name
