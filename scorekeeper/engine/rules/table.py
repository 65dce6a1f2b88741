"""Who sits where, who partners whom, and under which rules."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from scorekeeper.engine.cards import Deck, card_name
from scorekeeper.engine.errors import GameError, RuleError
from scorekeeper.engine.typed import did_you_mean, name_key, spelling_key
from scorekeeper.engine.words import Word, count, quoted

from .setting_types import Tricks, teams_possible
from .settings import SETTINGS, Rules

FEWEST_PLAYERS = 2
MOST_PLAYERS = 6
LONGEST_NAME = 40


def unnamed_seats(players: int) -> tuple[str, ...]:
    return tuple(f"Seat {seat + 1}" for seat in range(players))


def unnamed_player(team: str, number: int) -> str:
    """A placeholder for a player whom a tournament's team did not name. The number counts from 0."""
    return f"{team[: LONGEST_NAME - 4].rstrip()} · {number + 1}"


def implied_placeholders(table: "Table", title: str) -> frozenset[str]:
    """The placeholders of a file or an old stored game that does not list them.

    Only a tournament makes any, and its games all have a title and team names.
    """
    if not (title and table.team_names):
        return frozenset()
    return frozenset(name for name in table.players if re.fullmatch(r".+ · [1-3]", name))


def in_a_sentence(name: str) -> str:
    """Returns the name for running text: "Aces · 1" becomes "Aces 1"."""
    return name.replace(" · ", " ")


def is_unnamed(name: str) -> bool:
    """Whether the name is like "Seat 2", which stands for a seat with no name."""
    return re.fullmatch(r"seat [1-6]", name_key(name)) is not None


def check_text(text: str, what: str, longest: int, part: str, index: int = 0) -> None:
    """Raises a GameError if the text is too long or has a control character."""
    if len(text) > longest:
        raise GameError(f"{what} can have {longest} characters at most; {quoted(text)} has more.", part, index)
    for character in "" if text.isprintable() else text:
        if unicodedata.category(character) in ("Cc", "Cs") or character == "\ufeff":
            raise GameError(f"{what} cannot hold the control character U+{ord(character):04X}.", part, index)


@dataclass(frozen=True)
class Table:
    """Players are listed clockwise. With T teams, seat i plays for team i mod T."""

    players: tuple[str, ...] = unnamed_seats(4)
    rules: Rules = field(default_factory=Rules)
    team_names: tuple[str, ...] = ()
    """A team whose name is empty goes by its players'."""
    word: Word = Word.TRICK
    rules_name: str = ""
    """What the household calls these rules, if it has named them."""
    placeholders: frozenset[str] = frozenset()
    """The names that a tournament made up for players whom it was not told of."""

    def __post_init__(self) -> None:
        if not FEWEST_PLAYERS <= self.size <= MOST_PLAYERS:
            raise GameError(f"Spades needs two to six players, not {self.size}.", "players")
        _check_players(self.players)
        self._check_rules()
        if self.team_names and len(self.team_names) != len(self.teams):
            given = count(len(self.team_names), "team name")
            raise GameError(f"This table has {len(self.teams)} teams, but {given}.", "teams")
        if self.team_names:
            _check_team_names(self)
        check_text(self.rules_name, "A name", LONGEST_NAME, "rules name")

    @cached_property
    def size(self) -> int:
        return len(self.players)

    @cached_property
    def deck(self) -> Deck:
        return self.rules.deck

    @cached_property
    def tricks(self) -> int:
        """How many tricks a hand has."""
        return self.rules.tricks_in_a_hand(self.size)

    @property
    def spare_cards(self) -> int:
        """How many cards are not dealt."""
        return self.deck.size - self.tricks * self.size

    @cached_property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each team."""
        teams = self.size // self.rules.teams.size
        return tuple(tuple(range(team, self.size, teams)) for team in range(teams))

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """What each team is called."""
        return tuple(name or self.names(seats) for seats, name in zip_longest(self.teams, self.team_names))

    def is_nobody(self, name: str) -> bool:
        """Whether the name is no person's, but like "Seat 2" or a tournament's placeholder."""
        return is_unnamed(name) or name in self.placeholders

    def names(self, seats: tuple[int, ...]) -> str:
        return " & ".join(self.players[seat] for seat in seats)

    def label_of(self, seats: tuple[int, ...]) -> str:
        """The team's name for a whole team, and otherwise the players'."""
        return self.labels[seats[0]] if seats in self.teams else self.names(seats)

    def team_of(self, seat: int) -> int:
        return seat % len(self.teams)

    def left_of(self, seat: int, places: int = 1) -> int:
        return (seat + places) % self.size

    def in_turn_after(self, seat: int) -> list[int]:
        """Every seat, from the one on its left round to itself."""
        return [self.left_of(seat, places) for places in range(1, self.size + 1)]

    def seat_named(self, name: str) -> int:
        if name in self.players:
            return self.players.index(name)
        keys = [name_key(player) for player in self.players]
        if name_key(name) not in keys:
            raise GameError(f"Nobody at this table is called {quoted(name)}.{did_you_mean(name, self.players)}")
        return keys.index(name_key(name))

    def _check_rules(self) -> None:
        rules = self.rules
        if rules.teams not in teams_possible(self.size):
            message = f"{self.size} players cannot form {rules.teams}. Set teams = solo to play cutthroat."
            raise RuleError(message, "teams")
        _check_card_lists(rules)
        if not 0 < self.tricks * self.size <= self.deck.size:
            message = f"A deck of {count(self.deck.size, 'card')} is too small for {self.size} players."
            raise RuleError(message, "removed")
        for name, setting in SETTINGS.items():
            if isinstance(setting.type, Tricks) and (tricks := getattr(rules, name) or 0) > self.tricks:
                message = f"{setting.type.noun} ({name}) of {tricks} is above the {self.tricks} tricks in a hand."
                raise RuleError(message, name)


def _check_card_lists(rules: Rules) -> None:
    seen: dict[str, str] = {}
    for name in ("top_trumps", "removed"):
        for card in getattr(rules, name):
            if card in seen:
                message = f"The {card_name(card)} ({card}) is listed twice among top trumps and removed cards."
                raise RuleError(message, name, seen[card])
            seen[card] = name


def _check_players(names: tuple[str, ...]) -> None:
    for name in names:
        if not name_key(name):
            raise GameError("A player's name is empty.", "players")
        check_text(name, "A name", LONGEST_NAME, "players")
    if twice := _repeated(names):
        raise GameError(f"Two players are called {quoted(twice)}. Add an initial to tell them apart.", "players")


def _check_team_names(table: Table) -> None:
    for name in table.team_names:
        if name and not name_key(name):
            raise GameError("A team's name is empty.", "teams")
        check_text(name, "A name", LONGEST_NAME, "teams")
    if twice := _repeated(table.labels):
        raise GameError(f"Two teams are called {quoted(twice)}. Give each a name of its own.", "teams")


def _repeated(names: tuple[str, ...]) -> str | None:
    keys = [spelling_key(name) for name in names]
    return next((name for place, name in enumerate(names) if keys[place] in keys[:place]), None)
