"""Splits an event record into lines, each with a known keyword."""

import re
from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.engine.typed import nearest
from scorekeeper.engine.words import quoted
from scorekeeper.formats.errors import FormatError, at_line
from scorekeeper.formats.record.lines import Line, check_format, keyword_in, without_bullet
from scorekeeper.formats.record.names import write_names
from scorekeeper.formats.record.values import as_typed, split_fields
from scorekeeper.formats.signups.lines import read_team
from scorekeeper.formats.text import is_our_own

FORMAT = 1
IN_A_GAME = "|"
"""Starts each line of a match's own record, and is its keyword."""
ABOUT = ("format", "id", "event", "date", "tables", "seeding", "time", "where", "season", "agree")
OF_RULES = ("rules", "rules name", "rule", "words")
OF_A_STAGE = ("minutes", "final target", "every")
ENTRANTS = ("team", "player")
OF_ENTRANTS = ("together", "apart", "here")
OF_A_MATCH = ("draw", "bye", "result", "absent", "kept in", "moved")
OF_PLAY = ("seeds", "losers", "swap", "closed", "waiting", "withdrawn", *OF_A_MATCH)
_KEYWORDS = {word: word for word in (*ABOUT, *OF_RULES, *OF_A_STAGE, "stage", *ENTRANTS, *OF_ENTRANTS, *OF_PLAY)}
_KEYWORDS |= {"tournament": "event", "title": "event", "withdraw": "withdrawn", "withdrawal": "withdrawn"}
_NUMBERED = re.compile(r"(stage|team|player|result) ?#?\d{1,4}")
_MOST_HEADINGS = 5


def is_an_event(text: str) -> bool:
    """A game's record may have any one of these lines as a title or a team, but never has both."""
    has_stage, has_team = (
        re.search(rf"(?im)^[^\w\n#]{{0,9}}{word}[ \t#\d]{{0,6}}:", text) for word in ("stage", "(team|player|tables)")
    )
    return bool(has_stage and has_team) and not re.search(r"(?im)^[^\w\n|#]{0,9}(bids|took|points)[ \t]*:", text)


def event_lines(text: str, warnings: list[str]) -> Iterator[Line]:
    has_begun = False
    is_exported = is_our_own(text)
    for number, raw in enumerate(as_typed(text).split("\n"), 1):
        content = without_bullet(raw)
        if not content or content.startswith("#"):
            continue
        if line := _known(number, content):
            has_begun = True
            yield _in_plain_form(line, is_exported) if line.keyword == "team" else line
        elif has_begun or len(warnings) == _MOST_HEADINGS or _meant(content):
            raise FormatError(_unknown(content), number)
        else:
            warnings.append(f"Line {number} is not part of the record, and was taken for a heading.")


def _known(number: int, content: str) -> Line | None:
    if content.startswith(IN_A_GAME):
        return Line(number, IN_A_GAME, content[1:])
    head, colon, value = content.partition(":")
    word = keyword_in(head)
    keyword = found[1] if (found := _NUMBERED.fullmatch(word)) else _KEYWORDS.get(word)
    # In a spreadsheet, the keyword and each value may have a cell of their own.
    value = value.lstrip(",;\t")
    if keyword in (*ENTRANTS, "result"):
        value = ", ".join(cell.strip(", ") for cell in value.split("\t") if cell.strip(", "))
    if keyword == "format" and colon:
        check_format(value.strip(), number, FORMAT)
    return Line(number, keyword, value.strip()) if keyword and (colon or keyword == "closed") else None


def _in_plain_form(line: Line, is_exported: bool) -> Line:
    """A Team line as NAME, PLAYER, PLAYER. One that the app wrote means only what it says."""
    with at_line(line.number):
        if is_exported and line.value == write_names(split_fields(line.value)):
            return line
        team = read_team(line.value, line.number)
    return replace(line, value=write_names([team.name, *team.players]))


def _meant(content: str) -> str | None:
    head, colon, _ = content.partition(":")
    word = head.split()[0].lower() if head.split() else ""
    return nearest(head, _KEYWORDS) if colon else word if word in ("stage", "team", "result", "rule", "rules") else None


def _unknown(content: str) -> str:
    if keyword_in(content.partition(":")[0]) == "players" or re.fullmatch(r"(?i)hand \d+", content):
        return "This looks like one game's record. A tournament's has Stage and Team lines, or a Player line each."
    meant = _meant(content)
    hint = f'Did you mean "{meant.capitalize()}:"?' if meant else "Start a comment with #."
    return f"{quoted(content)} is not a line Scorekeeper knows. {hint}"
