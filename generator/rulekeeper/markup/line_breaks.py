"""Keeps the lines of a stat block apart, which Markdown would run together. Wrapped prose still flows."""

import re
from itertools import pairwise

_BOLD = r"(?:\*\*|__)[*_]?(?P<bold>[^\W\d_][^*_\n]{0,40}?)[*_]?(?:\*\*|__)(?P<colon>:)?(?=[ \t]+\S)"
_LABEL = re.compile(rf"[ \t]*(?:{_BOLD}|(?P<plain>[^\W\d_][\w -]{{0,24}}): )")
_SECOND_LABEL = re.compile(r"\n[ \t]*(?:\*\*|__|[\w -]{1,25}: )")
_SHORT_LINE = 45  # nobody wraps prose so narrowly
_MID_SENTENCE = re.compile(r"(?:,|\b(?:a|an|the|its|their|your|of|to|with|and|or|is))$")


def with_labelled_lines_broken(text: str) -> str:
    if not _SECOND_LABEL.search(text):
        return text
    lines = text.split("\n")
    labels = [_label(line) for line in lines]
    if not any(labels[:2]):
        return text
    is_block = all(labels) and len(lines) > 2
    seen = False
    for number, (own, following) in enumerate(pairwise(labels)):
        line, seen = lines[number], seen or bool(own)
        if seen and following and not line.endswith(("  ", "\\", ">")) and not _MID_SENTENCE.search(line):
            is_plainly_label = following["colon"] or (following["bold"] or "").endswith((":", "."))
            if is_block or is_plainly_label or (own and (len(line) < _SHORT_LINE or line.endswith("."))):
                lines[number] += "  "
    return "\n".join(lines)


def _label(line: str) -> re.Match[str] | None:
    label = _LABEL.match(line)
    return label if label and not (label["bold"] or label["plain"])[0].islower() else None
