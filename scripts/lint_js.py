"""Runs ESLint, installing it and Node.js if need be. Only this check needs them."""

import shutil
import sys

from bootstrap import install_system_packages, succeeds

NODE = {"apt-get": "nodejs npm", "dnf": "nodejs npm", "pacman": "nodejs npm", "brew": "node"}

if __name__ == "__main__":
    if not (shutil.which("npm") or install_system_packages("Node.js", NODE, "Get it from nodejs.org.")):
        sys.exit("Linting the JavaScript needs Node.js.")
    npm = shutil.which("npm")
    sys.exit(0 if succeeds(npm, "ci", "--no-audit", "--no-fund") and succeeds(npm, "run", "lint") else 1)
