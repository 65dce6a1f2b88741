"""Finds the other three hands for lessons of the journey: python -m benchmarks.lesson_deals [NAME...]

Run it for a new lesson, or for one whose test fails after a change to the computer players.
"""

import itertools
import random
import sys
from pathlib import Path

from scorekeeper.coach import choose_bid
from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.position import Deal
from scorekeeper.practice.journey import deals
from scorekeeper.practice.journey.lessons import LESSONS, Lesson
from scorekeeper.practice.state import US, Practice
from tests.support.practicing import BY_THE_TEXT, MISTAKES, THOUGHTLESS, Learner, advised, played_out, playing

_TRIES, _ENOUGH = 12, 9


def _others(lesson: Lesson, shuffler: random.Random) -> Deal:
    deck, each = lesson.table.deck, lesson.table.tricks
    rest = [card for card in deck.cards if card not in lesson.held]
    shuffler.shuffle(rest)
    return tuple(deck.sorted(rest[start : start + each]) for start in range(0, 3 * each, each))


def _are_bids_sensible(practice: Practice) -> bool:
    for seat in (1, 2, 3):
        given, own = practice.bids[seat], choose_bid(practice.table, practice.dealt[seat], practice.situation_of(seat))
        if given is None or given.is_nil != own.is_nil or abs(given.tricks - own.bid) > 1:
            return False
    return True


def _with_one_stray_card(chance: random.Random) -> Learner:
    trick = chance.randrange(10)

    def pick(practice: Practice, legal: list[Card]) -> Card | None:
        return chance.choice(legal) if len(practice.position.finished) == trick else None

    return playing(pick)


def _teaches(lesson: Lesson, practice: Practice) -> bool:
    """The mistake misses the goal. The hints reach it with no set, and mostly do so after one stray card."""

    def passes(learner: Learner) -> bool:
        played = played_out(practice, learner)
        return lesson.is_reached(played) and not played.row.scores[US].was_set

    if not (_are_bids_sensible(practice) and passes(advised()) and passes(BY_THE_TEXT.get(lesson.name, advised()))):
        return False
    # Any legal cards pass the first lesson.
    failing = MISTAKES[lesson.name], *(() if lesson.name == next(iter(LESSONS)) else THOUGHTLESS)
    if any(lesson.is_reached(played_out(practice, learner)) for learner in failing):
        return False
    chance = random.Random(0)
    return sum(passes(_with_one_stray_card(chance)) for _ in range(_TRIES)) >= _ENOUGH


def main() -> None:
    found = dict(deals.OTHER_HANDS)
    for name in sys.argv[1:] or LESSONS:
        lesson, shuffler = LESSONS[name], random.Random(name)
        candidates = (_others(lesson, shuffler) for _ in itertools.count())
        hands = next(others for others in candidates if _teaches(lesson, lesson.begun(others)))
        found[name] = tuple(" ".join(hand) for hand in hands)
        print(f"Found a deal for {name}", flush=True)
    lines = [f'"""{deals.__doc__}"""', "", "OTHER_HANDS: dict[str, tuple[str, ...]] = {"]
    for name, written in found.items():
        lines += [f'    "{name}": (', *(f'        "{hand}",' for hand in written), "    ),"]
    Path(deals.__file__).write_text("\n".join([*lines, "}", ""]), "utf-8")


if __name__ == "__main__":
    main()
