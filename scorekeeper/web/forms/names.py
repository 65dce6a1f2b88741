"""Who sits where, who deals, and what the game and its teams are called."""

from dataclasses import replace
from typing import Any

from wtforms import BooleanField, RadioField, SelectChoice

from scorekeeper.engine.rules.table import LONGEST_NAME, Table, unnamed_seats
from scorekeeper.engine.scoring.game import LONGEST_NOTE, Game
from scorekeeper.engine.words import Word

from .fields import Day, Form, SeatButtons, Text


class NamesForm(Form):
    table: Table
    """It decides how many of the fields are in use."""

    player0 = player1 = player2 = player3 = player4 = player5 = Text(render_kw={"maxlength": LONGEST_NAME})
    team0 = team1 = team2 = team3 = team4 = team5 = Text(render_kw={"maxlength": LONGEST_NAME})
    dealer = SeatButtons()
    title = Text(render_kw={"maxlength": LONGEST_NOTE})
    by_player = BooleanField()
    words = RadioField(choices=[SelectChoice(word.value, word.plural.title()) for word in Word], validate_choice=False)

    def seat(self, table: Table) -> None:
        self.table = table
        self.dealer.offer(table)

    @property
    def players(self) -> list[Text]:
        return [self[f"player{seat}"] for seat in range(self.table.size)]

    @property
    def teams(self) -> list[Text]:
        return [self[f"team{team}"] for team in range(len(self.table.teams))]

    @property
    def asks_team_names(self) -> bool:
        return self.table.rules.has_partners or bool(self.table.team_names)

    @property
    def word(self) -> Word:
        return Word(self.words.data) if self.words.data in list(Word) else self.usual_word

    @property
    def usual_word(self) -> Word:
        return self.table.word

    def named(self, table: Table) -> Table:
        """An empty field leaves a seat or team unnamed, and a placeholder as it is."""
        players = []
        for field, seated, unnamed in zip(self.players, table.players, unnamed_seats(table.size), strict=True):
            players.append(field.data or (seated if seated in table.placeholders else unnamed))
        teams = tuple(field.data for field in self.teams)
        return replace(table, players=tuple(players), team_names=teams if any(teams) else (), word=self.word)


def player_names(table: Table) -> dict[str, str]:
    return {f"player{seat}": name for seat, name in enumerate(table.players) if not table.is_nobody(name)}


def names_and_options(game: Game) -> dict[str, Any]:
    """What the fields of a `NamesForm` show of a game."""
    return {
        **player_names(game.latest_table),
        **{f"team{team}": name for team, name in enumerate(game.table.team_names)},
        "dealer": game.dealer,
        "words": game.table.word,
        "title": game.title,
        "by_player": game.tricks_by_player,
    }


class DetailsForm(NamesForm):
    """Names and options of a game in progress."""

    date = Day()

    def __init__(self, game: Game) -> None:
        super().__init__(**names_and_options(game), date=game.date and game.date.isoformat())
        self.seat(game.latest_table)

    @property
    def names(self) -> tuple[str, ...]:
        return self.named(self.table).players

    def applied_to(self, game: Game) -> Game:
        """With all but the players' names, as a change to those can mean several things."""
        table = replace(self.named(self.table), players=game.table.players)
        self.check()
        return replace(
            game,
            table=table,
            dealer=self.dealer.data,
            title=self.title.data,
            date=self.date.day,
            tricks_by_player=self.by_player.data,
        )
