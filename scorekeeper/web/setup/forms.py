"""A new game: its table, its names and its rules."""

from dataclasses import replace
from typing import Any

from wtforms import HiddenField, SelectField

from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import LONGEST_NAME, MOST_PLAYERS, Table
from scorekeeper.engine.scoring.checks import check_start_is_playable, checked
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import Word
from scorekeeper.local_time import local_today
from scorekeeper.rulebook.sentences import NO_SUICIDE
from scorekeeper.web.forms.fields import Text
from scorekeeper.web.forms.names import NamesForm
from scorekeeper.web.forms.rules import Editor
from scorekeeper.web.forms.scores import TeamFigures
from scorekeeper.web.forms.tables import (
    LATEST,
    SHAPES,
    chosen_rules,
    group_word,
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
    rules = Text(filters=[lambda name: name or "standard"])
    save_as = Text(render_kw={"maxlength": LONGEST_NAME})
    seated = HiddenField()
    """How many seats the page showed."""
    editing = HiddenField()
    """While the editor is open, the rules that its answers started from."""
    last_game = HiddenField()
    """The game whose unsaved rules are on offer, if any."""
    replaces = HiddenField()
    """The game that Back has come from, if nothing had been entered in it."""
    word_of_rules = HiddenField()
    """The word that the rules suggested, for as long as the table has not chosen its own."""

    def __init__(self, **shown: Any) -> None:
        super().__init__(**shown)
        self._offer_rules()
        self.seat(shaped_table(self.shape.data))
        self.shape.data = shape_of(self.table)
        self._settle_dealer()
        self._fill_editor()
        self._settle_word()
        self.editor.seat(replace(self.table, word=self.word))

    @property
    def usual_word(self) -> Word:
        return self.chosen.word if self.chosen else Word.TRICK

    def _settle_word(self) -> None:
        """It follows the rules that are picked, until the table chooses a word here or in a game."""
        is_left_alone = not self.words.data or self.words.data == self.word_of_rules.data
        if is_left_alone:
            self.words.data = group_word() or self.usual_word
        self.word_of_rules.data = self.words.data if is_left_alone else ""

    def _offer_rules(self) -> None:
        """The household's own rules come before the presets."""
        known = rule_sets()
        self.offered: dict[str, tuple[str, str]] = {}
        """The title and the summary of each set of rules."""
        in_order = sorted(known.values(), key=lambda each: each.is_built_in)
        for last in store().listings.with_ids([self.last_game.data or ""]):
            played = known[LATEST] = rules_played_at(store().games.load(last.id).game.table)
            self.offered[LATEST] = (f"Same as the last game ({played.title})", played.summary)
        for each in in_order:
            rules = replace(each.rules, teams=shaped_table(self.shape.data).rules.teams)
            is_as_named = rules.in_force.bid_rule == rules.bid_rule
            self.offered[each.name] = (each.title, each.summary if is_as_named else NO_SUICIDE)
        self.chosen = known.get(self.rules.data)

    @property
    def rules_title(self) -> str:
        """What the game would be played by, in a word or two."""
        if self.chosen is None or not self.editor.rules.agree_with(self.chosen.rules):
            return "Your own"
        return "Same as last" if self.rules.data == LATEST else self.chosen.title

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
        self.word_of_rules.data = ""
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
        return any(field.data for field in (self.title, *self.teams, self.by_player))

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
        today = local_today()
        game = Game(table, self.dealer.data, title=self.title.data, date=today, tricks_by_player=self.by_player.data)
        game = checked(replace(game, start=self.start()))
        check_start_is_playable(game)
        return game
