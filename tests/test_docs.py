import doctest
import re
import shutil
import subprocess
import textwrap

import scorekeeper
from scorekeeper.cli import commands
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.formats.tournament.view import event_view
from scripts.reference import PAGE, settings_page
from tests.support import ROOT
from tests.support.records import record
from tests.support.serving import SCOREKEEPER

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def test_the_settings_reference_matches_the_code():
    assert PAGE.read_text("utf-8") == settings_page(), "run scripts/reference.py"


def test_the_readme_example_runs():
    result = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted) == (0, 2)


def test_the_format_examples_score():
    examples = re.findall(r"(?s)```\n(.*?)```", (ROOT / "docs/formats.md").read_text("utf-8"))
    assert [scorekeeper.score(example)["totals"] for example in examples] == [[212, 20], [141, 80]]


def test_the_event_example_has_a_second_round_to_play():
    (example,) = re.findall(r"(?s)```\n(.*?)```", (ROOT / "docs/event-record.md").read_text("utf-8"))
    assert event_view(read_event(example).under_way)["next"] == [["Aces", "Kings"]]


def test_every_command_option_and_python_name_is_listed():
    text = (ROOT / "docs/interfaces.md").read_text("utf-8")
    for name, command in commands.commands.items():
        (usage,) = re.findall(rf"(?m)^\| `{name} [^`]*`", text)
        assert all(option.opts[0] in usage for option in command.params if option.opts[0].startswith("-")), name
    assert all(f"`{name}" in text for name in scorekeeper.__all__)


def test_the_recipe_for_a_rule_is_read_stored_and_written_from_its_declaration_alone(tmp_path):
    (declaration,) = re.findall(r"(?s)```python\n(.*?) *```", (ROOT / "docs/developing.md").read_text("utf-8"))
    settings = shutil.copytree(ROOT / "scorekeeper", tmp_path / "scorekeeper") / "engine/rules/settings.py"
    field = textwrap.indent(textwrap.dedent(declaration), "    ")
    settings.write_text(settings.read_text("utf-8").replace("    set_scoring:", f"{field}    set_scoring:"), "utf-8")
    (tmp_path / "game.spades").write_text(record("7 6/7 6", exact_bonus=25))
    for step in (("import", "game.spades"), ("export", "-o", "out")):
        subprocess.run([*SCOREKEEPER, *step, "--data", "data"], cwd=tmp_path, check=True)
    (exported,) = (tmp_path / "out").iterdir()
    assert "Rule: exact_bonus = 25" in exported.read_text("utf-8")


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []
