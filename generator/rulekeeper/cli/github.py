"""Problems and changes as GitHub Actions shows them."""

import os
from collections.abc import Iterable, Sequence
from textwrap import indent

from rulekeeper.problems import Problem, as_text

_TEXT = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _TEXT | str.maketrans({":": "%3A", ",": "%2C"})
_MOST_SUMMARY_BYTES = 1_000_000  # GitHub drops the whole of a summary that is over 1 MiB
_MOST_CHANGES = 100


def annotation(problem: Problem) -> str:
    place = f"file={problem.file.translate(_PROPERTY)},line={problem.line},title={problem.code}"
    text = f"{problem.message}\nhint: {problem.hint}".translate(_TEXT)
    return f"::{problem.severity} {place}::{text}\n"


def add_to_job_summary(problems: Sequence[Problem], changes: Iterable[str]) -> None:
    """Lists all the problems, as GitHub shows only ten annotations, and then the changes, which are HTML.

    Does nothing outside a workflow.
    """
    if file := os.environ.get("GITHUB_STEP_SUMMARY"):
        most = len(problems)
        while len(summary := _summary(problems, most) if problems else b"") > _MOST_SUMMARY_BYTES and most:
            most //= 2
        with open(file, "ab") as stream:
            stream.write(summary + _changes(changes, _MOST_SUMMARY_BYTES - len(summary)))


def _changes(blocks: Iterable[str], room: int) -> bytes:
    shown = b""
    for number, block in enumerate(blocks):
        more = f"\n{block}\n".encode(errors="replace")
        if number == _MOST_CHANGES or len(shown) + len(more) > room:
            shown += b"\nMore rules change than can be shown here.\n"
            break
        shown += more
    return shown and b"\n## The rules as played, before and after\n" + shown


def _summary(problems: Sequence[Problem], most_of_a_kind: int) -> bytes:
    """Writes the problems as an indented code block, which no text inside it can close."""
    return f"## Problems\n\n{indent(as_text(problems, most_of_a_kind), '    ')}\n".encode(errors="replace")
