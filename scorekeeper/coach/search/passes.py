"""Expert's pass, and the exchanges in a deal that is sampled before they happen."""

from dataclasses import replace

from scorekeeper.coach.bidding.passes import Passed, medium_pass, passes_best_first
from scorekeeper.coach.stakes import Stakes
from scorekeeper.coach.view import SEATS, SeatView, partner_of
from scorekeeper.engine.rules.passing import Exchange, exchanges

from .bits import BitDeck, Cards, layout_of
from .deals import Hands, sampled_deals
from .evidence import Evidence
from .playout import Playout
from .race import race

_PASSES_TRIED = 5
_PLAYOUTS_FOR_A_PASS = 600
# In points. Playouts are noisy, so another pass must be clearly better than Hard's.
_HEAD_START = 4.0


def expert_pass(view: SeatView, size: int, is_bidder: bool) -> Passed:
    options = passes_best_first(view.table.deck, view.held, size, is_bidder)[:_PASSES_TRIED]
    head_starts = dict.fromkeys(options, 0.0) | {options[0]: _HEAD_START}
    search = _PassSearch(view)
    return race(head_starts, search.points, search.deals, _PLAYOUTS_FOR_A_PASS)


def after_exchange(layout: BitDeck, deal: Hands, exchange: Exchange, first: Cards = 0, back: Cards = 0) -> Hands:
    """Cards that are not given are chosen as Medium chooses them, which is quick."""
    hands = deal.copy()
    for giver, given in ((exchange.bidder, first), (exchange.partner, back)):
        is_bidder = giver == exchange.bidder
        cards = given or layout.cards(medium_pass(layout.deck, layout.named(hands[giver]), exchange.cards, is_bidder))
        hands[giver] ^= cards
        hands[partner_of(giver)] |= cards
    return hands


class _PassSearch:
    def __init__(self, view: SeatView) -> None:
        table = view.table
        self._view = view
        self._layout = layout_of(table.deck)
        self._exchanges = exchanges(table, view.bids)
        self._stakes = Stakes(table, table.team_of(view.seat), (), (), ())
        # The hands are sampled as they were dealt: before this seat's bid, with what it received still its partner's.
        dealt = tuple(card for card in view.held if card not in view.received)
        others_bids = tuple(None if seat == view.seat else bid for seat, bid in enumerate(view.bids))
        at_the_deal = replace(view, held=dealt, bids=others_bids, passed=view.received, received=())
        evidence = Evidence(at_the_deal, self._layout)
        self._playout = Playout(at_the_deal, view.bids, self._layout, evidence)
        self.deals = sampled_deals(at_the_deal, self._layout, evidence)

    def points(self, cards: Passed, deal: Hands) -> int:
        view = self._view
        layout = self._layout
        # Who leads is not known here, so it goes by the deal: that varies it, and is the same for every pass.
        leader = deal[partner_of(view.seat)] % 101 % SEATS
        for exchange in self._exchanges:
            if view.seat == exchange.bidder:
                deal = after_exchange(layout, deal, exchange, layout.cards(cards))
            elif view.seat == exchange.partner:
                deal = after_exchange(layout, deal, exchange, layout.cards(view.received), layout.cards(cards))
            else:
                deal = after_exchange(layout, deal, exchange)
        return round(self._stakes.points(view.bids, self._playout.run(deal, leader)))
