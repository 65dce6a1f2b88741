"""A new game: its table, its names and its rules."""

import datetime
from dataclasses import replace
from typing import Any

from wtforms import HiddenField, SelectChoice, SelectField

from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import LONGEST_NAME, MOST_PLAYERS, Table
from scorekeeper.engine.scoring.checks import checked
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.words import capitalised

from .fields import Text
from .names import NamesForm
from .rules import Editor
from .tables import SHAPES, chosen_rules, rule_sets, shape_of, shaped_table


class NewGameForm(NamesForm):
    shape = SelectField(choices=SHAPES)
    rules = SelectField(filters=[lambda name: name or "standard"])
    save_as = Text(render_kw={"maxlength": LONGEST_NAME})
    seated = HiddenField()
    """How many seats the page showed."""
    editing = HiddenField()
    """While the editor is open, the rules that its answers started from."""

    def __init__(self, **shown: Any) -> None:
        super().__init__(**shown)
        self._offer_rules()
        self.seat(shaped_table(self.shape.data, Rules()))
        self.shape.data = shape_of(self.table)
        self._settle_dealer()
        self._fill_editor()

    def _offer_rules(self) -> None:
        offered = rule_sets()
        self.rules.choices = [SelectChoice(name, capitalised(name)) for name in offered]
        self.chosen = offered.get(self.rules.data)

    def _settle_dealer(self) -> None:
        """The last seat deals at any size of table, unless another was marked and is still there."""
        size, marked = self.table.size, self.dealer.data
        was_last = marked is not None and self.seated.data == str(marked + 1)
        if was_last or marked not in range(size):
            self.dealer.data = size - 1
        self.seated.data = str(size)

    def _fill_editor(self) -> None:
        base = self.chosen.rules if self.chosen else Rules()
        # Picking other rules to start from sets every answer afresh.
        self._afresh = self.editing.data != self.rules.data
        self.editor = Editor.showing(base) if self._afresh else Editor.submitted(base)
        self.editor.rules = replace(self.editor.rules, teams=self.table.rules.teams)
        self.editor.seat(self.table.players)
        if self.editing.data:
            self.open_editor()

    def open_editor(self) -> None:
        self.editing.data = self.rules.data

    def saved_as(self, name: str) -> None:
        self.rules.data = name
        self._offer_rules()
        if self.editing.data:
            self.open_editor()

    def check_rules(self) -> None:
        """Saved rules may have been deleted since the page was drawn. Answers already in the editor still stand."""
        if self._afresh and self.chosen is None:
            chosen_rules(self.rules.data)

    @property
    def teams(self) -> list[Text]:
        return super().teams if self.asks_team_names else []

    @property
    def set_aside(self) -> dict[str, str]:
        """Names that this table has no place for. They come back if a table that has is chosen again."""
        shown = {field.name for field in (*self.players, *self.teams)}
        names = (f"{kind}{place}" for kind in ("player", "team") for place in range(MOST_PLAYERS))
        return {name: self[name].data for name in names if name not in shown}

    @property
    def has_extras(self) -> bool:
        return any(field.data for field in (self.title, *self.teams, self.by_player))

    def chosen_table(self) -> Table:
        return self.named(self.editor.playable())

    def game(self) -> Game:
        table, today = self.chosen_table(), datetime.date.today()
        return checked(
            Game(table, self.dealer.data, title=self.title.data, date=today, tricks_by_player=self.by_player.data)
        )
