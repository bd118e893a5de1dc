"""Markdown and raw HTML as a tree of safe elements. Nothing else imports markdown_it."""

from rulekeeper.markup.dialects import translated_excerpt
from rulekeeper.markup.element import Element, Node
from rulekeeper.markup.parser import Part, has_includes, parse, public_text
from rulekeeper.markup.unshown import without_unshown

__all__ = [
    "Element",
    "Node",
    "Part",
    "has_includes",
    "parse",
    "public_text",
    "translated_excerpt",
    "without_unshown",
]
