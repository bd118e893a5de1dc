"""A rule's standing, as typed in its details or in front matter."""

from rulekeeper.model.status import STATUSES, Status
from rulekeeper.problems import Report, did_you_mean

_CHOICES = f"use one of: {', '.join(STATUSES)}"


def read_status(typed: str, line: int, report: Report, *, surely_ours: bool = False) -> Status | None:
    """Reads a status.

    Other tools and plain prose use the word "status" too, so only a likely slip is an error.
    """
    word = typed.strip(" .").lower().removesuffix(" rule").removesuffix(" rules")
    for status in STATUSES:
        if word == status:
            return status
    hint = did_you_mean(word, STATUSES, _CHOICES)
    say = report.error if surely_ours or hint != _CHOICES else report.warn
    say("unknown-status", line, f'"{typed}" is not a status', hint)
    return None
