"""Expert's card."""

from functools import cache

from scorekeeper.coach.playing.aims import aims_of
from scorekeeper.coach.playing.deductions import Deductions
from scorekeeper.coach.playing.nils import risk_to_nil
from scorekeeper.coach.playing.player import hard_card
from scorekeeper.coach.playing.reasons import reason_to_play
from scorekeeper.coach.stakes import HandResult, Stakes, Taken
from scorekeeper.coach.view import Choice, SeatView
from scorekeeper.engine.cards import Card
from scorekeeper.engine.rules.bids import nil_value

from .bits import layout_of
from .deals import Hands, sampled_deals
from .evidence import Evidence
from .playout import Playout
from .race import race

# Work is counted in tricks played out. Starting a playout costs about as much as two of them.
_WORK_FOR_A_CARD = 7_000
_WORK_TO_START = 2
# In points. On a near tie the rule of thumb decides, as a learner can follow it.
_HEAD_START = 1.0
# A Nil is worth so much that a little noise in the search can look like a reason to save theirs, or to expose ours.
# A card that does either must be better by this many points, or by this share of the Nil if that is more.
_BURDEN_OF_PROOF = 30.0
_SHARE_OF_A_NIL = 0.3


def expert_card(view: SeatView) -> Choice:
    usual = hard_card(view)
    known = Deductions(view)
    stand_ins = _stand_ins(known)
    against_sense = _against_sense(known, usual.card)
    burden = _burden_of_proof(view)
    head_starts = {card: -burden if card in against_sense else 0.0 for card in stand_ins.values()}
    head_starts[stand_ins[usual.card]] = _HEAD_START
    if len(head_starts) == 1:
        return usual
    search = CardSearch(view)
    card = race(
        head_starts,
        lambda card, deal: round(search.weigh(search.taken(card, deal)).worth),
        search.deals,
        search.playouts(_WORK_FOR_A_CARD),
    )
    return usual if card == stand_ins[usual.card] else Choice(card, reason_to_play(view, card))


def _burden_of_proof(view: SeatView) -> float:
    values = [nil_value(view.table.rules, view.bids[seat]) or 0 for seat in aims_of(view).live_nils]
    return max(_BURDEN_OF_PROOF, _SHARE_OF_A_NIL * max(values, default=0))


def _against_sense(known: Deductions, usual: Card) -> list[Card]:
    """The cards that cover a partner's Nil less well than the usual one, or treat a winning Nil the opposite way."""
    nils = aims_of(known.view).live_nils
    cards = []
    if known.winner in nils:
        cards += known.losers if usual in known.winners else known.winners
    if known.partner in nils and known.view.seat not in nils:
        usual_risk = risk_to_nil(known, usual)
        cards += [card for card in known.legal if risk_to_nil(known, card) > usual_risk]
    return cards


def _stand_ins(known: Deductions) -> dict[Card, Card]:
    """For each legal card, the lowest that does the same: no card that is unseen or in the trick lies between."""
    view = known.view
    deck = known.deck
    lowest: dict[tuple[str, int, int], Card] = {}
    return {
        card: lowest.setdefault(
            (deck.suit[card], known.above(card), sum(deck.beats(card, other) for other in view.trick)), card
        )
        for card in known.legal
    }


class CardSearch:
    def __init__(self, view: SeatView) -> None:
        table = view.table
        bids = view.bids if view.is_bid else ()
        self._layout = layout_of(table.deck)
        self._leader = view.current.leader
        self._tricks_left = table.tricks - len(view.finished)
        evidence = Evidence(view, self._layout)
        stakes = Stakes(table, view.seat % 2, view.bags, view.totals, view.sets)
        self._playout = Playout(view, bids, self._layout, evidence)
        self.deals = sampled_deals(view, self._layout, evidence)

        @cache
        def weigh(taken: Taken) -> HandResult:
            return stakes.weigh(bids, taken)

        self.weigh = weigh

    def playouts(self, work: int) -> int:
        return work // (self._tricks_left + _WORK_TO_START)

    def taken(self, card: Card, deal: Hands) -> Taken:
        return self._playout.run(deal, self._leader, self._layout.bit[card])
