"""The rules editor, whose questions come from the settings' declarations."""

from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any

from flask import request

from scorekeeper.engine.errors import RuleError, ScorekeeperError
from scorekeeper.engine.rules.known_rules import KNOWN_RULES, rules_behind
from scorekeeper.engine.rules.prices import PenaltyKind
from scorekeeper.engine.rules.setting_texts import setting_texts
from scorekeeper.engine.rules.setting_types import Cards, Number, Prices
from scorekeeper.engine.rules.settings import GROUPS, SETTINGS, Rules, Setting
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.rules.topics import Topic
from scorekeeper.engine.words import Word
from scorekeeper.rulebook.examples import Example, worked_examples

from .fields import field


@dataclass
class Editor:
    """The rules editor's state: the answers as typed, the rules that they make, and any errors."""

    texts: dict[str, str]
    rules: Rules
    errors: dict[str, str]
    table: Table | None = None
    word: Word = Word.TRICK

    known_rules = KNOWN_RULES
    common = tuple(
        sorted((each for each in SETTINGS.values() if each.common), key=lambda each: each.topic != Topic.END)
    )
    rare = MappingProxyType({heading: [each for each in group if not each.common] for heading, group in GROUPS.items()})

    @classmethod
    def showing(cls, rules: Rules) -> "Editor":
        return cls(setting_texts(rules), rules, {})

    @classmethod
    def submitted(cls, base: Rules) -> "Editor":
        editor = cls.showing(base)
        for name, setting in SETTINGS.items():
            if f"rule.{name}" in request.values:
                editor.texts[name] = _typed(setting)
                try:
                    value: Any = setting.type.read(editor.texts[name])
                    editor.rules = replace(editor.rules, **{name: value})
                except ScorekeeperError as error:
                    editor.errors[name] = str(error)
        return editor

    def seat(self, at: Table) -> None:
        """Tries the rules at a table, and sets `table` unless something is refused."""
        self.word = at.word
        team_names = at.team_names
        try:
            table = replace(at, rules=self.rules, team_names=())
        except RuleError as error:
            self.errors.setdefault(error.settings[0], at.word.put_in(str(error)))
            return
        if not self.errors:
            self.table = replace(table, team_names=team_names if len(team_names) == len(table.teams) else ())

    def asks(self, setting: Setting) -> bool:
        """Whether to show the setting's question: it has an effect, or its answer was refused."""
        return setting.matters(self.rules) or setting.name in self.errors

    def names_of(self, setting: Setting) -> str:
        """What finds the setting's question, besides its own words."""
        return ", ".join(name for rule in rules_behind(setting.name) for name in rule.names)

    def playable(self) -> Table:
        if self.table is None:
            name, message = next(iter(self.errors.items()))
            raise RuleError(f"{self.word.put_in(SETTINGS[name].question)} {message}", name)
        return self.table

    @property
    def has_rare_errors(self) -> bool:
        return any(not SETTINGS[name].common for name in self.errors)

    @property
    def example(self) -> Example | None:
        return worked_examples(self.table).get(Topic.CONTRACT) if self.table else None


def _typed(setting: Setting) -> str:
    text = field(f"rule.{setting.name}")
    extra = field(f"extra.{setting.name}")
    if isinstance(setting.type, Number):
        # "We lose at 200" can only mean below zero.
        return f"-{text}" if setting.type.most < 0 and text.isdecimal() else text or "off"
    if isinstance(setting.type, Cards) and text == "other":
        return extra or "none"
    if isinstance(setting.type, Prices) and text in Prices.kinds and PenaltyKind(text).has_amount:
        return f"{text} {extra}".strip()
    return text
