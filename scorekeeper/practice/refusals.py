"""Why a card may not be played: the referee judges it as if it had been, with the rest of the hand shown."""

from scorekeeper.engine.cards import JOKERS, SPADES, SUIT_NAMES, Card, card_name
from scorekeeper.engine.referee.findings import FindingKind, review_hand
from scorekeeper.engine.scoring.game import Hand

from .moves import play_of
from .state import Practice


def rule_against(practice: Practice, card: Card) -> str | None:
    """For a card that the seat on turn holds. None if it may be played."""
    table, position = practice.table, practice.position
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
