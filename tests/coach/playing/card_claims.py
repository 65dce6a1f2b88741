"""Every reason that the coach may give for a card, each with the check that it is true.

A reason must match a sentence whole. `{suit}` stands for the card's own suit, `{led}` for the suit led, and `{need}`
and `{their_need}` for the tricks that the contracts lack, so a wrong suit or number matches nothing.
"""

from tests.coach.playing.card_facts import SPADES


def loses(f):
    return not f.is_lead and not f.goes_ahead


def cannot_be_won(f):
    return not f.is_lead and not f.winners


def is_discard(f):
    return loses(f) and not f.follows


def trumps_in(f):
    return f.goes_ahead and f.is_trump and f.led not in (None, SPADES)


def is_top_lead(f):
    return f.is_lead and not f.higher(f.card)


def overtakes_partner(f):
    return f.winner == f.partner and f.goes_ahead


def may_draw_their_trumps(f):
    return f.is_lead and f.is_trump and any(f.may_hold(seat, SPADES) for seat in f.opponents)


def has_the_longest_spades(f):
    spades = [f.deck.spades_in(hand) for hand in f.position.hands]
    is_longest = max(spades[f.seat], spades[f.partner]) > max(spades[seat] for seat in f.opponents)
    return f.rules.bid_rule.counts_spades and is_longest and may_draw_their_trumps(f)


def opponents_have_no_spade(f):
    return not any(f.has(seat, SPADES) for seat in f.opponents)


def can_trump_it_later(f):
    """An opponent may still hold the suit once this hand has run out of it."""
    is_outlasted = len(f.of_suit(f.out, f.suit)) > len(f.mates) - (not f.is_lead)
    may_be_led = any(f.may_hold(seat, f.suit) for seat in f.opponents)
    return not f.is_trump and f.has(f.seat, SPADES) and len(f.mates) <= 2 and is_outlasted and may_be_led


def their_nil_may_have_to_go_over(f):
    top = f.top_after(f.card)
    led = f.led or f.suit
    nils = [seat for seat in f.their_nils if seat in f.to_play]
    return f.deck.suit[top] == led and f.of_suit(f.beaters(top, nils), led)


def our_nil_is_to_play(f):
    return f.is_covering and f.partner in f.to_play


def our_nil_is_winning(f):
    return f.is_covering and f.winner == f.partner


def our_nil_may_have_to_go_over(f):
    return our_nil_is_to_play(f) and f.partners_options(f.card)[1] > 0


def our_nil_looks_safe(f):
    if f.partner not in f.to_play:
        return f.is_covering and f.winner != f.partner
    under, over = f.partners_options(f.card)
    return f.is_covering and 3 * over <= under


def gives_our_nil_more_room(f):
    before = f.partners_options(f.best)
    after = f.partners_options(f.card)
    return our_nil_is_to_play(f) and f.goes_ahead and after[0] > before[0]


def no_card_is_plainly_safer(f):
    """None is sure to cover, and none leaves more cards to go under with and no more to go over with."""
    under, over = f.partners_options(f.card)
    options = [f.partners_options(card) for card in f.legal]
    return not any(not above or (below > under and above <= over) for below, above in options)


def some_card_may_be_safer(f):
    under, over = f.partners_options(f.card)
    return any(below > under or above < over for below, above in map(f.partners_options, f.legal))


def top_spades_make_the_contract(f):
    spades = f.of_suit(f.view.held, SPADES)
    unbeaten = [card for card in spades if not f.higher(card) and all(f.deck.beats(card, c) for c in f.view.trick)]
    return f.counts(f.seat) and 0 < f.need <= len(unbeaten)


def is_likeliest_to_be_beaten(f):
    beatable = [card for card in f.legal if f.higher(card)]
    return f.is_lead and f.card in beatable and len(f.lower(f.card)) == min(len(f.lower(card)) for card in beatable)


def every_card_wins(f):
    return not f.losers and f.to_play and not any(f.beaters(card, f.to_play) for card in f.legal)


def is_harder_to_beat(f):
    return len(f.beaters(f.card, f.to_play)) < len(f.beaters(f.best, f.to_play))


