"""A file's Markdown while parts of it are taken out or rewritten, and where each remaining line stood."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property

# A backtick after a letter is more likely an apostrophe.
CODE_SPAN = r"(?<![\w`\\])(?P<ticks>`++)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`)"
_GONE = "\0"
_ADDED_LINE = "\1"


class PublicText:
    def __init__(self, text: str, lines: Sequence[int]) -> None:
        self.text = text
        self.lines = lines  # the file's number for each line, and one more for the end

    @staticmethod
    def of_file(text: str, first_line: int) -> "PublicText":
        text = text.replace(_GONE, "\ufffd").replace(_ADDED_LINE, "\ufffd")
        return PublicText(text, range(first_line, first_line + text.count("\n") + 2))

    def line_at(self, offset: int) -> int:
        return self.lines[bisect_left(self._line_ends, offset)]

    @cached_property
    def _line_ends(self) -> list[int]:
        return [end.start() for end in re.finditer("\n", self.text)]

    def replaced(self, replacements: Iterable[tuple[range, str]]) -> "PublicText":
        """Puts new text in place of each span, in order. New lines take the number of the span's first."""
        pieces, position = [], 0
        for span, new in replacements:
            gone = f"\n{_GONE}" * self.text.count("\n", span.start, span.stop)
            pieces += [self.text[position : span.start], new.replace("\n", _ADDED_LINE) or _GONE, gone]
            position = span.stop
        if not pieces:
            return self
        lines, numbers = [], []
        for number, line in zip(
            self.lines, "".join([*pieces, self.text[position:]]).split("\n"), strict=False
        ):
            if _GONE in line:
                # A line that held only a comment goes altogether: left blank, it would split a table.
                if not line.strip(f"{_GONE}> \t"):
                    continue
                line = line.replace(_GONE, "").rstrip()
            lines.append(line.replace(_ADDED_LINE, "\n"))
            numbers += [number] * (1 + line.count(_ADDED_LINE))
        return PublicText("\n".join(lines), [*numbers, self.lines[-1]])
