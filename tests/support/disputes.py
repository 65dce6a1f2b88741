"""A table that taps a hand into Settle it, perhaps with a slip, and answers what the pages ask from what happened.

It reads the words and cards on the page, and taps buttons by their labels.
"""

import html
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from flask.testing import FlaskClient

from scorekeeper.engine.cards import PACK, SUIT_NAMES, Card, card_name
from scorekeeper.engine.play.tricks import Trick
from scorekeeper.engine.rules.table import Table
from tests.support.deals import play_with_a_renege, random_play
from tests.support.tapping import UNSURE, YES, picker_fields

TABLE = Table(("Ann", "Ben", "Cal", "Dee"))
DEALER_ON_RECORD = 3
MOST_MEMORIES = 12
"""A table gives up on shuffled piles after this many questions about who played what."""

_BOTH_UPSIDE_DOWN = "both piles were tapped from the top book down"
_CARDS = {card_name(card): card for card in PACK}
_SUITS = {name: suit for suit, name in SUIT_NAMES.items()}


@dataclass
class Entry:
    """What the table taps in."""

    page: str
    taps: list[str]
    slips: list[str] = field(default_factory=list)
    """What went wrong with the piles, in the words that the page would use."""
    are_the_cards_right: bool = True


@dataclass
class Outcome:
    offered: list[list[int]] = field(default_factory=list)
    """For each penalty on offer at the end, its player or its team."""
    answers: list[str] = field(default_factory=list)
    """The labels tapped to confirm a renege, or to put a slip right."""
    was_a_renege_declared: bool = False
    """Whether any page on the way said that somebody reneged, with a name or without."""


def _adding(books: Sequence[Sequence[Card]]) -> list[str]:
    return [f"add:{card}" for book in books for card in book]


def _swap_neighbors(rng: random.Random, tricks: list[Trick]) -> int:
    """Returns the number of the earlier one."""
    place = rng.randrange(len(tricks) - 1)
    tricks[place : place + 2] = [tricks[place + 1], tricks[place]]
    return place + 1


def piles_entry(rng: random.Random, tricks: Sequence[Trick], slip: str, *, in_order: bool = True) -> Entry:
    piles = [[trick for trick in tricks if TABLE.team_of(trick.winner(TABLE)) == team] for team in range(2)]
    larger = max(piles, key=len)
    label = TABLE.labels[piles.index(larger)]
    slips = [f"{TABLE.players[TABLE.left_of(tricks[0].leader, -1)]} dealt"] if "wrong dealer" in slip else []
    if "both piles top-down" in slip:
        piles = [pile[::-1] for pile in piles]
        slips.append(_BOTH_UPSIDE_DOWN)
    if "one pile top-down" in slip:
        larger.reverse()
        slips.append(f"the pile of {label} was tapped from the top book down")
    if "neighbors swapped" in slip:
        number = _swap_neighbors(rng, larger)
        slips.append(f"books {number} and {number + 1} of {label} were won the other way around")
    taps = []
    for team, pile in enumerate(piles):
        books = [trick.cards if in_order else rng.sample(trick.cards, TABLE.size) for trick in pile]
        if books:
            taps += [f"pile:{team}", *_adding(books)]
    return Entry("piles", [*taps, f"set:order:{'yes' if in_order else 'no'}"], slips)


def shuffled_piles_entry(rng: random.Random, tricks: Sequence[Trick], slip: str) -> Entry:
    return piles_entry(rng, tricks, slip, in_order=False)


def replay_entry(rng: random.Random, tricks: Sequence[Trick], slip: str) -> Entry:
    entered = list(tricks)
    if "neighbors swapped" in slip:
        _swap_neighbors(rng, entered)
    books = [list(trick.cards) for trick in entered]
    if "two cards swapped" in slip:
        book = rng.choice(books)
        book[1:3] = [book[2], book[1]]
    return Entry("replay", _adding(books), are_the_cards_right="two cards swapped" not in slip)


Entering = Callable[[random.Random, Sequence[Trick], str], Entry]

WAYS: dict[str, tuple[Entering, list[str]]] = {
    "piles": (
        piles_entry,
        [
            "both piles top-down",
            "one pile top-down",
            "neighbors swapped",
            "wrong dealer",
            "both piles top-down, wrong dealer",
        ],
    ),
    "shuffled piles": (
        shuffled_piles_entry,
        ["both piles top-down", "one pile top-down", "neighbors swapped", "wrong dealer"],
    ),
    "replay": (replay_entry, ["wrong dealer", "neighbors swapped", "two cards swapped"]),
}
"""How each way to a verdict is tapped in, and the slips that it allows."""


def _card_of(trick: Trick, seat: int) -> Card:
    return dict(trick.seats(TABLE))[seat]


