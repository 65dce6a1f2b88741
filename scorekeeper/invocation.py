"""Commands to name in messages, spelt so that they work however this program was started."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path


def command_line(*arguments: object) -> str:
    """The start script puts nothing on the path, so `scorekeeper` is named only to somebody who has typed it."""
    started = Path(sys.argv[0])
    on_path = shutil.which("scorekeeper")
    was_typed = started.stem == "scorekeeper" and on_path and Path(on_path).parent == started.parent
    words = [*(["scorekeeper"] if was_typed else [sys.executable, "-m", "scorekeeper"]), *map(str, arguments)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
