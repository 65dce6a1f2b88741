"""The lessons, in order. The learner's partner is Ruth; Gus sits on the left and Ida on the right."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from scorekeeper.engine.cards import Card, parse_cards
from scorekeeper.engine.play.position import Deal
from scorekeeper.engine.rules.bids import parse_bid
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Start
from scorekeeper.practice.new_game import fresh_hand, seated
from scorekeeper.practice.state import LEARNER, Practice

from . import goals
from .deals import OTHER_HANDS


@dataclass(frozen=True)
class Lesson:
    """A set deal with one thing to learn."""

    name: str
    """In addresses and in stored progress, so it never changes."""
    title: str
    teaching: tuple[str, ...]
    goal: str
    how_missed: Callable[[Practice], str]
    cards: str
    """The learner's. The others' are in `deals.py`."""
    bids: str
    """From the learner's on, which is "?" where it is theirs to make."""
    dealer: int = LEARNER
    rules: str = "standard"
    totals: tuple[int, int] = (0, 0)
    bags: tuple[int, int] = (0, 0)
    is_blind: bool = False

    @property
    def table(self) -> Table:
        preset = PRESETS[self.rules]
        return seated(Table(rules=preset.rules, word=preset.word))

    @property
    def held(self) -> tuple[Card, ...]:
        return self.table.deck.sorted(parse_cards(self.cards))

    def is_reached(self, practice: Practice) -> bool:
        return practice.is_over and not self.how_missed(practice)

    def begun(self, others: Deal = ()) -> Practice:
        table = self.table
        cards = (self.held, *(others or map(parse_cards, OTHER_HANDS[self.name])))
        bids = tuple(None if word == "?" else parse_bid(word, table.rules) for word in self.bids.split())
        game = Game(table, self.dealer, (fresh_hand(cards, bids),), start=Start(self.totals, self.bags, (0, 0)))
        return Practice(game, lesson=self.name, has_looked=not self.is_blind, is_bid_given=bids[LEARNER] is not None)