def _text(markup: str) -> str:
    """A card reads as its name."""
    named = re.sub(r'<span class="mini[^>]*aria-label="([^"]*)">.*?</span>', r"\1", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", named)).split())


def _seats_in(text: str) -> list[int]:
    return [seat for seat, name in enumerate(TABLE.players) if name in text or text == "somebody"]


def _buttons(markup: str) -> dict[str, str]:
    found = re.findall(r'(?s)<button form="picker" name="do" value="([^"]*)"[^>]*>(.*?)</button>', markup)
    return {_text(label): html.unescape(value) for value, label in found if not value.startswith("set:wrong")}


def _section(page: str, kind: str) -> str:
    found = re.search(rf'(?s)<section class="[^"]*\b{kind}\b.*?</section>', page)
    return found[0] if found else ""


def _heading(section: str) -> str:
    return _text(re.findall(r"<h2>(.*?)</h2>", section)[0])


def _true_fix(page: str, entry: Entry) -> str | None:
    """The button of a notice that names the slip which was really made."""
    for notice in re.findall(r'<p class="notice with-button">.*?</p>', page):
        if any(f" if {slip}." in _text(notice) for slip in entry.slips):
            return _buttons(notice)["Fix that"]
    return None


class Witnesses:
    """They never say anything untrue. Unless they `remember_cards`, they cannot say who played which card."""

    def __init__(self, tricks: Sequence[Trick], *, remember_cards: bool) -> None:
        self._tricks = list(tricks)
        self._remember_cards = remember_cards
        self._suspects: list[int] = []

    def settle(self, client: FlaskClient, game: str, entry: Entry) -> Outcome:
        outcome = Outcome()
        path = f"{game}/settle/{entry.page}"
        page = client.get(path, query_string={"do": entry.taps}).text
        memories = 0
        while True:
            assert 'id="picker"' in page, _text(page)
            outcome.was_a_renege_declared |= "reneged" in _text(_section(page, "verdict bad"))
            if hearing := _section(page, "hearing"):
                label = self._confirm(hearing, entry)
                outcome.answers.append(label)
                tap = _buttons(hearing)[label]
            elif fix := _true_fix(page, entry):
                outcome.answers.append("Fix that")
                tap = fix
            elif (asking := _section(page, "asking")) and memories < MOST_MEMORIES and "Apply the" not in page:
                memories += 1
                tap = _buttons(asking)[self._recall(asking, was_refused="It can&#39;t be true that" in page)]
            else:
                break
            page = client.get(path, query_string={**picker_fields(page), "do": tap}).text
        outcome.offered = [_seats_in(who) for who in re.findall(r"<h2>Penalty for (.*?)</h2>", page)]
        assert len(outcome.offered) == page.count("Apply the penalty")
        return outcome

    def _recall(self, asking: str, *, was_refused: bool) -> str:
        if was_refused or not self._remember_cards:
            return "We don't agree, or don't know"
        if asked := re.fullmatch(r"Who played the (.*)\?", _heading(asking)):
            card = _CARDS[asked[1]]
            trick = self._tricks[self._index_of(card)]
            return TABLE.players[TABLE.left_of(trick.leader, trick.cards.index(card))]
        any_card = _CARDS[next(iter(_buttons(asking)))]
        return card_name(self._tricks[self._index_of(any_card)].cards[0])

    def _index_of(self, card: Card) -> int:
        return next(index for index, trick in enumerate(self._tricks) if card in trick.cards)

    def _confirm(self, hearing: str, entry: Entry) -> str:
        """The label of the true answer."""
        question = _heading(hearing)
        drawn = re.findall(r'class="asked-book".*?aria-label="Change the ([^"]*)"', hearing)
        books = [self._index_of(_CARDS[name]) for name in drawn]
        if re.fullmatch(r"Did \w+ deal, and \w+ lead first\?", question):
            dealer = TABLE.players[TABLE.left_of(self._tricks[0].leader, -1)]
            return YES if question.startswith(f"Did {dealer} ") else f"No, {dealer} dealt"
        if re.fullmatch(r"Was this \w+ played before that one\?", question):
            if books[0] < books[1]:
                return YES
            noes = [label for label in _buttons(hearing) if re.match(r"No\b", label)]
            return noes[0] if _BOTH_UPSIDE_DOWN in entry.slips else noes[-1]
        if question.startswith("Compare the"):
            return YES if entry.are_the_cards_right else "No"
        if not self._remember_cards:
            return UNSURE
        return YES if self._is_true(question, books[0]) else "No"

    def _is_true(self, question: str, index: int) -> bool:
        trick = self._tricks[index]
        led = trick.led(TABLE)
        if asked := re.fullmatch(r"Did (.*) play the (.*) when (\w+)s were led\?", question):
            self._suspects = [seat for seat in _seats_in(asked[1]) if _card_of(trick, seat) == _CARDS[asked[2]]]
            return bool(self._suspects) and led == _SUITS[asked[3]]
        if asked := re.fullmatch(r"Did (.*) fail to follow (\w+) in this \w+\?", question):
            self._suspects = [seat for seat in _seats_in(asked[1]) if _card_of(trick, seat)[1] != led]
            return bool(self._suspects) and asked[2] in ("suit", f"{SUIT_NAMES[led]}s")
        asked = re.fullmatch(r"Did (.*) (?:play|still hold) (?:the|a) (.*) after this \w+\?", question)
        assert asked, f"The table does not understand: {question}"
        if not (seats := _seats_in(asked[1]) or self._suspects):
            seats = [seat for seat, card in trick.seats(TABLE) if card[1] != led]
        later = [_card_of(each, seat) for each in self._tricks[index + 1 :] for seat in seats]
        if asked[2] in _CARDS:
            return _CARDS[asked[2]] in later
        return any(card[1] == _SUITS.get(asked[2], led) for card in later)


def dispute(
    client: FlaskClient, game: str, seed: int, way: str, slip: str, *, has_a_renege: bool, remember_cards: bool = True
) -> tuple[Outcome, int | None]:
    """Plays a seeded hand and settles it in a game whose first dealer is Dee. Returns also who really reneged."""
    rng = random.Random(f"{seed} {way} {slip}")
    dealer = TABLE.left_of(DEALER_ON_RECORD, rng.choice([1, -1]) if "wrong dealer" in slip else 0)
    reneger = None
    if has_a_renege:
        play, reneger = play_with_a_renege(rng, TABLE, dealer)
    else:
        play = random_play(rng, TABLE, dealer)
    entering, _ = WAYS[way]
    witnesses = Witnesses(play.tricks, remember_cards=remember_cards)
    return witnesses.settle(client, game, entering(rng, play.tricks, slip)), reneger
