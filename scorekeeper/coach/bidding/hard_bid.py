"""Hard's bid, and the reasons for it.

1. It counts the hand's tricks (`trick_count`), and its chance of making Nil (`nil_odds`).
2. It forecasts the team's tricks, as a spread around that count and the other bids (`expected_tricks`, `forecast`).
3. It scores the bids near the count on every likely result, by the table's own rules (`stakes`). A bag costs its share
   of the penalty. Within a game, a result is judged mostly by the chance of winning that it leaves.
"""

import math
from collections.abc import Mapping, Sequence

from scorekeeper.coach.view import SEATS
from scorekeeper.engine.cards import CLUBS, SPADES, Card, card_name
from scorekeeper.engine.rules.bids import NIL, WITH_PARTNER, Bid, contract_of
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.scoring.standing import bags_threaten
from scorekeeper.engine.words import count, listing

from .expected_tricks import CUSHION
from .forecast import BidForecast
from .holding import holdings_of
from .nil_odds import nil_dangers
from .suggestion import BidContext, Suggestion, suggestion_of
from .trick_count import card_reasons, count_tricks

_NUMBERS_WEIGHED = 3
_NIL_WORTH_WEIGHING = 0.3
_NOTABLE_SHIFT = 0.25


def hard_bid(context: BidContext, cards: Sequence[Card]) -> Suggestion:
    weighing = BidComparison(context, cards)
    bid, about_total = context.best_of(weighing.worths)
    return suggestion_of(context, bid, weighing.reasons(bid, about_total or weighing.about_score(bid)))


class BidComparison:
    def __init__(self, context: BidContext, cards: Sequence[Card]) -> None:
        deck = context.table.deck
        self._context = context
        self._holdings = holdings_of(deck, cards)
        self._values = count_tricks(deck, self._holdings)
        self._counted = math.fsum(self._values.values())
        self._sure = self._holdings[SPADES].sure_tricks
        self._tricks = min(len(cards), max(self._counted, self._sure))
        self.forecast = BidForecast(context, self._holdings, self._tricks)
        numbers = context.numbers_near(self.forecast.tricks_to_bid - CUSHION)
        numbers = [bid for bid in numbers if bid.tricks >= self._sure] or numbers
        self._prospects = {bid: self.forecast.prospect(bid) for bid in numbers[:_NUMBERS_WEIGHED]}
        best = max(self._prospects, key=lambda bid: self._prospects[bid].worth)
        # The score, or a rule on the total, can call for a bid well away from the count.
        further = numbers[_NUMBERS_WEIGHED : 2 * _NUMBERS_WEIGHED]
        others = further if best != numbers[0] or context.breaks_total(best) else []
        is_nil_in_reach = self.forecast.nil_chance >= _NIL_WORTH_WEIGHING or context.picks_the_nil
        if is_nil_in_reach and NIL in context.legal_bids:
            others.append(NIL)
        self._prospects |= {bid: self.forecast.prospect(bid) for bid in others}
        self.worths: Mapping[Bid, float] = {bid: prospect.worth for bid, prospect in self._prospects.items()}

    def reasons(self, bid: Bid, deciding: list[str]) -> list[str]:
        """`deciding` is whatever made it this bid and not the one with the most points to expect."""
        reasons = card_reasons(self._values, self._holdings)
        if self._sure > self._counted:
            reasons.append(f"Your spades are good for at least {count(self._sure, 'trick')}.")
        reasons.append(f"Played for tricks, the hand is worth about {self._tricks:.1f} tricks.")
        if not bid.is_nil:
            reasons += (*self._about_other_bids(), *self._about_bags(bid), *self._about_risk(bid))
        return [*reasons, *self._about_nil(bid), *deciding]

    def about_score(self, bid: Bid) -> list[str]:
        usual = max(self._prospects, key=lambda other: self._prospects[other].points)
        if usual == bid:
            return []
        is_bolder = bid.is_nil or (bid.tricks > usual.tricks and not usual.is_nil)
        how = "bolder" if is_bolder else "safer"
        return [f"At this score, the {how} bid of {bid} gives a better chance of winning the game than {usual}."]

    def _about_other_bids(self) -> list[str]:
        context = self._context
        expected = self.forecast.expected[context.seat]
        if context.rules.bid_rule == BidRule.SUICIDE and not context.partner_tricks:
            return [f"Your number is the whole bid, and your team should take about {expected:.1f} tricks in all."]
        if cards := self.forecast.cards_from_a_nil:
            return [f"Your partner's Nil will pass you {count(cards, 'card')}, so the hand may be worth more."]
        shift = expected - self._tricks
        if abs(shift) < _NOTABLE_SHIFT or context.rules.bid_rule != BidRule.FREE:
            return []
        claimed = contract_of(context.bids, range(SEATS))
        tricks = context.table.tricks
        effect = "more" if shift > 0 else "less"
        return [f"The bids so far claim {claimed} of {tricks} tricks, so the hand may be worth a little {effect}."]

    def _about_bags(self, bid: Bid) -> list[str]:
        bags = self._context.bags
        rules = self._context.rules
        is_low = bid.tricks < self.forecast.tricks_to_bid - CUSHION
        if is_low or rules.bid_rule.counts_spades or not bags_threaten(rules, bags):
            return []
        return [f"Your team has {count(bags, 'bag')} and the penalty comes at {rules.bag_limit}, so do not bid low."]

    def _about_risk(self, bid: Bid) -> list[str]:
        higher = self._prospects.get(Bid("number", bid.tricks + 1))
        if higher is None or self._prospects[bid].made - higher.made < 0.05:
            return []
        made = _percent(self._prospects[bid].made)
        riskier = _percent(higher.made)
        return [f"With {bid} your team should make its bid about {made} of the time; with one more, {riskier}."]

    def _about_nil(self, bid: Bid) -> list[str]:
        context = self._context
        trumps = self._holdings[SPADES]
        if context.rules.nil is None:
            return []
        if context.rules.bid_rule == BidRule.SUICIDE and context.partner_is_nil:
            return ["Your partner bid Nil, so in Suicide you must bid a number."]
        passed = context.cards_traded(NIL)
        can_throw_one_away = context.rules.first_lead == "all_clubs" and not self._holdings[CLUBS].cards
        if trumps.places[:1] == (0,) and not (can_throw_one_away or passed or bid.is_nil):
            return [f"Nil is out: the {card_name(trumps.cards[0])} is the top trump and must win a trick."]
        if self.forecast.nil_chance < _NIL_WORTH_WEIGHING and not bid.is_nil:
            return ["Nil is out: this hand is too likely to take a trick."]
        if context.refusal(NIL):
            return [f"Nil is out: {self._obstacle_to_nil()}."]
        odds = f"such a hand makes Nil about {_percent(self.forecast.nil_chance)} of the time"
        if context.partner_is_nil:
            odds += ", with nobody to cover it"
        if passed:
            odds += f", after passing {count(passed, 'card')}"
        reasons = [f"{self._verdict_on_nil(bid)}: {odds}."]
        if dangers := [f"the {card_name(card)}" for card in nil_dangers(self._holdings)[:2]]:
            reasons.append(f"The main danger to a Nil is from {listing(dangers)}.")
        return reasons

    def _verdict_on_nil(self, bid: Bid) -> str:
        if not bid.is_nil:
            return "A number is better than Nil here"
        if self._context.picks_the_nil:
            return "In Suicide, Nil is better in your hand than in your partner's"
        return "Nil is worth the risk"

    def _obstacle_to_nil(self) -> str:
        context = self._context
        if context.partner_bid == WITH_PARTNER:
            return "your partner left the team's bid to you"
        if context.partner_is_nil:
            return "these rules allow one Nil per team"
        return f"your partner's bid alone is under the board of {context.rules.board}"


def _percent(chance: float) -> str:
    """To the nearest 5, and never a certainty."""
    return f"{min(99, max(1, 5 * round(20 * chance)))}%"
