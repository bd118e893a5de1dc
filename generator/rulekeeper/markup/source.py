"""A file's Markdown without comments and other tools' directions, and where each remaining line stood."""

import re
from collections.abc import Sequence

from msgspec import Struct

from rulekeeper.problems import Report

_OPENERS = ("<!--", "%%", "{/*", "import ", "[TOC]", "\n{:", ":material-", ":octicons-", ":fontawesome-")
# Code comes first, so that a comment shown as an example stays.
_CODE_OR_COMMENT = re.compile(
    r"""
      ^[ \t>]*(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+).*?(?:\n[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)
    | (?<![`\\])(?P<ticks>`++)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`)
    | \\<
    | (?P<comment>
          <!--.*?(?:-->|(?P<unclosed>\Z))
        | (?<![\w%])%%.*?%%                                          # Obsidian
        | \{/\*(?:(?!\{/\*).)*?\*/\}                                 # MDX
        | ^import\ [^\n]{1,200}\ from\ ['"][^\n'"]+['"];?[ \t]*$     # MDX
        | ^(?:\[TOC\]|\{:[ \t]*\.[^\n{}\#]{1,200}\})[ \t]*$          # MkDocs' contents, and a block's classes
        | :(?:material|octicons|fontawesome)-[a-z0-9-]{1,60}:\ ?     # Material's icons
      )
    """,
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
_GONE = "\0"


class PublicText(Struct, frozen=True):
    text: str
    lines: Sequence[int]

    @staticmethod
    def without_comments(text: str, first_line: int, report: Report) -> "PublicText":
        text = text.replace("\0", "\ufffd")
        numbers = range(first_line, first_line + text.count("\n") + 2)
        if not any(opener in text for opener in _OPENERS):
            return PublicText(text, numbers)

        def blank(match: re.Match[str]) -> str:
            if match["comment"] is None:
                return match[0]
            if match["unclosed"] is not None:
                report.warn(
                    "unclosed-comment",
                    first_line + text.count("\n", 0, match.start()),
                    "this comment is never closed, so the rest of the file is left out",
                    "put --> where the comment ends",
                )
            return _GONE + f"\n{_GONE}" * match[0].count("\n")

        # A line that held only a comment goes altogether: left blank, it would split a paragraph or table.
        kept = [
            (number, line.replace(_GONE, "").rstrip() if _GONE in line else line)
            for number, line in zip(numbers, _CODE_OR_COMMENT.sub(blank, text).split("\n"), strict=False)
            if _GONE not in line or line.strip(f"{_GONE}> \t")
        ]
        return PublicText("\n".join(line for _, line in kept), [*(number for number, _ in kept), numbers[-1]])
