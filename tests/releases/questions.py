"""Everything that a program could ask of a release, through its commands and addresses alone.

The same questions go to the release, once, and to this checkout in every test run.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

from tests.support import FIXTURES, ROOT
from tests.support.forked import ForkedServer, run_forked
from tests.support.serving import SCOREKEEPER, Server
from tests.support.visitor import Visitor

RELEASES = FIXTURES / "releases"
_HAND = "AS KS 3S AH 2H 5H 7C 8C 2C 3D 4D 9D 6D"
_ROUTES = """
import flask, gc, json, sys, scorekeeper.server.server
def routes(server):
    (app,) = (found for found in gc.get_objects() if type(found) is flask.Flask)
    rules = app.url_map.iter_rules()
    print(json.dumps({f"{method} {rule.rule}": True for rule in rules for method in rule.methods & {"GET", "POST"}}))
scorekeeper.server.server.Server.run = routes
from scorekeeper.cli import main
main()
"""
_PYTHON = """
import json, sys, scorekeeper
from scorekeeper import FormatError, ScorekeeperError, check, score
data = open(sys.argv[1], "rb").read()
try:
    score(data="Players: A, B, C, D\\nHand 1\\nBids: 7 6\\nTook: 7 7")
except FormatError as error:
    refusal = {"line": error.line, "is_ours": isinstance(error, ScorekeeperError)}
print(json.dumps({"score": score(data), "check": check(data.decode()), "refusal": refusal}))
"""


class Installation:
    """A checkout, working on a copy of what a release stored."""

    def __init__(self, checkout, stored, scratch):
        self.checkout, self.folder = checkout, shutil.copytree(stored, scratch / "copy")
        self.data = self.folder / "data"

    def run(self, *arguments, stdin=b"", program=SCOREKEEPER):
        environment = {"PYTHONPATH": str(self.checkout), "SCOREKEEPER_DATA": str(self.data), "PYTHONUTF8": "1"}
        words = [str(argument) for argument in arguments]
        if self.checkout == ROOT and program == SCOREKEEPER:
            return run_forked(words, stdin.decode(), self.folder, os.environ | environment)
        options = {"capture_output": True, "encoding": "utf-8", "cwd": self.folder, "env": os.environ | environment}
        return subprocess.run([*program, *words], input=stdin.decode(), **options)

    def json(self, *arguments, **options):
        done = self.run(*arguments, **options)
        assert "Traceback" not in done.stderr, done.stderr
        lines = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
        return {"exit": done.returncode, "lines": lines}

    def files(self, pattern):
        return sorted(path.relative_to(self.folder).as_posix() for path in self.folder.glob(pattern))

    def serve(self):
        if self.checkout == ROOT:
            return ForkedServer(self.data, "--lan")
        return Server(self.data, "--lan", cwd=self.checkout)


def commands(app):
    options = {}
    for name in ("serve", "score", "check", "pdf", "import", "export", "backup", "restore", "suggest"):
        described = app.run(name, "--help").stdout
        options[name] = dict.fromkeys(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", described), True)
    printed = app.run("pdf", "files/lake.spades", "-o", "card.pdf", "--paper", "a4")
    return {
        "options": options,
        "pdf": [printed.returncode, (app.folder / "card.pdf").read_bytes()[:4].decode()],
        "stdin": app.json("score", "-", "--json", stdin=(app.folder / "files/lake.csv").read_bytes()),
        "suggest": app.json("suggest", *_HAND.split(), "--rules", "classic", "--json"),
        "suggest refused": app.json("suggest", "-", "--json", stdin=b"AS KS"),
        "bad input": app.json("score", "typed/bad.spades", "typed/paper.csv", "--json"),
    }


def files(app):
    names = app.files("files/*")
    return {command: app.json(command, *names, "--json") for command in ("score", "check")}


def python(app):
    return app.json("files/lake.spades", program=(sys.executable, "-c", _PYTHON))


def importing(app):
    """The binned game's files come last, as importing them takes it out of the bin."""
    names = sorted(app.files("files/*"), key=lambda name: "binned" in name)
    return app.json("import", "typed/lake.spades", *names, "--json")


def backup_and_export(app):
    steps = (
        ("backup", "-o", "all.db"),
        ("restore", "all.db", "--data", "elsewhere"),
        ("export", "--data", "elsewhere", "-o", "out"),
    )
    exits = [app.run(*step).returncode for step in steps]
    return {"exits": exits, "names": app.files("out/*"), "scores": app.json("score", *app.files("out/*"), "--json")}


def routes(app):
    return app.json("--no-browser", "--port", "0", program=(sys.executable, "-c", _ROUTES))


def links(app):
    """Where each link leads, and the answer of every public address to whoever came in by it."""
    known = json.loads((app.folder / "addresses.json").read_text("utf-8"))
    public = ("", "/version", "/record.spades", "/scores.csv", "/details")
    paths = ["/", "/games/new", *(game + page for game in known["games"].values() for page in public)]
    with app.serve() as server:
        visitors = {name: Visitor(server.port, link) for name, link in known["links"].items()}
        return {
            name: {"leads to": urlsplit(visitor.landed).path, **{path: visitor.get(path).status for path in paths}}
            for name, visitor in visitors.items()
        }


def stored_games(app):
    known, found = json.loads((app.folder / "addresses.json").read_text("utf-8")), {}
    with app.serve() as server:
        host = Visitor(server.port, known["links"]["host"])
        host.post(f"{known['games']['binned']}/restore")
        found["saved rules"] = _scored(app, host, host.new_game(rules="Lake rules"), "record.spades")["rules"]
        for name, game in known["games"].items():
            found[name] = {
                "version": host.get(f"{game}/version").json["version"],
                "history": re.findall(r"<li>(.*) <small><time datetime=\"(.*?)\"", host.get(f"{game}/history").text),
                "record": _scored(app, host, game, "record.spades"),
                "sheet": _scored(app, host, game, "scores.csv"),
            }
        lake = known["games"]["lake"]
        found["scorecard"] = host.get(f"{lake}/scorecard.pdf?paper=a4").body[:4].decode()
        found["statistics"] = re.findall(r"<small>(\d+ of \d+|over \d+)", host.get("/players/statistics?name=ann").text)
        for name, key in (("undone", "redo"), ("lake", "undo")):
            host.post(f"{known['games'][name]}/tap", key=key, version=found[name]["version"])
            found[f"after {key}"] = _scored(app, host, known["games"][name], "record.spades")
    return json.loads(json.dumps(found))


def _scored(app, visitor, game, download):
    file = visitor.get(f"{game}/{download}").body
    lines = [line for line in file.decode("utf-8-sig").splitlines() if not line.startswith("Format")]
    return {
        "rules": dict(re.findall(r"Rule: (\w+) = (.*)", "\n".join(lines))),
        "lines": dict.fromkeys((line for line in lines if line and "Rule: " not in line), True),
        "score": app.json("score", "-", "--json", stdin=file),
    }


QUESTIONS = {
    ask.__name__: ask for ask in (commands, files, python, importing, backup_and_export, routes, links, stored_games)
}
