"""Joins lines, and decides whether a hyphen at the end of one belongs to its word."""

import re
from collections import Counter
from itertools import pairwise

from rulekeeper.importers.pdf.model import PdfPage, Span
from rulekeeper.importers.text import Style, Text

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W\d_]+)[-‐]$")
_GOES_ON = re.compile(r"[^\W\d_]+")
_JOINS_WITHOUT_SPACE = re.compile(r"\S[-‐–—/]$|[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]$")


class LineJoiner:
    """The book itself is the dictionary: it shows how it spells a word where the word is not broken."""

    def __init__(self, pages: list[PdfPage]) -> None:
        self._words: Counter[str] = Counter()
        breaks: list[tuple[str, str]] = []
        for page in pages:
            lines = [span.plain.lower() for span in page.spans]
            self._words.update(_WORD.findall(" ".join(lines)))
            breaks += filter(None, (_halves(upper, lower) for upper, lower in pairwise(lines)))
        self._words.subtract(half for halves in breaks for half in halves)
        verdicts = [self._is_spelt_closed(*halves) for halves in breaks]
        # Word processors and browsers only break a word at a hyphen that it already has.
        self._hyphenates = verdicts.count(True) > verdicts.count(False) / 4

    def join(self, lines: list[Span]) -> Text:
        parts = [lines[0].text]
        for upper, lower in pairwise(lines):
            text = lower.text
            if (halves := _halves(upper.plain, lower.plain)) and self._loses_hyphen(*halves):
                parts[-1] = parts[-1][:-1]
            elif not _JOINS_WITHOUT_SPACE.search(upper.plain[-2:]) or (halves and halves[1] in ("and", "or")):
                before, after = parts[-1].styles[-1], text.styles[0]
                parts.append(Text(" ", (before if before == after else Style(size=after.size),)))
            parts.append(text)
        return Text.join(parts)

    def _loses_hyphen(self, head: str, tail: str) -> bool:
        if tail[0].isupper() and not head.isupper():
            return False
        head, tail = head.lower(), tail.lower()
        if (verdict := self._is_spelt_closed(head, tail)) is not None:
            return verdict
        are_words = self._words[head] > 0 and self._words[tail] > 0
        if self._hyphenates:
            return not (are_words and min(len(head), len(tail)) > 3)
        return False

    def _is_spelt_closed(self, head: str, tail: str) -> bool | None:
        closed, hyphenated = self._words[head + tail], self._words[f"{head}-{tail}"]
        return closed > hyphenated if max(closed, hyphenated) > 0 else None


def _halves(upper: str, lower: str) -> tuple[str, str] | None:
    if not upper.endswith(("-", "‐")):
        return None
    head, tail = _BROKEN.search(upper[-40:]), _GOES_ON.match(lower)
    return (head[1], tail[0]) if head and tail else None
