"""The base classes of the pickers whose cards can show a renege."""

from abc import abstractmethod
from collections.abc import Collection

from scorekeeper.engine.cards import Card
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.books import Fact, fact_text
from scorekeeper.engine.play.misfits import Misfit, check_fit
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.referee.confirmation.hearing import Answer
from scorekeeper.engine.referee.confirmation.slips import slips_of
from scorekeeper.formats.record.lines import parse_line
from scorekeeper.formats.record.piles import FACT_KEYWORDS, read_facts, write_fact
from scorekeeper.web.referee.dispute import Dispute

from .picker import Picker

_MOST_FACTS = 200


class AnsweredPicker(Picker):
    """A picker whose cards can accuse a player. It keeps the table's answers about them.

    The field `answers` has a word such as `first-0=yes` for each question that was answered.
    """

    def __init__(self, dispute: Dispute, *names: str) -> None:
        super().__init__(dispute, *names, "answers")

    @property
    def answers(self) -> dict[str, Answer]:
        answers = {}
        for word in self.fields["answers"].split():
            code, _, answer = word.partition("=")
            if answer in list(Answer):
                answers[code] = Answer(answer)
        return answers

    def tap(self, action: str, argument: str) -> None:
        if action in list(Answer):
            self._keep_answers({**self.answers, argument: Answer(action)})
        else:
            super().tap(action, argument)

    def _keep_answers(self, answers: dict[str, Answer]) -> None:
        self.fields["answers"] = " ".join(f"{code}={answer}" for code, answer in answers.items())


class RenegePicker(AnsweredPicker):
    """A picker of a hand from its start, which can also undo a slip in tapping it in."""

    has_just_answered = False

    @abstractmethod
    def put_right(self, corrected: Play) -> None:
        """Changes the fields to these cards, which are the same ones without a slip."""

    def tap(self, action: str, argument: str) -> None:
        self.has_just_answered = action in (*Answer, "slip")
        if action == "slip":
            self._undo_slip(argument)
        else:
            super().tap(action, argument)

    def _undo_slip(self, code: str) -> None:
        for slip in slips_of(self.table, self.dispute.dealer, self.play):
            if slip.code == code:
                self.put_right(slip.corrected)
                answers = {**self.answers, slip.instead.code: Answer.YES}
                answers.pop(slip.question.code, None)
                self._keep_answers(answers)
                return


class BooksPicker(RenegePicker):
    """A picker of books, which also keeps the facts that the table agrees on."""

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
            raise GameError(f"It can't be true that {fact_text(self.table, added[0])}, going by {clash}.") from None
