"""The position at which a claim is made, worked out from the cards on record."""

from dataclasses import dataclass

from scorekeeper.engine.cards import Card
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import listing

from .legal import first_leader, spades_broken
from .tricks import Play


@dataclass(frozen=True)
class Endgame:
    """Every remaining card, face up."""

    hands: tuple[tuple[Card, ...], ...]
    leader: int
    trick: tuple[Card, ...]
    """Cards already played to the trick in progress, from the leader on."""
    broken: bool
    """Whether spades may be led, going by the finished tricks."""

    @property
    def tricks_left(self) -> int:
        return max(map(len, self.hands))


def endgame_of(table: Table, dealer: int, play: Play) -> Endgame:
    hands = tuple(play.shown_by(seat) for seat in range(table.size))
    waiting = play.yet_to_play(table)
    after_trick = {len(held) - (1 if seat in waiting else 0) for seat, held in enumerate(hands)}
    if len(after_trick) > 1 or min(after_trick) < 0 or not any(hands):
        sizes = listing([f"{name} {len(held)}" for name, held in zip(table.players, hands, strict=True)])
        raise GameError(f"A claim needs every player's remaining cards, and these are uneven: {sizes}.", "claim")
    finished = play.tricks[:-1] if waiting else play.tricks
    played = table.tricks - max(map(len, hands))
    trick = play.tricks[-1].cards if waiting else ()

    known = spades_broken(table, finished)
    if known or len(finished) == played:
        if play.broken not in (None, known) and table.rules.spade_lead != "anytime":
            raise GameError(f"The {table.word.plural} show that spades are {'' if known else 'not '}broken.", "broken")
        broken = known
    else:
        broken = play.broken is not False
    return Endgame(hands, _leader_at_claim(table, dealer, play, played), trick, broken)


def _leader_at_claim(table: Table, dealer: int, play: Play, played: int) -> int:
    last = play.tricks[-1] if play.tricks else None
    if last and not last.is_finished(table):
        if last.number not in (None, played + 1):
            raise GameError("A claim needs every player's remaining cards, and some are missing.", "claim")
        leader = last.leader
    elif last and last.number == played:
        leader = last.winner(table)
    elif play.lead is not None:
        leader = play.lead
    elif last and last.number is None:
        leader = last.winner(table)
    elif played == 0:
        leader = first_leader(table, dealer, [play.shown_by(seat) for seat in range(table.size)])
    else:
        message = f'The {table.word.plural} do not say who leads at the claim. Add a line "Lead: NAME".'
        raise GameError(message, "claim")
    if play.lead not in (None, leader):
        raise GameError(f"The {table.word.plural} show that {table.players[leader]} has the lead.", "lead")
    return leader
