"""The rolls that a table's row stands for, as people write them: "4–5", "1, 2, 3", "5+", "3 or less"."""

import re
from functools import lru_cache

from rulekeeper.model.odds import Span

_NUMBER = r"-?[0-9]{1,6}(?![0-9])"
_RANGE = re.compile(
    rf"""\s*(?:
        (?P<sign>[<>]=?|≤|≥|up\ to|under|below|less\ than|over|above|more\ than)\s*(?P<bound>{_NUMBER})
      | (?P<low>{_NUMBER})(?:
            \s*(?:-{{1,2}}?|\.\.\.?|…|~|to)\s*(?P<high>{_NUMBER})(?P<beyond>\+(?!\w))?
          | (?P<more>\+|\ \+(?!\w)|\s*(?:or|and|&)\ (?:more|higher|above|over|up|greater|better)\b)
          | (?P<less>-(?=\s|$)|\s*(?:or|and|&)\ (?:less|lower|below|under|fewer)\b)
        )?
    )(?![^\W_])""",
    re.VERBOSE | re.IGNORECASE,
)
_JOINER = re.compile(r"\s*(?:,\s*or\b|[,;/&]|or\b|and\b)", re.IGNORECASE)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))


@lru_cache(maxsize=4096)  # each way to lay a table out reads the same cells
def read_ranges(cell: str, zero: int = 0) -> tuple[tuple[Span, ...], str]:
    """Splits a cell into its leading ranges and the words after them. `zero` is what 0 or 00 means."""
    text = cell.translate(_DASHES)
    spans: list[Span] = []
    end = 0
    found = _RANGE.match(text)
    while found:
        spans += _spans(found, zero)
        end = found.end()
        joiner = _JOINER.match(text, end)
        found = _RANGE.match(text, joiner.end()) if joiner else None
    return tuple(spans), cell[end:].lstrip(" .:)-–—")


def holds(spans: tuple[Span, ...], number: int) -> bool:
    return any((low is None or low <= number) and (high is None or number <= high) for low, high in spans)


def written(numbers: list[int]) -> str:
    """Writes sorted numbers as "2, 5-7"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    shown = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else f"{run[0]}" for run in runs[:8])
    return f"{shown} and more" if runs[8:] else shown


def _spans(found: re.Match[str], zero: int) -> list[Span]:
    if sign := (found["sign"] or "").lower():
        bound, is_strict = int(found["bound"]), sign not in ("<=", ">=", "≤", "≥", "up to")
        is_floor = sign in (">", ">=", "≥", "over", "above", "more than")
        return [(bound + is_strict, None) if is_floor else (None, bound - is_strict)]
    low, high = int(found["low"]), int(found["high"] or found["low"])
    if found["more"] or found["beyond"]:
        return [(low, None)]
    if found["less"]:
        return [(None, low)]
    if zero and low == 0:
        return [(zero, zero), (1, high)] if high else [(zero, zero)]
    high = high or zero
    return [(min(low, high), max(low, high))]
