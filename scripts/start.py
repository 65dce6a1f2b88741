"""Sets Scorekeeper up if need be, then runs it. Arguments go to the `scorekeeper` command."""

import sys

import bootstrap

if __name__ == "__main__":
    bootstrap.install_python_packages()
    if sys.argv[1:2] == ["pocket"]:
        bootstrap.ensure_node()
    elif not bootstrap.ensure_pango():
        print("Until then, scorecards open as pages for the browser to print.")
    bootstrap.hand_over("-m", "scorekeeper", *sys.argv[1:])
