"""A picker of books, which also gathers what the table agrees about them."""

from collections.abc import Collection

from scorekeeper.engine.cards import Card
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.books import Fact, fact_text
from scorekeeper.engine.play.misfits import Misfit, check_fit
from scorekeeper.formats.record.lines import parse_line
from scorekeeper.formats.record.piles import FACT_KEYWORDS, read_facts, write_fact
from scorekeeper.web.referee.dispute import Dispute

from .confirming import Confirming

_MOST_FACTS = 200


class Agreeing(Confirming):
    def __init__(self, dispute: Dispute, *names: str) -> None:
        super().__init__(dispute, *names, "facts", "passed")

    def code_of(self, fact: Fact) -> str:
        return write_fact(fact, self.dispute.by_seat)

    def facts_about(self, cards: Collection[Card]) -> tuple[Fact, ...]:
        lines = (parse_line(1, code) for code in self._codes)
        known = (line for line in lines if line and line.keyword in FACT_KEYWORDS)
        facts = dict.fromkeys(fact for line in known for fact in read_facts(line, self.dispute.by_seat))
        return tuple(fact for fact in facts if fact.card in cards)

    def add_fact(self, code: str) -> None:
        self.fields["facts"] = ";".join([*self._codes, code])

    @property
    def passed(self) -> list[str]:
        """The questions that the table could not agree on."""
        return self.fields["passed"].split()

    def tap(self, action: str, argument: str) -> None:
        if action == "agree":
            self._agree(argument)
        elif action == "forget":
            self.fields["facts"] = ";".join(code for code in self._codes if code != argument)
        elif action == "pass":
            self.fields["passed"] = " ".join([*self.passed, argument])
        else:
            super().tap(action, argument)

    @property
    def _codes(self) -> list[str]:
        return [code for code in self.fields["facts"].split(";", _MOST_FACTS)[:_MOST_FACTS] if code]

    def _agree(self, code: str) -> None:
        before = self.play
        self.add_fact(code)
        self.check()
        if not (before.books and self.play.books and (added := self.play.books.facts[len(before.books.facts) :])):
            return
        check_fit(self.table, self.dispute.dealer, before)
        try:
            check_fit(self.table, self.dispute.dealer, self.play)
        except Misfit:
            clash = "the books and what was agreed before" if before.books.facts else "the books as they were entered"
            raise GameError(f"It cannot be that {fact_text(self.table, added[0])}, going by {clash}.") from None