ANY_LEVEL = {
    "It is the only legal card.": lambda f: f.legal == [f.card],
    "Only a club can win the first trick, so the weakest card is thrown away.": lambda f: (
        f.is_club_round and f.suit != "C" and f.is_lowest(f.legal)
    ),
    "Only a club can win the first trick, so the Nil is safely rid of its highest {suit}.": lambda f: (
        f.is_club_round and f.suit != "C" and f.seat in f.nils and not f.keeps_higher
    ),
    "Only a club can win the first trick, so a {suit} can be thrown away.": lambda f: f.is_club_round and f.suit != "C",
}

EASY = {
    "A Nil must lose every trick, and the lowest card feels safest.": lambda f: (
        f.seat in f.nils and f.is_lowest(f.legal)
    ),
    "High cards win tricks, so the highest goes first.": lambda f: (
        f.is_lead and f.deck.rank[f.card] == max(f.deck.rank[card] for card in f.legal)
    ),
    "This trick can't be won, so the lowest card goes.": lambda f: cannot_be_won(f) and f.is_lowest(f.legal),
    "Partner is winning the trick, so the lowest card will do.": lambda f: (
        f.winner == f.partner and loses(f) and f.is_lowest(f.legal)
    ),
    "With no {led}s left, a chance to cut is too good to miss.": lambda f: trumps_in(f) and not f.has(f.seat, f.led),
    "Partner is ahead, but a higher card feels safer.": overtakes_partner,
    "The highest card feels like the surest way to win the trick.": lambda f: f.goes_ahead and f.is_highest(f.legal),
}

LEADS = {
    "No higher {suit} is out, and nobody else has a spade, so this wins.": lambda f: (
        is_top_lead(f) and opponents_have_no_spade(f) and not f.has(f.partner, SPADES)
    ),
    "No higher spade is out, and neither opponent has one, so this wins.": lambda f: (
        is_top_lead(f) and f.is_trump and opponents_have_no_spade(f)
    ),
    "No higher spade is out, so this wins and pulls trump.": lambda f: is_top_lead(f) and may_draw_their_trumps(f),
    "No higher {suit} is out, so this wins unless it gets cut.": lambda f: (
        is_top_lead(f) and not f.is_trump and f.of_suit(f.out, SPADES)
    ),
    "Partner has no {suit}s and may cut this.": lambda f: f.is_lead and f.may_trump(f.partner, f.suit),
    "An opponent has no {suit}s, and must spend a trump or let this go.": lambda f: (
        f.is_lead and any(f.may_trump(seat, f.suit) for seat in f.opponents)
    ),
    "Only spades are left, so the lowest goes first and the higher ones wait.": lambda f: (
        f.is_lead and f.is_trump and len(f.mates) == len(f.view.held) and f.is_lowest(f.legal) and f.keeps_higher
    ),
    "At most one {suit} is out above this, and this may drive it out.": lambda f: (
        f.is_lead and len(f.higher(f.card)) == 1 and f.higher(f.mates[-1])
    ),
    "At most one {suit} is out above this, and the card that beats that one is kept for the next round.": lambda f: (
        f.is_lead and len(f.higher(f.card)) == 1 and not f.higher(f.mates[-1])
    ),
    "Leading the lowest {suit} in the hand gives little away.": lambda f: (
        f.is_lead and not f.keeps_lower and f.higher(f.card)
    ),
    "Running out of {suit}s makes it possible to cut them later.": can_trump_it_later,
    "Neither opponent has a spade, so only partner can beat this.": lambda f: (
        f.is_lead and f.is_trump and opponents_have_no_spade(f)
    ),
    "A lower spade pulls trump too, and keeps the best one in the hand for later.": lambda f: (
        may_draw_their_trumps(f) and f.keeps_higher
    ),
    "Leading a spade pulls trump, so fewer are left to take the other suits' winners.": may_draw_their_trumps,
    "By the bids this team has the longest spades, so it pays to pull trump.": has_the_longest_spades,
    "This may draw out a higher {suit}, and keeps the best one in the hand for later.": lambda f: (
        f.is_lead and f.higher(f.card) and f.keeps_higher
    ),
    "This is the best {suit} in the hand, and it takes a higher one or a trump to beat it.": lambda f: (
        f.is_lead and f.higher(f.card) and not f.keeps_higher
    ),
}

WINNING = {
    "Playing last, the cheapest card that wins is enough.": lambda f: not f.to_play and f.is_lowest(f.winners),
    "With no {led}s left, the cheapest trump that goes ahead will do.": lambda f: (
        trumps_in(f) and not f.has(f.seat, f.led) and f.is_lowest(f.winners)
    ),
    "This card should hold the trick, and no lower one is sure to.": lambda f: f.is_lowest(
        [card for card in f.winners if f.should_hold(card)]
    ),
    "This card should hold the trick, so there is no need for a higher one.": lambda f: (
        f.goes_ahead and f.should_hold(f.card) and f.keeps_higher
    ),
    "The next player may cut, so it is best to go ahead cheaply.": lambda f: (
        f.may_trump(f.to_play[0], f.led) and f.is_lowest(f.winners)
    ),
    "Going ahead makes an opponent spend a higher card to win.": lambda f: (
        f.goes_ahead and f.beaters(f.card, f.opponents_to_play)
    ),
    "The last player might beat partner's card, and this one should hold the trick.": lambda f: (
        overtakes_partner(f) and f.beaters(f.best, f.to_play) and f.should_hold(f.card)
    ),
    "The last player might beat partner's card, and this one is harder to beat.": lambda f: (
        overtakes_partner(f) and is_harder_to_beat(f)
    ),
    "Partner's card may be too low to hold, so a higher one makes the last player pay.": lambda f: (
        overtakes_partner(f) and is_harder_to_beat(f)
    ),
    "Beating partner is a way to get the next lead.": lambda f: overtakes_partner(f) and len(f.view.held) > 1,
    "Every legal card beats partner's, so the lowest goes.": lambda f: (
        overtakes_partner(f) and not f.losers and f.is_lowest(f.legal)
    ),
    "Every legal card goes ahead, and spending this one keeps a lower one to lose with.": lambda f: (
        not f.is_lead and not f.losers and f.keeps_lower
    ),
}

WAYS_TO_WIN = {
    "This takes the trick": lambda f: f.goes_ahead and f.follows and not f.to_play,
    "This goes for the trick": lambda f: f.goes_ahead and f.follows and f.to_play,
    "This trump takes the trick": lambda f: trumps_in(f) and not f.to_play,
    "This trump goes for the trick": lambda f: trumps_in(f) and f.to_play,
}

WHY_WIN = {
    ", and keeps a lower one, which is less likely to win a bag later.": lambda f: (
        f.bags_cost() and len(f.higher(f.mates[0])) > len(f.higher(f.card))
    ),
    ", and the bid still needs {need}.": lambda f: f.need > 0 and f.counts(f.seat),
    " while the opponents still need {their_need} for their bid.": lambda f: f.their_need > 0,
    ", and every trick counts.": lambda f: not f.view.bids,
    ", and bags cost nothing under these rules.": lambda f: f.view.bids and not f.bags_cost(),
    " now, which leaves one high card fewer to win with later.": lambda f: len(f.lower(f.card)) > len(f.higher(f.card)),
    ", and with it the next lead.": lambda f: len(f.view.held) > 1,
}

LOSING = {
    "Partner is winning the trick, so the better cards can wait.": lambda f: (
        f.winner == f.partner and loses(f) and not f.keeps_lower and not f.is_covering
    ),
    "Partner plays last and may win the trick, so the lowest card will do.": lambda f: (
        f.to_play[-1] == f.partner and f.beaters(f.top_after(f.card), [f.partner]) and f.is_lowest(f.legal)
    ),
    "This trick can't be won, so the least useful card goes.": lambda f: cannot_be_won(f) and not f.keeps_lower,
    "This trick can't be won, so the lowest {suit} in the hand goes.": lambda f: cannot_be_won(f) and not f.keeps_lower,
    "Giving up this {suit} keeps a lower one to lose a trick with later.": lambda f: (
        loses(f) and f.keeps_lower and f.bags_cost()
    ),
    "Giving up this {suit} keeps a lower one for a later trick.": lambda f: loses(f) and f.keeps_lower,
    "Playing low keeps the higher {suit}s for later tricks.": lambda f: f.is_lowest(f.mates) and f.keeps_higher,
    "This spade cannot win the trick, and giving it up keeps the other cards for later.": lambda f: (
        f.is_trump and loses(f)
    ),
    "Throwing away a {suit} instead of cutting keeps the spades for later.": lambda f: (
        is_discard(f) and not f.is_trump and f.of_suit(f.winners, SPADES)
    ),
}

