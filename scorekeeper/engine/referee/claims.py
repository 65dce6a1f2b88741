"""Judges "the rest are mine" by an exact search with all cards face up, and shows a line of play that proves it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from scorekeeper.engine.cards import CLUBS, SPADES, SUIT_NAMES, Card
from scorekeeper.engine.play.endgame import Endgame, endgame_of
from scorekeeper.engine.play.tricks import Play, Trick
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count

from .findings import with_spades_explained

_MOST_REMEMBERED = 400_000
"""Positions, at under 300 bytes each."""
SECONDS_ALLOWED = 8.0


class OutOfTime(Exception):
    pass


class _Suit(NamedTuple):
    """What matters about the cards left in one suit."""

    shape: int
    """Equal for layouts that differ only in which low or high cards have gone."""
    choices: tuple[tuple[int, ...], ...]
    """For each seat, lowest first, one card from each run of cards that are as good as one another."""
    top_owner: int
    top_run: int
    """How many of the very highest cards that owner holds."""


class Turn(NamedTuple):
    live: int
    """The cards held when this trick began."""
    played: int
    seat: int
    broken: bool
    led: int = -1
    best: int = -1


class ClaimSearch:
    def __init__(self, table: Table, endgame: Endgame, team: int, seconds: float) -> None:
        deck = table.deck
        suits = list(SUIT_NAMES)
        on_table = [(table.left_of(endgame.leader, place), card) for place, card in enumerate(endgame.trick)]
        held = [(seat, card) for seat, cards in enumerate(endgame.hands) for card in cards]
        order = sorted(on_table + held, key=lambda pair: (suits.index(deck.suit[pair[1]]), deck.rank[pair[1]]))
        self.cards: list[Card] = [card for _, card in order]
        self.ours = [table.team_of(seat) == team for seat in range(table.size)]
        self.owner = [seat for seat, _ in order]
        self._suit = [suits.index(deck.suit[card]) for card in self.cards]
        self._rank = [deck.rank[card] for card in self.cards]
        self._masks = [sum(1 << bit for bit, own in enumerate(self._suit) if own == suit) for suit in range(4)]
        self._beats = [[deck.beats(card, best) for card in self.cards] for best in self.cards]
        self._spades = suits.index(SPADES)
        self._size = table.size
        self._needs_cut = table.rules.spade_lead == "after_cut"
        self._suits: dict[int, _Suit] = {}
        self._shapes: dict[tuple[tuple[int, ...], ...], int] = {}
        self._bounds: dict[tuple[int, ...], tuple[int, int]] = {}
        self._deadline = time.monotonic() + seconds

        self.start = Turn((1 << len(order)) - 1, 0, endgame.leader, endgame.broken)
        # The `live` of a first trick that the rules single out; no turn has it otherwise.
        opening = table.rules.first_lead if endgame.tricks_left == table.tricks else ""
        self._club_lead = self.start.live if opening == "lowest_club" else -1
        self._club_round = self.start.live if opening == "all_clubs" else -1
        self._clubs = suits.index(CLUBS)
        for pair in on_table:
            self.start, _ = self.after(self.start, order.index(pair))

    def after(self, turn: Turn, card: int) -> tuple[Turn, int]:
        """The next turn, and 1 if that card finished a trick which went to our team."""
        live, played, seat, broken, led, best = turn
        if not played:
            led = self._suit[card]
            best = card
        elif live == self._club_round:
            if self._suit[card] == self._clubs and (self._suit[best] != self._clubs or self._beats[best][card]):
                best = card
        elif self._beats[best][card]:
            best = card
        played |= 1 << card
        if played.bit_count() < self._size:
            return Turn(live, played, (seat + 1) % self._size, broken, led, best), 0
        if (
            self._suit[best] == self._spades
            and not (self._needs_cut and led == self._spades)
            and live != self._club_round
        ):
            broken = True
        winner = self.owner[best]
        return Turn(live ^ played, 0, winner, broken), self.ours[winner]

    def can_take(self, turn: Turn, need: int) -> bool:
        """Whether our team can force `need` more tricks, the one in progress included."""
        if need <= 0:
            return True
        if turn.played or turn.live == self._club_round:
            return self._try_cards(turn, need)
        left = turn.live.bit_count() // self._size
        if need > left:
            return False
        suits = [self._layout(turn.live & mask) for mask in self._masks]
        key = (turn.seat, turn.broken, suits[0].shape, suits[1].shape, suits[2].shape, suits[3].shape)
        least, most = self._bounds.get(key) or self._sure_tricks(suits[self._spades], left)
        if need <= least or need > most:
            return need <= least
        if time.monotonic() > self._deadline:
            raise OutOfTime
        if len(self._bounds) + 4 * len(self._suits) > _MOST_REMEMBERED:
            self._bounds.clear()
            self._suits.clear()
        taken = self._try_cards(turn, need)
        self._bounds[key] = (need, most) if taken else (least, need - 1)
        return taken

    def _sure_tricks(self, spades: _Suit, left: int) -> tuple[int, int]:
        return (spades.top_run, left) if self.ours[spades.top_owner] else (0, left - spades.top_run)

    def _try_cards(self, turn: Turn, need: int) -> bool:
        ours = self.ours[turn.seat]
        for card in self.choices(turn):
            following, won = self.after(turn, card)
            if self.can_take(following, need - won) == ours:
                return ours
        return not ours

    def choices(self, turn: Turn) -> Sequence[int]:
        """The legal cards worth telling apart, the likeliest first."""
        live, played, seat, _, led, best = turn
        if live == self._club_round or (live == self._club_lead and not played):
            if clubs := self._layout(live & self._masks[self._clubs]).choices[seat]:
                return clubs[:1]
            if live == self._club_round:
                return [card for mask in self._masks for card in self._layout(live & mask).choices[seat]]
        if not played:
            return self._leads(turn)
        cards: Sequence[int] = self._layout(live & self._masks[led]).choices[seat]
        if len(cards) == 1:
            return cards
        if not cards:
            cards = [card for mask in self._masks for card in self._layout(live & mask).choices[seat]]
            cards.sort(key=self._rank.__getitem__)
        beats = self._beats[best]
        winners = [card for card in cards if beats[card]]
        losers = [card for card in cards if not beats[card]]
        if self.ours[self.owner[best]] == self.ours[seat]:
            return losers + winners
        if played.bit_count() < self._size - 1 and self._suit[cards[0]] == led:
            winners.reverse()
        return winners + losers

    def _leads(self, turn: Turn) -> list[int]:
        seat = turn.seat
        ours = self.ours[turn.seat]
        suits = [self._layout(turn.live & mask) for mask in self._masks]
        cutters = [other for other, spades in enumerate(suits[self._spades].choices) if spades]
        ranked = []
        for index, suit in enumerate(suits):
            promise = sum(1 if self.ours[other] == ours else -2 for other in cutters if not suit.choices[other])
            for card in suit.choices[seat]:
                cashes = suit.top_owner == seat and card == suit.choices[seat][-1]
                to_partner = suit.top_owner != seat and self.ours[suit.top_owner] == ours
                if turn.broken or index != self._spades:
                    ranked.append((-2 * promise - 3 * cashes - 2 * to_partner, card))
        return [card for _, card in sorted(ranked)] or list(suits[self._spades].choices[seat])

    def _layout(self, cards: int) -> _Suit:
        layout = self._suits.get(cards)
        if layout is None:
            layout = self._suits[cards] = self._study(cards)
        return layout

    def _study(self, cards: int) -> _Suit:
        levels: dict[int, list[int]] = {}
        for card in range(cards.bit_length()):
            if cards >> card & 1:
                levels.setdefault(self._rank[card], []).append(card)
        choices: list[list[int]] = [[] for _ in range(self._size)]
        run_owner = -1
        run = 0
        for level in levels.values():
            owners = {self.owner[card]: card for card in level}
            # With two decks, a card whose twin is in another hand is unlike its neighbours.
            sole = self.owner[level[0]] if len(owners) == 1 else -1
            if sole < 0 or sole != run_owner:
                run = 0
                for seat, card in owners.items():
                    choices[seat].append(card)
            if sole >= 0:
                run += len(level)
            run_owner = sole
        shape = tuple(tuple(sorted(self.owner[card] for card in level)) for level in levels.values())
        return _Suit(self._shapes.setdefault(shape, len(self._shapes)), tuple(map(tuple, choices)), run_owner, run)


@dataclass(frozen=True)
class Verdict:
    holds: bool | None
    """None when the search ran out of time before it knew."""
    tricks: int | None
    """The most that the claimer's team can force, if the search got that far."""
    remaining: int
    line: tuple[Trick, ...]
    """Best play by both sides: a winning line if the claim holds, or else the defense that beats it."""
    headline: str
    """The verdict in a few words, with no period."""
    detail: str
    note: str
    """Names any cards among them that count as spades."""

    @property
    def text(self) -> str:
        return f"{self.headline}. {self.detail}"


def judge_claim(table: Table, dealer: int, play: Play, seconds: float = SECONDS_ALLOWED) -> Verdict:
    if play.claimer is None:
        raise ValueError("nobody has claimed")
    endgame = endgame_of(table, dealer, play)
    team = table.team_of(play.claimer)
    search = ClaimSearch(table, endgame, team, seconds)
    remaining = most = endgame.tricks_left
    tricks = None
    line = tuple[Trick, ...]()
    try:
        while not search.can_take(search.start, most):
            most -= 1
        tricks = most
        line = _best_line(table, endgame, search, tricks)
    except OutOfTime:
        pass
    holds = False if most < remaining else None if tricks is None else True
    claim = f"{table.players[play.claimer]}'s claim"
    side = table.labels[team]
    if holds is None:
        headline = "Not settled"
        detail = f"There are too many cards left to check. Play a {table.word} or two, and ask again."
    elif holds:
        headline = f"{claim} holds"
        detail = f"{side} can take the last {count(remaining, table.word)} against any defense."
    else:
        force = f"no more than {most}" if tricks is None else f"only {tricks}" if tricks else "none"
        headline = f"{claim} fails"
        detail = f"Against the best defense, {side} can take {force} of the last {remaining}."
        if remaining == 1:
            detail = f"Against the best defense, {side} can't take the last {table.word}."
        if tricks is None:
            detail += " The exact number is not settled: there are too many cards left to check."
    in_play = chain(endgame.trick, *endgame.hands)
    return Verdict(holds, tricks, remaining, line, headline, detail, with_spades_explained("", table, in_play))


def _best_line(table: Table, endgame: Endgame, search: ClaimSearch, tricks: int) -> tuple[Trick, ...]:
    turn = search.start
    leader = endgame.leader
    cards = list(endgame.trick)
    line: list[Trick] = []
    while turn.live:
        for card in search.choices(turn):
            following, won = search.after(turn, card)
            if search.ours[turn.seat]:
                if search.can_take(following, tricks - won):
                    break
            elif not search.can_take(following, tricks - won + 1):
                break
        cards.append(search.cards[card])
        turn = following
        tricks = tricks - won
        if not turn.played:
            line.append(Trick(leader, tuple(cards), table.tricks - endgame.tricks_left + len(line) + 1, bool(line)))
            leader = turn.seat
            cards = []
    return tuple(line)
