"""python -m scripts.pins: copies the tested versions of what Rulekeeper needs into the starter."""

import tomllib
from collections.abc import Iterable
from importlib.metadata import PackageNotFoundError, requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts.environment import ROOT

STARTER_PINS = ROOT / "generator/rulekeeper/starter/.github/requirements.txt"
_NOTE = "# What the Publish workflow installs: the versions that Rulekeeper was tested with, and itself.\n"


def pins() -> str:
    """The lines of constraints.txt that an installation without extras uses, on any platform."""
    needed: set[str] = set()
    _add(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"], needed)
    lines = [
        line for line in (ROOT / "constraints.txt").read_text("utf-8").splitlines() if line[:1].isalnum()
    ]
    return _NOTE + "".join(
        f"{line}\n" for line in lines if canonicalize_name(Requirement(line).name) in needed
    )


def _add(requirements: Iterable[str], needed: set[str]) -> None:
    for requirement in map(Requirement, requirements):
        name = canonicalize_name(requirement.name)
        if name not in needed and "extra" not in str(requirement.marker):
            needed.add(name)
            try:
                _add(requires(name) or (), needed)
            except PackageNotFoundError:  # it is for another platform
                continue


if __name__ == "__main__":
    STARTER_PINS.write_text(pins(), "utf-8")
