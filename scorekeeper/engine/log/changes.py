"""Corrections, rulings and other changes to a game, each checked before it becomes an entry."""

from dataclasses import replace

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.prices import PenaltyKind
from scorekeeper.engine.scoring.checks import checked, took_by_the_cards
from scorekeeper.engine.scoring.game import MOST_RULINGS, Game, Hand, Ruling, Start, Stop, Took
from scorekeeper.engine.scoring.penalties import prices_of, ruling_text
from scorekeeper.engine.words import figure, listing

from .game_log import Entry, LastHand, SetGame, SetHand, SetUp
from .texts import figures_text, hand_changes, points_text, setup_changes, took_text


def set_hand(game: Game, number: int, hand: Hand, text: str) -> Entry:
    if not 1 <= number <= game.open_number:
        raise GameError(f"This game has no hand {number}.")
    hand = _checked(game.with_hand(number, hand), number).hand(number)
    return Entry(SetHand(number, hand), f"Hand {number}{text}")


def correct_hand(game: Game, number: int, hand: Hand) -> Entry:
    changed = list(hand_changes(game, number, hand))
    if not changed:
        raise GameError("Nothing was changed.")
    if hand.points and not game.hand(number).is_finished:
        text = f": just the points, {points_text(game.table_at(number), hand)}"
    else:
        text = f" corrected: {'; '.join(changed)}"
    return set_hand(game, number, replace(hand, counts=()), text)


def remove_hand(game: Game, number: int, *, was_dealt: bool) -> Entry:
    """If it was really dealt, later hands keep their dealers. If not, each goes back a seat."""
    if not 1 <= number <= len(game.hands):
        raise GameError(f"This game has no hand {number}.")
    gone = game.hand(number)
    following = game.hand(number + 1)
    # What the hand said about the table holds for the next.
    subs = {sub.seat: sub for sub in (*gone.subs, *following.subs)}
    before = game.table_at(number - 1).players
    following = replace(
        following,
        subs=tuple(sub for sub in subs.values() if sub.name != before[sub.seat]),
        time_called=gone.time_called or following.time_called,
    )
    if following.dealer is None:
        following = replace(following, dealer=game.dealer_of(number + 1) if was_dealt else gone.dealer)
    kept = (following,) if number < len(game.hands) or following != Hand() else ()
    changed = replace(game, hands=(*game.hands[: number - 1], *kept, *game.hands[number + 1 :]))
    deal = "later deals stand" if was_dealt else "it was never dealt"
    return set_game(changed, f"Hand {number} removed ({figures_text(game.table_at(number), gone)}); {deal}")


def insert_hand(game: Game, number: int, hand: Hand, *, keep_dealers: bool) -> Entry:
    """A forgotten hand, in front of what was hand `number`."""
    if not 1 <= number <= game.open_number:
        raise GameError(f"This game has no hand {number}.")
    if not hand.is_finished:
        raise GameError(f"Enter the hand's bids and {game.table.word.plural}, or just its points.")
    later = list(game.hands[number - 1 :])
    if keep_dealers:
        later[:1] = [replace(game.hand(number), dealer=game.dealer_of(number))]
    changed = replace(game, hands=(*game.hands[: number - 1], hand, *later))
    return set_game(changed, f"Hand {number} inserted ({figures_text(changed.table_at(number), hand)})", number)


def set_game(changed: Game, text: str, in_view: int | None = None) -> Entry:
    return Entry(SetGame(_checked(changed, in_view)), text)


def throw_in(game: Game) -> Entry:
    number = game.open_number
    return set_hand(game, number, replace(game.hand(number), thrown_in=True, counts=()), " was thrown in")


def add_ruling(game: Game, number: int, ruling: Ruling) -> Entry:
    hand = game.hand(number)
    table = game.table_at(number)
    if len(hand.rulings) >= MOST_RULINGS:
        raise GameError(f"A hand can have {MOST_RULINGS} rulings at most. Withdraw some, and add them up in one.")
    hand = replace(hand, rulings=(*hand.rulings, ruling))
    if _forfeits(game.with_hand(number, hand), number) and not hand.is_finished:
        hand = replace(hand, thrown_in=True, counts=())
    return set_hand(game, number, hand, f": {ruling_text(table, ruling)}")


