"""Rewrites docs/settings.md from the code. Run it after changing a setting or a preset."""

from pathlib import Path

from scorekeeper.engine.rules.known_rules import KNOWN_RULES
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.setting_texts import differences
from scorekeeper.engine.rules.setting_types import Number, OneOf, YesNo
from scorekeeper.engine.rules.settings import GROUPS, Rules, Setting
from scorekeeper.engine.typed import LARGEST_NUMBER

PAGE = Path(__file__).parent.parent / "docs/settings.md"
_INTRODUCTION = f"""# Settings

Every house rule, by the name that a [record](formats.md) uses: `Rule: target = 300`. [Rules](rules.md) says how each
is scored. `python scripts/reference.py` writes this page.

Numbers are whole, and none goes beyond ±{LARGEST_NUMBER:,}. A value outside its range is refused. So are
`teams` that the players cannot form, a `board`, `blind_min` or `first_hand_minimum` above the tricks in a hand, a card
listed twice across `top_trumps` and `removed`, and a deck too small to deal. Every other combination is accepted,
though a `bid_rule` [overrules a few settings](rules.md#suicide-whiz-and-mirrors).

## Presets

`standard` has every default below. A game keeps its own copy of every setting.

| preset | differs by |
|---|---|"""


def settings_page() -> str:
    lines = [_INTRODUCTION]
    for preset in PRESETS.values():
        if changed := differences(preset.rules, Rules()):
            settings = ", ".join(f"`{name}={text}`" for name, text in changed.items())
            lines.append(f"| `{preset.name}` | {settings} |")
    lines += ["", "## Rules by name", "", "| switch in the editor | also found as | sets |", "|---|---|---|"]
    for rule in KNOWN_RULES:
        settings = ", ".join(f"`{name}={text}`" for name, text in rule.on.items())
        lines.append(f"| {rule.name} | {', '.join(rule.also_called)} | {settings} |")
    for heading, group in GROUPS.items():
        lines += ["", f"## {heading}", "", "| setting | default | decides | values |", "|---|---|---|---|"]
        for setting in group:
            lines.append(f"| `{setting.name}` | {setting.text(Rules())} | {setting.question} | {_values(setting)} |")
    return "\n".join(lines) + "\n"


def _values(setting: Setting) -> str:
    kind = setting.type
    if isinstance(kind, OneOf) and not isinstance(kind, YesNo):
        return "<br>".join(f"`{value}`: {label}" for value, label in kind.choices.items())
    if not isinstance(kind, Number):
        return kind.accepts
    if kind.least > -LARGEST_NUMBER:
        numbers = f"{kind.least} up" if kind.most == LARGEST_NUMBER else f"{kind.least} to {kind.most}"
    else:
        numbers = "any number" if kind.most == LARGEST_NUMBER else f"{kind.most} down"
    return f"{numbers}, or off" if kind.may_be_off else numbers


if __name__ == "__main__":
    PAGE.write_text(settings_page(), "utf-8")
