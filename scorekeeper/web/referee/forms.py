"""A penalty or an adjustment. It is previewed from the address, and then posted."""

from collections.abc import Mapping

from flask import request
from wtforms import HiddenField, RadioField, SelectChoice, SelectField

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.prices import TEAM_RENEGE, Offence
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import LONGEST_NOTE, Adjustment, Penalty, Ruling
from scorekeeper.engine.words import capitalised
from scorekeeper.web.forms.fields import Form, SeatField, SignedNumber, Text

_FOR_A_TEAM = SelectChoice(TEAM_RENEGE, "Team renege")
_ADJUST = SelectChoice("adjust", "Add or take away points")


class RulingForm(Form):
    seat = SeatField()
    hand = SelectField(validate_choice=False)
    offence = RadioField(validate_choice=False)
    points = SignedNumber()
    reason = Text(render_kw={"maxlength": LONGEST_NOTE})
    cards = HiddenField()

    def __init__(self, table: Table, hands: Mapping[int, str], number: int) -> None:
        super().__init__(formdata=request.values)
        # Nobody stands accused until somebody is chosen.
        self.seat.offer(table, unchosen="Choose…")
        self.hand.choices = [SelectChoice(str(each), label) for each, label in hands.items()]
        self.hand.data = str(number)
        first, *others = (SelectChoice(offence.value, capitalised(offence.label)) for offence in table.rules.offences)
        self.offence.choices = [first, *([_FOR_A_TEAM] if table.rules.has_partners else []), *others, _ADJUST]
        self._chosen = self.offence.data
        self.offence.data = self._chosen or Offence.RENEGE.value

    @property
    def _is_penalty(self) -> bool:
        return self._chosen in (*Offence, TEAM_RENEGE)

    @property
    def was_sent(self) -> bool:
        """A link may choose the offense, but only the form itself names a seat."""
        return bool(self.seat.raw_data)

    @property
    def carried(self) -> dict[str, str]:
        """What the button that applies it has to send, beside the seat and the hand."""
        return {field.name: field.data or "" for field in (self.offence, self.points, self.reason, self.cards)}

    def ruling(self, evidence: Play) -> Ruling:
        if not any(self.seat.raw_data or ()):
            raise GameError("Say who it is for.")
        self.check()
        if self._chosen == TEAM_RENEGE:
            return Penalty(self.seat.data, Offence.RENEGE, evidence, by_team=True)
        if self._is_penalty:
            return Penalty(self.seat.data, Offence(self._chosen), evidence)
        if not (points := self.points.number):
            raise GameError("Say how many points. Use a minus sign to take them away.")
        return Adjustment(self.seat.data, points, self.reason.data, evidence)
