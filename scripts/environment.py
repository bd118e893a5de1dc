"""The checkout's own virtual environment, made on first use. Needs nothing but Python."""

import os
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_VENV = ROOT / ".venv"
PYTHON = _VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(*extras: str) -> None:
    """Does nothing if the same was installed before."""
    if sys.hexversion < 0x030B0000:
        sys.exit("Rulekeeper needs Python 3.11 or later.")
    requirement = f".[{','.join(extras)}]" if extras else "."
    pins = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    done = _VENV / f"installed-{sha256(pins + requirement.encode()).hexdigest()[:12]}"
    if done.exists():
        return
    print(f"Installing Rulekeeper into {_VENV} ...", flush=True)
    if not PYTHON.exists():
        venv.create(_VENV, symlinks=os.name != "nt")
    # An environment that uv made has no pip.
    for step in (["ensurepip"], ["pip", "install", "--quiet", "-c", "constraints.txt", "-e", requirement]):
        if subprocess.call([PYTHON, "-m", *step], cwd=ROOT, stdout=subprocess.DEVNULL):
            sys.exit("The installation failed: see the messages above.")
    done.touch()


def run(module: str, *arguments: str) -> int:
    """Becomes that module where the system allows it, so that a signal meant for us ends it."""
    if os.name == "posix":
        os.chdir(ROOT)
        sys.stdout.flush()
        os.execv(PYTHON, [str(PYTHON), "-m", module, *arguments])
    try:
        return subprocess.call([PYTHON, "-m", module, *arguments], cwd=ROOT)
    except KeyboardInterrupt:
        return 130
