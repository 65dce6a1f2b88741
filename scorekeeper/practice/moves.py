"""What can be done at a practice table. Each move gives the game as it then stands, or is refused."""

import random
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.coach import Level, Pass, Suggestion, choose_bid, choose_card, choose_pass
from scorekeeper.coach.view import SEATS, Choice, partner_of
from scorekeeper.engine.cards import JOKERS, SPADES, SUIT_NAMES, Card, card_name
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.play.position import Position, deal
from scorekeeper.engine.play.tricks import Play, Shown, Trick
from scorekeeper.engine.referee.findings import FindingKind, review_hand
from scorekeeper.engine.rules.bids import Bid
from scorekeeper.engine.scoring.checks import checked_hand
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.engine.words import count

from .allowed_bids import bids_with
from .new_game import fresh_hand
from .state import LEARNER, Phase, Practice
from .trades import Handover, hands_after

_HINT_MARKS = {Phase.BIDDING: 0, Phase.PASSING: -1}
_FIRST_THINGS = {Phase.BIDDING: "Bid first.", Phase.PASSING: "Pass your cards first."}


def look(practice: Practice) -> Practice:
    return replace(practice, has_looked=True)


def make_bid(practice: Practice, bid: Bid) -> Practice:
    require_turn(practice, Phase.BIDDING)
    if bid not in practice.open_bids:
        raise ScorekeeperError(f"You can't bid {bid} now.")
    return _with_bid(practice, bid)


def pass_cards(practice: Practice, cards: Sequence[Card]) -> Practice:
    require_turn(practice, Phase.PASSING)
    size = _due(practice).size
    own = set(cards) & set(practice.hands[LEARNER])
    if not len(cards) == len(own) == size:
        raise ScorekeeperError(f"Pick {count(size, 'card')} from your hand to pass.")
    return _with_pass(practice, cards)


def play_card(practice: Practice, card: Card) -> Practice:
    require_turn(practice, Phase.PLAYING)
    if card not in practice.position.legal:
        raise ScorekeeperError("You can't play that card now.")
    return _with_card(practice, Choice(card, ""))


def require_turn(practice: Practice, phase: Phase) -> None:
    if practice.turn != LEARNER:
        raise ScorekeeperError(f"It is {practice.table.players[practice.turn]}'s turn.")
    if practice.phase != phase:
        raise ScorekeeperError(_FIRST_THINGS.get(practice.phase, "You can't do that right now."))


def advice(practice: Practice, level: Level) -> Suggestion | Pass | Choice:
    """What a player of that level would do on turn, knowing only what that seat knows."""
    seat = practice.turn
    if practice.phase == Phase.BIDDING:
        return choose_bid(practice.table, practice.dealt[seat], practice.situation_of(seat), level)
    if practice.phase == Phase.PASSING:
        received = practice.passed_by(partner_of(seat))
        return choose_pass(practice.table, seat, practice.hands[seat], practice.bids, level, received)
    return choose_card(practice.view_at(practice.position), level)


def computer_move(practice: Practice, level: Level | None = None) -> Practice:
    """One bid, pass or card for the seat on turn, at its own level unless another is given."""
    chosen = advice(practice, level or practice.level_of(practice.turn))
    if isinstance(chosen, Choice):
        return _with_card(practice, chosen)
    if isinstance(chosen, Pass):
        return _with_pass(practice, chosen.cards)
    return _with_bid(practice, chosen.as_bid)


def may_ask(practice: Practice) -> bool:
    """A hint about cards that are face down would give them away."""
    is_choosing = practice.phase in (Phase.BIDDING, Phase.PASSING, Phase.PLAYING) and practice.turn == LEARNER
    return is_choosing and not practice.is_face_down


def with_hint_counted(practice: Practice) -> Practice:
    held = _HINT_MARKS.get(practice.phase, len(practice.position.hands[LEARNER]))
    return replace(practice, hinted=tuple(dict.fromkeys((*practice.hinted, held))))


def play_anyway(practice: Practice) -> Practice:
    require_turn(practice, Phase.BIDS_BREAK_A_RULE)
    return replace(practice, plays_anyway=True)


def throw_in(practice: Practice, shuffler: random.Random) -> Practice:
    require_turn(practice, Phase.BIDS_BREAK_A_RULE)
    return _dealt_after(practice, replace(practice.hand, thrown_in=True), shuffler)


def next_hand(practice: Practice, shuffler: random.Random) -> Practice:
    require_turn(practice, Phase.SCORED)
    if practice.is_over:
        raise ScorekeeperError("This game is over.")
    return _dealt_after(practice, practice.hand, shuffler)


def taken_back(practice: Practice) -> Practice | None:
    """The hand before the learner's last card, pass or bid, whichever came last. A blind bid stands."""
    own = [at for at, (seat, _) in enumerate(practice.played) if seat == LEARNER]
    bid = practice.bids[LEARNER]
    if practice.phase == Phase.SCORED:
        return None
    if own:
        return _at(practice, practice.position_at(own[-1]), practice.reasons[: own[-1]])
    if practice.passed_by(LEARNER):
        return _before_my_pass(practice)
    if bid is None or bid.is_blind or practice.is_bid_given:
        return None
    unplayed = replace(practice, reasons=(), passed=(), plays_anyway=False, has_looked=True)
    return _with_hand(unplayed, fresh_hand(practice.dealt, practice.situation_of(LEARNER).bids))


def _before_my_pass(practice: Practice) -> Practice:
    earlier: list[Card] = []
    for handover in practice.handovers:
        if handover.giver == LEARNER:
            break
        earlier.extend(handover.cards)
    unplayed = replace(practice, reasons=(), passed=tuple(earlier))
    return _with_hand(unplayed, fresh_hand(practice.dealt, practice.bids))


def play_of(position: Position) -> Play:
    """Every card on record: those played as tricks, and the rest as shown."""
    begun = [Trick(position.leader, position.trick, len(position.finished) + 1, follows=True)] if position.trick else []
    shows = tuple(Shown(seat, position.hands[seat]) for seat in range(SEATS) if position.hands[seat])
    return Play((*position.finished, *begun), shows)


def _with_bid(practice: Practice, bid: Bid) -> Practice:
    return _with_hand(practice, replace(practice.hand, bids=bids_with(practice.bids, practice.turn, bid)))


def _due(practice: Practice) -> Handover:
    if practice.next_handover is None:
        raise ScorekeeperError("There are no cards to pass.")
    return practice.next_handover


def _with_pass(practice: Practice, cards: Sequence[Card]) -> Practice:
    """A record cannot show a seat with extra cards, so it takes the new hands only after the last pass."""
    made = replace(_due(practice), cards=practice.table.deck.sorted(cards))
    later = replace(practice, passed=(*practice.passed, *made.cards))
    if later.next_handover:
        return later
    traded = hands_after(practice.table, practice.hands, [made])
    return _with_hand(later, fresh_hand(traded, practice.bids))


def _with_card(practice: Practice, choice: Choice) -> Practice:
    return _at(practice, practice.position.after(choice.card), (*practice.reasons, choice.reason))


def _at(practice: Practice, position: Position, reasons: tuple[str, ...]) -> Practice:
    return _with_hand(replace(practice, reasons=reasons), replace(practice.hand, play=play_of(position)))


def _with_hand(practice: Practice, hand: Hand) -> Practice:
    """Stores the hand after the same checks as a real table's, which also count the tricks after the last card."""
    number = len(practice.game.hands)
    game = practice.game.with_hand(number, hand)
    return replace(practice, game=game.with_hand(number, checked_hand(game, number)))


def _dealt_after(practice: Practice, finished: Hand, shuffler: random.Random) -> Practice:
    """Only the last hand keeps its cards, so a long game is no slower to save."""
    hands = (*practice.game.hands[:-1], replace(finished, play=Play()), fresh_hand(deal(shuffler, practice.table)))
    return Practice(replace(practice.game, hands=hands), practice.partner, practice.opponents, practice.is_one_hand)


def rule_against(practice: Practice, card: Card) -> str | None:
    """Returns the rule against playing a card that the seat on turn holds, or None if it may be played."""
    table = practice.table
    position = practice.position
    play = play_of(position.after(card))
    findings = review_hand(table, practice.row.dealer, Hand(play=play)).findings
    if not findings:
        return None
    if not position.finished and table.rules.first_lead == "all_clubs":
        rule = f"At this table everybody plays their lowest club to the first {table.word}."
        return f"{rule} Yours is the {card_name(position.legal[0])}."
    if findings[0].kind == FindingKind.RENEGE:
        led = SUIT_NAMES[play.tricks[-1].led(table)]
        rule = f"You must follow suit: {led}s were led, and you hold the {card_name(position.legal[-1])}."
        return rule + _promoted(practice, card, position.legal[-1])
    if findings[0].kind == FindingKind.EARLY_SPADE_LEAD:
        breaks = "cut another suit" if table.rules.spade_lead == "after_cut" else "been played"
        rule = f"Spades are not broken: you may not lead one until a spade has {breaks}, or you hold nothing else."
        return rule + _promoted(practice, card)
    return f"At this table the lowest club is led first, and you hold it: the {card_name(position.legal[0])}."


def _promoted(practice: Practice, *cards: Card) -> str:
    disguised = (card for card in cards if card in JOKERS or card[1] != SPADES)
    trumps = [card for card in disguised if practice.table.deck.suit[card] == SPADES]
    return "".join(f" The {card_name(card)} counts as a spade here." for card in trumps)
