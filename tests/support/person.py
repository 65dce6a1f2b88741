"""Somebody who uses the app's pages, with no server or browser in between."""

import re

from flask.testing import FlaskClient
from werkzeug.test import Client

from tests.support.pages import Fields, words


class _FailingOnCrashes:
    """A crash fails the test, whatever the test goes on to look at."""

    def open(self, *args, **kwargs):
        response = super().open(*args, **kwargs)
        assert response.status_code != 500, f"{response.request.path} crashed"
        return response


class _FlaskClient(_FailingOnCrashes, FlaskClient):
    pass


class _HostClient(_FailingOnCrashes, Client):
    pass


class Person:
    """A test client that fills in hidden fields as a browser would."""

    def __init__(self, app, link=None):
        self.client = _FlaskClient(app, app.response_class, use_cookies=True)
        self.get = self.client.get
        if link:
            assert self.get(f"/join/{link}").status_code == 303

    def page(self, path, **query):
        response = self.get(path, query_string=query or None, follow_redirects=True)
        assert response.status_code == 200, words(response)
        return response

    def read(self, path, **query):
        return words(self.page(path, **query))

    def form(self, page):
        fields = Fields(self.page(page)).values
        return {name: fields[name] for name in ("csrf_token", "nonce", "version") if name in fields}

    def post(self, path, page=None, refused=None, **fields):
        """It must be accepted, unless `refused` gives the status to expect."""
        response = self.client.post(path, data={**self.form(page or path), **fields})
        assert response.status_code in ((refused,) if refused else (200, 303)), words(response)
        return response


class HostedPerson(Person):
    """At a `HostApp`. `root` starts the addresses of the group that they last made or joined."""

    def __init__(self, app, link=None, address="203.0.113.1"):
        def from_that_address(environ, start_response):
            return app({**environ, "REMOTE_ADDR": address}, start_response)

        self.client = _HostClient(from_that_address, use_cookies=True)
        self.get = self.client.get
        self.root = ""
        if link:
            self.join(link)

    def join(self, link):
        """Returns the page that it leads to."""
        self.root = re.match(r"/g/\w+", link)[0]
        return self.page(self.page(link).headers["Refresh"].partition("url=")[2])

    def new_group(self, names="Ann Ben Cal Dee", **fields):
        """Starts a game from the front page, and returns its address."""
        players = {f"player{seat}": name for seat, name in enumerate(names.split())}
        game = self.post("/games/new", **players, **fields).location
        self.root = re.match(r"/g/\w+", game)[0]
        return game

    @property
    def group_id(self):
        return self.root.removeprefix("/g/")

    def links(self, page):
        """The paths of the links that a page shows, by role."""
        return dict(re.findall(r'id="link-(\w+)">\w+://[^/]+([^<]+)', self.page(page).text))

    def group_links(self):
        return self.links(f"{self.root}/group/invite") | self.links(f"{self.root}/group/recovery")