WHY_LOSE = {
    "A Nil must lose every trick": lambda f: f.seat in f.nils,
    "A failed Nil's tricks do not help the bid": lambda f: f.taken[f.seat] and not f.counts(f.seat),
    "The top spades are enough to make the bid": top_spades_make_the_contract,
    "More tricks would be bags": lambda f: f.view.bids and f.need <= 0 and f.counts(f.seat),
}

WAYS_TO_LOSE = {
    ", so the card most likely to be beaten leads.": is_likeliest_to_be_beaten,
    ", but only top cards can lead.": lambda f: f.is_lead and not any(map(f.higher, f.legal)),
    ", and a higher {suit} is out to beat this one.": lambda f: f.is_lead and f.higher(f.card),
    ", so the highest card that still loses goes.": lambda f: f.follows and f.is_highest(f.losers),
    ", so a card that might win later is thrown away.": lambda f: (
        is_discard(f) and (f.lower(f.card) or not f.higher(f.card))
    ),
    ", so a card that cannot win this one is thrown away.": is_discard,
    ", so this {suit} goes while it cannot win.": loses,
    ", but every legal card wins.": every_card_wins,
    ", so the lowest card goes, in the hope that somebody beats it.": lambda f: (
        f.is_lowest(f.legal) and f.goes_ahead and f.beaters(f.card, f.to_play)
    ),
    ", but winning here cannot be avoided, so the highest card goes.": lambda f: (
        not f.to_play and not f.losers and f.is_highest(f.legal)
    ),
}

OWN_NIL = {
    "This {suit} loses the trick, so the Nil is safely rid of it.": lambda f: f.seat in f.nils and loses(f),
    "This ends the Nil, and the rest of the hand can be played for the team.": lambda f: (
        f.seat in f.nils and f.goes_ahead and not f.to_play
    ),
    "Nobody still to play can beat this, so it gives up the Nil and plays for the team.": lambda f: (
        f.seat in f.nils and f.goes_ahead and not f.beaters(f.card, f.to_play)
    ),
    "A higher {suit} is still out, so the Nil may get rid of this one now.": lambda f: (
        f.seat in f.nils and f.of_suit(f.beaters(f.card, f.to_play), f.suit)
    ),
    "Nobody still to play has a higher {suit}, so the Nil's hope is that somebody cuts this.": lambda f: (
        f.seat in f.nils and not f.is_trump and {f.deck.suit[c] for c in f.beaters(f.card, f.to_play)} == {SPADES}
    ),
}

THEIR_NIL = {
    "An opponent who bid Nil is winning the trick, and staying under may break that Nil.": lambda f: (
        f.winner in f.their_nils and loses(f)
    ),
    "An opponent bid Nil and may be forced to beat this lead.": lambda f: (
        f.is_lead and their_nil_may_have_to_go_over(f)
    ),
    "An opponent bid Nil, and each round of {suit}s leaves fewer cards to duck with.": lambda f: (
        f.is_lead and any(f.may_hold(seat, f.suit) for seat in f.their_nils)
    ),
    "An opponent who bid Nil has yet to play, so the trick is kept low.": lambda f: (
        f.follows and (loses(f) or f.is_lowest(f.legal)) and their_nil_may_have_to_go_over(f)
    ),
    "An opponent who bid Nil has yet to play, so a {suit} is thrown away, which cannot win.": lambda f: (
        is_discard(f) and their_nil_may_have_to_go_over(f)
    ),
    "The only opponent still to play bid Nil, so the cheapest card that goes ahead is enough.": lambda f: (
        len(f.opponents_to_play) == 1 and f.opponents_to_play[0] in f.nils and f.is_lowest(f.winners)
    ),
}

