"""The daily deal: one hand under standard rules, which follows from the date alone."""

import datetime
import hashlib
from collections.abc import Collection
from dataclasses import dataclass, replace

from scorekeeper.coach import Level
from scorekeeper.coach.view import SEATS
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.words import count, signed

from .moves import computer_move, look
from .new_game import fresh_hand, seated
from .state import LEARNER, THEM, US, Phase, Practice

_DAY = datetime.timedelta(days=1)


def daily_deal(day: datetime.date) -> Practice:
    """Ordered by a hash, since `random` does not promise the same shuffle in every version of Python."""
    table = seated(Table())
    pack = sorted(table.deck.cards, key=lambda card: hashlib.sha256(f"{day.isoformat()} {card}".encode()).digest())
    hand = fresh_hand(tuple(tuple(pack[seat::SEATS]) for seat in range(SEATS)))
    return Practice(Game(table, dealer=day.toordinal() % SEATS, hands=(hand,), date=day))


def awaits_par(practice: Practice) -> bool:
    return practice.game.date is not None and practice.is_over and not practice.par


def with_par(practice: Practice) -> Practice:
    """Expert bids and plays the learner's cards, with the same partner and opponents."""
    again = look(Practice(replace(practice.game, hands=(fresh_hand(practice.dealt),))))
    while again.phase != Phase.SCORED:
        again = computer_move(again, Level.EXPERT if again.turn == LEARNER else None)
    return replace(practice, par=again.sheet.totals)


@dataclass(frozen=True)
class DailyResult:
    """The fields are stored by name. A day's score is the team's lead, so setting the opponents counts too."""

    lead: int
    par: int | None
    hints: int

    @classmethod
    def of(cls, practice: Practice) -> "DailyResult":
        totals = practice.sheet.totals
        par = practice.par
        return cls(totals[US] - totals[THEM], par[US] - par[THEM] if par else None, len(practice.hinted))

    @property
    def verdict(self) -> str:
        if self.par is None:
            return "Expert is playing your cards…"
        if self.lead == self.par:
            return "You matched Expert"
        return f"{'You beat Expert' if self.lead > self.par else 'Expert beat you'} by {abs(self.lead - self.par)}"

    def line_to_share(self, day: datetime.date, days: int) -> str:
        """No card, bid or count of tricks is in it."""
        against = "" if self.par is None else f", Expert {signed(self.par)}"
        helped = count(self.hints, "hint") if self.hints else "no hints"
        scores = f"me {signed(self.lead)}{against}, {helped}"
        return f"♠ Scorekeeper daily deal, {day:%b} {day.day}, {day.year}: {scores}. Streak: {count(days, 'day')}."


def streak(played: Collection[datetime.date], today: datetime.date) -> int:
    """Days in a row. It is not broken until today has gone by unplayed."""
    last = today if today in played else today - _DAY
    days = 0
    while last - days * _DAY in played:
        days += 1
    return days
