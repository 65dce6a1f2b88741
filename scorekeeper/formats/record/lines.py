"""Splits a record into lines, each with a known keyword."""

import re
from dataclasses import dataclass

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import SETTINGS
from scorekeeper.engine.typed import did_you_mean, nearest, tidy
from scorekeeper.engine.words import quoted
from scorekeeper.formats.errors import FormatError

from .rule_talk import check_no_rules_in

FORMAT = 1
NOT_KEPT = ', and not kept. Write it as "Title: ..." to keep it.'
"""A file with no Id is known again by its content, so keeping a title would store an imported file twice."""
REPORTED_LOST = "reported lost"
_MOST_HEADINGS = 100
_LONGEST_NEAR_MISS = 200
START_KEYWORDS = ("start", "start bags", "start sets")
HEADER_KEYWORDS = (
    *("format", "title", "date", "rules", "rules name", "rule", "words", "players", "teams", "dealer", "keypad"),
    "placeholders",
    "id",
    *START_KEYWORDS,
)
BOOK_KEYWORDS = ("pile", "piles", "loose book", "first lead", "led", "led to", "played")
CARD_KEYWORDS = ("trick", "shows", "claim", "lead", "broken", *BOOK_KEYWORDS)
_HAND_KEYWORDS = (
    "bids",
    "took",
    "points",
    "bags",
    "sub",
    "penalty",
    "adjust",
    "evidence",
    "note",
    "end",
    *CARD_KEYWORDS,
)
_KEYWORDS = {word: word for word in (*HEADER_KEYWORDS, *_HAND_KEYWORDS)}
_KEYWORDS |= {"tricks": "took", "books": "took", "made": "took", "book": "trick", "substitute": "sub"}
_KEYWORDS |= {"partners": "teams"}
_SPELLINGS = [word.title() for word in (*_KEYWORDS, "hand", "round") if " " not in word] + ["Thrown in", "Time called"]
_TWO_WORDS = [word.capitalize() for word in _KEYWORDS if " " in word]
_NOT_IN_A_TITLE = [word for word in _SPELLINGS if word.lower() not in BOOK_KEYWORDS]

_HAND = re.compile(r"(?i)(?:hand|round) ?#? ?([0-9]{1,9}) ?:?")
_ONE_TEAM = re.compile(r"(?a)team ?[1-3a-c]|us|them|we|they")
_BULLETS = re.compile(r"^[\s•◦▪▫■●○‣⁃·∙*>☐☑✓✔–—-]+")
_WITHOUT_VALUE = re.compile(r"(?ai)(thrown[ -]in|time[ -]called) ?[:.]?")
# A name may hold a colon and cards never do, so these lines split at the last one.
_WITH_SUBJECT = re.compile(
    r"(?isa)((?:trick|book)(?=\W*[\d?(:])|(?:shows|pile|played|led[ \xa0-]to|loose[ \xa0-]book)(?![a-z]))(.*):([^:]*)"
)
_VALUES_WITHOUT_COLON = {
    **dict.fromkeys(("format", "date", "bids", "took"), r".{0,12}\d"),
    **dict.fromkeys(("players", "teams"), r".{0,45}[,;]"),
    **dict.fromkeys(("rules", "rule", "dealer"), r"\W*\w+$|.{0,40}="),
    "title": r"\S",
    "id": r"(?:sheet-)?[0-9a-f]{12,}$",
    "start": r"((?i:bags|sets) *)?[+-]?\d+[ ,;]+[+-]?\d+",
    "words": r"(?i:books|tricks)$",
}
_ANOTHER_LINE = r"(?:rules?|players|teams|dealer|start) ?:|(?:bids|took|tricks|books|points) ?: ?(?:[-\d]|nil)"
_A_HAND = r"(?:hand|round) ?#? ?\d{1,3}"
_A_SETTING = "(?:{}) ?= ?[-\\w]".format("|".join(name.replace("_", "[ _]") for name in SETTINGS))
_SWALLOWED = {
    **dict.fromkeys(("players", "teams", "team"), re.compile(rf"(?i)\b(?:{_ANOTHER_LINE}|(?<=\w ){_A_HAND}\b)")),
    **dict.fromkeys(("title", "rules name"), re.compile(rf"(?i)\b(?:{_ANOTHER_LINE}|{_A_SETTING})")),
    **dict.fromkeys(("note", "adjust"), re.compile(rf"(?i)\b{_A_HAND}\W{{1,4}}(?:bids|points) ?:")),
}


@dataclass(frozen=True)
class Line:
    number: int
    keyword: str
    value: str = ""
    subject: str = ""
    """What stands between the keyword and the colon: the "2 (Ben)" of a trick, the name that shows."""


