"""A quick game against the computer, and the look of its table."""

import random
from collections.abc import Mapping

from wtforms import RadioField, SelectChoice, SelectField

from scorekeeper.coach import Level, covers
from scorekeeper.engine.rules.presets import rules_name
from scorekeeper.practice import looks
from scorekeeper.practice.new_game import OPPONENTS, PARTNERS, quick_game
from scorekeeper.practice.state import Practice
from scorekeeper.web.forms.fields import Form
from scorekeeper.web.forms.tables import tables_to_learn

_PLAYS = {
    Level.EASY: "make beginners' mistakes",
    Level.MEDIUM: "play a solid game",
    Level.HARD: "count the cards",
    Level.EXPERT: "think every card through",
}


def _choices(labels: Mapping[str, str]) -> list[SelectChoice]:
    return [SelectChoice(value, label) for value, label in labels.items()]


class QuickGameForm(Form):
    opponents = RadioField(default=Level.EASY.value, choices=_choices({each: each.title() for each in Level}))
    partner = SelectField(
        default=Level.HARD.value, choices=_choices({each: f"{PARTNERS[each]} ({each.title()})" for each in Level})
    )
    rules = SelectField()
    length = RadioField(default="hand", choices=_choices({"hand": "One hand", "game": "A whole game"}))

    def __init__(self, as_last_time: Mapping[str, str]) -> None:
        super().__init__(data=as_last_time)
        self._tables = {name: table for name, table in tables_to_learn().items() if covers(table)}
        self.rules.choices = _choices({name: rules_name(table) for name, table in self._tables.items()})

    @property
    def about_opponents(self) -> dict[str, str]:
        return {level: f"{' and '.join(OPPONENTS[level])} {plays}." for level, plays in _PLAYS.items()}

    def dealt(self, shuffler: random.Random) -> Practice:
        self.check()
        levels = Level(self.partner.data), Level(self.opponents.data)
        return quick_game(self._tables[self.rules.data], *levels, self.length.data == "hand", shuffler)


class ThemeForm(Form):
    cloth = RadioField(choices=_choices(looks.TABLES))
    cards = RadioField(choices=_choices(looks.CARDS))
