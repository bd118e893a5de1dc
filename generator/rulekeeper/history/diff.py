"""Which words differ between two wordings."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal

from msgspec import Struct

from rulekeeper.model.history import Entry

# `4+`, `-1` and `24"` are single words. Scripts that have no spaces are compared by the character.
_WORD = re.compile(
    r"[ \t]*(?:[\u0e00-\u0eff\u2e80-\u9fff]|[+-]?[^\W\u0e00-\u0eff\u2e80-\u9fff]+[+\"%]?|[^ \t])"
)
_MAX_PAIRS = 250_000  # difflib is quadratic at worst; past this, a passage is shown as replaced whole
_CONTEXT = 20  # unchanged words kept on each side of a change


class Run(Struct, frozen=True, gc=False):
    kind: Literal["same", "del", "ins"]
    text: str  # a line break ends a clause


class Passage(Struct, frozen=True):
    runs: tuple[Run, ...]
    clauses: Sequence[int] = ()  # the numbers of the old clauses that it covers


def changed_passages(old: Entry, new: Entry) -> list[Passage]:
    """The clauses that differ. Where none does, the lines of the source that do, such as a calculator's."""
    if old.clauses == new.clauses:
        return [Passage(passage.runs) for passage in _passages(_source_lines(old), _source_lines(new))]
    return list(_passages(old.clauses, new.clauses))


def _passages(old: Sequence[str], new: Sequence[str]) -> Iterator[Passage]:
    first = 1
    for same, gone, come in _compare(old, new):
        numbers = range(first, first + len(gone))
        first = numbers.stop
        if same:
            continue
        if len(gone) == len(come):
            for number, before, after in zip(numbers, gone, come, strict=True):
                yield Passage(_runs(before, after), (number,))
        else:
            yield Passage(_runs("\n".join(gone), "\n".join(come)), numbers)


def _source_lines(entry: Entry) -> tuple[str, ...]:
    return tuple(" ".join(words) for line in entry.wording.splitlines() if (words := line.split()))


def _runs(before: str, after: str) -> tuple[Run, ...]:
    runs: list[Run] = []
    parts = list(_compare(_WORD.findall(before), _WORD.findall(after)))
    for number, (same, gone, come) in enumerate(parts):
        if same:
            head, tail = _CONTEXT * (number > 0), _CONTEXT * (number < len(parts) - 1)
            if len(gone) > head + tail + _CONTEXT:
                gone = [*gone[:head], " …", *gone[len(gone) - tail :]]
            runs.append(Run("same", "".join(gone)))
        else:
            runs += (run for run in (Run("del", "".join(gone)), Run("ins", "".join(come))) if run.text)
    return tuple(runs)


def _compare(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[bool, Sequence[str], Sequence[str]]]:
    """Stretches of both sequences in turn, each with whether the two are the same there."""
    start = _common_length(old, new)
    end = _common_length(old[start:][::-1], new[start:][::-1])
    gone, come = old[start : len(old) - end], new[start : len(new) - end]
    if start:
        yield True, old[:start], new[:start]
    if len(gone) * len(come) > _MAX_PAIRS:
        yield False, gone, come
    else:
        for tag, i, j, k, m in SequenceMatcher(None, gone, come).get_opcodes():
            yield tag == "equal", gone[i:j], come[k:m]
    if end:
        yield True, old[-end:], new[-end:]


def _common_length(old: Sequence[str], new: Sequence[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))
