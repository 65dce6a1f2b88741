"""An earlier commit's server, to time a tap against in the same run."""

import io
import json
import subprocess
import sys
import tarfile
from pathlib import Path

from tests.support import ROOT
from tests.support.serving import Server
from tests.support.visitor import ENDLESS, Visitor, nth_tap

COMMIT = "bcf2a5d"
_NO_LONGER_INSTALLED = ("waitress", "charset-normalizer")


def earlier_server(folder: Path) -> Server:
    """Needs the repository's history, and pip. Run from `folder`, Python finds that commit and its libraries first."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder)
    install = ["install", "--quiet", "--disable-pip-version-check", "--target", ".", "--constraint", "constraints.txt"]
    subprocess.run([sys.executable, "-m", "pip", *install, *_NO_LONGER_INSTALLED], cwd=folder, check=True)
    return Server(folder / "data", "--lan", cwd=folder)


def earlier_game(visitor: Visitor, hands: int) -> str:
    """Returns the path of a new game after that many hands. Today's server would refuse taps in this form."""
    game = visitor.new_game(**ENDLESS)
    taps = [nth_tap(index) for index in range(5 * hands)]
    reply = visitor.post(f"{game}/taps", version=1, taps=json.dumps(taps), parts=1)
    if reply.status != 200 or len(reply.json["screen"]["rows"]) != hands:
        raise RuntimeError(f"{COMMIT} did not take the hands: {reply.text[:200]}")
    return game
