"""Reading a page as its user would, whatever the order of its attributes."""

import html
import re
from html.parser import HTMLParser

_FIELD_TAG = re.compile(r"""<(?:input|select|option)\b(?:[^>"]|"[^"]*")*>""")


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


class Fields(HTMLParser):
    """What each input and list on a page holds, and what each list offers."""

    def __init__(self, response):
        super().__init__()
        self.values, self.options = {}, {}
        # The parser is slow, and these tags are a small part of a page.
        self.feed("".join(_FIELD_TAG.findall(response.text)))

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "select":
            self._list = given["name"]
            self.options[self._list] = []
        elif tag == "option" and self.options:
            self.options[self._list].append(given["value"])
            if "selected" in given:
                self.values[self._list] = given["value"]
        elif (
            tag == "input"
            and "name" in given
            and (given.get("type") not in ("radio", "checkbox") or "checked" in given)
        ):
            self.values[given["name"]] = given.get("value", "on")

    def of(self, *names):
        return [self.values.get(name) for name in names]
