"""Tapping the buttons of a Settle it page, without a browser."""

import html
import re

from tests.support.pages import words

YES = "Yes, we agree"
UNSURE = "Not sure, or we don't agree"
_BUTTON = re.compile(r'(?s)<button form="picker" name="do" value="([^"]*)"(.*?)>(.*?)</button>')


def picker_fields(markup: str) -> dict[str, str]:
    form = re.findall(r'(?s)<form id="picker".*?</form>', markup)[0]
    return {name: html.unescape(value) for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', form)}


def _is_named(label: str, attributes: str, content: str) -> bool:
    if "aria-label" in attributes:
        return f'aria-label="{label}"' in attributes
    return f'aria-label="{label}"' in content or label == html.unescape(re.sub(r"<[^>]+>", "", content)).strip()


def tap(person, page, label):
    """The page after a tap on its first button with that label, or with that name for a screen reader."""
    for do, attributes, text in _BUTTON.findall(page.text):
        if _is_named(label, attributes, text):
            return person.page(page.request.path, **picker_fields(page.text), do=html.unescape(do))
    raise AssertionError(f"There is no {label} on: {words(page)}")


def reloaded(person, page):
    """With scripts on, the address has the page's fields and no taps."""
    return person.page(page.request.path, **picker_fields(page.text))


def confirmed(person, path, **query):
    """The page once the table has said yes to everything that a renege rests on."""
    page = person.page(path, **query)
    while f">{YES}<" in page.text:
        page = tap(person, page, YES)
    return page
