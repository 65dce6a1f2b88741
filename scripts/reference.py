"""Rewrites docs/settings.md from the code. Run it after changing a setting or a preset."""

from pathlib import Path

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.setting_types import OneOf, YesNo
from scorekeeper.engine.rules.settings import GROUPS, SETTINGS

PAGE = Path(__file__).parent.parent / "docs/settings.md"
_INTRODUCTION = """# Settings

Every house rule, by the name that a [record](formats.md) uses: `Rule: target = 300`. [Rules](rules.md) says how each
is scored. `python scripts/reference.py` writes this page, and a test checks it against the code.

A value outside its range is refused. So are `teams` that the players cannot form, a `board` or `blind_min` above the
tricks in a hand, a card listed twice across `top_trumps` and `removed`, and a deck too small to deal. Every other
combination is accepted, even where a setting has no effect.
"""


def settings_page() -> str:
    lines = [_INTRODUCTION, "## Presets", ""]
    lines += (f"- `{preset.name}`: {preset.summary}" for preset in PRESETS.values())
    lines += ["", "An empty cell is the same as `standard`. A game keeps its own copy of every setting.", ""]
    lines += [f"| setting | {' | '.join(PRESETS)} |", "|---" * (len(PRESETS) + 1) + "|"]
    for name, setting in SETTINGS.items():
        standard, *others = (setting.text(preset.rules) for preset in PRESETS.values())
        lines.append(f"| `{name}` | {standard} | {' | '.join('' if text == standard else text for text in others)} |")
    for heading, settings in GROUPS.items():
        lines += ["", f"## {heading}", "", "| setting | decides | values |", "|---|---|---|"]
        for setting in settings:
            kind, values = setting.type, setting.type.accepts
            if isinstance(kind, OneOf) and not isinstance(kind, YesNo):
                values = "<br>".join(f"`{value}`: {label}" for value, label in kind.choices.items())
            lines.append(f"| `{setting.name}` | {f'{setting.question} {setting.help}'.strip()} | {values} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(settings_page(), "utf-8")
