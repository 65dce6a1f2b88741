"""Finds a sign-up sheet's heading row, and tells from each heading what its column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from scorekeeper.engine.typed import name_key

from .names import has_details


class SignUpKind(Enum):
    TEAM = auto()
    PLAYER = auto()
    PLAYERS = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    SLOT = auto()
    """What somebody signed up for, which may be a team or may be the same for everybody."""
    OTHER = auto()
    """Something that sign-up sheets are known to have, and that a tournament does not need."""
    UNKNOWN = auto()


@dataclass(frozen=True)
class SignUpColumn:
    index: int
    holds: SignUpKind


_PEOPLE = (SignUpKind.PLAYER, SignUpKind.PLAYERS, SignUpKind.FIRST_NAME, SignUpKind.LAST_NAME)
NAMES = (SignUpKind.TEAM, *_PEOPLE)

_PERSON = r"(?:player|partner|captain|teammate|mate|member|attendee|participant|person|guest|p(?= \d))s?"
_FILLER = (
    r"teams?|names?|first|second|third|last|full|given|family|surname|forename|and|or|of|the|your|you|s|\d|[ab]|one|two"
    r"|what|which|is|are|on|for|spades|playing|please|enter|list|both|optional|required|if|any|known|none|leave|blank"
    r"|have|id|no|number|st|nd|rd"
)
_ONLY_NAME_WORDS = re.compile(rf"(?:(?:{_PERSON}|{_FILLER}) )+")
_ASKS_FOR_A_NAME = re.compile(r"\b(?:names?|called|call|who)\b")
_SAYS_WHOSE = re.compile(rf"\b(?:{_PERSON}|team|your|playing|play|first|last|full)\b")
_TEAM_NAME = re.compile(r"\b(?:team|group)(?: s)? (?:name|called)|\b(?:name of|name for|call) (?:your |the )?team$")
_ANOTHER_NAME = re.compile(
    r"\b(?:emergency|buyer|purchaser|event|ticket|order|billing|user|venmo|zelle|paypal|company|school|church|chapter"
    r"|sponsor|parent|guardian|middle|invited|referred|told|paid|paying|captain (?:is|of))\b"
)
_OTHER = re.compile(
    r"\b(?:e ?mail|phone|cell|mobile|contact|address|time|timestamp|date|paid|payment|fee|amount|status|notes?"
    r"|comments?|seed|table|size|qty|quantity|number)\b|^(?:no|id)$"
)
_A_TEAM_CALLED = re.compile(r"team (?:\d+|[a-z]|one|two)\b(?<!team s)|(?:the|a) \w* ?team\b(?! name)|.*\bno name\b")
_ALONE = re.compile(
    rf"(?:team |player |your |full )?names?|teams?|pairs?|couples?|team {_PERSON}|{_PERSON}|what is your .*name"
)


def heading_columns(cells: Sequence[str]) -> list[SignUpColumn]:
    """What each column holds, if these cells are a row of headings. Empty if they are not."""
    headings = {index: _words(cell) for index, cell in enumerate(cells) if cell}
    if any(map(has_details, cells)) or any(map(_A_TEAM_CALLED.match, headings.values())):
        return []
    if not any(_holds(words) in _PEOPLE for words in headings.values()):
        # A list of orders names only the buyers.
        headings = {index: words.removeprefix("buyer ") for index, words in headings.items()}
    columns = [SignUpColumn(index, _holds(words)) for index, words in headings.items() if words]
    known = [column for column in columns if column.holds != SignUpKind.UNKNOWN]
    if not any(column.holds in NAMES for column in known):
        return []
    if len(known) == 1 and not _ALONE.fullmatch(headings[known[0].index]):
        return []
    if "name" in headings.values() and {"player 1", "player one", "players"} & set(headings.values()):
        # Beside a full set of players, "Name" is the team's.
        return [
            SignUpColumn(each.index, SignUpKind.TEAM) if headings[each.index] == "name" else each for each in columns
        ]
    return columns


def _words(heading: str) -> str:
    """In lower case, without punctuation or advice in brackets. "Name (First)" keeps its last word."""
    text = re.sub(r"\((?!(?:first|last|s)\))[^()]*\)", " ", name_key(heading[:200])).replace("(s)", "s")
    text = " ".join(re.findall(r"\d+|[^\W\d_]+", text))
    return re.sub(r"\b(first|last|team|full|partner)name", r"\1 name", text)


def _holds(words: str) -> SignUpKind:
    if words in ("item", "slot", "group", "sign up item"):
        return SignUpKind.SLOT
    if _ANOTHER_NAME.search(words):
        return SignUpKind.OTHER
    if _TEAM_NAME.search(words) or re.fullmatch("(?:pair|couple)s?", words):
        return SignUpKind.TEAM
    is_a_question = _ASKS_FOR_A_NAME.search(words) and _SAYS_WHOSE.search(words)
    if is_a_question or _ONLY_NAME_WORDS.fullmatch(f"{words} ") or re.match("names? (?:and )?(?:phone|e ?mail)", words):
        return _whose_name(words)
    return SignUpKind.OTHER if _OTHER.search(words) else SignUpKind.UNKNOWN


def _whose_name(words: str) -> SignUpKind:
    is_first = re.search(r"\b(?:first|given)(?: name|$| and last| last)|forename", words)
    is_last = re.search(r"\b(?:last|family)(?: name|$)|surname", words)
    if is_first and is_last:
        return SignUpKind.PLAYER
    if is_first or is_last:
        return SignUpKind.FIRST_NAME if is_first else SignUpKind.LAST_NAME
    if re.search(r"\b(?:names|players|members|partners|teammates|who)\b", words):
        return SignUpKind.PLAYERS
    if re.search(r"\bteams?\b", words) and not re.search(rf"\b{_PERSON}\b", words):
        return SignUpKind.TEAM
    if re.search(rf"\b(?:{_PERSON}|name)\b", words):
        return SignUpKind.PLAYER
    return SignUpKind.OTHER if _OTHER.search(words) else SignUpKind.UNKNOWN
