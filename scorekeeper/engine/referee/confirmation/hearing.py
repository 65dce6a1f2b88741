"""What the table is asked before a verdict stands, in what order, and what its answers come to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.referee.findings import with_spades_explained
from scorekeeper.engine.referee.piles.verdict import one_of
from scorekeeper.engine.rules.prices import Offence
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import listing

from .charges import Charge
from .questions import YesOrNo, is_from_the_start, second_look_question
from .slips import ClearingSlip, Slip, SlipKind, slips_of


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    UNSURE = "unsure"


@dataclass(frozen=True)
class NextQuestion:
    question: YesOrNo
    why: str
    """Why it is asked: the slip that would clear the player, if there is one."""
    note: str
    """Names any of its cards that count as spades."""
    slips: tuple[Slip, ...]
    """Each is a way of answering no that also puts the cards right."""


@dataclass(frozen=True)
class Hearing:
    step: NextQuestion | None
    """What to ask next. None once the table has had its say."""
    answer: Answer
    """What the answers come to. The verdict stands only on a yes."""
    is_begun: bool


def hearing_of(
    table: Table,
    dealer: int,
    play: Play,
    charges: Sequence[Charge],
    clearings: Sequence[ClearingSlip],
    answers: Mapping[str, Answer],
) -> Hearing:
    """A charge stands if the table remembers its two facts.

    Piles and replays also prove what nobody remembers. There it is enough that the table denies neither fact, rules
    out every slip that would clear the player, and takes a second look at the cards.
    """
    facts = [fact for charge in charges for fact in charge.facts]
    doubts = [clearing.slip.question for clearing in clearings]
    likely = []
    for clearing in clearings:
        if clearing.offenders < len(charges) or clearing.slip.kind == SlipKind.WRONG_FIRST_LEAD:
            likely.append(clearing.slip.question)
    slips = slips_of(table, dealer, play)
    deduction = []
    if is_from_the_start(play):
        # These change the whole hand, and two of them can clear a player whom neither clears alone.
        sweeping = [slip.question for slip in slips if slip.kind != SlipKind.NEIGHBORS_SWAPPED]
        deduction = [*doubts, *sweeping, second_look_question(table, play)]

    def given(questions: Sequence[YesOrNo]) -> set[Answer | None]:
        return {answers.get(question.code) for question in questions}

    so_far = given([*facts, *doubts, *deduction])
    is_begun = so_far != {None}
    if Answer.NO in so_far:
        answer = Answer.NO
        to_ask = doubts  # Only to find the slip.
    elif all(charge.facts for charge in charges) and given(facts) == {Answer.YES}:
        answer = Answer.YES
        to_ask = []
    else:
        is_deduced = given(deduction) == {Answer.YES} and None not in given(facts)
        answer = Answer.YES if is_deduced else Answer.UNSURE
        to_ask = [*likely, *facts]
        if Answer.UNSURE not in given(deduction):
            to_ask += deduction
    for question in to_ask:
        if question.code not in answers:
            why = _why(table, question, charges, clearings)
            return Hearing(_step(table, question, why, slips), answer, is_begun)
    return Hearing(None, answer, is_begun)


def hearing_on_the_score(
    table: Table, dealer: int, play: Play, fitting: Sequence[Slip], answers: Mapping[str, Answer]
) -> Hearing:
    """The cards overrule the score once the table rules out the `fitting` deals, under which the two would agree."""
    question = fitting[0].question
    answer = answers.get(question.code)
    if answer is not None:
        return Hearing(None, answer, is_begun=True)
    why = f"The cards agree with the score if {listing([slip.supposing for slip in fitting], 'or')}."
    return Hearing(_step(table, question, why, slips_of(table, dealer, play)), Answer.UNSURE, is_begun=False)


def _why(table: Table, question: YesOrNo, charges: Sequence[Charge], clearings: Sequence[ClearingSlip]) -> str:
    for clearing in clearings:
        if clearing.slip.question.code != question.code or not clearing.cleared:
            continue
        if len(clearing.cleared) == table.size:
            return f"Everybody is in the clear if {clearing.slip.supposing}."
        names = listing([table.players[seat] for seat in clearing.cleared])
        return f"{names} {'is' if len(clearing.cleared) == 1 else 'are'} in the clear if {clearing.slip.supposing}."
    accused: dict[Offence, list[str]] = {}
    for charge in charges:
        accused.setdefault(charge.offence, []).append(one_of(table, charge.seats))
    offences = [f"a {offence.label} by {listing(names)}" for offence, names in accused.items()]
    return f"The cards point to {listing(offences)}."


def _step(table: Table, question: YesOrNo, why: str, slips: Sequence[Slip]) -> NextQuestion:
    note = with_spades_explained("", table, [card for _, cards in question.books for card in cards])
    return NextQuestion(question, why, note, tuple(slip for slip in slips if slip.question.code == question.code))
