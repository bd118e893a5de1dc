"""Cuts a paragraph or list item apart, for people who put no blank line between two things."""

import re

from rulekeeper.markup import Element

EXAMPLE_LABEL = re.compile(r"Example(?: \d+)? ?[:：]", re.IGNORECASE)


def split_before(block: Element, label: re.Pattern[str]) -> list[Element]:
    """Returns blocks of the same tag, of which each but the first starts where the pattern matches."""
    cuts = [match.start() for match in label.finditer(block.text()) if match.start()]
    if not cuts:
        return [block]
    pieces = [Element(block.tag, block.line, [], block.attributes)]
    position = 0
    for node in block.children:
        start, position = position, position + len(node if isinstance(node, str) else node.text())
        while cuts and cuts[0] < position:
            cut = cuts.pop(0)
            if isinstance(node, str):
                pieces[-1].add_text(node[: cut - start])
                node, start = node[cut - start :], cut
            pieces.append(Element(block.tag, pieces[-1].line + pieces[-1].text().count("\n")))
        pieces[-1].children.append(node)
    for piece in pieces:
        if piece.children and isinstance(last := piece.children[-1], Element) and last.tag == "br":
            piece.children.pop()
    return [piece for piece in pieces if piece.children]
