"""A picker whose cards can accuse a player. It keeps the table's answers about them, and puts slips right."""

from abc import abstractmethod

from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.referee.confirmation.hearing import Answer
from scorekeeper.engine.referee.confirmation.slips import slips_of
from scorekeeper.web.referee.dispute import Dispute

from .picker import Picker


class Confirming(Picker):
    """The field `answers` has a word such as `first-0=yes` for each question that was answered."""

    def __init__(self, dispute: Dispute, *names: str) -> None:
        super().__init__(dispute, *names, "answers")
        self.has_just_answered = False

    @abstractmethod
    def put_right(self, corrected: Play) -> None:
        """Changes the fields to these cards, which are the same ones without a slip."""

    @property
    def answers(self) -> dict[str, Answer]:
        answers = {}
        for word in self.fields["answers"].split():
            code, _, answer = word.partition("=")
            if answer in list(Answer):
                answers[code] = Answer(answer)
        return answers

    def tap(self, action: str, argument: str) -> None:
        self.has_just_answered = action in (*Answer, "slip")
        if action in list(Answer):
            self._keep_answers({**self.answers, argument: Answer(action)})
        elif action == "slip":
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

    def _keep_answers(self, answers: dict[str, Answer]) -> None:
        self.fields["answers"] = " ".join(f"{code}={answer}" for code, answer in answers.items())