def split_lines(text: str, *, headings: bool = True) -> tuple[list[Line], list[str]]:
    """The known lines, and a warning about any title lines above them."""
    lines: list[Line] = []
    titles: list[int] = []
    for number, raw in enumerate(text.split("\n"), 1):
        content = without_bullet(raw)
        if not content or content.startswith("#"):
            continue
        line = parse_line(number, content, may_be_a_title=headings and not lines)
        if line is None and (lines or not headings or is_near_miss(content)):
            raise FormatError(unknown_line(content), number)
        if line is None:
            if len(titles) == _MOST_HEADINGS:
                raise FormatError(
                    f"This is not a game record: it starts with over {_MOST_HEADINGS} unknown lines.", number
                )
            check_no_rules_in(content, number)
            check_alone(Line(number, "title", content))
            titles.append(number)
            continue
        if line.keyword == "format":
            check_format(line.value, number)
        lines.append(line)
    return lines, [f"Line {number} is not part of the record. It was taken for a title{NOT_KEPT}" for number in titles]


def without_bullet(raw: str) -> str:
    return _BULLETS.sub("", raw).rstrip()


def parse_line(number: int, content: str, *, may_be_a_title: bool = False) -> Line | None:
    line = _known_line(number, content)
    # "Played at the lake: Friday" heads a game.
    return None if line and may_be_a_title and line.keyword in ("played", "led", "pile") else line


def _known_line(number: int, content: str) -> Line | None:
    if found := _HAND.fullmatch(tidy(content)):
        return Line(number, "hand", found[1])
    if found := _WITHOUT_VALUE.fullmatch(tidy(content)):
        return Line(number, keyword_in(found[1]))
    if found := _WITH_SUBJECT.fullmatch(content):
        return Line(number, _KEYWORDS[keyword_in(found[1])], found[3], found[2])
    head, colon, value = content.partition(":")
    keyword = keyword_of(head)
    return Line(number, keyword, value.strip()) if colon and keyword else None


def keyword_of(head: str) -> str | None:
    """That of a line which starts like this. "Team 1" and "Us" start a line with one team's players."""
    word = keyword_in(head)
    return "team" if _ONE_TEAM.fullmatch(word) else _KEYWORDS.get(word)


def keyword_in(head: str) -> str:
    return re.sub(r"(?<=\w)[-_](?=\w)", " ", tidy(head).lower())


def check_format(value: str, line: int, newest: int = FORMAT) -> None:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", value):
        raise FormatError(f"{quoted(value)} is not a format number. This version writes format {newest}.", line)
    if int(value) > newest:
        message = f"This is format {value}, from a newer Scorekeeper; this one reads up to {newest}. Please update."
        raise FormatError(message, line)


def check_alone(line: Line) -> None:
    """Refuses free text that has swallowed another line, as happens when line breaks are lost."""
    if line.keyword in _SWALLOWED and (found := _SWALLOWED[line.keyword].search(line.value)):
        raise FormatError(f"{quoted(line.value[found.start() :])} needs a line of its own.", line.number)


def _first_word(content: str) -> str:
    found = re.match(r"\W*(\w*)", content)
    return found[1] if found else ""


def is_near_miss(content: str) -> bool:
    """Whether an unknown line was meant as part of the game. "Rules classic" was; "Date night" was not."""
    content = content[:_LONGEST_NEAR_MISS]
    word = _first_word(content)
    rest = re.sub(r"^\W*\w*\s*", "", content)
    if re.match(r"[:=]|#?\d+\s*:?$", rest) and nearest(word, _NOT_IN_A_TITLE):
        return True
    if (head := re.match(r"(\w+[ _-]\w+) *[:=]", content)) and nearest(head[1], _TWO_WORDS, cutoff=0.85):
        return True
    keyword = nearest(word, _VALUES_WITHOUT_COLON, cutoff=0.8)
    return bool(_meant_setting(content) or (keyword and re.match(_VALUES_WITHOUT_COLON[keyword], rest)))


def _meant_setting(content: str) -> str | None:
    found = re.fullmatch(r"([\w ]{1,40})[:=]\s*(\S.{0,40})", content)
    if not found:
        return None
    name = tidy(found[1]).lower().replace(" ", "_")
    if found[2].lower() in PRESETS:
        return f"Rules: {found[2]}"
    return f"Rule: {name} = {found[2]}" if name in SETTINGS else None


def unknown_line(content: str) -> str:
    word = _first_word(content).lower()
    if meant := _meant_setting(content):
        return f'{quoted(content)} is not a line Scorekeeper knows. Did you mean "{meant}"?'
    if word in ("hand", "round"):
        return f'{quoted(content)} does not start a hand. Write its number alone on the line, like "Hand 3".'
    if word in ("trick", "book") and ":" in content:
        return f'{quoted(content)} has no clear number or leader. Write it like "Trick 2 (Ben): 9H 5S KH 2H".'
    if ":" in content and (meant := nearest(content.partition(":")[0], _TWO_WORDS, cutoff=0.8)):
        return f'{quoted(content)} is not a line Scorekeeper knows. Did you mean "{meant}:"?'
    if word in _KEYWORDS and ":" not in content[: len(word) + 1]:
        return f'{quoted(content)} needs a colon after its keyword. Did you mean "{word.title()}:"?'
    hint = did_you_mean(word, _NOT_IN_A_TITLE if word in _KEYWORDS else _SPELLINGS) or " Start a comment with #."
    return f"{quoted(content)} is not a line Scorekeeper knows.{hint}"
