"""The states of Settle it's pages, as addresses under a game whose first hand was dealt by the last seat."""

from urllib.parse import urlencode

_PILES = {
    "p0": "7C TC 3S KC/9C 3C 4C 8C/AD 7D QD 3D/AS AC 5C JC/2C 6C 2H 6S/TS QS 2S 3H/KS 9S JS 7S/",
    "p1": "QH KH 5H AH/4D 6D KD 9D/8H 7H 6H QC/TH 4H JH 8S/TD 5S 5D 8D/4S 9H JD 2D/",
    "done": 1,
}
_CUT = {"p0": "KH 5H 9H 3S/AH 3H 6H 2H/", "done": 1}
_CALL = {"who": 2, "suit": "H"}
_CASE = {**_CALL, "given": "KH 5S 7H"}
_CUT_ASKED = "cut-2-H-KH-5S"
_LATER_ASKED = "later-7H-2-H-KH-5S"
RENEGE_PROVED = {**_CASE, "answers": f"{_CUT_ASKED}=yes {_LATER_ASKED}=yes"}
CUT_CONFIRMED = "before-3S5H9HKH-2H3H6HAH=yes failed-2-3S5H9HKH-H-3S=yes"
_THREE_CARDS = "Loose book: KH 5S\nLed to 5S: hearts\nPlayed Seat 3: 5S\nShows Seat 3: 7H"
_ENDING = "Shows Seat 1: AS AH\nShows Seat 2: 2S 3D\nShows Seat 3: 4H 5H\nShows Seat 4: 3H 6H"
_HELD = "Shows Seat 2: 2H 4H 9H 2D 5D 9D KD 3C 8C JC 4S 9S QS"


def _at(page: str, **fields: object) -> str:
    return f"settle/{page}?{urlencode({'hand': 1} | fields)}"


SETTLE_IT = {
    "trick, entering": _at("trick", a="AH 2H"),
    "trick, changing a card": _at("trick", a="AH 2H 3S 4H", wrong=1),
    "trick, picture": _at("trick/picture", a="AH 2H 3S 4H", a_by=1),
    "renege, who": _at("renege", suit="H"),
    "renege, the lead": _at("renege", **_CALL),
    "renege, the cut": _at("renege", **_CALL, given="KH"),
    "renege, later": _at("renege", **_CALL, given="KH 5S"),
    "renege, whole books": _at("renege", **_CALL, given="KH 5S 9H", whole=1),
    "renege, checking": _at("renege", **_CASE),
    "renege, who led": _at("renege", **_CASE, answers=f"{_CUT_ASKED}=unsure"),
    "renege, not proven": _at("renege", **_CASE, leader="?", answers=f"{_CUT_ASKED}=unsure {_LATER_ASKED}=yes"),
    "renege, none yet": _at("renege", **_CALL, given="KH 5S", stuck=1),
    "renege, proved": _at("renege", **RENEGE_PROVED),
    "renege, picture": _at("renege/picture", **RENEGE_PROVED),
    "renege, refused": _at("renege", **_CALL, given="KH") + "&do=add:9H&do=add:5S",
    "piles, after a call": _at("piles", **_CALL, named="KH 5S", s2="7H"),
    "piles, entering": _at("piles", p0="KH 5H 9H 3S/AH 3H/"),
    "piles, a card held": _at("piles", p0=_CUT["p0"], shows=2, s2="4H"),
    "piles, order": _at("piles", **_PILES),
    "piles, whole": _at("piles", **_PILES, order="no"),
    "piles, asking": _at("piles", **_CUT, order="no"),
    "piles, team": _at("piles", p0=f"AC 2C 3C 4C/{_CUT['p0']}", done=1, order="no", facts="Led: KH"),
    "piles, player": _at("piles", **_CUT, order="no", facts="Played Seat 3: 3S", open=0, answers=CUT_CONFIRMED),
    "piles, moving": _at("piles", **_CUT, order="no", open=0, do="book:later"),
    "piles, misfit": _at("piles", **_CUT, order="yes"),
    "claim, entering": _at("claim", h0="AH KH 4S", h1="2S", to=1),
    "claim, judged": _at("claim", h0="AH", h1="2S", h2="4H", h3="3H", claimer=0, lead=0, do="judge"),
    "claim, picture": _at("picture", cards=f"{_ENDING}\nLead: Seat 1\nClaim: Seat 1"),
    "replay": _at("replay", cards="Trick: AH 2C 5H 6H\nTrick: KH 3H"),
    "replay, changing a card": _at("replay", cards="Trick: AH 2C 5H 6H\nTrick: KH", at=4, wrong=1),
    "replay, hint": _at("replay", cards=f"Trick: 5H\n{_HELD}", hint=1),
}
_EIGHT_SPADES = "Shows Seat 1: AS KS TS 9S 7S 5S 3S 2S"
SETTLE_IT_IN_WHIZ = {
    "settle": "settle",
    "rulebook": "settle/rulebook",
    "rules": "rules",
    "penalty": "ruling?seat=0&offence=false_bid",
    "a bid": _at("bid"),
    "a bid, entering": _at("bid", to=0, h0="AS 9S"),
    "a bid, Nil": _at("bid", to=2),
    "a bid, false": _at("bid", to=0, h0="AS 9S 4S"),
    "a bid, picture": _at("picture", cards=_EIGHT_SPADES),
    "replay, asking": _at("replay", cards=_EIGHT_SPADES, answers="bid-0-2=yes first-0=yes"),
    "replay, false": _at("replay", cards=_EIGHT_SPADES, answers="bid-0-2=yes spades-0-2S3S5S7S9SASKSTS=yes"),
}
SETTLE_IT_FOR_SIX = {
    "settle": "settle",
    "renege": _at("renege", **_CALL, given="KH 5S 9H 3H 4H 6H AH", whole=1),
    "piles": _at("piles", p0="KH 5H 9H 3S 4H 7H/AH/"),
    "claim": _at("claim"),
}
FINDINGS = {
    "three cards": _at("finding.pdf", cards=_THREE_CARDS),
    "finding": _at("finding.pdf", cards="Trick: AH 2C 5H 6H\nTrick: KH 3H"),
    "claim": _at("finding.pdf", cards=f"{_ENDING}\nLead: Seat 1\nClaim: Seat 1"),
    "piles": _at("finding.pdf", cards=f"Pile Seat 1: {_PILES['p0']}\nPile Seat 2: {_PILES['p1']}"),
}
