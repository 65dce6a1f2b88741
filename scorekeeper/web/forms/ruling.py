"""A penalty or an adjustment. It is previewed from the address, and then posted."""

from flask import request
from wtforms import HiddenField, RadioField, SelectChoice, SelectField

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.prices import Offence
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import LONGEST_NOTE, Adjustment, Penalty, Ruling
from scorekeeper.engine.words import capitalised

from .fields import Form, Seat, SignedNumber, Text

_GROUNDS = [
    *(SelectChoice(offence.value, capitalised(offence.label)) for offence in Offence),
    SelectChoice("adjust", "Something else: a free adjustment"),
]


class RulingForm(Form):
    seat = Seat()
    hand = SelectField(validate_choice=False)
    offence = RadioField(choices=_GROUNDS, validate_choice=False)
    points = SignedNumber()
    reason = Text(render_kw={"maxlength": LONGEST_NOTE})
    cards = HiddenField()

    def __init__(self, table: Table, hands: range, number: int) -> None:
        super().__init__(formdata=request.values)
        self.seat.offer(table)
        self.hand.choices, self.hand.data = [SelectChoice(str(each)) for each in reversed(hands)], str(number)
        self._chosen = self.offence.data
        self.offence.data = self._chosen or Offence.RENEGE.value

    @property
    def _is_penalty(self) -> bool:
        return self._chosen in list(Offence)

    @property
    def is_filled_in(self) -> bool:
        return bool(any(self.seat.raw_data or ()) and self._chosen and (self._is_penalty or self.points.data))

    @property
    def carried(self) -> dict[str, str]:
        """What the button that applies it has to send, beside the seat and the hand."""
        return {field.name: field.data or "" for field in (self.offence, self.points, self.reason, self.cards)}

    def ruling(self, evidence: Play) -> Ruling:
        self.check()
        if self._is_penalty:
            return Penalty(self.seat.data, Offence(self._chosen), evidence)
        if (points := self.points.number) is None:
            raise GameError("Say how many points. Use a minus sign to take them away.")
        return Adjustment(self.seat.data, points, self.reason.data, evidence)
