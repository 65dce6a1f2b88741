"""A new game: its table, its names and its rules."""

import datetime
from dataclasses import replace
from typing import Any

from wtforms import HiddenField, SelectChoice, SelectField

from scorekeeper.engine.rules.presets import nearest_preset
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import LONGEST_NAME, MOST_PLAYERS, Table
from scorekeeper.engine.scoring.checks import check_start_is_playable, checked
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import Word
from scorekeeper.web.forms.fields import Text
from scorekeeper.web.forms.names import NamesForm
from scorekeeper.web.forms.rules import Editor
from scorekeeper.web.forms.scores import TeamFigures
from scorekeeper.web.forms.tables import (
    LATEST,
    SHAPES,
    chosen_rules,
    keep_rules,
    rule_sets,
    rules_played_at,
    saved_name,
    shape_of,
    shaped_table,
    would_replace,
)
from scorekeeper.web.services import store


class NewGameForm(NamesForm, TeamFigures):
    shape = SelectField(choices=SHAPES)
    rules = SelectField(filters=[lambda name: name or "standard"])
    save_as = Text(render_kw={"maxlength": LONGEST_NAME})
    seated = HiddenField()
    """How many seats the page showed."""
    editing = HiddenField()
    """While the editor is open, the rules that its answers started from."""
    last_game = HiddenField()
    """The game whose unsaved rules are on offer, if any."""
    replaces = HiddenField()
    """The game that Back has come from, if nothing had been entered in it."""

    def __init__(self, **shown: Any) -> None:
        super().__init__(**shown)
        self._offer_rules()
        self.seat(shaped_table(self.shape.data))
        self.shape.data = shape_of(self.table)
        self._settle_dealer()
        self._fill_editor()
        # Left alone, it follows the rules that are picked.
        usual = SelectChoice("", f"As these rules do: {self.usual_word.plural}")
        self.words.choices = [usual, *(SelectChoice(word.value, word.plural.title()) for word in Word)]
        self.editor.seat(replace(self.table, word=self.word))

    @property
    def usual_word(self) -> Word:
        return self.chosen.word if self.chosen else Word.TRICK

    def _offer_rules(self) -> None:
        offered = rule_sets()
        choices = [SelectChoice(name, each.title) for name, each in offered.items()]
        for last in store().listings.with_ids([self.last_game.data or ""]):
            offered[LATEST] = rules_played_at(store().games.load(last.id).game.table)
            choices.insert(0, SelectChoice(LATEST, "Same as the last game"))
        self.rules.choices = choices
        self.chosen = offered.get(self.rules.data)

    @property
    def started_from(self) -> str:
        """The name of the rules that the answers started from."""
        return self.chosen.name if self.chosen else self.rules.data

    @property
    def new_name(self) -> str:
        """The name to save the rules under in passing. Only the Save rules button replaces saved ones."""
        return "" if would_replace(self.save_as.data, self.started_from) else self.save_as.data

    def _settle_dealer(self) -> None:
        """The last seat deals at any size of table, unless another was marked and is still there."""
        size = self.table.size
        marked = self.dealer.data
        was_last = marked is not None and self.seated.data == str(marked + 1)
        if was_last or marked not in range(size):
            self.dealer.data = size - 1
        self.seated.data = str(size)

    def _fill_editor(self) -> None:
        base = self.chosen.rules if self.chosen else Rules()
        # Picking other rules to start from sets every answer afresh.
        self._afresh = self.editing.data != self.rules.data
        self.editor = Editor.showing(base) if self._afresh else Editor.submitted(base)
        if self._afresh and self.editing.data and name_key(self.save_as.data) == name_key(self.editing.data):
            self.save_as.data = ""
        self.editor.rules = replace(self.editor.rules, teams=self.table.rules.teams)
        if self.editing.data:
            self.open_editor()

    def open_editor(self) -> None:
        self.editing.data = self.rules.data

    def save_rules(self) -> None:
        keep_rules(self.save_as.data, self.editor.playable().rules, self.started_from)
        self.words.data = self.words.data or ("" if self.word == nearest_preset(self.editor.rules).word else self.word)
        self.rules.data = self.save_as.data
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
        """Names and figures that this table has no place for. They come back if a table that has is chosen again."""
        figures = [*self.column("points"), *self.column("bags"), *self.column("sets")]
        shown = {field.name for field in (*self.players, *self.teams, *figures)}
        kinds = ("player", "team", "points", "bags", "sets")
        names = (f"{kind}{place}" for kind in kinds for place in range(MOST_PLAYERS))
        return {name: self[name].data for name in names if name not in shown}

    @property
    def has_extras(self) -> bool:
        return any(field.data for field in (self.title, *self.teams, self.by_player, self.words))

    @property
    def labels(self) -> list[str]:
        """As far as the names have been typed."""
        typed = [field.data or name for field, name in zip(self.players, self.table.players, strict=True)]
        return [" & ".join(typed[seat] for seat in seats) for seats in self.table.teams]

    def chosen_table(self) -> Table:
        table = self.named(self.editor.playable())
        return replace(table, rules_name=self.new_name or saved_name(table.rules, self.started_from))

    def game(self) -> Game:
        table = self.chosen_table()
        today = datetime.date.today()
        game = Game(table, self.dealer.data, title=self.title.data, date=today, tricks_by_player=self.by_player.data)
        game = checked(replace(game, start=self.start()))
        check_start_is_playable(game)
        return game
