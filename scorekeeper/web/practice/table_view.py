"""What the practice table shows. The page is given this and never the game, so it cannot hold a hidden card."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scorekeeper.coach.view import SEATS
from scorekeeper.engine.cards import SUIT_NAMES, Card, card_name
from scorekeeper.engine.scoring.scoresheet import broken_bids
from scorekeeper.engine.words import count, signed
from scorekeeper.formats.summaries import team_bid
from scorekeeper.practice import daily, moves
from scorekeeper.practice.journey.lessons import LESSONS, Lesson, next_lesson
from scorekeeper.practice.state import LEARNER, THEM, US, Phase, Practice

from .bid_prompts import bid_prompt
from .learner import PracticeKind
from .trade_view import TradeView

_TO_SEE_A_TRICK = 1.8
"""Times the usual pause."""


@dataclass(frozen=True)
class Place:
    name: str
    tally: list[str]
    held: int
    played: Card | None
    is_on_turn: bool
    is_dealer: bool


@dataclass(frozen=True)
class Side:
    label: str
    total: int
    about: list[str]


class TableView:
    def __init__(self, practice: Practice, kind: PracticeKind, picked: Sequence[Card] = ()) -> None:
        self._practice = practice
        self._taken = practice.hand.play.taken(practice.table)
        self.kind = kind
        self.table = practice.table
        self.phase = practice.phase.name.lower()
        self.lesson = LESSONS.get(practice.lesson)
        self.is_over = practice.is_over
        self.is_face_down = practice.is_face_down
        self.is_mine = practice.turn == LEARNER and not daily.awaits_par(practice)
        self.is_passed = bool(self.lesson and self.lesson.is_reached(practice))
        self.missed = self.table.word.put_in(self.lesson.how_missed(practice)) if self.lesson else ""
        self.may_ask = moves.may_ask(practice)
        self.may_undo = kind != PracticeKind.DAILY and moves.taken_back(practice) is not None
        self.open_bids = practice.open_bids if self.is_mine else []
        self.trade = TradeView(practice, picked)
        self.scores = practice.row.scores
        self.result = daily.DailyResult.of(practice) if kind == PracticeKind.DAILY and practice.is_over else None

        tricks = practice.hand.play.tricks
        position = practice.position
        self._trick = tricks[-1] if tricks else None
        self.winner = position.leader if tricks and not position.trick else None
        self.last_trick = position.finished[-1] if position.finished else None
        self.gone = {card for _, card in practice.played}
        self.cards = () if self.is_face_down else practice.hands[LEARNER]
        self.is_my_card = self.is_mine and practice.phase == Phase.PLAYING
        self.legal = position.legal if self.is_my_card else []

    @property
    def title(self) -> str:
        if self.lesson:
            return self.lesson.title
        if self.kind == PracticeKind.DAILY:
            return "Daily deal"
        return "One hand" if self._practice.is_one_hand else f"Hand {self._practice.row.number}"

    @property
    def places(self) -> list[Place]:
        practice = self._practice
        played = dict(self._trick.seats(self.table)) if self._trick else {}
        return [
            Place(
                name,
                self._tally((seat,)),
                len(practice.position.hands[seat]),
                played.get(seat),
                is_on_turn=seat == practice.turn and practice.phase in (Phase.BIDDING, Phase.PASSING, Phase.PLAYING),
                is_dealer=seat == practice.row.dealer,
            )
            for seat, name in enumerate(self.table.players)
        ]

    def _tally(self, seats: tuple[int, ...]) -> list[str]:
        bid = team_bid(self._practice.hand, seats)
        taken = sum(self._taken[seat] for seat in seats)
        parts = [f"bid {bid}" if bid else "", f"took {taken}" if self._practice.played else ""]
        return [part for part in parts if part]

    @property
    def sides(self) -> list[Side]:
        standing = self._practice.sheet.standing
        sides = []
        for team, seats in enumerate(self.table.teams):
            about = [*self._tally(seats), count(standing.bags[team], "bag")]
            if (limit := self.table.rules.sets_to_lose) and not self._practice.is_one_hand:
                about.append(f"{standing.sets[team]} of {limit} sets")
            sides.append(Side(self.table.labels[team], standing.totals[team], about))
        return sides

    @property
    def last_reasons(self) -> list[tuple[str, Card, str]]:
        """Why the others played as they did to the last trick. That hints at their cards, so not in the daily deal."""
        if self.last_trick is None or (self.kind == PracticeKind.DAILY and not self.is_over):
            return []
        reasons = self._practice.reasons[SEATS * (len(self._practice.position.finished) - 1) :]
        cards = zip(self.last_trick.seats(self.table), reasons, strict=False)
        return [(self.table.players[seat], card, reason) for (seat, card), reason in cards if reason]

    def pause(self, usual: int) -> int:
        """Milliseconds that the table stays as it is before a computer player moves."""
        return usual if self.winner is None else round(usual * _TO_SEE_A_TRICK)

    def lesson_after(self, passed: Collection[str]) -> Lesson | None:
        return next_lesson(passed, self._practice.lesson)

    @property
    def just_happened(self) -> str:
        """For a screen reader, which does not see the card land."""
        if not self._practice.played:
            return self.trade.spoken
        seat, card = self._practice.played[-1]
        return f"{self.table.players[seat]} played the {card_name(card)}."

    @property
    def prompt(self) -> str:
        practice = self._practice
        players = self.table.players
        won = "" if self.winner is None else f"{players[self.winner]} won the {self.table.word}. "
        if practice.phase == Phase.SCORED:
            return won
        if practice.phase == Phase.BIDS_BREAK_A_RULE:
            return broken_bids(self.table, practice.hand) or ""
        if practice.phase == Phase.BIDDING:
            return bid_prompt(practice) if self.is_mine else f"{players[practice.turn]} is bidding…"
        if practice.phase == Phase.PASSING:
            return self.trade.prompt
        opening = f"No bids: this hand bids itself, so every {self.table.word} scores. "
        before = opening if practice.bids_itself and not practice.position.finished else won
        if not self.is_mine:
            return won or f"{before}{players[practice.turn]} is playing…"
        if self._trick is None or self.winner is not None:
            return f"{before}Your lead."
        return f"{before}Your turn: {SUIT_NAMES[self._trick.led(self.table)]}s were led."

    @property
    def headline(self) -> str:
        """Of a scored hand."""
        if self.lesson:
            return "Goal reached" if self.is_passed else "Not this time"
        if self.result:
            return self.result.verdict
        if outcome := self._practice.sheet.outcome:
            return f"{outcome.headline(self.table)} the game"
        lead = self.scores[US].points - self.scores[THEM].points
        return f"{self.table.labels[US if lead > 0 else THEM]} won the hand" if lead else "The hand was a tie"

    @property
    def about_the_end(self) -> str:
        if self.missed:
            return self.missed
        if self.result and self.result.par is not None:
            return f"Your score: {signed(self.result.lead)}. Expert, in your seat: {signed(self.result.par)}."
        ending = self._practice.row.ending
        if ending is None:
            return ""
        return f"{ending.reason} The score is tied, so play on." if ending.winner is None else ending.reason
