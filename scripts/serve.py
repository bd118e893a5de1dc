"""python -m scripts.serve [--port N]: installs what is needed, and previews the site."""

import sys

from scripts.environment import install, run

if __name__ == "__main__":
    install()
    sys.exit(run("rulekeeper", "serve", *sys.argv[1:]))
