"""The state of a card picker. It lives in the page's own fields, and each tap is one `do` field."""

from collections.abc import Callable, Sequence

from scorekeeper.engine.cards import Card, parse_card, parse_cards
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.web.forms.query import field


class Picker:
    def __init__(self, *names: str) -> None:
        self.fields = {name: field(name) for name in names}
        self.action, _, self.argument = field("do").partition(":")
        self.error = ""
        name, _, value = self.argument.partition(":")
        if self.action == "set" and name in self.fields:
            self.fields[name] = value

    def cards(self, pile: str) -> tuple[Card, ...]:
        return parse_cards(self.fields[pile])

    def choice(self, name: str, options: int) -> int | None:
        return next((option for option in range(options) if str(option) == self.fields[name]), None)

    def apply(self, add_to: str, undo_from: Sequence[str], check: Callable[[], object]) -> None:
        """Carries out the tap. A card that fails `check` is left out, and everything else stays."""
        before = dict(self.fields)
        try:
            if self.action == "add":
                self.fields[add_to] = " ".join((*self.cards(add_to), parse_card(self.argument)))
            elif self.action == "undo" and (pile := next((pile for pile in undo_from if self.fields[pile]), None)):
                self.fields[pile] = " ".join(self.cards(pile)[:-1])
            check()
        except ScorekeeperError as error:
            self.error = str(error)
            if self.action == "add":
                self.fields = before
