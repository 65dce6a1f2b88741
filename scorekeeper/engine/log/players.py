"""What a change of name can mean: a spelling, a substitute, or people who were put in the wrong seats."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.scoring.game import Game, Sub
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import listing

from . import changes
from .game_log import Entry
from .next_game import is_unplayed
from .rename import renamed, without_idle_subs
from .texts import setup_changes
from .wrong_seats import AnswerSheet, FigureQuestion, reseated


class Meaning(StrEnum):
    SPELLING = "spelling"
    """The seats' figures stay put, under other names."""
    SUBSTITUTE = "substitute"
    WRONG_SEATS = "wrong_seats"
    """The same people, and their figures move with them."""


def meanings(game: Game, names: Sequence[str]) -> list[Meaning]:
    """What the table could mean by these names in place of the present ones. If several, it has to say."""
    old = game.latest_table.players
    changed = [was for was, name in zip(old, names, strict=True) if name_key(was) != name_key(name)]
    if all(map(game.table.is_nobody, changed)) or is_unplayed(game):
        return [Meaning.SPELLING]
    if sorted(map(name_key, old)) == sorted(map(name_key, names)):
        return [Meaning.WRONG_SEATS, Meaning.SPELLING, Meaning.SUBSTITUTE]
    return [Meaning.SUBSTITUTE, Meaning.SPELLING]


def wrong_seats_questions(game: Game, names: Sequence[str]) -> list[FigureQuestion]:
    """What the table has to say before the players can be moved into the order of `names`."""
    unknowns = AnswerSheet()
    reseated(game, _old_seats(game, names), unknowns)
    return unknowns.questions


def _old_seats(game: Game, names: Sequence[str]) -> list[int]:
    return [game.latest_table.seat_named(name) for name in names]


def change_names(
    game: Game,
    details: Game,
    names: Sequence[str],
    meaning: Meaning,
    number: int,
    respelt: Collection[int] = (),
    answers: Mapping[str, str] | None = None,
) -> Entry:
    """`details` is the game with anything else that changes at once.

    Substitutes start in hand `number`. Beside them, the seats in `respelt` keep their player under the new name.
    For wrong seats, `answers` are those to `wrong_seats_questions`.
    """
    old = game.latest_table.players
    changed = {seat: name for seat, name in enumerate(names) if name != old[seat]}
    if not changed:
        return changes.set_up(game, details)
    if meaning not in (Meaning.SPELLING, *meanings(game, names)):
        raise GameError("That doesn't match these names. Check them and try again.")
    spellings = {name_key(name): name for name in names}
    if meaning == Meaning.SUBSTITUTE:
        others = {seat for seat, name in changed.items() if name_key(name) != name_key(old[seat])} - set(respelt)
        newcomers = {seat: name for seat, name in changed.items() if seat in others}
        same = {seat: name for seat, name in changed.items() if seat not in others}
        after = renamed(_with_substitutes(_respelt(details, same), number, newcomers), spellings)
        is_after_the_end = number == game.open_number and score_game(game).outcome is not None
        when = "Next game" if is_after_the_end else f"Hand {number}"
        texts = [f"{when}: {takeovers(after, number) or 'nobody takes over after all'}"] if newcomers else []
        texts += _spelling_texts(old, same)
    elif meaning == Meaning.WRONG_SEATS:
        unknowns = AnswerSheet(answers or {})
        after = renamed(reseated(details, _old_seats(game, names), unknowns), spellings)
        unknowns.check_answered()
        if details.dealer != game.dealer:
            after = replace(after, dealer=details.dealer)  # It was marked among the new seats.
        texts = [f"Seats corrected to {', '.join(names)}"]
    else:
        after = _respelt(details, changed)
        texts = _spelling_texts(old, changed)
    if details.tricks_by_player != game.tricks_by_player:
        after = replace(after, hands=tuple(replace(hand, counts=()) for hand in after.hands))
    return changes.set_game(after, "; ".join([*texts, *setup_changes(game, details)]))


def _respelt(game: Game, names: Mapping[int, str]) -> Game:
    return renamed(game, {name_key(game.latest_table.players[seat]): name for seat, name in names.items()})


def _spelling_texts(old: Sequence[str], names: Mapping[int, str]) -> list[str]:
    return [f"Name {old[seat]} → {name}" for seat, name in names.items()]


def withdraw_substitutes(game: Game, number: int) -> Entry:
    if not game.hand(number).subs:
        raise GameError("Nobody takes over in this hand anymore.")
    changed = game.with_hand(number, replace(game.hand(number), subs=()))
    return changes.set_game(without_idle_subs(changed), f"Hand {number}: withdrew “{takeovers(game, number)}”")


def takeovers(game: Game, number: int) -> str:
    before = game.table_at(number - 1).players
    return listing([f"{sub.name} takes over from {before[sub.seat]}" for sub in game.hand(number).subs])


def _with_substitutes(game: Game, number: int, names: Mapping[int, str]) -> Game:
    if not 1 <= number <= game.open_number:
        raise GameError(f"This game has no hand {number}.")
    for later, hand in enumerate(game.hands[number:], number + 1):
        if any(sub.seat in names for sub in hand.subs):
            raise GameError(f"Somebody takes over that seat in hand {later}. Choose that hand or a later one.")
    hand = game.hand(number)
    subs = {sub.seat: sub.name for sub in hand.subs} | dict(names)
    hand = replace(hand, subs=tuple(Sub(*each) for each in sorted(subs.items())))
    return without_idle_subs(game.with_hand(number, hand))
