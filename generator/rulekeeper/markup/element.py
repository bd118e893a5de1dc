"""The tree that the rest of the program reads in place of markdown-it's tokens.

Tags are HTML's, and three more: `wiki` for [[references]], `calculator` for its fence, and `anchor`.
"""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct

# Stands before an escaped :, ^ or ~, so that `Q\:` starts no ruling. It is invisible, and never published.
ESCAPED = "\u2060"
VOID_TAGS = frozenset({"br", "hr", "img", "col", "wbr"})
_BLOCKS = """blockquote calculator caption center col colgroup dd details div dl dt figcaption figure
    h1 h2 h3 h4 h5 h6 hr li ol p pre summary table tbody td tfoot th thead tr ul"""
BLOCK_TAGS = frozenset(_BLOCKS.split())
_INLINE = "a abbr b big br cite code del em i img ins kbd mark q s small span strike strong sub sup u wbr"
INLINE_TAGS = frozenset(_INLINE.split())
STRIKE_TAGS = ("s", "del", "strike")


class Element(Struct):
    tag: str
    line: int
    children: "list[Node]" = []
    attributes: dict[str, str] = {}

    def text(self) -> str:
        if self.tag == "br":
            return "\n"
        if self.tag == "wiki" and not self.children:
            return self.attributes["target"]
        return "".join([child if isinstance(child, str) else child.text() for child in self.children])

    def unstruck(self) -> "Element":
        """Returns a copy without what is struck through."""
        live = [
            child if isinstance(child, str) else child.unstruck()
            for child in self.children
            if isinstance(child, str) or child.tag not in STRIKE_TAGS
        ]
        return Element(self.tag, self.line, live, self.attributes)

    def elements(self) -> "Iterator[Element]":
        return (child for child in self.children if isinstance(child, Element))

    def descendants(self) -> "Iterator[Element]":
        for child in self.elements():
            yield child
            yield from child.descendants()

    def add_text(self, text: str) -> None:
        children = self.children
        if children and isinstance(children[-1], str):
            children[-1] += text
        elif text:
            children.append(text)

    def drop_text(self, length: int) -> int:
        """Removes the first characters of `text()`, such as a label. Returns how many were missing."""
        while length and self.children:
            first = self.children[0]
            if isinstance(first, str):
                self.children[:1] = [first[length:]] if len(first) > length else []
                length = max(0, length - len(first))
            else:
                length = length - 1 if first.tag == "br" else first.drop_text(length)
                if not first.children:
                    del self.children[0]
        return length


Node: TypeAlias = Element | str
