"""The rules that no setting changes."""

from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.rules.topics import Topic
from scorekeeper.engine.words import count

from .passage import Passage, Placement

_NO_PRICE = "These rules set no penalty for it, but the table may agree on an adjustment."
_GENERAL = (
    Passage(
        Topic.DECK,
        "The deal moves to the left after each hand.",
        "deal, dealer, deal next, deal first, deal turn, shuffle, clockwise",
        Placement.IN_THE_RULEBOOK,
    ),
    Passage(
        Topic.TRICKS,
        "Follow the suit that was led if you can. If you cannot, play anything.",
        "follow, suit, follow suit, same suit, void",
    ),
    Passage(
        Topic.TRICKS,
        "The highest spade wins. With no spade in the trick, the highest card of the suit led wins. Aces are high.",
        "wins trick, takes trick, ace, ace high, spade wins, card wins, card order, suit order, both cut, king",
    ),
    Passage(
        Topic.TRICKS,
        "Each trick's winner leads to the next.",
        "lead next, next, turn, winner leads, lead after trick, lead after cut",
    ),
    Passage(
        Topic.TRICKS,
        "You may cut with a spade only when you have none of the suit led. You never have to cut, or to beat a card.",
        "cut, cut suit, cut spade, cut void, discard, must win, must win trick, must play spade, must play higher",
        Placement.IN_THE_RULEBOOK,
    ),
    Passage(
        Topic.TRICKS,
        "These rules say nothing about taking a card back or looking at an earlier trick. That is up to the table.",
        "undo, undo card, change card, look trick, look last trick, see last trick",
        Placement.WHEN_ASKED,
    ),
    Passage(
        Topic.LEAD,
        f"Leading out of turn is against the rules: whoever won the last trick leads. {_NO_PRICE}",
        "out-of-turn, lead out-of-turn, out-of-turn penalty, wrong player lead, wrong lead",
        Placement.IN_THE_RULEBOOK,
    ),
    Passage(
        Topic.BIDDING,
        "These rules set no penalty for bidding out of turn or changing a bid. That is up to the table.",
        "bid out-of-turn, change bid",
        Placement.WHEN_ASKED,
    ),
    Passage(
        Topic.TIES,
        "If the top score is tied, play another hand. If the table stops right there instead, the game ends in a tie.",
        "tie, tie wins, tie game, tie score, tie 500, same score",
    ),
    Passage(
        Topic.MISDEAL,
        "After a misdeal, or whenever the table agrees, throw the hand in. It scores no tricks, and the deal passes.",
        "misdeal, misdeal deal, deal wrong, deal again, wrong number cards, extra card, card short, card missing, "
        "too many cards, card exposed",
    ),
    Passage(
        Topic.MISDEAL,
        "A thrown-in hand counts toward no limit, but adjustments, points penalties and forfeits still apply.",
        "misdeal count, misdeal penalty",
    ),
    Passage(
        Topic.MISDEAL,
        "These rules do not make a hand with no spades or no face cards a misdeal, but the table may agree to throw "
        "it in.",
        "spadeless, spadeless misdeal, spadeless dealt, face cards, face cards misdeal",
        Placement.WHEN_ASKED,
    ),
    Passage(
        Topic.PENALTY,
        "A renege is proved when a player who did not follow suit later plays or shows that suit.",
        "prove, prove renege, catch renege, call renege, cut later",
    ),
    Passage(
        Topic.PENALTY,
        "These rules set no time limit for calling a renege: a penalty can be added to a hand even after it is scored.",
        "late renege, late call renege, renege limit, renege after hand, renege next hand",
        Placement.IN_THE_RULEBOOK,
    ),
    Passage(
        Topic.PENALTY,
        "Settle it can prove a renege from the piles of tricks. If they don't prove it, that clears nobody.",
        "pile, pile renege, check tricks, prove tricks, innocent",
        Placement.IN_THE_RULEBOOK,
    ),
    Passage(
        Topic.CLAIM,
        "A player who says “the rest are mine” lays the cards face up, and so does everyone else.",
        "claim, rest, rest tricks, take rest, lay cards",
    ),
    Passage(
        Topic.CLAIM,
        "The claim holds if that team can take every remaining trick against the best defense.",
        "claim holds, claim wrong, claim fails, prove claim",
    ),
    Passage(
        Topic.ADJUSTMENT,
        "The table may add or take away any points that it agrees on. The reason goes on the scorecard.",
        "adjust, give points, add points, dock points, change score, bonus points",
    ),
    Passage(
        Topic.POINTS,
        "If nobody remembers a hand's bids, just enter its points. It counts as a hand, and not as a set.",
        "forgot, forgot bids, remember, remember bids, only points",
    ),
    Passage(
        Topic.POINTS,
        "Bags entered with them add no points, but they count toward the bag penalty.",
        "forgot bags",
    ),
)


def general_passages(table: Table) -> list[Passage]:
    one_off = (table.tricks - 1, table.tricks + 1)
    has_two_sides = len(table.teams) == 2
    past_the_target = " If two teams pass the target together, the higher one wins." if table.rules.target else ""
    about_bags = "Moved tricks are never bags." if has_two_sides else "Tricks that a penalty costs go to nobody."
    conceding = "cannot win" if has_two_sides else "ends the game for everybody, and cannot win"
    passages = [
        Passage(
            Topic.TIES,
            f"The whole hand is scored before anyone wins.{past_the_target}",
            "both teams, both win, both target, both 500, both over, both reach, both pass",
        ),
        Passage(
            Topic.DECK,
            f"Each player gets {count(table.tricks, 'card')}.",
            "many cards each, many cards dealt, many cards player, many cards",
            Placement.IN_THE_RULEBOOK,
        ),
        *_GENERAL,
        Passage(
            Topic.PENALTY,
            f"After a renege play goes on, and the trick stays with the best card played. {about_bags}",
            "renege bags, renege wins trick, renege keep, renege continue",
        ),
        Passage(
            Topic.MISDEAL,
            f"Each player should be dealt {count(table.tricks, 'card')}. After a misdeal, throw the hand in.",
            ", ".join(f"{cards} cards, {cards} cards dealer, {cards} cards dealt" for cards in one_off),
            Placement.WHEN_ASKED,
        ),
        Passage(
            Topic.TRICKS,
            "A trick is one card from each player, played in turn to the left.",
            "trick, trick mean",
            Placement.WHEN_ASKED,
        ),
        Passage(
            Topic.END,
            f"The table may stop at any time, and the highest score wins. A team that concedes {conceding}.",
            "stop, stop early, stop game, stop wins, concede, leave",
            Placement.IN_THE_RULEBOOK,
        ),
    ]
    if table.rules.spade_lead != "anytime":
        text = f"Leading a spade too early, while holding another suit, is against the rules. {_NO_PRICE}"
        passages.append(Passage(Topic.LEAD, text, "lead spade penalty, broken penalty", Placement.IN_THE_RULEBOOK))
    if table.rules.bid_rule.counts_spades:
        text = "A bid is false if its number isn't how many spades the player was dealt. Settle it can prove that."
        passages.append(Passage(Topic.PENALTY, text, "prove false bid, catch false bid", Placement.IN_THE_RULEBOOK))
    return passages
