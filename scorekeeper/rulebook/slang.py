"""How people talk at a Spades table. Endings do not matter here: "cut" stands for "cuts" and "cutting" too."""


def _for_anybody(sayings: str) -> str:
    return ", ".join(sayings.replace("{}", whose) for whose in ("my", "your", "his", "her", "our", "their"))


# The rulebook's words, and what is said for them. The longest saying that fits is taken.
SLANG = {
    # Cards and the deal
    "deal": "dealt, cut the deck, cut the cards",
    "deuce": "twos, 2s, duce",
    "deuce club": "2 of clubs",
    "deuce diamond": "2 of diamonds",
    "deuce heart": "2 of hearts",
    "deuce spade": "2 of spades",
    "exposed": "flipped, turned over",
    "joker": "big joker, little joker, small joker, wild card, wild, bj, lj",
    "misdeal": "misdealt, mis deal, miss deal, missdeal, redeal, re deal, throw in, throw it in, thrown in, "
    "throw the hand in, throw my hand in, threw in, toss it in, do over",
    "pack": "deck",
    "player": "person, people",
    "alone": "solo, cutthroat, cut throat",
    "kitty": "leftover, spare, widow",
    "remove": "take out, taken out, took out, leave out, come out, pull",
    "spade": "trump",
    "spadeless": "no spades, no trumps, not have any spades, not get any spades, not get a spade, 0 spades",
    "swap": "trade, exchange, switch",
    # Play
    "broken": "break, broke, unbroken",
    "cut": "ruff, trump it, trump in, overcut, undercut, overtrump",
    "discard": "throw off, throw away, slough, sluff, duck",
    "first": "1st, start, begin, open",
    "later": "then played, then led, then threw, afterwards",
    "lead": "led, leader, lead off",
    "must": "have to, has to, got to, gotta, need to, forced to",
    "order": "rank",
    "out-of-turn": "out of turn, out of order, wrong turn, " + _for_anybody("not {} turn, not {} go, before {} turn"),
    "play": "not play it that way, not play it like that",
    "trick": "book",
    "undo": "take back, take it back, take a card back, pick it back up, card laid is a card played, "
    + _for_anybody("take {} card back"),
    "void": "out of hearts, out of clubs, out of diamonds, out of a suit, out of the suit",
    "win": "won, beat, winner",
    "take": "took, taken",
    "catch": "caught",
    "high": "higher, highest, big, bigger, biggest, top, best",
    "low": "lower, lowest, smallest, least, fewest",
    "claim": "rest are mine, tram, lay down, laid down",
    # Bids
    "bid": "contract, bidder",
    "blind": "without looking, before looking, unseen, in the dark, blnd",
    "board": "bord, minimum, minimum bid, min",
    "nil": "nill, nello, nelo, nullo, null, nils, bid 0, go 0, went 0, bid nothing, bid no tricks, bid no books",
    "total": "add up, sum, combined",
    "behind": "down, trailing, losing by",
    # Scores
    "bag": "sandbag, sand bag, overtrick, over trick, overbook, over book, extra trick, extra book, underbid",
    "bag penalty": "bag out, bag back, sandbag out",
    "boston": "all 13, all the books, all the tricks, every book, every trick, slam, shoot the moon, sweep, "
    "run the table, every single book, every single trick, all of the books, all of the tricks",
    "carry": "carry over, roll over, rollover",
    "fail": "bust, blow, blew, miss, not make, not get",
    "lose": "lost",
    "make": "made",
    "negative": "minus, below 0, in the hole",
    "row": "back to back, straight, consecutive",
    "score": "point, pts, worth",
    "set": "go down, went down, overbid, undertrick",
    "ten-for-200": "10 for 200, 10 for 2, 10 4 200, 10 200, wheels, bubble, bid 10, bid of 10, go 10, went 10, "
    "bid 11, bid 12, contract of 10",
    "twice": "2 times",
    # The end
    "both reach": "both hit, both past",
    "concede": "give up, surrender, resign",
    "end": "finish, game over, game is over",
    "stop": "quit, call time, out of time, call it a night",
    "target": "play to, play up to, play until, game to, go up to",
    "tie": "draw, tiebreak, tiebreaker, tie breaker, overtime",
    # Penalties
    "false": "lie, lied, lying, liar, fake",
    "false bid": "misbid, mis bid, miscounted",
    "forgot": "forget, forgotten",
    "penalty": "penalize, penalise, punish",
    "prove": "proof, proven, evidence",
    "renege": "renig, renigg, renigged, renigging, renegg, renegged, renegging, reneg, reneeg, renage, renegue, "
    "re nig, revoke, not follow, not follow suit, not play it, not play one",
    "talk": "table talk, talk across the table, talk across the board, cross talk, crosstalk, cross board, signal, "
    "hint",
}

# These settle that a question is about the game, whatever else is in it.
UNMISTAKABLE = "renege nil misdeal spade spadeless joker deuce bid trick out-of-turn ten-for-200 suicide whiz mirrors"

# These say nothing about which rule is wanted.
FILLER = """
a about actually all allow allowed already also always am an and another any anybody anymore anyone anything are as at
away back be because been before being but by can come could d dad did do does doing done else even ever every everybody
everyone explain far few for from gave get go goes going gone gonna good got grandma grandpa had happen has have he hell
her here hey him his house how i if in instead into is it its just kind know legal let like ll m man may me might mine
mom much my need never no nobody none not now of off oh ok okay on once or other our ours out own please put ran re
really right rule run s said say she should so some somebody someone something supposed sure table than that the their
them then there these they thing think this those time to try up us use ve wait want was way we went were what when
where whether which while who whose why will with without work would yes you your
"""

# These help to choose between rules, but do not make a question about the game.
COMMON = """
play many must mean only too same more over under after again yet still left both each give take make call number count
wrong long early later next last change keep add tell ask show check help high low hold exactly heart diamond club
"""
