"""python -m scripts.test [pytest's arguments]: installs what is needed, and runs the tests."""

import sys

from scripts.chromium import ensure_chromium
from scripts.environment import PYTHON, install, run

if __name__ == "__main__":
    install("test")
    ensure_chromium(PYTHON)
    sys.exit(run("pytest", "-q", "-n", "auto", "--maxprocesses", "4", *sys.argv[1:]))
