"""A dialect is a table of rewrites, each from another tool's markup to Markdown that we read."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator

from msgspec import Struct

from rulekeeper.markup.source import CODE_SPAN

_CODE = re.compile(
    r"^[ \t>]*(?:[-*+] +|\d+\. +)?(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)"
    r"[^\n]*+(?:\n(?![ \t>]*(?P=fence))[^\n]*+)*+\n[ \t>]*(?P=fence)[`~]*[ \t]*$"
    rf"|{CODE_SPAN}",
    re.MULTILINE,
)


class Rewrite(Struct, frozen=True):
    pattern: str  # ^ and $ match at each line
    replacement: str | Callable[[re.Match[str]], str] = ""  # a string may name groups, as in re.sub
    unknown: str = ""  # what a warning calls the markup, if it is not understood

    def replace(self, match: re.Match[str]) -> str:
        new = self.replacement
        return new(match) if callable(new) else match.expand(new) if "\\" in new else new


class Dialect(Struct, frozen=True):
    signs: tuple[str, ...]  # a file with none of these strings is not searched
    rewrites: tuple[Rewrite, ...]
    evidence: str = ""  # a pattern that a file must also hold, where the markup could be ordinary text


KEPT = r"\g<0>"


def outside_code(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """Yields the matches that start neither inside code nor after a backslash.

    One may start with a code mark.
    """
    edges: list[int] | None = None
    for match in re.finditer(pattern, text, re.MULTILINE):
        if edges is None:
            edges = [edge for code in _CODE.finditer(text) for edge in (code.start() + 1, code.end())]
        if bisect_right(edges, match.start()) % 2 == 0 and text[match.start() - 1 : match.start()] != "\\":
            yield match


def on_own_line(match: re.Match[str], text: str) -> str:
    """Returns a replacement that makes the text a line of its own, wherever in its line the match stands."""
    source = match.string
    before = source[max(0, match.start() - 200) : match.start()].rpartition("\n")[2]
    after = source[match.end() : match.end() + 200].partition("\n")[0]
    prefix = before[: len(before) - len(before.lstrip(" \t>"))]
    lines = [*([""] if before != prefix else []), *text.split("\n"), *([""] if after.strip() else [])]
    return f"\n{prefix}".join(lines)


def callout(match: re.Match[str], kind: str | None, title: str | None) -> str:
    return on_own_line(match, f":::{kind or 'note'} {title or ''}".rstrip())


def end_of_callout(match: re.Match[str]) -> str:
    return on_own_line(match, ":::")
