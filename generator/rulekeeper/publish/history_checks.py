"""Checks that the history which posted links depend on is kept."""

import re
from collections.abc import Container
from contextlib import suppress

from msgspec.structs import replace

from rulekeeper.problems import Problem
from rulekeeper.project import HISTORY, RULES, Project

_FOLDER = f"{RULES}/{HISTORY}"
_WORKFLOW = ".github/workflows/publish.yml"
_BUILDS_WITHOUT_RECORDING = re.compile(r"run: rulekeeper build( --strict)? *$", re.MULTILINE)

HISTORY_MISSING = Problem(
    "error",
    "history-missing",
    _FOLDER,
    1,
    "the history is gone, so links posted to the last site would break",
    f"restore it from a backup, or with: git restore {_FOLDER}; "
    "to start afresh on purpose, run: rulekeeper build --new-history",
)
NOT_RECORDED = Problem(
    "error",
    "not-recorded",
    _FOLDER,
    1,
    "the rules have changed since they were last recorded",
    f"run rulekeeper build --record, and commit the new file in {_FOLDER}",
)


def has_history(project: Project) -> bool:
    return any(project.history.glob("*.json"))


def lost_seasons(unstored: list[str], last_site: Container[str]) -> list[Problem]:
    """Reports the seasons whose files have gone.

    A season that the last site showed must not be frozen again, with today's rules at its address.
    """
    message = "the season at {} is no longer stored, so links posted to it would show other words"
    return [
        replace(HISTORY_MISSING, message=message.format(address))
        for address in unstored
        if f"{address}rules.json" in last_site
    ]


def workflow_problems(project: Project) -> list[Problem]:
    """Warns of a workflow that relies on a plain build to record, as the first release's did."""
    with suppress(OSError):
        text = (project.root / _WORKFLOW).read_text("utf-8", "replace")
        if "git add rules_src" in text and (found := _BUILDS_WITHOUT_RECORDING.search(text)):
            line = text.count("\n", 0, found.start()) + 1
            message = "this publishes the rules without recording them"
            return [Problem("warning", "old-workflow", _WORKFLOW, line, message, "add --record to this line")]
    return []