def withdraw_ruling(game: Game, number: int, index: int) -> Entry:
    hand = game.hand(number)
    if not 0 <= index < len(hand.rulings):
        raise GameError("That ruling is no longer on this hand.")
    ruling = hand.rulings[index]
    others = hand.rulings[:index] + hand.rulings[index + 1 :]
    hand = replace(hand, rulings=others)
    text = f": withdrew the {ruling_text(game.table_at(number), ruling)}"
    # A hand that was thrown in only for the forfeit goes on.
    last_forfeit = _forfeits(game, number) and not _forfeits(game.with_hand(number, hand), number)
    if last_forfeit and hand.thrown_in and number == len(game.hands) and not (hand.bids and game.bids_itself(number)):
        hand = replace(hand, thrown_in=False)
        text = f"{text}, and the hand goes on"
    return set_hand(game, number, hand, text)


def _forfeits(game: Game, number: int) -> bool:
    return any(price and price.kind == PenaltyKind.GAME for price in prices_of(game, number))


def tricks_given(game: Game, number: int, play: Play) -> Took:
    """Those that keeping these cards would score the hand by, if any."""
    hand = game.hand(number)
    table = game.table_at(number)
    if not (hand.is_bid or game.bids_itself(number)) or hand.thrown_in or hand.points:
        return ()
    given = replace(hand, took=took_by_the_cards(table, game.dealer_of(number), replace(hand, play=play)))
    # A count for each team adds nothing to figures that agree with it.
    is_known = None in given.took and all(given.tricks_of(seats) == hand.tricks_of(seats) for seats in table.teams)
    return () if is_known else given.took


def keep_cards(game: Game, number: int, play: Play) -> Entry:
    """Keeps a replay or piles with their hand, apart from any ruling's evidence. A whole hand also gives the tricks."""
    table = game.table_at(number)
    old = game.hand(number)
    hand = replace(old, play=play)
    text = ": cards kept" if play else ": cards removed"
    if took := tricks_given(game, number, play):
        hand = replace(hand, took=took, counts=())
        source = "piles" if play.books else "replay"
        text = f": {table.word.plural} from the {source}, {took_text(table, hand)} (was {took_text(table, old)})"
    return set_hand(game, number, hand, text)


def stop(game: Game, how: Stop) -> Entry:
    text = "Time was called"
    if how.conceded_by is not None:
        text = f"{game.latest_table.labels[game.table.team_of(how.conceded_by)]} conceded"
    return Entry(SetUp(replace(game, hands=(), stop=how)), text)


def call_last_hand(game: Game) -> Entry:
    number = game.open_number
    return set_hand(game, number, replace(game.hand(number), time_called=True), " is the last: time was called")


def hold_to_last_hand(number: int | None) -> Entry:
    """As `call_last_hand`, but no Undo takes it back. None does."""
    text = f"Hand {number} is the last: time was called" if number else "Time is no longer called"
    return Entry(LastHand(number), text)


def resume(game: Game) -> Entry:
    """Takes back the stop, and any call of time."""
    hands = tuple(replace(hand, time_called=False) for hand in game.hands)
    return set_game(replace(game, hands=hands, stop=None), "Play was resumed")


def start_from(game: Game, start: Start | None) -> Entry:
    if start == game.start:
        raise GameError("Nothing was changed.")
    changed = replace(game, start=start)
    first = next((hand for hand in game.hands if not hand.thrown_in), Hand())
    if game.table.rules.first_hand_bids_itself and start and first.took and not first.bids:
        raise GameError("Hand 1 bid itself, so the game began here. Remove that hand, or insert the earlier ones.")
    if changed.bids_itself(changed.open_number) != game.bids_itself(game.open_number) and first.counts:
        changed = changed.with_hand(game.open_number, replace(first, counts=()))
    text = f"Started from {listing([*map(figure, start.totals)])}" if start else "The starting score was removed"
    return set_game(changed, text)


def set_up(game: Game, changed: Game) -> Entry:
    """New team names, rules, first dealer, title, date or keypad option."""
    texts = list(setup_changes(game, changed))
    if not texts:
        raise GameError("Nothing was changed.")
    if changed.bids_itself(1) != game.bids_itself(1) and first_hand_begun(game):
        raise GameError("The first hand has been played, so it's too late to change whether it bids itself.")
    _checked(changed)
    return Entry(SetUp(replace(changed, hands=())), "; ".join(texts))


def first_hand_begun(game: Game) -> bool:
    return any((hand.bids or hand.is_scored) and not hand.thrown_in for hand in game.hands)


def _checked(game: Game, in_view: int | None = None) -> Game:
    try:
        return checked(game)
    except GameError as error:
        if error.hand in (None, in_view):
            raise
        raise GameError(f"That does not fit hand {error.hand}. {error}") from None
