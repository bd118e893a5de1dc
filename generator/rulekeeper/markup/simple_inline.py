"""A shortcut for text whose only markup is plain emphasis and plain links, as most rules' is.

It gives the elements that markdown-it would, several times sooner. A property test holds that.
"""

import re

from rulekeeper.markup.element import Element, Node

# One of *_`[\<, an entity, ~~, ==, :// or a line's end with a space beside it. Starting with a single
# class of characters lets `re` skip plain text several times sooner.
MARKUP = re.compile(
    r"[*_`\[\\<&~=:\n](?:(?<=[*_`\[\\<])|(?<=&)[\w#]|(?<=~)~|(?<==)=|(?<=:)//|(?<=[ \t]\n)|(?<=\n)[ \t])"
)
_PLAIN = r"[^*_`\[\]\\<&~=\n]"
_SIMPLE = re.compile(
    rf"""
        (?<![ \t\n])(?P<spaces>\ ++)\n(?![ \t])
      | (?<![^ \n("“/—-])(?P<marks>\*\*\*|\*\*_|_\*\*|\*\*|__|\*|_)(?P<words>[A-Za-z0-9]{_PLAIN}*+)(?<!\s)
        (?P<closers>[*_]++)(?![^ \n.,;:!?)"”'’/—-])
      | (?<![!\]])\[(?P<label>(?!\^){_PLAIN}++)\]\((?P<address>[^\s()\\&<>\x00-\x20\x7f]++)\)
    """,
    re.VERBOSE,
)
_TAGS = {  # innermost first
    "*": ("em",),
    "_": ("em",),
    "**": ("strong",),
    "__": ("strong",),
    "***": ("strong", "em"),
    "_**": ("strong", "em"),
    "**_": ("em", "strong"),
}


def simple_nodes(text: str, line: int) -> list[Node] | None:
    """Parses text that has only the simplest markup. Returns None if it holds anything else."""
    parent = Element("", line)
    nodes = parent.children
    position = 0
    while found := MARKUP.search(text, position):
        start = found.start()
        if text[start] == "\n":
            start = position + len(text[position:start].rstrip(" "))
        match = _SIMPLE.match(text, start)
        if not match or "://" in (words := match["words"] or match["label"] or ""):
            return None
        marks = match["marks"]
        if start > position:
            parent.add_text(text[position:start])
            line += text.count("\n", position, start)
        if match["spaces"] == " ":
            parent.add_text("\n")
            line += 1
        elif match["spaces"]:
            nodes.append(Element("br", line))
            line += 1
        elif marks is None:
            nodes.append(Element("a", line, [words], {"href": match["address"]}))
        elif match["closers"] == marks[::-1]:
            node: Node = words
            for tag in _TAGS[marks]:
                node = Element(tag, line, [node])
            nodes.append(node)
        else:
            return None
        position = match.end()
    parent.add_text(text[position:])
    return nodes
