"""The form that starts a club night, and the one for a season's settings."""

import random
from collections.abc import Sequence
from dataclasses import replace

from flask import request
from wtforms import SelectChoice, SelectField

from scorekeeper.engine.rules.setting_texts import with_settings
from scorekeeper.engine.rules.setting_types import TeamShape
from scorekeeper.engine.rules.table import LONGEST_NAME, Table
from scorekeeper.engine.typed import name_key
from scorekeeper.formats.signups.names import read_players
from scorekeeper.formats.signups.reader import without_its_number
from scorekeeper.tournaments import plans, roster
from scorekeeper.tournaments.comings_and_goings import with_couple
from scorekeeper.tournaments.event import LONGEST_TITLE, Event
from scorekeeper.tournaments.seasons import NightWorth, Season
from scorekeeper.tournaments.stages import EventError, Stage, StageKind, table_for
from scorekeeper.web.forms.fields import Form, Lines, Text, WholeNumber, field, tidy_lines
from scorekeeper.web.forms.tables import chosen_rules, rule_sets

from .forms import DIGITS

NEW_SEASON = "+"
_LAST_TIME = "last time's"
_USUAL_NIGHT = Event(stages=(Stage(StageKind.MIXER, rounds=4),))
_WORTHS = {
    NightWorth.PLACES: "1 point, and 1 for each player you beat",
    NightWorth.WINS: "1 point for each game won",
    NightWorth.POINTS: "Your total score",
}


class SeasonForm(Form):
    season_name = Text(render_kw={"maxlength": LONGEST_NAME, "autocomplete": "off"})
    best = WholeNumber(render_kw=DIGITS)
    least = WholeNumber(render_kw=DIGITS)
    worth = SelectField(choices={worth.value: text for worth, text in _WORTHS.items()})

    def __init__(self, shown: Season | None, **answers: object) -> None:
        if shown:
            figures = {"best": str(shown.best or ""), "least": str(shown.least or "")}
            answers = {"season_name": shown.name, "worth": shown.worth.value, **figures, **answers}
        super().__init__(**answers)

    def typed_season(self) -> Season:
        worth = NightWorth(self.worth.data) if self.worth.data in _WORTHS else NightWorth.PLACES
        return Season(self.season_name.data, self.best.number, self.least.number, worth)


class ClubNightForm(SeasonForm):
    """It starts out as the night before was."""

    name = Text(render_kw={"maxlength": LONGEST_TITLE, "autocomplete": "off"})
    guests = Lines()
    rounds = WholeNumber(render_kw=DIGITS)
    ends = Text()
    target = WholeNumber(render_kw=DIGITS)
    hands = WholeNumber(render_kw=DIGITS)
    minutes = WholeNumber(render_kw=DIGITS)
    rules = SelectField()
    together = Lines()
    apart = Lines()
    season = SelectField()

    def __init__(self, before: Event | None, seasons: Sequence[Season]) -> None:
        night = before or _USUAL_NIGHT
        self._stage = night.stages[0]
        self._seasons = {name_key(season.next): season.the_next() for season in seasons if season.next}
        self._seasons |= {name_key(season.name): season for season in seasons}
        rules = self._stage.table.rules
        last = night.season
        in_season = name_key(last.next if last.is_over else last.name) if last else ""
        super().__init__(
            night.season,
            season_name="",
            season=in_season,
            name=night.name,
            rounds=str(self._stage.rounds),
            ends="minutes" if self._stage.minutes else "hands" if rules.hands else "target",
            target=str(rules.target if before and rules.target else 250),
            hands=str(rules.hands or 4),
            minutes=str(self._stage.minutes or 30),
            rules=_LAST_TIME if before else "standard",
            together=_couples(night, is_together=True),
            apart=_couples(night, is_together=False),
        )
        self.came = tidy_lines(request.form.getlist("came"))
        self.last_time = tuple(night.names.values())
        if field("do") == "last time":
            self.came += self.last_time
        same = [SelectChoice(_LAST_TIME, "The same as last time")] if before else []
        self.rules.choices = [*same, *(SelectChoice(name, each.title) for name, each in rule_sets().items())]
        known = [SelectChoice(key, season.name) for key, season in self._seasons.items() if not season.is_over]
        self.season.choices = [SelectChoice("", "No season"), *known, SelectChoice(NEW_SEASON, "A new season…")]

    def event(self) -> Event:
        if self.rounds.number is None:
            raise EventError("Say how many rounds to play.")
        minutes = self._length(self.minutes) if self.ends.data == "minutes" else None
        stage = replace(self._stage, table=self._table(), rounds=self.rounds.number, minutes=minutes)
        event = plans.with_details(Event(stages=(stage,), season=self._season()), self.name.data, 1)
        people = self._people()
        # The draws follow the list, so a list in the same order would give the same partners every week.
        for name in random.sample(people, len(people)):
            event = roster.with_new_team(event, name)
        return self._with_couples(replace(event, tables=event.tables_for_all))

    def _people(self) -> list[str]:
        guests = [name for line in self.guests.lines for name in read_players(without_its_number(line))]
        return [*self.came, *guests]

    def _length(self, typed: WholeNumber) -> int:
        if typed.number is None:
            raise EventError("Say how long a round is.")
        return typed.number

    def _table(self) -> Table:
        table = self._stage.table
        if self.rules.data != _LAST_TIME:
            chosen = chosen_rules(self.rules.data or "standard")
            rules = replace(chosen.rules, teams=TeamShape.PAIRS)
            table = table_for(rules, chosen.word, "" if chosen.is_built_in else chosen.name)
        ends = {"target": "off", "hands": "off"}
        if self.ends.data != "minutes":
            typed = self.hands if self.ends.data == "hands" else self.target
            ends[typed.name] = str(self._length(typed))
        return replace(table, rules=with_settings(table.rules, ends))

    def _season(self) -> Season | None:
        if self.season.data != NEW_SEASON:
            return self._seasons.get(self.season.data or "")
        season = self.typed_season()
        if name_key(season.name) in self._seasons:
            raise EventError(f"There is already a season called {season.name}. Choose it, or give this one a new name.")
        return season

    def _with_couples(self, event: Event) -> Event:
        """A couple of whom one has stayed home is passed over."""
        here = {name_key(team.name): team for team in event.teams}
        for typed in (self.together, self.apart):
            for line in typed.lines:
                names = [name_key(name) for name in read_players(line)]
                if len(names) != 2:
                    raise EventError(f"“{line[:80]}” is not two names. Write each couple like Ann & Cal.")
                if all(name in here for name in names):
                    event = with_couple(event, here[names[0]], here[names[1]], is_together=typed is self.together)
        return event


def _couples(event: Event, *, is_together: bool) -> str:
    wanted = [couple for couple in event.couples if couple.is_together == is_together]
    return "\n".join(" & ".join(event.names[player] for player in couple.players) for couple in wanted)
