"""Pasted text. Chat programs and Reddit leave a little Markdown in it, which is honoured."""

import re

from rulekeeper.importers.blocks import Block, Paragraph
from rulekeeper.importers.text import Style, Text

_MARKED = re.compile(
    r"(?<![\w*])(?P<mark>\*{2,3}|__)(?P<bold>[^\s*_][^*_]{0,500})(?<!\s)(?P=mark)(?![\w*])"
    r"|\[(?P<label>[^\[\]]{1,200})\]\((?P<address>https?://[^\s()\[\]]{1,2000})\)"
)
_QUOTE = re.compile(r"(?:> ){1,6}(?=[^\d\s])|>$")  # "> 5" is a comparison
_FENCE = re.compile(r"\s*```\s*")


def read_plain(source: str) -> list[Block]:
    blocks: list[Block] = []
    tight = fixed = False
    for number, line in enumerate(source.split("\n"), 1):
        if _FENCE.fullmatch(line):
            tight, fixed = False, not fixed
            continue
        quote = "" if fixed or not (found := _QUOTE.match(line)) else found[0]
        text = Text.of(line) if fixed else _styled(line[len(quote) :])
        if filled := bool(text.plain.strip()):
            blocks.append(Paragraph(text, number, tight=tight, quoted=quote.count(">"), fixed=fixed))
        tight = filled
    return blocks


def _styled(line: str) -> Text:
    parts, start = [], 0
    for marked in _MARKED.finditer(line):
        style = Style(bold=True) if marked["bold"] else Style(link=marked["address"])
        parts += [Text.of(line[start : marked.start()]), Text.of(marked["bold"] or marked["label"], style)]
        start = marked.end()
    return Text.join([*parts, Text.of(line[start:])])
