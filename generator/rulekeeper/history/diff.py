"""Which words differ between two wordings."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal

from msgspec import Struct

from rulekeeper.model.clause import Clause

_LETTER = r"[^\W\u0e00-\u0eff\u2e80-\u9fff]"
# `4+`, `-1`, `1-3`, `1.5` and `24"` are single words. Scripts with no spaces go by the character.
# It is slow to compile, and a first build has no use for it.
_WORD = rf"[ \t]*(?:[\u0e00-\u0eff\u2e80-\u9fff]|[+-]?{_LETTER}+(?:(?<=\d)[-–+.,/]{_LETTER}+)*[+\"%]?|[^ \t])"
_MAX_PAIRS = 250_000  # difflib is quadratic at worst; past this, a passage is shown as replaced whole
_CONTEXT = 20  # unchanged words kept on each side of a change


class Run(Struct, frozen=True, gc=False):
    kind: Literal["same", "del", "ins"]
    text: str  # a line break ends a clause


class DiffPassage(Struct, frozen=True):
    runs: tuple[Run, ...]
    clauses: Sequence[str] = ()  # the numbers of the old clauses that it covers


def changed_clauses(old: Sequence[Clause], new: Sequence[Clause]) -> list[DiffPassage]:
    """Returns the differences between the words in force, a table's headings among them."""
    old, new = ([clause for clause in clauses if clause.text] for clauses in (old, new))
    passages: list[DiffPassage] = []
    headings: dict[tuple[tuple[str, ...], tuple[str, ...]], list[str]] = {}
    for same, gone, come in _stretches([c.text for c in old], [c.text for c in new]):
        before, after = old[gone], new[come]
        if len(before) != len(after):
            texts = ("\n".join(map(readable, clauses)) for clauses in (before, after))
            passages.append(DiffPassage(changed_words(*texts), [clause.number for clause in before]))
            continue
        for was, now in zip(before, after, strict=True):
            if was.headings and now.headings and was.headings != now.headings:
                headings.setdefault((was.headings, now.headings), []).append(was.number)
            if not same:
                passages.append(DiffPassage(_changed_clause(was, now), (was.number,)))
    return [*(_changed_headings(*pair, rows) for pair, rows in headings.items()), *passages]


def changed_lines(old: Sequence[str], new: Sequence[str]) -> list[DiffPassage]:
    return [
        DiffPassage(changed_words("\n".join(old[gone]), "\n".join(new[come])))
        for same, gone, come in _stretches(old, new)
        if not same
    ]


def changed_words(before: str, after: str) -> tuple[Run, ...]:
    runs: list[Run] = []
    old, new = re.findall(_WORD, before), re.findall(_WORD, after)
    stretches = list(_stretches(old, new))
    for number, (same, gone, come) in enumerate(stretches):
        words = old[gone]
        if same:
            head, tail = _CONTEXT * (number > 0), _CONTEXT * (number < len(stretches) - 1)
            if len(words) > head + tail + _CONTEXT:
                words = [*words[:head], " …", *words[len(words) - tail :]]
            runs.append(Run("same", "".join(words)))
        else:
            runs += (run for run in (Run("del", "".join(words)), Run("ins", "".join(new[come]))) if run.text)
    return tuple(runs)


def readable(clause: Clause) -> str:
    """Returns the clause's words, and for a row, each cell after its heading."""
    if not _is_headed(clause):
        return clause.text
    cells = zip(clause.headings, clause.cells, strict=True)
    return " | ".join(_label(heading) + cell for heading, cell in cells if cell)


def _changed_clause(old: Clause, new: Clause) -> tuple[Run, ...]:
    """Returns a clause's difference: of a row, only its name and the cells that differ."""
    if not (_is_headed(old) and _is_headed(new) and old.headings == new.headings):
        return changed_words(readable(old), readable(new))
    runs: list[Run] = []
    for column, (heading, was, now) in enumerate(zip(new.headings, old.cells, new.cells, strict=True)):
        if column == 0 or was != now:
            runs += [Run("same", " | " * bool(column) + _label(heading)), *changed_words(was, now)]
    return tuple(run for run in runs if run.text)


def _changed_headings(old: tuple[str, ...], new: tuple[str, ...], rows: list[str]) -> DiffPassage:
    runs = Run("same", "Table headings: "), Run("del", " | ".join(old)), Run("ins", " | ".join(new))
    return DiffPassage(runs, rows)


def _is_headed(clause: Clause) -> bool:
    return bool(clause.cells) and len(clause.headings) == len(clause.cells)


def _label(heading: str) -> str:
    return heading and f"{heading}: "


def _stretches(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[bool, slice, slice]]:
    """Yields stretches of both sequences in turn, each with whether the two are the same there."""
    start = _common_length(old, new)
    end = _common_length(old[start:][::-1], new[start:][::-1])
    gone, come = slice(start, len(old) - end), slice(start, len(new) - end)
    if start:
        yield True, slice(start), slice(start)
    if len(old[gone]) * len(new[come]) > _MAX_PAIRS:
        yield False, gone, come
    else:
        for tag, i, j, k, m in SequenceMatcher(None, old[gone], new[come]).get_opcodes():
            yield tag == "equal", slice(start + i, start + j), slice(start + k, start + m)
    if end:
        yield True, slice(-end, None), slice(-end, None)


def _common_length(old: Sequence[str], new: Sequence[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))