_IN_ORDER = (
    Lesson(
        "follow-suit",
        "Follow suit",
        (
            "One player leads a card, and the others each add one. If you hold the suit that was led, you must play "
            "it. If you hold none, play anything.",
            "The highest card of that suit wins the trick, unless somebody plays a spade. The winner leads next, but "
            "may not lead a spade until one has been played.",
        ),
        "Play the whole hand without trying to renege or break a rule.",
        goals.no_slip,
        "KS 8S 4S AH 9H 5H 2H QC 7C 3C AD 8D 6D",
        "3 3 3 3",
    ),
    Lesson(
        "win-cheaply",
        "Win cheaply",
        (
            "Your bid and Ruth's add up to your team's bid. Each high card can win only one trick, so make "
            "every one count.",
            "When you play last, win with the lowest card that does it. When you cannot win, play your lowest.",
        ),
        "Take the 7 tricks that you and Ruth bid.",
        goals.contract_made,
        "AS QS 5S AH QH 6H KC 8C 3C KD JD 7D 2D",
        "4 3 3 2",
    ),
    Lesson(
        "cutting",
        "Cut with a spade",
        (
            "Spades are trump. When you have none of the suit that was led, any spade beats even its ace. That is "
            "called cutting.",
            "You hold one heart. Once it is gone, your small spades can win tricks.",
        ),
        "Take the 6 tricks that you and Ruth bid.",
        goals.contract_made,
        "8S 6S 4S 3S 7H AC 9C 5C 2C TD 8D 5D 3D",
        "3 3 3 3",
    ),
    Lesson(
        "partner",
        "Trust your partner",
        (
            "It does not matter which of you takes a trick. If Ruth's card is going to win, beating it spends two "
            "winners on one trick.",
            "Play low under her winners, and never cut one. Keep your high cards for the opponents' tricks.",
        ),
        "Take the 8 tricks that you and Ruth bid.",
        goals.contract_made,
        "AS 9S 4S AH 8H 3H KC 7C 5C 2C 9D 4D 6H",
        "3 2 5 2",
    ),
    Lesson(
        "counting",
        "Count your winners",
        (
            "Now the bid is yours. Count one for each ace, and one for each king that has a small card beside it. "
            "Count high spades too.",
            "Leave out queens and jacks in the other suits: by the third round, somebody is cutting. When in doubt, "
            "bid one less: an extra trick is only a bag, but falling short loses the whole bid.",
        ),
        "Make your team's bid, with one bag at most.",
        goals.one_bag_at_most,
        "AS KS 4S AH 7H 3H QC JC 6C 2C KD 8D 5D",
        "? 3 3 2",
    ),
    Lesson(
        "drawing-trumps",
        "Draw their spades",
        (
            "Once the ace is gone your clubs are winners, but only if nobody can cut them.",
            "With many high spades, lead them as soon as the rules allow. Everybody must follow, and once the "
            "opponents' spades are gone your clubs are safe.",
        ),
        "Take the 10 tricks that you and Ruth bid.",
        goals.contract_made,
        "AS KS QS JS 6S 4S KC QC JC TC 5C 8D 3D",
        "8 1 2 1",
    ),
    Lesson(
        "bags",
        "Duck the bags",
        (
            "Each trick over your team's bid is a bag. The tenth bag costs 100, and you start this hand with 8.",
            "Once your bid is safe, lose on purpose: play the highest card that still loses, and throw high "
            "cards away when you cannot follow suit.",
        ),
        "Make your team's bid of 5, with one bag at most.",
        goals.one_bag_at_most,
        "AS 7S 2S AH JH 5H 2H KC 9C 3C QD TD 4D",
        "2 3 3 2",
        totals=(208, 190),
        bags=(8, 0),
    ),
    Lesson(
        "setting",
        "Set the opponents",
        (
            "A team that falls short of its bid is set, and loses 10 for each trick that it bid.",
            "The bids add up to 12, so only one trick is spare. Two bags are a small price for setting Gus and Ida: "
            "keep winning after you've made your own bid.",
        ),
        "Make your team's bid, and hold Gus and Ida under 7.",
        goals.opponents_set,
        "KS JS 8S 3S AH TH 4H KC QC 6C JD 9D 2D",
        "3 4 2 3",
    ),
    Lesson(
        "nil",
        "Make a Nil",
        (
            "Nil is a bid to take no tricks at all, and it wins or loses 100.",
            "Play the highest card that still loses, and save your lowest for when you need them. When you cannot "
            "follow suit, throw away your most dangerous card.",
        ),
        "Take no tricks.",
        goals.nil_made,
        "6S 3S QH 8H 4H 2H JC 7C 3C KD 9D 5D 2D",
        "nil 3 5 3",
    ),
    Lesson(
        "covering",
        "Cover a Nil",
        (
            "Ruth bid Nil, and you are her cover. Lead high and play high before her, so that she can duck under.",
            "If her card is winning, beat it. Once she is safe in a trick, play low: you will need your high cards "
            "later.",
        ),
        "Keep Ruth from taking a trick.",
        goals.nil_covered,
        "AS QS 8S 5S AH JH 4H KC TC 3C KD QD 6D",
        "5 3 nil 3",
    ),
    Lesson(
        "breaking",
        "Break a Nil",
        (
            "Gus bid Nil. Stick him with one trick, and he loses 100 instead of winning it.",
            "Lead low cards, and keep the trick low until he has played. If he is winning it, stay under, even when "
            "you could win.",
        ),
        "Make Gus take a trick.",
        goals.nil_broken,
        "KS 7S 4S AH 5H 3H 2H QC 4C 2C AD 6D 3D",
        "3 nil 3 5",
    ),
    Lesson(
        "blind-nil",
        "Bid blind",
        (
            "A blind bid is made before you see your cards, and pays double. Blind Nil wins or loses 200.",
            "It fails more often than not, so keep it for when you are far behind and your partner is strong. You "
            "are 300 behind, and Ruth bid 6.",
        ),
        "Bid blind Nil, and take no tricks.",
        goals.blind_nil_made,
        "9S 4S KH 7H 5H 3H TC 6C 2C QD 8D 4D 3D",
        "? 3 6 2",
        totals=(100, 400),
        is_blind=True,
    ),
    Lesson(
        "jokers",
        "Play with jokers",
        (
            "Many tables add two jokers. Here the highest spades are the big joker, the "
            "little joker, the 2 of diamonds and the 2 of spades. The ace is only fifth, and spades may be led at "
            "any time. Bags score nothing.",
            "Your 2 of diamonds is a spade: it follows spades and cuts diamonds. Do not count on your ace of spades "
            "while a higher spade is still out.",
        ),
        "Take the 7 books that you and Ruth bid.",
        goals.contract_made,
        "BJ 2D AS 7S AH 9H 4H KC 8C 5C 3C 9D 6D",
        "4 3 3 2",
        rules="jokers",
    ),
    Lesson(
        "board",
        "Make the board",
        (
            "At some tables a team must bid at least 4, no matter how bad its cards are. That is the board.",
            "Ruth can take only 1, so you must find 3. Bid no more than you have to, then work for every book: cut "
            "your short suit, and play your king after the ace.",
        ),
        "Bring the team's bid up to 4, and make it.",
        goals.contract_made,
        "KS 9S 5S AH 8H 6H 3H KC 7C 4C 9C 8D 5D",
        "? 4 1 4",
        rules="jokers",
    ),
    Lesson(
        "winning",
        "Win the game",
        (
            "The first team to 500 wins. If both get there in the same hand, the higher score wins.",
            "You have 440 to their 450, and they bid 5, which takes them to 500. Ruth bid 3. Figure out what your "
            "team needs to pass them, and bid for it.",
        ),
        "Win the game in this hand.",
        goals.game_won,
        "AS QS 7S 3S AH 8H 4H KC 9C 5C QD 7D 2D",
        "? 3 3 2",
        totals=(440, 450),
    ),
)
LESSONS = {lesson.name: lesson for lesson in _IN_ORDER}


def next_lesson(passed: Collection[str], after: str = "") -> Lesson | None:
    """The first that is still to be passed, looking on from `after` and then from the start."""
    start = _IN_ORDER.index(LESSONS[after]) + 1 if after else 0
    return next((lesson for lesson in _IN_ORDER[start:] + _IN_ORDER[:start] if lesson.name not in passed), None)