PARTNERS_NIL = {
    "Partner has no {suit}s and can throw off a card that endangers the Nil.": lambda f: (
        f.is_lead and our_nil_is_to_play(f) and not f.has(f.partner, f.suit) and not our_nil_may_have_to_go_over(f)
    ),
    "No higher {suit} is out, so this covers partner's Nil: any {suit} can duck under it.": lambda f: (
        is_top_lead(f) and our_nil_is_to_play(f) and f.may_hold(f.partner, f.suit) and f.lower(f.card)
    ),
    "Partner was passed a lower {suit}, so the Nil can duck under this.": lambda f: (
        f.is_lead
        and our_nil_is_to_play(f)
        and set(f.lower(f.card)) & set(f.view.passed) & set(f.position.hands[f.partner])
    ),
    "A high {suit} gives partner's Nil room to duck under it.": lambda f: (
        our_nil_is_to_play(f) and f.may_hold(f.partner, f.suit) and len(f.lower(f.card)) > len(f.higher(f.card))
    ),
    "No lead is sure to cover partner's Nil, and none is safer than this.": lambda f: (
        f.is_lead and our_nil_may_have_to_go_over(f) and no_card_is_plainly_safer(f)
    ),
    "This takes a risk with partner's Nil, and keeps a better cover for later.": lambda f: (
        our_nil_may_have_to_go_over(f) and some_card_may_be_safer(f)
    ),
    "No legal card makes this trick any safer for partner's Nil.": lambda f: (
        our_nil_may_have_to_go_over(f) and not some_card_may_be_safer(f)
    ),
    "A higher card gives partner's Nil more room to duck under it.": lambda f: (
        gives_our_nil_more_room(f) and f.suit == f.deck.suit[f.best]
    ),
    "Cutting covers partner's Nil, and lets partner throw off a card that endangers it.": lambda f: (
        gives_our_nil_more_room(f) and trumps_in(f) and not our_nil_may_have_to_go_over(f)
    ),
    "Partner may have to play a spade too, so the best trump goes to cover the Nil.": lambda f: (
        our_nil_is_to_play(f)
        and trumps_in(f)
        and f.may_trump(f.partner, f.led)
        and f.lower(f.card)
        and f.higher(f.card) == f.higher(f.mates[-1])
    ),
    "Partner's Nil looks safe on this trick, so the better cards are kept to cover it later.": lambda f: (
        our_nil_looks_safe(f) and not f.keeps_lower
    ),
    "Partner bid Nil and is winning the trick, so the cheapest card takes it over.": lambda f: (
        our_nil_is_winning(f) and f.is_lowest(f.winners)
    ),
    "Partner bid Nil and is winning the trick, so this takes it over.": lambda f: (
        our_nil_is_winning(f) and f.goes_ahead
    ),
    "Partner's Nil is winning the trick, and no legal card beats it.": lambda f: (
        our_nil_is_winning(f) and cannot_be_won(f)
    ),
    "Partner's Nil is winning the trick, and this leaves it to the last player to take over.": lambda f: (
        our_nil_is_winning(f) and loses(f) and f.beaters(f.best, f.to_play)
    ),
    "This gives up partner's Nil, and keeps the better cards for the rest of the hand.": lambda f: (
        our_nil_is_winning(f) and loses(f) and f.winners and not f.beaters(f.best, f.to_play)
    ),
}

SENTENCES = ANY_LEVEL | EASY | LEADS | WINNING | LOSING | OWN_NIL | THEIR_NIL | PARTNERS_NIL
IN_TWO_PARTS = ((WAYS_TO_WIN, WHY_WIN), (WHY_LOSE, WAYS_TO_LOSE))
"""Any start in the first of a pair may be followed by any end in the second."""
CHECKS = SENTENCES | WAYS_TO_WIN | WHY_WIN | WHY_LOSE | WAYS_TO_LOSE
