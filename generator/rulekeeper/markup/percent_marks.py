"""Finds where `%%` marks may be wrongly paired.

One mark both opens and closes a comment, so a stray one turns every later comment inside out.
"""

import re
from collections.abc import Sequence

_MARKS = re.compile(r"(%{2,}+)(.*?)(%{2,}+)", re.DOTALL)
_OPENER = re.compile(r"(?<!\S)%{2,}+[ \t]*\S")
_PERCENTAGE = re.compile(r"(?<=\d)%%(?![%\w])")
_NEW_BLOCK = re.compile(r"\n[ \t>]*(?:\n|[-*+] |\d+[.)] |[|#%])")


def first_doubt(text: str, comments: Sequence[range], passed_over: Sequence[int]) -> int | None:
    """Returns the offset of the first mark from which it is not clear what is private.

    `comments` are the spans that pairing the marks in order gives. `passed_over` are the offsets of the
    marks that were taken for text, as in `d%%`.
    """
    closed = [pair for span in comments if (pair := _MARKS.fullmatch(text, span.start, span.stop))]
    doubts = [pair.start() for pair in closed if _is_mismatched(text, pair)]
    if len(closed) < len(comments):
        # The last mark has no partner, but any earlier one may be the stray, unless its line pairs up.
        last = comments[-1].start
        unpaired = next((pair.start() for pair in closed if "\n" in pair[0]), last)
        line_start = text.rfind("\n", 0, unpaired) + 1
        doubts += [*passed_over, *(pair.start() for pair in closed if pair.start() >= line_start)]
        if not _OPENER.match(text, last):
            doubts.append(last)
    return min(doubts, default=None)


def _is_mismatched(text: str, pair: re.Match[str]) -> bool:
    """Whether the first mark looks like a percentage, or the second like the start of another comment."""
    is_inline, inside = "\n" not in pair[0], pair[2]
    opens_another = bool(_OPENER.match(text, pair.start(3)))
    if _PERCENTAGE.match(text, pair.start()):
        return opens_another or not (is_inline and inside[-1:].isspace())
    if not opens_another:
        return False
    if text[pair.end()].isalnum():
        return not (is_inline and inside[0].isspace())
    return bool(_OPENER.match(text, pair.start()) and _NEW_BLOCK.search(pair[0]))
