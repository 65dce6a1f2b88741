import html
import re

import pytest

from tests.support.pages import Fields
from tests.support.practicing import keep


class Learner:
    """Somebody at a practice table, who knows only what its page says."""

    def __init__(self, person, kind):
        self.person, self.path = person, f"/practice/{kind}/table"
        self.page = person.page(self.path)

    def do(self, action, status=200, **fields):
        form = {name: Fields(self.page).values[name] for name in ("csrf_token", "version")}
        self.page = self.person.client.post(self.path, data={**form, "do": action, **fields})
        assert self.page.status_code == status
        return self.page

    def offered(self, prefix=""):
        buttons = re.findall(r'<button form="move" name="do" value="([^"]*)"([^>]*)>', self.page.text)
        usable = (html.unescape(value) for value, rest in buttons if not re.search("disabled|barred", rest))
        return [value for value in usable if value.startswith(prefix)]

    def move(self):
        ways = ["step"] if "data-waiting" in self.page.text else self.offered(("look", "bid:3", "card:"))
        return self.do(ways[0]) if ways else None

    def finish(self):
        while self.move():
            pass
        return self.page


@pytest.fixture
def resume(host, store):
    def at(practice):
        keep(store, "quick", practice)
        return Learner(host, "quick")

    return at


@pytest.fixture
def sit():
    def at(person, kind="quick", **fields):
        path = f"/practice/{'journey/' + fields.pop('name') if kind == 'lesson' else kind}"
        chosen = {"opponents": "easy", "partner": "hard", "rules": "standard", "length": "hand"} | fields
        person.post(path, "/practice", **(chosen if kind == "quick" else {}))
        return Learner(person, kind)

    return at
