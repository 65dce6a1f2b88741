"""Corrections, rulings and other changes to a game, each checked and put into words for the history."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.prices import PenaltyKind
from scorekeeper.engine.rules.setting_texts import differences
from scorekeeper.engine.rules.settings import SETTINGS
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.checks import checked
from scorekeeper.engine.scoring.game import Adjustment, Game, Hand, Ruling, Stop
from scorekeeper.engine.scoring.penalties import ruling_text

from .log import Entry, RemoveHand, SetHand, SetUp, without_hand


def set_hand(game: Game, number: int, hand: Hand, text: str) -> Entry:
    if not 1 <= number <= game.open_number:
        raise GameError(f"This game has no hand {number}.")
    hand = _checked(game.with_hand(number, hand), number).hand(number)
    return Entry(SetHand(number, hand), f"Hand {number}{text}")


def correct_hand(game: Game, number: int, hand: Hand) -> Entry:
    changed = list(_hand_changes(game, number, hand))
    if not changed:
        raise GameError("Nothing was changed.")
    return set_hand(game, number, replace(hand, counts=()), f" corrected: {'; '.join(changed)}")


def remove_hand(game: Game, number: int) -> Entry:
    if not 1 <= number <= len(game.hands):
        raise GameError(f"This game has no hand {number}.")
    _checked(without_hand(game, number))
    hand = game.hand(number)
    return Entry(RemoveHand(number), f"Hand {number} removed (bids {_bids(hand)}; tricks {_took(hand)})")


def throw_in(game: Game) -> Entry:
    number = game.open_number
    return set_hand(game, number, replace(game.hand(number), thrown_in=True, counts=()), " was thrown in")


def add_ruling(game: Game, number: int, ruling: Ruling) -> Entry:
    hand, table = game.hand(number), game.table
    hand = replace(hand, rulings=(*hand.rulings, ruling), play=hand.play or ruling.evidence)
    if _is_forfeit(table, ruling) and not hand.is_finished:
        hand = replace(hand, thrown_in=True, counts=())
    return set_hand(game, number, hand, f": {ruling_text(table, ruling)}")


def withdraw_ruling(game: Game, number: int, index: int) -> Entry:
    hand = game.hand(number)
    if not 0 <= index < len(hand.rulings):
        raise GameError("That ruling is no longer on this hand.")
    ruling, others = hand.rulings[index], hand.rulings[:index] + hand.rulings[index + 1 :]
    hand, text = replace(hand, rulings=others), f": withdrew the {ruling_text(game.table, ruling)}"
    # What the ruling brought goes with it: its cards, and the throwing in of a hand that was forfeited.
    if hand.play == ruling.evidence and not hand.play.is_complete(game.table):
        hand = replace(hand, play=Play())
    last_forfeit = _is_forfeit(game.table, ruling) and not any(_is_forfeit(game.table, other) for other in others)
    if last_forfeit and hand.thrown_in and number == len(game.hands) and not (hand.bids and game.bids_itself(number)):
        hand, text = replace(hand, thrown_in=False), f"{text}, and the hand goes on"
    return set_hand(game, number, hand, text)


def _is_forfeit(table: Table, ruling: Ruling) -> bool:
    return not isinstance(ruling, Adjustment) and table.rules.price(ruling.offence).kind == PenaltyKind.GAME


def gives_tricks(game: Game, number: int, play: Play) -> bool:
    """Whether keeping these cards would also score the hand by them."""
    hand = game.hand(number)
    return play.is_complete(game.table) and not hand.thrown_in and (hand.is_bid or game.bids_itself(number))


def keep_cards(game: Game, number: int, play: Play) -> Entry:
    """Keeps a replay with its hand. A complete one also gives the hand its tricks."""
    table, old = game.table, game.hand(number)
    hand, text = replace(old, play=play), ": cards kept" if play else ": cards removed"
    if gives_tricks(game, number, play):
        hand = replace(hand, took=play.taken(table), counts=())
        text = f": tricks from the replay, {_took(old)} → {_took(hand)}"
    return set_hand(game, number, hand, text)


def stop(game: Game, how: Stop) -> Entry:
    text = "Time was called"
    if how.conceded_by is not None:
        text = f"{game.table.labels[game.table.team_of(how.conceded_by)]} conceded"
    return Entry(SetUp(replace(game, hands=(), stop=how)), text)


def resume(game: Game) -> Entry:
    return Entry(SetUp(replace(game, hands=(), stop=None)), "Play was resumed")


def set_up(game: Game, changed: Game) -> Entry:
    """New names, rules, first dealer, title, date or keypad option."""
    texts = list(_setup_changes(game, changed))
    if not texts:
        raise GameError("Nothing was changed.")
    if changed.table.rules.first_hand_bids_itself != game.table.rules.first_hand_bids_itself and first_hand_begun(game):
        raise GameError("The first hand has been played, so whether it bids itself must stay as it was.")
    _checked(changed)
    return Entry(SetUp(replace(changed, hands=())), "; ".join(texts))


def first_hand_begun(game: Game) -> bool:
    return any((hand.bids or hand.took) and not hand.thrown_in for hand in game.hands)


def _checked(game: Game, in_view: int | None = None) -> Game:
    try:
        return checked(game)
    except GameError as error:
        if error.hand in (None, in_view):
            raise
        raise GameError(f"That does not fit hand {error.hand}. {error}") from None


def _bids(hand: Hand) -> str:
    return " ".join(str(bid or "?") for bid in hand.bids) or "none"


def _took(hand: Hand) -> str:
    return " ".join("–" if tricks is None else str(tricks) for tricks in hand.took) or "none"


def _hand_changes(game: Game, number: int, new: Hand) -> Iterator[str]:
    old, names = game.hand(number), game.table.players
    if old.bids != new.bids:
        yield f"bids {_bids(old)} → {_bids(new)}"
    if old.took != new.took:
        yield f"tricks {_took(old)} → {_took(new)}"
    if old.thrown_in != new.thrown_in:
        yield "thrown in" if new.thrown_in else "no longer thrown in"
    if new.dealer is not None and new.dealer != game.dealer_of(number):
        yield f"dealer {names[game.dealer_of(number)]} → {names[new.dealer]}"
    if old.notes != new.notes:
        yield f"note “{' / '.join(new.notes)}”" if new.notes else "note removed"


def _setup_changes(old: Game, new: Game) -> Iterator[str]:
    for before, after in zip(old.table.players, new.table.players, strict=True):
        if before != after:
            yield f"Name {before} → {after}"
    if old.table.team_names != new.table.team_names:
        yield f"Teams {', '.join(old.table.labels)} → {', '.join(new.table.labels)}"
    if old.dealer != new.dealer:
        yield f"First dealer {new.table.players[old.dealer]} → {new.table.players[new.dealer]}"
    if old.title != new.title:
        yield f"Title “{old.title}” → “{new.title}”"
    if old.date != new.date:
        yield f"Date {old.date or 'none'} → {new.date or 'none'}"
    if old.tricks_by_player != new.tricks_by_player:
        yield f"Tricks are entered by {'player' if new.tricks_by_player else 'team'}"
    for name, text in differences(new.table.rules, old.table.rules).items():
        yield f"Rule changed: {name.replace('_', ' ')} {SETTINGS[name].text(old.table.rules)} → {text}"
