import doctest
import re

import scorekeeper
from scorekeeper.cli import commands
from scripts.reference import PAGE, settings_page
from tests.support import ROOT

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def test_the_settings_reference_matches_the_code():
    assert PAGE.read_text("utf-8") == settings_page(), "run scripts/reference.py"


def test_the_readme_example_runs():
    result = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted) == (0, 2)


def test_the_format_examples_score():
    examples = re.findall(r"(?s)```\n(.*?)```", (ROOT / "docs/formats.md").read_text("utf-8"))
    assert [scorekeeper.score(example)["totals"] for example in examples] == [[212, 20], [141, 80]]


def test_every_command_option_and_python_name_is_listed():
    text = (ROOT / "docs/interfaces.md").read_text("utf-8")
    for name, command in commands.commands.items():
        (usage,) = re.findall(rf"(?m)^\| `{name} [^`]*`", text)
        assert all(option.opts[0] in usage for option in command.params if option.opts[0].startswith("-")), name
    assert all(f"`{name}" in text for name in scorekeeper.__all__)


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []
