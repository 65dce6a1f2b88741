"""Whole sets of rules as the texts that records, forms and the store hold."""

from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.engine.errors import RuleError
from scorekeeper.engine.typed import did_you_mean, tidy
from scorekeeper.engine.words import quoted

from .settings import SETTINGS, Rules, Setting


def setting_named(name: str) -> Setting:
    key = tidy(name).lower().replace(" ", "_").replace("-", "_")
    if key not in SETTINGS:
        hint = did_you_mean(key, SETTINGS) or " It may come from a newer Scorekeeper."
        raise RuleError(f"There is no setting called {quoted(name)}.{hint}")
    return SETTINGS[key]


def with_settings(rules: Rules, texts: Mapping[str, str]) -> Rules:
    """Returns the rules with some settings changed, as in `{"target": "300"}`."""
    return replace(rules, **{name: SETTINGS[name].read(text) for name, text in texts.items()})


def setting_texts(rules: Rules) -> dict[str, str]:
    return {name: setting.text(rules) for name, setting in SETTINGS.items()}


def differences(rules: Rules, base: Rules) -> dict[str, str]:
    """Returns the text of each setting in which `rules` differ from `base`."""
    changed = (name for name in SETTINGS if getattr(rules, name) != getattr(base, name))
    return {name: SETTINGS[name].text(rules) for name in changed}
