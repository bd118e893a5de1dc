"""Finds a Chromium or Chrome for the browser tests, or installs one."""

import os
import shutil
import subprocess
from pathlib import Path

_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
)


def installed_chromium() -> str | None:
    """None leaves Playwright to use the one that it downloaded."""
    candidates = (os.environ.get("CHROMIUM", ""), *_COMMANDS, *map(os.path.expandvars, _PLACES))
    return next((found for name in candidates if name and (found := shutil.which(name))), None)


def ensure_chromium(python: Path) -> None:
    if installed_chromium():
        return
    # As root, this is a container or CI, where a downloaded browser would lack its system libraries.
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=False)
    if not installed_chromium():
        subprocess.run([python, "-m", "playwright", "install", "--only-shell", "chromium"], check=True)
