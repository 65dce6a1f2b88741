import ast
from collections import defaultdict

from tests.support import ROOT


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for path in (ROOT / "scorekeeper").rglob("*.py"):
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef):
                places[node.name].append(path.relative_to(ROOT).as_posix())
    assert "Game" in places
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
