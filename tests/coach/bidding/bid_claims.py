"""Every reason that the coach may give for a bid, each with the check that it is true.

A reason must match a pattern whole, and its check is given the facts and the pattern's groups. An estimate cannot be
proved from one hand, so it is checked for agreeing with the cards and with the other reasons.
"""

import re

from scorekeeper.coach import Level, choose_bid, choose_pass
from scorekeeper.engine.cards import SUIT_NAMES, card_name
from scorekeeper.engine.rules.bid_rules import true_bids
from scorekeeper.engine.rules.bids import NIL, WITH_PARTNER, Bid, team_bid_problem, total_bid_problem

SPADES = "S"
SUITS = {name: suit for suit, name in SUIT_NAMES.items()}


class Facts:
    """The first seat's hand and bid, worked out from the engine alone."""

    def __init__(self, table, cards, situation, suggestion):
        self.table = table
        self.rules = table.rules.in_force
        self.cards = cards
        self.situation = situation
        self.bid = suggestion.as_bid
        self.said = "\n".join(suggestion.reasons)
        self.others = situation.bids[1:] or (None, None, None)
        self.partner = self.others[1]
        self.partner_tricks = self.partner.tricks if self.partner else 0
        self.claimed = sum(bid.tricks for bid in self.others if bid)
        self.named = {card_name(card): card for card in cards}
        self.spades = self.held(SPADES)
        self.side_suits = [suit for suit in "HCD" if self.whole(suit)]

    def whole(self, suit):
        """Highest first, like `held` and `out`."""
        return [card for card in self.table.deck.cards if self.table.deck.suit[card] == suit]

    def held(self, suit):
        return [card for card in self.whole(suit) if card in self.cards]

    def out(self, suit):
        return [card for card in self.whole(suit) if card not in self.cards]

    def suit_of(self, name):
        return self.table.deck.suit[self.named[name]]

    def place(self, card):
        """0 for the top card of its suit."""
        return self.whole(self.table.deck.suit[card]).index(card)

    def higher_out(self, name):
        return sum(self.place(card) < self.place(self.named[name]) for card in self.out(self.suit_of(name)))

    def guards(self, name):
        return sum(self.place(card) > self.place(self.named[name]) for card in self.held(self.suit_of(name)))

    def can_win(self, name):
        """Whether a lower card of its suit is out, or no higher one."""
        return self.higher_out(name) < max(1, len(self.out(self.suit_of(name))))

    def is_long(self, suit):
        return len(self.held(suit)) > len(self.out(suit)) / 3

    def sure_spades(self):
        """What is left when each spade that is out takes the best of this hand's that it can."""
        left = list(self.spades)
        for other in self.out(SPADES):
            beaten = [card for card in left if self.place(card) > self.place(other)]
            if beaten:
                left.remove(beaten[0])
        return len(left)

    def high_cards(self):
        return {name for name, card in self.named.items() if self.place(card) < 3}

    def accepts(self, bid):
        return not team_bid_problem(self.table, (bid, *self.others), 0)

    def allows(self, bid):
        """Whether the bid also keeps the rule of Whiz or Mirrors, or the board of a first number in Suicide."""
        if self.rules.bid_rule.counts_spades and bid not in true_bids(self.table, self.cards):
            return False
        return self.accepts(bid) and not (self.picks_the_nil and bid.is_figure and bid.tricks < self.rules.board)

    @property
    def is_suicide(self):
        return self.rules.bid_rule == "suicide"

    @property
    def picks_the_nil(self):
        return self.is_suicide and self.partner is None

    @property
    def passes_on_nil(self):
        return 0 if self.partner and self.partner.is_nil else min(self.rules.nil_pass, self.table.tricks)

    def keeps_total(self, bid):
        return not total_bid_problem(self.table, (bid, *self.others))


def number(text):
    return 0.5 if text == "half a" else float(text)


def bid_of(text):
    return NIL if text == "Nil" else Bid("number", int(text))


def names_in(text):
    return set(re.split(r"(?:, | and )the ", text.removeprefix("the ")))


def is_side_card(f, name):
    return f.suit_of(name) != SPADES and f.place(f.named[name]) < 4


def is_short_with_trumps(f, length, name):
    suit = SUITS[name]
    is_short = len(f.held(suit)) == int(length or 0) < len(f.out(suit)) / 3
    return suit != SPADES and is_short and len(f.spades) > f.sure_spades()


def counts_top_cards(f, suits, tricks):
    return int(suits) == number(tricks) == sum(f.whole(suit)[0] in f.cards for suit in f.side_suits)


def counts_second_cards(f, suits, tricks):
    guarded = [suit for suit in f.side_suits if len(f.held(suit)) > 1 and f.whole(suit)[1] in f.cards]
    return int(suits) == 2 * number(tricks) == len(guarded)


def counts_short_suits(f, suits, tricks):
    short = [suit for suit in f.side_suits if len(f.held(suit)) <= 1]
    return int(suits) == number(tricks) <= min(len(short), len(f.spades))


def adds_up(f, total, rounding):
    parts = re.findall(rf"^.*: {TRICKS}$", f.said, re.MULTILINE)
    return number(total) == sum(map(number, parts)) and bool(rounding) == bool(number(total) % 1)


def has_low_cards_to_duck_with(f):
    lowest = [f.held(suit)[-1] for suit in SUIT_NAMES if f.held(suit)]
    return all(f.higher_out(card_name(card)) and f.place(card) >= f.table.tricks // 3 for card in lowest)


def leaves_more_or_less(f, claimed, tricks, way):
    """Each bid may be half a trick under its hand's worth, and a seat that has not bid holds a fair share."""
    worth = float(re.search(r"worth about ([\d.]+)", f.said)[1])
    unknown = sum(bid is None or bid == WITH_PARTNER for bid in f.others)
    spare = f.table.tricks - f.claimed - worth - unknown * (f.table.tricks - worth) / 3
    has_room = spare > 0 if way == "more" else spare < 1.5
    return (int(claimed), int(tricks)) == (f.claimed, f.table.tricks) and any(f.others) and has_room


def top_trump_must_win(f, name):
    can_be_thrown_away = f.rules.first_lead == "all_clubs" and not f.held("C")
    can_be_thrown_away = can_be_thrown_away or f.passes_on_nil
    return f.named[name] == f.whole(SPADES)[0] and not can_be_thrown_away and not f.bid.is_nil


def states_nil_odds(f, verdict, alone, passed):
    has_no_cover = bool(f.partner and f.partner.is_nil)
    is_possible = f.allows(NIL) and (not f.sure_spades() or passed or verdict.startswith("In Suicide"))
    is_the_verdict = f.bid.is_nil == ("A number" not in verdict) and (f.picks_the_nil or "Suicide" not in verdict)
    return is_possible and is_the_verdict and bool(alone) == has_no_cover and int(passed or 0) == f.passes_on_nil


def is_weak_enough_for_the_nil(f):
    """By Easy's count or by Medium's, it has no more than its share."""
    counted = re.search(rf"The hand counts {TRICKS}", f.said)
    is_weak = number(counted[1]) < f.table.tricks / 4 if counted else len(f.high_cards()) < 3
    return f.picks_the_nil and f.bid.is_nil and is_weak


def is_the_count_of_spades(f, spades):
    return f.rules.bid_rule.counts_spades and int(spades or 0) == len(f.spades) == f.bid.tricks


def gets_cards_from_a_nil(f, cards):
    passed = f.rules.blind_nil_pass if f.partner.is_blind else f.rules.nil_pass
    return f.partner.is_nil and not f.bid.is_nil and int(cards) == min(passed, f.table.tricks)


def is_the_pass(f, names):
    bids = (NIL, *(bid or Bid("number", 1) for bid in f.others))
    cards = choose_pass(f.table, 0, f.cards, bids, Level.HARD).cards
    return f.bid.is_nil and names_in(names) == set(map(card_name, cards))


def pass_is_as_described(deck, held, is_bidder, chosen):
    """Whether the reason for a pass names exactly its cards: the bidder's from the top, and the partner's lowest."""
    found = re.fullmatch(PASS_TO_PARTNER if is_bidder else PASS_BACK, chosen.reason)
    named = []
    for part in re.split(", | and ", found[1]):
        size, suit = re.fullmatch(rf"the (\d )?{'highest' if is_bidder else 'lowest'} (\w+?)s?", part).groups()
        cards = [card for card in deck.cards if card in held and deck.suit[card] == SUITS[suit]]
        named += (cards if is_bidder else cards[::-1])[: int(size or 1)]
    return sorted(named) == sorted(chosen.cards)


def is_bolder_or_safer(f, how, bid, usual):
    bid = bid_of(bid)
    usual = bid_of(usual)
    is_bolder = bid.is_nil or (not usual.is_nil and bid.tricks > usual.tricks)
    return f.situation.totals and bid == f.bid != usual and f.allows(usual) and is_bolder == (how == "bolder")


def breaks_the_total(f, bid, total):
    return all(f.others) and int(total) == f.claimed + bid_of(bid).tricks and not f.keeps_total(bid_of(bid))


def cannot_be_mended(f, bid, total):
    """A bid of one more or fewer is sensible, unless it is under the sure tricks or over the tricks that there are."""
    near = [Bid("number", f.bid.tricks + step) for step in (-1, 1)]
    sensible = [bid for bid in near if f.sure_spades() <= bid.tricks <= f.table.tricks - f.partner_tricks]
    mending = [bid for bid in sensible if f.allows(bid) and f.keeps_total(bid)]
    return breaks_the_total(f, bid, total) and bid_of(bid) == f.bid and not mending


def parts_from_hard(f, usual, bid):
    return bid_of(bid) == f.bid != bid_of(usual) == choose_bid(f.table, f.cards, f.situation, Level.HARD).as_bid


CARD = r"(\w+ of \w+s|\w+ joker)"
CHANCE = r"(?:nearly sure|likely|about 50-50|a small chance|a slim chance)"
SHORT = r"(?:only (\d)|no) (heart|club|diamond)s?"
TRICKS = r"(half a|[\d.]+) tricks?"
BID = r"(Nil|\d+)"
TOTAL = rf"With {BID} the bids would add up to (\d+), which these rules do not allow"
PASS_TO_PARTNER = r"A Nil has no use for high cards, so (.*) (?:goes|go) to partner\."
PASS_BACK = r"Partner's Nil needs cards to duck with, so (.*) (?:goes|go) back\."

EASY_AND_MEDIUM = {
    r"High cards look like tricks: (.*)\.": lambda f, names: names_in(names) == f.high_cards(),
    r"No card is among the top three of its suit, so nothing looks like a trick\.": lambda f: not f.high_cards(),
    rf"(\d+) high spades?: {TRICKS}": lambda f, spades, tricks: (
        int(spades) == number(tricks) <= sum(f.place(card) < 3 for card in f.spades)
    ),
    rf"(\d+) long spades?, to outlast the others': {TRICKS}": lambda f, spades, tricks: (
        f.is_long(SPADES) and int(spades) == number(tricks) <= len(f.spades) - len(f.whole(SPADES)) // 4
    ),
    rf"the top card of (\d) side suits?: {TRICKS}": counts_top_cards,
    rf"the second card of (\d) side suits?, with a guard: {TRICKS}": counts_second_cards,
    rf"(\d) short suits? to trump: {TRICKS}": counts_short_suits,
    rf"The hand counts {TRICKS}(, and a half is rounded down)?\.": adds_up,
    r"No suit is short of low cards to duck with, so this hand can try Nil\.": lambda f: (
        f.allows(NIL) and has_low_cards_to_duck_with(f)
    ),
    r"Without Nil, the lowest bid is 1\.": lambda f: f.bid == Bid("number", 1) and not f.allows(Bid("number", 0)),
    r"Your team cannot take more than (\d+) tricks?\.": lambda f, tricks: (
        int(tricks) == f.table.tricks <= f.bid.tricks + f.partner_tricks
    ),
}

CARD_BY_CARD = {
    rf"{CARD}: sure, as nobody else holds a higher trump": lambda f, name: (
        f.suit_of(name) == SPADES and not f.higher_out(name)
    ),
    rf"{CARD}: {CHANCE}": is_side_card,
    rf"{CARD}: {CHANCE}, as a trump": lambda f, name: f.suit_of(name) == SPADES,
    rf"{CARD}: {CHANCE}, with lower spades to protect it": lambda f, name: (
        f.suit_of(name) == SPADES and f.guards(name) >= f.higher_out(name) > 0
    ),
    rf"{CARD}: {CHANCE}, as your spades should outlast the others'": lambda f, name: (
        f.suit_of(name) == SPADES and f.is_long(SPADES)
    ),
    rf"{CARD}: {CHANCE}, with too few lower cards to protect it": lambda f, name: f.guards(name) < f.higher_out(name),
    rf"{CARD}: {CHANCE}, but a long suit may get cut": lambda f, name: (
        is_side_card(f, name) and f.is_long(f.suit_of(name)) and f.out(SPADES)
    ),
    rf"{SHORT}: {CHANCE} of an extra trick by cutting": is_short_with_trumps,
    rf"{SHORT}: a likely trick by cutting": is_short_with_trumps,
}

THE_HAND = {
    r"Your spades are good for at least (\d+) tricks?\.": lambda f, tricks: int(tricks) == f.sure_spades(),
    r"Played for tricks, the hand is worth about ([\d.]+) tricks\.": lambda f, tricks: (
        f.sure_spades() <= float(tricks) <= f.table.tricks
    ),
    r"The bids so far claim (\d+) of (\d+) tricks, so the hand may be worth a little (more|less)\.": (
        leaves_more_or_less
    ),
    r"Your team has (\d+) bags? and the penalty comes at (\d+), so do not bid low\.": lambda f, bags, limit: (
        f.rules.bag_penalty and (int(bags), int(limit)) == (f.situation.bags[0], f.rules.bag_limit)
    ),
    r"With (\d+) your team should make its bid about (\d+)% of the time; with one more, (\d+)%\.": (
        lambda f, bid, made, riskier: bid_of(bid) == f.bid and int(made) > int(riskier)
    ),
    rf"At this score, the (bolder|safer) bid of {BID} gives a better chance of winning the game than {BID}\.": (
        is_bolder_or_safer
    ),
    rf"By rule of thumb this is a bid of {BID}, but {BID} did better when the coach played it out\.": (parts_from_hard),
}

ABOUT_NIL = {
    rf"Nil is out: the {CARD} is the top trump and must win a trick\.": top_trump_must_win,
    r"Nil is out: this hand is too likely to take a trick\.": lambda f: (
        not f.bid.is_nil and (f.spades or any(map(f.can_win, f.named)))
    ),
    r"Nil is out: your partner left the team's bid to you\.": lambda f: f.partner == WITH_PARTNER and not f.allows(NIL),
    r"Nil is out: these rules allow one Nil per team\.": lambda f: f.partner.is_nil and f.rules.double_nil == "off",
    r"Nil is out: your partner's bid alone is under the board of (\d+)\.": lambda f, board: (
        f.partner_tricks < int(board) == f.rules.board and not f.allows(NIL)
    ),
    r"(Nil is worth the risk|A number is better than Nil here|In Suicide, Nil is better in your hand than in your "
    r"partner's): such a hand makes Nil about \d+% of the time(, with nobody to cover it)?"
    r"(?:, after passing (\d) cards?)?\.": states_nil_odds,
    r"The main danger to a Nil is from (.*)\.": lambda f, names: all(
        f.named[name] == f.held(f.suit_of(name))[0] for name in names_in(names)
    ),
}

THE_RULES = {
    rf"{TOTAL}, so bid {BID}\.": lambda f, wanted, total, bid: (
        breaks_the_total(f, wanted, total) and bid_of(bid) == f.bid and f.keeps_total(f.bid)
    ),
    rf"{TOTAL}, but no sensible bid fixes that\.": cannot_be_mended,
    r"This is your share: with your partner's it must reach (\d+) \(the board\)\.": lambda f, board: (
        f.partner is None and int(board) == f.rules.board
    ),
    r"This is your share: add your partner's for the team's bid\.": lambda f: (
        f.partner is None and f.rules.bidding == "team"
    ),
    r"Your team must bid at least (\d+) \(the board\), so you cannot bid a lower number\.": lambda f, board: (
        int(board) == f.rules.board == f.bid.tricks + f.partner_tricks and not f.allows(Bid("number", f.bid.tricks - 1))
    ),
    r"Your partner left the team's bid to you, so this includes an average partner's tricks\.": lambda f: (
        f.partner == WITH_PARTNER
    ),
    r"Your partner's blind (\d+) is the team's whole bid, so you add nothing to it\.": lambda f, tricks: (
        f.partner == Bid("blind", int(tricks)) and f.bid == WITH_PARTNER
    ),
}

BID_RULES = {
    r"The bid is your count of spades, and you hold (?:no|(\d+)) spades?\.": is_the_count_of_spades,
    r"In Whiz the only number you can bid is your count of spades, which is (\d+)\.": lambda f, spades: (
        f.rules.bid_rule == "whiz" and is_the_count_of_spades(f, spades)
    ),
    r"You hold no spades, but these rules do not allow Nil beside your partner's bid, so bid 1\.": lambda f: (
        not f.spades and f.partner and not f.accepts(NIL) and f.bid == Bid("number", 1)
    ),
    r"Your partner bid a number, so in Suicide you must bid Nil\.": lambda f: (
        f.is_suicide and f.partner.is_figure and f.bid.is_nil
    ),
    r"Your partner bid Nil, so in Suicide you must bid a number\.": lambda f: (
        f.is_suicide and f.partner.is_nil and f.bid.is_figure
    ),
    r"In Suicide you or your partner must bid Nil, and this hand is weak enough to try it\.": (
        is_weak_enough_for_the_nil
    ),
    r"In Suicide a number from you makes your partner bid Nil(?:, and it must be at least (\d+) \(the board\))?\.": (
        lambda f, board: f.picks_the_nil and f.bid.is_figure and int(board or f.rules.board) == f.rules.board
    ),
    r"Your number is the whole bid, and your team should take about ([\d.]+) tricks in all\.": lambda f, tricks: (
        f.is_suicide and not f.partner_tricks and f.sure_spades() <= float(tricks) <= f.table.tricks
    ),
}

PASSING = {
    r"Your partner's Nil will pass you (\d) cards?, so the hand may be worth more\.": gets_cards_from_a_nil,
    r"Once everybody has bid, pass your partner (.*)\.": is_the_pass,
}

CHECKS = EASY_AND_MEDIUM | CARD_BY_CARD | THE_HAND | ABOUT_NIL | THE_RULES | BID_RULES | PASSING
