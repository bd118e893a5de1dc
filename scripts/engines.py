"""python -m scripts.engines [pytest's arguments]: does the player's journey in real WebKit and Firefox.

It needs Debian 12 or later and micromamba, and installs the browsers and their drivers if they are missing.
"""

import os
import shutil
import subprocess
import sys

from scripts.environment import PYTHON, ROOT, install

# A command, and the Debian package that has it.
_PACKAGES = {
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb",
    "xauth": "xauth",
    "dbus-launch": "dbus-x11",
}
_GECKODRIVER = ROOT / ".venv/geckodriver"  # Debian has no package of it


def install_browsers() -> None:
    if missing := [package for command, package in _PACKAGES.items() if not shutil.which(command)]:
        as_root = [] if os.geteuid() == 0 else ["sudo"]
        apt = [
            *as_root,
            "env",
            "DEBIAN_FRONTEND=noninteractive",
            "apt-get",
            "-qq",
            "-o",
            "Acquire::Retries=3",
        ]
        subprocess.run([*apt, "update"], check=False)  # one source that is down need not stop the rest
        subprocess.run(
            [*apt, "install", "-y", "--no-install-recommends", *missing],
            check=True,
            stdout=subprocess.DEVNULL,
        )
    os.environ["PATH"] += f"{os.pathsep}{_GECKODRIVER / 'bin'}"
    if not shutil.which("geckodriver"):
        if not shutil.which("micromamba"):
            sys.exit("Install geckodriver, or micromamba with which to fetch it.")
        create = [
            "micromamba",
            "create",
            "-y",
            "-q",
            "-p",
            str(_GECKODRIVER),
            "-c",
            "conda-forge",
            "geckodriver",
        ]
        subprocess.run(create, check=True)


if __name__ == "__main__":
    install("test", "browsers")
    install_browsers()
    screen = ["xvfb-run", "-a", "dbus-run-session", "--"]  # WebKit cannot run without one
    tests = [str(PYTHON), "-m", "pytest", "-q", "tests/engines/journey.py", *sys.argv[1:]]
    sys.exit(subprocess.call([*screen, *tests], cwd=ROOT))
