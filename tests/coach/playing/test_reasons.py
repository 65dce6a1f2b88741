"""Checks what a card's reason claims against the whole position, hidden cards included."""

import re
from collections import Counter

import pytest

from scorekeeper.coach import Level, choose_card
from scorekeeper.coach.playing.aims import bags_are_free
from scorekeeper.coach.playing.explaining import reason_to_play
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.bids import contract_of
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import Word
from tests.coach.deals import NAMES, TABLES, moments, view_of


class Facts:
    def __init__(self, position, view, card):
        table, self.deck, self.card = view.table, view.table.deck, card
        self.position, self.view, self.seat, self.partner = position, view, view.seat, view.seat ^ 2
        self.opponents = (view.seat + 1) % 4, (view.seat + 3) % 4
        self.suit, self.taken = self.deck.suit[card], Play(view.finished).taken(table)
        self.winner = view.current.winner(table) if view.trick else None
        self.to_play = [(view.seat + place) % 4 for place in range(1, 4 - len(view.trick))]
        self.nils = [seat for seat, bid in enumerate(view.bids) if bid.is_nil and not self.taken[seat]]
        self.mates = [held for held in self.deck.sorted(view.held) if self.deck.suit[held] == self.suit]
        self.winners = [legal for legal in position.legal if self.wins(legal)]
        gone = {*view.held, *view.trick, *Play(view.finished).cards}
        self.out = [other for other in self.deck.cards if other not in gone]
        self.higher = self.beaters(card)
        self.follows = bool(view.trick) and self.suit == view.current.led(table)

    def beaters(self, card):
        return sum(self.deck.suit[other] == self.suit and self.deck.beats(other, card) for other in self.out)

    def wins(self, card):
        return self.deck.winning_place((*self.view.trick, card)) == len(self.view.trick)

    def lacks(self, seat, suit):
        return all(self.deck.suit[card] != suit for card in self.position.hands[seat])

    def need(self, seat):
        rules, bids, team = self.view.table.rules, self.view.bids, (seat, seat ^ 2)
        counted = [seat for seat in team if rules.failed_nil_tricks == "help" or not bids[seat].is_nil]
        return contract_of(bids, team) - sum(self.taken[seat] for seat in counted)


CLAIMS = {
    "only card that may": lambda f: len(f.position.legal) == 1,
    "Partner is winning|Partner is ahead": lambda f: f.winner == f.partner,
    "Partner is winning|cannot be won|cannot win the|still loses|loses the trick|staying under": lambda f: (
        not f.wins(f.card)
    ),
    "cannot be won": lambda f: not f.winners,
    "overtakes|Overtaking|oes ahead|Going ahead|takes the trick|goes for the|should hold": lambda f: f.wins(f.card),
    "Playing last|takes the trick|cannot be avoided": lambda f: not f.to_play,
    "hope that somebody beats": lambda f: f.to_play and (f.higher or f.suit != "S"),
    "every card that may be played wins": lambda f: len(f.winners) == len(f.position.legal) and not f.higher,
    "Partner plays last": lambda f: f.to_play[-1:] == [f.partner],
    "cheapest (card|trump)": lambda f: f.card == min(f.winners, key=f.deck.rank.get),
    "Partner bid Nil|artner's Nil|keep the Nil|endangers the Nil": lambda f: f.partner in f.nils,
    "Partner bid Nil and is winning": lambda f: f.winner == f.partner,
    "Nil looks safe": lambda f: f.winner != f.partner,
    "A Nil must|the Nil is safely|the Nil may|Nil's hope": lambda f: f.seat in f.nils,
    "opponent bid Nil": lambda f: set(f.opponents) & set(f.nils),
    "opponent who bid Nil is winning": lambda f: f.winner in f.opponents and f.winner in f.nils,
    "has yet to play|still to play bid Nil": lambda f: set(f.opponents) & set(f.nils) & set(f.to_play),
    "trick is kept low": lambda f: f.follows and (not f.wins(f.card) or f.card == f.mates[-1]),
    "no need for a higher one": lambda f: f.card != f.mates[0],
    "may drive it out": lambda f: f.beaters(f.mates[0]),
    "to lose a trick with|to win a bag": lambda f: f.view.is_bid and not bags_are_free(f.view.table.rules),
    "Partner has no": lambda f: f.lacks(f.partner, f.suit),
    "An opponent has no": lambda f: any(f.lacks(seat, f.suit) for seat in f.opponents),
    "No higher": lambda f: not f.higher,
    "At most one": lambda f: f.higher <= 1,
    r"higher \w+ is (still )?out to|A higher \w+ is still out|draw out a higher|forced to beat": lambda f: f.higher,
    "draws trumps": lambda f: f.suit == "S" and any(f.deck.suit[card] == "S" for card in f.out),
    "nobody else has a spade": lambda f: all(f.lacks(seat, "S") for seat in range(4) if seat != f.seat),
    "Only spades are left": lambda f: len(f.mates) == len(f.view.held) and f.suit == "S",
    "possible to trump them": lambda f: f.suit != "S" and not f.lacks(f.seat, "S"),
    "the lowest|Playing low": lambda f: f.card == f.mates[-1],
    "keeps the higher|keeps the best": lambda f: f.card != f.mates[0],
    "keeps a lower": lambda f: f.card != f.mates[-1],
    "instead of trumping": lambda f: f.winners and f.suit != "S",
    "only be bags": lambda f: f.need(f.seat) <= 0,
    "contract still needs|top spades will make": lambda f: f.need(f.seat) > 0,
    "opponents still need": lambda f: f.need(f.opponents[0]) > 0,
}


def reasons_given(table, seed):
    for position, view in moments(table, seed):
        for level in (Level.EASY, Level.MEDIUM):
            choice = choose_card(view, level)
            yield Facts(position, view, choice.card), choice.reason
        # These include Hard's reason and any that Expert can give.
        for card in position.legal:
            yield Facts(position, view, card), reason_to_play(view, card)


def test_every_reason_is_true_and_suits_a_hint_or_an_explanation():
    checked = Counter()
    for name in ("standard", "classic", "spare cards", "all clubs", "two tricks"):
        for facts, reason in (each for seed in range(12) for each in reasons_given(TABLES[name], seed)):
            assert re.fullmatch(r"[A-Z][^.]{20,125}\.", reason)
            assert not re.search(rf"(?i)\b(you|your|I|{'|'.join(NAMES)})\b", reason)
            for claim, holds in CLAIMS.items():
                if re.search(claim, reason):
                    checked[claim] += 1
                    assert holds(facts), (reason, claim, facts.card, facts.view.held, facts.view.trick)
    assert checked.keys() == CLAIMS.keys()


@pytest.mark.parametrize("level", list(Level))
def test_a_reason_uses_the_tables_word(level):
    view = view_of("4H 3H", "AH", table=Table(NAMES, word=Word.BOOK))
    reason = choose_card(view, level).reason
    assert "book" in reason and "trick" not in reason
